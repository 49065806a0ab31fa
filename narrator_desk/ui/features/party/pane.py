"""The figures that a narrator keeps asking the players for."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QTableWidget, QTableWidgetItem

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.session import Change
from narrator_desk.model.creatures import Creature, Presence, characters
from narrator_desk.model.document_filter import starred_name
from narrator_desk.model.documents import Campaign, Id
from narrator_desk.model.effects import Condition
from narrator_desk.model.wording import short_list
from narrator_desk.ui.core import fight_keys
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.core.widgets.filter_bar import FilterBar
from narrator_desk.ui.features.fight.encounter_commands import party_check
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.empty_state import EmptyState
from narrator_desk.ui.kit.fields import MaybeNumber, Segments, Text
from narrator_desk.ui.kit.keys import is_enter
from narrator_desk.ui.kit.labels import tip
from narrator_desk.ui.kit.layout import Flow, column, fill_width, framed
from narrator_desk.ui.kit.painting import CENTRE, LEFT
from narrator_desk.ui.kit.theme import TextStyle, px
from narrator_desk.ui.kit.unsent_text import set_scope


class PartyPane(Pane):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._ids: list[Id] = []
        self.table, self.sifter = _Table(), FilterBar[Creature](desk)
        self.sifter.sifted.connect(self._list)
        self.table.clicked.connect(self._select)
        self.table.doubleClicked.connect(lambda: desk.command_wanted.emit("Edit the sheet"))
        self.empty = _empty(desk)
        self.name = Text("Add a character")
        self.name.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.health = MaybeNumber(desk.system.health_word)
        self.defence = MaybeNumber(desk.system.defence_word or "")
        fields = {"name": self.name, "health": self.health, "defence": self.defence}
        for key, field in fields.items():
            set_scope(field, f"new_character.{key}")
            field.returnPressed.connect(self._add)
        check = Button("Party check", partial(party_check, desk))
        self._foot = framed(
            Flow(self.name, self.health, self.defence, Button("Add", self._add), check)
        )
        parts = self.sifter, (self.table, 1), (self.empty, 1), self._foot
        self.setLayout(column(*parts, gap=2))
        self.layout().setContentsMargins(px(8), px(4), px(8), px(6))
        self.defence.setVisible(bool(desk.system.defence_word))

    def concerns(self, change: Change) -> bool:
        party = self.desk.documents.campaign.party_order
        shared = any(change.touched(Campaign)) or any(change.touched(Condition))
        return shared or any(id in change.after for id in party)

    def refresh(self) -> None:
        everyone = sorted(
            characters(self.desk.documents), key=lambda c: c.presence is Presence.RETIRED
        )
        self.empty.stand_in(not everyone, self.table)
        self.sifter.load(everyone)
        present = sum(character.presence is Presence.PRESENT for character in everyone)
        self.captioned.emit(f"{present} present" if everyone else "")

    def _list(self) -> None:
        self._ids = [character.id for character in self.sifter.found]
        self.table.setRowCount(len(self._ids))
        for number, character in enumerate(self.sifter.found):
            self._show(number, character)
        self.follow_narrator()
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def follow_narrator(self) -> None:
        self.sifter.mark(next((id for id in self._ids if id in self.desk.selection), None))
        for number, id in enumerate(self._ids):
            for column_number in range(self.table.columnCount()):
                if cell := self.table.item(number, column_number):
                    cell.setSelected(id in self.desk.selection)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.table.hasFocus():
            self._select()
            fight_keys.handle(self.desk, event)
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
        self.sifter.setVisible(roomy or self.sifter.is_needed())

    def _show(self, number: int, character: Creature) -> None:
        creatures = self.desk.system.creatures
        facts = creatures.facts(self.desk.documents, character.id)[:6]
        if self.table.columnCount() != len(facts) + 2:
            self.table.head(["", *(fact.name for fact in facts), ""])
        about = f"{character.name}\n{creatures.summary(character)}\nDouble-click for the sheet."
        cells = (
            (starred_name(character), about),
            *((fact.shown, fact.explanation) for fact in facts),
        )
        present = character.presence is Presence.PRESENT
        for place, (text, explanation) in enumerate(cells):
            self.table.write(number, place, text, explanation, dim=not present)
        presence = self.table.cellWidget(number, len(cells))
        if not isinstance(presence, Segments):
            presence = Segments(Presence, "segment")
            presence.edited.connect(partial(self._set_presence, number))
            presence.load(character.presence)
            self.table.setCellWidget(number, len(cells), presence)
            self.table.setColumnWidth(len(cells), presence.sizeHint().width())
        presence.load(character.presence)

    def _select(self) -> None:
        numbers = sorted({index.row() for index in self.table.selectedIndexes()})
        self.desk.select(self._ids[number] for number in numbers)

    def _set_presence(self, number: int, presence: Presence) -> None:
        id = self._ids[number]
        step = f"{self.desk.documents.get(id, Creature).name} is {presence.label.lower()}"
        self.desk.do(step, lambda draft: document_edits.set_presence(draft, id, presence))

    def _add(self) -> None:
        """A list that was pasted makes a character of each line."""
        if names := [*filter(None, map(str.strip, self.name.text().splitlines()))]:
            make = self.desk.system.creatures.new_character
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
        Button("Import sheets…", lambda: desk.command_wanted.emit("Import files…")),
    )


class _Table(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Party")
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(px(24))
        self.verticalHeader().setDefaultSectionSize(px(24))
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setFont(theme.font(TextStyle.SMALL))

    def head(self, names: list[str]) -> None:
        header = self.horizontalHeader()
        self.setColumnCount(len(names))
        self.setHorizontalHeaderLabels(names)
        header.setMinimumSectionSize(px(52))
        for place, name in enumerate(names[1:], start=1):
            self.setColumnWidth(place, header.fontMetrics().horizontalAdvance(name) + px(18))

    def updateGeometries(self) -> None:
        fill_width(self, 0, least=100)
        super().updateGeometries()

    def write(self, number: int, place: int, text: str, explanation: str, dim: bool) -> None:
        cell = self.item(number, place)
        if not cell:
            self.setItem(number, place, cell := QTableWidgetItem())
            cell.setTextAlignment(CENTRE if place else LEFT)
        cell.setText(text)
        cell.setToolTip(tip(explanation))
        cell.setForeground(QColor(theme.colours.faint if dim else theme.colours.text))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            super().keyPressEvent(event)
        event.ignore()
