"""What every importer provides, and how a file becomes the bytes that it reads."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Protocol

from narrator_desk import limits
from narrator_desk.model.documents import Document
from narrator_desk.model.draft import Draft
from narrator_desk.refusal import Refusal
from narrator_desk.store import disk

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


class Format(Protocol):
    def recognises(self, data: bytes) -> bool:
        """A quick look, which a damaged file should pass too."""

    def read(self, data: bytes, name: str, progress: OnProgress) -> Import:
        """`name` is for what has no name of its own inside the file."""


def read_bytes(path: Path) -> bytes:
    with disk.refusing("The file cannot be read"):
        if path.is_dir():
            raise Refusal("This is a folder. Choose the files in it.")
        if not path.exists():
            raise Refusal("There is no such file.")
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            # A pipe does not know its size.
            data = file.read() if path.is_file() else file.read(limits.FILE_BYTES + 1)
    check_size(len(data))
    return data


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(f"The desk imports files of up to {limits.FILE_BYTES // 10**6} MB.")


def storable_name(name: str) -> str:
    """A file's name as text that can be stored, whatever the locale made of it."""
    return name.encode(errors="surrogateescape").decode(errors="replace")
