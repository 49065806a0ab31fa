"""The JSON of Simple Calendar, the Foundry module, as its version 2 exports it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from narrator_desk import limits
from narrator_desk.exchange.file_reading import decode_json, is_json_with
from narrator_desk.exchange.importer_interface import OnProgress
from narrator_desk.model.calendar import DAY, HOUR, MINUTE, Calendar, Date, Era, Month, Moon, Season
from narrator_desk.model.clock import Clock, DatedReminder, Repeat, clock_of
from narrator_desk.model.draft import Draft
from narrator_desk.model.wording import pluralised
from narrator_desk.refusal import Refusal

_Year = Annotated[int, Meta(ge=-limits.YEAR, le=limits.YEAR)]
_Count = Annotated[int, Meta(ge=0, le=limits.DAYS_IN_MONTH)]
_FEW = Meta(max_length=limits.PARTS_OF_CALENDAR)
_WEEKLY, _MONTHLY, _YEARLY = 1, 2, 3


class _Part(Struct, rename="camel"):
    """Its months and days are counted from 0."""


class _Date(_Part):
    year: _Year = 0
    month: _Count = 0
    day: _Count = 0
    hour: _Count = 0
    minute: _Count = 0
    year_reset: str = "none"

    @property
    def date(self) -> Date:
        return Date(self.year, self.month, self.day + 1)


class _Month(_Part):
    name: str
    number_of_days: _Count
    number_of_leap_year_days: _Count
    intercalary: bool = False
    intercalary_include: bool = False
    starting_weekday: int | None = None
    numeric_representation_offset: int = 0


class _Named(_Part):
    name: str = ""


class _Season(_Named):
    starting_month: _Count = 0
    starting_day: _Count = 0


class _Moon(_Named):
    cycle_length: Annotated[float, Meta(ge=1, le=limits.YEAR)] = 29.5
    first_new_moon: _Date = field(default_factory=_Date)


class _Years(_Part):
    prefix: str = ""
    postfix: str = ""
    first_weekday: int = 0
    year_zero: _Year = 0
    year_names: list[str] = []


class _LeapYears(_Part):
    rule: str = "none"
    custom_mod: _Count = 0


class _Hours(_Part):
    hours_in_day: int = 24
    minutes_in_hour: int = 60
    seconds_in_minute: int = 60


class _Calendar(_Named, kw_only=True):
    id: str = ""
    months: Annotated[list[_Month], _FEW]
    current_date: _Date = field(default_factory=_Date)
    weekdays: Annotated[list[_Named], _FEW] = []
    seasons: Annotated[list[_Season], _FEW] = []
    moons: Annotated[list[_Moon], _FEW] = []
    year: _Years = field(default_factory=_Years)
    leap_year: _LeapYears = field(default_factory=_LeapYears)
    time: _Hours = field(default_factory=_Hours)


class _Dating(_Part):
    start_date: _Date
    repeats: int = 0


class _Flag(_Part):
    note_data: _Dating | None = None


class _Flags(Struct):
    own: _Flag = field(default_factory=_Flag, name="foundryvtt-simple-calendar")


class _Note(_Named):
    flags: _Flags = field(default_factory=_Flags)


class _File(_Part):
    calendars: list[_Calendar] = []
    calendar: _Calendar | None = None
    notes: dict[str, list[_Note]] | list[_Note] = []
    """By the id of their calendar, or else those of the one."""


class ImportedCalendar(Struct, frozen=True):
    name: str
    calendar: Calendar
    """The day of its time 0 is today."""
    reminders: Sequence[DatedReminder]
    notices: Sequence[str]

    def summary(self) -> Mapping[str, object]:
        months = [each.name for each in self.calendar.months]
        return {"kind": "calendar", "name": self.name, "today": self._today, "months": months}

    def preview(self) -> Sequence[str]:
        calendar = self.calendar
        parts = {
            "month": calendar.months,
            "weekday": calendar.weekdays,
            "season": calendar.seasons,
            "moon": calendar.moons,
            "reminder": self.reminders,
        }
        counts = " · ".join(pluralised(len(all), noun) for noun, all in parts.items() if all)
        return counts, f"It replaces the campaign’s calendar, and today becomes {self._today}."

    def edit(self, draft: Draft) -> Clock:
        """No time passes. What the campaign had dated stays as far off as it was."""
        clock = clock_of(draft)
        today = clock.now // DAY * DAY
        calendar = self.calendar.with_date(today, self.calendar.date(0))
        texts = {each.text for each in self.reminders}
        kept = tuple(each for each in clock.appointments if each.shop or each.text not in texts)
        added = tuple(replace(each, at=each.at + today) for each in self.reminders)
        return draft.put(replace(clock, calendar=calendar, appointments=kept + added))

    @property
    def _today(self) -> str:
        return self.calendar.long_date(0)


def recognises(data: bytes) -> bool:
    return is_json_with("numberOfLeapYearDays", data)


def read(data: bytes, name: str, progress: OnProgress) -> ImportedCalendar:
    file = decode_json(data, _File, "Simple Calendar file")
    if not (calendars := [file.calendar] if file.calendar else file.calendars):
        raise Refusal(
            "This file has no calendar of Simple Calendar 2. Update it, and export again."
        )
    source, *others = calendars
    calendar = _calendar(source)
    notes = file.notes if isinstance(file.notes, list) else file.notes.get(source.id, [])
    if len(notes) > limits.DATED_REMINDERS:
        raise Refusal(f"The desk imports up to {limits.DATED_REMINDERS:,} notes of a calendar.")
    reminders = [each for note in notes for each in _next_due(calendar, note)]
    notices = [*_left_out(source)]
    notices += [f"Only the first calendar is imported, and not {e.name}." for e in others]
    known = {each.id for each in (source, *others)}
    filed = file.notes.items() if isinstance(file.notes, dict) else ()
    if strays := sum(len(each) for id, each in filed if id not in known):
        notices.append(f"Left out, being of no calendar in the file: {pluralised(strays, 'note')}.")
    if past := len(notes) - len(reminders):
        notices.append(f"Left out, being in the past: {pluralised(past, 'note')}.")
    if reminders:
        notices.append("Notes become reminders, with their titles and without their text.")
    return ImportedCalendar(source.name or name, calendar, reminders, notices)


def _calendar(source: _Calendar) -> Calendar:
    years, leap = source.year, source.leap_year
    era = (years.postfix or years.prefix).strip()
    calendar = Calendar(
        months=tuple(map(_month, source.months)),
        weekdays=tuple(each.name for each in source.weekdays),
        leap_every={"gregorian": 4, "custom": leap.custom_mod}.get(leap.rule, 0),
        skips_centuries=leap.rule == "gregorian",
        seasons=tuple(Season(e.name, e.starting_month, e.starting_day + 1) for e in source.seasons),
        eras=(Era(era),) if era else (),
        moons=tuple(Moon(e.name, e.cycle_length, e.first_new_moon.date) for e in source.moons),
    )
    if not calendar.has_months:
        raise Refusal("This calendar has no month with any days in it.")
    today = source.current_date.date
    calendar = calendar.with_date(0, today)
    if begins := source.months[calendar.date(0).month].starting_weekday:
        return calendar.with_weekday(0, begins + today.day - 2)
    return calendar.with_weekday(
        calendar.midnight(Date(years.year_zero, 0, 1)), years.first_weekday
    )


def _month(month: _Month) -> Month:
    added = month.number_of_leap_year_days - month.number_of_days
    festival = month.intercalary and not month.intercalary_include
    return Month(month.name, month.number_of_days, added, festival)


def _next_due(calendar: Calendar, note: _Note) -> Iterator[DatedReminder]:
    if not (dating := note.flags.own.note_data):
        return
    start, week = dating.start_date, len(calendar.weekdays)
    at = calendar.midnight(start.date) + min(start.hour * HOUR + start.minute * MINUTE, DAY - 1)
    repeats = {
        _WEEKLY: (week, Repeat.DAYS),
        _MONTHLY: (1, Repeat.MONTHS),
        _YEARLY: (1, Repeat.YEARS),
    }
    every, unit = repeats.get(dating.repeats, (0, Repeat.DAYS))
    reminder = DatedReminder(note.name, at, every, unit=unit)
    yield from (replace(reminder, at=due) for due in islice(reminder.times(calendar, 0), 1))


def _left_out(source: _Calendar) -> Iterator[str]:
    if source.time != _Hours():
        yield "The desk’s days have 24 hours of 60 minutes."
    if source.year.year_names:
        yield "The names of the years are left out."
    if any(each.starting_weekday for each in source.months):
        yield "The weeks run on from today. No month begins on a fixed weekday."
    if any(each.numeric_representation_offset for each in source.months):
        yield "The days of every month are numbered from 1."
    for moon in (each for each in source.moons if each.first_new_moon.year_reset != "none"):
        yield f"{moon.name} keeps a steady cycle, and is not reset every few years."
