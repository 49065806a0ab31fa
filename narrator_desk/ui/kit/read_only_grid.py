"""A table of figures to read. It is painted, so that hundreds of rows can change at once."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.painting import LEFT, RIGHT, write
from narrator_desk.ui.kit.theme import TextStyle, px

_ROW = 23
_NAME = 96


class GridRow(Struct, frozen=True):
    name: str
    cells: Sequence[str]
    ink: str = ""
    heat: Sequence[float] = ()
    """How strongly to tint each cell, from 0 to 1."""


class ReadOnlyGrid(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.headings: Sequence[str] = ()
        self.entries: Sequence[GridRow] = ()
        self._widths: list[int] = []

    def load(self, headings: Sequence[str], entries: Sequence[GridRow]) -> None:
        self.headings, self.entries = headings, entries
        small, body = (QFontMetrics(theme.font(type)) for type in (TextStyle.SMALL, TextStyle.BODY))
        columns = zip(headings, *(each.cells for each in entries), strict=True)
        self._widths = [
            max([small.horizontalAdvance(heading), *map(body.horizontalAdvance, set(cells))])
            + px(14)
            for heading, *cells in columns
        ]
        self.setFixedHeight(px(_ROW) * (len(entries) + 1))
        self.setMinimumWidth(px(_NAME) + sum(self._widths))
        lines = (", ".join((each.name, *each.cells)) for each in entries)
        self.setAccessibleDescription("\n".join((", ".join(headings), *lines)))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(self.minimumWidth() + px(_NAME) // 2, self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, height = theme.colours, px(_ROW)
        first, last = event.rect().top() // height, event.rect().bottom() // height
        with QPainter(self) as painter:
            self._row(painter, 0, GridRow("", self.headings), TextStyle.SMALL, colours.dim)
            for number in range(max(first, 1), min(last, len(self.entries)) + 1):
                self._row(painter, number, self.entries[number - 1], TextStyle.BODY, colours.text)

    def _row(
        self, painter: QPainter, number: int, entry: GridRow, type: TextStyle, ink: str
    ) -> None:
        top, height = number * px(_ROW), px(_ROW)
        left = min(self.width() - sum(self._widths), px(2 * _NAME))
        write(painter, QRect(0, top, left, height), entry.name, type, entry.ink or ink, LEFT)
        for place, (text, width) in enumerate(zip(entry.cells, self._widths, strict=True)):
            cell = QRect(left, top, width, height)
            if entry.heat:
                tint = theme.faded(theme.colours.good, 0.42 * entry.heat[place])
                painter.fillRect(cell.adjusted(1, 1, 0, 0), tint)
            write(painter, cell.adjusted(0, 0, -px(4), 0), text, type, ink, RIGHT)
            left += width
