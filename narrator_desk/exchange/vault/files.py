"""The files of a vault, from a folder or a zip, and finding one as Obsidian's links do."""

import io
import os
import posixpath
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar
from unicodedata import normalize

from narrator_desk import limits
from narrator_desk.exchange.file_reading import ZIP_DAMAGE, check_size, read_bytes, storable_name
from narrator_desk.refusal import Refusal

T = TypeVar("T")
NOTE_ENDINGS = ".md", ".markdown"
SETTINGS = ".obsidian"
_MOST_NEAR = 10_000


class File(NamedTuple):
    size: int
    read: Callable[[], bytes]


class Vault(NamedTuple):
    name: str
    files: Mapping[str, File]
    """By their paths within it."""

    @property
    def notes(self) -> list[str]:
        return sorted(filter(is_note, self.files))


class PathFinder(Generic[T]):
    """A link may give a name, or as much of a path as tells it from others. Case does not count."""

    def __init__(self, paths: Iterable[tuple[str, T]]) -> None:
        self._by_name: dict[str, dict[str, T]] = {}
        for path, value in paths:
            path = f"/{path.casefold()}"
            self._by_name.setdefault(posixpath.basename(path), {}).setdefault(path, value)

    def find(self, target: str, folder: str = "") -> T | None:
        """Of several, the one beside the link wins, and then the one nearest the top."""
        target = without_ending(target).casefold()
        named = self._by_name.get(posixpath.basename(target), {})
        beside = posixpath.normpath(posixpath.join("/", folder.casefold(), target))
        whole = posixpath.normpath(posixpath.join("/", target))
        exact = (whole, beside) if "/" in target and not target.startswith(".") else (beside, whole)
        if path := next((each for each in exact if each in named), ""):
            return named[path]
        fitting = [path for path in named if path.endswith(whole)]
        near = f"/{folder.casefold()}/"
        best = min(fitting, key=lambda e: (not e.startswith(near), e.count("/"), e), default="")
        return named.get(best)


def is_note(path: str) -> bool:
    return path.lower().endswith(NOTE_ENDINGS)


def without_ending(path: str) -> str:
    return path.rpartition(".")[0] if is_note(path) else path


def in_folder(folder: Path) -> Vault:
    """What is hidden, such as Obsidian's settings and its trash, is no part of it."""
    files: dict[str, File] = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = filter(_is_shown, folders)
        within = Path(parent).relative_to(folder)
        for name in filter(_is_shown, names):
            if (path := Path(parent, name)).is_file():
                files[_stored((within / name).as_posix())] = _file(path)
        _check_count(len(files))
    return Vault(_stored(folder.resolve().name), files)


def enclosing(path: Path) -> tuple[Vault, str] | None:
    """The vault of Obsidian's that a note or a folder lies in, and its path there."""
    path = path.resolve()
    if top := next((each for each in (path, *path.parents) if (each / SETTINGS).is_dir()), None):
        with suppress(Refusal):
            return in_folder(top), _stored(path.relative_to(top).as_posix())
    return None


def around(note: Path, shows_pictures: bool) -> tuple[Vault, str]:
    """A note's vault, or else the files beside it, and its path there."""
    note = note.absolute()
    if found := enclosing(note):
        return found
    patterns = ("*.*", "*/*.*") if shows_pictures else ()
    near = (each for pattern in patterns for each in note.parent.glob(pattern))
    files = {}
    with suppress(OSError):
        for path in islice(filter(Path.is_file, near), _MOST_NEAR):
            files[_stored(path.relative_to(note.parent).as_posix())] = _file(path)
    return Vault(_stored(note.parent.name), files), _stored(note.name)


def in_zip(data: bytes, name: str) -> Vault:
    """A folder that holds everything else is the vault itself."""
    with _zip_damage():
        archive = zipfile.ZipFile(io.BytesIO(data))
    _check_count(len(archive.filelist))
    entries = {_path_of(each): each for each in archive.filelist if not each.is_dir()}
    tops = {path.partition("/")[:2] for path in entries} - {("__MACOSX", "/"), (".DS_Store", "")}
    top = "".join(*tops) if len(tops) == 1 and "/" in next(iter(tops)) else ""

    def read(entry: zipfile.ZipInfo) -> bytes:
        with _zip_damage():
            return archive.read(entry)

    files = {
        path.removeprefix(top): File(entry.file_size, partial(read, entry))
        for path, entry in entries.items()
        if all(map(_is_shown, path.split("/")))
    }
    return Vault(top.strip("/") or name, files)


def check_extent(vault: Vault, paths: Iterable[str]) -> None:
    check_size(sum(vault.files[path].size for path in paths))


@contextmanager
def _zip_damage() -> Iterator[None]:
    try:
        yield
    except (*ZIP_DAMAGE, OSError) as error:
        raise Refusal(f"This zip cannot be opened: {str(error)[:200]}.") from error


def _path_of(entry: zipfile.ZipInfo) -> str:
    """A Mac writes names in UTF-8 without saying so, and Windows may write backslashes."""
    name = entry.filename
    with suppress(UnicodeError):
        name = name.encode("cp437").decode()
    return _stored(posixpath.normpath("/" + name.replace("\\", "/")).lstrip("/"))


def _file(path: Path) -> File:
    return File(path.stat().st_size, partial(read_bytes, path))


def _stored(path: str) -> str:
    return normalize("NFC", storable_name(path))


def _is_shown(name: str) -> bool:
    return not name.startswith((".", "__MACOSX"))


def _check_count(files: int) -> None:
    if files > limits.FILES_IN_VAULT:
        raise Refusal(f"The desk imports from up to {limits.FILES_IN_VAULT:,} files at once.")
