"""Editors of what a page holds beside its text: links, words and reputations."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from narrator_desk.model.creatures import unretired
from narrator_desk.model.document_filter import read_tags
from narrator_desk.model.documents import Document, Id, distinct_names
from narrator_desk.model.name_search import NameFinder
from narrator_desk.ui.core import available_documents
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.link_buttons import LinkButtons, link_to
from narrator_desk.ui.kit.buttons import ButtonSpec
from narrator_desk.ui.kit.fields import Number, ParsedText, Text
from narrator_desk.ui.kit.labels import ElidedLabel
from narrator_desk.ui.kit.layout import Flow, column, row
from narrator_desk.ui.kit.theme import px
from narrator_desk.ui.kit.widget_pool import WidgetPool


class Links(QWidget):
    """Edits a tuple of ids. One whose document is deleted is kept, unseen, for Undo's sake."""

    edited = Signal(object)

    def __init__(self, desk: Desk, prompt: str, suits: Callable[[Document], bool]) -> None:
        super().__init__()
        self._desk, self._suits = desk, suits
        self._ids: tuple[Id, ...] = ()
        self.chips, self.adder = LinkButtons(), Text(prompt)
        self.adder.textEdited.connect(lambda: self.adder.suggest(self._choices()))
        # Queued, so that a suggestion taken with Enter is in the field first.
        self.adder.returnPressed.connect(self._add, Qt.ConnectionType.QueuedConnection)
        self.adder.edited.connect(self._take_suggestion)
        self.setLayout(column(self.chips, self.adder, gap=4))

    def display(self, value: Iterable[Id]) -> None:
        self._ids, chips = tuple(value), list[ButtonSpec]()
        for document in filter(None, map(available_documents.lookup(self._desk), self._ids)):
            unlink = partial(self._propose, [id for id in self._ids if id != document.id])
            chips += link_to(self._desk, document), ("×", f"Unlink {document.name}", unlink)
        self.chips.display(chips)

    def _propose(self, ids: Sequence[Id]) -> None:
        self.edited.emit(tuple(ids))

    def _choices(self) -> dict[str, Id]:
        suitable = filter(self._suits, available_documents.named(self._desk))
        return distinct_names(each for each in suitable if each.id not in self._ids)

    def _take_suggestion(self) -> None:
        """A suggestion that is clicked sets the text, which typing alone never does."""
        if not self.adder.isModified():
            self._add()

    def _add(self) -> None:
        name, choices = self.adder.text().strip(), self._choices()
        if not name:
            return
        found = [choices[name]] if name in choices else NameFinder(choices.items()).find(name, 1)
        if found:
            self.adder.clear()
            self._propose([*self._ids, *found])
        else:
            self._desk.say(f"Nothing that fits here is called {name}.")


class Link(Links):
    """Edits one id, or none."""

    def display(self, value: Iterable[Id] | None) -> None:
        super().display([value] if isinstance(value, str) else [])
        self.adder.setVisible(self.chips.isHidden())

    def _propose(self, ids: Sequence[Id]) -> None:
        self.edited.emit(ids[-1] if ids else None)


def word_list(placeholder: str) -> ParsedText:
    """Edits a tuple of words, written with commas between."""
    return ParsedText(read_tags, ", ".join, placeholder)


class Reputations(QWidget):
    """Edits how someone regards each character."""

    edited = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._scores: Mapping[Id, int] = {}
        self._fields = WidgetPool(Flow(gap=8), lambda _: _ReputationField(self._set))
        self.setLayout(self._fields.layout)

    def display(self, value: Mapping[Id, int]) -> None:
        self._scores = value
        for field, character in self._fields.paired(unretired(self._desk.documents)):
            field.display(character, value.get(character.id, 0))

    def _set(self, id: Id, regard: int) -> None:
        self.edited.emit({key: n for key, n in {**self._scores, id: regard}.items() if n})


class _ReputationField(QWidget):
    def __init__(self, propose: Callable[[Id, int], None]) -> None:
        super().__init__()
        self._id = ""
        self.name, self.regard = ElidedLabel(), Number(-99, 99, 56)
        self.name.setMaximumWidth(px(110))
        self.regard.edited.connect(lambda regard: propose(self._id, regard))
        self.setLayout(row(self.name, self.regard, gap=4))

    def display(self, character: Document, regard: int) -> None:
        self._id = character.id
        self.name.setText(character.name)
        self.regard.setAccessibleName(f"Reputation of {character.name}")
        self.regard.display(regard)
