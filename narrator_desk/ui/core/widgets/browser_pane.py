"""A pane that lists one kind of document beside the one that is open."""

from collections.abc import Sequence
from typing import Generic

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from narrator_desk.model.documents import D, Document, Id
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.core.widgets.document_list import DocumentList
from narrator_desk.ui.kit.layout import column, row, scrolled
from narrator_desk.ui.kit.tab_order import fix_tab_order
from narrator_desk.ui.kit.theme import px


class BrowserPane(Pane, Generic[D]):
    def __init__(self, desk: Desk, name: str, *tools: QWidget) -> None:
        super().__init__(desk)
        self.shown: D | None = None
        self._wanted: Id | None = None
        self.list: DocumentList[D] = DocumentList(desk, name, self.about, *tools)
        self.list.picked.connect(self.open)
        self.list.search.textChanged.connect(self._follow_search)

    def documents(self) -> Sequence[D]:
        raise NotImplementedError

    def about(self, document: D) -> str:
        raise NotImplementedError

    def show_document(self) -> None:
        raise NotImplementedError

    def set_editor(self, *beside: QWidget) -> None:
        self.setLayout(row(self.list, (scrolled(column(*beside)), 1), gap=10, margin=8))
        fix_tab_order(self)

    def open(self, document: Document) -> None:
        self.desk.typing_ended.emit()
        self._wanted = document.id
        self.refresh()
        if not self.list.current():
            self.list.search.clear()

    def refresh(self) -> None:
        documents = self.documents()
        first = next((each for each in documents if not each.filing.archived), None)
        self.shown = next((each for each in documents if each.id == self._wanted), first)
        self._wanted = self._wanted or (first.id if first else None)
        self.list.display(documents)
        self.list.set_current(self.shown.id if self.shown else None)
        self.captioned.emit(self.shown.name if self.shown else "")
        self.show_document()

    def _follow_search(self) -> None:
        """What is open is always in the list, so that no button acts on something unseen."""
        if not self.list.current() and self.list.list.rows:
            self.open(self.list.list.rows[0][2])

    def resizeEvent(self, event: QResizeEvent) -> None:
        place_list(self, self.list)


def place_list(pane: QWidget, documents: QWidget) -> None:
    """Keep a pane's list to its left, or above when the pane is narrow and tall."""
    layout, width = pane.layout(), pane.width()
    assert isinstance(layout, QBoxLayout)
    above = width < px(600) and pane.height() > px(230)
    layout.setDirection(layout.Direction.TopToBottom if above else layout.Direction.LeftToRight)
    beside = min(max(width // 4, px(190)), px(280), width // 3)
    documents.setMinimumWidth(0 if above else beside)
    documents.setMaximumSize(*((width, px(84)) if above else (beside, pane.height())))
