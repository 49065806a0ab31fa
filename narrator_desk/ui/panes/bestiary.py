"""The campaign's statblocks and named NPCs, and those that come with the desk."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from narrator_desk.campaign import fights, roster
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.names import Finder
from narrator_desk.ui import making
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.panes.pane import Pane
from narrator_desk.ui.stock import npcs
from narrator_desk.ui.widgets.buttons import Button
from narrator_desk.ui.widgets.fields import Text
from narrator_desk.ui.widgets.layout import column, row
from narrator_desk.ui.widgets.listing import Listing


class BestiaryPane(Pane):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._finder: Finder[Creature] = Finder(())
        self.search = Text("Search")
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._open_first)
        self.list: Listing[Creature] = Listing("Bestiary")
        self.list.picked.connect(desk.open)
        self.list.taken.connect(self._prepare)
        new = Button("New", lambda: making.statblock(desk, self.search.text().strip()))
        self.prepare = Button("Add to encounter", self._prepare, "primary", "Or double-click it")
        self.fight = Button("To the table", self._fight, hint="Join the fight, or start one")
        foot = row((self.prepare, 1), self.fight)
        self.setLayout(column(row((self.search, 1), new), (self.list, 1), foot, margin=8))

    def refresh(self) -> None:
        self._finder = Finder((each.name, each) for each in npcs(self.desk))
        self._filter()

    def follow_narrator(self) -> None:
        opened = self.desk.opened
        shown = (
            n for n, (*_, each) in enumerate(self.list.rows) if opened and each.id == opened.id
        )
        self.list.setCurrentRow(next(shown, -1))
        for button in self.prepare, self.fight:
            button.setEnabled(self.list.currentRow() >= 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self._open_first()
        else:
            event.ignore()

    def _filter(self) -> None:
        found = self._finder.find(self.search.text())
        self.list.load([(each.name, partial(self._about, each), each) for each in found])
        self.captioned.emit(str(len(found)))
        self.follow_narrator()

    def _about(self, creature: Creature) -> str:
        named = "Individual · " if creature.role is Role.INDIVIDUAL else ""
        return named + self.desk.system.creatures.summary(creature)

    def _open_first(self) -> None:
        if self.list.rows:
            self.desk.open(self.list.rows[0][2])
            self.list.setFocus()

    def _prepare(self) -> None:
        desk, creature = self.desk, self.list.current()
        if creature and not desk.documents.find(desk.preparing, Encounter):
            making.encounter(desk)
        if creature and (encounter := desk.preparing):
            desk.do(f"Add {creature.name}", lambda draft: roster.enlist(draft, encounter, creature))

    def _fight(self) -> None:
        if creature := self.list.current():
            self.desk.offer(f"Add {creature.name}", lambda draft: fights.add(draft, creature))
            self.desk.say(f"{creature.name} is on the table.")
