"""Cover, hazards and lamps, in tiles."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.model.map.battle_map import CoverGrade, Hazard, Lamp, Obstacle
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.drawing.map.tile_primitives import edges
from narrator_desk.ui.kit.theme import faded

# Each grade's colour, its margins along and across its length, and how round its corners are.
_COVER = {
    CoverGrade.FLIMSY: (palette.TIMBER.lighter(165), 0.1, 0.33, 0.03),
    CoverGrade.STURDY: (palette.TIMBER, 0.08, 0.26, 0.07),
    CoverGrade.REINFORCED: (palette.TIMBER, 0.1, 0.16, 0.05),
    CoverGrade.HALF: (palette.MASONRY, 0.15, 0.15, 0.35),
    CoverGrade.FULL: (palette.MASONRY.darker(135), 0.05, 0.05, 0.04),
}


def draw_obstacle(painter: QPainter, obstacle: Obstacle) -> None:
    """The better the cover, the more of its tiles it fills."""
    colour, along, across, corner = _COVER[obstacle.grade]
    length, depth = sorted((obstacle.width, obstacle.height), reverse=True)
    body = QRectF(along - length / 2, across - depth / 2, length - 2 * along, depth - 2 * across)
    painter.save()
    painter.translate(*obstacle.box.centre)
    if obstacle.height > obstacle.width:
        painter.rotate(90)
        painter.scale(1, -1)  # The shadow still falls to the south-east.
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(palette.SHADE, 0.3))
    painter.drawRoundedRect(body.translated(0.04, 0.05), corner, corner)
    painter.setPen(pen(colour.darker(220), 0.035))
    painter.setBrush(colour)
    painter.drawRoundedRect(body, corner, corner)
    _draw_grain(painter, obstacle.grade, body, length)
    painter.restore()


def _draw_grain(painter: QPainter, grade: CoverGrade, body: QRectF, length: int) -> None:
    def bands(count: int) -> list[QLineF]:
        places = (body.left() + body.width() * (n + 0.5) / count for n in range(count))
        return [QLineF(x, body.top(), x, body.bottom()) for x in places]

    painter.setPen(pen(faded(palette.SHADE, 0.35), 0.03, Qt.PenCapStyle.FlatCap))
    if grade is CoverGrade.FLIMSY:
        painter.drawLines(bands(4 * length))
    elif grade is CoverGrade.STURDY:
        painter.drawLine(QLineF(body.left(), 0, body.right(), 0))
    elif grade is CoverGrade.REINFORCED:
        painter.setPen(pen(palette.IRON, 0.09, Qt.PenCapStyle.FlatCap))
        painter.drawLines(bands(2 * length))
    elif grade is CoverGrade.HALF:
        painter.drawRoundedRect(body.adjusted(0.12, 0.12, -0.12, -0.12), 0.23, 0.23)
    else:
        painter.drawLine(body.topLeft(), body.bottomRight())
        painter.drawLine(body.topRight(), body.bottomLeft())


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
