"""Dates, weekdays and moons, against the standard library and against counting day by day."""

import datetime
import random
from itertools import islice

import pytest
from msgspec.structs import replace

from narrator_desk.campaign.downtime import calendar_edits
from narrator_desk.model import moons
from narrator_desk.model.calendar import DAY, HOUR, Calendar, Date, Era, Month, Moon, Season
from narrator_desk.model.clock import Clock, DatedReminder, Repeat

EARTH = calendar_edits.presets()["Earth"]
PLAIN = Calendar((Month("Frost"), Month("Thaw"), Month("Hay")), ("Sun", "Moon", "Forge", "Rest"))


def test_earths_dates_and_weekdays_are_those_of_the_standard_library():
    for ordinal in random.Random(1).sample(range(1, 3_000_000), 500):
        real, time = datetime.date.fromordinal(ordinal), (ordinal - 1) * DAY
        assert EARTH.date(time) == Date(real.year, real.month - 1, real.day)
        assert EARTH.weekday(time) == EARTH.weekdays[real.weekday()]


def test_giving_today_a_date_gives_it_that_dates_weekday():
    clock = calendar_edits.with_calendar(Clock(now=40 * DAY), EARTH)
    calendar = clock.calendar.with_date(clock.now, Date(1969, 6, 20))
    assert calendar.long_date(clock.now) == "Sunday, 20 July, year 1969"


def random_calendar(chance):
    months = [Month("First", chance.randint(1, 9))]
    for number in range(chance.randint(0, 5)):
        days = chance.randint(0, 9)
        months.append(Month(f"M{number}", days, chance.randint(-days, 2), chance.random() < 0.4))
    chance.shuffle(months)
    week = tuple("abcdefg"[: chance.randint(1, 7)])
    return Calendar(tuple(months), week, chance.randint(-99, 99), leap_every=chance.randint(0, 4))


@pytest.mark.parametrize("seed", range(30))
def test_any_calendar_agrees_with_counting_day_by_day(seed):
    calendar = random_calendar(random.Random(seed))
    time, counted = calendar.midnight(Date(-6, 0, 1)), None
    time += 0 if calendar.days_in(-6)[0] else DAY
    for year in range(-6, 7):
        is_leap = calendar.leap_every and year % calendar.leap_every == 0
        for place, month in enumerate(calendar.months):
            for day in range(1, month.days + (month.leap_days if is_leap else 0) + 1):
                assert calendar.date(time + HOUR) == Date(year, place, day)
                assert calendar.midnight(Date(year, place, day)) == time
                if month.festival:
                    assert calendar.weekday(time) == ""
                else:
                    weekday = calendar.weekdays.index(calendar.weekday(time))
                    assert counted in (None, (weekday - 1) % len(calendar.weekdays))
                    counted = weekday
                time += DAY


@pytest.mark.parametrize(
    ("year", "name"),
    [(-5, "year −5"), (0, "year 0"), (1, "1 AF"), (299, "299 AF"), (312, "13 Age of Sail")],
)
def test_a_year_is_named_by_its_era(year, name):
    assert replace(PLAIN, eras=(Era("Age of Sail", 300), Era("AF"))).year_name(year) == name


def test_the_last_season_runs_on_into_the_new_year():
    calendar = replace(PLAIN, seasons=(Season("Winter", 2, 10), Season("Summer", 1)))
    seasons = [calendar.season(day * DAY) for day in (0, 29, 30, 68, 69)]
    assert seasons == ["Winter", "Winter", "Summer", "Summer", "Winter"]


def test_each_quarter_of_a_moon_falls_on_one_day():
    names = [moons.phase_name(PLAIN, Moon("Pale", 8), day * DAY) for day in range(-1, 9)]
    assert names == [
        *("a waning crescent", "new", "a waxing crescent", "at first quarter", "waxing gibbous"),
        *("full", "waning gibbous", "at last quarter", "a waning crescent", "new"),
    ]


def test_earths_moon_was_new_for_the_eclipse_of_2024():
    eclipse = EARTH.midnight(Date(2024, 3, 8))
    near = (moons.phase_name(EARTH, EARTH.moons[0], eclipse + days * DAY) for days in (-1, 0, 1))
    assert "new" in near


@pytest.mark.parametrize(
    ("date", "unit", "then"),
    [
        (Date(2023, 0, 31), Repeat.MONTHS, ["31 January", "31 March", "31 May"]),
        (Date(1823, 5, 2), Repeat.MONTHS, ["2 January", "2 February", "2 March"]),
        (Date(2000, 1, 29), Repeat.YEARS, ["29 February"] * 3),
        (Date(2022, 11, 30), Repeat.DAYS, ["1 January", "2 January", "3 January"]),
    ],
)
def test_a_repeating_reminder_never_drifts_from_its_day(date, unit, then):
    reminder = DatedReminder("Rent", EARTH.midnight(date) + HOUR, 1, unit=unit)
    times = islice(reminder.times(EARTH, EARTH.midnight(Date(2023, 0, 1))), 3)
    assert [EARTH.date_and_time(each) for each in times] == [f"{each}, 01:00" for each in then]


FROST, THAW, HAY = PLAIN.months


@pytest.mark.parametrize(
    "months",
    [
        (Month("Frost", 45), THAW, HAY),
        (FROST, Month("Thaw", 45, leap_days=1), HAY),
        (FROST, Month("Feast", 2, festival=True), THAW, HAY),
        (THAW, FROST, HAY),
        (THAW, HAY),
        (Month("Rime"), THAW, HAY),
    ],
)
def test_dates_keep_their_day_when_the_months_are_edited(months):
    calendar = replace(
        PLAIN, seasons=(Season("Summer", 2),), moons=(Moon("Pale", 9, Date(1, 2, 4)),)
    )
    due = DatedReminder("Rent", 160 * DAY + HOUR)
    before = Clock(now=125 * DAY, calendar=calendar, appointments=(due,), evenings={1: 70 * DAY})
    after = calendar_edits.with_months(before, months)
    named = after.calendar
    assert named.long_date(after.now) == "Moon, 6 Thaw, year 2"
    assert named.long_date(after.appointments[0].at).endswith("11 Hay, year 2")
    assert named.long_date(after.evenings[1]).endswith("11 Hay, year 1")
    assert months[named.seasons[0].month] == months[named.moons[0].new_on.month] == HAY
