"""Which part of a map is in view, and how large."""

from msgspec import Struct
from PySide6.QtCore import QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QTransform

from narrator_desk.grid.tiles import Box, Point, tile_at

SMALLEST, LARGEST = 1.0, 256.0
_LARGEST_FIT = 72


class Camera(Struct, frozen=True):
    """`scale` is pixels to a tile, and (x, y) is the pixel of the map's top left corner."""

    scale: float = 36
    x: float = 0
    y: float = 0

    @classmethod
    def fitting(cls, box: Box, size: QSize) -> "Camera":
        """With all of a box in view, and a little room round it."""
        scale = min(size.width() / (box.width + 0.6), size.height() / (box.height + 0.6))
        return cls(min(max(scale, SMALLEST), _LARGEST_FIT)).centred(box.centre, size)

    @property
    def transform(self) -> QTransform:
        """From tiles to pixels."""
        return QTransform(self.scale, 0, 0, self.scale, self.x, self.y)

    def pixel(self, point: Point) -> QPointF:
        return QPointF(self.x + point[0] * self.scale, self.y + point[1] * self.scale)

    def rect(self, box: Box) -> QRectF:
        return QRectF(self.pixel((box.x, box.y)), self.pixel((box.right, box.bottom)))

    def point(self, pixel: QPointF) -> Point:
        return (pixel.x() - self.x) / self.scale, (pixel.y() - self.y) / self.scale

    def box(self, pixels: QRect | QRectF) -> Box:
        """The tiles that some pixels touch."""
        area = QRectF(pixels)
        corners = self.point(area.topLeft()), self.point(area.bottomRight())
        return Box.between(*map(tile_at, corners))

    def panned(self, by: QPointF) -> "Camera":
        return Camera(self.scale, self.x + round(by.x()), self.y + round(by.y()))

    def centred(self, point: Point, size: QSize) -> "Camera":
        return self.panned(QPointF(size.width() / 2, size.height() / 2) - self.pixel(point))

    def zoomed(self, factor: float, about: QPointF) -> "Camera":
        """Nearer or further, with the point under a pixel staying there."""
        zoomed = Camera(min(max(self.scale * factor, SMALLEST), LARGEST))
        return zoomed.panned(about - zoomed.pixel(self.point(about)))
