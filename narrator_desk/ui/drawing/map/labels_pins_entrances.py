"""Labels, pins and entrances. They are drawn in pixels, so that they can be read at any zoom."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPainterPath

from narrator_desk.model.map.battle_map import MapLabel, RoomPin
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.kit.theme import faded

_ENTRANCE = (
    ((-1, 0), (0.35, 0)),
    ((-0.15, -0.5), (0.35, 0), (-0.15, 0.5)),
    ((0.3, -1), (1, -1), (1, 1), (0.3, 1)),
)


def draw_notes(painter: QPainter, notes: Iterable[MapLabel], camera: Camera, font: QFont) -> None:
    painter.setFont(font)
    for note in notes:
        if note.secret:
            _draw_pin(painter, camera.pixel((note.x, note.y)), font.pixelSize() * 0.45)
        else:
            words = note.text if note.unpublished is None else f"{note.words}… (Enter shows it)"
            draw_caption(painter, camera.pixel((note.x, note.y)), words or "…")


def draw_room_pins(painter: QPainter, pins: Iterable[RoomPin], camera: Camera, font: QFont) -> None:
    bold, radius = QFont(font), font.pixelSize() * 0.75
    bold.setBold(True)
    painter.setFont(bold)
    for pin in pins:
        middle = camera.pixel((pin.x, pin.y)) + QPointF(0, radius / 2)
        _draw_pin(painter, middle, radius, str(pin.number))


def draw_entrance(painter: QPainter, tile: QRectF) -> None:
    """An arrow into a doorway, which stays large enough to find when the map is small."""
    sign = QPainterPath()
    for first, *others in _ENTRANCE:
        sign.moveTo(*first)
        for point in others:
            sign.lineTo(*point)
    size = max(tile.width() * 0.3, 6)
    painter.save()
    painter.translate(tile.center())
    painter.scale(size, size)
    for colour, width in (palette.SHADE, 0.55), (palette.ENTRANCE, 0.26):
        painter.strokePath(sign, pen(colour, width))
    painter.restore()


def draw_caption(painter: QPainter, at: QPointF, text: str, inside: QRect | None = None) -> None:
    """Pale words on a dark plate: centred on a point, or hung from it and kept inside an area."""
    line = painter.fontMetrics().height()
    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
    words = painter.boundingRect(QRectF(0, 0, line * 18, line), flags, text)
    words.moveCenter(at)
    if inside:
        words.moveLeft(max(min(words.left(), inside.width() - words.width() - line), line))
        words.moveTop(min(at.y(), inside.height() - words.height() - line))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(palette.SHADE, 0.78))
    pad = line * 0.2
    painter.drawRoundedRect(words.adjusted(-2 * pad, -pad, 2 * pad, pad), 1.5 * pad, 1.5 * pad)
    painter.setPen(palette.CHALK)
    painter.drawText(words, flags, text)


def _draw_pin(painter: QPainter, middle: QPointF, radius: float, number: str = "") -> None:
    head = QRectF(middle.x() - radius, middle.y() - 1.5 * radius, 2 * radius, 2 * radius)
    pin = QPainterPath(middle + QPointF(0, 1.5 * radius))
    pin.arcTo(head, -30, 240)
    pin.closeSubpath()
    if not number:
        pin.addEllipse(head.center(), radius * 0.35, radius * 0.35)
    painter.setPen(pen(palette.SHADE, 1.2))
    painter.setBrush(palette.SECRET)
    painter.drawPath(pin)
    painter.drawText(head, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, number)
