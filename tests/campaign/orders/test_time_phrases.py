import pytest

from narrator_desk.campaign.orders.time_phrases import parse_skip
from narrator_desk.model.calendar import Calendar, Month
from narrator_desk.model.clock import Clock


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Three weeks pass", "21 days of downtime"),
        ("an hour passes", "1 hour of adventure"),
        ("wait 90 mins", "1 hour 30 minutes of adventure"),
        ("sleep for 6 hours", "6 hours of sleep"),
        ("travel 2 days", "2 days of travel"),
        ("a month later", "30 days of downtime"),
        ("half an hour passes", "30 minutes of adventure"),
        ("the party travels 3 days", "3 days of travel"),
        ("rest 1 hour and 20 minutes", "1 hour 20 minutes of rest"),
        ("and", "None"),
        ("0 days pass", "None"),
        ("sleep on odo for 2 hours", "None"),
    ],
)
def test_a_skip_is_read_as_it_is_said(text, meant):
    assert str(parse_skip(text, Clock())) == meant


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("one month passes", "1 Thaw, year 1"),
        ("two months and a day later", "2 Frost, year 2"),
        ("half a month passes", "15 Frost, year 1"),
        ("3 years pass", "1 Frost, year 4"),
    ],
)
def test_a_month_is_as_long_as_that_month(text, date):
    months = Month("Frost", 28), Month("Feast", 1, festival=True), Month("Thaw", 33)
    clock = Clock(now=0, calendar=Calendar(months))
    length = parse_skip(text, clock).length
    assert clock.calendar.long_date(length) == date
