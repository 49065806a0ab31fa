"""The seeds of one campaign: one for all that is public, and one for each kind of secret."""

from enum import StrEnum, auto
from random import Random

_WORDS = (
    *("amber", "bell", "crow", "dusk", "elder", "fen", "grave", "harrow", "ivy", "jackdaw"),
    *("kiln", "lantern", "mill", "nettle", "owl", "pyre", "quarry", "reed", "salt", "thorn"),
)
_ODD = " %% ", "% ", " \\%%", " [x] ", "](y) ", " | ", " *", "; "


class Secret(StrEnum):
    ROOMS = auto()
    """Secret doors, and all that is behind them."""
    LOCKS = auto()
    PINS = auto()
    """And hazards, zones and props that have not been revealed, and where stairs lead."""
    UNEXPLORED = auto()
    """What is in a room that the party could enter, but has not."""
    TITLES = auto()
    """The names of maps, encounters, plans, tables and pages."""
    TRUE_NAMES = auto()
    """And portraits, glyphs, colours and kinds, of those who go by an alias."""
    STATBLOCKS = auto()
    HIDDEN_CREATURES = auto()
    PARAGRAPHS = auto()
    PAGE_FIELDS = auto()
    HIDDEN_COLUMNS = auto()
    SHOPS = auto()
    """Notes, least prices, descriptions and wares that are sold out."""
    NOTES = auto()
    """And tags, private rolls and draws that are not shown."""
    ASIDES = auto()
    """Words between marks in a name, an alias or a label."""
    PROJECTS = auto()
    KEYS = auto()
    """Numbered rooms, and the checks, traps, loot and groups in their keys."""


class Chance(Random):
    def maybe(self, share=0.5):
        return self.random() < share

    def some(self, options, share=0.5):
        return [each for each in options if self.maybe(share)]

    def times(self, most):
        return range(self.randint(0, most))

    def words(self, most=3):
        return " ".join(self.choices(_WORDS, k=self.randint(1, most))).capitalize()

    def name(self):
        """It may hold the marks of a secret, a link or a table, and must not be read as those."""
        return self.words(2) + self.choice(["", "", *_ODD]) + self.words(1)

    def colour(self):
        return f"#{self.randbytes(3).hex()}"


class Luck:
    """Twins have the same seed, and differ in the kinds of secret that are `changed`."""

    def __init__(self, seed, changed=()):
        self.public = Chance(seed)
        self._secret = {kind: Chance(f"{seed} {kind} {kind in changed}") for kind in Secret}

    def with_aside(self, words):
        asides = self[Secret.ASIDES]
        return f"{words} %%{asides.words()}%%" if asides.maybe(0.7) else words

    def __getitem__(self, kind):
        return self._secret[kind]
