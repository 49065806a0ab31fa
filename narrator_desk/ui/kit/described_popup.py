"""A menu whose lines each have a few words to their right, and a description beneath."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPoint, QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QAbstractItemView, QWidget

from narrator_desk.model.wording import shortened
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.item_list import MeasuredRowDelegate
from narrator_desk.ui.kit.painting import RIGHT, draw_text, fill_rounded
from narrator_desk.ui.kit.right_to_left import left_to_right
from narrator_desk.ui.kit.search_popup import SearchPopup
from narrator_desk.ui.kit.theme import TextStyle, px

_WIDTH, _TALLEST, _HEAD, _EDGE = 420, 480, 28, 8
_LETTERS = 300
_WRAPPED = Qt.TextFlag.TextWordWrap


class DescribedItem(NamedTuple):
    text: str
    aside: str
    description: str
    run: Callable[[], object]


class DescribedPopup(SearchPopup):
    """It has a search field only when its lines do not all fit."""

    def __init__(self, parent: QWidget, items: Sequence[DescribedItem]) -> None:
        super().__init__(parent, [each.text for each in items], lambda n: items[n].run())
        self.items = items
        self.list.setUniformItemSizes(False)
        self.list.setItemDelegate(MeasuredRowDelegate(self.list, self._paint_row, self._row_height))
        self.list.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.list.setMouseTracking(True)
        self.search.textChanged.connect(self.list.doItemsLayout)
        self.list.entered.connect(self._point_at)
        whole = sum(map(self._row_height, range(len(items))))
        self.list.setFixedSize(px(_WIDTH), min(whole, px(_TALLEST)) + px(2))
        self.search.setVisible(whole > px(_TALLEST))

    def open_at(self, at: QPoint, current: int = 0) -> None:
        self.setFixedSize(self.sizeHint())
        super().open_at(at, current)
        if self.search.isHidden():
            self.setFocus()

    def _point_at(self, index: QModelIndex) -> None:
        self.list.setAutoScroll(False)
        self.list.setCurrentRow(index.row())
        self.list.setAutoScroll(True)

    def _item(self, row: int) -> DescribedItem:
        # Qt may measure a row while the list is being filled with others.
        return self.items[self.list.rows[row][2] if row < len(self.list.rows) else 0]

    def _description(self, row: int) -> tuple[str, QRect]:
        """With the room that it takes in its row."""
        text = left_to_right(shortened(" ".join(self._item(row).description.split()), _LETTERS))
        room = QRect(px(_EDGE), px(_HEAD - 2), px(_WIDTH - 4 * _EDGE), 0)
        metrics = QFontMetrics(theme.font(TextStyle.SMALL))
        room.setHeight(metrics.boundingRect(room, _WRAPPED, text).height() + px(6) if text else 0)
        return text, room

    def _row_height(self, row: int) -> int:
        return px(_HEAD) + self._description(row)[1].height()

    def _paint_row(self, painter: QPainter, row: int) -> None:
        colours, box = theme.colours, self.list.visualItemRect(self.list.item(row))
        if row == self.list.currentRow():
            fill_rounded(painter, box, colours.line, px(5))
        item, (text, room) = self._item(row), self._description(row)
        head = QRect(box.x() + px(_EDGE), box.y(), box.width() - 2 * px(_EDGE), px(_HEAD))
        head = draw_text(painter, head, item.aside, TextStyle.SMALL, colours.accent_text, RIGHT)
        draw_text(painter, head, item.text, TextStyle.BODY, colours.text)
        painter.setFont(theme.font(TextStyle.SMALL))
        painter.setPen(QColor(colours.dim))
        painter.drawText(room.translated(box.topLeft()), _WRAPPED, text)
