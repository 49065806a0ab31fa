"""Walls, doors and windows in the ink style. Units are tiles."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.palette import INK, PAPER, pen
from narrator_desk.ui.drawing.map.walls import draw_plain, line, open_leaf

_WALL = 0.1


def draw_walls(painter: QPainter, walls: Sequence[Wall]) -> None:
    """A secret door is a wall with an S on it, and a locked one has an L."""
    shut = (
        w for w in walls if w.kind is WallKind.WALL or (w.kind is WallKind.SECRET and not w.open)
    )
    draw_plain(painter, list(shut), [(INK, _WALL)])
    for wall in (each for each in walls if each.kind is not WallKind.WALL and each.length):
        span = line(wall)
        if wall.open:
            painter.setPen(pen(INK, 0.03, dash=0.09))
            painter.drawLine(span)
            if leaf := open_leaf(wall):
                _draw_panel(painter, leaf, 0.08)
        elif wall.kind is WallKind.PORTCULLIS:
            bars = max(round(wall.length * 5), 2)
            painter.setPen(pen(INK, 0.1))
            painter.drawPoints([span.pointAt((bar + 0.5) / bars) for bar in range(bars)])
        elif wall.kind is not WallKind.SECRET:
            _draw_panel(painter, span, 0.05 if wall.kind is WallKind.WINDOW else 0.17)
        if wall.kind in (WallKind.SECRET, WallKind.LOCKED):
            painter.setPen(pen(palette.INK_ACCENT, 0.035))
            painter.setBrush(PAPER)
            painter.drawEllipse(span.center(), 0.22, 0.22)
            painter.strokePath(_letter(wall.kind).translated(span.center()), painter.pen())


def _draw_panel(painter: QPainter, span: QLineF, depth: float) -> None:
    for colour, width, inset in (
        (INK, depth + 0.06, 0),
        (PAPER, depth, min(0.04 / span.length(), 0.2)),
    ):
        painter.setPen(pen(colour, width, Qt.PenCapStyle.FlatCap))
        painter.drawLine(QLineF(span.pointAt(inset), span.pointAt(1 - inset)))


def _letter(kind: WallKind) -> QPainterPath:
    if kind is WallKind.LOCKED:
        letter = QPainterPath(QPointF(-0.05, -0.11))
        letter.lineTo(-0.05, 0.1)
        letter.lineTo(0.07, 0.1)
    else:
        letter = QPainterPath(QPointF(0.06, -0.09))
        letter.cubicTo(-0.04, -0.16, -0.14, -0.04, 0, 0)
        letter.cubicTo(0.14, 0.04, 0.04, 0.16, -0.06, 0.09)
    return letter
