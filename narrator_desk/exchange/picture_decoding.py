"""Opening a PNG, JPEG or WebP safely, for a map, a portrait or a page."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from narrator_desk import limits
from narrator_desk.model.draft import asset_name
from narrator_desk.model.map.battle_map import Background
from narrator_desk.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

_EXTENSIONS = {"PNG": "png", "JPEG": "jpg", "WEBP": "webp"}
_USUAL_TILE = 70
_ORIENTATION_TAG = 0x0112


@contextmanager
def open_picture(data: bytes) -> Iterator["Image"]:
    """Decode a picture the way up that its camera was, if it is whole and within the limit."""
    import PIL.Image

    # Pillow's own guard is below our limit, and the sides are checked before decoding.
    PIL.Image.MAX_IMAGE_PIXELS = None
    try:
        with PIL.Image.open(io.BytesIO(data), formats=list(_EXTENSIONS)) as image:
            if max(image.size) > limits.IMAGE_SIDE:
                raise Refusal(
                    f"A picture can be {limits.IMAGE_SIDE:,} pixels a side, "
                    f"and this is {image.width:,}×{image.height:,}."
                )
            image.load()
            shown = _upright(_in_eight_bits(image), _orientation(image))
            shown.format = image.format
            yield shown
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal("The picture is damaged, or is not a PNG, JPEG or WebP.") from error


def background_of(data: bytes) -> Background:
    """Check a picture, and lay it at a usual scale."""
    with open_picture(data) as image:
        # Pillow calls a JPEG that holds a preview MPO.
        asset = asset_name(data, _EXTENSIONS.get(image.format or "", "jpg"))
        return Background(asset, image.size, (_USUAL_TILE, _USUAL_TILE))


def _orientation(image: "Image") -> object:
    """No other tag matters, and a picture whose EXIF cannot be read is shown as it is stored."""
    try:
        return image.getexif().get(_ORIENTATION_TAG)
    except (OSError, SyntaxError, ValueError, TypeError, struct.error):
        return None


def _upright(image: "Image", orientation: object) -> "Image":
    """Pillow's `exif_transpose` also writes the EXIF back, which fails on any one bad tag."""
    from PIL.Image import Transpose

    turns: dict[object, Transpose] = {
        2: Transpose.FLIP_LEFT_RIGHT,
        3: Transpose.ROTATE_180,
        4: Transpose.FLIP_TOP_BOTTOM,
        5: Transpose.TRANSPOSE,
        6: Transpose.ROTATE_270,
        7: Transpose.TRANSVERSE,
        8: Transpose.ROTATE_90,
    }
    return image.transpose(turns[orientation]) if orientation in turns else image


def _in_eight_bits(image: "Image") -> "Image":
    """Pillow scales 16-bit colour as it reads, but would clip 16-bit grey to white."""
    if not image.mode.startswith("I"):
        return image
    import numpy as np
    from PIL.Image import fromarray

    deep = np.asarray(image)
    grey = fromarray((deep >> 8).astype(np.uint8))
    if (clear := image.info.get("transparency")) is not None:
        grey.putalpha(fromarray((deep != clear) * np.uint8(255)))
    return grey
