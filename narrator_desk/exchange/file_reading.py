"""From a file to its bytes, and from those to its text or the structs in its JSON."""

import json
import zlib
from pathlib import Path
from typing import TypeVar
from zipfile import BadZipFile

import msgspec

from narrator_desk import limits
from narrator_desk.refusal import Refusal
from narrator_desk.store.disk_errors import refusing

T = TypeVar("T")
_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_32"]
ZIP_DAMAGE = BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError
"""RuntimeError is zipfile's word for a password, and for a feature that it lacks."""


def decode_text(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # With no sample to judge the look of, valid UTF-8 wins. By looks, `Ã‰pÃ©e` can beat `Épée`.
    text = from_bytes(data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS).best()
    if text is None:
        raise Refusal("The text in this file cannot be read. Save it as UTF-8, and try again.")
    return str(text)


def rough_text(data: bytes) -> str:
    """Enough of the text to recognise a JSON format by. No file is refused."""
    return data.decode(json.detect_encoding(data), "ignore")


def is_json_with(key: str, data: bytes) -> bool:
    """A quick look, so that a file that is cut short is still known for what it is."""
    return rough_text(data[:100]).lstrip().startswith("{") and f'"{key}"' in rough_text(data)


def decode_json(data: bytes, shape: type[T], format_name: str) -> T:
    try:
        return msgspec.json.decode(decode_text(data), type=shape, strict=False)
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
