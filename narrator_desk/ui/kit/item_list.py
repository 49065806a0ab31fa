"""A list of named things, each with a dimmer word or two about it."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QSignalBlocker,
    QSize,
    Qt,
    Signal,
    SignalInstance,
)
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.keys import is_enter
from narrator_desk.ui.kit.painting import LEFT, RIGHT, write
from narrator_desk.ui.kit.theme import TextStyle, px

T = TypeVar("T")
Detail = str | Callable[[], str]
"""A function is called only for the rows in view."""


class ItemList(QListWidget, Generic[T]):
    """The aside goes under the name, or to its right if `inline`."""

    picked = Signal(object)
    """By a click or an arrow key."""
    taken = Signal(object)
    """By Enter or a double click."""

    def __init__(self, name: str, inline: bool = False) -> None:
        super().__init__()
        self.inline = inline
        self.rows: Sequence[tuple[str, Detail, T]] = ()
        self.setAccessibleName(name)
        self.setItemDelegate(_Painter(self))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(lambda: self._report(self.picked))
        self.doubleClicked.connect(lambda: self._report(self.taken))

    def load(self, rows: Sequence[tuple[str, Detail, T]]) -> None:
        if [row[0] for row in rows] != [row[0] for row in self.rows]:
            place = self.verticalScrollBar().value()
            with QSignalBlocker(self):
                self.clear()
                self.addItems([row[0] for row in rows])
            self.verticalScrollBar().setValue(place)
        self.rows = rows
        self.viewport().update()

    def current(self) -> T | None:
        return self.rows[self.currentRow()][2] if self.currentRow() >= 0 else None

    def row_height(self) -> int:
        return px(30 if self.inline else 44)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentRow()
        if not is_enter(event):
            super().keyPressEvent(event)
        if is_enter(event) or self.currentRow() != before:
            self._report(self.taken if is_enter(event) else self.picked)

    def _report(self, signal: SignalInstance) -> None:
        """A reload between the press and the release can leave no row current."""
        if self.currentRow() >= 0:
            signal.emit(self.current())


class _Painter(QStyledItemDelegate):
    def __init__(self, view: ItemList[T]) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return QSize(1, self._view.row_height())

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        view, colours = self._view, theme.colours
        name, aside, _ = view.rows[index.row()]
        aside = aside() if callable(aside) else aside
        box = view.visualRect(index)
        if index.row() == view.currentRow():
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.line if view.inline else colours.selected))
            painter.drawRoundedRect(box, px(5), px(5))
        box.adjust(px(8), 0, -px(8), 0)
        if view.inline:
            box = write(painter, box, aside, TextStyle.SMALL, colours.dim, RIGHT)
        else:
            write(
                painter,
                box.adjusted(0, px(22), 0, -px(3)),
                aside,
                TextStyle.SMALL,
                colours.dim,
                LEFT,
            )
            box.adjust(0, px(3), 0, -px(19))
        write(painter, box, name, TextStyle.BODY, colours.text, LEFT)
