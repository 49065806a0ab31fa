"""Finding the dice in a line, and what a click on them or on a link does."""

import re
from collections.abc import Iterator

from narrator_desk.dice.notation import parse
from narrator_desk.model.documents import Id
from narrator_desk.model.markdown_lines import MarkdownLine, SegmentKind
from narrator_desk.ui.core import available_documents
from narrator_desk.ui.core.desk import Desk

_DIE = r"\d*[dD](?:\d+|%)(?:!|k[hl]\d+)*"
_NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?!\d)"
_SIGN, _TIMES = r" ?\\?[-−–+×*x] ?", r" ?\\?[×*x] ?"
_BRACKETS = rf"\({_DIE}(?:{_SIGN}(?:{_DIE}|{_NUMBER}))*\)"
_DICE = re.compile(
    rf"(?<![\w.])(?:{_NUMBER}{_TIMES}(?:{_DIE}|{_BRACKETS})|{_BRACKETS}(?={_TIMES}\d)|{_DIE})"
    rf"(?:{_SIGN}(?:{_DIE}|{_NUMBER}|{_BRACKETS}))*(?!\w)"
)


def dice_in(line: MarkdownLine) -> Iterator[tuple[int, int, str]]:
    """From which offset to which, and what to roll."""
    words = "".join(
        each.source
        if each.is_text or each.kind is SegmentKind.CHARACTER
        else "\0" * len(each.source)
        for each in line.segments
    )
    for found in _DICE.finditer("\0" * len(line.prefix) + words):
        yield *found.span(), re.sub(r"[,\\]", "", found[0])


def open_link(desk: Desk, id: Id) -> None:
    if document := available_documents.lookup(desk)(id):
        desk.open(document)
    else:
        desk.say("That has been deleted. Undo, or a backup, brings it back.")


def roll_dice(desk: Desk, dice: str) -> None:
    # Orders take long to load, which showing a page should not pay.
    from narrator_desk.campaign.orders.order_effects import roll_amount

    if draft := desk.do(f"Roll {dice}", lambda draft: roll_amount(draft, parse(dice))):
        desk.say(draft.events[0].line())
