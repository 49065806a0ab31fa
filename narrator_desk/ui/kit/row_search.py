"""The field over a long ledger that narrows it to the rows that are sought."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from narrator_desk.model.name_search import NameFinder
from narrator_desk.ui.kit.editable_grid import EditableGrid
from narrator_desk.ui.kit.fields import Text
from narrator_desk.ui.kit.keys import is_enter

_FEW = 12


class RowSearch(Text):
    def __init__(self, ledger: EditableGrid) -> None:
        super().__init__(f"Search the {ledger.accessibleName().lower()}")
        self._ledger = ledger
        self._count = 0
        self._finder: NameFinder[int] | None = None
        self._hidden: set[int] = set()
        self.hide()
        self.textChanged.connect(self._sift)
        ledger.loaded.connect(self._reload)
        # A new row would be hidden as soon as it was typed.
        ledger.added.connect(lambda: self.clear())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) or event.key() == Qt.Key.Key_Down:
            self._ledger.setFocus()
        else:
            super().keyPressEvent(event)

    def _reload(self, count: int) -> None:
        self._count, self._finder = count, None
        self._hidden = set(filter(self._ledger.isRowHidden, self._hidden))
        self._sift()

    def _sift(self) -> None:
        ledger, rows, text = self._ledger, range(self._count), self.text().strip()
        self.setVisible(self._count > _FEW or bool(text) or self.hasFocus())
        found, hidden = [0], set[int]()
        if text:
            self._finder = self._finder or NameFinder((ledger.text_of(row), row) for row in rows)
            found = self._finder.find(text)
            hidden = set(rows).difference(found)
        ledger.hide_rows(hidden - self._hidden, self._hidden - hidden)
        self._hidden = hidden
        if ledger.row() in hidden or (text and self.hasFocus()):
            ledger.go_to(found[0] if found else self._count)
