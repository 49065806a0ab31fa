"""Rows and columns that are typed into like a spreadsheet, with a blank row to add to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QStringListModel, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QLineEdit,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from narrator_desk.refusal import Refusal
from narrator_desk.ui.kit import theme, unsent_text
from narrator_desk.ui.kit.cell_chips import SPANS, ChipDelegate, Spans
from narrator_desk.ui.kit.fields import completer
from narrator_desk.ui.kit.item_list import Index
from narrator_desk.ui.kit.labels import tooltip
from narrator_desk.ui.kit.layout import fill_width
from narrator_desk.ui.kit.read_only_grid import Cell
from narrator_desk.ui.kit.shortcut_key_filter import KeyFilter, is_enter
from narrator_desk.ui.kit.theme import px
from narrator_desk.ui.kit.timers import single_shot

Check = Callable[[str], object]
"""It may refuse a new row."""
_ROOT = QModelIndex()
_Role, _Flag = Qt.ItemDataRole, Qt.ItemFlag
_ROLES = _Role.DisplayRole, _Role.EditRole, _Role.ForegroundRole, _Role.ToolTipRole, SPANS
_MOST_WRAPPED = 120
_NEW_LINE = "⏎"
_INVALID_HINT = "The desk cannot read this. Mend it, or rub it out to get back what was there."


@dataclass(frozen=True)
class Column:
    """Its functions are given a row's number. `edit` may refuse what was typed."""

    title: str
    show: Callable[[int], Cell]
    edit: Callable[[int, str], object] | None = None
    width: int = 0
    """Nothing for the main column, which takes the room that is left."""
    tick: Callable[[int], object] | None = None
    """For a column of marks, which a click or Space turns on and off."""
    suggest: Callable[[], Sequence[str]] | None = None
    """Names with which typing is completed."""


