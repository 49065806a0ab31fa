"""An evening is prepared from an empty campaign and played, by keys and clicks alone."""

import pytest

from narrator_desk.model.belongings import Coins
from narrator_desk.model.encounters import running_fight
from tests.fixtures.games import FURNISHED
from tests.ui.features.journal.pages import journal, new, write
from tests.ui.features.tables.test_tables_and_shops import new_table, type_lines


def prepare(narrator):
    narrator.press("Ctrl+2")
    for name in "Ann", "Bo":
        narrator.order("new character")
        narrator.type(name)
    narrator.order("new shop")
    narrator.type("Chandler")
    type_lines(narrator, narrator.pane("Shops").stock, "Rope; worth 8 silver")
    new_table(narrator, "Fen road", "[[npc: Wolf]] guards [[coins: 6 gold]]")
    new(narrator, "place", "Fenwick")
    narrator.click("+ Add point of interest")
    narrator.type("The quay")
    narrator.press("Tab")
    narrator.type("chandler")
    narrator.press("Return")
    new(narrator, "quest", "The lost purse")
    new(narrator, "session plan", "First night")
    write(narrator, "Reach [[Fenwick]], hear of [[the lost purse]], and take the [[fen road]].")


def visit_the_town(narrator):
    narrator.click("Fenwick", narrator.pane("Tonight"))
    narrator.click("Chandler", journal(narrator))
    narrator.pane("Shops").stock.go_to(0)
    narrator.click("Buy")
    narrator.press("Return")


def fight_on_the_road(narrator):
    narrator.order("travel")
    narrator.choose("Travel events", "Fen road")
    narrator.fill("Chance in 6", 6)
    narrator.click("Pass 1 day · Enter")
    narrator.press("Return", "Return")
    narrator.click("Start the fight")
    assert len(running_fight(narrator.desk.documents).roster) == 3
    narrator.order("wolf takes 99")
    narrator.press("Ctrl+E")
    narrator.press("Ctrl+Return")
    narrator.click("Share out")


@pytest.mark.parametrize("rules", FURNISHED)
def test_a_town_a_shop_a_quest_a_fight_on_the_road_and_its_loot(open_desk, rules):
    narrator = open_desk(rules)
    prepare(narrator)
    narrator.press("Ctrl+1")
    narrator.click("Start evening 1", narrator.pane("Tonight"))
    fight_on_the_road(narrator)
    visit_the_town(narrator)
    narrator.order("lost purse")
    narrator.choose("State", "Done")
    narrator.click("End evening 1", narrator.pane("Tonight"))

    assert not running_fight(narrator.desk.documents)
    assert narrator.named("Bo").coins == Coins(gold=3)
    assert narrator.named("Ann").coins == Coins(gold=2, silver=2)
    assert narrator.named("First night").text.startswith("## Primary objective\n\nReach [Fenwick]")
    recap = journal(narrator).text.source()
    for happening in "First night", "broke out", "gained 6 gold", "Ann bought Rope", "lost purse":
        assert happening in recap
    assert "%%Fen road: " in recap
    narrator.click("⚄ Fen road", narrator.pane("Tonight"))
    assert narrator.find("Start the fight").isEnabled()
