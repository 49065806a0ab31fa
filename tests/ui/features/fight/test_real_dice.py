"""The table's own dice, typed or clicked with no key pressed first."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from narrator_desk.model.encounters import running_fight
from tests.ui.features.fight.test_action import action, table  # noqa: F401
from tests.ui.narrator import LEFT


@pytest.fixture
def aimed(table):  # noqa: F811
    """2d6 + 3 against Armor 8, for 2 damage."""
    table.select("Brute")
    return table


@pytest.fixture
def bandits(open_desk):
    narrator = open_desk("simple-attack", name=None)
    narrator.desk.session.throw = lambda count, sides: [2] * count
    return narrator


def test_a_number_is_the_empty_die_and_enter_deals_no_damage_for_it(aimed):
    aimed.type("4")
    aimed.press("Return")
    assert aimed.find("Die 1").text() == "4"
    assert "9 of 9" in aimed.row("Brute")
    aimed.type("3")
    aimed.press("Return")
    assert "4 + 3 + 3 = 10 against Armor 8" in aimed.log()


@pytest.mark.parametrize(("typed", "outcome"), [("7", "misses"), ("9", "hits"), ("10", "hits")])
def test_a_number_that_is_no_face_is_the_total(aimed, typed, outcome):
    aimed.type(typed)
    assert aimed.find("or total").text() == typed
    assert outcome in action(aimed)


@pytest.mark.parametrize(
    ("typed", "key", "left"), [("8", "Shift+Return", 1), ("5 fire", "Return", 4)]
)
def test_damage_is_still_typed_straight_after_the_click(aimed, typed, key, left):
    aimed.type(typed)
    aimed.press(key)
    assert f"{left} of 9" in aimed.row("Brute")
    assert aimed.find("Die 1").text() == ""


def test_with_no_die_on_show_a_number_is_damage(aimed):
    aimed.click("Hit")
    aimed.type("4")
    aimed.press("Return")
    assert "5 of 9" in aimed.row("Brute")


def test_faces_are_clicked_and_a_further_click_starts_again(aimed):
    for face in 1, 2, 6, 5:
        aimed.click(f"Face {face}")
    assert "6 + 5 + 3 = 14 against Armor 8" in action(aimed)


def test_a_total_is_clicked_on_the_odds(aimed):
    strip = aimed.find("Odds")
    QTest.mouseClick(strip, LEFT, pos=QPoint(strip.width() // 2, 9))  # Midway from 5 to 15.
    assert "= 10 against Armor 8" in action(aimed)


def test_a_check_takes_its_dice_at_once(aimed):
    aimed.select("Isolde")
    aimed.press("K")
    aimed.type("55")
    aimed.press("Return")
    assert "Isolde passes Awareness: 5 + 5 = 10" in aimed.log()


def test_initiative_is_one_list_and_enter_rolls_what_is_left(bandits):
    bandits.press("Space")
    lines = bandits.pane("Action").questions.dice_controls()
    assert len(lines) == 7  # Pell is prepared and quick, and has a second line.
    assert {"Hadrik", "Toll Bandit ×5"} <= {line.question.label for line in lines}
    bandits.type("6534")
    bandits.press("Return", "Return")
    assert "Hadrik on 11, Suvi on 7" in bandits.log()
    assert "Toll Bandit ×5 on 2" in bandits.log()


def test_the_die_of_one_who_has_just_been_added_is_kept(open_desk):
    narrator = open_desk("simple-attack")
    bestiary = narrator.pane("Bestiary")
    bestiary.npcs.list.setCurrentRow(0)
    bestiary.fight.setEnabled(True)
    narrator.click("Join the fight", bestiary)
    narrator.type("5")
    assert narrator.pane("Action").confirm.text().startswith("Apply")
    narrator.press("Return")
    assert running_fight(narrator.desk.documents)


def test_a_die_typed_again_after_a_change_of_action_lands_in_the_die(bandits):
    def choose(menu, name):
        bandits.click(f"{menu} ▾", bandits.pane("Action"))
        bandits.pick_from_menu(name)

    bandits.press("Space", "Return", "Return")
    bandits.select("Pell")
    bandits.press("Shift+Space")
    bandits.select("Bandit Captain")
    choose("Maneuver", "Alchemist Fire")
    bandits.type("4")
    choose("Alchemist Fire", "Joke")
    choose("Joke", "Alchemist Fire")
    bandits.type("4")
    assert bandits.pane("Action").questions.dice_controls()[0].question.answer.values == (4,)
