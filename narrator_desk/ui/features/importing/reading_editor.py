"""The cells of a file of tables, with what each row and column is taken for. A click changes it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QColor, QCursor, QKeyEvent
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem, QWidget

from narrator_desk.exchange.tables.grid import letter, width
from narrator_desk.exchange.tables.imported_tables import ImportedTables
from narrator_desk.exchange.tables.reading import ColumnUse, Reading, RowUse
from narrator_desk.exchange.tables.table_from_grid import ReadGrid
from narrator_desk.model.tables.mentions import Mention, replace_mentions
from narrator_desk.model.wording import shortened
from narrator_desk.refusal import Refusal
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.fields import Checkbox, Choice
from narrator_desk.ui.kit.labels import Label, caption, hint
from narrator_desk.ui.kit.layout import STRETCH, column, framed, row
from narrator_desk.ui.kit.popup_menus import MenuItem, pop_up
from narrator_desk.ui.kit.shortcut_key_filter import is_enter
from narrator_desk.ui.kit.theme import TextStyle, px

_MOST_ROWS, _MOST_COLUMNS, _ROWS_IN_VIEW = 200, 40, 7
_ROW_HEIGHT, _WIDEST = 23, 240


class ReadingEditor(QWidget):
    changed = Signal()

    def __init__(self, tables: ImportedTables) -> None:
        super().__init__()
        self._tables = tables
        doubtful = (n for n, each in enumerate(tables.grids) if each.reading.notices)
        self._number = next(doubtful, 0)
        self._which = Choice(self._titles, "Table to look at")
        self._which.edited.connect(self._look_at)
        self._split = Choice(tuple(tables.splits), "Split at")
        self._split.edited.connect(self._split_at)
        split = framed(row(caption("Split at"), self._split))
        self._sideways = Checkbox("Sideways", "The file has a column for each result")
        self._sideways.edited.connect(lambda on: self._choose(Reading(sideways=on)))
        self.cells = _Cells()
        self.cells.asked.connect(self._offer)
        self._trouble = Label(ink="bad", wrap=True)
        how = hint("To read a column or a row another way, click it, or press Space on it.")
        bar = row(self._which, split, self._sideways, STRETCH, gap=10)
        self.setLayout(column(bar, self.cells, how, self._trouble, gap=4))
        split.setVisible(len(tables.splits) > 1)
        self._display()

    @property
    def _read(self) -> ReadGrid:
        return self._tables.grids[self._number]

    def _titles(self) -> dict[str, int]:
        return {
            f"{shortened(each.found[0].table.name, 40)}, line {each.grid.lines[0]}": number
            for number, each in enumerate(self._tables.grids)
        }

    def _display(self, trouble: str = "") -> None:
        self._trouble.set_or_hide(trouble)
        self._which.display(self._number)
        self._which.setVisible(len(self._tables.grids) > 1)
        self._split.display(self._tables.split)
        self._sideways.display(self._read.reading.sideways)
        self.cells.display(self._read)

    def _look_at(self, number: int) -> None:
        self._number = number
        self._display()

    def _offer(self, at: QPoint, number: int, across: int) -> None:
        """The uses of a row and of a column. Either may be -1."""
        chosen, items = self._read.chosen, list[MenuItem]()
        for use in ColumnUse if across >= 0 else ():
            reading = chosen._replace(columns={**chosen.columns, across: use})
            items.append((f"Column {letter(across)}: {use}", partial(self._choose, reading)))
        items += [None] if items and number >= 0 else []
        for part in RowUse if number >= 0 else ():
            reading = chosen._replace(rows={**chosen.rows, number: part})
            line = self._read.grid.lines[number]
            items.append((f"Line {line}: {part}", partial(self._choose, reading)))
        pop_up(self, at, items)

    def _choose(self, chosen: Reading) -> None:
        self._change(partial(self._tables.choose, self._number, chosen))

    def _split_at(self, split: str) -> None:
        self._number = 0
        self._change(partial(self._tables.split_at, split))

    def _change(self, change: Callable[[], None]) -> None:
        try:
            change()
        except Refusal as refusal:
            self._display(str(refusal))
        else:
            self._display()
            self.changed.emit()


class _Cells(QTableWidget):
    asked = Signal(QPoint, int, int)
    """Where the narrator has asked about a row of the grid and a column."""

    def __init__(self) -> None:
        super().__init__()
        self._numbers: list[int] = []
        self.setAccessibleName("Cells of the file")
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setStyleSheet(f"QTableView {{ gridline-color: {theme.colours.raised}; }}")
        across, down = self.horizontalHeader(), self.verticalHeader()
        across.setStretchLastSection(True)
        across.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        down.setMinimumSectionSize(px(_ROW_HEIGHT))
        down.setDefaultSectionSize(px(_ROW_HEIGHT))
        down.setSectionResizeMode(down.ResizeMode.Fixed)
        across.sectionClicked.connect(lambda n: self._ask(QCursor.pos(), -1, n))
        down.sectionClicked.connect(lambda n: self._ask(QCursor.pos(), n, -1))
        self.cellClicked.connect(lambda n, across: self._ask(QCursor.pos(), n, across))

    def display(self, read: ReadGrid) -> None:
        """The first rows, and any later one that is not simply a row."""
        grid, reading = read.grid, read.reading
        first = range(min(len(grid.rows), _MOST_ROWS))
        self._numbers = sorted({*first, *reading.rows})[: 2 * _MOST_ROWS]
        uses = [reading.rows.get(n, RowUse.ROW) for n in self._numbers]
        columns = range(min(width(grid.rows), _MOST_COLUMNS))
        self.setRowCount(len(uses))
        self.setColumnCount(len(columns))
        self.setHorizontalHeaderLabels([f"{letter(n)}: {reading.columns[n]} ▾" for n in columns])
        lines = (grid.lines[n] for n in self._numbers)
        self.setVerticalHeaderLabels([f"{n}: {it} ▾" for n, it in zip(lines, uses, strict=True)])
        for place, (number, use) in enumerate(zip(self._numbers, uses, strict=True)):
            for n, text in zip(columns, [*grid.rows[number], *[""] * len(columns)], strict=False):
                self.setItem(place, n, _item(text, use, reading.columns[n]))
        self.resizeColumnsToContents()
        for n in columns:
            self.setColumnWidth(n, min(self.columnWidth(n) + px(12), px(_WIDEST)))
        shown = min(len(uses), _ROWS_IN_VIEW) * px(_ROW_HEIGHT)
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + shown + px(14))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Menu):
            corner = self.visualRect(self.currentIndex()).bottomLeft()
            self._ask(self.viewport().mapToGlobal(corner), self.currentRow(), self.currentColumn())
        elif is_enter(event):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def _ask(self, at: QPoint, place: int, across: int) -> None:
        self.asked.emit(at, self._numbers[place] if place >= 0 else -1, across)


def _item(text: str, row_use: RowUse, column_use: ColumnUse) -> QTableWidgetItem:
    item = QTableWidgetItem(" ".join(replace_mentions(text[:400], Mention.in_words).split()))
    font = theme.font(TextStyle.STRONG if row_use is RowUse.HEADING else TextStyle.BODY)
    left_out = row_use is RowUse.LEFT_OUT or column_use is ColumnUse.LEFT_OUT
    chance = column_use in (ColumnUse.ROLL, ColumnUse.ROLL_END, ColumnUse.WEIGHT)
    ink = "faint" if left_out else "accent_text" if chance and row_use is RowUse.ROW else "text"
    item.setFont(font)
    item.setForeground(QColor(getattr(theme.colours, ink)))
    return item
