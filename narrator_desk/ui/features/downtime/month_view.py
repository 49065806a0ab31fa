"""The month on show, and the day that is picked in it."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign.downtime.agenda import agenda
from narrator_desk.campaign.downtime.time_skip import TimeSkip
from narrator_desk.model import moons
from narrator_desk.model.calendar import DAY, time_of_day
from narrator_desk.model.clock import Activity, Clock, DatedReminder, clock_of
from narrator_desk.model.draft import Draft
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.features.downtime.month_grid import MonthGrid, page_of
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Text
from narrator_desk.ui.kit.labels import ElidedLabel, WrappedText
from narrator_desk.ui.kit.layout import column, row, scrolled
from narrator_desk.ui.kit.theme import TextStyle, px
from narrator_desk.ui.kit.unsent_text import set_scope


class MonthView(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._today, self._day = desk, -1, 0
        self.grid, self.title = MonthGrid(), ElidedLabel("", TextStyle.TITLE)
        self.date, self.details = ElidedLabel("", TextStyle.STRONG), WrappedText("On this day")
        self.details.setFixedHeight(px(40))
        self.reminder = Text("Remind me on this day of…")
        set_scope(self.reminder, "new reminder")
        self.pass_to = Button("Pass time to this day…", self._propose_skip)
        self._scroll = scrolled(column(self.grid))
        earlier = Button("‹", lambda: self._pick(self.grid.days.start - 1), hint="Earlier (PgUp)")
        later = Button("›", lambda: self._pick(self.grid.days.stop), hint="Later (PgDown)")
        head = row(
            (self.title, 1), earlier, Button("Today", lambda: self._pick(self._today)), later
        )
        adding = row((self.reminder, 1), Button("Add", self._add_reminder), self.pass_to)
        self.setLayout(column(head, (self._scroll, 1), self.date, self.details, adding))
        self.grid.picked.connect(self._pick)
        self.reminder.returnPressed.connect(self._add_reminder)

    def display(self, clock: Clock) -> None:
        """The picked day goes back to today whenever that is another."""
        if self._today != clock.now // DAY:
            self._today = self._day = clock.now // DAY
        calendar, time = clock.calendar, self._day * DAY
        found = agenda(self._desk.documents, page_of(calendar, self._day))
        self.grid.display(clock, self._day, found)
        self.title.setText(self._title(clock))
        sky = (
            f"{e.name or 'The moon'} is {moons.phase_name(calendar, e, time)}"
            for e in calendar.moons
        )
        self.date.setText(
            " · ".join(filter(None, (calendar.long_date(time), calendar.season(time), *sky)))
        )
        lines = [f"{time_of_day(each.at)} {each.text}" for each in found.get(self._day, ())]
        self.details.set_or_hide("  ·  ".join(lines) or "Nothing falls on this day.")
        self.pass_to.setEnabled(self._day > self._today)
        middle = self.grid.cell(self._day).center()
        self._scroll.ensureVisible(middle.x(), middle.y())

    def _title(self, clock: Clock) -> str:
        calendar, days = clock.calendar, self.grid.days
        first, last = (calendar.date(day * DAY) for day in (days[0], days[-1]))
        if not calendar.has_months:
            return f"Days {first.day} to {last.day}"
        return f"{calendar.months[first.month].name}, {calendar.year_name(first.year)}"

    def _pick(self, day: int) -> None:
        clock = clock_of(self._desk.documents)
        self._day = day if clock.calendar.has_months else max(day, -clock.calendar.offset)
        self.display(clock)

    def _add_reminder(self) -> None:
        text, day = self.reminder.text().strip(), self._day

        def add(draft: Draft) -> None:
            clock = clock_of(draft)
            reminder = DatedReminder(text, max(clock.morning_of(day), clock.now))
            draft.put(replace(clock, appointments=(*clock.appointments, reminder)))

        if not text:
            self.reminder.setFocus()
        elif day < self._today:
            self._desk.say("That day is past. Pick a later one.")
        elif self._desk.do(f"Add the reminder {text}", add):
            self.reminder.clear()

    def _propose_skip(self) -> None:
        clock = clock_of(self._desk.documents)
        self._desk.show_pane("clock")
        self._desk.skip_wanted.emit(
            TimeSkip(Activity.DOWNTIME, clock.morning_of(self._day) - clock.now)
        )
