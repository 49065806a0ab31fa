"""An editable grid of the rows of one document, such as a shop's stock, with its search field."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from narrator_desk.model.documents import Id
from narrator_desk.model.name_search import NameFinder
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.editable_grid import Check, Column, EditableGrid
from narrator_desk.ui.kit.fields import Text
from narrator_desk.ui.kit.shortcut_key_filter import is_enter

_FEW = 12


class DocumentGrid(EditableGrid):
    def __init__(
        self, desk: Desk, name: str, prompt: str, columns: Sequence[Column], check: Check = str
    ) -> None:
        super().__init__(name, prompt, columns, check)
        self.search = _RowSearch(self)
        self._document: Id | None = None
        self.refused.connect(desk.say)
        desk.typing_ended.connect(self.finish_typing)

    def show_rows(self, document: Id, count: int) -> None:
        another, self._document = document != self._document, document
        self.display(count)
        self.search.reload(count)
        if another:
            self.search.clear()
            self.switch_document(document)


class _RowSearch(Text):
    """The field over a long grid that narrows it to the rows that are sought."""

    def __init__(self, grid: EditableGrid) -> None:
        super().__init__(f"Search the {grid.accessibleName().lower()}")
        self._grid = grid
        self._count = 0
        self._finder: NameFinder[int] | None = None
        self._hidden: set[int] = set()
        self.hide()
        self.textChanged.connect(self._filter)
        # A new row would be hidden as soon as it was typed.
        grid.added.connect(lambda: self.clear())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) or event.key() == Qt.Key.Key_Down:
            self._grid.setFocus()
        else:
            super().keyPressEvent(event)

    def reload(self, count: int) -> None:
        self._count, self._finder = count, None
        self._hidden = set(filter(self._grid.isRowHidden, self._hidden))
        self._filter()

    def _filter(self) -> None:
        grid, rows, text = self._grid, range(self._count), self.text().strip()
        self.setVisible(self._count > _FEW or bool(text) or self.hasFocus())
        found, hidden = [0], set[int]()
        if text:
            self._finder = self._finder or NameFinder((grid.text_of(row), row) for row in rows)
            found = self._finder.find(text)
            hidden = set(rows).difference(found)
        grid.setUpdatesEnabled(False)
        for row in hidden ^ self._hidden:
            grid.setRowHidden(row, row in hidden)
        grid.setUpdatesEnabled(True)
        self._hidden = hidden
        if grid.row() in hidden or (text and self.hasFocus()):
            grid.go_to(found[0] if found else self._count)
