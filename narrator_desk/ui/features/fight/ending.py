"""A fight's ending, under the turn order: what happened, who is left, and the loot."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from narrator_desk.campaign import fight_endings, loot, roster
from narrator_desk.campaign.fight_endings import FATES
from narrator_desk.campaign.map import rooms
from narrator_desk.campaign.reinforcements import head_count
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Member, Standing
from narrator_desk.model.events import Noted
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.link_buttons import LinkButtons
from narrator_desk.ui.core.widgets.loot_buttons import LootButtons
from narrator_desk.ui.kit.labels import Label
from narrator_desk.ui.kit.layout import STRETCH, column, divider, scrolled
from narrator_desk.ui.kit.popup_menus import MenuItem
from narrator_desk.ui.kit.theme import TextStyle
from narrator_desk.ui.kit.widget_pool import WidgetPool


class Ending(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.title, self.account = Label("", TextStyle.STRONG, wrap=True), Label(wrap=True)
        self.survivors = LinkButtons("What became of")
        self.carried = LootButtons(desk, "They carried")
        self.rooms = WidgetPool(column(gap=8), lambda _: LootButtons(desk))
        parts = self.title, self.account, self.survivors, self.carried, self.rooms.layout
        self.setLayout(column(divider(), scrolled(column(*parts, STRETCH, gap=8, margin=8)), gap=0))

    def display(self, fight: Encounter) -> None:
        documents = self._desk.documents
        self.title.setText(f"After the fight: {fight.name}")
        self.account.setText("\n".join(fight_endings.account(documents, fight)))
        left = fight_endings.survivors(documents, fight)
        groups = [("All of them", left)] if len(left) > 1 else []
        groups += ((documents.get(each.creature, Creature).name, [each]) for each in left)
        self.survivors.display(
            [
                self.survivors.with_menu(n, name, "Its fate", [*self._fates(fight, who)])
                for n, (name, who) in enumerate(groups)
            ]
        )
        self.carried.show_loot(loot.of_the_beaten(documents, (m.creature for m in fight.roster)))
        found = [(room.title, loot.in_key(room)) for room in rooms.fought_in(documents, fight)]
        for buttons, (title, piles) in self.rooms.paired([each for each in found if each[1]]):
            buttons.lead.set_or_hide(f"In {title}")
            buttons.show_loot(piles)

    def _fates(self, fight: Encounter, members: list[Member]) -> Iterator[MenuItem]:
        desk, ids = self._desk, [each.creature for each in members]

        def settle(draft: Draft, standing: Standing) -> None:
            roster.set_standing(draft, fight.id, ids, standing)
            draft.tell(Noted(f"{FATES[standing]}: {head_count(draft, members)}."))

        for standing, fate in FATES.items():
            if any(each.standing is not standing for each in members):
                yield fate, partial(desk.do, fate, partial(settle, standing=standing))
        npc = desk.documents.get(ids[0], Creature)
        if len(ids) == 1 and npc.role is Role.EXTRA:
            keep = partial(roster.keep_as_individual, id=npc.id)
            yield None
            yield "Keep as a named individual…", partial(desk.offer, f"Keep {npc.name}", keep)
