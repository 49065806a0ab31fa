"""A fight and a map with no mouse at all, and how few keys the common things take."""

import pytest

from narrator_desk.dice.rolling import seeded
from narrator_desk.grid.walls import WallKind
from narrator_desk.model.encounters import Side, current_encounter, running_fight
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.places import token_of


def selected(narrator):
    return [narrator.desk.documents.lookup(id).name for id in narrator.desk.selection]


def action(narrator):
    buttons = narrator.pane("Action").chooser.buttons.shown
    return next(button.text() for button in buttons if button.isChecked())


@pytest.mark.parametrize(("rules", "foes"), [("mythlight", "thugs"), ("simple-attack", "rats")])
def test_a_fight_is_played_from_first_to_last(open_desk, rules, foes):
    narrator = open_desk(rules)
    narrator.desk.session.throw = seeded(3)
    narrator.order("party pane")
    for name in "Ada", "Bram":
        narrator.fill("Add a character", name)
        narrator.press("Tab", "2", "Return")
    narrator.order(f"add 2 {foes}")
    turn_order = narrator.pane("Turn order")
    for _ in range(40):
        if turn_order.next.text().startswith("End the fight"):
            break
        active = next(row for row in turn_order.list.rows if row.creature.name == narrator.active())
        if active.side is Side.PARTY:
            narrator.press("Return", "T", "6", *["5"] * (rules == "mythlight"), "Return")
            while narrator.pane("Action").trial:  # A critical hit has more dice to roll.
                narrator.press("Return")
        narrator.press("Space")
    assert all(row.vitals.down for row in turn_order.list.rows if row.side is Side.ENEMY)
    narrator.press("Ctrl+E")
    assert not running_fight(narrator.desk.documents)
    assert narrator.log().count("→ 0.") == 2


def test_foes_come_nearest_first_and_the_hidden_last(open_desk):
    narrator = open_desk(name=None)
    aimed = []
    for key in "Return", ".", ".", ".":
        narrator.press(key)
        aimed += selected(narrator)
    assert aimed == ["Ghoul 1", "Tide Warden", "Ghoul 2", "Ghoul 1"]
    narrator.order("ghoul 1 takes 99")
    narrator.press("Escape", ".")
    assert selected(narrator) == ["Tide Warden"]


def test_a_comma_takes_up_the_next_weapon(open_desk):
    narrator = open_desk(name=None)
    narrator.press(".")
    assert action(narrator) == "Bearded axe"
    narrator.press(",")
    assert action(narrator) == "Shield rim"


def test_a_token_is_moved_and_the_attack_that_it_provokes_is_resolved(open_desk):
    narrator = open_desk(name=None)
    narrator.order("map pane")
    narrator.press("Left", "Left", "Return")
    fight = current_encounter(narrator.desk.documents)
    token = token_of(narrator.desk.documents, narrator.named("Brannoch").id)
    assert (token.x, len(fight.reminders)) == (11, 1)
    narrator.press("Ctrl+Shift+R", "1", "2", "Return")
    assert not current_encounter(narrator.desk.documents).reminders
    assert "Ghoul 1 misses Brannoch" in narrator.log()
    narrator.press("Ctrl+Z", "Ctrl+R")
    assert not current_encounter(narrator.desk.documents).reminders


def test_a_room_with_a_door_is_painted(narrator):
    narrator.order("new map")
    narrator.press("Right", "Space", "Right", "Right", "Down", "Space")
    (map,) = narrator.desk.documents.all(BattleMap)
    assert map.ground.array().astype(bool).sum() == 3 * 2
    narrator.press("J", "Right", "Right", "Return")
    (map,) = narrator.desk.documents.all(BattleMap)
    (door,) = (wall for wall in map.walls.near(map.box) if wall.kind is WallKind.DOOR)
    assert door.length == 1
    narrator.press("B", "Left", "Space", "Up", "Up", "Up", "Escape", "Escape")
    assert narrator.desk.documents.all(BattleMap) == [map]


def test_the_party_is_at_hand_before_any_fight(narrator):
    narrator.order("party pane")
    for name in "Ada", "Bram":
        narrator.fill("Add a character", name)
        narrator.press("Tab", "9", "Return")
    narrator.order("turn order pane")
    narrator.press("Home", "4", "Return")
    assert narrator.turn_order() == ["Ada, 5 of 9", "Bram, 9 of 9"]


def test_whoever_is_selected_is_the_shops_customer(open_desk):
    narrator = open_desk(name=None)
    shop = narrator.pane("Shops")
    narrator.order("turn order pane")
    narrator.press("Home", "Down", "Down")
    assert shop.customer.currentText() == "Isolde"


def test_one_enter_draws_on_the_table_that_was_sought(narrator):
    narrator.press("Ctrl+D")
    narrator.type("gems")
    narrator.press("Return")
    assert [change.name for change in narrator.desk.session.done] == ["Draw on Gems"]


def test_the_start_of_a_name_adds_the_one_statblock_that_it_fits(narrator):
    narrator.order("new encounter")
    for typed in "belfry", "Lout":
        narrator.fill("Add by name", typed)
        narrator.press("Return")
    roster = narrator.pane("Encounters").list.rows
    assert [row.creature.name for row in roster] == ["Belfry Spider", "Lout"]
