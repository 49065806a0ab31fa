from multiprocessing import active_children

import pytest

from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.forecast import difficulty_tuning, report
from narrator_desk.model.encounters import current_encounter
from tests.fixtures.mythlight_fight import hero, npc


@pytest.fixture
def pane(narrator, qtbot, monkeypatch):
    """The forecast of a duel that is on the table, once it is finished."""
    monkeypatch.setattr(report, "FIGHTS", 60)
    monkeypatch.setattr(difficulty_tuning, "FIGHTS", 100)

    def prepare(draft):
        document_edits.save(draft, hero("<b>A</b> & co", health=10))
        fights.make_current(draft, duel := fights.create(draft, "Duel"))
        roster.add_to_roster(draft, duel, npc("Rat", health=9, armor=6))

    narrator.desk.do("Prepare", prepare)
    narrator.desk.prepare(current_encounter(narrator.desk.documents).id)
    narrator.press("Ctrl+2")
    narrator.click("Forecast", narrator.pane("Encounters"))
    pane = narrator.window.workspaces.docks["forecast"].pane
    qtbot.waitUntil(pane.is_complete, timeout=30_000)
    return pane


def test_it_sums_up_and_restarts_when_the_encounter_changes(narrator, pane, qtbot):
    assert "The party wins" in narrator.reads(pane)
    assert "over 60 fights" in narrator.reads(pane)
    assert [cells[0].text for cells in pane.grid.rows] == ["<b>A</b> & co", "Rat"]
    narrator.order("add 2 rats")
    qtbot.waitUntil(lambda: len(pane.grid.rows) == 4, timeout=30_000)


def test_a_bad_fight_can_be_read(narrator, pane, qtbot):
    narrator.click("Bad fight", pane)
    qtbot.waitUntil(lambda: pane.log.toPlainText().endswith("falls unconscious."), timeout=30_000)
    assert pane.log.isVisible()


def test_making_it_fair_is_one_step_to_undo(narrator, pane, qtbot):
    narrator.order("Make this a fair fight")
    qtbot.waitUntil(lambda: bool(pane.tuner.result), timeout=30_000)
    assert "(now 9)" in narrator.reads(pane)
    assert "the book gives 10" in narrator.reads(pane)
    narrator.click("Apply", pane)
    assert narrator.named("Rat").health < 9
    assert not pane.tuner.box.isVisible()
    narrator.press("Ctrl+Z")
    assert narrator.named("Rat").health == 9


def test_nothing_runs_while_it_is_out_of_view(narrator, pane, qtbot):
    before = set(active_children())
    narrator.pane("Party")
    qtbot.waitUntil(lambda: set(active_children()) < before, timeout=30_000)
    narrator.order("add 2 rats")
    assert not pane.forecasting.busy
    assert narrator.pane("Forecast").forecasting.busy


def test_with_no_encounter_it_says_what_it_is_for(narrator):
    assert "Put an encounter on the table" in narrator.reads(narrator.pane("Forecast"))
