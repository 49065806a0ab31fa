"""The bestiary with its faces, hung from a button, to add to the fight by a click."""

from functools import partial

from PySide6.QtCore import QPoint

from narrator_desk.campaign import fights
from narrator_desk.limits import CREATURES_IN_ENCOUNTER
from narrator_desk.model.creatures import Creature
from narrator_desk.model.document_filter import name_and_tags
from narrator_desk.model.encounters import Side
from narrator_desk.model.name_search import name_key
from narrator_desk.ui.core.available_documents import npcs
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.avatar import paint_in_list
from narrator_desk.ui.kit.fields import Choice, Number
from narrator_desk.ui.kit.item_list import Detail
from narrator_desk.ui.kit.labels import caption
from narrator_desk.ui.kit.layout import STRETCH, framed, row
from narrator_desk.ui.kit.search_popup import SearchPopup
from narrator_desk.ui.kit.theme import px

SIDES = {"Enemy": Side.ENEMY, "Ally": Side.PARTY, "Neutral": Side.NEUTRAL}
_ROWS = 8


def pick_creature(desk: Desk, at: QPoint | None = None) -> None:
    window = desk.window
    CreaturePicker(desk).open_at(at or window.mapToGlobal(QPoint(px(20), px(90))))


class CreaturePicker(SearchPopup):
    """A number before the name says how many, and a name that is not there makes someone new."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._creatures = [each for each in npcs(desk) if not each.filing.archived]
        self._new: Creature | None = None
        self.count = Number(1, CREATURES_IN_ENCOUNTER, name="How many")
        self.side = Choice(SIDES, name="Side")
        self.side.display(Side.ENEMY)
        super().__init__(desk.window, [name_and_tags(e) for e in self._creatures], self._add)
        self.search.setPlaceholderText("Search, or name someone new")
        self.list.inline = False
        self.list.setFixedHeight(self.list.row_height() * _ROWS)
        self.list.paint_picture = lambda painter, box, number: paint_in_list(
            desk, painter, box, self._creature(number)
        )
        self.setMinimumWidth(px(320))
        self.layout().addWidget(framed(row(caption("How many"), self.count, STRETCH, self.side)))

    def rows(self, text: str) -> list[tuple[str, Detail, int]]:
        count, _, rest = text.partition(" ")
        if count.isdecimal():
            self.count.display(int(count[:4]))
        name = (rest if count.isdecimal() else text).strip()
        found = [(self._creatures[number], number) for _, _, number in super().rows(name)]
        summary = self._desk.system.creatures.summary
        rows: list[tuple[str, Detail, int]] = [(e.name, partial(summary, e), n) for e, n in found]
        if name and all(name_key(each.name) != name_key(name) for each, _ in found):
            self._new = self._desk.system.creatures.new_npc(name)
            rows.append((name, "Someone new, with plain figures", len(self._creatures)))
        return rows

    def _creature(self, number: int) -> Creature:
        is_new = number == len(self._creatures)
        return self._new if self._new and is_new else self._creatures[number]

    def _add(self, number: int) -> None:
        creature, count, side = self._creature(number), self.count.value(), self.side.value()
        add = partial(fights.add, creature=creature, count=count, side=side)
        self._desk.offer(f"Add {creature.name}", add)