class EditableGrid(QTableView):
    added = Signal(int, object)
    """Lines of text, and the row that they go before."""
    removed = Signal(object)
    """The numbers of some rows."""
    refused = Signal(str)
    moved = Signal()
    """The keyboard is on another row."""

    def __init__(
        self, name: str, prompt: str, columns: Sequence[Column], check: Check = str
    ) -> None:
        super().__init__()
        self.columns, self.check = columns, check
        self._main = next(n for n, column in enumerate(columns) if not column.width)
        self._model = _GridModel(self, prompt, self._main)
        self.setModel(self._model)
        self.setItemDelegate(_CellDelegate(self))
        self.setAccessibleName(name)
        unsent_text.set_scope(self, "cells")
        KeyFilter(self, wheel=True)
        triggers = self.EditTrigger
        typing = triggers.AnyKeyPressed | triggers.EditKeyPressed
        self.setEditTriggers(triggers.DoubleClicked | typing)
        self.setStyleSheet(f"QTableView {{ gridline-color: {theme.colours.raised}; }}")
        self.setMinimumSize(px(300), px(104))
        self.setTabKeyNavigation(False)
        self._lay_out_headers()
        self.clicked.connect(self._click)
        self.selectionModel().currentRowChanged.connect(lambda: self.moved.emit())

    def display(self, count: int) -> None:
        self._model.resize(count)
        if not self.currentIndex().isValid():
            self.go_to(0)
        self._wrap()

    def text_of(self, row: int) -> str:
        return self.columns[self._main].show(row).text

    def show_column(self, title: str, shown: bool) -> None:
        self.setColumnHidden([column.title for column in self.columns].index(title), not shown)

    def row(self) -> int | None:
        """The row that the keyboard is on, unless that is the blank one."""
        number = self.currentIndex().row()
        return number if 0 <= number < self._model.count else None

    def is_on_main(self) -> bool:
        return self.currentIndex().column() == self._main

    def go_to(self, row: int) -> None:
        self.setCurrentIndex(self._model.index(min(row, self._model.count), self._main))

    def editor(self) -> QLineEdit | None:
        """The field of the cell that is being typed into."""
        editing = self.state() == self.State.EditingState
        editor = self.indexWidget(self.currentIndex()) if editing else None
        return editor if isinstance(editor, QLineEdit) else None

    def finish_typing(self, keep: bool = True) -> None:
        """Close the cell that is being typed into, if there is one."""
        if editor := self.editor():
            if keep:
                self.commitData(editor)
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def switch_document(self, document: str) -> None:
        """The rows are another document's, so what was being typed has no place among them."""
        self.finish_typing(keep=False)
        unsent_text.set_document(self, document)
        self._model.recall()
        self.go_to(0)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._model.recall()

    def updateGeometries(self) -> None:
        fill_width(self, self._main, least=130)
        super().updateGeometries()

    def event(self, event: QEvent) -> bool:
        # Paste adds rows here, where elsewhere it imports.
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and _is_own(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index, row = self.currentIndex(), self.row()
        before = self._model.count if row is None else row
        if event.matches(QKeySequence.StandardKey.Paste):
            lines = QApplication.clipboard().text().splitlines()
            self.added.emit(before, [line.strip() for line in lines if line.strip()])
        elif event.key() == Qt.Key.Key_Insert:
            self.added.emit(before, [""])
            self.go_to(before)
        elif event.key() == Qt.Key.Key_Delete:
            rows = {each.row() for each in self.selectedIndexes()} - {self._model.count}
            self.removed.emit(rows)
        elif event.key() == Qt.Key.Key_Space and self.columns[index.column()].tick:
            self._click(index)
        elif not is_enter(event):
            super().keyPressEvent(event)
        elif self.state() != self.State.EditingState and index.flags() & _Flag.ItemIsEditable:
            self.edit(index)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter goes on to the row below, so that a list can be typed straight down."""
        super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            below = self.moveCursor(self.CursorAction.MoveDown, Qt.KeyboardModifier.NoModifier)
            if below.flags() & _Flag.ItemIsEditable:
                self.setCurrentIndex(below)

    def _wrap(self) -> None:
        """Long text takes more lines, where there are few enough rows to measure them all."""
        if self._model.count <= _MOST_WRAPPED:
            self.resizeRowsToContents()

    def _lay_out_headers(self) -> None:
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(px(26))
        self.verticalHeader().setMinimumSectionSize(px(26))
        self.verticalHeader().setMaximumSectionSize(px(80))
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        header = self.horizontalHeader()
        # Later, since a column can be shown or hidden before the new rows have been counted.
        wrapping = single_shot(self, self._wrap)
        header.sectionResized.connect(lambda: wrapping.start())
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setMinimumSectionSize(px(30))
        for number, column in enumerate(self.columns):
            header.resizeSection(number, px(column.width))

    def _click(self, index: Index) -> None:
        if index.row() == self._model.count:
            self.go_to(index.row())
            self.edit(self.currentIndex())
        elif index.isValid() and (tick := self.columns[index.column()].tick):
            tick(index.row())


class _GridModel(QAbstractTableModel):
    def __init__(self, grid: EditableGrid, prompt: str, main: int) -> None:
        super().__init__(grid)
        self.count = 0
        self._rows = 1
        """With the blank one."""
        self._grid, self._columns = grid, grid.columns
        self._prompt, self._main = prompt, main
        self._refused: dict[str, str] = {}

    def recall(self) -> None:
        """What could not be read stays in its cell, marked, until it is mended or rubbed out."""
        self._refused = unsent_text.recall_all(self._grid)
        self._grid.viewport().update()

    def resize(self, count: int) -> None:
        """Rows come and go at the end, so that the keyboard stays where it is."""
        # The count changes first, since Qt asks about the rows that are going while they go.
        before, self.count = self.count, count
        if count > before:
            self.beginInsertRows(_ROOT, before + 1, count)
            self._rows = count + 1
            self.endInsertRows()
        elif count < before:
            self.beginRemoveRows(_ROOT, count + 1, before)
            self._rows = count + 1
            self.endRemoveRows()
        self._grid.viewport().update()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._rows

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self._columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        across = orientation == Qt.Orientation.Horizontal and role == _Role.DisplayRole
        return self._columns[section].title if across else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return _Flag.NoItemFlags
        blank = index.row() >= self.count
        editable = index.column() == self._main if blank else self._columns[index.column()].edit
        plain = _Flag.ItemIsEnabled | _Flag.ItemIsSelectable
        return plain | _Flag.ItemIsEditable if editable else plain

    def data(self, index: Index, role: int = 0) -> object:
        if role not in _ROLES:
            return None
        cell = self._saved(index)
        if self._refused and (typed := self._refused.get(self._key(index))):
            cell = Cell(f"⚠ {typed}", "bad", _INVALID_HINT, typed)
        if role == SPANS:
            return Spans(cell.spans) if len(cell.spans) > 1 else None
        if role == _Role.ForegroundRole:
            return QColor(getattr(theme.colours, cell.ink or "text"))
        if role == _Role.ToolTipRole:
            return tooltip(cell.hint)
        text = cell.typed if role == _Role.EditRole and cell.typed is not None else cell.text
        return text.replace("\n", _NEW_LINE)

    def setData(self, index: Index, value: object, role: int = 0) -> bool:
        if value == self.data(index, _Role.EditRole):
            return False
        text = str(value).replace(_NEW_LINE, "\n").strip()
        key, refused = self._key(index), ""
        try:
            if text or key not in self._refused:
                self._save(index, text)
        except Refusal as refusal:
            refused = text
            self._grid.refused.emit(str(refusal))
        unsent_text.remember(self._grid, refused, key)
        self.recall()
        return True

    def _save(self, index: Index, text: str) -> None:
        if index.row() >= self.count:
            self._grid.check(text)
            self._grid.added.emit(self.count, [text])
        elif edit := self._columns[index.column()].edit:
            edit(index.row(), text)

    def _saved(self, index: Index) -> Cell:
        if index.row() < self.count:
            return self._columns[index.column()].show(index.row())
        return Cell(self._prompt if index.column() == self._main else "", "faint", typed="")

    def _key(self, index: Index) -> str:
        """By what its row says, since rows move."""
        if index.row() >= self.count:
            return f"{index.column()}"
        return f"{index.column()}/{self._grid.text_of(index.row())}/{self._saved(index).text}"


class _CellDelegate(ChipDelegate):
    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent)
        editor.setStyleSheet("padding: 0; border-radius: 0;")
        grid = self.parent()
        suggest = grid.columns[index.column()].suggest if isinstance(grid, EditableGrid) else None
        if names := suggest() if suggest else ():
            editor.setCompleter(completer(QStringListModel(list(names), editor), editor))
            editor.returnPressed.connect(self._finish_under_suggestions)
        return editor

    def _finish_under_suggestions(self) -> None:
        """Keys reach the field by way of its open suggestions, and so pass the delegate by."""
        editor = self.sender()
        if isinstance(editor, QLineEdit) and (popup := editor.completer().popup()).isVisible():
            popup.hide()
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, self.EndEditHint.SubmitModelCache)


def whole_number(text: str, least: int = 0) -> int:
    if not (text.isdecimal() and len(text) < 7 and int(text) >= least):
        raise Refusal(f"Type a whole number from {least} to 999,999.")
    return int(text)


def _is_own(event: QKeyEvent) -> bool:
    return event.matches(QKeySequence.StandardKey.Paste) or event.key() == Qt.Key.Key_Delete
