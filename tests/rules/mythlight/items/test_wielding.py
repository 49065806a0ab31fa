"""Weapon properties, what is in hand, and ammunition."""

import pytest
from msgspec import convert

from narrator_desk.model.rule_language.rules import Rule
from narrator_desk.rules.mythlight.catalogue_entries import Trait
from tests.catalogue.stage import Stage


def staged(rules, *lines):
    stage = Stage("july", Trait(name="Knack", rules=convert(rules, tuple[Rule, ...])))
    assert all(map(stage.set_up, lines))
    table = stage.table()
    table.do("start the fight")
    return table


def modifying(figure, amount, *when):
    return [{"when": when, "do": [{"step": "modify", "figure": figure, "amount": amount}]}]


@pytest.mark.parametrize(
    ("fact", "those"),
    [
        ("one handed", {"sword", "pistol", "darts"}),
        ("two handed", {"maul", "bow"}),
        ("heavy weapon", {"maul"}),
        ("thrown", {"darts"}),
        ("firearm", {"pistol"}),
        ("improvised", {"nothing"}),
    ],
)
def test_a_rule_can_ask_what_an_attack_is_made_with(fact, those):
    for weapon in "sword", "maul", "bow", "pistol", "darts", "nothing":
        place = "foe at 7 5" if weapon in ("bow", "pistol", "darts") else "foe at 6 5"
        table = staged(modifying("damage", 20, fact), f"hero wields {weapon}", place)
        table.do("hero attacks foe rolling 5 5")
        assert (table.show("foe")["Health"] < 20) == (weapon in those), weapon


@pytest.mark.parametrize(
    ("test", "lines", "holds"),
    [
        ("single weapon", ["hero wields sword"], True),
        ("single weapon", ["hero wields sword, bow"], True),
        ("single weapon", ["hero wields maul"], False),
        ("single weapon", ["hero wields nothing"], False),
        ("single weapon", ["hero wields sword, dagger"], False),
        ("dual wielding", ["hero wields sword, dagger"], True),
        ("dual wielding", ["hero wields sword, dagger", "hero wears shield"], False),
        ("heavy armor", ["hero wears heavy armor"], True),
        ("heavy armor", ["hero wears armor"], False),
        ("light armor", ["hero wears armor"], True),
    ],
)
def test_a_rule_can_ask_what_is_held_and_worn(test, lines, holds):
    assert staged(modifying("movement", 1, test), *lines).show("hero")["Movement"] == 5 + holds


def test_an_empty_weapon_takes_an_action_to_reload():
    table = staged(modifying("attacks", 5), "hero wields pistol")
    assert not table.do("hero attacks far rolling 4").warnings
    assert table.do("hero attacks far rolling 4").warnings == ["hero has to reload Pistol."]
    assert table.do("hero uses reload").warnings == ["hero has no Actions left."]


def test_a_rule_makes_the_first_reload_of_a_turn_free_and_another_acts_on_it():
    guard = {"on": "reloads", "when": ["firearm"], "do": [{"step": "adjust", "counter": "guard"}]}
    rules = [*modifying("free reloads", 1), *modifying("attacks", 5), guard]
    table = staged(rules, "hero wields pistol")
    shot = "hero attacks far rolling 4"
    assert not table.do(shot, "hero uses reload", shot).warnings
    assert table.do("hero uses reload").warnings == ["hero has no Actions left."]
    assert table.show("hero")["Guard"] == 2
