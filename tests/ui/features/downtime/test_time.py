from contextlib import closing

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from narrator_desk.campaign import document_edits
from narrator_desk.model.calendar import DAY, HOUR, Month
from narrator_desk.model.clock import clock_of
from narrator_desk.model.tables.table import Row, Table
from narrator_desk.store.store import Store
from tests.fixtures import simple_attack_fight
from tests.fixtures.mythlight_fight import hero
from tests.ui.narrator import LEFT


def gather(narrator, *documents):
    narrator.desk.do(
        "Gather", lambda draft: [document_edits.save(draft, each) for each in documents]
    )


def timeline(narrator):
    lanes = narrator.pane("Timeline").chart
    return [lanes.item(number).text() for number in range(lanes.count())]


def pick(narrator, name):
    lanes = narrator.pane("Timeline").chart
    item = lanes.item([row.subject.name for row in lanes.shown].index(name))
    lanes.scrollToItem(item)
    QTest.mouseClick(lanes.viewport(), LEFT, pos=lanes.visualItemRect(item).center())
    narrator.settle()


def pass_days(narrator, days):
    narrator.press("Ctrl+G")
    narrator.type(str(days))
    narrator.press("Return")


def test_the_date_is_in_view_and_opens_the_clock(narrator):
    narrator.click("Day 1, 08:00")
    narrator.press("Return")
    narrator.find("Day 1, 08:10")
    narrator.press("Ctrl+Z")
    narrator.find("Day 1, 08:00")


def test_some_of_the_party_sleep_after_a_preview(narrator):
    gather(narrator, hero("Ann", wounds=5), hero("Bo", wounds=5))
    narrator.command("Sleep…")
    clock = narrator.pane("Clock")
    narrator.click("Bo", clock)
    assert clock.lines.toPlainText().startswith("What will happen by Day 1, 16:00")
    narrator.click("Pass 8 hours · Enter")
    assert clock.lines.toPlainText().startswith("What happened in 8 hours of sleep")
    assert (narrator.named("Ann").wounds, narrator.named("Bo").wounds) == (0, 5)


def test_travel_takes_the_tables_die_and_stops_at_an_event(narrator):
    gather(narrator, hero("Ann"), Table(name="Moor", rows=(Row("Wolves"),)))
    narrator.command("Travel…")
    narrator.choose("Travel events", "Moor")
    narrator.click("Pass 1 day · Enter")
    narrator.press("Ctrl+T")
    narrator.type("1")
    narrator.press("Return", "Return")
    narrator.find("Day 1, 12:00")
    assert "Wolves" in narrator.log()


def test_months_are_named_and_a_reminder_is_the_next_thing(narrator):
    narrator.press("Ctrl+3")
    calendar = narrator.pane("Calendar")
    narrator.click("Set up", calendar)
    narrator.click("+ Add month", calendar)
    narrator.fill("Month’s name", "Thaw", calendar)
    narrator.fill("Today’s day", 29, calendar)
    narrator.fill("Weekdays", "Sun, Moon", calendar)
    narrator.choose("Weekday", "Moon", calendar)
    narrator.click("Reminders", calendar)
    narrator.click("+ Add reminder", calendar)
    narrator.fill("What happens", "<b>Rent</b> & board", calendar)
    narrator.click("Next thing")
    narrator.click("Pass 1 day · Enter")
    assert "Sun, 30 Thaw, year 1" in narrator.reads(narrator.pane("Clock"))
    assert "30 Thaw, 08:00: <b>Rent</b> & board" in narrator.log()


