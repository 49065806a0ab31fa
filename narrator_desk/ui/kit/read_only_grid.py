"""Rows and columns to read. Only the cells that have changed are written again."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QTableWidget, QTableWidgetItem

from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.cell_chips import Span
from narrator_desk.ui.kit.labels import tooltip
from narrator_desk.ui.kit.layout import fill_width
from narrator_desk.ui.kit.painting import CENTRE, LEFT, RIGHT
from narrator_desk.ui.kit.right_to_left import left_to_right
from narrator_desk.ui.kit.theme import TextStyle, px
from narrator_desk.ui.kit.timers import single_shot

_NAME = 96
_REST_MS = 400
"""How long an inline grid's rows that are out of view wait for its figures to settle."""


class Cell(NamedTuple):
    text: str
    ink: str = ""
    """A colour of the theme, if not the usual one."""
    hint: str = ""
    typed: str | None = None
    """What its editor starts with, if that is not its text."""
    heat: float = 0
    """How strongly to tint it, from 0 to 1."""
    spans: Sequence[Span] = ()
    """Its text in parts, if an editable grid is to show some as chips."""


class ReadOnlyGrid(QTableWidget):
    """Each row begins with a name. One that is `inline` is as tall as its rows, and only shows."""

    def __init__(self, name: str, inline: bool = False) -> None:
        super().__init__()
        self._inline, self.widest_name = inline, 2 * _NAME
        self.headings: Sequence[str] = ()
        self.rows: Sequence[Sequence[Cell]] = ()
        self._written: dict[int, Sequence[Cell]] = {}
        self._rest_timer = single_shot(self, self._write_rows)
        self.setAccessibleName(name)
        self.setShowGrid(inline)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(px(23))
        self.verticalHeader().setDefaultSectionSize(px(23 if inline else 24))
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        header.setFont(theme.font(TextStyle.SMALL))
        header.setMinimumSectionSize(0 if inline else px(52))
        if inline:
            self.setObjectName("inline")
            self.setEnabled(False)  # The mouse and the keys pass it by.
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            header.setDefaultAlignment(RIGHT)
            header.setFixedHeight(px(23))

    def display(self, headings: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
        """The names have no heading."""
        renamed = headings != self.headings
        self.headings, self.rows = headings, rows
        self.setRowCount(len(rows))
        if renamed:
            self.setColumnCount(len(headings) + 1)
            self.setHorizontalHeaderLabels(["", *headings])
            self._written.clear()
        self._written = {row: cells for row, cells in self._written.items() if row < len(rows)}
        if self._inline:
            self._fit_contents()
            self._write_within(self.viewport().visibleRegion().boundingRect())
            self._rest_timer.start(_REST_MS)
            return
        self._write_rows()
        if renamed:
            metrics = self.horizontalHeader().fontMetrics()
            for column, heading in enumerate(headings, start=1):
                self.setColumnWidth(column, metrics.horizontalAdvance(heading) + px(18))

    def sizeHint(self) -> QSize:
        inline = QSize(self.minimumWidth() + px(_NAME) // 2, self.height())
        return inline if self._inline else super().sizeHint()

    def updateGeometries(self) -> None:
        fill_width(self, 0, *((_NAME, self.widest_name) if self._inline else (100,)))
        super().updateGeometries()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            super().keyPressEvent(event)
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._rest_timer.isActive():
            self._write_within(event.rect())
        super().paintEvent(event)

    def _write_within(self, box: QRect) -> None:
        height = self.verticalHeader().defaultSectionSize()
        self._write_rows(slice(box.top() // height, box.bottom() // height + 1))

    def _write_rows(self, some: slice = slice(None)) -> None:
        for row in range(len(self.rows))[some]:
            cells, old = self.rows[row], self._written.get(row)
            for column, cell in enumerate(cells):
                if (was := old[column] if old else None) != cell:
                    self._write(row, column, cell, was)
            self._written[row] = cells

    def _write(self, row: int, column: int, cell: Cell, old: Cell | None) -> None:
        item = self.item(row, column)
        if not item:
            self.setItem(row, column, item := QTableWidgetItem())
            item.setTextAlignment((RIGHT if self._inline else CENTRE) if column else LEFT)
        item.setText(left_to_right(cell.text))
        if not old or old[1:] != cell[1:]:
            item.setToolTip(tooltip(cell.hint))
            item.setForeground(QColor(getattr(theme.colours, cell.ink or "text")))
            item.setBackground(theme.faded(theme.colours.good, 0.42 * cell.heat))

    def _fit_contents(self) -> None:
        small, body = QFontMetrics(theme.font(TextStyle.SMALL)), QFontMetrics(theme.font())
        width = px(_NAME)
        for column, heading in enumerate(self.headings, start=1):
            texts = {cells[column].text for cells in self.rows}
            widest = max([small.horizontalAdvance(heading), *map(body.horizontalAdvance, texts)])
            self.setColumnWidth(column, widest + px(14))
            width += widest + px(14)
        self.setMinimumWidth(width)
        self.setFixedHeight(px(23) * (len(self.rows) + 1))
