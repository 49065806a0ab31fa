"""Other versions of `campaign.json` that a sync program has left beside it.

Each program names them in its own way and in the narrator's language, so they are known by content.
"""

import hashlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from narrator_desk.store import campaign_json, disk
from narrator_desk.store.file_names import DATABASE

_UNFINISHED = disk.PARTIAL, ".tmp"


class CopyFile(NamedTuple):
    path: Path
    digest: str
    changed: float
    """In seconds since 1970."""


def copies_in(folder: Path) -> list[CopyFile]:
    copies = []
    for path in sorted(folder.glob("[!.~]*")):
        # A sync program may hold a file for a moment, so a failure to read is never remembered.
        with suppress(OSError):
            if path.name != DATABASE and path.suffix not in _UNFINISHED and path.is_file():
                copies.append(_read(path, disk.stamp(path)))
    return [copy for copy in copies if copy]


def named_by_copies(folder: Path, files: set[Path]) -> set[Path]:
    """Those of some maps and images that a copy needs, even one that cannot be loaded yet."""
    texts = [disk.read_if_there(copy.path) or b"" for copy in copies_in(folder)] if files else []
    return {path for path in files if any(path.name.encode() in text for text in texts)}


@lru_cache(maxsize=256)
def _read(path: Path, stamp: disk.Stamp | None) -> CopyFile | None:
    with path.open("rb") as file:
        # The narrator's own large files are not read to the end.
        if b'"desk"' in (start := file.read(64)) and campaign_json.header(
            data := start + file.read()
        ):
            return CopyFile(path, hashlib.sha256(data).hexdigest()[:16], path.stat().st_mtime)
    return None
