import pytest

from narrator_desk.campaign import fights
from narrator_desk.model import places
from narrator_desk.model.temperaments import Temperament
from narrator_desk.tactics.plans import Walk
from tests.ui.features.player_screen.conftest import Audience


@pytest.fixture
def ghoul(open_desk, qtbot):
    """The sample fight, at the turn of the ghoul that stands beside Brannoch."""
    narrator = open_desk(name=None)
    narrator.sit_down()
    narrator.press("Space")
    qtbot.waitUntil(lambda: bool(suggested(narrator)))
    return narrator


def suggested(narrator):
    box = narrator.pane("Action").suggestion
    return box.words.text() if box.isVisible() else ""


def test_one_key_plays_it_and_one_undo_takes_it_back(ghoul, qtbot):
    assert suggested(ghoul) == "Ghoul 1: Bite on Brannoch (28%)"
    before = set(map(id, ghoul.desk.documents))
    ghoul.press("Shift+A")
    assert "Brannoch with Bite" in ghoul.log()
    ghoul.press("Ctrl+Z")
    assert set(map(id, ghoul.desk.documents)) == before
    qtbot.waitUntil(lambda: "Bite on Brannoch" in suggested(ghoul))


def test_the_key_plays_it_when_the_map_has_the_keyboard(ghoul):
    ghoul.pane("Map").canvas.setFocus()
    ghoul.press("Shift+A")
    assert "Brannoch with Bite" in ghoul.log()


def test_it_takes_the_tables_dice(ghoul):
    ghoul.press("Shift+T")
    ghoul.type("65")
    ghoul.press("Return")
    assert "Ghoul 1 hits Brannoch with Bite: 6 + 5 + 2 = 13" in ghoul.log()


def test_it_is_drawn_on_the_map_until_the_narrator_picks_a_target(ghoul, qtbot):
    canvas = ghoul.pane("Map").canvas
    qtbot.waitUntil(lambda: canvas.scenery_layer.complete)
    drawn = canvas.grab().toImage()
    ghoul.desk.run("suggest")
    assert (suggested(ghoul), canvas.grab().toImage() == drawn) == ("", False)
    ghoul.desk.run("suggest")
    qtbot.waitUntil(lambda: canvas.grab().toImage() == drawn)
    ghoul.select("Odo")
    qtbot.wait(150)
    assert ghoul.desk.suggestion.plan is None


def test_a_character_gets_none(ghoul, qtbot):
    ghoul.press("Space", "Shift+A")
    qtbot.wait(150)
    assert (ghoul.active(), suggested(ghoul)) == ("Isolde", "")
    assert ghoul.desk.session.done[-1].name == "Next turn"


def test_a_temperament_from_the_menu_changes_the_suggestion(ghoul, qtbot):
    ghoul.order("ghoul 1 takes 7")
    ghoul.desk.run("temperament flees")
    assert ghoul.named("Ghoul 1").temperament is Temperament.FLEES
    qtbot.waitUntil(lambda: "moves" in suggested(ghoul) or "flees" in suggested(ghoul))
    assert "Bite" not in suggested(ghoul)


def test_a_gang_goes_together_in_one_step(open_desk):
    narrator = open_desk(name=None, rules="simple-attack")
    desk = narrator.desk
    desk.do("Start", fights.next_turn)
    for _ in range(20):
        plan = desk.suggestion.now()
        if plan and len(movers := {e.creature for e in plan.steps if isinstance(e, Walk)}) > 1:
            break
        narrator.press("Space")
    before, steps = places.all_tokens(desk.documents), len(desk.session.done)
    narrator.press("Shift+A")
    after = places.all_tokens(desk.documents)
    assert len(movers) > 1
    assert {id for id in before if before[id] != after[id]} >= movers
    assert len(desk.session.done) == steps + 1


def test_players_see_nothing_of_it(ghoul, qtbot):
    Audience(ghoul).open()
    screen = ghoul.shell.players.live_screen
    qtbot.waitUntil(lambda: bool(suggested(ghoul)))
    qtbot.wait(300)
    while_suggested = screen.window.grab().toImage()
    ghoul.desk.run("suggest")
    screen.project()
    assert screen.window.grab().toImage() == while_suggested
