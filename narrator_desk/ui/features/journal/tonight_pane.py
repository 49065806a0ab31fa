"""The Tonight pane: the evening's plan, or the key to the room that the party is in."""

from functools import partial
from itertools import chain

from PySide6.QtGui import QResizeEvent

from narrator_desk.campaign import evenings_and_quests
from narrator_desk.campaign.map.rooms import Room, rooms_of
from narrator_desk.model import places
from narrator_desk.model.document_filter import DocumentFilter, starred_name
from narrator_desk.model.documents import Document, by_name
from narrator_desk.model.journal import Page, SessionPlan, evenings_of
from narrator_desk.model.journal_links import linked
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.room_areas import room_of
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.core.widgets.link_buttons import LinkButtons
from narrator_desk.ui.features.journal import commands
from narrator_desk.ui.features.journal.editor_with_toolbar import PageText
from narrator_desk.ui.features.journal.room_buttons import play_button
from narrator_desk.ui.features.journal.room_key import RoomKey
from narrator_desk.ui.kit.buttons import Button, MenuButton
from narrator_desk.ui.kit.empty_state import EmptyState
from narrator_desk.ui.kit.fields import Segments
from narrator_desk.ui.kit.layout import STRETCH, column, framed, row, scrolled, show_only
from narrator_desk.ui.kit.popup_menus import MenuItem
from narrator_desk.ui.kit.theme import px


class TonightPane(Pane):
    shows = (Document,)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.text, self.chips = PageText(desk), LinkButtons()
        self.evening = Button("", self._toggle_evening)
        plans = MenuButton("⋯", self._menu_items, hint="Show it, or choose another plan")
        person = Button("Improvise", partial(desk.run, "improvise"), hint="Improvise a person (I)")
        top = row((self.evening, 1), person, plans, gap=4)
        self._links = scrolled(column(self.chips, STRETCH))
        self.empty = EmptyState(
            "The plan for tonight’s game appears here.",
            Button("New session plan", partial(commands.new_plan, desk)),
            Button("Generate a plan…", partial(desk.run, "generate plan")),
        )
        self._plan = framed(column(top, (self.text, 3), (self.empty, 3), (self._links, 1)))
        self.key, self.tabs = RoomKey(desk), Segments({"Plan": False, "Room": True}, "segment")
        self._more = MenuButton("⋯", self.key.menu_items, "flat", "The whole page, and its booklet")
        self._wants_room = bool(desk.room) or not evenings_of(desk.documents).plan
        self.tabs.edited.connect(self._turn)
        desk.room_changed.connect(self._turn_to_room)
        self._switch = framed(row(self.tabs, STRETCH, self._more))
        self.setLayout(column(self._switch, (self._plan, 1), (self.key, 1), margin=6))

    def refresh(self) -> None:
        room = self._room()
        keyed = bool(room) and self._wants_room
        self.tabs.display(keyed)
        shown = {
            self._switch: bool(room),
            self._plan: not keyed,
            self.key: keyed,
            self._more: keyed,
        }
        show_only(self.layout(), shown)
        if room and keyed:
            self.captioned.emit(room.map.name)
            self.key.display(room)
        else:
            self._show_plan()

    def begin_naming(self) -> None:
        self.key.name.setFocus()

    def _show_plan(self) -> None:
        now = evenings_of(self.desk.documents)
        plan = self.desk.documents.find(now.plan, SessionPlan)
        self.empty.show_if(not plan, self.text)
        self.captioned.emit(plan.name if plan else "")
        verb, number = ("End", now.evenings) if now.playing else ("Start", now.evenings + 1)
        self.evening.set_text(f"{verb} evening {number}")
        targets = filter(None, map(self.text.lookup, linked(plan.text) if plan else ()))
        pages_last = sorted(targets, key=lambda each: isinstance(each, Page))
        self.chips.display([play_button(self.desk, each) for each in pages_last])
        self._fit()
        if plan:
            self.text.show_page(plan)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def follow_narrator(self) -> None:
        pass

    def _fit(self) -> None:
        """The plan has whatever room its buttons do not need."""
        needed = self.chips.heightForWidth(self.width() - px(12))
        self._links.setMaximumHeight(0 if self.chips.isHidden() else needed + px(8))

    def _room(self) -> Room | None:
        """The one at hand, or else the party's, or else the first of the map on the table."""
        documents = self.desk.documents
        tokens = (places.token_of(documents, id) for id in documents.campaign.party_order)
        for ids in filter(None, chain([self.desk.room], map(partial(room_of, documents), tokens))):
            if room := Room.find(documents, *ids):
                return room
        table = documents.find(places.table_map(documents), BattleMap)
        return next(iter(rooms_of(documents, table)), None) if table else None

    def _turn_to_room(self) -> None:
        self._turn(True)

    def _turn(self, to_room: bool) -> None:
        self._wants_room = to_room
        self.refresh()

    def _toggle_evening(self) -> None:
        playing = evenings_of(self.desk.documents).playing
        (commands.end_evening if playing else commands.start_evening)(self.desk)

    def _menu_items(self) -> list[MenuItem]:
        desk = self.desk
        plans = DocumentFilter(by_name(desk.documents.all(SessionPlan))).matching()
        items = [*self.text.show_menu_items(), None] if self.text.isVisible() else []
        for plan in plans:
            edit = partial(evenings_and_quests.choose_plan, plan=plan.id)
            items.append((starred_name(plan), partial(desk.do, "Choose tonight’s plan", edit)))
        generate = "Generate a plan…", partial(desk.run, "generate plan")
        return [*items, None, ("New session plan", partial(commands.new_plan, desk)), generate]
