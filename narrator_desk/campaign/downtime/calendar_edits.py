"""Changing the calendar so that today, and all that is dated, keep their dates."""

from collections.abc import Sequence
from functools import cache

import msgspec
from msgspec.structs import replace

from narrator_desk.model.calendar import DAY, Calendar, Date, Month
from narrator_desk.model.clock import Clock
from narrator_desk.resource_paths import resource


@cache
def presets() -> dict[str, Calendar]:
    return msgspec.json.decode(resource("calendars.json").read_bytes(), type=dict[str, Calendar])


def with_months(clock: Clock, months: tuple[Month, ...]) -> Clock:
    """Seasons and moons follow their months too."""
    old, places = clock.calendar, _new_places(clock.calendar.months, months)
    seasons = tuple(replace(each, month=places.get(each.month, 0)) for each in old.seasons)
    moons = tuple(replace(each, new_on=_moved(each.new_on, places)) for each in old.moons)
    return with_calendar(clock, replace(old, months=months, seasons=seasons, moons=moons))


def with_calendar(clock: Clock, calendar: Calendar) -> Clock:
    """To or from numbered days there are no dates to keep, so things keep their distance."""
    old, calendar = clock.calendar, replace(calendar, offset=clock.calendar.offset)
    if not (old.has_months and calendar.has_months):
        return replace(clock, calendar=_with_todays_weekday(clock, calendar))
    places = _new_places(old.months, calendar.months)
    calendar = calendar.with_date(clock.now, _moved(old.date(clock.now), places))

    def moved(time: int) -> int:
        return calendar.midnight(_moved(old.date(time), places)) + time % DAY

    return replace(
        clock,
        calendar=_with_todays_weekday(clock, calendar),
        appointments=tuple(replace(each, at=moved(each.at)) for each in clock.appointments),
        evenings={number: moved(time) for number, time in clock.evenings.items()},
    )


def _with_todays_weekday(clock: Clock, calendar: Calendar) -> Calendar:
    """Another week altogether begins with year 1."""
    if calendar.weekdays != clock.calendar.weekdays:
        return calendar.with_weekday(calendar.midnight(Date(1, 0, 1)), 0)
    return calendar.with_weekday(clock.now, clock.calendar.week_count(clock.now))


def _moved(date: Date, places: dict[int, int]) -> Date:
    return replace(date, month=places.get(date.month, 0))


def _new_places(old: Sequence[Month], new: Sequence[Month]) -> dict[int, int]:
    """A month is known by its name, and one that was renamed or removed by its place."""
    before, after = [each.name for each in old], [each.name for each in new]
    renamed = len(old) == len(new) and sorted(before) != sorted(after)

    def place(number: int, name: str) -> int:
        if renamed or name not in after:
            return max(min(number, len(new) - 1), 0)
        return min(
            (n for n, each in enumerate(after) if each == name), key=lambda n: abs(n - number)
        )

    return {number: place(number, name) for number, name in enumerate(before)}
