"""Hazards and lamps, in tiles."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.model.map.battle_map import Hazard, Lamp
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.drawing.map.tile_primitives import edges
from narrator_desk.ui.kit.theme import faded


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


def draw_lamp(painter: QPainter, lamp: Lamp) -> None:
    """A flame, or an empty ring when it is out."""
    spot, flame = QPointF(lamp.x, lamp.y), QColor(lamp.shine.colour)
    if lamp.lit:
        painter.setPen(pen(faded(flame, 0.3), 0.14))
        painter.setBrush(flame.lighter(112))
    else:
        painter.setPen(pen(palette.IRON, 0.05))
        painter.setBrush(palette.SHADE)
    painter.drawEllipse(spot, 0.13, 0.13)
