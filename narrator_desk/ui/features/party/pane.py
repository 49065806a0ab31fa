"""The figures that a narrator keeps asking the players for."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.session import Change
from narrator_desk.model.creatures import Creature, Presence, characters
from narrator_desk.model.document_filter import starred_name
from narrator_desk.model.documents import Campaign, Id
from narrator_desk.model.effects import Condition
from narrator_desk.model.wording import short_list
from narrator_desk.rules.system import KeyFigure
from narrator_desk.ui.core import selection_keys
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.core.widgets.filter_bar import FilterBar
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.empty_state import EmptyState
from narrator_desk.ui.kit.fields import OptionalNumber, Segments, Text
from narrator_desk.ui.kit.labels import hint
from narrator_desk.ui.kit.layout import Flow, column, framed
from narrator_desk.ui.kit.read_only_grid import Cell, ReadOnlyGrid
from narrator_desk.ui.kit.shortcut_key_filter import is_enter
from narrator_desk.ui.kit.theme import px
from narrator_desk.ui.kit.unsent_text import set_scope

_NAME_AND_MARGINS, _FEWEST_WORDS = 120, 85


class PartyPane(Pane):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._ids: list[Id] = []
        self._worded = range(0)
        """The columns that hold words."""
        self.grid, self.filter_bar = ReadOnlyGrid("Party"), FilterBar[Creature](desk)
        self.filter_bar.filtered.connect(self._fill_grid)
        self.grid.clicked.connect(self._select)
        self.grid.doubleClicked.connect(lambda: desk.run("edit sheet"))
        self.empty = _empty(desk)
        self.name = Text("Add a character")
        self.name.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.health = OptionalNumber(desk.system.health_word)
        self.defence = OptionalNumber(desk.system.defence_word or "")
        fields = {"name": self.name, "health": self.health, "defence": self.defence}
        for key, field in fields.items():
            set_scope(field, f"new_character.{key}")
            field.returnPressed.connect(self._add)
        check = Button("Party check", partial(desk.run, "party check"))
        add = Button("Add", self._add)
        self._foot = framed(Flow(self.name, self.health, self.defence, add, check))
        self.to_choose = hint()
        parts = self.filter_bar, (self.grid, 1), (self.empty, 1), self.to_choose, self._foot
        self.setLayout(column(*parts, gap=2))
        self.layout().setContentsMargins(px(8), px(4), px(8), px(6))
        self.defence.setVisible(bool(desk.system.defence_word))

    def concerns(self, change: Change) -> bool:
        party = self.desk.documents.campaign.party_order
        shared = any(change.touched(Campaign)) or any(change.touched(Condition))
        return shared or any(id in change.after for id in party)

    def refresh(self) -> None:
        everyone = list(characters(self.desk.documents))
        everyone.sort(key=lambda each: each.presence is Presence.RETIRED)
        self.empty.show_if(not everyone, self.grid)
        self.filter_bar.display(everyone)
        present = sum(character.presence is Presence.PRESENT for character in everyone)
        self.captioned.emit(f"{present} present" if everyone else "")

    def _fill_grid(self) -> None:
        found, creatures = self.filter_bar.found, self.desk.system.creatures
        self._ids = [character.id for character in found]
        figures = [creatures.key_figures(self.desk.documents, id)[:6] for id in self._ids]
        worded = list(self._words(found[0])) if found else []
        headings = self.grid.headings
        if found:
            headings = [*worded, *(each.name for each in figures[0]), ""]
        self.grid.display(headings, list(map(self._cells, found, figures)))
        self._worded = range(1, len(worded) + 1)
        for number, character in enumerate(found):
            self._show_presence(number, len(headings), character)
        self.follow_narrator()
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def follow_narrator(self) -> None:
        selected = next((id for id in self._ids if id in self.desk.selection), None)
        self.filter_bar.set_current(selected)
        for number, id in enumerate(self._ids):
            for column_number in range(self.grid.columnCount()):
                if cell := self.grid.item(number, column_number):
                    cell.setSelected(id in self.desk.selection)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.grid.hasFocus():
            self._select()
            selection_keys.handle(self.desk, event)
        elif not is_enter(event):
            event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._select()
        self.desk.menu_wanted.emit(event.globalPos())

    def _fit(self) -> None:
        """In a low pane the figures come first, and the rows around them give way."""
        adding = self._foot.isAncestorOf(QApplication.focusWidget() or self)
        self._foot.setVisible(adding or self.height() >= px(66 + 24 * len(self._ids)))
        roomy = bool(self._ids) and self.height() >= px(160 + 24 * len(self._ids))
        self.filter_bar.setVisible(roomy or self.filter_bar.is_needed())
        documents, lines = self.desk.documents, []
        if self.height() >= px(160 + 42 * len(self._ids)):
            listed = filter(None, (documents.find(id, Creature) for id in self._ids))
            lines = [self.desk.system.still_to_choose(documents, each) for each in listed]
        self.to_choose.set_or_hide("\n".join(filter(None, lines)))
        if self._worded:
            self._fit_words()

    def _fit_words(self) -> None:
        """Words share the room that the figures leave. Short of that, the last figures give way."""
        grid, last = self.grid, self.grid.columnCount() - 1
        for number in self._worded:
            grid.resizeColumnToContents(number)
        wanted = {number: grid.columnWidth(number) for number in self._worded}
        room = self.width() - px(_NAME_AND_MARGINS) - grid.columnWidth(last)
        fits, least = True, len(wanted) * px(_FEWEST_WORDS)
        for number in range(self._worded.stop, last):
            grid.showColumn(number)
            fits = fits and (
                number == self._worded.stop or room - grid.columnWidth(number) >= least
            )
            grid.setColumnHidden(number, not fits)
            room -= grid.columnWidth(number)
        for done, number in enumerate(sorted(wanted, key=wanted.__getitem__)):
            share = max(room // (len(wanted) - done), px(_FEWEST_WORDS))
            grid.setColumnWidth(number, min(wanted[number], share))
            room -= grid.columnWidth(number)

    def _cells(self, character: Creature, figures: Sequence[KeyFigure]) -> list[Cell]:
        summary = self.desk.system.creatures.summary(character)
        ink = "" if character.presence is Presence.PRESENT else "faint"
        about = f"{character.name}\n{summary}\nDouble-click for the sheet."
        name = Cell(starred_name(character), ink, about)
        words = (Cell(text or "–", ink, text) for text in self._words(character).values())
        return [name, *words, *(Cell(each.shown, ink, each.explanation) for each in figures)]

    def _words(self, character: Creature) -> Mapping[str, str]:
        return self.desk.system.party.columns(character) if self.desk.system.party else {}

    def _show_presence(self, number: int, last: int, character: Creature) -> None:
        presence = self.grid.cellWidget(number, last)
        if not isinstance(presence, Segments):
            presence = Segments(Presence, "segment")
            presence.edited.connect(partial(self._set_presence, number))
            presence.display(character.presence)
            self.grid.setCellWidget(number, last, presence)
            self.grid.setColumnWidth(last, presence.sizeHint().width())
        presence.display(character.presence)

    def _select(self) -> None:
        numbers = sorted({index.row() for index in self.grid.selectedIndexes()})
        self.desk.select(self._ids[number] for number in numbers)

    def _set_presence(self, number: int, presence: Presence) -> None:
        id = self._ids[number]
        step = f"{self.desk.documents.get(id, Creature).name} is {presence.label.lower()}"
        self.desk.do(step, lambda draft: document_edits.set_presence(draft, id, presence))

    def _add(self) -> None:
        """A list that was pasted makes a character of each line."""
        if names := [*filter(None, map(str.strip, self.name.text().splitlines()))]:
            make = partial(self.desk.system.new_character, self.desk.documents)
            made = [make(name, self.health.number(), self.defence.number()) for name in names]
            step = f"Add {short_list(names, 3)}"
            self.desk.do(step, lambda draft: [document_edits.save(draft, each) for each in made])
            for field in self.name, self.health, self.defence:
                field.clear()
        self.name.setFocus()


def _empty(desk: Desk) -> EmptyState:
    if not desk.system.sheets:
        return EmptyState("The party goes here. Type a name below.")
    return EmptyState(
        "The party goes here. Drop your players’ sheets on this window, or type a name below.",
        Button("Import sheets…", lambda: desk.run("import files")),
        Button("Create a character…", lambda: desk.run("create character")),
    )
