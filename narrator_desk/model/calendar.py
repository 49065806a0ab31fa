"""Time in the story, as seconds since the midnight before day 1, and its names."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from narrator_desk.model.documents import Value
from narrator_desk.model.wording import pluralised, unicode_minus

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86_400, 604_800
UNITS = {"minute": MINUTE, "hour": HOUR, "day": DAY, "week": WEEK}
PLAIN_MONTH, PLAIN_YEAR = 30, 365
"""Their days, where the calendar has no months."""


class Month(Value, frozen=True, omit_defaults=True):
    name: str
    days: int = PLAIN_MONTH
    leap_days: int = 0
    """Those that a leap year adds."""
    festival: bool = False
    """Whether its days stand outside the week."""


class Date(Value, frozen=True):
    """Years run through 0."""

    year: int
    month: int
    """Its place in the calendar, from 0."""
    day: int


class Season(Value, frozen=True):
    name: str
    month: int = 0
    day: int = 1


class Era(Value, frozen=True):
    name: str
    start: int = 1
    """The year that is its first."""


class Moon(Value, frozen=True):
    name: str
    cycle: Annotated[float, Meta(ge=1)] = 29.5
    """In days."""
    new_on: Date = Date(1, 0, 1)


class Calendar(Value, frozen=True, omit_defaults=True):
    """With no months it only numbers the days."""

    months: tuple[Month, ...] = ()
    weekdays: tuple[str, ...] = ()
    offset: int = 0
    """Days from the start of year 1 to the campaign's first day."""
    first_weekday: int = 0
    leap_every: int = 0
    """Years that this divides are leap years."""
    skips_centuries: bool = False
    """Whether only every fourth century ends in one, as on Earth."""
    seasons: tuple[Season, ...] = ()
    eras: tuple[Era, ...] = ()
    moons: tuple[Moon, ...] = ()

    @property
    def has_months(self) -> bool:
        return any(month.days for month in self.months)

    @property
    def proper_months(self) -> list[int]:
        """The places of those that are no festival, and come every year."""
        return [n for n, each in enumerate(self.months) if each.days and not each.festival]

    def days_in(self, year: int) -> list[int]:
        """Those of each month."""
        is_leap = self._leaps_before(year + 1) - self._leaps_before(year)
        return [month.days + is_leap * month.leap_days for month in self.months]

    def date(self, time: int) -> Date:
        days = time // DAY + self.offset
        if not self.has_months:
            return Date(1, 0, days + 1)
        year = days * 400 // self._days_before(401, self.months) + 2
        while (begins := self._days_before(year, self.months)) > days:
            year -= 1
        while (later := self._days_before(year + 1, self.months)) <= days:
            year, begins = year + 1, later
        days, month, lengths = days - begins, 0, self.days_in(year)
        while days >= lengths[month]:
            days, month = days - lengths[month], month + 1
        return Date(year, month, days + 1)

    def midnight(self, date: Date) -> int:
        """When a date begins. A day past the end of its month is the last of it."""
        if not self.has_months:
            return (date.day - 1 - self.offset) * DAY
        lengths, month = self.days_in(date.year), min(date.month, len(self.months) - 1)
        days = sum(lengths[:month]) + min(date.day, lengths[month])
        return (self._days_before(date.year, self.months) + days - 1 - self.offset) * DAY

    def months_later(self, time: int, count: int) -> int:
        """The same day of the month, or its last. Festivals are passed over."""
        if not (proper := self.proper_months):
            return time + count * PLAIN_MONTH * DAY
        date = self.date(time)
        begun = sum(month <= date.month for month in proper)
        years, place = divmod(begun - 1 + count, len(proper))
        return self.midnight(Date(date.year + years, proper[place], date.day)) + time % DAY

    def years_later(self, time: int, count: int) -> int:
        if not self.has_months:
            return time + count * PLAIN_YEAR * DAY
        date = self.date(time)
        return self.midnight(replace(date, year=date.year + count)) + time % DAY

    def with_date(self, time: int, date: Date) -> "Calendar":
        """The calendar by which that time falls on that date. Each date keeps its weekday."""
        then = self.midnight(date)
        moved = replace(self, offset=self.offset + then // DAY - time // DAY)
        return moved.with_weekday(time, self.week_count(then))

    def with_weekday(self, time: int, weekday: int) -> "Calendar":
        return replace(self, first_weekday=self.first_weekday + weekday - self.week_count(time))

    def week_count(self, time: int) -> int:
        """Rises by one after each day that is not a festival's."""
        skipped = self._festival_days_before(time) - self._festival_days_before(0)
        return time // DAY + self.first_weekday - skipped

    def weekday(self, time: int) -> str:
        names = self.weekdays
        if not names or (self.has_months and self.months[self.date(time).month].festival):
            return ""
        return names[self.week_count(time) % len(names)]

    def season(self, time: int) -> str:
        date, in_order = self.date(time), sorted(self.seasons, key=lambda s: (s.month, s.day))
        begun = [each for each in in_order if (each.month, each.day) <= (date.month, date.day)]
        return (begun or in_order)[-1].name if in_order and self.has_months else ""

    def year_name(self, year: int) -> str:
        """`year 312`, or `12 Age of Sail`."""
        begun = (each for each in self.eras if each.start <= year)
        era = max(begun, key=lambda each: each.start, default=None)
        return f"{year - era.start + 1} {era.name}" if era else f"year {unicode_minus(year)}"

    def short_date(self, time: int) -> str:
        """`Day 14`, `14 Thaw`, or the name of a festival of one day."""
        date = self.date(time)
        if not self.has_months:
            return f"Day {date.day}"
        month = self.months[date.month]
        is_one_day = month.festival and self.days_in(date.year)[date.month] == 1
        return month.name if is_one_day else f"{date.day} {month.name}"

    def date_and_time(self, time: int) -> str:
        return f"{self.short_date(time)}, {time_of_day(time)}"

    def long_date(self, time: int) -> str:
        year = self.year_name(self.date(time).year) if self.has_months else ""
        return ", ".join(filter(None, (self.weekday(time), self.short_date(time), year)))

    def _leaps_before(self, year: int) -> int:
        """From year 1, and so below zero for an earlier one."""
        if not self.leap_every:
            return 0
        skipped = (year - 1) // 100 - (year - 1) // 400 if self._is_earthly else 0
        return (year - 1) // self.leap_every - skipped

    @property
    def _is_earthly(self) -> bool:
        return self.skips_centuries and self.leap_every == 4

    def _days_before(self, year: int, months: Sequence[Month]) -> int:
        plain, leap = sum(each.days for each in months), sum(each.leap_days for each in months)
        return (year - 1) * plain + self._leaps_before(year) * leap

    def _festival_days_before(self, time: int) -> int:
        festivals = [each for each in self.months if each.festival]
        if not (festivals and self.has_months):
            return 0
        date = self.date(time)
        so_far = zip(
            self.months, (*self.days_in(date.year)[: date.month], date.day - 1), strict=False
        )
        this_year = sum(days for month, days in so_far if month.festival)
        return self._days_before(date.year, festivals) + this_year


def time_of_day(time: int) -> str:
    return f"{time % DAY // HOUR:02}:{time % HOUR // MINUTE:02}"


def duration_text(seconds: int) -> str:
    """Such as `2 days 4 hours`."""
    parts = []
    for unit in "day", "hour", "minute":
        count, seconds = divmod(seconds, UNITS[unit])
        if count:
            parts.append(pluralised(count, unit))
    return " ".join(parts) or pluralised(seconds, "second")
