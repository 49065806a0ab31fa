"""A keyed dungeon, written and played in the window."""

import pytest
from PySide6.QtTest import QTest

from narrator_desk.campaign.map import token_edits
from narrator_desk.campaign.players.visible_creatures import shown
from narrator_desk.model.encounters import running_fight
from narrator_desk.model.journal import Place
from tests.fixtures import five_rooms
from tests.fixtures.five_rooms import MAP
from tests.ui.narrator import LEFT, Narrator


@pytest.fixture(params=["mythlight", "simple-attack"])
def narrator(open_desk, request):
    narrator = open_desk(request.param)
    narrator.desk.do("Build", five_rooms.build)
    narrator.settle()
    return narrator


def walk(narrator, tile):
    narrator.desk.do("Walk", lambda draft: token_edits.put(draft, MAP, {"Ann": tile}))
    narrator.settle()


def click_map(narrator, point):
    pane = narrator.pane("Map")
    QTest.mouseClick(pane.canvas, LEFT, pos=pane.board.camera.pixel(point).toPoint())
    narrator.settle()


def choose(narrator, button, item):
    narrator.click(button)
    narrator.pick_from_menu(item)


def apply_what_is_asked(narrator):
    while narrator.pane("Action").cancel.isVisible():
        narrator.pane("Action").confirm.click()


def test_a_dungeon_is_played_from_the_first_door_to_the_loot(narrator):
    banner, key = narrator.window.floating, narrator.dock("Tonight")
    assert banner.isHidden()
    click_map(narrator, (7, 3.5))
    assert banner.words.text() == "The party can see Guards: 2 × Goblin."
    assert key.in_view
    assert "Dice lie on an upturned barrel." in key.pane.key.text.shown()
    walk(narrator, (8, 3))
    assert key.in_view
    assert "Dice lie on an upturned barrel." in key.pane.key.text.shown()

    narrator.press("Space")
    apply_what_is_asked(narrator)
    assert banner.isHidden()
    narrator.click("+ Kennel hands")
    assert "Reinforcements from Kennel hands: Goblin 3." in narrator.log()
    walk(narrator, (15, 3))
    assert not key.in_view

    for order in "goblin 1 takes 999", "goblin 2 takes 999", "end the fight":
        narrator.order(order)
    assert [row.split(",")[0] for row in narrator.turn_order()] == ["Ann", "Bo"]
    choose(narrator, "Goblin 3 ▾", "Fled")
    assert "Down: 2 × Goblin.\nFled: Goblin 3." in narrator.reads(narrator.pane("Turn order"))
    choose(narrator, "8 silver ▾", "To Bo")
    narrator.click("Share out")
    assert (str(narrator.named("Ann").coins), str(narrator.named("Bo").coins)) == (
        "3 gold",
        "3 gold, 8 silver",
    )
    narrator.click("Done")
    assert key.in_view
    assert key.pane.key.name.text() == "Kennel"


def test_a_fight_is_still_on_offer_when_the_campaign_is_opened_again(narrator, shell):
    click_map(narrator, (7, 3.5))
    shell.open(narrator.desk.store.folder)
    again = Narrator(shell)
    again.sit_down()
    assert again.window.floating.words.text() == "The party can see Guards: 2 × Goblin."


def test_a_fight_that_is_declined_is_not_offered_again(narrator):
    click_map(narrator, (7, 3.5))
    narrator.click("Not now")
    walk(narrator, (8, 3))
    assert narrator.window.floating.isHidden()
    assert not running_fight(narrator.desk.documents)


def test_a_group_is_shown_for_a_parley_and_then_waits_again(narrator):
    click_map(narrator, (7, 3.5))
    assert len(shown(narrator.desk.documents)) == 2
    narrator.click("Show them, with no fight")
    assert len(shown(narrator.desk.documents)) > 2
    assert not running_fight(narrator.desk.documents)
    narrator.click("Later", narrator.pane("Turn order"))
    assert len(shown(narrator.desk.documents)) == 2
    assert narrator.window.floating.isHidden()


def test_a_check_and_a_trap_are_buttons_of_the_key(narrator):
    click_map(narrator, five_rooms.GUARDROOM.centre)
    choose(narrator, "Tinker, difficult ▾", "Bo")
    apply_what_is_asked(narrator)
    assert "Tinker" in narrator.log()
    choose(narrator, "2 ▾", "5. Vault")
    choose(narrator, "Needle ▾", "Spring it on Ann")
    assert narrator.named("Ann").wounds == 2


def test_a_key_is_made_by_clicking_in_a_room_and_undoes_wholly(narrator):
    before = set(narrator.desk.documents.all(Place))
    steps = len(narrator.desk.session.done)
    narrator.click("Rooms")
    click_map(narrator, (17.5, 10.5))
    narrator.type("Old well")
    narrator.press("Return")
    narrator.type("Deep.")
    choose(narrator, "Add ▾", "Words to read aloud")
    narrator.type("It echoes.")
    choose(narrator, "Add ▾", "Loot…")
    narrator.fill("Loot", "9 copper", narrator.pane("Action"))
    narrator.press("Return")
    choose(narrator, "Add ▾", "A group…")
    narrator.fill("Who", "Wellwight", narrator.pane("Action"))
    narrator.press("Return")
    (page,) = narrator.desk.documents.all(Place)
    assert (
        "## 6. Old well\nDeep.\n\n> It echoes.\n\n%%Loot: 9 copper%%\n\n%%Fight: [Old" in page.text
    )
    assert narrator.find("▶ Old well")
    while len(narrator.desk.session.done) > steps:
        narrator.desk.undo()
    assert set(narrator.desk.documents.all(Place)) == before
