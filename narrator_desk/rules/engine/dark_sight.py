"""Seeing in the dark, to a range. It is a figure of every game, which only rules give."""

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents
from narrator_desk.model.figures import sum_terms
from narrator_desk.rules.engine import modifiers

DARK_SIGHT = "dark sight"
UNDYING_LIGHT = "undying light"
"""The switch that keeps a carried light from burning out, in a game that has it."""
SENSES = {"Dark sight": DARK_SIGHT}
"""For a game to list among its figures."""


def dark_sight(documents: Documents, creature: Creature) -> int:
    """In tiles."""
    terms = modifiers.terms(documents, creature, DARK_SIGHT)
    return sum_terms("Dark sight", terms, 0).value if terms else 0


def sees_in_the_dark(documents: Documents, creature: Creature, distance: int = 0) -> bool:
    """A distance that nobody has measured is taken to be in range."""
    return dark_sight(documents, creature) >= max(distance, 1)
