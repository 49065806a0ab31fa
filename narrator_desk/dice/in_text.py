"""Finding dice among words. Whatever is found is read by the grammar, exactly as it is written."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from narrator_desk.dice.notation import parse
from narrator_desk.refusal import Refusal

_GAP = r"[ \xa0]{0,3}"
_DIE = r"[0-9]{0,9}d(?:[0-9]+|%)!?(?:k[hl]?[0-9]*)?(?=[cgs]p\b|x ?[-0-9(d]|\W|$)"
_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?![0-9]|\.[0-9]|d(?![a-z]))"
_TERM = rf"(?:\({_GAP}){{0,9}}(?:{_DIE}|{_NUMBER})(?:{_GAP}\))*"
SUM = rf"(?i:{_TERM}(?:{_GAP}[-−–+x×*]{_GAP}[-−]?{_TERM})*)"
"""A pattern for dice and numbers with signs between them, to build other patterns from."""
_ANY_DIE = re.compile(r"[dD][0-9%]")
_SUM = re.compile(rf"(?:(?<![\w%])(?<![0-9]\.)|(?=\()){SUM}")
_LABEL = re.compile(rf"(?:^\W*|\b[A-Z]\w* )([0-9]+(?:[-–][0-9]+)? [-–]) (?={SUM} [^\W\d])")
"""In `Room 3 – 1d6 rats` the dash is no minus."""


class WrittenDice(NamedTuple):
    start: int
    end: int
    text: str


def find_dice(text: str) -> Iterator[WrittenDice]:
    if not _ANY_DIE.search(text):
        return
    for label in _LABEL.finditer(text):
        text = text[: label.start(1)].ljust(label.end(1), "\0") + text[label.end(1) :]
    for run in _SUM.finditer(text):
        for found in _SUM.finditer(_without_idle_brackets(run[0])):
            if _ANY_DIE.search(found[0]) and can_roll(found[0]):
                yield WrittenDice(run.start() + found.start(), run.start() + found.end(), found[0])


def can_roll(text: str) -> bool:
    try:
        parse(text)
    except Refusal:
        return False
    return True


def _without_idle_brackets(run: str) -> str:
    """Those of the sentence are blanked: any that has no partner, and a pair around the whole."""
    opened: list[int] = []
    idle: list[int] = []
    for at, letter in enumerate(run):
        if letter == "(":
            opened.append(at)
        elif letter == ")" and not opened:
            idle.append(at)
        elif letter == ")" and (opened.pop(), at) == (0, len(run) - 1):
            idle += 0, at
    return "".join("\0" if at in idle or at in opened else it for at, it in enumerate(run))
