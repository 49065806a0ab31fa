"""A game that brings only its rules, with no forms and no resources, can be played."""

import pytest

pytestmark = pytest.mark.usefixtures("duel")


def test_a_statblock_is_written_and_fought(open_desk):
    narrator = open_desk("duel")
    narrator.order("New statblock")
    narrator.type("Thug")
    narrator.fill("Health", 7, narrator.pane("Sheet"))
    narrator.press("Tab")
    narrator.order("add 2 thugs")
    narrator.order("thug 2 takes 3")
    assert "Thug 2 takes 3 damage: 7 → 4." in narrator.log()


def test_its_conditions_are_its_rules_reference(open_desk):
    narrator = open_desk("duel")
    rules = narrator.pane("Rules")
    assert [name for name, _, _ in rules.contents.rows] == ["Conditions", "Bleeding", "Dazed"]
