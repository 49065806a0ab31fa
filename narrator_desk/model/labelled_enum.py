"""Fixed lists whose members are stored and compared by a key, and shown by a label."""

from enum import StrEnum
from functools import lru_cache
from typing import Self


class Labelled(StrEnum):
    """Write a member as `ROPE = "rope", "Coil of rope"`. It equals its key, and prints its label.

    Whatever takes a string as it is, such as `join` or a widget, needs `label`.
    """

    label: str

    def __new__(cls, key: str, label: str = "") -> Self:
        member = str.__new__(cls, key)
        member._value_, member.label = key, label
        return member

    def __str__(self) -> str:
        return self.label

    def __format__(self, spec: str) -> str:
        return format(self.label, spec)

    @classmethod
    def named(cls, words: str) -> Self | None:
        """The member whose key or label someone has written, in any case."""
        wanted = words.casefold()
        return next((each for each in cls if wanted in (each, each.label.casefold())), None)

    @classmethod
    @lru_cache(maxsize=512)
    def label_of(cls, key: str) -> str:
        """Looking in the lists that derive from this one. What is on none is shown as it is."""
        members = (each for kind in (cls, *cls.__subclasses__()) for each in kind)
        return next((each.label for each in members if each == key), key)
