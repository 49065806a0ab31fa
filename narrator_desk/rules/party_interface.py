"""A party in its game's own terms: how a character is begun, and what it has yet to choose."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents


class PartyRules(Protocol):
    @property
    def kind_word(self) -> str:
        """What a player says first of a character, such as `Class`."""

    def kinds(self, edition: str) -> Mapping[str, str]:
        """Keys by their labels."""

    def highest_level(self, edition: str) -> int: ...

    def begin(
        self, documents: Documents, name: str, kind: str, level: int, health: int | None
    ) -> Creature:
        """A character with all that follows from its kind and level, and nothing chosen."""

    def to_choose(self, documents: Documents, character: Creature) -> Sequence[str]:
        """Such as `2 Grapple Arts`."""

    def columns(self, character: Creature) -> Mapping[str, str]:
        """The words that the Party pane shows beside the figures, by their headings."""
