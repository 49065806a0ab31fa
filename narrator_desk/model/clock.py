"""The campaign's one clock, and what waits on it."""

from collections.abc import Iterator, Mapping
from itertools import count

from msgspec import field
from msgspec.structs import replace

from narrator_desk.model.calendar import DAY, HOUR, UNITS, Calendar
from narrator_desk.model.documents import Document, Documents, Id, Value, new_id
from narrator_desk.model.events import Emphasis, Event
from narrator_desk.model.labelled_enum import Labelled

CLOCK: Id = "clock"
NIGHT = 8 * HOUR
USUAL_HOURS = 8
SKIP_UNITS = *UNITS, "month", "year"
_MOST_MISSED = 400


class Activity(Labelled):
    ADVENTURE = "adventure", "Adventure"
    REST = "rest", "Rest"
    SLEEP = "sleep", "Sleep"
    TRAVEL = "travel", "Travel"
    DOWNTIME = "downtime", "Downtime"

    @property
    def has_daily_routine(self) -> bool:
        """Whether people work by day and sleep by night without being told to."""
        return self in (Activity.TRAVEL, Activity.DOWNTIME)

    @property
    def is_restful(self) -> bool:
        return self in (Activity.REST, Activity.SLEEP)

    @property
    def event_activities(self) -> tuple["Activity", ...]:
        """Those whose event tables it rolls on. Travellers sleep at night."""
        if self is Activity.TRAVEL:
            return self, Activity.SLEEP
        return (self,) if self.is_restful else ()


class Repeat(Labelled):
    DAYS = "days", "days"
    MONTHS = "months", "months"
    YEARS = "years", "years"


class DatedReminder(Value, frozen=True):
    """A dated reminder, or the restocking of a shop."""

    text: str
    at: int
    every: int = 0
    """How many of the `unit` until it comes round again, or 0."""
    shop: Id | None = None
    id: Id = field(default_factory=new_id)
    unit: Repeat = Repeat.DAYS

    def times(self, calendar: Calendar, since: int) -> Iterator[int]:
        """Each time from then on that it falls due."""
        if self.at >= since:
            yield self.at
        if self.every and self.unit is Repeat.DAYS:
            step = self.every * DAY
            yield from count(self.at + max(-((self.at - since) // step), 1) * step, step)
        elif self.every:
            yield from (at for at in self._same_dates(calendar, since) if at >= since)

    def _same_dates(self, calendar: Calendar, since: int) -> Iterator[int]:
        """From a year or two before. A month or a year that lacks its day is passed over."""
        monthly, first, missed = self.unit is Repeat.MONTHS, calendar.date(self.at), 0
        later = calendar.months_later if monthly else calendar.years_later
        years_gone = calendar.date(since).year - first.year - 1
        gone = years_gone * (len(calendar.proper_months) if monthly else 1)
        for steps in count(max(gone // self.every, 1) * self.every, self.every):
            date = calendar.date(at := later(self.at, steps))
            is_same = date.day == first.day and (monthly or date.month == first.month)
            missed = 0 if is_same or not calendar.has_months else missed + 1
            if missed > _MOST_MISSED:
                return
            if not missed:
                yield at


class EventSchedule(Value, frozen=True):
    """Which event table is rolled on during one activity, and how often."""

    table: Id | None = None
    hours: int = 4
    chance: int = 1
    """In 6."""
    kept: int = 0
    """The seconds since the last roll."""


class Clock(Document, frozen=True, kw_only=True, tag="clock"):
    """There is at most one."""

    id: Id = CLOCK
    name: str = "Clock"
    now: int = 8 * HOUR
    calendar: Calendar = Calendar()
    morning: int = 8
    """The hour at which a night ends and work begins."""
    hours: Mapping[Id, int] = {}
    """What each character has in a day for projects, where it is not the usual."""
    appointments: tuple[DatedReminder, ...] = ()
    watches: Mapping[Activity, EventSchedule] = {}
    settled: int = 8 * HOUR
    """When the adventuring last stopped."""
    woke: Mapping[Id, int] = {}
    evenings: Mapping[int, int] = {}
    """When each began, by its number."""

    def hours_of(self, character: Id) -> int:
        return self.hours.get(character, USUAL_HOURS)

    def event_schedule(self, activity: Activity) -> EventSchedule:
        return self.watches.get(activity, EventSchedule())

    def with_event_schedule(self, activity: Activity, schedule: EventSchedule) -> "Clock":
        return replace(self, watches={**self.watches, activity: schedule})

    def length_of(self, count: int, unit: str) -> int:
        """Of some of the `SKIP_UNITS` from now. A month is as long as that month."""
        if unit in UNITS:
            return count * UNITS[unit]
        later = self.calendar.months_later if unit == "month" else self.calendar.years_later
        return later(self.now, count) - self.now

    def workday(self, time: int) -> int:
        """The number of a day that runs from one morning to the next."""
        return (time - self.morning * HOUR) // DAY

    def morning_of(self, workday: int) -> int:
        return workday * DAY + self.morning * HOUR

    @property
    def until_morning(self) -> int:
        return self.morning_of(self.workday(self.now) + 1) - self.now


def clock_of(documents: Documents) -> Clock:
    return documents.find(CLOCK, Clock) or Clock()


class TimePassed(Event, frozen=True, tag="skipped"):
    """Time passes. The events after it in its entry are the report."""

    emphasis = Emphasis.HEADING
    text: str

    def line(self) -> str:
        return self.text


class DateReached(Event, frozen=True, tag="dated"):
    when: str
    text: str

    def line(self) -> str:
        return f"{self.when}: {self.text}"


def date_reached(documents: Documents, at: int, text: str) -> DateReached:
    return DateReached(clock_of(documents).calendar.date_and_time(at), text)
