"""Passing time: how long and doing what, what that will bring, and what the last skip did."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from narrator_desk.campaign.downtime import previews_and_reports
from narrator_desk.campaign.downtime.time_skip import TimeSkip, pass_time
from narrator_desk.model.calendar import DAY, HOUR, MINUTE, UNITS, duration_text, time_of_day
from narrator_desk.model.clock import NIGHT, SKIP_UNITS, Activity, Clock, DateReached, clock_of
from narrator_desk.model.creatures import party
from narrator_desk.model.documents import Document, Id
from narrator_desk.model.events import Emphasis, Event
from narrator_desk.model.tables.table import Purpose
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core import random_table_actions
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.form_autosave import autosave
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Checkbox, Choice, Number
from narrator_desk.ui.kit.form import Form
from narrator_desk.ui.kit.labels import ElidedLabel, Warnings, caption, hint, menu_text
from narrator_desk.ui.kit.layout import STRETCH, Flow, column, divider, framed, row, scrolled
from narrator_desk.ui.kit.shortcut_key_filter import is_enter
from narrator_desk.ui.kit.tab_order import fix_tab_order, focus_first
from narrator_desk.ui.kit.theme import TextStyle, char_format, px
from narrator_desk.ui.kit.widget_pool import WidgetPool

ReportSection = tuple[str, Sequence[Event]]
_WITH_EVENTS = Activity.TRAVEL, Activity.REST, Activity.SLEEP
_DEFAULTS = {
    Activity.ADVENTURE: (10 * MINUTE, "Timers run down. Nobody works or sleeps."),
    Activity.REST: (HOUR, "Those ticked rest, with their companions."),
    Activity.SLEEP: (NIGHT, "Those ticked sleep, with their companions."),
    Activity.TRAVEL: (DAY, "Projects by day and sleep by night, on the road."),
    Activity.DOWNTIME: (DAY, "Projects by day and sleep by night."),
}


class PassTimePane(Pane):
    shows = (Document,)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._activity = Activity.ADVENTURE
        self._in_downtime: bool | None = None
        self._passed, self._now = "", 0
        self._awake: set[Id] = set()
        self._bundled = random_table_actions.bundled(desk)
        self.date, self.meaning = ElidedLabel("", TextStyle.TITLE), hint()
        self.count = Number(1, 9_999_999, width=84, name="How long")
        self.unit = Choice({f"{unit}s": unit for unit in SKIP_UNITS}, name="Unit")
        self.activities = {a: Button(a.label, partial(self.propose, a), "pill") for a in Activity}
        self.resters = WidgetPool(Flow(gap=8), self._rest_checkbox)
        self.watches = {each: self._events_form(each) for each in _WITH_EVENTS}
        self.flags, self.lines = Warnings(), SkipReport()
        self.go = Button("", self._pass, "primary")
        self._assemble()
        desk.skip_wanted.connect(self._propose_skip)

    def propose(self, activity: Activity) -> None:
        self._propose_skip(TimeSkip(activity, _DEFAULTS[activity][0]))

    def aim_at_next(self) -> None:
        documents = self.desk.documents
        if length := previews_and_reports.until_next(documents, self._activity.has_daily_routine):
            self._set_length(length)
        elif length := previews_and_reports.until_next(documents, works=True):
            self._activity = Activity.DOWNTIME
            self._set_length(length)
        else:
            self.desk.say("Nothing is due to finish.")
        self.count.setFocus()

    def refresh(self) -> None:
        self._follow_workspace()
        clock, activity = clock_of(self.desk.documents), self._activity
        if self._now != clock.now:
            self._on_time_passed(clock.now)
        self.date.setText(clock.calendar.long_date(clock.now))
        self.captioned.emit(time_of_day(clock.now))
        self.meaning.setText(_DEFAULTS[activity][1])
        for each, button in self.activities.items():
            button.set_checked(each is activity)
        present = party(self.desk.documents) if activity.is_restful else []
        for box, character in self.resters.paired(present):
            box.setText(menu_text(character.name))
            box.display(character.id not in self._awake)
        for each, form in self.watches.items():
            form.setVisible(each in activity.event_activities)
            if each in activity.event_activities:
                form.display(clock.with_event_schedule(each, clock.event_schedule(each)))
        self._show_preview(clock)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.go.click()
        elif event.key() == Qt.Key.Key_Escape:
            self.desk.finished.emit()
        else:
            event.ignore()

    def _propose_skip(self, skip: TimeSkip) -> None:
        self._activity = skip.activity
        self._set_length(skip.length)
        focus_first(self)

    def _on_time_passed(self, now: int) -> None:
        """Offer what is left of a skip that an event cut short, or else tick everyone again."""
        skip, gone, self._now = self._skip(), now - self._now, now
        if self._passed == str(skip) and 0 < gone < skip.length:
            self._set_length(skip.length - gone)
            self._passed = str(self._skip())
        else:
            self._awake.clear()

    def _follow_workspace(self) -> None:
        """Days of downtime are not what anyone means in the middle of a dungeon."""
        if self._in_downtime != self.desk.in_downtime:
            self._in_downtime = self.desk.in_downtime
            self._activity = Activity.DOWNTIME if self._in_downtime else Activity.ADVENTURE
            self._set_length(_DEFAULTS[self._activity][0])

    def _assemble(self) -> None:
        self.count.edited.connect(self.refresh)
        self.unit.edited.connect(self.refresh)
        morning = Button("Morning", self._until_morning, "pill", "Until the next morning")
        soonest = Button("Next thing", self.aim_at_next, "pill", "Until something finishes")
        until = caption("or until")
        until.setFixedHeight(morning.sizeHint().height())
        asking = column(
            self.date,
            Flow(*self.activities.values(), gap=4),
            self.meaning,
            row(self.count, (self.unit, 1)),
            Flow(until, morning, soonest, gap=4),
            self.resters.layout,
            *self.watches.values(),
            self.flags,
            (self.lines, 1),
            margin=8,
        )
        self.setLayout(column((scrolled(asking), 1), divider(), column(self.go, margin=8), gap=0))
        fix_tab_order(self)

    def _events_form(self, activity: Activity) -> Form:
        form = Form()
        tables = Choice(partial(self._tables, activity))
        table = form.field(f"{activity} events", tables, "watches", activity, "table")
        hours = form.field("Every, in hours", Number(1, 720), "watches", activity, "hours")
        chance = form.field("Chance in 6", Number(1, 6), "watches", activity, "chance")
        often = row(hours, chance, STRETCH)
        settings = form.when(framed(often), lambda clock: clock.event_schedule(activity).table)
        return autosave(self.desk, form.with_column(table, settings))

    def _tables(self, activity: Activity) -> dict[str, Id | None]:
        tables = random_table_actions.links(self.desk).tables()
        tables.sort(key=lambda table: table.purpose is not Purpose.EVENTS)
        chosen = clock_of(self.desk.documents).event_schedule(activity).table
        return random_table_actions.choices(tables, chosen)

    def _rest_checkbox(self, number: int) -> Checkbox:
        def toggle() -> None:
            self._awake ^= {party(self.desk.documents)[number].id}
            self.refresh()

        box = Checkbox("")
        box.edited.connect(toggle)
        return box

    def _until_morning(self) -> None:
        self._set_length(previews_and_reports.until_morning(self.desk.documents))
        self.count.setFocus()

    def _set_length(self, length: int) -> None:
        minutes = -(-length // MINUTE)
        unit = next(e for e in ("day", "hour", "minute") if not minutes * MINUTE % UNITS[e])
        self.unit.display(unit)
        self.count.display(minutes * MINUTE // UNITS[unit])
        self.refresh()

    def _skip(self) -> TimeSkip:
        resters = (each.id for each in party(self.desk.documents) if each.id not in self._awake)
        length = clock_of(self.desk.documents).length_of(self.count.value(), self.unit.value())
        return TimeSkip(self._activity, length, tuple(resters))

    def _show_preview(self, clock: Clock) -> None:
        """The report of a skip stays on top until the narrator plans or does something else."""
        skip, log = self._skip(), self.desk.session.log
        last, sections = previews_and_reports.last_skip_report(log), list[ReportSection]()
        try:
            draft, guessed = previews_and_reports.preview_skip(
                self.desk.documents, skip, self._bundled
            )
        except Refusal as refusal:
            warnings = [str(refusal)]
        else:
            shown = {event.line() for event in draft.events}
            warnings = [box for box in draft.flags if box not in shown]
            heading = f"What will happen by {clock.calendar.date_and_time(clock.now + skip.length)}"
            if any(clock.event_schedule(each).table for each in skip.activity.event_activities):
                heading += ", unless an event stops it"
            sections.append((heading + (", on middling dice" if guessed else ""), draft.events[1:]))
        if last:
            is_fresh = self._passed == str(skip) and last is log[-1].events
            sections.insert(0 if is_fresh else 1, (f"What happened in {last[0].line()}", last[1:]))
        self.flags.display(warnings)
        self.lines.display(sections)
        self.go.set_text(f"Pass {duration_text(skip.length)} · Enter")

    def _pass(self) -> None:
        skip = self._skip()
        self._passed = str(skip)
        self.desk.offer(str(skip), partial(pass_time, skip=skip, bundled=self._bundled))


class SkipReport(QPlainTextEdit):
    """What a skip will do, or did. It lays out only the lines in view, of a year's hundreds."""

    def __init__(self) -> None:
        super().__init__()
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setAccessibleName("Preview and report")
        self.setMinimumHeight(px(140))

    def display(self, sections: Sequence[ReportSection]) -> None:
        colours = theme.colours
        title = char_format(TextStyle.STRONG, colours.accent_text)
        plain = char_format(TextStyle.BODY, colours.text)
        date = char_format(TextStyle.SMALL, colours.dim)
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for number, (heading, events) in enumerate(sections):
            cursor.insertText(f"\n\n{heading}" if number else heading, title)
            shown, when = [event for event in events if event.emphasis is not Emphasis.QUIET], ""
            for event in shown:
                if isinstance(event, DateReached) and event.when != when:
                    when = event.when
                    cursor.insertText(f"\n{when}", date)
                line = event.text if isinstance(event, DateReached) else event.line()
                cursor.insertText(f"\n{line}", plain)
            if not shown:
                cursor.insertText("\nNothing of note.", plain)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)
