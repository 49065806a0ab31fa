"""The editions of a game that has several. The desk offers them, and never asks which is in use."""

from collections.abc import Mapping
from typing import Protocol

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents


class Editions(Protocol):
    @property
    def labels(self) -> Mapping[str, str]:
        """By their keys, the oldest first. A campaign that names none is of the oldest."""

    def adopted(self, documents: Documents, character: Creature) -> Creature:
        """A new character, as one of the campaign's edition."""
