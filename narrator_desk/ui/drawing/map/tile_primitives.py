"""From arrays of tiles to things that Qt can draw. Units are tiles."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPolygonF
from shiboken6 import VoidPtr

from narrator_desk.grid.region import Region
from narrator_desk.grid.segments import Floats, borders
from narrator_desk.grid.tiles import Box

DETAIL = 10
"""Below this many pixels to a tile, textures and soft light give way to flat colour."""


def scale_of(painter: QPainter) -> float:
    """Pixels of the device to a tile, however the picture is turned."""
    return math.sqrt(abs(painter.deviceTransform().determinant()))


def draw_flat(
    painter: QPainter, values: NDArray[np.uint8], box: Box, colours: Sequence[QColor]
) -> None:
    """Fill each tile of a box with the colour of its value."""
    pixels = np.array([colour.rgba() for colour in colours], np.uint32).take(values, mode="clip")
    image = QImage(pixels.data, box.width, box.height, QImage.Format.Format_ARGB32)
    painter.drawImage(QRectF(*box), image)


def strips(values: NDArray[np.uint8], box: Box) -> Iterator[tuple[int, QRectF]]:
    """Each run of one value in each row."""
    starts = np.ones(values.shape, bool)
    starts[:, 1:] = values[:, 1:] != values[:, :-1]
    places = np.flatnonzero(starts)
    lengths = np.diff(places, append=values.size)
    for place, length, value in np.array([places, lengths, values[starts]]).T.tolist():
        y, x = divmod(place, box.width)
        yield value, QRectF(box.x + x, box.y + y, length, 1)


def polygon_of(points: Floats) -> QPolygonF:
    """From rows of (x, y), copied at once: a Python object for each point is far slower."""
    polygon = QPolygonF()
    polygon.resize(len(points))
    if len(points):
        memory = VoidPtr(polygon.data(), points.size * 8, True)  # type: ignore[call-arg, arg-type]
        np.frombuffer(memory, np.float64).reshape(-1, 2)[:] = points  # type: ignore[call-overload]
    return polygon


def path_of(region: Region) -> QPainterPath:
    path = QPainterPath()
    ys, xs = np.diff(region.mask, prepend=False, append=False).nonzero()
    runs = np.array([xs[::2] + region.box.x, ys[::2] + region.box.y, xs[1::2] - xs[::2]])
    for x, y, length in runs.T.tolist():
        path.addRect(x, y, length, 1)
    return path


def lines_of(ends: Floats) -> list[QLineF]:
    """From an array whose last axis is (x1, y1, x2, y2)."""
    return [QLineF(*each) for each in ends.reshape(-1, 4).tolist()]


def edges(region: Region) -> list[QLineF]:
    """The tile edges round a region."""
    x, y = region.box.x, region.box.y
    ends = borders(region.mask).T.tolist()
    return [QLineF(a + x, b + y, c + x, d + y) for a, b, c, d in ends]
