"""Time in the story, as seconds since the midnight before day 1, and its names."""

from msgspec.structs import replace

from narrator_desk.model.documents import Value
from narrator_desk.model.wording import pluralised

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86_400, 604_800
UNITS = {"minute": MINUTE, "hour": HOUR, "day": DAY, "week": WEEK}


class Month(Value, frozen=True):
    name: str
    days: int = 30


class Date(Value, frozen=True):
    year: int
    month: int
    """Its place in the calendar, from 0."""
    day: int


class Calendar(Value, frozen=True):
    """With no months it only numbers the days."""

    months: tuple[Month, ...] = ()
    weekdays: tuple[str, ...] = ()
    offset: int = 0
    """Days from the start of year 1 to the campaign's first day."""
    first_weekday: int = 0

    def date(self, time: int) -> Date:
        days = time // DAY + self.offset
        if not self.months:
            return Date(1, 0, days + 1)
        years, days = divmod(days, self._days_in_year)
        month = 0
        while days >= self.months[month].days:
            days -= self.months[month].days
            month += 1
        return Date(years + 1, month, days + 1)

    def midnight(self, date: Date) -> int:
        """When a date begins. A day past the end of its month is the last of it."""
        earlier = sum(month.days for month in self.months[: date.month])
        day = min(date.day, self.months[date.month].days) if self.months else date.day
        return ((date.year - 1) * self._days_in_year + earlier + day - 1 - self.offset) * DAY

    def with_date(self, time: int, date: Date) -> "Calendar":
        """The calendar by which that time falls on that date."""
        return replace(self, offset=self.offset + self.midnight(date) // DAY - time // DAY)

    def with_months(self, months: tuple[Month, ...], now: int) -> "Calendar":
        """With one month added, changed or removed. Today keeps its date as nearly as it can."""
        changed, today = replace(self, months=months), self.date(now)
        if not (self.months and months):
            return changed
        shifted = months[: today.month] != self.months[: today.month]
        earlier_is_gone = shifted and len(months) < len(self.months)
        month = min(today.month - earlier_is_gone, len(months) - 1)
        return changed.with_date(now, replace(today, month=month))

    def weekday(self, time: int) -> str:
        names = self.weekdays
        return names[(time // DAY + self.first_weekday) % len(names)] if names else ""

    def short_date(self, time: int) -> str:
        """`Day 14`, or `14 Thaw`."""
        date = self.date(time)
        return f"{date.day} {self.months[date.month].name}" if self.months else f"Day {date.day}"

    def date_and_time(self, time: int) -> str:
        return f"{self.short_date(time)}, {time_of_day(time)}"

    def long_date(self, time: int) -> str:
        year = f"year {self.date(time).year}" if self.months else ""
        return ", ".join(filter(None, (self.weekday(time), self.short_date(time), year)))

    @property
    def _days_in_year(self) -> int:
        return sum(month.days for month in self.months)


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
