"""The zip file in which a campaign or a pack travels. Inside, it is a campaign's folder.

Nothing is ever extracted. Only the entries that the database names are read, into memory.
"""

import io
from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import BinaryIO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from msgspec import DecodeError
from msgspec.structs import replace

from narrator_desk import limits
from narrator_desk.exchange.file_reading import ZIP_DAMAGE
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.refusal import Refusal
from narrator_desk.store import campaign_json, paths
from narrator_desk.store.codec import Codec
from narrator_desk.store.contents import Contents, Images
from narrator_desk.store.disk_errors import refusing
from narrator_desk.store.file_names import ASSETS, DATABASE, MAPS
from narrator_desk.store.folder import write_new
from narrator_desk.store.log import EVENTS, decode_log, encode_log

_FIRST_NAME = 30
"""Where a zip file has the name of its first entry."""
_DAMAGE = (*ZIP_DAMAGE, DecodeError)
_TOO_LARGE = (
    f"A campaign file or pack unpacks to at most {limits.FILE_BYTES // 10**6} MB "
    "more than its own size."
)


class ZipKind(StrEnum):
    """The name of the first entry, which is empty and says what the file is."""

    CAMPAIGN = "narrator-desk-campaign"
    PACK = "narrator-desk-pack"

    def matches(self, data: bytes) -> bool:
        return data.startswith(b"PK") and data.startswith(self.encode(), _FIRST_NAME)


class ZipContents(NamedTuple):
    contents: Contents
    images: Mapping[str, bytes]


def write_zip(kind: ZipKind, contents: Contents, images: Images) -> bytes:
    stored = campaign_json.Database(Codec(contents.rules))
    stored.update(replace(contents, version={}))
    texts = {
        DATABASE: stored.encoded(),
        EVENTS: encode_log(contents.log),
        **{f"{MAPS}/{name}": data for name, data in stored.maps.values()},
    }
    if sum(map(len, texts.values())) > limits.FILE_BYTES:
        raise Refusal(_TOO_LARGE)
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr(kind.value, b"")
        for name, text in texts.items():
            archive.writestr(name, text, ZIP_DEFLATED, compresslevel=3)
        for name in sorted(contents.assets()):
            if (image := images(name)) is not None:
                archive.writestr(f"{ASSETS}/{name}", image)
    return file.getvalue()


def read_zip(file: BinaryIO) -> ZipContents:
    bytes_left = file.seek(0, io.SEEK_END) + limits.FILE_BYTES
    try:
        with ZipFile(file) as archive:
            return _ZipReader(archive, bytes_left).read()
    except _DAMAGE as error:
        raise Refusal("The file is damaged, or was not copied whole.") from error


def kind_of(path: Path) -> ZipKind | None:
    with refusing(f"{path.name} cannot be read"):
        if not path.is_file():
            return None
        with path.open("rb") as file:
            start = file.read(2 * _FIRST_NAME)
    return next((kind for kind in ZipKind if kind.matches(start)), None)


def unpack_campaign(path: Path, parent: Path | None = None) -> Path:
    """Make a new campaign from a campaign file, and return its folder."""
    if kind_of(path) is not ZipKind.CAMPAIGN:
        raise Refusal(f"{path.name} is not a campaign file.")
    with refusing(f"{path.name} cannot be read"), path.open("rb") as file:
        contents, images = read_zip(file)
    folder = paths.free_folder(DocumentIndex(contents.documents).campaign.name, parent)
    write_new(folder, contents, images.get)
    return folder


class _ZipReader:
    def __init__(self, archive: ZipFile, bytes_left: int) -> None:
        self._archive, self._bytes_left = archive, bytes_left

    def read(self) -> ZipContents:
        there = set(self._archive.namelist())
        loaded = campaign_json.load(
            self._read(DATABASE),
            lambda name: self._read(at) if (at := f"{MAPS}/{name}") in there else None,
        )
        contents = loaded.contents(decode_log(self._read(EVENTS), loaded.codec))
        if loaded.lost:
            raise BadZipFile(loaded.lost[0].file)
        wanted = {name: f"{ASSETS}/{name}" for name in contents.assets()}
        return ZipContents(contents, {n: self._read(at) for n, at in wanted.items() if at in there})

    def _read(self, name: str) -> bytes:
        entry = self._archive.getinfo(name)
        self._bytes_left -= entry.file_size
        if self._bytes_left < 0:
            raise Refusal(_TOO_LARGE)
        # zipfile stops at the size asked for only with these two, and only when given one.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile(name)
        with self._archive.open(entry) as file:
            return file.read(entry.file_size)
