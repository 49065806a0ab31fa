"""Walls, doors and windows. Each kind has a shape of its own as well as a colour."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPainterPathStroker

from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.palette import black, pen, white
from narrator_desk.ui.drawing.map.tile_primitives import DETAIL, scale_of

_FLAT, _SQUARE, _ROUND = Qt.PenCapStyle.FlatCap, Qt.PenCapStyle.SquareCap, Qt.PenCapStyle.RoundCap
_Run = tuple[float, float, float]
"""The line that a wall is on, and where along it the wall starts and stops."""
_LONG, _MOST_WALL = 8, 200_000
"""In tiles: a wall too long for round ends, and so much wall in all that hairlines must do."""
_MOST_ROUND = 3_000
"""Past this many slanted walls, none has round ends."""
_BODY, _EDGE, _STONE = 0.2, 0.03, 0.5
"""In tiles: the width of a wall's stones and of the dark line round them, and a stone's length."""
_STONES_SHOW, _MOST_MASONRY = 16, 6_000
"""The fewest pixels to a tile, and the most tiles of wall, at which stones are drawn."""
_STROKES = (
    *((tone, _BODY) for tone in (black(46), black(22), white(34))),
    (white(60), _BODY / 5),
    (black(150), _EDGE),
)
_LIT_EDGE, _JOINT = 3, 4
COLOURS = {
    WallKind.WALL: palette.WALL,
    WallKind.DOOR: palette.DOOR,
    WallKind.LOCKED: palette.DOOR,
    WallKind.SECRET: palette.SECRET,
    WallKind.PORTCULLIS: palette.IRON,
    WallKind.WINDOW: palette.GLASS,
}


def line(wall: Wall) -> QLineF:
    return QLineF(wall.x1, wall.y1, wall.x2, wall.y2)


def draw_walls(
    painter: QPainter, walls: Sequence[Wall], box: Box, slender: bool = False, flat: bool = False
) -> None:
    """Those near a box. Slender ones are for a picture, which has its own. Flat ones are quick."""
    plain = [wall for wall in walls if wall.kind is WallKind.WALL]
    openings = [wall for wall in walls if wall.kind is not WallKind.WALL]
    scale, length = scale_of(painter), sum(wall.length for wall in plain)
    if scale < DETAIL or length > _MOST_WALL:
        painter.setPen(pen(palette.WALL, 0))
        painter.drawLines(list(map(line, plain)))
        for wall in openings:
            _stroke(painter, line(wall), COLOURS[wall.kind], 0.35)
        return
    masonry = not slender and scale >= _STONES_SHOW and length <= _MOST_MASONRY
    core = max(_BODY if masonry else 0.05 if slender else 0.14, 1.5 / scale)
    lines = _lines(plain) if masonry and not flat else []
    if lines:
        _draw_shadow(painter, lines + [line(wall) for wall in openings if not wall.open])
    edge = core + 2 * max(_EDGE, 1 / scale)
    draw_plain(painter, plain, [(palette.MORTAR, edge), (palette.WALL, core)])
    _draw_stones(painter, lines, box)
    for wall in openings:
        if wall.length:
            (_draw_open if wall.open else _draw_closed)(painter, wall)


def draw_plain(painter: QPainter, walls: Sequence[Wall], coats: list[tuple[QColor, float]]) -> None:
    """As lines, in each colour and width in turn."""
    # Square ends make crisp corners on the grid, and round ones smooth joints off it.
    # Qt takes hundreds of times longer over a long slanted line if its ends are round.
    ends: dict[Qt.PenCapStyle, list[QLineF]] = {_SQUARE: [], _ROUND: []}
    for each in _lines(walls):
        ends[_ROUND if each.dx() and each.dy() and each.length() <= _LONG else _SQUARE].append(each)
    if len(ends[_ROUND]) > _MOST_ROUND:
        ends[_SQUARE] += ends.pop(_ROUND)
    for colour, width in coats:
        for cap, lines in ends.items():
            painter.setPen(pen(colour, width, cap))
            painter.drawLines(lines)


def open_leaf(wall: Wall) -> QLineF | None:
    """A door swung back on its hinge."""
    if wall.kind in (WallKind.PORTCULLIS, WallKind.WINDOW):
        return None
    span = line(wall)
    return QLineF.fromPolar(min(wall.length, 1) * 0.8, span.angle() + 72).translated(span.p1())


def _draw_shadow(painter: QPainter, lines: list[QLineF]) -> None:
    """As one shape, or it would be darker wherever two walls meet."""
    path = QPainterPath()
    for each in lines:
        path.moveTo(each.p1())
        path.lineTo(each.p2())
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
    for width in 0.36, 0.47, 0.6:
        painter.translate(0.02, 0.025)
        shape = QPainterPathStroker(pen(black(), width, _SQUARE)).createStroke(path)
        painter.fillPath(shape, black(30))
    painter.restore()


def _draw_stones(painter: QPainter, lines: list[QLineF], box: Box) -> None:
    strokes: list[list[QLineF]] = [[] for _ in _STROKES]
    for each in lines:
        if length := each.length():
            ends = each.x1(), each.y1(), each.x2(), each.y2()
            for stroke, mark in _stones(*ends, box if length > _LONG else None):
                strokes[stroke].append(mark)
    for some, (colour, width) in zip(strokes, _STROKES, strict=True):
        painter.setPen(pen(colour, width, _FLAT))
        painter.drawLines(some)


@lru_cache(maxsize=2048)
def _stones(
    x1: float, y1: float, x2: float, y2: float, near: Box | None
) -> list[tuple[int, QLineF]]:
    """Lines, each with its place in `_STROKES`.

    Joints fall by position alone, so they never tell where one piece of wall ends.
    """
    length = math.hypot(x2 - x1, y2 - y1)
    dx, dy = (x2 - x1) / length, (y2 - y1) / length
    first = start = x1 * dx + y1 * dy
    last = stop = start + length
    if near:
        middle, reach = near.centre[0] * dx + near.centre[1] * dy, math.hypot(*near[2:]) / 2
        first, last = max(start, middle - reach), min(stop, middle + reach)
    x, y, u, v = x1 - start * dx, y1 - start * dy, dy * _BODY / 2, -dx * _BODY / 2
    north_west = 0.8 if u + v < 0 else -0.8
    marks = [(_LIT_EDGE, QLineF(x1, y1, x2, y2).translated(u * north_west, v * north_west))]
    for number in range(math.floor(first / _STONE - 1), math.ceil(last / _STONE)):
        a, b = ((n + 0.3 + n * n * 0.618 % 0.4) * _STONE for n in (number, number + 1))
        if start <= a < stop:
            marks.append((_JOINT, QLineF(x - u, y - v, x + u, y + v).translated(a * dx, a * dy)))
        a, b = max(a, start), min(b, stop)
        if a < b and (tone := hash((number, round(x * 7 + y * 13))) % 5) < _LIT_EDGE:
            marks.append((tone, QLineF(x + a * dx, y + a * dy, x + b * dx, y + b * dy)))
    return marks


def _lines(walls: Sequence[Wall]) -> list[QLineF]:
    """Level and upright walls are joined in runs, since overlapping ends would show as beads."""
    level = [(w.y1, w.x1, w.x2) for w in walls if w.y1 == w.y2]
    upright = [(w.x1, w.y1, w.y2) for w in walls if w.x1 == w.x2]
    across = [QLineF(start, y, stop, y) for y, start, stop in _runs(level)]
    down = [QLineF(x, start, x, stop) for x, start, stop in _runs(upright)]
    return across + down + [line(w) for w in walls if w.x1 != w.x2 and w.y1 != w.y2]


def _runs(pieces: list[_Run]) -> list[_Run]:
    runs: list[_Run] = []
    for place, start, stop in sorted(pieces):
        if runs and (runs[-1][0], runs[-1][2]) == (place, start):
            start = runs.pop()[1]
        runs.append((place, start, stop))
    return runs


def _draw_closed(painter: QPainter, wall: Wall) -> None:
    span, colour = line(wall), COLOURS[wall.kind]
    inset = min(0.05 / wall.length, 0.2)
    panel = QLineF(span.pointAt(inset), span.pointAt(1 - inset))
    _stroke(painter, span, palette.SHADE, 0.32 if colour is palette.DOOR else 0.24)
    if wall.kind is WallKind.PORTCULLIS:
        bars = max(round(wall.length * 4), 2)
        painter.setPen(pen(colour, 0.15))
        painter.drawPoints([span.pointAt((bar + 0.5) / bars) for bar in range(bars)])
    elif wall.kind is WallKind.WINDOW:
        _stroke(painter, panel, colour, 0.17)
        _stroke(painter, panel, palette.SHADE, 0.06)
    elif wall.kind is WallKind.SECRET:
        painter.setPen(pen(colour, 0.13, dash=panel.length() / 5))
        painter.drawLine(panel)
    else:
        _stroke(painter, panel, colour, 0.22)
        _stroke(painter, panel, black(70), 0.02)
        painter.setPen(pen(palette.MORTAR, 0.22, _FLAT))
        straps = (QLineF(span.pointAt(at), span.pointAt(at + inset)) for at in (0.2, 0.8 - inset))
        painter.drawLines(list(straps))
    if wall.kind is WallKind.LOCKED:
        for ink, width in (palette.SHADE, 0.4), (palette.CHALK, 0.3), (palette.SHADE, 0.12):
            painter.setPen(pen(ink, width))
            painter.drawPoint(span.center())


def _draw_open(painter: QPainter, wall: Wall) -> None:
    """A dotted threshold and, where there is one, the leaf swung back on its hinge."""
    span, colour = line(wall), COLOURS[wall.kind]
    painter.setPen(pen(colour, 0.06, dash=0.09))
    painter.drawLine(span)
    if panel := open_leaf(wall):
        _stroke(painter, panel, palette.SHADE, 0.2, _SQUARE)
        _stroke(painter, panel, colour, 0.12, _SQUARE)


def _stroke(
    painter: QPainter, span: QLineF, colour: QColor, width: float, cap: Qt.PenCapStyle = _FLAT
) -> None:
    painter.setPen(pen(colour, width, cap))
    painter.drawLine(span)
