"""The dark over all that some creatures cannot see."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from narrator_desk.grid.lights import LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box, centre
from narrator_desk.grid.visibility_polygons import sight_polygon
from narrator_desk.model.map.illumination import Illumination
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.map.light import polygon
from narrator_desk.ui.drawing.map.tiles import draw_flat
from narrator_desk.ui.kit.theme import faded

_WALL_FACE = 0.14
"""Sight is widened by this much, or the walls that stop it would be cut down the middle."""


def unseen_shade(
    size: QSize, camera: Camera, light: Illumination, viewers: Sequence[Box]
) -> QImage:
    """Clear where there is both a line of sight and light, and under the viewers."""
    image, whole = QImage(size, QImage.Format.Format_ARGB32_Premultiplied), light.map.box
    image.fill(Qt.GlobalColor.transparent)
    dark = light.levels == LightLevel.DARK
    with QPainter(image) as painter:
        painter.setTransform(camera.transform)
        painter.fillRect(QRectF(*whole), palette.SHADE)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
        painter.setPen(palette.pen(palette.SHADE, _WALL_FACE))
        painter.setBrush(palette.SHADE)
        for viewer in viewers:
            dark &= ~Region.filling(viewer).over(whole)
            for tile in viewer.tiles():
                painter.drawPolygon(polygon(sight_polygon(light.lighting.barriers, centre(tile))))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        draw_flat(painter, dark.view(np.uint8), whole, [faded(palette.SHADE, 0), palette.SHADE])
    return image
