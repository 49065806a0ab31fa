"""A game's catalogues: one JSON file, or all of those in a zip or a folder."""

import io
import json
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from narrator_desk.exchange.file_reading import (
    ZIP_DAMAGE,
    check_size,
    decode_text,
    read_bytes,
    storable_name,
)
from narrator_desk.exchange.importer_interface import OnProgress
from narrator_desk.model.documents import Document
from narrator_desk.model.draft import Draft
from narrator_desk.refusal import Refusal
from narrator_desk.rules.catalogue_interface import CatalogueFile, Catalogues
from narrator_desk.rules.registry import SYSTEMS, system_of
from narrator_desk.rules.system import RuleSystem

_READERS = [(system, system.catalogues) for system in SYSTEMS.values() if system.catalogues]


@dataclass(frozen=True)
class ImportedCatalogue:
    name: str
    system: RuleSystem
    catalogues: Catalogues
    entries: Sequence[Document]
    notices: Sequence[str]

    def summary(self) -> dict[str, object]:
        entries = [{"type": each.kind_name, "name": each.name} for each in self._distinct()]
        return {"kind": "catalogue", "notices": list(self.notices), "entries": entries}

    def preview(self) -> list[str]:
        counts = Counter(each.kind_name for each in self._distinct())
        return [" · ".join(f"{kind.capitalize()} {count}" for kind, count in counts.most_common())]

    def edit(self, draft: Draft) -> Document:
        played = system_of(draft)
        if played.key != self.system.key:
            own = self.system.name
            raise Refusal(f"This is a {own} catalogue, and the campaign is {played.name}.")
        self.catalogues.add_entries(draft, self.entries)
        return replace(self.entries[0], name=f"{len(self._distinct())} entries from {self.name}")

    def _distinct(self) -> list[Document]:
        """Several lists can have one entry."""
        return list({each.id: each for each in self.entries}.values())


class _Zip:
    def recognises(self, data: bytes) -> bool:
        return data.startswith(b"PK\x03\x04") and b".json" in data

    def read(self, data: bytes, name: str, progress: OnProgress) -> ImportedCatalogue:
        progress(0)
        return _read_all(name, _unzip(data), progress)


ZIP = _Zip()


def recognises(data: bytes) -> bool:
    return _reader(data.decode()) is not None


def read(data: bytes, name: str, progress: OnProgress) -> ImportedCatalogue:
    progress(0)
    return _read_all(name, [(name, data)], progress)


def read_folder(folder: Path, progress: OnProgress) -> ImportedCatalogue:
    def files() -> Iterator[tuple[str, bytes]]:
        paths = {path.as_posix(): path for path in folder.rglob("*.json") if path.is_file()}
        for path in (paths[name] for name in _catalogue_paths(paths)):
            yield storable_name(path.name), read_bytes(path)

    return _read_all(storable_name(folder.resolve().name), files(), progress)


def _unzip(data: bytes) -> list[tuple[str, bytes]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            wanted = [archive.getinfo(name) for name in _catalogue_paths(archive.namelist())]
            check_size(sum(each.file_size for each in wanted))
            return [(PurePosixPath(each.filename).name, archive.read(each)) for each in wanted]
    except ZIP_DAMAGE as error:
        raise Refusal(f"This zip cannot be opened, so download it again: {error}.") from error


def _catalogue_paths(paths: Iterable[str]) -> list[str]:
    """The JSON files in the author's own folder for them or, with no such folder, all."""
    lists = sorted(path for path in paths if path.endswith(".json"))
    folders = [f"/{catalogues.folder}/" for _, catalogues in _READERS]
    return [path for path in lists if any(folder in f"/{path}" for folder in folders)] or lists


def _reader(text: str) -> tuple[RuleSystem, Catalogues] | None:
    return next((each for each in _READERS if each[1].recognises(text)), None)


def _read_all(
    name: str, files: Iterable[tuple[str, bytes]], progress: OnProgress
) -> ImportedCatalogue:
    """A file that is damaged is left out, unless it is the only one."""
    entries: list[Document] = []
    notices: list[str] = []
    reader = None
    for file, data in files:
        progress(0.5)
        text, notice = decode_text(data)
        if found := _reader(text):
            reader, listed = found, _read_one(found[1], file, text)
            notices += [f"{file}: {notice}"] if notice else []
            entries += listed.entries
            notices += listed.notices
    if not (reader and entries):
        nothing = "There is no catalogue in it, nor a note. Choose any other files themselves."
        raise Refusal(" ".join(notices) or nothing)
    return ImportedCatalogue(name, *reader, entries, list(dict.fromkeys(notices)))


def _read_one(catalogues: Catalogues, file: str, text: str) -> CatalogueFile:
    try:
        lists = json.loads(text)
    except (ValueError, RecursionError) as error:
        return CatalogueFile((), [f"{file} is damaged, and cannot be read: {error}."])
    return catalogues.read(lists)
