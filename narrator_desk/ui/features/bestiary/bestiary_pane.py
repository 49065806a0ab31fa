"""The campaign's statblocks and named NPCs, and those that come with the desk."""

from functools import partial

from narrator_desk.campaign import fights, roster
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.encounters import Encounter
from narrator_desk.ui.core import document_actions
from narrator_desk.ui.core.available_documents import npcs
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.core.widgets.avatar import paint_in_list
from narrator_desk.ui.core.widgets.document_list import DocumentList
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.layout import column, row


class BestiaryPane(Pane):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        new = Button(
            "New", lambda: document_actions.statblock(desk, self.npcs.search.text().strip())
        )
        self.npcs: DocumentList[Creature] = DocumentList(desk, "Bestiary", self._about, new)
        self.npcs.list.paint_picture = partial(paint_in_list, desk)
        self.npcs.picked.connect(desk.open)
        self.npcs.taken.connect(self._prepare)
        self.npcs.counted.connect(self.captioned)
        self.prepare = Button("To encounter", self._prepare, "primary", "Or double-click it")
        self.fight = Button("Join the fight", self._fight, hint="Or start one")
        foot = row((self.prepare, 1), self.fight)
        generate = Button("Generate a statblock…", self._generate, hint="From a name and a role")
        self.setLayout(column((self.npcs, 1), generate, foot, margin=8))
        self.npcs.counted.connect(self._enable)

    def refresh(self) -> None:
        self.npcs.display(npcs(self.desk))
        self.follow_narrator()

    def follow_narrator(self) -> None:
        self.npcs.set_current(self.desk.opened.id if self.desk.opened else None)
        self._enable()

    def _enable(self) -> None:
        for button in self.prepare, self.fight:
            button.setEnabled(self.npcs.list.currentRow() >= 0)

    def _about(self, creature: Creature) -> str:
        named = "Individual · " if creature.role is Role.INDIVIDUAL else ""
        return named + self.desk.system.creatures.summary(creature)

    def _generate(self) -> None:
        self.desk.run("generate statblock", self.npcs.search.text().strip())

    def _prepare(self) -> None:
        desk, creature = self.desk, self.npcs.current()
        if creature and not desk.documents.find(desk.preparing, Encounter):
            document_actions.encounter(desk)
        if creature and (encounter := desk.preparing):
            step = f"Add {creature.name}"
            desk.do(step, lambda draft: roster.add_to_roster(draft, encounter, creature))

    def _fight(self) -> None:
        if creature := self.npcs.current():
            self.desk.say(f"{creature.name} is on the table.")  # Unless a refusal replaces it.
            self.desk.offer(f"Add {creature.name}", lambda draft: fights.add(draft, creature))
