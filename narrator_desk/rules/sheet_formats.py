"""How a rule system reads the sheets in which players keep their characters."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from narrator_desk.model.creatures import Creature
from narrator_desk.model.draft import Draft


class Sheet(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def notices(self) -> Sequence[str]: ...

    @property
    def portrait(self) -> str:
        """A picture as a data URL, or nothing."""

    def figures(self) -> Mapping[str, object]:
        """What `inspect --json` prints beside the name."""

    def preview(self) -> Sequence[str]: ...

    def creature(self, draft: Draft, portrait: str | None) -> Creature:
        """The character to save: a new one, or a known one brought up to date."""


@dataclass(frozen=True)
class SheetFormat:
    """A JSON object, known by a key that no other format has."""

    key: tuple[str, ...]
    """The way to it, from the outermost object inward."""
    read: Callable[[Mapping[str, object]], Sheet]
    edition: str = ""
    """That of its characters, in a game that has several."""
