"""A campaign's folder: making one, reading one, and keeping one up to date."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from narrator_desk.campaign.session import LogEntry
from narrator_desk.model.documents import Document, DocumentIndex, Id, new_id
from narrator_desk.model.draft import scratch
from narrator_desk.model.wording import joined
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of
from narrator_desk.store import campaign_json, conflicted_copies, disk, log, verified_files
from narrator_desk.store.codec import Codec
from narrator_desk.store.contents import Contents, Damaged, Images, map_title
from narrator_desk.store.disk_errors import Unsavable, refusing
from narrator_desk.store.file_names import ASSETS, DATABASE, ID_FILE, MAPS
from narrator_desk.store.verified_files import intact_image
from narrator_desk.store.version_vector import Version


class NoCampaign(Refusal):
    """The folder is gone, or holds no campaign."""


class Incomplete(Damaged):
    """A file is missing or cut short. In a folder that is being synced, it may yet arrive."""


class MapMissing(Incomplete):
    """The rest of the campaign can be opened without it."""


class LoadedFolder(NamedTuple):
    """A campaign, and what it was read from."""

    contents: Contents
    data: bytes
    loaded: campaign_json.Loaded
    log_from_backup: bool
    """Whether part of the log was read from a backup."""


def create(
    folder: Path,
    documents: Iterable[Document],
    assets: Mapping[str, bytes] = {},
    log: Iterable[LogEntry] = (),
) -> None:
    write_new(folder, Contents(tuple(documents), tuple(log)), assets.get)


def write_new(folder: Path, contents: Contents, images: Images) -> None:
    """Make a campaign with an identity of its own, in a folder that holds none."""
    with refusing(f"A campaign cannot be made in {folder}"):
        if _is_campaign(folder):
            raise Refusal(f"There is already a campaign in {folder}.")
        write(folder, replace(contents, version={}), images, new_id())


def write(folder: Path, contents: Contents, images: Images, id: Id) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    codec = Codec(contents.rules)
    FolderWriter(folder, codec, id).save(contents, contents.assets(), images)
    disk.write(folder / ID_FILE, id.encode())


def campaign_folder_of(path: Path) -> Path | None:
    """The campaign's folder, if this is one, or is its database or a copy of that."""
    if os.path.isfile(path / ID_FILE):  # noqa: PTH113 (it never raises)
        return path
    beside = os.path.isfile(path.parent / ID_FILE)  # noqa: PTH113
    if beside and (
        path.name == DATABASE or path in (c.path for c in conflicted_copies.copies_in(path.parent))
    ):
        return path.parent
    return None


def is_outdated(folder: Path) -> bool:
    """Whether opening it would migrate it."""
    header = campaign_json.header_in(folder)
    return header is not None and header.format < campaign_json.FORMAT


def read(folder: Path) -> Contents:
    """The campaign as last saved. Takes no lock and changes nothing."""
    return load(folder).contents


def read_documents(folder: Path) -> DocumentIndex:
    """The documents, seen to make sense, for work that needs neither the log nor the images."""
    documents = _checked(read(folder))
    if catalogues := system_of(documents).catalogues:
        catalogues.catch_up(draft := scratch(documents))
        documents.update(draft.changed)
    return documents


def verify(folder: Path) -> Contents:
    """Read the campaign, and see that it makes sense and that all it names is there and intact."""
    found = load(folder)
    for problem in _problems(folder, found):
        raise Damaged(f"This campaign is damaged: {problem}.")
    _checked(found.contents)
    return found.contents


def _checked(contents: Contents) -> DocumentIndex:
    from narrator_desk.campaign import validation  # Keeps the tables' odds out of start-up.

    validation.check(index := DocumentIndex(contents.documents))
    return index


def _problems(folder: Path, found: LoadedFolder) -> Iterator[str]:
    contents = found.contents
    named = {name for document in contents.documents for name in document.assets()}
    lost = contents.missing(name for name in named if intact_image(name, folder) is None)
    for name, title in lost.items():
        if name not in contents.waived:
            yield f"{title} is missing, cut short or altered"
    for id, (name, data) in found.loaded.maps.items():
        if not verified_files.matches(name, data):
            yield f"{map_title(id, contents.documents)} ({MAPS}/{name}) has been altered"


def load(
    folder: Path, *fallbacks: Path, name: str = DATABASE, without_maps: bool = False
) -> LoadedFolder:
    """Any map or line of the log that the folder lacks is looked for in the `fallbacks`.

    A map that is nowhere is an error, unless the campaign is to be read `without_maps`.
    """
    with refusing(f"The campaign in {folder} cannot be read"):
        if not _is_campaign(folder):
            raise NoCampaign(f"There is no campaign in {folder}.")
        if not (folder / name).exists():
            raise Incomplete(f"This campaign cannot be opened: {name} is missing.")
        return assemble((folder / name).read_bytes(), folder, *fallbacks, without_maps=without_maps)


