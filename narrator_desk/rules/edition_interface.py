"""The editions of a game that has several. The desk offers them, and never asks which is in use."""

from collections.abc import Collection, Mapping, Sequence
from typing import Protocol

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft


class Editions(Protocol):
    @property
    def labels(self) -> Mapping[str, str]:
        """By their keys, the oldest first. A campaign that names none is of the oldest."""

    def key_of(self, documents: Documents, character: Creature | None = None) -> str:
        """The campaign's, or a character's own."""

    def adopted(self, documents: Documents, character: Creature) -> Creature:
        """A new character, as one of the campaign's edition."""

    def notice(self, documents: Documents, character: Creature) -> str:
        """What to know of a character of another edition than the campaign, or nothing."""

    def change_over(
        self, draft: Draft, edition: str, one_shot: bool, characters: Collection[Id]
    ) -> None:
        """Any other character keeps its own edition."""

    def differences(self, before: Documents, after: Documents, character: Id) -> Sequence[str]:
        """What a change-over does to a character, a line for each kind of thing."""
