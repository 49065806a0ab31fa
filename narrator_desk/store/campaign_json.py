"""The format of `campaign.json`: a TinyDB database with string ids, and a row to a line."""

import hashlib
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Mapping, MutableMapping, Sequence
from contextlib import suppress
from pathlib import Path
from textwrap import shorten
from typing import Any, NamedTuple
from urllib.parse import quote

from msgspec import Raw, Struct, ValidationError, field
from msgspec.json import decode
from tinydb.storages import Storage
from tinydb.table import Document as Row
from tinydb.table import Table

from narrator_desk.campaign.session import LogEntry
from narrator_desk.model.documents import CAMPAIGN, Campaign, Document, Id, Value
from narrator_desk.model.map.fog import fog_id
from narrator_desk.refusal import Refusal
from narrator_desk.store import disk, verified_files
from narrator_desk.store.codec import UNREADABLE, Codec, encode
from narrator_desk.store.contents import AwaitedMap, Contents, Damaged, map_title
from narrator_desk.store.file_names import DATABASE, is_file_name
from narrator_desk.store.version_vector import Version

FORMAT = 2


class _Format(Struct):
    format: int


class _AnyFormat(Struct):
    """The part that every format, past and future, has in common."""

    desk: dict[str, _Format]


class Header(Value, frozen=True, omit_defaults=True):
    format: int
    rules: str
    head: Id | None
    id: Id = ""
    version: Version = field(default_factory=dict)
    awaited: Mapping[Id, AwaitedMap] = field(default_factory=dict)
    waived: tuple[str, ...] = ()


class _Headers(Struct):
    desk: dict[str, Header]


class _MapRow(Value, frozen=True):
    file: str
    name: str = ""
    """For saying which map it is when its file is lost."""


class _Tables(Value, frozen=True):
    desk: dict[str, Header]
    documents: dict[Id, Raw]
    maps: dict[Id, _MapRow]


class Loaded(NamedTuple):
    documents: list[Document]
    header: Header
    codec: Codec
    maps: dict[Id, tuple[str, bytes]]
    """The file name and content of each document that is stored apart."""
    awaited: dict[Id, AwaitedMap]
    """Those that could not be read, whether or not the header had them as awaited."""
    superseded: list[Document]
    """Those that have turned up after play had made others in their place, as it does with fog."""

    @property
    def is_current(self) -> bool:
        return self.header.format == FORMAT

    @property
    def lost(self) -> list[AwaitedMap]:
        """Those that were not awaited before, leaving out a fog that only waits for its map."""
        new = {id: each for id, each in self.awaited.items() if self.header.awaited.get(id) != each}
        return [new[id] for id in sorted(new.keys() - set(map(fog_id, new)))]

    def contents(self, log: Sequence[LogEntry]) -> Contents:
        version, waived = self.header.version, frozenset(self.header.waived)
        return Contents(self.documents, log, version, self.awaited, waived)


def header(data: bytes) -> Header | None:
    """If this is a whole database. No document is decoded."""
    try:
        return decode(data.removeprefix(BOM_UTF8), type=_Headers).desk.get("1")
    except UNREADABLE:
        return None


def header_in(folder: Path) -> Header | None:
    return header(disk.read_if_there(folder / DATABASE) or b"")


def load(data: bytes, map_file: Callable[[str], bytes | None]) -> Loaded:
    """The documents of a database, with those that it names in files of their own."""
    if not data.strip(b"\0 \r\n"):
        raise Damaged("This campaign is damaged: campaign.json is empty.")
    try:
        # Some editors put a byte order mark on whatever they save.
        return _load(data.removeprefix(BOM_UTF8), map_file)
    except UNREADABLE as error:
        problem = "is cut short or garbled"
        if isinstance(error, ValidationError):
            problem = f"has been altered ({shorten(str(error), 200)})"
        raise Damaged(f"This campaign is damaged: campaign.json {problem}.") from error


def _load(data: bytes, map_file: Callable[[str], bytes | None]) -> Loaded:
    if any(row.format > FORMAT for row in decode(data, type=_AnyFormat).desk.values()):
        raise Refusal("This campaign was saved by a newer Narrator Desk. Update to open it.")
    tables = decode(data, type=_Tables)
    header = tables.desk.get("1")
    if not header or header.format < 1:
        raise ValidationError("it has no format version")
    files = [row.file for named in (tables.maps, header.awaited) for row in named.values()]
    if not all(map(is_file_name, files)):
        raise ValidationError("it names a file outside its folder")
    codec = Codec(header.rules)
    maps = _read_maps(tables.maps, map_file)
    rows = tables.documents | {id: Raw(content) for id, (_, content) in maps.items()}
    if header.format < FORMAT:
        rows = _upgraded(rows)
    documents = {id: codec.document.decode(row) for id, row in rows.items()}
    awaited, superseded = dict(header.awaited), []
    for id in tables.maps.keys() - maps.keys():
        file = tables.maps[id].file
        awaited[id] = AwaitedMap(file, header.format, _title(id, tables.maps, documents.values()))
    for id, row in _arrived(header, map_file, {id: rows[id] for id in maps}).items():
        if id in documents:
            superseded.append(codec.document.decode(row))
        else:
            documents[id] = codec.document.decode(row)
        del awaited[id]
    if any(id != document.id for id, document in documents.items()):
        raise ValidationError("a document is filed under the wrong id")
    campaign = documents.get(CAMPAIGN)
    if not isinstance(campaign, Campaign) or campaign.rules != header.rules:
        raise ValidationError("it does not say which campaign it is")
    return Loaded(list(documents.values()), header, codec, maps, awaited, superseded)