def assemble(
    data: bytes, folder: Path, *fallbacks: Path, without_maps: bool = False
) -> LoadedFolder:
    """A database, with the maps and the log that it names."""

    def map_file(name: str) -> bytes | None:
        intact = verified_files.find(f"{MAPS}/{name}", (folder, *fallbacks))
        return intact or disk.read_if_there(folder / MAPS / name)

    loaded = campaign_json.load(data, map_file)
    if loaded.lost and not without_maps:
        lost = joined([f"{each.title} ({MAPS}/{each.file})" for each in loaded.lost])
        raise MapMissing(f"Missing or cut short: {lost}.")
    own = log.entries_in(log.files_in(folder), loaded.codec)
    entries = log.chain(own, loaded.header.head)
    if fallbacks and any(entry.id not in own for entry in entries):
        known = log.entries_in(log.files_in(*fallbacks), loaded.codec) | own
        entries = log.chain(known, loaded.header.head)
    borrowed = any(entry.events and entry.id not in own for entry in entries)
    return LoadedFolder(loaded.contents(entries), data, loaded, borrowed)


def _is_campaign(folder: Path) -> bool:
    return (folder / DATABASE).exists() or (folder / ID_FILE).exists()


class Replaced(Unsavable):
    """The database is no longer the one that the desk read or wrote."""

    def __init__(self, version: Version | None) -> None:
        super().__init__("another program, such as a sync program, has changed it")
        self.version = version
        """Of the database that is there now, if that can be read."""


class FolderWriter:
    """Saves to a folder for as long as its database is the one that was `found` or last written."""

    def __init__(
        self, folder: Path, codec: Codec, id: Id, found: LoadedFolder | None = None
    ) -> None:
        self._codec = codec
        self._database = campaign_json.Database(codec, id, found.loaded if found else None)
        self._on_disk = found.data if found else None
        self._saved = found.contents if found and found.loaded.is_current else None
        self._maps = dict(found.loaded.maps.values()) if found else {}
        """Those that the database on disk names."""
        # Any other file may belong to a database that is still on its way from another computer.
        self._our_maps = set(self._maps)
        self._our_images = found.contents.assets() if found else set()
        self.move_to(folder)

    def move_to(self, folder: Path) -> None:
        self._folder, self._log = folder, log.LogFile(folder, self._codec)

    def is_in(self, folder: Path) -> bool:
        return disk.read_if_there(folder / DATABASE) == self._on_disk

    def save(self, contents: Contents, new_images: Iterable[str], images: Images) -> None:
        """Write all that the database will name, and only then the database.

        With nothing new to save, it still puts back any map or line of the log that has gone.
        """
        self._check()
        for name in new_images:
            self._our_images.add(name)
            verified_files.ensure(self._folder / ASSETS / name, partial(images, name), self._folder)
        maps = self._maps
        if contents is not self._saved:
            self._database.update(contents)
            maps = dict(self._database.maps.values())
            self._our_maps.update(maps)
        for name, content in maps.items():
            verified_files.ensure(self._folder / MAPS / name, partial(bytes, content), self._folder)
        self._log.extend(contents.log)
        if contents is not self._saved:
            data = self._database.encoded()
            disk.write(self._folder / DATABASE, data, self._check)
            self._on_disk, self._saved, self._maps = data, contents, maps
            # The history keeps earlier maps in memory, so an evening's strokes need not pile up.
            self._remove(MAPS, self._our_maps - maps.keys())
            self._our_maps = set(maps)

    def add_lines(self, entries: Sequence[LogEntry]) -> None:
        self._check()
        self._log.extend(entries)

    def prune(self) -> None:
        """Delete what only the history needed. For after the last save, if that succeeded."""
        if self._saved:
            self._remove(ASSETS, self._our_images - self._saved.assets())

    def _remove(self, subfolder: str, names: set[str]) -> None:
        paths = {self._folder / subfolder / name for name in names}
        for path in paths - conflicted_copies.named_by_copies(self._folder, paths):
            disk.remove(path)

    def _check(self) -> None:
        # Sync programs touch files without changing them, and change them and keep their dates.
        if self._on_disk and (data := (self._folder / DATABASE).read_bytes()) != self._on_disk:
            header = campaign_json.header(data)
            raise Replaced(header.version if header else None)
