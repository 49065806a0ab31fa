import json

import pytest

from narrator_desk.exchange import import_formats
from narrator_desk.model.calendar import DAY, Era, Month
from narrator_desk.model.clock import Clock, clock_of
from narrator_desk.refusal import Refusal
from tests.fixtures.mythlight_fight import MythlightFight
from tests.fixtures.simple_calendar import export, month


def test_an_export_brings_its_months_date_and_notes_and_no_time_passes():
    fight, read = MythlightFight("A"), import_formats.read(export(), "file")
    fight.do(lambda draft: draft.put(Clock(now=9 * DAY)))
    for _ in range(2):
        fight.do(read.edit)
    clock = clock_of(fight.documents)
    calendar = clock.calendar
    # Years 0 to 4 have 5 × 21 + 2 days of the week, and this one has had 13: 1 + 120 = 121.
    assert (clock.now, calendar.long_date(clock.now)) == (9 * DAY, "Bread, 4 Reap, 5 AR")
    assert calendar.months[1:] == (Month("Jubilee", 0, 1, festival=True), Month("Reap", 11, 1))
    assert (calendar.eras, calendar.season(clock.now)) == ((Era("AR"),), "Dry")
    due = [(each.text, calendar.long_date(each.at)) for each in clock.appointments]
    assert due == [("Siege", "Dates, 10 Reap, 5 AR"), ("Games", "Jubilee, 8 AR")]
    assert "Left out, being in the past: 1 note." in read.notices
    assert read.summary()["kind"] == "calendar"


def test_what_the_desk_cannot_keep_is_named():
    read = import_formats.read(export(time={"hoursInDay": 20}, year={"yearNames": ["Ox"]}), "file")
    assert read.notices[:2] == [
        "The desk’s days have 24 hours of 60 minutes.",
        "The names of the years are left out.",
    ]


def test_notes_that_are_filed_under_no_calendar_are_named():
    read = import_formats.read(export(id="other"), "file")
    assert "Left out, being of no calendar in the file: 3 notes." in read.notices


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (export()[:300], "damaged"),
        (export(months=[month("Long", 1000)]), "999"),
        (export(months=[month("None", 0)]), "no month with any days"),
        (export(months=[month("Many", 3)] * 101), "100"),
        (json.dumps({"monthSettings": [month("Rime", 3)]}).encode(), "Update it"),
    ],
    ids=range(5),
)
def test_a_bad_file_is_refused_with_its_cause(data, reason):
    with pytest.raises(Refusal, match=reason):
        import_formats.read(data, "file")
