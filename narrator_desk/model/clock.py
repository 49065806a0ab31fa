"""The campaign's one clock, and what waits on it."""

from collections.abc import Mapping

from msgspec import field
from msgspec.structs import replace

from narrator_desk.model.calendar import DAY, HOUR, Calendar
from narrator_desk.model.documents import Document, Documents, Id, Value, new_id
from narrator_desk.model.events import Emphasis, Event
from narrator_desk.model.labelled_enum import Labelled

CLOCK: Id = "clock"
NIGHT = 8 * HOUR
USUAL_HOURS = 8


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


class DatedReminder(Value, frozen=True):
    """A dated reminder, or the restocking of a shop."""

    text: str
    at: int
    every: int = 0
    """The days until it comes round again, or 0."""
    shop: Id | None = None
    id: Id = field(default_factory=new_id)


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

    def hours_of(self, character: Id) -> int:
        return self.hours.get(character, USUAL_HOURS)

    def event_schedule(self, activity: Activity) -> EventSchedule:
        return self.watches.get(activity, EventSchedule())

    def with_event_schedule(self, activity: Activity, schedule: EventSchedule) -> "Clock":
        return replace(self, watches={**self.watches, activity: schedule})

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
