"""A list of creatures' rows, to select from and to drag into order or onto the map."""

from collections.abc import Collection, Sequence
from difflib import SequenceMatcher

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QPoint,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QListWidget, QToolTip

from narrator_desk.model.documents import Id
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.document_drag import start_drag
from narrator_desk.ui.core.widgets.creature_rows import CreatureRow
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.item_list import RowDelegate, picture_of_row
from narrator_desk.ui.kit.labels import tooltip
from narrator_desk.ui.kit.painting import CachedPixmap
from narrator_desk.ui.kit.theme import px

_ARROWS = Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Home, Qt.Key.Key_End


class CreatureList(QListWidget):
    """Keys that it has no use for go to its parent."""

    chosen = Signal(object)
    """The selected creatures, the one chosen last at the end."""
    moved = Signal(object, object)
    """A creature, and the one that it was dropped in front of, if any."""

    def __init__(self, desk: Desk, name: str) -> None:
        super().__init__()
        self.desk = desk
        self.rows: list[CreatureRow] = []
        self._pressed: tuple[int, int] | None = None
        self._gap: int | None = None
        self._pictures: list[CachedPixmap] = []
        self.setAccessibleName(name)
        self.setItemDelegate(RowDelegate(self, self._paint_row))
        self.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumSize(px(120), px(50))

    def display(self, rows: Sequence[CreatureRow], selection: Collection[Id]) -> None:
        # A scroll bar may come or go as the items change, and the resize must find no stale rows.
        before, width, self.rows = self.rows, self.viewport().width(), []
        old = self._sync_items(before, [row.creature.id for row in rows])
        self.rows, resized = list(rows), width != self.viewport().width()
        for number, row in enumerate(rows):
            if resized or (old[number] is not row and old[number] != row):
                self.item(number).setText(row.spoken())
                self._measure(number)
                self.viewport().update()
        self.executeDelayedItemsLayout()  # Left until it is painted, it is painted twice.
        self._select(selection)

    def in_view(self) -> list[CreatureRow]:
        area = self.viewport().rect()
        first, last = (self.indexAt(each).row() for each in (area.topLeft(), area.bottomLeft()))
        return self.rows[max(first, 0) : last + 1 or None]

    def _paint_row(self, painter: QPainter, number: int) -> None:
        """Rows are painted once and kept, since a turn changes only two or three of them."""
        item, row = self.item(number), self.rows[number]
        rect, selected = self.visualItemRect(item), item.isSelected()

        def paint(own: QPainter) -> None:
            row.paint(own, self.desk, QRect(QPoint(), rect.size()), selected)

        self._pictures[number].draw(painter, QRectF(rect), (row, selected), paint)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        for number in range(len(self.rows)):
            self._measure(number)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            super().keyPressEvent(event)
            if self.rows and not self.selectedIndexes():  # There was no further row to go to.
                self.item(max(self.currentRow(), 0)).setSelected(True)
            self._report()
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.indexAt(point)
        number, box = index.row(), self.visualRect(index)
        inside = point - box.topLeft()
        if number >= 0 and (id := self.rows[number].follower_at(inside, box.width())):
            self.chosen.emit((id,))
            return
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and number >= 0:
            self._pressed = number, round(event.position().y())
        before = self.rows
        self._report()
        if len(self.rows) != len(before):
            self._pressed = None  # The rows have moved from under the mouse.

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        sideways = not 0 <= event.position().x() < self.width()
        if sideways and self._pressed and self._pressed[0] < len(self.rows):
            number, self._pressed, self._gap = self._pressed[0], None, None
            self.viewport().update()
            start_drag(self, self.rows[number].creature, picture_of_row(self, number))
        if not (self._pressed and self._dragged()):
            return
        y = round(event.position().y())
        if abs(y - self._pressed[1]) >= QApplication.startDragDistance() or self._gap is not None:
            middles = (self.visualItemRect(self.item(n)).center().y() for n in range(self.count()))
            self._gap = sum(middle < y for middle in middles)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, dragged, gap = self._pressed, self._dragged(), self._gap
        self._pressed = self._gap = None
        if dragged and gap is not None:
            later = (row.creature.id for row in self.rows[gap:] if row.slot.movable)
            self.moved.emit(dragged, next(later, None))
            self.viewport().update()
        elif pressed:
            before = self.selectedIndexes()
            super().mouseReleaseEvent(event)
            if self.selectedIndexes() != before:
                self._report()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._gap is not None and self.rows:
            box = self.visualItemRect(self.item(min(self._gap, self.count() - 1)))
            y = box.top() if self._gap < self.count() else box.bottom()
            with QPainter(self.viewport()) as painter:
                painter.fillRect(0, y - 1, box.width(), px(3), QColor(theme.colours.accent))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tooltip(self._explanation(event)), self)
            return True
        return super().viewportEvent(event)

    def _sync_items(self, rows: list[CreatureRow], creatures: list[Id]) -> list[CreatureRow | None]:
        """Add and remove items, so that when one creature falls the rest keep theirs."""
        kept: list[CreatureRow | None] = list(rows)
        ids = [row.creature.id for row in rows]
        steps = [] if ids == creatures else SequenceMatcher(None, ids, creatures).get_opcodes()
        for kind, start, stop, first, last in reversed(steps):
            if kind != "equal":
                if start <= self.currentRow() < stop:
                    self.setCurrentRow(-1)  # Or Qt would scroll to the next.
                self.model().removeRows(start, stop - start)
                self.insertItems(start, [""] * (last - first))
                kept[start:stop] = [None] * (last - first)
                ground = QColor(theme.colours.pane)
                self._pictures[start:stop] = (CachedPixmap(ground) for _ in range(first, last))
        return kept

    def _explanation(self, event: QHelpEvent) -> str:
        index = self.indexAt(event.pos())
        if not index.isValid():
            return ""
        row, box = self.rows[index.row()], self.visualRect(index)
        for chip, rect in zip(row.chips, row.chip_rects(box.width()), strict=True):
            if rect.contains(event.pos() - box.topLeft()):
                return chip.hint or chip.text
        facts = self.desk.system.creatures.key_figures(self.desk.documents, row.creature.id)
        title = " · ".join(filter(None, (row.creature.name, row.note)))
        return "\n".join((title, *(fact.explanation for fact in facts[:2])))

    def _dragged(self) -> Id | None:
        pressed = self.rows[self._pressed[0] :][:1] if self._pressed else []
        return next((row.creature.id for row in pressed if row.slot.movable), None)

    def _measure(self, number: int) -> None:
        self.item(number).setSizeHint(QSize(1, self.rows[number].height(self.viewport().width())))

    def _selected(self) -> list[Id]:
        numbers = sorted((i.row() for i in self.selectedIndexes()), key=self.currentRow().__eq__)
        return [self.rows[number].creature.id for number in numbers]

    def _report(self) -> None:
        self.chosen.emit(tuple(self._selected()))

    def _select(self, selection: Collection[Id]) -> None:
        if set(self._selected()) == (wanted := set(selection)):
            return
        selected, flags = QItemSelection(), QItemSelectionModel.SelectionFlag
        for number, row in enumerate(self.rows):
            if row.creature.id in wanted and not row.slot.again:
                selected.select(*[self.model().index(number, 0)] * 2)
        self.selectionModel().select(selected, flags.ClearAndSelect)
        if not selected.isEmpty():
            self.setCurrentRow(selected.last().top(), flags.NoUpdate)
