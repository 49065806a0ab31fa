"""A map's picture, decoded into a pyramid of ever smaller copies."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from narrator_desk.exchange.picture_decoding import open_picture
from narrator_desk.grid.tiles import Box
from narrator_desk.model.map.battle_map import Background
from narrator_desk.ui.drawing.map.tile_primitives import scale_of

if TYPE_CHECKING:
    from PIL.Image import Image

_SMALLEST = 256


@dataclass(frozen=True, eq=False)
class ImagePyramid:
    levels: tuple["Image", ...]
    """Each is half the size of the one before."""


def decode(data: bytes) -> ImagePyramid:
    """Refuses a picture that is damaged or too large."""
    with open_picture(data) as image:
        mode = "RGBA" if image.has_transparency_data else "RGB"
        levels = [image if image.mode == mode else image.convert(mode)]
    while max(levels[-1].size) > _SMALLEST:
        levels.append(levels[-1].reduce(2))
    return ImagePyramid(tuple(levels))


def draw_picture(
    painter: QPainter, picture: ImagePyramid, background: Background, box: Box
) -> None:
    """Draw the part under a box, from the smallest copy that is still sharp."""
    shrink = min(background.pixels_per_tile) / scale_of(painter)
    level = min(max(math.floor(math.log2(shrink)), 0), len(picture.levels) - 1)
    image = picture.levels[level]
    across, down = (pixels / 2**level for pixels in background.pixels_per_tile)
    to_tiles = QTransform(1 / across, 0, 0, 1 / down, *background.corner)
    wanted = to_tiles.inverted()[0].mapRect(QRectF(*box)).adjusted(-2, -2, 2, 2)
    part = wanted.intersected(QRectF(0, 0, *image.size)).toAlignedRect()
    if part.isEmpty():
        return
    cropped = image.crop((part.x(), part.y(), part.x() + part.width(), part.y() + part.height()))
    data = cropped.convert("RGBA").tobytes()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setTransform(to_tiles, combine=True)
    painter.drawImage(part, QImage(data, *cropped.size, QImage.Format.Format_RGBA8888))
    painter.restore()
