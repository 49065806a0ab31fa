"""Cutting a sentence at its little words, any of which may also be part of a name."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import TypeVar

from narrator_desk.campaign.orders.order import Order
from narrator_desk.refusal import Refusal

T = TypeVar("T")
Guess = tuple[int, Order]
"""A reading, after the number of its names that were not typed in full."""
Clauses = Mapping[str, str]
"""The words after each keyword, by its name. Those before the first are under `HEAD`."""
HEAD = "head"
_MOST_WAYS = 64


class NotFound(Refusal):
    """Some words name nothing. The more that was understood before them, the likelier the cut."""

    def __init__(self, message: str, understood: int = 0) -> None:
        super().__init__(message)
        self.understood = understood


def keywords(**patterns: str) -> re.Pattern[str]:
    """Whole words, each pattern named for the clause that it begins."""
    named = "|".join(f"(?P<{name}>{pattern})" for name, pattern in patterns.items())
    return re.compile(rf"(?<!\S)(?:{named})(?!\S)", re.IGNORECASE)


def cuts(text: str, keywords: re.Pattern[str]) -> list[Clauses]:
    """The ways to cut it, with no clause twice. Those that leave the longest names come first."""

    def onward(found: Clauses, name: str, start: int) -> Iterator[Clauses]:
        yield {**found, name: text[start:].strip(" ,")}
        for match in keywords.finditer(text, start):
            if (following := str(match.lastgroup)) not in (*found, name):
                words = text[start : match.start()].strip(" ,")
                yield from onward({**found, name: words}, following, match.end())

    return sorted(islice(onward({}, HEAD, 0), _MOST_WAYS), key=len)


def readings(ways: Iterable[T], read: Callable[[T], Iterable[Guess]]) -> list[Order]:
    """What the ways of cutting come to, or else why the likeliest of them comes to nothing."""
    found: list[Guess] = []
    failures: list[NotFound] = []
    for way in ways:
        try:
            found += read(way)
        except NotFound as failure:
            failures.append(failure)
    if failures and not found:
        raise max(reversed(failures), key=lambda each: each.understood)
    distinct: dict[str, Order] = {}
    for _, order in sorted(found, key=lambda each: each[0]):
        distinct.setdefault(order.reading, order)
    return list(distinct.values())
