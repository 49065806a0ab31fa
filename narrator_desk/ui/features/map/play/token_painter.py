"""How a token looks: avatar, Health, conditions, and whose turn it is."""

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from narrator_desk.model import places
from narrator_desk.model.creatures import Creature, Size
from narrator_desk.model.encounters import Member, Standing
from narrator_desk.model.map.battlefield import PlacedCreature
from narrator_desk.rules.creature_chips import Chip, Tone
from narrator_desk.rules.system import Vitals
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.avatar import ROUNDING, paint_avatar, side_colour
from narrator_desk.ui.core.widgets.creature_rows import paint_health
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.features.map.board_and_tool_base import Board
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.painting import CENTRE
from narrator_desk.ui.kit.theme import DARK, TextStyle, faded

BLEED = 0.25
"""How far past its footprint a token's picture goes, in tiles."""
_INSETS = {Size.TINY: 0.24, Size.SMALL: 0.13}
_BADGES = {Tone.PLAIN: DARK.text, Tone.GOOD: DARK.good, Tone.BAD: palette.BAD_CONDITION.name()}
_MOST_BADGES = 3
_SMALLEST_DETAIL = 18


class TokenStyle(Struct, frozen=True):
    creature: Creature
    member: Member
    vitals: Vitals
    conditions: tuple[Chip, ...]
    active: bool
    selected: bool
    riding: bool
    """Whether it covers the whole of what carries it, and so is drawn smaller."""
    waits_in: str = ""
    """The name of its encounter, if that has yet to come to the table."""

    @classmethod
    def of(cls, board: Board, placed: PlacedCreature) -> "TokenStyle":
        desk, creature, riding = board.desk, placed.creature, board.field.is_riding(placed)
        chips = tuple(desk.system.chip(desk.documents, status) for status in creature.statuses)
        active, selected = placed.id == board.active, placed.id in desk.selection
        group = places.encounter_of(board.documents, placed.id) if placed.waiting else None
        waits_in = (group.name or "an encounter") if group else ""
        vitals = desk.vitals(placed.id)
        return cls(creature, placed.member, vitals, chips, active, selected, riding, waits_in)

    def description(self) -> str:
        member, vitals = self.member, self.vitals
        words = [self.creature.name, f"{vitals.health}/{vitals.maximum}"]
        words.append(f"waits in {self.waits_in}, unseen" if self.waits_in else "")
        words.append("hidden" if member.hidden else "")
        words.append("" if member.standing is Standing.FIGHTING else member.standing.label)
        words += (chip.text for chip in self.conditions)
        return " · ".join(filter(None, words))

    def paint(self, desk: Desk, tile: float, painter: QPainter) -> None:
        """At `tile` pixels to a tile, with `BLEED` all round."""
        across, down = self.creature.footprint
        footprint = QRectF(BLEED * tile, BLEED * tile, across * tile, down * tile)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        inset = max(_INSETS.get(self.creature.size, 0.06), 0.2 if self.riding else 0)
        body = _grown(footprint, -tile * inset)
        self._paint_rim(painter, body, tile)
        face = QRectF(0, 0, *[min(body.width(), body.height())] * 2)
        face.moveCenter(body.center())
        self._fill(painter, body, side_colour(self.member.side))
        paint_avatar(painter, face, desk, self.creature, self.member.side)
        unseen = self.member.hidden or self.waits_in
        if self.vitals.down or unseen or self.member.standing != Standing.FIGHTING:
            self._fill(painter, body, faded(palette.SHADE, 0.55 if self.vitals.down else 0.42))
        if self.member.hidden:
            painter.setPen(pen(palette.SECRET, max(tile * 0.05, 1), dash=max(tile * 0.12, 2)))
            self._trace(painter, body)
        elif self.waits_in:
            painter.setPen(pen(palette.CHALK, max(tile * 0.04, 1), dash=max(tile * 0.04, 1)))
            self._trace(painter, body)
        if self.vitals.down:
            cross = _grown(face, -face.width() * 0.22)
            painter.setPen(pen(faded(palette.CHALK, 0.8), tile * 0.07))
            painter.drawLine(cross.topLeft(), cross.bottomRight())
            painter.drawLine(cross.topRight(), cross.bottomLeft())
        elif tile >= _SMALLEST_DETAIL:
            self._paint_health(painter, body, tile)
        if tile >= _SMALLEST_DETAIL:
            self._paint_conditions(painter, body, tile)

    def _paint_rim(self, painter: QPainter, body: QRectF, tile: float) -> None:
        rings = [(palette.TURN, 0.085)] * self.active + [(palette.CHALK, 0.055)] * self.selected
        width = (sum(share for _, share in rings) + 0.04 * (1 + self.selected)) * tile
        self._fill(painter, _grown(body, width + tile * 0.03), faded(palette.SHADE, 0.25))
        self._fill(painter, _grown(body, width), palette.SHADE)
        width -= tile * 0.04
        for colour, share in reversed(rings):
            self._fill(painter, _grown(body, width), colour)
            width -= share * tile
        if self.selected:
            self._fill(painter, _grown(body, width), palette.SHADE)

    def _paint_health(self, painter: QPainter, body: QRectF, tile: float) -> None:
        """Only once there is something to tell, so that a fresh fight is calm to look at."""
        if self.vitals.health < self.vitals.maximum or self.vitals.shield:
            high, inset = min(max(tile * 0.12, 3), 8), body.width() * 0.08
            bar = body.adjusted(inset, body.height() - high / 2, -inset, high / 2)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(palette.SHADE)
            painter.drawRoundedRect(_grown(bar, 1), high / 2 + 1, high / 2 + 1)
            paint_health(painter, bar, self.vitals)

    def _paint_conditions(self, painter: QPainter, body: QRectF, tile: float) -> None:
        badges = [(chip.text[:1].upper(), _BADGES[chip.tone]) for chip in self.conditions]
        if len(badges) > _MOST_BADGES:
            badges[_MOST_BADGES - 1 :] = [("+", DARK.text)]
        radius = min(max(tile * 0.15, 5), 12)
        font = QFont(theme.font(TextStyle.TITLE))
        font.setPixelSize(round(radius * 1.4))
        painter.setFont(font)
        for number, (letter, colour) in enumerate(badges):
            middle = body.topRight() + QPointF(-radius * (0.4 + 1.9 * number), radius * 0.2)
            painter.setPen(pen(palette.SHADE, 1))
            painter.setBrush(QColor(colour))
            painter.drawEllipse(middle, radius, radius)
            painter.drawText(_grown(QRectF(middle, middle), radius), CENTRE, letter)

    def _fill(self, painter: QPainter, box: QRectF, colour: QColor) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        self._trace(painter, box)
        painter.setBrush(Qt.BrushStyle.NoBrush)

    def _trace(self, painter: QPainter, box: QRectF) -> None:
        across, down = self.creature.footprint
        hull = across != down or across > Size.HUGE.tiles
        radius = min(box.width(), box.height()) * (0.12 if hull else ROUNDING[self.member.side])
        painter.drawRoundedRect(box, radius, radius)


def _grown(box: QRectF, by: float) -> QRectF:
    return box.adjusted(-by, -by, by, by)
