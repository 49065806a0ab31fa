"""The forms that set up the calendar, and list its reminders."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QLayout

from narrator_desk import limits
from narrator_desk.campaign.downtime import calendar_edits
from narrator_desk.model.calendar import Calendar, Date, Era, Month, Moon, Season
from narrator_desk.model.clock import Clock, DatedReminder, Repeat
from narrator_desk.model.document_filter import choice_labels
from narrator_desk.model.documents import by_name
from narrator_desk.model.shops import Shop
from narrator_desk.model.wording import split_commas
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.features.downtime.date_fields import (
    DateTimeField,
    date_form,
    month_choice,
    year_field,
)
from narrator_desk.ui.kit.buttons import Button, MenuButton
from narrator_desk.ui.kit.fields import Checkbox, Choice, Number, ParsedText, Text
from narrator_desk.ui.kit.form import Form, ListEditor, labelled, section
from narrator_desk.ui.kit.labels import caption, hint
from narrator_desk.ui.kit.layout import STRETCH, Flow, row
from narrator_desk.ui.kit.popup_menus import MenuItem
from narrator_desk.ui.kit.theme import px

_MONTHS = "With no months, the days are simply numbered. A festival’s days are outside the week."


class RemindersForm(Form):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        reminders = ListEditor("reminder", self._reminder_form, self._new_reminder)
        self.with_column(self.bind(reminders, "appointments"), STRETCH)

    def _new_reminder(self) -> DatedReminder:
        return DatedReminder("", self.value.now + self.value.until_morning)

    def _reminder_form(self) -> Form:
        form, when = Form(), DateTimeField(self._desk, "Due")
        shop = form.bind(Choice(self._shops), "shop", name="Kind of reminder")
        text = form.bind(Text("What happens"), "text")
        form.when(text, lambda reminder: not reminder.shop)
        every = form.field("Repeats every", Number(0, 9999), "every")
        unit = form.field("Unit", Choice({each.label: each for each in Repeat}), "unit")
        form.when(unit, lambda reminder: reminder.every)
        return form.with_column(row(shop, (text, 1)), Flow(form.bind(when, "at"), every, unit))

    def _shops(self) -> dict[str, object]:
        names = choice_labels(by_name(self._desk.documents.all(Shop)))
        return {"Remind me": None, **{f"Restock {name}": id for name, id in names.items()}}


class SetupForm(Form):
    """Edits the `Clock`."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        today = DateTimeField(desk, "Today’s")
        today.dated.connect(self._set_date)
        today.timed.connect(self._set_time)
        self.watch(today, lambda when, clock: when.display(clock.now))
        weekday = Choice(lambda: self.value.calendar.weekdays)
        self.link(weekday, lambda c: c.calendar.weekday(c.now) or None, self._set_weekday)
        weekdays = self.when(labelled("Weekday", weekday), lambda c: c.calendar.weekday(c.now))
        morning = self.field("Morning is at", Number(0, 23), "morning")
        ready_made = MenuButton("Use a ready-made calendar ▾", self._presets)
        imported = Button("Import Simple Calendar’s JSON…", partial(desk.run, "import files"))
        months = ListEditor("month", _month_form, self._new_month, boxed=False, movable=True)
        self.link(months, lambda clock: clock.calendar.months, self._set_months)
        names = ParsedText(split_commas, ", ".join, "Such as Moonday, Forgeday, Restday")
        leap_years = _leap_year_form()
        self.link(leap_years, lambda clock: clock.calendar, self._set_calendar)
        self.with_sections(
            Flow(ready_made, imported),
            section("Today", Flow(today, weekdays, morning)),
            section("Weekdays", self.bind(names, "calendar", "weekdays", name="Weekdays")),
            section("Months", hint(_MONTHS), months, leap_years),
            self._list("season", partial(_season_form, desk), lambda: Season("")),
            self._list("moon", partial(_moon_form, desk), lambda: Moon("", new_on=self._today())),
            self._list("era", _era_form, lambda: Era("", self._today().year)),
        )

    def _list(self, noun: str, make: Callable[[], Form], new: Callable[[], object]) -> QLayout:
        editor = ListEditor(noun, make, new, boxed=False)
        return section(f"{noun.title()}s", self.bind(editor, "calendar", f"{noun}s"))

    def _today(self) -> Date:
        clock: Clock = self.value
        return clock.calendar.date(clock.now)

    def _presets(self) -> list[MenuItem]:
        presets = calendar_edits.presets().items()
        return [(name, partial(self._set_calendar, calendar)) for name, calendar in presets]

    def _set_calendar(self, calendar: Calendar) -> None:
        self.edited.emit(calendar_edits.with_calendar(self.value, calendar))

    def _set_months(self, months: tuple[Month, ...]) -> None:
        self.edited.emit(calendar_edits.with_months(self.value, months))

    def _set_date(self, date: Date) -> None:
        """No time passes: today only has another name."""
        self.change(calendar=self.value.calendar.with_date(self.value.now, date))

    def _set_weekday(self, name: str) -> None:
        calendar: Calendar = self.value.calendar
        self.change(calendar=calendar.with_weekday(self.value.now, calendar.weekdays.index(name)))

    def _set_time(self, now: int) -> None:
        self.change(now=now, settled=min(self.value.settled, now))

    def _new_month(self) -> Month:
        return Month(f"Month {len(self.value.calendar.months) + 1}")


