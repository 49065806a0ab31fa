"""The field and menu over a list of documents, which filter it and pin, tag and archive them."""

from collections.abc import Iterable
from functools import partial
from typing import Generic

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from narrator_desk.model.document_filter import DocumentFilter, read_tags, tags_in
from narrator_desk.model.documents import D, Id
from narrator_desk.ui.core import document_actions, tags_and_pins
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.buttons import MenuButton
from narrator_desk.ui.kit.fields import Text
from narrator_desk.ui.kit.layout import column, row
from narrator_desk.ui.kit.popup_menus import MenuItem
from narrator_desk.ui.kit.shortcut_key_filter import is_enter

_FEW = 8


class FilterBar(QWidget, Generic[D]):
    """`tools` go to the right of the search field."""

    filtered = Signal()
    """What is `found` is new."""
    counted = Signal(str)
    """How many are on show, for the pane's caption."""
    wanted = Signal()
    """It is about to take the keyboard, so a pane that has folded it away must show it."""

    def __init__(self, desk: Desk, *tools: QWidget) -> None:
        super().__init__()
        self._desk = desk
        self._filter: DocumentFilter[D] = DocumentFilter()
        self._tag, self._archived = "", False
        self._current_id: Id | None = None
        self.found: list[D] = []
        self.search = Text("Search")
        self.search.textChanged.connect(self._apply_filter)
        self.only = MenuButton("", self._filter_menu, "flat")
        self.tags = Text("Tags, with commas between")
        self.tags.editingFinished.connect(self._end_tagging)
        desk.typing_ended.connect(self._end_tagging)
        self.tags.hide()
        self._tagging: Id | None = None
        self._column = column(row((self.search, 1), self.only, *tools, gap=4), self.tags)
        self.setLayout(self._column)

    def display(self, documents: Iterable[D]) -> None:
        self._filter = DocumentFilter(documents)
        self._apply_filter()

    def set_current(self, id: Id | None) -> None:
        """Say which document the menu acts on."""
        self._current_id = id

    def current(self) -> D | None:
        return next((each for each in self.found if each.id == self._current_id), None)

    def is_needed(self) -> bool:
        """Whether the list is long, or has something left out of it."""
        narrowed = bool(self.search.text() or self._tag or self._archived)
        return narrowed or len(self._filter.documents) > min(len(self.found), _FEW)

    def menu_items(self, document: D) -> list[MenuItem]:
        """What can be done with any document, for a menu."""
        desk, filing = self._desk, document.filing
        archive = "Bring back" if filing.archived else "Archive"
        entries: list[MenuItem] = [
            ("Unpin" if filing.pinned else "Pin", partial(tags_and_pins.pin, desk, document)),
            ("Tags…", partial(self._begin_tagging, document)),
            (archive, partial(tags_and_pins.archive, desk, document)),
            None,
            ("Duplicate", partial(document_actions.duplicate, desk, document)),
        ]
        if desk.documents.lookup(document.id):
            entries.append(("Delete", partial(document_actions.delete, desk, document)))
        return entries

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._tagging:
            self._tagging = None
            self.tags.hide()
        elif not is_enter(event):
            event.ignore()

    def _apply_filter(self) -> None:
        self.found = found = self._filter.matching(self.search.text(), self._tag, self._archived)
        self.filtered.emit()
        only = "Archived" if self._archived else f"#{self._tag[:14]}" if self._tag else "All"
        self.only.set_text(f"{only} ▾", "Show one tag, or the archive")
        whole = len(self._filter.documents)
        self.counted.emit(f"{whole} in all" if len(found) == whole else f"{len(found)} of {whole}")

    def _filter_menu(self) -> list[MenuItem]:
        tags = tags_in(each for each in self._filter.documents if not each.filing.archived)
        entries: list[MenuItem] = [
            ("All", self._narrow),
            *((f"#{tag}", partial(self._narrow, tag)) for tag in tags),
            ("Archived", partial(self._narrow, archived=True)),
        ]
        return [*entries, None, *self.menu_items(marked)] if (marked := self.current()) else entries

    def _narrow(self, tag: str = "", archived: bool = False) -> None:
        self._tag, self._archived = tag, archived
        self._apply_filter()

    def _begin_tagging(self, document: D) -> None:
        self.wanted.emit()
        self._tagging = document.id
        self.tags.setText("".join(f"{tag}, " for tag in document.filing.tags))
        self.tags.show()
        self.tags.setFocus()

    def _end_tagging(self) -> None:
        id, self._tagging = self._tagging, None
        if self.tags.hasFocus():
            (self.focusProxy() or self.search).setFocus()
        self.tags.hide()
        if document := next((each for each in self._filter.documents if each.id == id), None):
            tags_and_pins.tag(self._desk, document, read_tags(self.tags.text()))
