"""Hazards and lamps, in tiles."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QRadialGradient

from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.model.map.battle_map import Hazard, Lamp
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.drawing.map.tile_primitives import edges
from narrator_desk.ui.kit.theme import faded

_HALO = 0.48


def draw_hazard(painter: QPainter, hazard: Hazard, box: Box) -> None:
    """Warning signs in an outline, which is dashed until the players know of it."""
    around = box.grown(1).shifted(-hazard.x, -hazard.y)
    tiles = [(hazard.x + x, hazard.y + y) for x, y in filter(around.holds, hazard.shape)]
    if not tiles:
        return
    painter.setPen(pen(palette.HAZARD, 0.045))
    painter.setBrush(palette.HAZARD if hazard.revealed else Qt.BrushStyle.NoBrush)
    for x, y in tiles:
        painter.fillRect(QRectF(x, y, 1, 1), faded(palette.HAZARD, 0.2))
        corners = (0.5, 0.33), (0.67, 0.63), (0.33, 0.63)
        painter.drawPolygon([QPointF(x + dx, y + dy) for dx, dy in corners])
    painter.setPen(pen(palette.HAZARD, 0.05, dash=0 if hazard.revealed else 0.125))
    painter.drawLines(edges(Region.of(tiles)))


def draw_lamp(painter: QPainter, lamp: Lamp, ink: bool = False) -> None:
    """A flame, or an empty ring when it is out."""
    spot, flame = QPointF(lamp.x, lamp.y), QColor(lamp.shine.colour)
    if ink:
        painter.setPen(pen(palette.INK, 0.025))
        painter.setBrush(flame if lamp.lit else palette.PAPER)
    elif lamp.lit:
        halo = QRadialGradient(spot, _HALO)
        for share, strength in (0.15, 0.8), (0.45, 0.28), (1, 0):
            halo.setColorAt(share, faded(flame, strength))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(halo)
        painter.drawEllipse(spot, _HALO, _HALO)
        painter.setBrush(flame.lighter(125))
    else:
        painter.setPen(pen(palette.IRON, 0.05))
        painter.setBrush(palette.SHADE)
    painter.drawEllipse(spot, 0.1, 0.1)
