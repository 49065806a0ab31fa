"""From a file to its bytes, and from those to its text or the structs in its JSON."""

import zlib
from pathlib import Path
from typing import NamedTuple, TypeVar
from unicodedata import normalize
from zipfile import BadZipFile

import msgspec

from narrator_desk import limits
from narrator_desk.refusal import Refusal
from narrator_desk.store.disk_errors import refusing

T = TypeVar("T")
ZIP_DAMAGE = BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError
"""RuntimeError is zipfile's word for a password, and for a feature that it lacks."""


class Decoded(NamedTuple):
    text: str
    notice: str
    """Names the encoding, if the file was not Unicode."""


def decode_text(data: bytes) -> Decoded:
    """What is not text gives none."""
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=False)["encoding"]
    if not encoding:
        return Decoded("", "")
    text = normalize(
        "NFC", data.decode(encoding, "replace")
    )  # A Mac may part a letter and its accent.
    if encoding.lower().startswith(("utf", "ascii")):
        return Decoded(text, "")
    advice = "If any letters look wrong, save it as UTF-8 and import it again."
    return Decoded(text, f"The file is not Unicode, and was read as {encoding}. {advice}")


def is_json_with(key: str, data: bytes) -> bool:
    """A quick look, so that a file that is cut short is still known for what it is."""
    return data[:100].lstrip().startswith(b"{") and f'"{key}"'.encode() in data


def decode_json(data: bytes, shape: type[T], format_name: str) -> T:
    try:
        return msgspec.json.decode(data, type=shape, strict=False)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise Refusal(f"This {format_name} is damaged: {error}.") from error


def read_bytes(path: Path) -> bytes:
    with refusing("The file cannot be read"):
        if path.is_dir():
            raise Refusal("This is a folder. Choose the files in it.")
        if not path.exists():
            raise Refusal("There is no such file.")
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            # A pipe does not know its size.
            data = file.read() if path.is_file() else file.read(limits.FILE_BYTES + 1)
    check_size(len(data))
    return data


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(f"The desk imports files of up to {limits.FILE_BYTES // 10**6} MB.")


def storable_name(name: str) -> str:
    """A file's name as text that can be stored, whatever the locale made of it."""
    return name.encode(errors="surrogateescape").decode(errors="replace")
