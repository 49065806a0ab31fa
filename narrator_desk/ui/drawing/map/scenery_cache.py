"""Scenery kept as squares of pixels, so that a frame only copies them.

A change redraws just the pixels it touched. After a zoom the old squares stand in, stretched,
until the new ones are ready. A square that cannot wait is drawn flat, and gains its detail later.
"""

import math
from dataclasses import replace
from itertools import product
from time import perf_counter
from typing import NamedTuple

from msgspec import structs
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from narrator_desk.grid.tiles import Point, Tile
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.map.scenery import Scenery

SIDE = 192


class Deadline(NamedTuple):
    """Squares are drawn outward from the focus, and after the deadline old pixels will do."""

    deadline: float
    focus: Point


class SceneryCache:
    def __init__(self, scenery: Scenery, surround: QColor) -> None:
        self.scenery = scenery
        self._surround = surround
        self._camera = Camera()
        """From tiles to the pixels that the squares divide up."""
        self._view = QRect()
        self._squares: dict[Tile, QImage] = {}
        self._stale: dict[Tile, QRect] = {}
        self._starting = True
        """Until the first frame, which is flat so that the map and its tokens show at once."""
        self._all_flat = False
        self._placeholder: tuple[float, dict[Tile, QImage]] | None = None

    def show(self, scenery: Scenery) -> None:
        old, self.scenery = self.scenery, scenery
        if (scenery.map.id, scenery.map.box) != (old.map.id, old.map.box):
            self._squares, self._stale, self._placeholder = {}, {}, None
            return
        kept = self._view.adjusted(*[-3 * SIDE] * 2, *[3 * SIDE] * 2)
        for box in scenery.changed_from(old):
            pixels = self._camera.rect(box.grown(1)).toAlignedRect() & kept
            for cell in self._squares.keys() & self._cells(pixels):
                self._stale[cell] = self._stale.get(cell, QRect()) | pixels & _square(cell)

    def paint(
        self, painter: QPainter, camera: Camera, area: QRect, deadline: Deadline | None = None
    ) -> bool:
        """Fill an area, and say whether it is final, as it always is without a deadline."""
        ratio = painter.device().devicePixelRatioF()
        self._aim(camera, area, ratio)
        cells = self._cells(self._view)
        done = self._catch_up(cells, deadline or Deadline(math.inf, (0, 0)))
        painter.save()
        painter.scale(1 / ratio, 1 / ratio)
        painter.translate(round(camera.x * ratio), round(camera.y * ratio))
        if self._placeholder or not self._whole().contains(self._view):
            painter.fillRect(self._view, self._surround)
        if self._placeholder:
            self._paint_placeholder(painter, *self._placeholder)
        for cell in self._squares.keys() & cells:
            painter.drawImage(_square(cell).topLeft(), self._squares[cell])
        painter.restore()
        return done

    def look_ahead(self) -> bool:
        """Draw one square just out of view, ready for a pan, and say whether there was one."""
        around = self._cells(self._view.adjusted(-SIDE, -SIDE, SIDE, SIDE))
        for cell in around:
            if cell not in self._squares or cell in self._stale:
                self._draw(cell)
                return True
        return False

    def _aim(self, camera: Camera, area: QRect, ratio: float) -> None:
        if (scale := camera.scale * ratio) != self._camera.scale:
            if self._squares and not self._placeholder:
                self._placeholder = self._camera.scale, self._squares
            self._camera, self._squares, self._stale = Camera(scale), {}, {}
        pixels = QTransform.fromScale(ratio, ratio).translate(-camera.x, -camera.y)
        self._view = pixels.mapRect(QRectF(area)).toAlignedRect()
        kept = self._cells(self._view.adjusted(*[-2 * SIDE] * 2, *[2 * SIDE] * 2))
        for cell in self._squares.keys() - kept:
            del self._squares[cell]
            self._stale.pop(cell, None)

    def _catch_up(self, cells: list[Tile], deadline: Deadline) -> bool:
        if cells and (self._all_flat or not (self._squares or self._placeholder)):
            flat, self._starting = self._starting and deadline.deadline < math.inf, False
            self._draw_together(cells, flat)
            self._all_flat = flat
            if flat:
                return False
        middle = self._camera.pixel(deadline.focus).toPoint()
        missing = [each for each in cells if each not in self._squares or each in self._stale]
        missing.sort(key=lambda cell: (_square(cell).center() - middle).manhattanLength())
        done = True
        for cell in missing:
            if cell == missing[0] or perf_counter() < deadline.deadline:
                self._draw(cell)
                continue
            done = False
            if not (self._placeholder or cell in self._squares):
                self._draw(cell, flat=True)
        if all(cell in self._squares for cell in missing):
            self._placeholder = None
        return done

    def _draw(self, cell: Tile, flat: bool = False) -> None:
        square = _square(cell)
        if cell not in self._squares:
            self._squares[cell] = QImage(SIDE, SIDE, QImage.Format.Format_RGB32)
        within = self._stale.pop(cell, square).translated(-square.topLeft())
        with QPainter(self._squares[cell]) as painter:
            painter.fillRect(within, self._surround)
        camera = self._camera.panned(-QPointF(square.topLeft()))
        self._version(flat).draw(self._squares[cell], camera, within)
        if flat:
            self._stale[cell] = square

    def _version(self, flat: bool) -> Scenery:
        return replace(self.scenery, flat=True) if flat else self.scenery

    def _draw_together(self, cells: list[Tile], flat: bool) -> None:
        """A map's first frame waits for every square, and one large picture is far quicker."""
        whole = _square(min(cells)) | _square(max(cells))
        image = QImage(whole.size(), QImage.Format.Format_RGB32)
        image.fill(self._surround)
        scenery = self._version(flat)
        if flat:  # No prop has its picture yet, and making them would take most of the time.
            scenery = replace(scenery, map=structs.replace(scenery.map, props=()))
        scenery.draw(image, self._camera.panned(-QPointF(whole.topLeft())))
        for cell in cells:
            self._squares[cell] = image.copy(_square(cell).translated(-whole.topLeft()))
            if flat:
                self._stale[cell] = _square(cell)
            else:
                self._stale.pop(cell, None)

    def _paint_placeholder(self, painter: QPainter, scale: float, old: dict[Tile, QImage]) -> None:
        whole = self._camera.rect(self.scenery.map.box).toRect()
        painter.fillRect(whole & self._view, palette.VOID)
        stretch = QTransform.fromScale(*[self._camera.scale / scale] * 2)
        for cell, image in old.items():
            painter.drawImage(stretch.mapRect(QRectF(_square(cell))), image)

    def _whole(self) -> QRect:
        return self._camera.rect(self.scenery.map.box.grown(1)).toAlignedRect()

    def _cells(self, pixels: QRect) -> list[Tile]:
        """The squares that hold the map's part of some pixels."""
        part = pixels & self._whole()
        columns = range(part.left() // SIDE, part.right() // SIDE + 1)
        return list(product(columns, range(part.top() // SIDE, part.bottom() // SIDE + 1)))


def _square(cell: Tile) -> QRect:
    return QRect(cell[0] * SIDE, cell[1] * SIDE, SIDE, SIDE)
