"""A list of documents that filters by name and tag, and pins, tags and archives them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from narrator_desk.model.document_filter import starred_name
from narrator_desk.model.documents import D, Id
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.document_drag import start_drag
from narrator_desk.ui.core.widgets.filter_bar import FilterBar
from narrator_desk.ui.kit.item_list import ItemList
from narrator_desk.ui.kit.popup_menus import pop_up


class DocumentList(FilterBar[D]):
    """`about` gives the dim words under a name."""

    picked = Signal(object)
    """By a click or an arrow key."""
    taken = Signal(object)
    """By Enter or a double click."""

    def __init__(self, desk: Desk, name: str, about: Callable[[D], str], *tools: QWidget) -> None:
        super().__init__(desk, *tools)
        self._about = about
        self.filtered.connect(self._fill_list)
        self.search.returnPressed.connect(self._pick_first)
        self.list: ItemList[D] = ItemList(name)
        self.list.picked.connect(self._pick)
        self.list.taken.connect(self.taken)
        self.list.dragged.connect(partial(start_drag, self.list))
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._show_menu)
        self._column.addWidget(self.list, 1)
        self.setFocusProxy(self.list)

    def set_current(self, id: Id | None) -> None:
        """Highlight the document that is open, if it is on show."""
        super().set_current(id)
        self.list.setCurrentRow(next((n for n, each in enumerate(self.found) if each.id == id), -1))

    def current(self) -> D | None:
        return self.list.current()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.search.hasFocus():
            self._pick_first()
        else:
            super().keyPressEvent(event)

    def _fill_list(self) -> None:
        rows = [(starred_name(each), partial(self._detail, each), each) for each in self.found]
        self.list.display(rows)
        self.set_current(self._current_id)

    def _detail(self, document: D) -> str:
        archived = "Archived" if document.filing.archived else ""
        about = self._about(document)
        parts = about.split(" · ")
        tags = " ".join(f"#{tag}" for tag in document.filing.tags if tag not in parts)
        return " · ".join(filter(None, (archived, about, tags)))

    def _pick(self, document: D) -> None:
        self._current_id = document.id
        self.picked.emit(document)

    def _pick_first(self) -> None:
        if self.list.rows:
            self.list.setCurrentRow(0)
            self.list.setFocus()
            self._pick(self.list.rows[0][2])

    def _show_menu(self, at: QPoint) -> None:
        if document := self.current():
            pop_up(self, self.list.mapToGlobal(at), self.menu_items(document))
