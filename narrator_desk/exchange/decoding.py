"""From the bytes of a file to its text, or to the structs in its JSON."""

import json
import zlib
from typing import TypeVar
from zipfile import BadZipFile

import msgspec

from narrator_desk.refusal import Refusal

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
