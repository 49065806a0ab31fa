"""Portraits, made small enough to draw on every row and token."""

import io
from pathlib import Path

from narrator_desk.exchange.file_reading import read_bytes
from narrator_desk.exchange.picture_decoding import open_picture
from narrator_desk.refusal import Refusal

EncodedImage = tuple[bytes, str]
"""A picture, and the extension of its format."""

_SIDE = 512


def read_portrait(path: Path) -> EncodedImage:
    if portrait := portrait_of(read_bytes(path)):
        return portrait
    raise Refusal("That picture is fully transparent.")


def portrait_of(data: bytes) -> EncodedImage | None:
    """Upright, small and a PNG. A picture that is fully transparent is no portrait."""
    with open_picture(data) as image:
        image.thumbnail((_SIDE, _SIDE))
        coloured = image.convert("RGBA")
    if coloured.getbbox(alpha_only=True) is None:
        return None
    out = io.BytesIO()
    coloured.save(out, "PNG")
    return out.getvalue(), "png"
