"""The short labels on a creature's row."""

from enum import Enum, auto

from msgspec import Struct


class Tone(Enum):
    PLAIN = auto()
    GOOD = auto()
    BAD = auto()


class Chip(Struct, frozen=True):
    """A word or two on a creature's row."""

    text: str
    tone: Tone = Tone.PLAIN
    hint: str = ""
