"""A map on paper: in the ink style, or as its picture. Units are tiles."""

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.model.map.looks import MapStyle
from narrator_desk.model.map.prop_kinds import kind_of
from narrator_desk.model.map.props import Prop
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.ground import inked
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.drawing.map.scenery import Scenery
from narrator_desk.ui.drawing.map.sight import edge_lines, rim_of
from narrator_desk.ui.drawing.map.tile_primitives import edges, strips
from narrator_desk.ui.drawing.paper.map_image import MapImage
from narrator_desk.ui.drawing.paper.pages import font

_BLACK, _WHITE = palette.INK, palette.PAPER
_SHARPEST = 192
"""The most pixels that a tile of a picture gets."""


def draw_map(painter: QPainter, source: MapImage, box: Box, dots: float) -> None:
    """Draw the part in a box, which has its corner at the origin and so many dots to a tile."""
    map, near = source.map, box.grown(1)
    painter.save()
    painter.scale(dots, dots)
    painter.translate(-box.x, -box.y)
    painter.setClipRect(_with_overhang(box, source.drawn.box, dots))
    if map.background:
        _draw_picture(painter, source, box, dots)
        inked.draw_grid(
            painter, Region(box, source.with_rim(source.drawn).over(box)), on_paper=True
        )
        _trim(painter, source, near)
    else:
        scenery = _in_ink(source)
        scenery.draw_floor(painter, near.overlap(map.box))
        _trim(painter, source, near)
        for obstacle in (each for each in map.obstacles if each.box.meets(near)):
            _write_cover(painter, obstacle)
        scenery.draw_walls_and_lamps(painter, near)
    painter.restore()


def draw_disc(painter: QPainter, at: QPointF, radius: float, words: str, colour: str) -> None:
    """A letter or two in a ring, in whatever units the painter has."""
    painter.save()
    painter.setTransform(QTransform(radius / 20, 0, 0, radius / 20, at.x(), at.y()), combine=True)
    painter.setPen(pen(QColor(colour), 3))
    painter.setBrush(_WHITE)
    painter.drawEllipse(QPointF(), 20, 20)
    painter.setFont(font(24 if len(words) < 2 else 19 if len(words) < 3 else 15, bold=True))
    painter.drawText(QRectF(-30, -20, 60, 40), Qt.AlignmentFlag.AlignCenter, words)
    painter.restore()


def _with_overhang(box: Box, whole: Box, dots: float) -> QRectF:
    """Doors and hatching show past the map's rim. Where another sheet joins, only walls do."""
    past = min(max(16 / dots, 0.24), 0.75)
    mine, rim = ((each.x, each.y, each.right, each.bottom) for each in (box, whole))
    left, top, right, bottom = (past if a == b else 0.05 for a, b in zip(mine, rim, strict=True))
    return QRectF(*box).adjusted(-left, -top, right, bottom)


def _draw_picture(painter: QPainter, source: MapImage, box: Box, dots: float) -> None:
    """What is covered is painted out of the pixels, since a PDF keeps what lies under a shape."""
    scale = min(max(round(dots * 2), 2), _SHARPEST)
    image = source.image(box, scale)
    with QPainter(image) as eraser:
        eraser.scale(scale, scale)
        for known, strip in strips(
            source.with_rim(source.known).over(box).view(np.uint8), Box(0, 0, *box[2:])
        ):
            if not known:
                eraser.fillRect(strip, _WHITE)
    painter.drawImage(QRectF(*box), image)


def _trim(painter: QPainter, source: MapImage, box: Box) -> None:
    """To the edges of the players' sight."""
    if not (wedges := source.wedges):
        return
    painter.fillPath(rim_of(wedges, box), _WHITE)
    reach, tiles = (edges(Region(box, e.over(box))) for e in (wedges.reach, wedges.tiles))
    walled = {line.toTuple() for line in tiles}
    painter.setPen(pen(_WHITE, 0.08))  # Half of each outermost line of the grid is left.
    painter.drawLines([line for line in reach if line.toTuple() not in walled])
    painter.setPen(pen(palette.INK_FAINT, 0.03))
    for outline in edge_lines(wedges, box):
        painter.drawPolyline(outline)


def _in_ink(source: MapImage) -> Scenery:
    """With its walls on the map, and no fog: what the players do not know is bare paper."""
    even = source.scenery
    map = replace(even.map, walls=source.map.walls, style=MapStyle.INK)
    return Scenery(map, even.lighting, assets=even.assets, printed=source.with_rim(source.drawn))


def _write_cover(painter: QPainter, prop: Prop) -> None:
    """Its grade at its foot, after any name that says more than its picture does."""
    name = "" if prop.name == kind_of(prop).name else prop.name
    painter.save()
    painter.translate(prop.box.centre[0], prop.box.bottom)
    painter.scale(0.01, 0.01)
    painter.setFont(font(13, words=name))
    name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 96 * prop.width)
    painter.setPen(_BLACK)
    painter.setBackground(_WHITE)
    painter.setBackgroundMode(Qt.BGMode.OpaqueMode)
    foot = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
    room = QRectF(-50 * prop.width, -100, 100 * prop.width, 96)
    painter.drawText(room, foot, f"{name}\n{prop.grade}".strip())
    painter.restore()
