import pytest
from PySide6.QtTest import QTest

from tests.ui.narrator import LEFT


def on_show(calendar):
    grid = calendar.month.grid
    return {
        day - grid.days.start + 1: [e.text for e in items] for day, items in grid.agenda.items()
    }


def test_the_month_shows_reminders_projects_and_evenings(open_desk):
    narrator = open_desk(name=None)
    narrator.desk.run("start evening")
    narrator.press("Ctrl+3")
    days = on_show(narrator.pane("Calendar"))
    assert days[12][-2:] == ["Evening 1", "The tide returns to the chapel"]
    assert "Orrel’s Chandlery restocks" in set(days[17]) & set(days[24])
    assert "Sea wall repairs is done" in days[22]


def test_a_day_is_picked_given_a_reminder_and_reached(open_desk):
    narrator = open_desk(name=None)
    narrator.press("Ctrl+3")
    calendar = narrator.pane("Calendar")
    grid = calendar.month.grid
    QTest.mouseClick(grid, LEFT, pos=grid.cell(grid.days[13]).center())
    grid.setFocus()
    narrator.press("Right")
    assert calendar.month.date.text() == "15 Gales, year 312 · Autumn · The moon is full"
    narrator.press("PgDown", "Right")
    narrator.fill("Remind me on this day of…", "<b>Rent</b>", calendar)
    narrator.press("Return")
    assert on_show(calendar)[2] == ["<b>Rent</b>"]
    narrator.click("Pass time to this day…")
    narrator.click("Pass 19 days 15 hours · Enter")
    narrator.click("Roll · Enter")  # For the shop’s new stock.
    narrator.click("Apply · Enter")
    assert "2 Leaffall, 08:00: <b>Rent</b>" in narrator.log()
    assert calendar.month.title.text() == "Leaffall, year 312"


@pytest.mark.parametrize(("typed", "year"), [("0", "year 0"), ("-5", "year −5")])
def test_a_ready_made_calendar_takes_any_year_and_undoes(narrator, typed, year):
    narrator.press("Ctrl+3")
    calendar, clock = narrator.pane("Calendar"), narrator.pane("Clock")
    narrator.click("Set up", calendar)
    narrator.click("Use a ready-made calendar ▾", calendar)
    narrator.pick_from_menu("Thirteen moons")
    narrator.fill("Year", typed, calendar)
    assert clock.date.text() == f"Oak, 1 Wolf, {year}"
    narrator.desk.undo()
    narrator.desk.undo()
    assert clock.date.text() == "Day 1"
