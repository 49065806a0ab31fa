"""The names of the days, today's date, and what is due on the days to come."""

import re

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from narrator_desk.model.calendar import DAY, HOUR, MINUTE, Calendar, Date, Month, time_of_day
from narrator_desk.model.clock import Clock, DatedReminder, clock_of
from narrator_desk.model.document_filter import choice_labels
from narrator_desk.model.documents import by_name
from narrator_desk.model.shops import Shop
from narrator_desk.model.wording import split_commas
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.form_autosave import autosave
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.kit.fields import Choice, Number, ParsedText, Text
from narrator_desk.ui.kit.form import Form, ListEditor, labelled, section
from narrator_desk.ui.kit.labels import caption, hint
from narrator_desk.ui.kit.layout import STRETCH, Flow, column, row, scrolled
from narrator_desk.ui.kit.theme import px

_NO_MONTHS = "With no months, the days are simply numbered."
_TIME = re.compile(r"([01]?[0-9]|2[0-3])(?:[:.]([0-5][0-9]))? ?(?:([ap])m?)?")


class CalendarPane(Pane):
    shows = (Clock, Shop)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.form = form = autosave(desk, Form())
        today = _DateTimeField(desk, "Today’s")
        today.dated.connect(self._set_date)
        weekday = Choice(lambda: form.value.calendar.weekdays)
        weekdays = labelled("Weekday", weekday)
        form.link(weekday, lambda c: c.calendar.weekday(c.now) or None, self._set_weekday)
        form.when(weekdays, lambda clock: clock.calendar.weekdays)
        today.timed.connect(self._set_time)
        form.watch(today, lambda when, clock: when.display(clock.now))
        morning = form.field("Morning is at", Number(0, 23), "morning")
        reminders = ListEditor("reminder", self._reminder_form, self._new_reminder)
        months = ListEditor("month", _month_form, self._new_month, boxed=False)
        form.link(months, lambda clock: clock.calendar.months, self._set_months)
        names = ParsedText(split_commas, ", ".join, "Such as Moonday, Forgeday, Restday")
        form.with_column(
            section("Today", Flow(today, weekdays, morning)),
            section("Reminders and restocking", form.bind(reminders, "appointments")),
            section("Weekdays", form.bind(names, "calendar", "weekdays", name="Weekdays")),
            section("Months", hint(_NO_MONTHS), months),
            STRETCH,
            gap=16,
        )
        self.setLayout(column(scrolled(column(form, margin=10))))

    def refresh(self) -> None:
        self.form.display(clock_of(self.desk.documents))

    def _set_date(self, date: Date) -> None:
        """No time passes: today only has another name."""
        clock = self.form.value
        self.form.change(calendar=clock.calendar.with_date(clock.now, date))

    def _set_months(self, months: tuple[Month, ...]) -> None:
        clock = self.form.value
        self.form.change(calendar=clock.calendar.with_months(months, clock.now))

    def _set_weekday(self, name: str) -> None:
        clock = self.form.value
        first = clock.calendar.weekdays.index(name) - clock.now // DAY
        self.form.change(calendar=replace(clock.calendar, first_weekday=first))

    def _set_time(self, now: int) -> None:
        self.form.change(now=now, settled=min(self.form.value.settled, now))

    def _new_month(self) -> Month:
        return Month(f"Month {len(self.form.value.calendar.months) + 1}")

    def _new_reminder(self) -> DatedReminder:
        clock = self.form.value
        return DatedReminder("", clock.morning_of(clock.workday(clock.now) + 1))

    def _reminder_form(self) -> Form:
        form, when = Form(), _DateTimeField(self.desk, "Due")
        shop = form.bind(Choice(self._shops), "shop", name="Kind of reminder")
        text = form.bind(Text("What happens"), "text")
        form.when(text, lambda reminder: not reminder.shop)
        every = form.field("Repeats, in days", Number(0, 9999), "every")
        return form.with_column(row(shop, (text, 1)), Flow(form.bind(when, "at"), every))

    def _shops(self) -> dict[str, object]:
        names = choice_labels(by_name(self.desk.documents.all(Shop)))
        return {"Remind me": None, **{f"Restock {name}": id for name, id in names.items()}}


class _DateTimeField(QWidget):
    """Edits a time as a date in the campaign's calendar, and a time of day."""

    edited = Signal(object)
    dated = Signal(object)
    timed = Signal(object)

    def __init__(self, desk: Desk, whose: str) -> None:
        super().__init__()
        self._desk, self._time = desk, 0
        self._date = date = Form()
        self._month = date.field("Month", Choice(self._months), "month")
        self._year = date.field("Year", Number(1, 99_999, width=76), "year")
        day = Number(1, 99_999)
        date.with_row(date.field("Day", day, "day"), self._month, self._year)
        day.setAccessibleName(f"{whose} day")
        self._hour = ParsedText(_read_time, time_of_day)
        self._hour.setFixedWidth(px(64))
        self.setLayout(row(date, labelled("Time", self._hour)))
        date.edited.connect(self._on_date)
        self._hour.edited.connect(self._on_hour)

    def display(self, value: int) -> None:
        calendar, self._time = self._calendar(), value
        self._date.display(calendar.date(value))
        self._hour.display(value % DAY)
        for part in self._month, self._year:
            part.setVisible(bool(calendar.months))

    def _calendar(self) -> Calendar:
        return clock_of(self._desk.documents).calendar

    def _months(self) -> dict[str, object]:
        return {f"{n + 1}. {month.name}": n for n, month in enumerate(self._calendar().months)}

    def _on_date(self, date: Date) -> None:
        self.edited.emit(self._calendar().midnight(date) + self._time % DAY)
        self.dated.emit(date)

    def _on_hour(self, seconds: int) -> None:
        time = self._time // DAY * DAY + seconds
        self.edited.emit(time)
        self.timed.emit(time)


def _month_form() -> Form:
    form = Form()
    days = form.bind(Number(1, 999), "days", name="Days")
    days.setKeyboardTracking(False)  # On the way to 45, a month of 4 days would move today.
    return form.with_row((form.bind(Text("Month’s name"), "name"), 1), days, caption("days"))


def _read_time(text: str) -> int:
    found = _TIME.fullmatch(text.strip().lower())
    if not found:
        raise Refusal("Type a time, such as 21:40 or 9 pm.")
    hour = int(found[1]) % 12 + 12 * (found[3] == "p") if found[3] else int(found[1])
    return hour * HOUR + int(found[2] or 0) * MINUTE
