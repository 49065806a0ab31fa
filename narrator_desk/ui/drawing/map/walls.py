"""Walls, doors and windows. Each kind has a shape of its own as well as a colour."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QPainter

from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.drawing.map.tile_primitives import DETAIL, scale_of

_FLAT, _SQUARE, _ROUND = Qt.PenCapStyle.FlatCap, Qt.PenCapStyle.SquareCap, Qt.PenCapStyle.RoundCap
_Run = tuple[float, float, float]
"""The line that a wall is on, and where along it the wall starts and stops."""
_LONG, _MOST_WALL = 8, 200_000
"""In tiles: a wall too long for round ends, and so much wall in all that hairlines must do."""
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


def draw_walls(painter: QPainter, walls: Sequence[Wall], slender: bool = False) -> None:
    """Slender walls are for a picture, which has its own."""
    plain = [wall for wall in walls if wall.kind is WallKind.WALL]
    openings = [wall for wall in walls if wall.kind is not WallKind.WALL]
    if scale_of(painter) < DETAIL or sum(wall.length for wall in plain) > _MOST_WALL:
        painter.setPen(pen(palette.WALL, 0))
        painter.drawLines(list(map(line, plain)))
        for wall in openings:
            _stroke(painter, line(wall), COLOURS[wall.kind], 0.35)
        return
    # Square ends make crisp corners on the grid, and round ones smooth joints off it.
    # Qt takes hundreds of times longer over a long slanted line if its ends are round.
    slanted = [line(wall) for wall in plain if wall.x1 != wall.x2 and wall.y1 != wall.y2]
    square = _joined(plain) + [each for each in slanted if each.length() > _LONG]
    rounded = [each for each in slanted if each.length() <= _LONG]
    core = max(0.05 if slender else 0.11, 1.5 / scale_of(painter))
    for colour, width in (palette.SHADE, core * 2.2), (palette.WALL, core):
        for lines, cap in (square, _SQUARE), (rounded, _ROUND):
            painter.setPen(pen(colour, width, cap))
            painter.drawLines(lines)
    for wall in openings:
        if wall.length:
            (_draw_open if wall.open else _draw_closed)(painter, wall)


def _joined(walls: Sequence[Wall]) -> list[QLineF]:
    """The level and upright walls as whole runs, since overlapping ends would show as beads."""
    level = [(w.y1, w.x1, w.x2) for w in walls if w.y1 == w.y2]
    upright = [(w.x1, w.y1, w.y2) for w in walls if w.x1 == w.x2]
    across = [QLineF(start, y, stop, y) for y, start, stop in _runs(level)]
    return across + [QLineF(x, start, x, stop) for x, start, stop in _runs(upright)]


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
    if wall.kind is WallKind.LOCKED:
        for ink, width in (palette.SHADE, 0.4), (palette.CHALK, 0.3), (palette.SHADE, 0.12):
            painter.setPen(pen(ink, width))
            painter.drawPoint(span.center())


def _draw_open(painter: QPainter, wall: Wall) -> None:
    """A dotted threshold and, where there is one, the leaf swung back on its hinge."""
    span, colour = line(wall), COLOURS[wall.kind]
    painter.setPen(pen(colour, 0.06, dash=0.09))
    painter.drawLine(span)
    if wall.kind not in (WallKind.PORTCULLIS, WallKind.WINDOW):
        panel = QLineF.fromPolar(min(wall.length, 1) * 0.8, span.angle() + 72).translated(span.p1())
        _stroke(painter, panel, palette.SHADE, 0.2, _SQUARE)
        _stroke(painter, panel, colour, 0.12, _SQUARE)


def _stroke(
    painter: QPainter, span: QLineF, colour: QColor, width: float, cap: Qt.PenCapStyle = _FLAT
) -> None:
    painter.setPen(pen(colour, width, cap))
    painter.drawLine(span)
