"""A row as the narrator reads it: chips for what a draw rolls, and for dice to click."""

from collections.abc import Iterator
from functools import partial

from narrator_desk.model.tables.bare_dice import bare_dice
from narrator_desk.model.tables.mentions import BRACKETED, Mention, MentionKind, mentions
from narrator_desk.ui.core.clicked_dice import roll_dice
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.cell_chips import Span

_INKS = {
    MentionKind.DICE: "shield",
    MentionKind.TABLE: "party",
    MentionKind.ITEM: "good",
    MentionKind.COINS: "accent_text",
    MentionKind.NPC: "enemy",
    MentionKind.ENCOUNTER: "enemy",
}
_MARKS = {MentionKind.TABLE: "→ ", MentionKind.ENCOUNTER: "Fight: "}


def spans_of(desk: Desk, text: str) -> list[Span]:
    spans, at = list[Span](), 0
    for start, end, chip in sorted(_chips(desk, text), key=lambda each: each[0]):
        spans += Span(text[at:start]), chip
        at = end
    return [*spans, Span(text[at:])]


def dice_to_click(text: str) -> list[str]:
    """Those that a draw leaves as they are written."""
    return [*dict.fromkeys(each.dice for each in bare_dice(text) if not each.is_quantity)]


def _chips(desk: Desk, text: str) -> Iterator[tuple[int, int, Span]]:
    for found, mention in zip(BRACKETED.finditer(text), mentions(text), strict=True):
        yield *found.span(), Span(_label(mention), _INKS[mention.kind])
    for start, end, dice, is_quantity, metal in bare_dice(text):
        if metal:
            end = text.index(metal, end) + len(metal)
        click = None if is_quantity else partial(roll_dice, desk, dice)
        kind = MentionKind.COINS if metal else MentionKind.DICE
        yield start, end, Span(text[start:end], _INKS[kind], click)


def _label(mention: Mention) -> str:
    return _MARKS.get(mention.kind, "") + mention.in_words()