def test_training_is_booked_paused_finished_shared_and_kept(open_desk, shell):
    narrator = open_desk("simple-attack")
    gather(narrator, simple_attack_fight.hero("Ann", cure_mage=1))
    narrator.press("Ctrl+3")
    narrator.click("+ Project")
    narrator.pick_from_menu("Train magic…")
    narrator.choose("Magic", "Cure")
    narrator.fill("Hours a day", 9, narrator.pane("Action"))
    narrator.press("Return")
    assert timeline(narrator) == [
        "Ann, ⚠ Overbooked: 9 of 8 hours a day",
        "Cure 1, 0 of 7 days · Too few hours in the day, —",
    ]
    pick(narrator, "Cure 1")
    narrator.fill("Hours a day", 4, narrator.pane("Project"))
    narrator.fill("Also makes", "3 x Salve", narrator.pane("Project"))
    narrator.press("Tab")
    narrator.desk.undo()
    narrator.desk.redo()
    assert narrator.find("Also makes", narrator.pane("Project")).text() == "3 × Salve"
    narrator.click("Pause")
    pass_days(narrator, 2)
    narrator.click("Resume")
    assert timeline(narrator)[1] == "Cure 1, 0 of 7 days, Day 9, 12:00"
    pass_days(narrator, 7)
    narrator.click("Copy summary")
    assert QApplication.clipboard().text().endswith("Ann\n• Cure 1: finished on Day 9")

    folder = narrator.desk.store.folder
    narrator.window.close()
    with closing(Store.open(folder)) as store:
        assert clock_of(store.session.documents).now == 9 * DAY + 8 * HOUR
        assert [
            m.spell for each in store.session.documents for m in getattr(each, "magic", ())
        ] == ["cure"]


def test_a_nights_sleep_is_in_the_command_bar(open_desk):
    narrator = open_desk("simple-attack")
    gather(narrator, simple_attack_fight.hero("Ann", wounds=5))
    narrator.order("sleep")
    narrator.press("Return")
    assert "Ann recovers 5 hp and all daily uses." in narrator.log()


def test_three_weeks_pass_as_the_narrator_says_it(narrator):
    narrator.order("three weeks pass")
    narrator.find("Day 1, 08:00")
    narrator.press("Return")
    narrator.find("Day 22, 08:00")


def test_today_keeps_its_date_while_the_months_are_edited(open_desk):
    narrator = open_desk(name=None)
    narrator.press("Ctrl+3")
    calendar, clock = narrator.pane("Calendar"), narrator.pane("Clock")
    narrator.click("Set up", calendar)
    for _ in range(8):
        narrator.click("Remove this month", calendar)
    narrator.click("+ Add month", calendar)
    narrator.fill("Days", 45, calendar)
    narrator.press("Tab")
    assert narrator.named("Clock").calendar.months[0] == Month("Gales", 45)
    assert clock.date.text() == "12 Gales, year 312"


@pytest.mark.parametrize(
    ("typed", "time"), [("7pm", "19:00"), ("12:30 AM", "00:30"), ("21.40", "21:40")]
)
def test_the_time_is_read_as_people_write_it(narrator, typed, time):
    narrator.press("Ctrl+3")
    narrator.click("Set up", narrator.pane("Calendar"))
    narrator.fill("Time", typed, narrator.pane("Calendar"))
    assert narrator.find(f"Day 1, {time}")


def test_whoever_kept_watch_sleeps_the_next_time(open_desk):
    narrator = open_desk(name=None)
    narrator.order("odo takes 7")
    narrator.press("Ctrl+K")
    narrator.type("rest 1 hour")
    narrator.press("Down", "Return")
    narrator.click("Odo", narrator.pane("Clock"))
    narrator.click("Pass 1 hour · Enter")
    assert "Odo gets" not in narrator.log()
    narrator.pane("Clock")
    narrator.click("Sleep")
    narrator.desk.finished.emit()
    narrator.click("Morning")
    narrator.press("Return")
    assert "Odo gets 7 healing from sleep" in narrator.log()


def test_what_is_left_of_a_journey_is_offered_after_an_event(narrator):
    gather(narrator, Table(name="Road", rows=(Row("Wolves"),)))
    narrator.order("travel 2 days")
    clock = narrator.pane("Clock")
    narrator.choose("Travel events", "Road", clock)
    narrator.fill("Chance in 6", 6, clock)
    narrator.click("Pass 2 days · Enter")
    narrator.press("Return", "Return")
    assert narrator.log().count("Wolves") == 1
    assert narrator.find("Pass 1 day 20 hours · Enter", narrator.pane("Clock"))


def test_two_reminders_in_one_notice_do_not_run_together(narrator):
    said = []
    narrator.desk.said.connect(said.append)
    narrator.desk.do("Skip", lambda draft: [draft.flag(each) for each in ("New moon", "Rent")])
    assert said == ["New moon · Rent"]
