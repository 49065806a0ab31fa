"""A map in lines and pale washes, to spare ink. Units are tiles."""

from collections.abc import Callable
from functools import lru_cache
from random import Random

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform

from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.model.map.ground import SOLID, Footing, Ground
from narrator_desk.model.map.prop_kinds import kind_of
from narrator_desk.model.map.props import Prop
from narrator_desk.ui.drawing.map import cover_hazards_lamps, palette
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.drawing.map.props.layer import draw_props
from narrator_desk.ui.drawing.map.tile_primitives import strips
from narrator_desk.ui.drawing.map.walls import line
from narrator_desk.ui.drawing.paper.map_image import MapImage
from narrator_desk.ui.drawing.paper.pages import font
from narrator_desk.ui.kit.theme import PAPER, PAPER_ACCENT, PAPER_GRID, PAPER_INK

_BLACK, _WHITE, _GRID = QColor(PAPER_INK), QColor(PAPER), QColor(PAPER_GRID)
_FLAT = Qt.PenCapStyle.FlatCap
_SHARPEST, _MARKED = 192, 14
"""The most pixels that a tile of a picture gets, and the fewest dots for the ground's marks."""
_WALL, _LINES_AT_ONCE = 0.1, 400
_LETTERS = {WallKind.SECRET: "S", WallKind.LOCKED: "L"}


def draw_map(painter: QPainter, source: MapImage, box: Box, dots: float) -> None:
    """Draw the part in a box, which has its corner at the origin and so many dots to a tile."""
    map, near = source.map, box.grown(1)
    painter.save()
    painter.scale(dots, dots)
    painter.translate(-box.x, -box.y)
    painter.setClipRect(_with_overhang(box, source.drawn.box))
    if map.background:
        _draw_picture(painter, source, box, dots)
    else:
        _draw_ground(painter, source, box, dots >= _MARKED)
    _draw_grid(painter, source, box, dots)
    if not map.background:
        _draw_cliffs(painter, source, near.overlap(map.box))
        draw_props(painter, map.props, box, source.scenery.assets, ink=True)
        for obstacle in (each for each in map.obstacles if each.box.meets(near)):
            _write_cover(painter, obstacle)
        for hazard in map.hazards:
            cover_hazards_lamps.draw_hazard(painter, hazard, box)
        _draw_walls(painter, map.walls.near(near))
        for lamp in (each for each in map.lamps if near.holds((each.x, each.y))):
            painter.setPen(pen(_BLACK, 0.025))
            painter.setBrush(QColor(lamp.shine.colour) if lamp.lit else _WHITE)
            painter.drawEllipse(QPointF(lamp.x, lamp.y), 0.11, 0.11)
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


def _with_overhang(box: Box, whole: Box) -> QRectF:
    """Doors on the map's rim are drawn whole. Where another sheet joins, only walls overhang."""
    mine, rim = ((each.x, each.y, each.right, each.bottom) for each in (box, whole))
    left, top, right, bottom = (0.24 if a == b else 0.05 for a, b in zip(mine, rim, strict=True))
    return QRectF(*box).adjusted(-left, -top, right, bottom)


def _draw_picture(painter: QPainter, source: MapImage, box: Box, dots: float) -> None:
    """What is covered is painted out of the pixels, since a PDF keeps what lies under a shape."""
    scale = min(max(round(dots * 2), 2), _SHARPEST)
    image = source.image(box, scale)
    with QPainter(image) as eraser:
        eraser.scale(scale, scale)
        for known, strip in strips(source.known.over(box).view(np.uint8), Box(0, 0, *box[2:])):
            if not known:
                eraser.fillRect(strip, _WHITE)
    painter.drawImage(QRectF(*box), image)


def _draw_ground(painter: QPainter, source: MapImage, box: Box, marked: bool) -> None:
    values = source.map.ground.array()[box.slices]
    for ground in (each for each in Ground if each > Ground.STONE and (values == each).any()):
        tiles = Region(box, values == ground)
        for here, strip in strips(tiles.mask.view(np.uint8), box):
            if here and not (marked and ground in SOLID):
                painter.fillRect(strip.adjusted(0, 0, 0, 0.01), _wash(ground))
        if marked and (mark := _MARKS.get(ground)):
            painter.setPen(pen(_wash(ground).darker(150), 0.022))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for x, y in tiles:
                mark(painter, QPointF(x, y), Random(x * 7919 + y))


def _draw_cliffs(painter: QPainter, source: MapImage, box: Box) -> None:
    """Rock is edged like a wall, so that a secret door in it does not stand out."""
    for ground in (each for each in Ground if each.footing is Footing.IMPASSABLE):
        _stroke(painter, _cliffs(source, box, ground), _WALL if ground in SOLID else 0.035)


def _cliffs(source: MapImage, box: Box, ground: Ground) -> list[QLineF]:
    """Where one ground meets another. Where the unknown begins is no cliff."""
    this, drawn = source.map.ground.array()[box.slices] == ground, source.drawn.over(box)
    level = (this[1:] != this[:-1]) & drawn[1:] & drawn[:-1]
    upright = (this[:, 1:] != this[:, :-1]) & drawn[:, 1:] & drawn[:, :-1]
    below = Region(box._replace(height=box.height - 1), level)
    beside = Region(box._replace(width=box.width - 1), upright)
    across = [QLineF(x, y + 1, x + 1, y + 1) for x, y in below]
    return across + [QLineF(x + 1, y, x + 1, y + 1) for x, y in beside]


