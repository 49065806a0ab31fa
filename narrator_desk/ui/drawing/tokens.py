"""A token, for the narrator, the players and paper alike."""

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from narrator_desk.model.faces import Face
from narrator_desk.rules.system import Vitals
from narrator_desk.ui.core.widgets.avatar import Assets, Avatar
from narrator_desk.ui.core.widgets.creature_rows import paint_health
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.kit.icons import paint_icon
from narrator_desk.ui.kit.theme import FACE_COLOURS, faded

BLEED = 0.25
"""How far past its footprint a token's picture goes, in tiles."""
INSET, RIDER_INSET = 0.07, 0.2
_MOST_BADGES, _MORE = 3, Face("mdi6.plus-thick", "grey")
_SMALLEST_DETAIL = 18


class TokenPicture(Struct, frozen=True, kw_only=True):
    avatar: Avatar
    inset: float = INSET
    """From the edge of its footprint, in tiles."""
    conditions: tuple[Face, ...] = ()
    vitals: Vitals | None = None
    down: bool = False
    active: bool = False
    selected: bool = False
    faint: bool = False
    hidden: bool = False
    waiting: bool = False
    ink: bool = False

    def paint(self, painter: QPainter, footprint: QRectF, tile: float, assets: Assets) -> None:
        avatar, body = self.avatar, _grown(footprint, -tile * self.inset)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if not self.ink:
            self._paint_rings(painter, body, tile)
        avatar.paint(painter, body, assets, self.ink)
        self._paint_state(painter, body, tile)
        if tile >= _SMALLEST_DETAIL:
            self._paint_health(painter, body, tile)
            self._paint_conditions(painter, body, tile)
        # However small, its number is all that tells it from its like.
        avatar.paint_number(painter, body, min(max(tile * 0.17, 6), tile * 0.3))
        painter.restore()

    def _paint_rings(self, painter: QPainter, body: QRectF, tile: float) -> None:
        """From the outside in, over a soft shadow."""
        line = palette.SHADE, 0.025
        rings = [line]
        rings += [(palette.CHALK, 0.045), line] if self.selected else []
        rings += [(palette.TURN, 0.06), line] if self.active else []
        width = sum(share for _, share in rings) * tile
        fallen = body.translated(tile * 0.02, tile * 0.035)
        for blur in 0.06, 0.035, 0.01:
            shadow = self.avatar.outline(fallen, width + tile * blur)
            painter.fillPath(shadow, faded(palette.SHADE, 0.13))
        for colour, share in rings:
            painter.fillPath(self.avatar.outline(body, width), colour)
            width -= share * tile

    def _paint_state(self, painter: QPainter, body: QRectF, tile: float) -> None:
        outline = self.avatar.outline(body)
        if self.down or self.faint or self.hidden or self.waiting:
            painter.fillPath(outline, faded(palette.SHADE, 0.6 if self.down else 0.42))
        if self.hidden:
            dashes = pen(palette.SECRET, max(tile * 0.05, 1), dash=max(tile * 0.12, 2))
            painter.strokePath(outline, dashes)
        elif self.waiting:
            dots = pen(palette.CHALK, max(tile * 0.04, 1), dash=max(tile * 0.04, 1))
            painter.strokePath(outline, dots)
        if self.down:
            reach = min(body.width(), body.height()) * 0.26
            cross = _grown(QRectF(body.center(), body.center()), reach)
            painter.setPen(pen(faded(palette.CHALK, 0.85), tile * 0.07))
            painter.drawLine(cross.topLeft(), cross.bottomRight())
            painter.drawLine(cross.topRight(), cross.bottomLeft())

    def _paint_health(self, painter: QPainter, body: QRectF, tile: float) -> None:
        """Only once there is something to tell, so that a fresh fight is calm to look at."""
        vitals = self.vitals
        if vitals and not self.down and (vitals.health < vitals.maximum or vitals.shield):
            high, inset = max(tile * 0.1, 3), body.width() * 0.1
            bar = body.adjusted(inset, body.height() - high / 2, -inset, high / 2)
            rim = high / 4
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(palette.SHADE)
            painter.drawRoundedRect(_grown(bar, rim), high / 2 + rim, high / 2 + rim)
            paint_health(painter, bar, vitals)

    def _paint_conditions(self, painter: QPainter, body: QRectF, tile: float) -> None:
        """Down the right side, clear of the number."""
        badges = list(dict.fromkeys(self.conditions))
        if len(badges) > _MOST_BADGES:
            badges[_MOST_BADGES - 1 :] = [_MORE]
        radius = max(tile * 0.17, 5)
        for number, face in enumerate(badges):
            middle = body.topRight() + QPointF(-0.35, 0.35 + 1.9 * number) * radius
            colour = QColor(FACE_COLOURS[face.colour][0])
            painter.setPen(pen(faded(colour, 0.6), radius * 0.1))
            painter.setBrush(palette.SHADE)
            painter.drawEllipse(middle, radius, radius)
            paint_icon(painter, _grown(QRectF(middle, middle), radius * 0.66), face.icon, colour)


def _grown(box: QRectF, by: float) -> QRectF:
    return box.adjusted(-by, -by, by, by)
