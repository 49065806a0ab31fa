"""The outlines and figures by which a tool shows what it is about to do."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box, Point
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.labels_pins_entrances import draw_caption
from narrator_desk.ui.drawing.map.tile_primitives import edges
from narrator_desk.ui.features.map.board_and_tool_base import Board
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.theme import TextStyle, faded, px


def lines(painter: QPainter, board: Board, spans: list[QLineF], width: float = 1.5) -> None:
    """Lines given in tiles, in the accent on a dark edge so that they show on any floor."""
    transform = board.camera.transform
    pixels = [transform.map(span) for span in spans]
    for colour, extra in (faded(palette.SHADE, 0.6), 2), (QColor(theme.colours.accent), 0):
        painter.setPen(palette.pen(colour, width + extra, Qt.PenCapStyle.SquareCap))
        painter.drawLines(pixels)


def outline(painter: QPainter, board: Board, region: Region) -> None:
    in_view = board.in_view().grown(1).overlap(region.box)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
    lines(painter, board, edges(Region(in_view, region.over(in_view))), 1)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def frame(painter: QPainter, board: Board, box: Box) -> None:
    rect = QRectF(*box)
    corners = rect.topLeft(), rect.topRight(), rect.bottomRight(), rect.bottomLeft()
    lines(painter, board, [QLineF(corners[n - 1], corners[n]) for n in range(4)])


def ring(painter: QPainter, board: Board, point: Point, radius: float, dash: float = 0) -> None:
    """The radius is in pixels."""
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(palette.pen(QColor(theme.colours.accent), 1.5, dash=dash))
    painter.drawEllipse(board.camera.pixel(point), radius, radius)


def pointer_text(painter: QPainter, board: Board, text: str) -> None:
    """A few words beside the mouse."""
    if board.pointer:
        painter.setFont(theme.font(TextStyle.SMALL))
        place = board.camera.pixel(board.pointer.point) + QPointF(px(34), px(16))
        draw_caption(painter, place, text, board.area())


def size_of(box: Box) -> str:
    return f"{box.width} × {box.height}"
