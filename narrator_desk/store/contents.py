"""All that a campaign holds at one moment, and the names of the files that hold it."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from narrator_desk.campaign.session import LogEntry
from narrator_desk.model.documents import Document, Id
from narrator_desk.refusal import Refusal
from narrator_desk.store import checksums, disk

DATABASE = "campaign.json"
IDENTITY = "campaign.id"
MAPS = "maps"
ASSETS = "assets"
LOG = "log"

Images = Callable[[str], bytes | None]
"""Finds an image by its name."""
Version = Mapping[str, int]
"""A version vector: how many changes a campaign holds from each time that it was open, on any
computer. It also names the conflicted copies that the narrator has answered for."""


class Damaged(Refusal):
    """A campaign's files are cut short, missing or not what the desk wrote."""


class Incomplete(Damaged):
    """A file is missing. In a folder that is being synced, it may yet arrive."""


class Contents(Struct, frozen=True):
    documents: Sequence[Document]
    log: Sequence[LogEntry] = ()
    version: Version = {}

    @property
    def head(self) -> Id | None:
        return self.log[-1].id if self.log else None

    def assets(self) -> set[str]:
        return {name for each in self.documents for name in each.assets() if is_file_name(name)}

    def has_all_of(self, other: "Contents") -> bool:
        same = {d.id: d for d in self.documents} == {d.id: d for d in other.documents}
        return same and (other.head is None or any(entry.id == other.head for entry in self.log))


def includes(version: Version, other: Version) -> bool:
    """Whether `version` is `other`, or was made from it."""
    return all(version.get(run, 0) >= changes for run, changes in other.items())


def merged(version: Version, other: Version) -> Version:
    return {**version, **{run: max(n, version.get(run, 0)) for run, n in other.items()}}


def is_file_name(name: str) -> bool:
    """Whether a name found in a campaign stays inside the folder that it is looked for in."""
    return bool(re.fullmatch(r"[\w%~-][\w%~.-]*", name, re.ASCII))


def needed_image(images: Images, name: str) -> bytes:
    if (image := images(name)) is None:
        raise Refusal("That image is missing from the campaign's folder.")
    return image


def image_in(folder: Path, name: str) -> bytes | None:
    return disk.read_if_there(folder / ASSETS / name) if is_file_name(name) else None


def intact_image(name: str, *folders: Path) -> bytes | None:
    return checksums.find(f"{ASSETS}/{name}", folders) if is_file_name(name) else None
