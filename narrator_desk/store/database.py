"""The format of `campaign.json`: a TinyDB database with string ids, and a row to a line."""

import hashlib
from codecs import BOM_UTF8
from collections.abc import Callable, Mapping
from textwrap import shorten
from typing import Any, NamedTuple
from urllib.parse import quote

from msgspec import Raw, Struct, ValidationError
from msgspec.json import decode
from tinydb.storages import Storage
from tinydb.table import Table

from narrator_desk.model.documents import CAMPAIGN, Campaign, Document, Id, Value
from narrator_desk.refusal import Refusal
from narrator_desk.store.codec import UNREADABLE, Codec, encode
from narrator_desk.store.contents import Contents, Damaged, is_file_name

FORMAT = 2


class _Version(Struct):
    format: int


class _Cover(Struct):
    """The part that every format, past and future, has in common."""

    desk: dict[str, _Version]


class _Header(Value, frozen=True):
    format: int
    rules: str
    head: Id | None


class _Apart(Value, frozen=True):
    file: str


class _Tables(Value, frozen=True):
    desk: dict[str, _Header]
    documents: dict[Id, Raw]
    maps: dict[Id, _Apart]


class Loaded(NamedTuple):
    documents: list[Document]
    head: Id | None
    codec: Codec


def load(data: bytes, map_file: Callable[[str], bytes]) -> Loaded:
    """The documents of a database, with those that it names in files of their own."""
    if not data.strip(b"\0 \r\n"):
        raise Damaged("This campaign is damaged: campaign.json is empty.")
    try:
        # Some editors put a byte order mark on whatever they save.
        return _load(data.removeprefix(BOM_UTF8), map_file)
    except UNREADABLE as error:
        raise Damaged(f"This campaign is damaged: {shorten(str(error), 200)}.") from error


def _load(data: bytes, map_file: Callable[[str], bytes]) -> Loaded:
    if any(row.format > FORMAT for row in decode(data, type=_Cover).desk.values()):
        raise Refusal("This campaign was saved by a newer Narrator Desk. Update to open it.")
    tables = decode(data, type=_Tables)
    header = tables.desk.get("1")
    if not header or header.format < 1:
        raise ValidationError("it has no format version")
    if not all(is_file_name(row.file) for row in tables.maps.values()):
        raise ValidationError("it names a file outside its folder")
    codec = Codec(header.rules)
    rows = tables.documents | {id: Raw(map_file(row.file)) for id, row in tables.maps.items()}
    if header.format < FORMAT:
        rows = _upgraded(rows)
    documents = {id: codec.document.decode(row) for id, row in rows.items()}
    if any(id != document.id for id, document in documents.items()):
        raise ValidationError("a document is filed under the wrong id")
    campaign = documents.get(CAMPAIGN)
    if not isinstance(campaign, Campaign) or campaign.rules != header.rules:
        raise ValidationError("it does not say which campaign it is")
    return Loaded(list(documents.values()), header.head, codec)


def _upgraded(rows: dict[Id, Raw]) -> dict[Id, Raw]:
    from narrator_desk.store.migration import upgrade_documents  # Few starts need it.

    plain = {id: decode(row, type=dict[str, Any]) for id, row in rows.items()}
    upgrade_documents(plain)
    return {id: Raw(encode(row)) for id, row in plain.items()}


class _Batch(Storage):
    """Gathers writes for one atomic replacement. TinyDB's own storage overwrites in place."""

    def __init__(self) -> None:
        self._tables: dict[str, dict[str, Any]] = {}

    def read(self) -> dict[str, dict[str, Any]]:
        return self._tables

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        self._tables = data


class _Rows(Table):
    """Rows under string ids, each already encoded, and replaced whole."""

    document_id_class = str  # type: ignore[assignment]

    def replace(self, rows: Mapping[Id, bytes | None]) -> None:
        def update(table: dict[Any, Any]) -> None:
            for id, row in rows.items():
                if row is None:
                    table.pop(id, None)
                else:
                    table[id] = Raw(row + b"\n")

        self._update_table(update)


class Database:
    """Follows a campaign in memory, encoding only the documents that change."""

    def __init__(self, codec: Codec) -> None:
        self.maps: dict[Id, tuple[str, bytes]] = {}
        """The file name and content of each document that is stored apart."""
        self._codec = codec
        self._known: dict[Id, Document] = {}
        self._storage = _Batch()

    def follow(self, contents: Contents) -> None:
        known, now = self._known, {document.id: document for document in contents.documents}
        changed = [document for id, document in now.items() if known.get(id) is not document]
        encoded = {document.id: self._codec.proven(document) for document in changed}
        rows: dict[Id, bytes | None] = dict.fromkeys(known.keys() - now.keys())
        for id in rows:
            self.maps.pop(id, None)
        map_rows = dict(rows)
        for id, data in encoded.items():
            if now[id].apart:
                name = f"{quote(id, safe='')}.{hashlib.sha256(data).hexdigest()[:16]}.json"
                self.maps[id] = name, data
                map_rows[id] = encode(_Apart(name))
            else:
                rows[id] = data
        header = {"1": encode(_Header(FORMAT, self._codec.rules, contents.head))}
        for table, batch in (("desk", header), ("documents", rows), ("maps", map_rows)):
            _Rows(self._storage, table, cache_size=0).replace(batch)
        self._known = now

    def encoded(self) -> bytes:
        return encode(self._storage.read())
