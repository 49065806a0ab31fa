"""A list of named things, each with a dimmer word or two about it."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSignalBlocker,
    QSize,
    Qt,
    Signal,
    SignalInstance,
)
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import QListWidget, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.painting import RIGHT, draw_text, fill_rounded
from narrator_desk.ui.kit.shortcut_key_filter import is_enter
from narrator_desk.ui.kit.theme import TextStyle, px

_STEPS: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
Detail = str | Callable[[], str]
"""A function is called only for the rows in view."""


class ItemList(QListWidget, Generic[T]):
    """The detail goes under the name, or to its right if `inline`."""

    picked = Signal(object)
    """By a click or an arrow key."""
    taken = Signal(object)
    """By Enter or a double click."""
    dragged = Signal(object, object)
    """Out of the list: the thing, and a picture of its row."""

    def __init__(self, name: str, inline: bool = False) -> None:
        super().__init__()
        self.inline = inline
        self.rows: Sequence[tuple[str, Detail, T]] = ()
        self.paint_picture: Callable[[QPainter, QRectF, T], None] | None = None
        """For a list whose rows begin with one."""
        self.picture_size: QSize | None = None
        """For pictures larger than a row's two lines."""
        self._pressed = -1
        self.setAccessibleName(name)
        self.setItemDelegate(MeasuredRowDelegate(self, self._paint_row, self.row_height))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(lambda: self._report(self.picked))
        self.doubleClicked.connect(lambda: self._report(self.taken))

    def display(self, rows: Sequence[tuple[str, Detail, T]]) -> None:
        if [row[0] for row in rows] != [row[0] for row in self.rows]:
            scrolled_to = self.verticalScrollBar().value()
            with QSignalBlocker(self):
                self.clear()
                self.addItems([row[0] for row in rows])
            self.verticalScrollBar().setValue(scrolled_to)
        self.rows = rows
        self.viewport().update()

    def current(self) -> T | None:
        return self.rows[self.currentRow()][2] if self.currentRow() >= 0 else None

    def row_height(self, number: int = 0) -> int:
        if self.picture_size:
            return self.picture_size.height() + px(12)
        return px(30 if self.inline else 44)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentRow()
        if not is_enter(event):
            super().keyPressEvent(event)
        if is_enter(event) or self.currentRow() != before:
            self._report(self.taken if is_enter(event) else self.picked)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        number = self.indexAt(event.position().toPoint()).row()
        self._pressed = number if event.button() == Qt.MouseButton.LeftButton else -1

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """The row that was pressed stays current, whichever rows the mouse crosses."""
        if not event.buttons():
            super().mouseMoveEvent(event)
        elif 0 <= self._pressed < len(self.rows) and has_left(self, event):
            number, self._pressed = self._pressed, -1
            self.dragged.emit(self.rows[number][2], picture_of_row(self, number))

    def _paint_row(self, painter: QPainter, number: int) -> None:
        colours, box = theme.colours, self.visualItemRect(self.item(number))
        name, detail, item = self.rows[number]
        detail = detail() if callable(detail) else detail
        if number == self.currentRow():
            fill_rounded(painter, box, colours.line if self.inline else colours.selected, px(5))
        box.adjust(px(8), 0, -px(8), 0)
        if self.paint_picture:
            side = box.height() - px(12)
            wide = self.picture_size.width() if self.picture_size else side
            self.paint_picture(painter, QRectF(box.x(), box.y() + px(6), wide, side), item)
            spare = max(box.height() - px(44), 0) // 2
            box.adjust(wide + px(8), spare, 0, -spare)
        if self.inline:
            box = draw_text(painter, box, detail, TextStyle.SMALL, colours.dim, RIGHT)
        else:
            under = box.adjusted(0, px(22), 0, -px(3))
            draw_text(painter, under, detail, TextStyle.SMALL, colours.dim)
            box.adjust(0, px(3), 0, -px(19))
        draw_text(painter, box, name, TextStyle.BODY, colours.text)

    def _report(self, signal: SignalInstance) -> None:
        """A reload between the press and the release can leave no row current."""
        if self.currentRow() >= 0:
            signal.emit(self.current())


def has_left(view: QListWidget, event: QMouseEvent) -> bool:
    return not view.viewport().rect().contains(event.position().toPoint())


def picture_of_row(view: QListWidget, number: int) -> QPixmap:
    box = view.visualItemRect(view.item(number))
    box.setWidth(min(box.width(), px(180)))
    return view.viewport().grab(box)


class Suggestions(ItemList[T]):
    """Hangs below what is being typed, and leaves the keyboard there."""

    def __init__(self, name: str, over: QWidget) -> None:
        super().__init__(name, inline=True)
        self.setParent(over)
        self.setObjectName("results")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.hide()

    def handle_arrow(self, event: QKeyEvent) -> bool:
        """Move up or down, round the ends, and say whether the key was for that."""
        if not (event.key() in _STEPS and self.count()):
            return False
        self.setCurrentRow((self.currentRow() + _STEPS[event.key()]) % self.count())
        return True


class RowDelegate(QStyledItemDelegate):
    """Has a list's rows painted by a function of their numbers."""

    def __init__(self, view: QListWidget, paint: Callable[[QPainter, int], None]) -> None:
        super().__init__(view)
        self._paint = paint

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._paint(painter, index.row())


class MeasuredRowDelegate(RowDelegate):
    """Qt asks for the height of every row at every layout, so long lists keep theirs in items."""

    def __init__(
        self,
        view: QListWidget,
        paint: Callable[[QPainter, int], None],
        height: Callable[[int], int],
    ) -> None:
        super().__init__(view, paint)
        self._height = height

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self._height(index.row()))
