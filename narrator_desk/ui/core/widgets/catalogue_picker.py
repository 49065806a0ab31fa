"""A list to search and choose from, beside all that there is to read about the marked row."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Generic

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from narrator_desk.model.document_filter import DocumentFilter
from narrator_desk.model.documents import D, Id
from narrator_desk.ui.kit.buttons import Button, ButtonPool
from narrator_desk.ui.kit.fields import Checkbox, Choice, Text
from narrator_desk.ui.kit.item_list import ItemList
from narrator_desk.ui.kit.layout import STRETCH, Flow, column, framed, row, scrolled
from narrator_desk.ui.kit.shortcut_key_filter import is_enter
from narrator_desk.ui.kit.text_card import CardSection, TextCard

_SHORTEST_WORD = 4


class CataloguePicker(QWidget, Generic[D]):
    """Edits the id of the one that is chosen. `about` gives the dim words under a name."""

    edited = Signal(object)
    confirmed = Signal()
    """By Enter or a double click, when there is only one to choose."""

    def __init__(
        self, noun: str, about: Callable[[D], str], describe: Callable[[D], Sequence[CardSection]]
    ) -> None:
        super().__init__()
        self._about, self._describe = about, describe
        self._filter: DocumentFilter[D] = DocumentFilter()
        self._current_id: Id | None = None
        self.search, self.card = Text(f"Search {noun}"), TextCard()
        self.list: ItemList[D] = ItemList(noun.capitalize())
        self.search.textChanged.connect(self._show)
        self.list.picked.connect(self._pick)
        self.list.taken.connect(self._confirm)
        self._card_column = column((scrolled(column(self.card, STRETCH, margin=10)), 1))
        self._list_column = column(self.search, (self.list, 1))
        self._whole = column(row((self._list_column, 5), (self._card_column, 5)))
        self.setLayout(self._whole)

    def offer(self, documents: Iterable[D]) -> None:
        if (offered := DocumentFilter(documents)).documents != self._filter.documents:
            self._filter = offered

    def display(self, id: Id) -> None:
        self._current_id = id
        self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Down or Enter goes from the search to the best match, or with no words to the choice."""
        if self.search.hasFocus() and (is_enter(event) or event.key() == Qt.Key.Key_Down):
            unmarked = self.list.currentRow() < 0
            self.list.setFocus()
            if self.list.rows and (self.search.text() or unmarked):
                self._pick(self.list.rows[0][2])
        else:
            event.ignore()

    def _pick(self, document: D) -> None:
        self.edited.emit(document.id)

    def _confirm(self, document: D) -> None:
        self.confirmed.emit()

    def _found(self) -> list[D]:
        """By name, and then by the words under it, such as `level 1`."""
        typed = self.search.text().strip().casefold()
        found = {each.id: each for each in self._filter.matching(typed)}
        others = self._filter.matching() if len(typed) >= _SHORTEST_WORD else ()
        found |= {each.id: each for each in others if typed in self._about(each).casefold()}
        return list(found.values())

    def _title(self, document: D) -> str:
        return document.name

    def _show(self) -> None:
        found = self._found()
        self.list.display([(self._title(each), partial(self._about, each), each) for each in found])
        current = next((n for n, e in enumerate(found) if e.id == self._current_id), -1)
        self.list.setCurrentRow(current)
        known = (each for each in (*found, *self._filter.documents) if each.id == self._current_id)
        self._show_card(next(known, None))

    def _show_card(self, document: D | None) -> None:
        self.card.display(self._describe(document) if document else [_NOTHING_MARKED])


class Narrowing(QWidget, Generic[D]):
    """Keeps a list to one group, such as a path, and to what can be taken now."""

    changed = Signal()

    def __init__(
        self, noun: str, groups: Callable[[D], Iterable[str]], can_take: Callable[[D], bool]
    ) -> None:
        super().__init__()
        self._noun, self._groups, self._can_take = noun, groups, can_take
        self._group = ""
        self._choice = Choice(name=noun.capitalize())
        self._now = Checkbox("Can take now", "Only what it meets the needs of, and has points for")
        self._choice.edited.connect(self._choose)
        self._now.edited.connect(lambda _on: self.changed.emit())
        self.setLayout(row((self._choice, 1), self._now))

    def offer(self, documents: Iterable[D]) -> None:
        names = sorted({group for each in documents for group in self._groups(each)})
        self._choice.options = {f"Any {self._noun}": ""} | {name: name for name in names}
        self._choice.display(self._group)

    def passes(self, document: D, taken: bool) -> bool:
        """What is taken already stays in view, so that it can be put back."""
        if self._group and self._group not in self._groups(document):
            return False
        return taken or not self._now.isChecked() or self._can_take(document)

    def _choose(self, group: str) -> None:
        self._group = group
        self.changed.emit()


class MultiPicker(CataloguePicker[D]):
    """Edits a tuple of those that are taken. `by_name` makes one that is not in the list."""

    def __init__(
        self,
        noun: str,
        about: Callable[[D], str],
        describe: Callable[[D], Sequence[CardSection]],
        by_name: Callable[[str], D] | None = None,
    ) -> None:
        super().__init__(noun, about, describe)
        self._by_name = by_name
        self._taken: tuple[D, ...] = ()
        self._take = Button("Take", lambda: self._toggle(self.list.current()))
        self._buttons = ButtonPool(Flow(gap=4), "pill")
        self._card_column.addWidget(self._take)
        self._whole.addWidget(framed(self._buttons.layout))
        self._narrowing: Narrowing[D] | None = None

    def narrow_by(self, narrowing: Narrowing[D]) -> None:
        self._narrowing = narrowing
        self._list_column.addWidget(narrowing)
        narrowing.changed.connect(self._show)

    def listed(self) -> list[D]:
        """Those that the search and the narrowing leave."""
        return [each for each in self._found() if each.id]

    def display(self, taken: tuple[D, ...]) -> None:  # type: ignore[override]
        self._taken = taken
        self._buttons.display(
            (f"{e.name} ×", "Put it back", partial(self._toggle, e)) for e in taken
        )
        self._show()

    def _pick(self, document: D) -> None:
        self._current_id = document.id
        self._show()

    def _confirm(self, document: D) -> None:
        self._toggle(document)

    def _toggle(self, document: D | None) -> None:
        if document:
            others = tuple(each for each in self._taken if each.name != document.name)
            self.edited.emit(others if self._is_taken(document) else (*others, document))

    def _is_taken(self, document: D) -> bool:
        return any((each.id, each.name) == (document.id, document.name) for each in self._taken)

    def _found(self) -> list[D]:
        found, typed = super()._found(), self.search.text().strip()
        new = typed and all(each.name.casefold() != typed.casefold() for each in found)
        if narrowing := self._narrowing:
            narrowing.offer(self._filter.documents)
            found = [each for each in found if narrowing.passes(each, self._is_taken(each))]
        return [*found, self._by_name(typed)] if self._by_name and new else found

    def _title(self, document: D) -> str:
        return f"✓ {document.name}" if self._is_taken(document) else document.name

    def _show_card(self, document: D | None) -> None:
        super()._show_card(document)
        self._take.setEnabled(self.list.currentRow() >= 0)
        self._take.set_text("Put back" if document and self._is_taken(document) else "Take")


_NOTHING_MARKED = CardSection("", [("", "Click one to read it. Double-click, or Enter, takes it.")])
