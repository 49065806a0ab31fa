from multiprocessing import active_children

import pytest

from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.forecast import sharpening, tuning_search
from narrator_desk.model.encounters import current_encounter
from narrator_desk.model.temperaments import EnemySkill, Temperament
from tests.fixtures.mythlight_fight import hero, npc


@pytest.fixture
def pane(narrator, qtbot, monkeypatch):
    """The forecast of a duel that is on the table, once it is finished."""
    monkeypatch.setattr(sharpening, "FIGHTS", 60)
    monkeypatch.setattr(tuning_search, "FIGHTS", 100)

    def prepare(draft):
        document_edits.save(draft, hero("<b>A</b> & co", health=10))
        fights.make_current(draft, duel := fights.create(draft, "Duel"))
        roster.add_to_roster(draft, duel, npc("Rat", health=9, armor=6))

    narrator.desk.do("Prepare", prepare)
    narrator.desk.prepare(current_encounter(narrator.desk.documents).id)
    narrator.press("Ctrl+2")
    narrator.click("Forecast", narrator.pane("Encounters"))
    pane = narrator.window.workspaces.docks["forecast"].pane
    qtbot.waitUntil(pane.is_complete, timeout=240_000)
    return pane


def test_it_sums_up_and_restarts_when_the_encounter_changes(narrator, pane, qtbot):
    assert "The party wins" in narrator.reads(pane)
    assert "over 60 fights" in narrator.reads(pane)
    assert "Ruthless enemies: " in narrator.reads(pane)
    narrator.click("Creatures", pane)
    assert [cells[0].text for cells in pane.creatures.grid.rows] == ["<b>A</b> & co", "Rat"]
    narrator.order("add 2 rats")
    qtbot.waitUntil(lambda: len(pane.creatures.grid.rows) == 4, timeout=240_000)


def bad_fight(narrator, pane, qtbot):
    narrator.click("Replay", pane)
    narrator.click("Bad fight", pane)
    qtbot.waitUntil(lambda: not pane.replay.task.busy, timeout=240_000)
    return pane.replay


def test_a_bad_fight_is_stepped_and_played_and_changes_nothing(narrator, pane, qtbot, monkeypatch):
    monkeypatch.setattr("narrator_desk.ui.features.forecast.replay_page._STEP_MS", 0)
    desk = narrator.desk
    before = list(desk.documents), len(desk.session.done)
    replay = bad_fight(narrator, pane, qtbot)
    assert replay.log.toPlainText().endswith("falls unconscious.")
    start = {id: each.box for id, each in replay.map.field.creatures.items()}
    for _ in "the fight begins", "somebody walks":
        narrator.click("Step", pane)
    assert " moves " in replay.log.extraSelections()[0].cursor.selectedText()
    assert {id: each.box for id, each in replay.map.field.creatures.items()} != start
    narrator.click("Back", pane)
    assert {id: each.box for id, each in replay.map.field.creatures.items()} == start
    replay.slider.setFocus()
    narrator.press("Right")
    assert replay.slider.value() == 2
    narrator.click("Play", pane)
    qtbot.waitUntil(lambda: replay.slider.value() == replay.slider.maximum(), timeout=240_000)
    assert replay.map.field.creatures[narrator.named("<b>A</b> & co").id].creature.wounds == 10
    assert (list(desk.documents), len(desk.session.done)) == before


def test_the_map_shows_where_each_side_falls(narrator, pane):
    stats = pane.report.stats
    assert pane.summary.falls.total() == stats.falls[narrator.named("<b>A</b> & co").id] > 0
    narrator.click("Where enemies fall", pane)
    assert pane.summary.falls.total() == stats.falls[narrator.named("Rat").id]


def test_distance_skill_and_temperament_are_set_here_and_undone(narrator, pane, qtbot):
    def encounter():
        return current_encounter(narrator.desk.documents)

    assert pane.summary.distance.isVisible()
    pane.summary.distance.tiles.setValue(20)
    qtbot.waitUntil(lambda: bool(pane.report and pane.report.inputs.apart == 20), timeout=240_000)
    narrator.click("Tactics", pane)
    narrator.click("Ruthless", pane)
    assert encounter().enemy_skill is EnemySkill.RUTHLESS
    choice = pane.tactics.temperaments.shown[0].choice
    assert choice.currentText() == "By role: charges"
    qtbot.keyClick(choice, "F")
    assert narrator.named("Rat").temperament is Temperament.FLEES
    for _ in range(3):
        narrator.desk.undo()
    assert (encounter().apart, encounter().enemy_skill) == (0, EnemySkill.SOUND)
    assert narrator.named("Rat").temperament is None


def test_making_it_fair_is_one_step_to_undo(narrator, pane, qtbot):
    narrator.order("Make this a fair fight")
    qtbot.waitUntil(
        lambda: bool(pane.tuning.proposal and pane.tuning.proposal.final), timeout=240_000
    )
    assert "(now 9)" in narrator.reads(pane)
    assert "the book gives 10" in narrator.reads(pane)
    narrator.click("Apply", pane)
    assert narrator.named("Rat").health < 9
    assert not pane.tuning.box.isVisible()
    narrator.press("Ctrl+Z")
    assert narrator.named("Rat").health == 9


def test_nothing_runs_while_it_is_out_of_view(narrator, pane, qtbot):
    before = set(active_children())
    narrator.pane("Party")
    qtbot.waitUntil(lambda: set(active_children()) < before, timeout=240_000)
    narrator.order("add 2 rats")
    assert not pane.forecasting.busy
    assert narrator.pane("Forecast").forecasting.busy


def test_with_no_encounter_it_says_what_it_is_for(narrator):
    assert "Put an encounter on the table" in narrator.reads(narrator.pane("Forecast"))
