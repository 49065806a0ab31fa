"""Whose turn it is, who is next, and what waits."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from PySide6.QtGui import QContextMenuEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign import fights, reinforcements, remaining_enemies
from narrator_desk.campaign.dry_run import DryRun
from narrator_desk.campaign.session import Change
from narrator_desk.model import reminders
from narrator_desk.model.creatures import party
from narrator_desk.model.documents import Id
from narrator_desk.model.encounters import (
    Encounter,
    Member,
    Reminder,
    Stage,
    current_encounter,
    running_fight,
)
from narrator_desk.model.journal import Page
from narrator_desk.rules.system import Phase, TurnRow
from narrator_desk.ui.core import selection_keys
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import lazy
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.core.widgets.creature_list import CreatureList
from narrator_desk.ui.core.widgets.creature_rows import CreatureRow, fold_groups, rows_of
from narrator_desk.ui.core.widgets.link_buttons import LinkButtons
from narrator_desk.ui.features.fight.encounter_commands import by_hand, next_turn, resolve, skip
from narrator_desk.ui.features.fight.fight_offer import meet
from narrator_desk.ui.kit.buttons import Button, ButtonSpec
from narrator_desk.ui.kit.empty_state import EmptyState
from narrator_desk.ui.kit.labels import Label, hint, tooltip
from narrator_desk.ui.kit.layout import STRETCH, column, row
from narrator_desk.ui.kit.theme import TextStyle, px
from narrator_desk.ui.kit.timers import single_shot
from narrator_desk.ui.kit.widget_pool import WidgetPool

_PREVIEWED, _REMINDERS, _GROUPS = 3, 3, 3
_ANY_HEIGHT = 16_777_215
_AFTER_SCROLLING_MS = 50
_NOBODY = "Nobody is here yet. To begin with the foes, press + Add."
_NO_FIGHT = "No fight is on the table. Press + Add, or choose one."


class TurnOrderPane(Pane):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.list = CreatureList(desk, "Turn order")
        self.list.chosen.connect(desk.select)
        self.list.moved.connect(self._move)
        self.list.doubleClicked.connect(lambda: desk.show_pane("creature"))
        self.setFocusProxy(self.list)
        self.empty = EmptyState(_NOBODY, Button("Add the party", partial(desk.show_pane, "party")))
        self.round_end, self.later = hint(), hint()
        self.reminders = WidgetPool(column(), lambda _: _ReminderRow(desk))
        self.next = Button("", lambda: self._main_action()[1](), "primary")
        self.next.setMinimumWidth(px(90))  # A row wider than the pane would clip the words above.
        self.end = Button("End", self._end, "flat", "End the fight (Ctrl+E)")
        add = Button("+ Add", hint="Pick creatures for the fight, or press A and type")
        add.clicked.connect(lambda: desk.run("add creatures", add.corner()))
        self.aside = Button("Later", self._move_on, "flat", "Take it off the table, and explore on")
        buttons = row(add, (self.next, 1), self.end, self.aside)
        self.waiting = LinkButtons("Waiting")
        notices = self.reminders.layout, self.later, self.round_end, self.waiting
        self.ending: Any = None
        """Built when a fight first has one."""
        foot = column(*notices, buttons, margin=8)
        self._column = column((self.list, 1), (self.empty, 1), foot, gap=0)
        self.setLayout(self._column)
        self._rows: list[CreatureRow] = []
        self._roster: Sequence[Member] = ()
        scrolled, bar = single_shot(self, self._on_scrolled), self.list.verticalScrollBar()
        for signal in bar.valueChanged, bar.rangeChanged:
            signal.connect(lambda: scrolled.start(_AFTER_SCROLLING_MS))
        self._shown_turn: tuple[int, Id | None] | None = None

    def concerns(self, change: Change) -> bool:
        """An ending has the loot that is written in a room's key."""
        ended = self.ending and not self.ending.isHidden()
        return super().concerns(change) or bool(ended and any(change.touched(Page)))

    def refresh(self) -> None:
        desk, fight = self.desk, current_encounter(self.desk.documents)
        over = fight if fight and fight.stage is Stage.ENDED else None
        if fight and not over:
            slots = fights.lineup(desk.documents, fight.id)
        else:
            slots = [TurnRow(c.id, Phase.WAITING, movable=True) for c in party(desk.documents)]
        roster, self._roster = self._roster, fight.roster if fight and not over else ()
        self._show_rows(slots, self._rows if roster == self._roster else ())
        self.empty.show_if(not self._rows, self.list)
        playing = fight if fight and fight.stage is Stage.RUNNING else None
        self.captioned.emit(self._caption(fight))
        label, step = self._main_action()
        self.next.set_text(label)
        self.end.setVisible(bool(playing) and step != self._end)
        self.aside.setVisible(bool(fight) and not (playing or over))
        self._preview_round_end(playing)
        self._show_ending(over)
        groups = [] if fight and not playing else reinforcements.nearest_first(desk.documents)
        self.waiting.display([self._group_button(each) for each in groups[:_GROUPS]])
        if self._rows and not (fight or groups):
            self.round_end.set_or_hide(_NO_FIGHT)
        waiting = reminders.waiting(desk.documents)
        more = len(waiting) - _REMINDERS
        self.later.set_or_hide(f"And {more} more." if more > 0 else "")
        waiting = waiting[:_REMINDERS]
        for line, reminder in self.reminders.paired(waiting):
            line.display(reminder)
        self._keep_active_in_view(playing)

    def follow_narrator(self) -> None:
        self.list.display(fold_groups(self._rows, self.desk.selection), self.desk.selection)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        selection_keys.handle(self.desk, event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.desk.menu_wanted.emit(event.globalPos())

    def _show_rows(self, slots: Iterable[TurnRow], old: Iterable[CreatureRow]) -> None:
        """What others have done to a row that is out of view shows once it is scrolled to."""
        shown = {id for row in self.list.in_view() for id in (row.creature.id, *row.folded)}
        unseen = (row for row in old if row.creature.id not in shown)
        fight = current_encounter(self.desk.documents)
        fight = None if fight and fight.stage is Stage.ENDED else fight
        self._rows = rows_of(self.desk, fight, slots, unseen)
        self.follow_narrator()

    def _on_scrolled(self) -> None:
        if self.isVisible():
            self._show_rows([row.slot for row in self._rows], self._rows)

    def _caption(self, fight: Encounter | None) -> str:
        system = self.desk.system
        if not fight or fight.stage is not Stage.RUNNING:
            return f"{fight.stage} · {fight.name}" if fight else ""
        return f"{system.round_word} {fight.round}" if fight.round else system.opening_word

    def _main_action(self) -> tuple[str, Callable[[], object]]:
        """What the main button says, and does."""
        desk, fight = self.desk, current_encounter(self.desk.documents)
        if not fight:
            return "Choose a fight", partial(desk.show_pane, "encounters")
        if fight.stage is Stage.ENDED:
            return "Done", self._move_on
        if fight.stage is Stage.PREPARED:
            return "Start the fight", partial(next_turn, desk)
        if remaining_enemies.all_defeated(desk.documents, fight):
            return "End the fight · Ctrl+E", self._end
        return "Next turn · Space", partial(next_turn, desk)

    def _end(self) -> None:
        self.desk.run("end fight")

    def _move_on(self) -> None:
        self.desk.do("Put the fight away", partial(fights.make_current, encounter=None))
        if self.desk.room:
            self.desk.room_entered.emit()

    def _group_button(self, group: Encounter) -> ButtonSpec:
        joins = running_fight(self.desk.documents)
        sign, does = ("+", "They join this fight") if joins else ("▶", "Start their fight")
        hint = f"{reinforcements.head_count(self.desk.documents, group.roster)}\n{does}"
        return f"{sign} {group.name}", hint, partial(meet, self.desk, group)

    def _show_ending(self, fight: Encounter | None) -> None:
        """The party's rows then keep only the room that they need."""
        if fight and not self.ending:
            self.ending = lazy("fight.ending:Ending")(self.desk)
            self._column.insertWidget(2, self.ending, 1)
        if self.ending:
            self.ending.setVisible(bool(fight))
            self.list.setMaximumHeight(_ANY_HEIGHT)
        if fight:
            self.ending.display(fight)
            rows = sum(map(self.list.sizeHintForRow, range(self.list.count())))
            self.list.setMaximumHeight(min(rows + px(8), self.window().height() // 3))

    def _preview_round_end(self, fight: Encounter | None) -> None:
        """What the round's end will bring, found by trying it."""
        lines = []
        if fight:
            ending = partial(self.desk.system.turns.end_round, encounter=fight.id)
            lines = [event.line() for event in DryRun(self.desk.session, ending, {}).draft.events]
        more = f" And {len(lines) - _PREVIEWED} more." if len(lines) > _PREVIEWED else ""
        lead = f"When the {self.desk.system.round_word.lower()} ends: "
        self.round_end.set_or_hide(lead + " ".join(lines[:_PREVIEWED]) + more if lines else "")
        self.round_end.setToolTip(tooltip("\n".join(lines[:40])))

    def _keep_active_in_view(self, fight: Encounter | None) -> None:
        turn = (fight.round, fight.active) if fight else None
        if turn != self._shown_turn:
            self._shown_turn = turn
            for phase in Phase.NEXT, Phase.ACTIVE:
                for number, each in enumerate(self.list.rows):
                    if each.slot.phase is phase:
                        self.list.scrollToItem(self.list.item(number))

    def _move(self, creature: Id, before: Id | None) -> None:
        self.desk.do("Change the order", lambda draft: fights.reorder(draft, creature, before))


class _ReminderRow(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.words = Label("", TextStyle.SMALL, "accent", wrap=True)
        self.resolve = self._button("Resolve", resolve, "Roll and apply (Ctrl+R)")
        typed = self._button("By hand", by_hand, "Type the dice (Ctrl+Shift+R)")
        skipped = self._button("Skip", skip)
        self.setLayout(column(self.words, row(self.resolve, typed, skipped, STRETCH), gap=3))

    def display(self, reminder: Reminder) -> None:
        self._reminder = reminder
        self.words.setText(reminder.text)

    def _button(self, text: str, run: Callable[[Desk, Reminder], None], hint: str = "") -> Button:
        return Button(text, lambda: run(self._desk, self._reminder), "pill", hint)
