"""What every importer provides."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from narrator_desk.model.documents import Document
from narrator_desk.model.draft import Draft

OnProgress = Callable[[float], object]
"""Hears how much is done, from 0 to 1. It cancels the reading by raising."""


class Import(Protocol):
    """A file that has been read, and has changed nothing yet."""

    @property
    def name(self) -> str: ...

    @property
    def notices(self) -> Sequence[str]:
        """What could not be used, or was assumed."""

    def summary(self) -> Mapping[str, object]:
        """What `inspect --json` prints."""

    def preview(self) -> Sequence[str]:
        """What it will bring, in a few lines."""

    def edit(self, draft: Draft) -> Document:
        """Put it in the campaign, asking whatever is in doubt, and return what to show."""


@dataclass(frozen=True)
class WithNotice:
    """An import, and something that is to be said first of its file."""

    found: Import
    notice: str

    @property
    def name(self) -> str:
        return self.found.name

    @property
    def notices(self) -> Sequence[str]:
        return [self.notice, *self.found.notices]

    def summary(self) -> Mapping[str, object]:
        return {**self.found.summary(), "notices": self.notices}

    def preview(self) -> Sequence[str]:
        return self.found.preview()

    def edit(self, draft: Draft) -> Document:
        return self.found.edit(draft)


class Format(Protocol):
    def recognises(self, data: bytes) -> bool:
        """A quick look, which a damaged file should pass too."""

    def read(self, data: bytes, name: str, progress: OnProgress) -> Import:
        """`name` is for what has no name of its own inside the file."""
