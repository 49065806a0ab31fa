"""A list of all that can be printed or shared, to tick."""

from collections.abc import Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QListWidget, QWidget

from narrator_desk.model.documents import CAMPAIGN, Document, Documents, Id, by_name
from narrator_desk.model.name_search import NameFinder
from narrator_desk.ui.features.sharing.pdf_png_and_pack_exports import name_of
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Choice, Text
from narrator_desk.ui.kit.layout import STRETCH, column, row
from narrator_desk.ui.kit.shortcut_key_filter import is_enter

_EVERYTHING = "Everything"


def _kind(document: Document) -> str:
    noun = "character" if document.id == CAMPAIGN else document.kind_name
    return noun.capitalize() or "In a fight"


class DocumentPicker(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.ticked: dict[Id, None] = {}
        """In the order in which they were ticked, which is the order in print."""
        self._offered: list[Document] = []
        self._shown: list[Document] = []
        self.search, self.list = Text("Search"), _Ticks()
        self._kinds = Choice(lambda: [_EVERYTHING, *sorted(set(map(_kind, self._offered)))], "Kind")
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(lambda: self._toggle(0))
        self._kinds.edited.connect(self._filter)
        self.list.toggled.connect(self._toggle)
        every = Button("Tick all", lambda: self._tick([*self.ticked, *(e.id for e in self._shown)]))
        foot = row(every, Button("Tick none", lambda: self._tick(())), STRETCH)
        self.setLayout(column(row((self.search, 1), self._kinds), (self.list, 1), foot))

    def display(self, documents: Documents, ticked: Iterable[Id]) -> None:
        """Those that are ticked come first. The archive is left out."""
        first = [each for id in ticked if (each := documents.lookup(id))]
        self.ticked = dict.fromkeys(each.id for each in first)
        rest = by_name(e for e in documents.all(Document) if e.kind_name and not e.filing.archived)
        rest = [documents.campaign, *sorted(rest, key=_kind)]
        self._offered = first + [each for each in rest if each.id not in self.ticked]
        self._kinds.display(self._kinds.currentText() or _EVERYTHING)
        self._filter()

    def _filter(self) -> None:
        kind = self._kinds.currentText()
        shown = [each for each in self._offered if kind in (_EVERYTHING, _kind(each))]
        if words := self.search.text().strip():
            finder = NameFinder((" #".join((name_of(e), *e.filing.tags)), e) for e in shown)
            shown = finder.find(words)
        self._shown = shown
        self.list.clear()
        self.list.addItems([f"{name_of(e)}  ·  {e.kind_name}".removesuffix("  ·  ") for e in shown])
        self._show_ticks()

    def _toggle(self, number: int) -> None:
        if 0 <= number < len(self._shown):
            id = self._shown[number].id
            kept = [each for each in self.ticked if each != id]
            self._tick(kept if id in self.ticked else [*kept, id])

    def _tick(self, ids: Iterable[Id]) -> None:
        self.ticked = dict.fromkeys(ids)
        self._show_ticks()
        self.changed.emit()

    def _show_ticks(self) -> None:
        for number, document in enumerate(self._shown):
            on = document.id in self.ticked
            state = Qt.CheckState.Checked if on else Qt.CheckState.Unchecked
            self.list.item(number).setCheckState(state)


class _Ticks(QListWidget):
    """The whole row is the box."""

    toggled = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("What to print or share")
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.toggled.emit(self.indexAt(event.position().toPoint()).row())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) or event.key() == Qt.Key.Key_Space:
            self.toggled.emit(self.currentRow())
        else:
            super().keyPressEvent(event)
