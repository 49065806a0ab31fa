"""Maps and images are named for their content, so each can be verified, and found elsewhere."""

import gzip
import hashlib
import re
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from narrator_desk.store import disk
from narrator_desk.store.file_names import ASSETS, is_file_name

PACKED = ".gz"
_DIGEST = re.compile(r"([0-9a-f]{64})\.\w+|.+\.([0-9a-f]{16})\.json")


def matches(name: str, data: bytes) -> bool:
    """Whether this is the content that the name promises. One that promises nothing fits any."""
    found = _DIGEST.fullmatch(name)
    return not found or hashlib.sha256(data).hexdigest().startswith(found[1] or found[2])


def read_intact(path: Path) -> bytes | None:
    data = disk.read_if_there(path)
    return None if data is None else _verified(path, data)


def is_intact(path: Path) -> bool:
    """The file is read again only once it has changed, or if it could not be read last time."""
    with suppress(OSError):
        return _was_intact(path, stamp) if (stamp := disk.stamp(path)) else False
    return False


@lru_cache(maxsize=20_000)
def _was_intact(path: Path, stamp: disk.Stamp) -> bool:
    return _verified(path, path.read_bytes()) is not None


def _verified(path: Path, data: bytes) -> bytes | None:
    try:
        data = gzip.decompress(data) if path.suffix == PACKED else data
    except (OSError, EOFError, zlib.error):
        return None
    return data if matches(path.name.removesuffix(PACKED), data) else None


def find(name: str, folders: Iterable[Path]) -> bytes | None:
    """The first intact copy of a file such as `assets/<sha256>.png`."""
    copies = (read_intact(folder / f"{name}{end}") for folder in folders for end in ("", PACKED))
    return next((data for data in copies if data is not None), None)


def intact_image(name: str, *folders: Path) -> bytes | None:
    return find(f"{ASSETS}/{name}", folders) if is_file_name(name) else None


def ensure(path: Path, content: Callable[[], bytes | None], folder: Path | None = None) -> bool:
    """Write the file unless it is intact, and say whether it now is.

    In a campaign's `folder`, a damaged file is set aside rather than overwritten.
    """
    if is_intact(path):
        return True
    if (data := content()) is None or not matches(path.name.removesuffix(PACKED), data):
        return False
    if folder:
        disk.set_aside(folder, path)
    path.parent.mkdir(exist_ok=True)
    disk.write(path, disk.packed(data) if path.suffix == PACKED else data)
    return True
