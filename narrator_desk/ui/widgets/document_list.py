"""A list of documents that filters by name and tag, and pins, tags and archives them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from narrator_desk.model.documents import D, Id
from narrator_desk.model.sifting import Sieve, read_tags, tags_in
from narrator_desk.ui import filing, making
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.widgets.buttons import MenuButton, MenuEntry, pop_up
from narrator_desk.ui.widgets.fields import Text
from narrator_desk.ui.widgets.layout import column, row
from narrator_desk.ui.widgets.listing import Listing


class DocumentList(QWidget, Generic[D]):
    """`about` gives the dim words under a name. `tools` go to the right of the search field."""

    picked = Signal(object)
    """By a click or an arrow key."""
    taken = Signal(object)
    """By Enter or a double click."""
    counted = Signal(str)
    """How many are on show, for the pane's caption."""
    wanted = Signal()
    """It is about to take the keyboard, so a pane that has folded it away must show it."""

    def __init__(self, desk: Desk, name: str, about: Callable[[D], str], *tools: QWidget) -> None:
        super().__init__()
        self._desk, self._about = desk, about
        self._sieve: Sieve[D] = Sieve()
        self._tag, self._archived = "", False
        self._marked: Id | None = None
        self.search = Text("Search")
        self.search.textChanged.connect(self._sift)
        self.search.returnPressed.connect(self._pick_first)
        self.only = MenuButton("", self._filters, "flat")
        self.list: Listing[D] = Listing(name)
        self.list.picked.connect(self._pick)
        self.list.taken.connect(self.taken)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._pop)
        self.tags = Text("Tags, with commas between")
        self.tags.editingFinished.connect(self._end_tagging)
        self.tags.hide()
        self._tagging: Id | None = None
        top = row((self.search, 1), self.only, *tools, gap=4)
        self.setLayout(column(top, self.tags, (self.list, 1)))

    def load(self, documents: Iterable[D]) -> None:
        self._sieve = Sieve(documents)
        self._sift()

    def mark(self, id: Id | None) -> None:
        """Highlight the document that is open, if it is on show."""
        self._marked = id
        rows = (n for n, (*_, each) in enumerate(self.list.rows) if each.id == id)
        self.list.setCurrentRow(next(rows, -1))

    def current(self) -> D | None:
        return self.list.current()

    def entries(self, document: D) -> list[MenuEntry]:
        """What can be done with any document, for a menu."""
        desk, filed = self._desk, document.filing
        entries: list[MenuEntry] = [
            ("Unpin" if filed.pinned else "Pin", partial(filing.pin, desk, document)),
            ("Tags…", partial(self._begin_tagging, document)),
            (
                "Bring back" if filed.archived else "Archive",
                partial(filing.archive, desk, document),
            ),
            None,
            ("Duplicate", lambda: desk.open(making.duplicate(desk, document))),
        ]
        if desk.documents.lookup(document.id):
            entries.append(("Delete", partial(making.delete, desk, document)))
        return entries

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.search.hasFocus():
            self._pick_first()
        elif event.key() == Qt.Key.Key_Escape and self._tagging:
            self._tagging = None
            self.tags.hide()
        else:
            event.ignore()

    def _sift(self) -> None:
        found = self._sieve.sift(self.search.text(), self._tag, self._archived)
        self.list.load([(_title(each), partial(self._aside, each), each) for each in found])
        self.mark(self._marked)
        only = "Archived" if self._archived else f"#{self._tag[:14]}" if self._tag else "All"
        self.only.put(f"{only} ▾", "Show one tag, or the archive")
        whole = len(self._sieve.documents)
        self.counted.emit(f"{whole} in all" if len(found) == whole else f"{len(found)} of {whole}")

    def _aside(self, document: D) -> str:
        archived = "Archived" if document.filing.archived else ""
        about = self._about(document)
        said = about.split(" · ")
        tags = " ".join(f"#{tag}" for tag in document.filing.tags if tag not in said)
        return " · ".join(filter(None, (archived, about, tags)))

    def _filters(self) -> list[MenuEntry]:
        tags = tags_in(each for each in self._sieve.documents if not each.filing.archived)
        entries: list[MenuEntry] = [
            ("All", self._narrow),
            *((f"#{tag}", partial(self._narrow, tag)) for tag in tags),
            ("Archived", partial(self._narrow, archived=True)),
        ]
        return [*entries, None, *self.entries(marked)] if (marked := self.current()) else entries

    def _narrow(self, tag: str = "", archived: bool = False) -> None:
        self._tag, self._archived = tag, archived
        self._sift()

    def _pick(self, document: D) -> None:
        self._marked = document.id
        self.picked.emit(document)

    def _pick_first(self) -> None:
        if self.list.rows:
            self.list.setCurrentRow(0)
            self.list.setFocus()
            self._pick(self.list.rows[0][2])

    def _pop(self, at: QPoint) -> None:
        if document := self.current():
            pop_up(self, self.list.mapToGlobal(at), self.entries(document))

    def _begin_tagging(self, document: D) -> None:
        self.wanted.emit()
        self._tagging = document.id
        self.tags.setText("".join(f"{tag}, " for tag in document.filing.tags))
        self.tags.show()
        self.tags.setFocus()

    def _end_tagging(self) -> None:
        id, self._tagging = self._tagging, None
        if self.tags.hasFocus():
            self.list.setFocus()
        self.tags.hide()
        if document := next((each for each in self._sieve.documents if each.id == id), None):
            filing.tag(self._desk, document, read_tags(self.tags.text()))


def _title(document: D) -> str:
    return f"★ {document.name}" if document.filing.pinned else document.name
