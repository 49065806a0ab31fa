"""The encounter builder. Nothing done here disturbs another encounter that is running."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout

from narrator_desk.campaign import fights, roster
from narrator_desk.limits import CREATURES_IN_ENCOUNTER
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Document, Id, by_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Side, Stage
from narrator_desk.model.name_search import name_key
from narrator_desk.rules.system import Phase, TurnRow
from narrator_desk.ui.core import document_actions
from narrator_desk.ui.core.available_documents import npcs
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import forms_of
from narrator_desk.ui.core.form_autosave import autosave
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.core.widgets.creature_list import CreatureList
from narrator_desk.ui.core.widgets.creature_rows import rows_of
from narrator_desk.ui.core.widgets.document_list import DocumentList
from narrator_desk.ui.features.fight.creature_picker import SIDES
from narrator_desk.ui.features.fight.encounter_commands import PUT_ON_THE_TABLE, put_on_the_table
from narrator_desk.ui.kit.buttons import Button, MenuButton
from narrator_desk.ui.kit.empty_state import EmptyState
from narrator_desk.ui.kit.fields import Checkbox, Choice, MultilineText, Number, Text
from narrator_desk.ui.kit.form import Form
from narrator_desk.ui.kit.layout import STRETCH, column, framed, row, scrolled, show_only
from narrator_desk.ui.kit.popup_menus import MenuItem
from narrator_desk.ui.kit.tab_order import focus_first
from narrator_desk.ui.kit.unsent_text import set_scope

_SEVERAL = re.compile(r"([1-9][0-9]{0,3}) +(\D.*)")


def _match_name(name: str, known: Iterable[Creature]) -> Creature | None:
    """The one of that name, or else the only one whose name begins so."""
    begun = [each for each in known if name_key(each.name).startswith(name_key(name))]
    exact = (each for each in begun if name_key(each.name) == name_key(name))
    return next(exact, begun[0] if len(begun) == 1 else None)


class EncountersPane(Pane):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._picked: tuple[Id, ...] = ()
        self._browsing = False
        self.all: DocumentList[Encounter] = DocumentList(desk, "Encounters", self._about)
        self.all.list.clicked.connect(lambda: self._activate(self.all.current()))
        self.all.taken.connect(self._activate)
        self.all.wanted.connect(partial(self._browse, True))
        self.which = Button("", lambda: self._browse(not self._browsing))
        self.form, self.notes = autosave(desk, Form()), autosave(desk, Form())
        settings = self.form.bind(forms_of(desk.system).encounter(desk))
        self.form.with_column(self.form.bind(Text("Name"), "name"), settings)
        notes = MultilineText("Notes for the narrator", lines=4)
        self.notes.with_column(self.notes.bind(notes, "notes", name="Notes"))
        self.list = CreatureList(desk, "Roster")
        self.list.chosen.connect(self._pick)
        self.list.doubleClicked.connect(self._edit)
        self.start = Button("", self._start, "primary")
        new = Button("New", partial(document_actions.encounter, desk))
        more = MenuButton("⋯", self._menu_items, hint="More for this encounter")
        self._member_box = framed(self._member_fields(), "box")
        parts = self.form, self._add_row(), (self.list, 1), self._member_box, self.notes
        middle = column(*parts, margin=8)
        forecast = Button("Forecast", partial(desk.show_pane, "forecast"))
        generate = partial(
            Button, "Generate an encounter…", partial(desk.run, "generate encounter")
        )
        top = column(row((self.which, 1), new, more), generate(), margin=8)
        foot = row(forecast, (self.start, 1), margin=8)
        self._builder = framed(column((scrolled(middle), 1), foot, gap=0))
        self._browser = framed(column(self.all, margin=8))
        self._body = framed(column(top, (self._browser, 1), (self._builder, 1), gap=0))
        self.empty = EmptyState(
            "An encounter is a fight made ready: who is in it, and how hard it is.",
            Button("New encounter", partial(document_actions.encounter, desk)),
            generate(),
        )
        self.setLayout(column(self._body, self.empty))

    def refresh(self) -> None:
        desk = self.desk
        if not (encounter := self._encounter()):
            encounter = next(iter(by_name(desk.documents.all(Encounter))), None)
            desk.preparing = encounter.id if encounter else None
        self.empty.show_if(not encounter, self._body)
        self.captioned.emit(self._state(encounter) if encounter else "")
        if not encounter:
            return
        self._show_browser(encounter)
        self.form.display(encounter)
        self.notes.display(encounter)
        self._picked = tuple(id for id in self._picked if encounter.member(id))
        slots = (TurnRow(m.creature, Phase.WAITING, m.side.label.lower()) for m in encounter.roster)
        rows = rows_of(desk, encounter, slots)
        self.list.display([r for r in rows if r.creature.role is not Role.CHARACTER], self._picked)
        self._show_member(encounter)
        labels = {Stage.PREPARED: "Start the fight", Stage.RUNNING: "Resume", Stage.ENDED: "Reset"}
        running = self._state(encounter) == "Running"
        self.start.set_text("Back to the fight" if running else labels[encounter.stage])

    def open(self, document: Document) -> None:
        self._browsing = False
        self.desk.prepare(document.id)

    def begin_naming(self) -> None:
        focus_first(self.form)

    def _show_browser(self, encounter: Encounter) -> None:
        encounters = self.desk.documents.all(Encounter)
        self.which.set_text("‹ Back" if self._browsing else f"All encounters ({len(encounters)}) ▾")
        browsing = self._browsing
        show_only(self._body.layout(), {self._browser: browsing, self._builder: not browsing})
        if self._browsing:
            self.all.display(by_name(encounters))
            self.all.set_current(encounter.id)

    def _browse(self, browsing: bool) -> None:
        self._browsing = browsing
        self.refresh()
        focus_first(self.all if self._browsing else self.form)

    def _activate(self, encounter: Encounter | None) -> None:
        if encounter:
            self.desk.open(encounter)

    def _about(self, encounter: Encounter) -> str:
        foes = sum(member.side is Side.ENEMY for member in encounter.roster)
        return f"{self._state(encounter)} · {foes} {'enemy' if foes == 1 else 'enemies'}"

    def _add_row(self) -> QLayout:
        self.name, self.side = Text("Add by name"), Choice(SIDES, name="Side")
        self.count = Number(1, CREATURES_IN_ENCOUNTER, 52, name="How many")
        self.side.display(Side.ENEMY)
        set_scope(self.name, "new_member")
        self.name.textEdited.connect(self._suggest)
        # Queued, so that a suggestion taken with Enter is in the field first.
        self.name.returnPressed.connect(self._add, Qt.ConnectionType.QueuedConnection)
        return row((self.name, 1), self.count, self.side, Button("+", self._add, hint="Add"), gap=4)

    def _member_fields(self) -> QLayout:
        self.member = autosave(self.desk, forms_of(self.desk.system).member(self.desk))
        self.member_side, self.hidden = Choice(SIDES, name="Its side"), Checkbox("Hidden")
        change = self._edit_members
        self.member_side.edited.connect(partial(change, "Change sides", roster.set_side))
        self.hidden.edited.connect(partial(change, "Hide or reveal", roster.set_hidden))
        remove = partial(change, "Remove", roster.remove_from_roster)
        self.remove = Button("Remove", remove, "flat")
        edit = Button("Edit", self._edit, "flat", "Its whole statblock")
        foot = row(self.member_side, self.hidden, STRETCH, edit, self.remove)
        return column(self.member, foot, margin=6)

    def _suggest(self, text: str) -> None:
        if len(text) == 1:
            self.name.suggest(each.name for each in npcs(self.desk))

    def _encounter(self) -> Encounter | None:
        return self.desk.documents.find(self.desk.preparing, Encounter)

    def _state(self, encounter: Encounter) -> str:
        set_aside = encounter.id != self.desk.documents.campaign.encounter
        return "Paused" if encounter.stage is Stage.RUNNING and set_aside else encounter.stage.label

    def _show_member(self, encounter: Encounter) -> None:
        member = encounter.member(self._picked[-1]) if self._picked else None
        self._member_box.setVisible(bool(member))
        if member:
            self.member.display(self.desk.documents.get(member.creature, Creature))
            self.member_side.display(member.side)
            self.hidden.display(member.hidden)

    def _pick(self, ids: tuple[Id, ...]) -> None:
        self._picked = ids
        self.refresh()

    def _edit(self) -> None:
        if self._picked:
            self.desk.open(self.desk.documents.get(self._picked[-1], Creature))

    def _edit_members(self, step: str, edit: Callable[..., object], *how: object) -> None:
        self.desk.do(step, lambda draft: edit(draft, self.desk.preparing, self._picked, *how))

    def _add(self) -> None:
        desk, name, encounter = self.desk, self.name.text().strip(), self._encounter()
        if not (name and encounter):
            return
        known, side = npcs(desk), SIDES[self.side.currentText()]
        count, spellings = self.count.value(), [name]
        if (several := _SEVERAL.fullmatch(name)) and not _match_name(name, known):
            # Orders take long to load, which showing the pane should not pay.
            from narrator_desk.campaign.orders.name_matching import singular_forms

            count, spellings = int(several[1]), [*singular_forms(several[2]), several[2]]
        matches = (creature for each in spellings if (creature := _match_name(each, known)))
        creature = next(matches, None) or desk.system.creatures.new_npc(spellings[0])

        def add(draft: Draft) -> None:
            added = roster.add_to_roster(draft, encounter.id, creature, count, side)
            self._picked = tuple(added[-1:])

        desk.do(f"Add {creature.name}", add)
        self.name.clear()
        self.count.display(1)

    def _start(self) -> None:
        desk, encounter = self.desk, self._encounter()
        if encounter and encounter.stage is Stage.ENDED:
            self._reset(encounter)
        elif encounter:
            desk.run("run workspace")
            if self._state(encounter) != "Running":
                desk.offer(f"Start {encounter.name}", partial(fights.start, encounter=encounter.id))

    def _reset(self, encounter: Encounter) -> None:
        self.desk.do(f"Reset {encounter.name}", partial(fights.reset, encounter=encounter.id))

    def _menu_items(self) -> list[MenuItem]:
        desk, encounter = self.desk, self._encounter()
        assert encounter
        return [
            (PUT_ON_THE_TABLE, partial(put_on_the_table, desk)),
            ("Reset to how it was prepared", partial(self._reset, encounter)),
            None,
            *self.all.menu_items(encounter),
        ]