def _finished_number(name: str) -> Number:
    """On the way to 45, a month of 4 days would move whatever is dated later in it."""
    number = Number(0, limits.DAYS_IN_MONTH, name=name)
    number.setKeyboardTracking(False)
    return number


def _month_form() -> Form:
    form, days, leap = Form(), _finished_number("Days"), _finished_number("Days in a leap year")
    form.link(
        days,
        lambda month: month.days,
        lambda n: form.change(days=n, leap_days=max(form.value.leap_days, -n)),
    )
    form.link(
        leap, lambda m: m.days + m.leap_days, lambda n: form.change(leap_days=n - form.value.days)
    )
    festival = form.bind(Checkbox("Festival", "Its days are outside the week"), "festival")
    name = form.bind(Text("Month’s name"), "name")
    return form.with_row(
        (name, 1), days, caption("days,"), leap, caption("in leap years"), festival
    )


def _leap_year_form() -> Form:
    form = Form()
    every = form.bind(_finished_number("Years to a leap year"), "leap_every")
    every.setSpecialValueText("never")
    every.setFixedWidth(px(76))
    earthly = Checkbox("As on Earth", "Of the years that end a century, only every fourth")
    form.when(form.bind(earthly, "skips_centuries"), lambda calendar: calendar.leap_every == 4)
    return form.with_row(caption("A leap year every"), every, earthly, STRETCH)


def _season_form(desk: Desk) -> Form:
    form = Form()
    day = form.bind(Number(1, limits.DAYS_IN_MONTH), "day", name="First day")
    name, month = form.bind(Text("Season’s name"), "name"), form.bind(month_choice(desk), "month")
    return form.with_row((name, 1), caption("from"), day, month)


def _moon_form(desk: Desk) -> Form:
    form, cycle = Form(), ParsedText(_read_cycle, "{:.8g}".format)
    cycle.setFixedWidth(px(92))
    new_on = date_form(desk, "New moon’s")
    name = form.field("Moon’s name", Text(), "name")
    return form.with_column(
        row((name, 1), form.field("Days to a cycle", cycle, "cycle")),
        row(caption("It was new on"), form.bind(new_on, "new_on"), STRETCH),
    )


def _era_form() -> Form:
    form = Form()
    start = form.bind(year_field(), "start", name="First year")
    return form.with_row((form.bind(Text("Era’s name"), "name"), 1), caption("from year"), start)


def _read_cycle(text: str) -> float:
    with suppress(ValueError):
        if 1 <= (days := float(text.replace(",", "."))) <= limits.YEAR:
            return days
    raise Refusal("Type a number of days, such as 29.5.")
