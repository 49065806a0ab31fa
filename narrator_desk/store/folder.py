"""A campaign's folder: making one, reading one, and keeping one up to date."""

import os
import re
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

from narrator_desk.campaign import soundness
from narrator_desk.campaign.session import Entry
from narrator_desk.model.documents import Document, Shelf, new_id
from narrator_desk.refusal import Refusal
from narrator_desk.store import database, disk
from narrator_desk.store.codec import Codec
from narrator_desk.store.contents import (
    ASSETS,
    DATABASE,
    IDENTITY,
    MAPS,
    Contents,
    Damaged,
    Images,
    is_file_name,
)
from narrator_desk.store.log import LogFile

__all__ = [
    "Contents",
    "Damaged",
    "FolderWriter",
    "create",
    "fill",
    "holding",
    "load",
    "read",
    "verify",
]

_OURS = re.compile(r"([0-9a-f]{64}\.\w+|.+\.[0-9a-f]{16}\.json)(\.partial)?")


def create(
    folder: Path,
    documents: Iterable[Document],
    assets: Mapping[str, bytes] = {},
    log: Iterable[Entry] = (),
) -> None:
    fill(folder, Contents(tuple(documents), tuple(log)), assets.get)


def fill(folder: Path, contents: Contents, images: Images) -> None:
    """Make a campaign with an identity of its own, in a folder that holds none."""
    with disk.refusing(f"A campaign cannot be made in {folder}"):
        if (folder / DATABASE).exists() or (folder / IDENTITY).exists():
            raise Refusal(f"There is already a campaign in {folder}.")
        folder.mkdir(parents=True, exist_ok=True)
        FolderWriter(folder, Codec.of(contents.documents)).save(contents, contents.assets(), images)
        disk.write(folder / IDENTITY, new_id().encode())


def holding(path: Path) -> Path | None:
    """The campaign's folder, if this is one or is the database in one."""
    folder = path.parent if path.name == DATABASE else path
    return folder if os.path.isfile(folder / IDENTITY) else None  # noqa: PTH113 (it never raises)


def read(folder: Path) -> Contents:
    """The campaign as last saved. Takes no lock and changes nothing."""
    return load(folder)[0]


def verify(folder: Path) -> Contents:
    """Read the campaign, and see that it makes sense and that every image is there."""
    contents = read(folder)
    for document in contents.documents:
        for name in document.assets():
            if not (is_file_name(name) and (folder / ASSETS / name).is_file()):
                raise Damaged(f"This campaign is damaged: an image of {document.name} is missing.")
    soundness.check(Shelf(contents.documents))
    return contents


def load(folder: Path) -> tuple[Contents, bytes]:
    """The campaign, and the very bytes of the database that it came from."""
    with disk.refusing(f"The campaign in {folder} cannot be read"):
        if not ((folder / DATABASE).exists() or (folder / IDENTITY).exists()):
            raise Refusal(f"There is no campaign in {folder}.")
        data = _needed(folder, DATABASE)
        documents, head, codec = database.load(data, lambda name: _needed(folder / MAPS, name))
        return Contents(documents, LogFile(folder).read(head, codec)), data


def _needed(folder: Path, name: str) -> bytes:
    try:
        return (folder / name).read_bytes()
    except FileNotFoundError as error:
        raise Damaged(f"This campaign is damaged: {name} is missing.") from error


class Replaced(disk.Unsavable):
    """The database is no longer the one that the desk read or wrote."""


class FolderWriter:
    """Saves to a folder for as long as its database is the one that was `found` or last written."""

    def __init__(self, folder: Path, codec: Codec, found: bytes | None = None) -> None:
        self._folder = folder
        self._database = database.Database(codec)
        self._log = LogFile(folder)
        self._on_disk = found
        self._saved: Contents | None = None
        self._revisions: set[Path] = set()
        # What arrives later is a sync program's, and may belong to a database still on its way.
        found_files = (*folder.glob(f"{MAPS}/*"), *folder.glob(f"{ASSETS}/*"))
        self._prunable = {path for path in found_files if _OURS.fullmatch(path.name)}

    def save(self, contents: Contents, new_images: Iterable[str], images: Images) -> None:
        """Write all that the database will name, and only then the database."""
        self._check()
        for name in new_images:
            self._prunable.add(self._folder / ASSETS / name)
            disk.write_once(self._folder / ASSETS / name, partial(images, name))
        if contents is self._saved:
            return
        self._database.follow(contents)
        maps = self._maps()
        for path, content in maps.items():
            if path not in self._prunable:
                self._revisions.add(path)
            disk.write_once(path, partial(bytes, content))
        self._log.extend(contents.log)
        data = self._database.encoded()
        disk.write(self._folder / DATABASE, data, self._check)
        self._on_disk, self._saved = data, contents
        # The history keeps earlier maps in memory, so an evening's strokes need not pile up here.
        for path in self._revisions - maps.keys():
            disk.remove(path)
        self._revisions &= maps.keys()

    def prune(self) -> None:
        """Delete what only the history needed. For after the last save, if that succeeded."""
        if self._saved:
            images = {self._folder / ASSETS / name for name in self._saved.assets()}
            for path in self._prunable - images - self._maps().keys():
                disk.remove(path)

    def _maps(self) -> dict[Path, bytes]:
        return {self._folder / MAPS / name: data for name, data in self._database.maps.values()}

    def _check(self) -> None:
        # Sync programs touch files without changing them, and change them and keep their dates.
        if self._on_disk is not None and (self._folder / DATABASE).read_bytes() != self._on_disk:
            raise Replaced("another program, such as a sync program, has changed it")
