"""Writes that a crash or a full disk cannot leave half done."""

import gzip
import os
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path

Stamp = tuple[int, int, int, int]
PARTIAL = ".partial"
_RETRY_DELAYS = (0.01, 0.03, 0.1, 0.3)


def write(path: Path, data: bytes, check: Callable[[], object] = lambda: None) -> None:
    """Replace a file whole or not at all. `check` has the last word, by raising."""
    partial = path.with_name(path.name + PARTIAL)
    try:
        _write_and_sync(partial, data, "wb")
        _replace(partial, path, check)
    finally:
        remove(partial)
    _sync_folder(path.parent)


def write_once(path: Path, data: Callable[[], bytes | None]) -> None:
    """Write a file that is named for its content, unless it is there or there is none to write."""
    if not path.exists() and (content := data()) is not None:
        path.parent.mkdir(exist_ok=True)
        write(path, content)


def set_aside(folder: Path, path: Path) -> None:
    """Move a damaged file, if it is there, to a folder of such files within the campaign's."""
    if path.exists():
        aside = folder / f"damaged {date.today()}" / path.relative_to(folder)
        aside.parent.mkdir(parents=True, exist_ok=True)
        names = (aside.with_stem(f"{aside.stem} {n}") if n > 1 else aside for n in count(1))
        path.rename(next(name for name in names if not name.exists()))


def stamp(path: Path) -> Stamp | None:
    """What changes whenever a file does, even if it keeps its date. Nothing if it is not there."""
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_size, found.st_mtime_ns, found.st_ctime_ns, found.st_ino


def packed(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=3)


def append_lines(path: Path, lines: bytes) -> None:
    """Add to a file, starting on a fresh line even if the last one was torn."""
    path.parent.mkdir(exist_ok=True)
    with path.open("a+b") as file:
        file.seek(max(file.tell() - 1, 0))
        torn = file.read(1) not in (b"", b"\n")
    _write_and_sync(path, b"\n" + lines if torn else lines, "ab")


def read_if_there(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


def remove(path: Path) -> None:
    """Delete what is not needed. One that will not go does no harm."""
    with suppress(OSError):
        path.unlink()


def _write_and_sync(path: Path, data: bytes, mode: str) -> None:
    with path.open(mode) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _replace(partial: Path, path: Path, check: Callable[[], object]) -> None:
    # On Windows a sync or antivirus program can hold the file for a moment.
    for pause in (*_RETRY_DELAYS, None):
        check()
        try:
            partial.replace(path)
            return
        except PermissionError:
            if pause is None:
                raise
            time.sleep(pause)


def _sync_folder(folder: Path) -> None:
    # Windows and some network drives cannot sync a folder, and the file is in place regardless.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
