"""Opening a PNG, JPEG or WebP safely, for a map, a portrait or a page."""

import io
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
