"""Short orders, such as `ghoul 2 takes 3 fire`, for the command bar and scripts, in any game."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from narrator_desk import limits
from narrator_desk.campaign.orders import (
    actions,
    fights_and_time,
    giving,
    reactions,
    sentence_patterns,
    untargeted,
)
from narrator_desk.campaign.orders.order import Order
from narrator_desk.campaign.orders.targets import TargetFinder
from narrator_desk.campaign.replay import RecordedStep
from narrator_desk.campaign.tables.links import BundledDocuments
from narrator_desk.model.documents import Documents, Id
from narrator_desk.refusal import Refusal

__all__ = ["Order", "read"]

_Reader = Callable[[], Iterable[Order]]
_ROLLING = re.compile(
    r",? rolling (?:an? )?(?P<faces>[0-9]{1,6}(?:(?:,? and (?:an? )?|, ?| ?\+ ?| )[0-9]{1,6})*)$",
    re.IGNORECASE,
)


def read(
    text: str,
    documents: Documents,
    selection: Sequence[Id],
    bundled: BundledDocuments,
    latest: RecordedStep | None = None,
) -> list[Order]:
    """Every reading, the best first. An order that cannot be read in any way is refused.

    With the session's `latest` recorded step, a Reaction can be taken late.
    """
    text = " ".join(text.split())
    if note := untargeted.note(text):
        return note
    if len(text) > limits.EXPRESSION_LENGTH:
        return list(untargeted.roll(text))
    finder = TargetFinder(documents, selection)

    def from_the_end(words: str) -> list[Order]:
        if (rolling := _ROLLING.search(words)) and not finder.ends_with_name(words):
            faces = tuple(map(int, re.findall(r"[0-9]+", rolling["faces"])))
            return [_rolling(each, faces) for each in from_the_end(words[: rolling.start()])]
        if not (found := reactions.split_off(words, finder)):
            return _sentence(words, finder, bundled)
        rest, reaction = found
        if not rest:
            return reactions.late(reaction, latest)
        return [reactions.added(each, reaction) for each in from_the_end(rest)]

    return from_the_end(text)


def _rolling(order: Order, faces: tuple[int, ...]) -> Order:
    reading = f"{order.reading} rolling {' '.join(map(str, faces))}"
    stated = replace(order.stated, faces=order.stated.faces + faces)
    return replace(order, reading=reading, stated=stated)


def _sentence(text: str, finder: TargetFinder, bundled: BundledDocuments) -> list[Order]:
    """Words that have a verb of their own are never taken for a tag, even when they are wrong."""
    dice: _Reader = partial(untargeted.roll, text)
    with_verbs, wrong = _gather(
        partial(fights_and_time.turn_or_end, text),
        partial(fights_and_time.time_passes, text, finder.documents, bundled),
        partial(fights_and_time.start, text, finder.documents),
        partial(fights_and_time.bring_in, text, finder.documents),
        partial(giving.read, text, finder, bundled),
        partial(actions.read, text, finder),
    )
    if with_verbs:
        return with_verbs
    readers: tuple[_Reader, ...] = (
        partial(untargeted.add_creatures, text, finder.documents, bundled),
        *sentence_patterns.readers(text, finder),
    )
    # A leading sign says that the dice are meant for the selection.
    signed = text.startswith(("+", "-", "−"))
    others, refusals = _gather(*readers, dice) if signed else _gather(dice, *readers)
    orders = [each for each in others if each.certain or not wrong]
    if not orders and (wrong or refusals):
        raise (wrong or refusals)[0]
    return orders


def _gather(*readers: _Reader) -> tuple[list[Order], list[Refusal]]:
    orders: list[Order] = []
    refusals = []
    for reader in readers:
        try:
            orders += reader()
        except Refusal as refusal:
            refusals.append(refusal)
    return orders, refusals