def _draw_grid(painter: QPainter, source: MapImage, box: Box, dots: float) -> None:
    ruled = source.drawn.over(box) & (source.map.ground.array()[box.slices] != Ground.ROCK)
    lines: list[QLineF] = []
    for here, strip in strips(ruled.view(np.uint8), box):
        if here:
            lines += (QLineF(strip.topLeft(), strip.topRight()),)
            lines += (QLineF(strip.bottomLeft(), strip.bottomRight()),)
    for here, strip in strips(ruled.T.astype(np.uint8), Box(box.y, box.x, box.height, box.width)):
        if here:
            sides = strip.y(), strip.bottom()
            lines += (QLineF(x, strip.left(), x, strip.right()) for x in sides)
    painter.setPen(pen(_GRID, min(0.8 / dots, 0.03), _FLAT))
    painter.drawLines(lines)


@lru_cache
def _wash(ground: Ground) -> QColor:
    colour = palette.GROUND[ground]
    depth = {Ground.CHASM: 0.87, Ground.DEEP_WATER: 0.87}.get(ground, 0.94)
    return QColor.fromHslF(colour.hslHueF(), min(colour.hslSaturationF() * 1.3, 0.6), depth)


def _strokes(count: int, *points: tuple[float, float]) -> "_Mark":
    """A small figure, scattered so many times over a tile."""

    def mark(painter: QPainter, corner: QPointF, random: Random) -> None:
        for x, y in random.sample([(0.27, 0.27), (0.73, 0.3), (0.3, 0.73), (0.72, 0.72)], count):
            at = corner + QPointF(x + random.uniform(-0.07, 0.07), y + random.uniform(-0.07, 0.07))
            painter.drawPolyline([at + QPointF(*point) for point in points])

    return mark


def _ruled(*lines: tuple[float, float, float, float]) -> "_Mark":
    return lambda painter, corner, _: painter.drawLines(
        [QLineF(*each).translated(corner) for each in lines]
    )


_Mark = Callable[[QPainter, QPointF, Random], None]
_WAVE = (-0.15, 0), (-0.075, -0.04), (0, 0), (0.075, -0.04), (0.15, 0)
_PEBBLE = (-0.08, 0.04), (-0.05, -0.06), (0.06, -0.05), (0.09, 0.05), (-0.08, 0.04)
_MARKS: dict[Ground, _Mark] = {
    Ground.WOOD: _ruled((0.12, 0.34, 0.6, 0.34), (0.4, 0.66, 0.88, 0.66)),
    Ground.GRASS: _strokes(1, (-0.05, -0.06), (0, 0.04), (0.05, -0.06)),
    Ground.RUBBLE: _strokes(3, *_PEBBLE),
    Ground.MUD: _strokes(3, (-0.12, 0), (-0.05, 0.03), (0.05, 0.03), (0.12, 0)),
    Ground.UNDERGROWTH: _strokes(
        3, (-0.1, -0.07), (-0.04, 0.06), (0, -0.1), (0.04, 0.06), (0.1, -0.07)
    ),
    Ground.WATER: _strokes(2, *_WAVE),
    Ground.ICE: _strokes(2, (-0.1, 0.1), (0.1, -0.1)),
    Ground.OIL: _strokes(2, (-0.1, 0.02), (0, -0.04), (0.1, 0.02), (0, 0.05)),
    Ground.ROCK: _ruled((0, 0.5, 0.5, 0), (0, 1, 1, 0), (0.5, 1, 1, 0.5)),
    Ground.CHASM: _ruled((0, 0, 1, 1), (0, 1, 1, 0)),
    Ground.DEEP_WATER: _strokes(4, *_WAVE),
}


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


def _stroke(painter: QPainter, lines: list[QLineF], width: float) -> None:
    """Many at a time, since the ends of lines that are drawn one by one show as beads."""
    for start in range(0, len(lines), _LINES_AT_ONCE):
        path = QPainterPath()
        for each in lines[start : start + _LINES_AT_ONCE]:
            path.moveTo(each.p1())
            path.lineTo(each.p2())
        painter.strokePath(path, pen(_BLACK, width))


def _draw_walls(painter: QPainter, walls: list[Wall]) -> None:
    _stroke(painter, [line(w) for w in walls if w.kind in (WallKind.WALL, WallKind.SECRET)], _WALL)
    for wall in (each for each in walls if each.kind is not WallKind.WALL and each.length):
        span = line(wall)
        if wall.kind is WallKind.PORTCULLIS:
            bars = max(round(wall.length * 5), 2)
            painter.setPen(pen(_BLACK, 0.1))
            painter.drawPoints([span.pointAt((bar + 0.5) / bars) for bar in range(bars)])
        elif wall.kind is not WallKind.SECRET:
            depth = 0.05 if wall.kind is WallKind.WINDOW else 0.17
            for colour, width in (_BLACK, depth + 0.06), (_WHITE, depth):
                inset = min(0.06 / wall.length, 0.2) * (colour is _WHITE)
                painter.setPen(pen(colour, width, _FLAT))
                painter.drawLine(QLineF(span.pointAt(inset), span.pointAt(1 - inset)))
        if letter := _LETTERS.get(wall.kind):
            draw_disc(painter, span.center(), 0.22, letter, PAPER_ACCENT)