def _title(id: Id, rows: Mapping[Id, _MapRow], documents: Iterable[Document]) -> str:
    """A fog that waits for its map goes by the name of that."""
    map = next((each for each in rows if fog_id(each) == id), id)
    if any(each.id == map for each in documents):
        return map_title(id, documents)
    return f"the map {rows[map].name}" if rows[map].name else map_title(map, documents)


def _read_maps(
    rows: Mapping[Id, _MapRow | AwaitedMap], map_file: Callable[[str], bytes | None]
) -> dict[Id, tuple[str, bytes]]:
    """Those that are whole. A fog waits for its map, without which it cannot be migrated."""
    maps = {}
    for id, row in rows.items():
        content = map_file(row.file) or b""
        with suppress(*UNREADABLE):
            if content and (
                verified_files.matches(row.file, content) or decode(content, type=dict)
            ):
                maps[id] = row.file, content
    orphaned = {fog_id(id) for id in rows.keys() - maps.keys()}
    return {id: each for id, each in maps.items() if id not in orphaned}


def _arrived(
    header: Header, map_file: Callable[[str], bytes | None], other_maps: dict[Id, Raw]
) -> dict[Id, Raw]:
    """The awaited maps that are there now, in the current format."""
    rows = {id: Raw(content) for id, (_, content) in _read_maps(header.awaited, map_file).items()}
    if old := {id: row for id, row in rows.items() if header.awaited[id].format < FORMAT}:
        rows |= {id: row for id, row in _upgraded(other_maps | old).items() if id in old}
    return rows


def _upgraded(rows: dict[Id, Raw]) -> dict[Id, Raw]:
    from narrator_desk.store.migration import upgrade_documents  # Few starts need it.

    plain = {id: decode(row, type=dict[str, Any]) for id, row in rows.items()}
    upgrade_documents(plain)
    return {id: Raw(encode(row)) for id, row in plain.items()}


class _BatchStorage(Storage):
    """Gathers writes for one atomic replacement. TinyDB's own storage overwrites in place.

    Each row comes with its own JSON, so that a save encodes only the rows that have changed.
    """

    def __init__(self) -> None:
        self._tables: dict[str, dict[str, Any]] = {"desk": {}, "documents": {}, "maps": {}}

    def read(self) -> dict[str, dict[str, Any]]:
        return self._tables

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        self._tables = data

    def encoded(self) -> bytes:
        tables = self._tables.items()
        return encode(
            {name: {id: row["json"] for id, row in rows.items()} for name, rows in tables}
        )


class _RowTable(Table):
    """Rows under string ids. Each call on a table rebuilds it, so they change in batches."""

    document_id_class = str  # type: ignore[assignment]

    def replace(self, rows: Mapping[Id, bytes | None]) -> None:
        given = {id: Raw(row + b"\n") for id, row in rows.items() if row is not None}
        gone: list[Any] = [id for id in rows if id not in given]

        def set_json(row: MutableMapping[str, Any]) -> None:
            row["json"] = given.pop(row["id"])

        if gone := [id for id in gone if self.contains(doc_id=id)]:
            self.remove(doc_ids=gone)
        ids: list[Any] = list(given)
        if known := [id for id in ids if self.contains(doc_id=id)]:
            self.update(set_json, doc_ids=known)
        if new := [id for id in ids if id in given]:
            self.insert_multiple(Row({"id": id, "json": given[id]}, id) for id in new)


class Database:
    """Follows a campaign in memory, encoding only the documents that change."""

    def __init__(self, codec: Codec, id: Id = "", found: Loaded | None = None) -> None:
        self.maps: dict[Id, tuple[str, bytes]] = {}
        """The file name and content of each document that is stored apart."""
        self._codec, self._id = codec, id
        self._known: dict[Id, Document] = {}
        self._storage = _BatchStorage()
        # An unchanged map keeps its file, so that the folder and the backups know it by one name.
        self._found: dict[Id, tuple[Document, bytes]] = {}
        if found and found.is_current:
            for each in (each for each in found.documents if each.id in found.maps):
                name, data = found.maps[each.id]
                if verified_files.matches(name, data):
                    self._found[each.id] = each, data

    def update(self, contents: Contents) -> None:
        known, now = self._known, {document.id: document for document in contents.documents}
        changed = [document for id, document in now.items() if known.get(id) is not document]
        encoded = {document.id: self._encode(document) for document in changed}
        rows: dict[Id, bytes | None] = dict.fromkeys(known.keys() - now.keys())
        for id in rows:
            self.maps.pop(id, None)
        map_rows = dict(rows)
        for id, data in encoded.items():
            if now[id].has_own_file:
                name = f"{quote(id, safe='')}.{hashlib.sha256(data).hexdigest()[:16]}.json"
                self.maps[id] = name, data
                map_rows[id] = encode(_MapRow(name, now[id].name if now[id].kind_name else ""))
            else:
                rows[id] = data
        state = contents.version, contents.awaited, tuple(sorted(contents.waived))
        header = Header(FORMAT, self._codec.rules, contents.head, self._id, *state)
        _RowTable(self._storage, "desk", cache_size=0).replace({"1": encode(header)})
        _RowTable(self._storage, "documents", cache_size=0).replace(rows)
        _RowTable(self._storage, "maps", cache_size=0).replace(map_rows)
        self._known = now

    def encoded(self) -> bytes:
        return self._storage.encoded()

    def _encode(self, document: Document) -> bytes:
        found = self._found.get(document.id)
        return found[1] if found and found[0] is document else self._codec.encode_checked(document)
