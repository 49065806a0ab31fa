"""Dice that a row has outside brackets: the quantity in `2d6 gold`, the rest as in `axe (d8)`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from narrator_desk.dice.in_text import find_dice
from narrator_desk.model.money import METALS
from narrator_desk.model.tables.mentions import BRACKETED

_LINKING_WORDS = (
    "a|an|and|as|at|but|each|for|from|if|in|instead|is|on|or|per|plus|the|to|under|when|with"
)
_METAL = "|".join(f"{metal}|{metal[0]}p" for metal in METALS)
_COINS = re.compile(
    rf"(?i) ?({_METAL})(?:s| coins?| pieces?)?(?![\w-])(?! (?!(?:{_LINKING_WORDS})\b)[^\W\d])"
)
"""Not the metal that something is made of, as in `1d4 silver spoons`."""
_COUNTED = re.compile(
    rf"(?i)%| (?!(?:{_LINKING_WORDS}|again|twice|rolls?|tables?|dice|die|hp|hit|health|healing"
    r"|piercing|slashing|bludgeoning|(?:\w+ )?(?:damage|dmg))\b)(?:[^\W\d]|\[\[)"
)
_TO_BE_ROLLED = re.compile(
    r"(?i)(?:\b(?:(?:re-?)?roll(?:s|ing)?|an?|the|deals?|does|heals?) |\([^()]*|[-+/])$"
)
"""What comes before dice that the players roll later, or that only describe something."""
_LOOK_BACK = 80


class BareDice(NamedTuple):
    start: int
    end: int
    dice: str
    is_quantity: bool
    """If so, a draw rolls it. Otherwise it stays as written."""
    metal: str = ""
    """As written, if it is a quantity of coins."""


def bare_dice(text: str) -> Iterator[BareDice]:
    for start, end, dice in find_dice(BRACKETED.sub(lambda it: "\0" * len(it[0]), text)):
        if coins := _COINS.match(text, end):
            yield BareDice(start, end, dice, True, coins[1])
        else:
            later = _TO_BE_ROLLED.search(text, max(start - _LOOK_BACK, 0), start)
            yield BareDice(start, end, dice, bool(_COUNTED.match(text, end)) and not later)
