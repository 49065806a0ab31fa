"""Plain pictures as maps: PNG, JPEG and WebP."""

import io
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from msgspec.structs import replace

from narrator_desk import limits
from narrator_desk.exchange.imported_map import ImportedMap
from narrator_desk.exchange.importer_interface import OnProgress
from narrator_desk.model.draft import asset_name
from narrator_desk.model.map.battle_map import Background, BattleMap
from narrator_desk.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

_EXTENSIONS = {"PNG": "png", "JPEG": "jpg", "WEBP": "webp"}
_USUAL_TILE = 70


def recognises(data: bytes) -> bool:
    return re.match(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP", data, re.DOTALL) is not None


@contextmanager
def open_picture(data: bytes) -> Iterator["Image"]:
    """Decode a picture the way up that its camera was, if it is whole and within the limit."""
    import PIL.Image
    from PIL.ImageOps import exif_transpose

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
            exif_transpose(image, in_place=True)
            yield image
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal("The picture is damaged, or is not a PNG, JPEG or WebP.") from error


def background_of(data: bytes) -> Background:
    """Check a picture, and lay it at a usual scale."""
    with open_picture(data) as image:
        # Pillow calls a JPEG that holds a preview MPO.
        asset = asset_name(data, _EXTENSIONS.get(image.format or "", "jpg"))
        return Background(asset, image.size, (_USUAL_TILE, _USUAL_TILE))


def read(data: bytes, name: str, progress: OnProgress) -> ImportedMap:
    progress(0)
    background = background_of(data)
    width, height = (math.ceil(side / _USUAL_TILE) for side in background.pixels)
    progress(1)
    return ImportedMap(
        replace(BattleMap.blank(name, width, height), background=background),
        data,
        (f"The picture is laid at {_USUAL_TILE} pixels a tile. Align it to match its squares.",),
    )
