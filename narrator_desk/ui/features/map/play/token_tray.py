"""Those who are on no map, waiting in a corner to be dragged on."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from narrator_desk.campaign.map import token_edits
from narrator_desk.model.creatures import Creature
from narrator_desk.model.places import side_of
from narrator_desk.ui.core.widgets.avatar import Avatar, paint_avatar
from narrator_desk.ui.features.map.board_and_tool_base import Board, Mode, Overlay
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.painting import CachedPixmap
from narrator_desk.ui.kit.theme import TextStyle, faded, px

_SIDE, _GAP, _MOST = 30, 5, 10


class TokenTray(Overlay):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.waiting: list[Creature] = []
        self._picture = CachedPixmap()

    def refresh(self) -> None:
        documents = self.board.documents
        ids = token_edits.unplaced(documents)
        self.waiting = [] if self.board.eyes else [documents.get(id, Creature) for id in ids]

    @property
    def label(self) -> str:
        return f"Place all {len(self.waiting)}" if len(self.waiting) > 1 else "Place"

    def button(self) -> QRectF:
        """Empty when nobody waits."""
        wide = QFontMetrics(theme.font(TextStyle.STRONG)).horizontalAdvance(self.label) + px(20)
        top = self.board.size.height() - px(_SIDE + 3 * _GAP)
        return QRectF(px(3 * _GAP), top, wide, px(_SIDE)) if self.waiting else QRectF()

    def slots(self) -> list[tuple[Creature, QRectF]]:
        button, step = self.button(), px(_SIDE + _GAP)
        first = QRectF(button.right() + px(_GAP), button.top(), px(_SIDE), px(_SIDE))
        room = min(max(int((self.board.size.width() - first.left()) // step), 1), _MOST)
        return [(each, first.translated(n * step, 0)) for n, each in enumerate(self.waiting[:room])]

    def at(self, pixel: QPointF) -> Creature | None:
        return next((creature for creature, slot in self.slots() if slot.contains(pixel)), None)

    def draw(self, painter: QPainter, creature: Creature, box: QRectF) -> None:
        paint_avatar(painter, box, self.desk, creature, side_of(self.board.documents, creature))

    def paint(self, painter: QPainter) -> None:
        if not self.waiting or self.board.mode is not Mode.SELECT:
            return
        slots, gap, documents = self.slots(), px(_GAP), self.board.documents
        plate = self.button().united(slots[-1][1]).adjusted(-gap, -gap, gap, gap)
        shows = self.label, [Avatar.of(documents, e, side_of(documents, e)) for e, _ in slots]
        paint = partial(self._paint_plate, plate)
        self._picture.draw(painter, plate.adjusted(-1, -1, 1, 1), shows, paint)

    def _paint_plate(self, plate: QRectF, painter: QPainter) -> None:
        colours, button = theme.colours, self.button()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(QPointF(1, 1) - plate.topLeft())
        painter.setPen(QColor(colours.line))
        painter.setBrush(faded(colours.pane, 0.94))
        painter.drawRoundedRect(plate, 8, 8)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.accent))
        painter.drawRoundedRect(button, 6, 6)
        painter.setPen(QColor(colours.ink))
        painter.setFont(theme.font(TextStyle.STRONG))
        painter.drawText(button, Qt.AlignmentFlag.AlignCenter, self.label)
        for creature, slot in self.slots():
            self.draw(painter, creature, slot)
