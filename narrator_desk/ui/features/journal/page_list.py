"""The journal's pages, in their folders. A search looks through them all."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView

from narrator_desk.model.document_filter import starred_name
from narrator_desk.model.documents import Id
from narrator_desk.model.journal import Note, Page
from narrator_desk.model.name_search import sort_key
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.document_list import DocumentList
from narrator_desk.ui.kit.item_list import Detail

_INDENT = "\u2003"


class Folder(Page, frozen=True, kw_only=True):
    """A row of the list, whose id is its path. It is never stored."""


class PageList(DocumentList[Page]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Pages", _about)
        self._unfolded: set[str] = set()
        self._revealed: tuple[Id, str] | None = None
        """The page that its folders were last opened for."""
        self.list.itemClicked.connect(self._toggle_current)
        self.list.installEventFilter(self)

    def set_current(self, id: Id | None) -> None:
        page = next((each for each in self.found if each.id == id), None)
        self._current_id, wanted = id, (page.id, page.folder) if page else None
        if page and wanted != self._revealed and self.list.inline:
            self._revealed = wanted
            self._unfolded.update(_paths_to(page.folder))
            self._show_rows()
        self._highlight(id)

    def current(self) -> Page | None:
        return None if isinstance(row := self.list.current(), Folder) else row

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Enter opens or closes a folder, Right opens it, and Left closes it or goes up to it."""
        row = self.list.current()
        if not (event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and row):
            return False
        is_folder, left = isinstance(row, Folder), event.key() == Qt.Key.Key_Left
        is_open = is_folder and row.id in self._unfolded
        enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_folder and (enter or (left if is_open else event.key() == Qt.Key.Key_Right)):
            self._toggle_current()
        elif left and row.folder and self.list.inline:
            self._highlight(row.folder)
        else:
            return False
        return True

    def _fill_list(self) -> None:
        narrowed = self.search.text().strip() or self._tag or self._archived
        in_folders = not narrowed and any(page.folder for page in self.found)
        if in_folders != self.list.inline:
            self.list.inline, self._revealed = in_folders, None
            self.list.display([])  # Its rows change their height.
        self._show_rows()
        self.set_current(self._current_id)

    def _show_rows(self) -> None:
        flat = ((starred_name(each), partial(self._detail, each), each) for each in self.found)
        self.list.display([*(self._tree() if self.list.inline else flat)])

    def _tree(self) -> Iterator[tuple[str, Detail, Page]]:
        """What is pinned comes first, wherever it is kept."""
        pages: dict[str, list[Page]] = {}
        for page in self.found:
            pages.setdefault(page.folder, []).append(page)
        counts = Counter[str]()
        for folder, held in pages.items():
            counts.update(dict.fromkeys(_paths_to(folder), len(held)))
        inner: dict[str, list[str]] = {}
        for path in sorted(counts, key=sort_key):
            inner.setdefault(path.rpartition("/")[0], []).append(path)

        def within(folder: str, indent: str) -> Iterator[tuple[str, Detail, Page]]:
            for path in inner.get(folder, ()):
                name, is_open = path.rpartition("/")[2], path in self._unfolded
                row = Folder(id=path, name=name, folder=folder)
                yield f"{indent}{'▾' if is_open else '▸'} {name}", str(counts[path]), row
                yield from within(path, indent + _INDENT) if is_open else ()
            unpinned = (each for each in pages.get(folder, ()) if not each.filing.pinned)
            yield from (_row(page, indent) for page in unpinned)

        yield from (_row(page, "") for page in self.found if page.filing.pinned)
        yield from within("", "")

    def _highlight(self, id: Id | None) -> None:
        row = next((n for n, each in enumerate(self.list.rows) if each[2].id == id), -1)
        if row != self.list.currentRow():
            self.list.setCurrentRow(row)
            if row >= 0:
                self.list.scrollToItem(
                    self.list.item(row), QAbstractItemView.ScrollHint.EnsureVisible
                )

    def _toggle_current(self) -> None:
        if isinstance(folder := self.list.current(), Folder):
            self._unfolded ^= {folder.id}
            self._show_rows()
            self._highlight(folder.id)

    def _pick(self, document: Page) -> None:
        if not isinstance(document, Folder):
            super()._pick(document)


def _about(page: Page) -> str:
    kind = "" if page.folder and isinstance(page, Note) else page.about()
    return " · ".join(filter(None, (page.folder, kind)))


def _row(page: Page, indent: str) -> tuple[str, Detail, Page]:
    return indent + starred_name(page), "", page


def _paths_to(folder: str) -> list[str]:
    return [*accumulate(folder.split("/"), "{}/{}".format)] if folder else []
