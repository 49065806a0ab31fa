"""Whose turn it is, who is next, and what waits."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QContextMenuEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign import fights
from narrator_desk.campaign.trial import Trial
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Edit
from narrator_desk.model.encounters import Encounter, Reminder, Stage, on_table
from narrator_desk.model.questions import Answer
from narrator_desk.rules.system import Phase
from narrator_desk.ui import table_keys
from narrator_desk.ui.commands.encounter import next_turn
from narrator_desk.ui.desk import ActionKey, Desk
from narrator_desk.ui.panes.pane import Pane
from narrator_desk.ui.theme import Type
from narrator_desk.ui.widgets.buttons import Button
from narrator_desk.ui.widgets.creature_list import CreatureList
from narrator_desk.ui.widgets.creature_rows import CreatureRow, fold, rows_of
from narrator_desk.ui.widgets.empty import Empty
from narrator_desk.ui.widgets.layout import STRETCH, Pool, column, row
from narrator_desk.ui.widgets.text import Label, hint, tip

_FORETOLD, _REMINDERS = 3, 3
_NEXT = {
    Stage.PREPARED: "Start the fight",
    Stage.RUNNING: "Next turn · Space",
    Stage.ENDED: "Choose a fight",
}


class TurnOrderPane(Pane):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.list = CreatureList(desk, "Turn order")
        self.list.chosen.connect(desk.select)
        self.list.moved.connect(self._move)
        self.list.doubleClicked.connect(lambda: desk.pane_wanted.emit("Creature"))
        self.setFocusProxy(self.list)
        self.empty = Empty(
            "No fight is on the table. Type “add 3 thugs” in the command bar, or choose one."
        )
        self.outlook, self.later = hint(), hint()
        self.reminders = Pool(column(), lambda _: _ReminderRow(desk))
        self.next = Button("", self._go_on, "primary")
        self.end = Button(
            "End", lambda: desk.command_wanted.emit("End the fight"), "flat", "End the fight"
        )
        add = Button("+ Add", lambda: desk.order_begun.emit("add "), hint="Add to the fight (A)")
        buttons = row(add, (self.next, 1), self.end)
        foot = column(self.reminders.layout, self.later, self.outlook, buttons, margin=8)
        self.setLayout(column((self.list, 1), (self.empty, 1), foot, gap=0))
        self._rows: list[CreatureRow] = []
        self._shown_turn: tuple[int, Id | None] | None = None

    def refresh(self) -> None:
        desk, fight = self.desk, on_table(self.desk.documents)
        slots = fights.lineup(desk.documents, fight.id) if fight else []
        self._rows = rows_of(desk, fight, slots) if fight else []
        self.follow_narrator()
        self.empty.stand_in(not slots, self.list)
        playing = fight if fight and fight.stage is Stage.RUNNING else None
        self.captioned.emit(self._caption(fight))
        self.next.put(_NEXT[fight.stage if fight else Stage.ENDED])
        self.end.setVisible(bool(playing))
        self._foretell(playing)
        waiting = fight.reminders if fight else ()
        self.later.put(f"And {len(waiting) - _REMINDERS} more." * (len(waiting) > _REMINDERS))
        waiting = waiting[:_REMINDERS]
        for line, reminder in zip(self.reminders.take(len(waiting)), waiting, strict=True):
            line.load(reminder)
        self._keep_active_in_view(playing)

    def follow_narrator(self) -> None:
        self.list.load(fold(self._rows, self.desk.selection), self.desk.selection)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        table_keys.handle(self.desk, event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.desk.menu_wanted.emit(event.globalPos())

    def _caption(self, fight: Encounter | None) -> str:
        system = self.desk.system
        if not fight or fight.stage is not Stage.RUNNING:
            return f"{fight.stage}: {fight.name}" if fight else ""
        return f"{system.round_word} {fight.round}" if fight.round else system.opening_word

    def _go_on(self) -> None:
        fight = on_table(self.desk.documents)
        if fight and fight.stage is not Stage.ENDED:
            next_turn(self.desk)
        else:
            self.desk.pane_wanted.emit("Encounters")

    def _foretell(self, fight: Encounter | None) -> None:
        """What the round's end will bring, found by trying it."""
        lines = []
        if fight:
            ending = partial(self.desk.system.turns.end_round, encounter=fight.id)
            lines = [event.line() for event in Trial(self.desk.session, ending, {}).draft.events]
        more = f" And {len(lines) - _FORETOLD} more." if len(lines) > _FORETOLD else ""
        lead = f"When the {self.desk.system.round_word.lower()} ends: "
        self.outlook.put(lead + " ".join(lines[:_FORETOLD]) + more if lines else "")
        self.outlook.setToolTip(tip("\n".join(lines[:40])))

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
        self.words = Label("", Type.SMALL, "accent", wrap=True)
        self.resolve = Button("Resolve", partial(self._settle, desk.do), "pill", "Roll and apply")
        by_hand = Button("By hand", self._by_hand, "pill", "Type the dice")
        skip = Button("Skip", self._skip, "pill")
        self.setLayout(column(self.words, row(self.resolve, by_hand, skip, STRETCH), gap=3))

    def load(self, reminder: Reminder) -> None:
        self._reminder = reminder
        self.words.setText(reminder.text)

    def _settle(self, how: Callable[[str, Edit, Mapping[str, Answer]], object]) -> None:
        reminder = self._reminder
        how(reminder.text, partial(fights.resolve, reminder=reminder), reminder.answers)

    def _by_hand(self) -> None:
        self._settle(self._desk.offer)
        self._desk.press(ActionKey.TYPE_DICE)

    def _skip(self) -> None:
        self._desk.do("Skip a reminder", partial(fights.forget, reminder=self._reminder))
