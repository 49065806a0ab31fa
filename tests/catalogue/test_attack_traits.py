"""A trait that takes the turn's attack does what it says, and is not a blow with what is held."""

import pytest

from narrator_desk.rules.mythlight import catalogue_shipped
from narrator_desk.rules.mythlight.abilities import read_rules
from narrator_desk.rules.mythlight.catalogue_entries import Trait
from narrator_desk.rules.mythlight.enums import ActionType
from narrator_desk.rules.mythlight.events import Attacked
from tests.catalogue.play import Play


def _without_a_weapon_step(edition):
    traits = (each for each in catalogue_shipped.entries(edition) if isinstance(each, Trait))
    attacks = (each for each in traits if each.use is ActionType.ATTACK)
    usable = filter(read_rules.is_usable, attacks)
    return [each for each in usable if not read_rules.strikes_with_a_weapon(each)]


def _weapons_swung(edition, trait):
    play = Play(edition, trait, [f"hero uses {trait.name} on foe"])
    play.run()
    return {e.attack for draft in play.drafts for e in draft.events if isinstance(e, Attacked)}


@pytest.mark.parametrize("edition", ["july", "april"])
def test_only_a_trait_that_says_so_strikes_with_the_sword(edition):
    traits = _without_a_weapon_step(edition)
    assert {"Pirouette", "Enticipation"} <= {each.name for each in traits}
    assert [each.name for each in traits if "Sword" in _weapons_swung(edition, each)] == []


@pytest.mark.parametrize("edition", ["july", "april"])
def test_leg_sweep_leaves_the_sword_alone(edition):
    (sweep,) = catalogue_shipped.called(edition, "Leg Sweep")
    assert "Sword" not in _weapons_swung(edition, sweep)


def test_a_trait_written_with_no_rules_takes_the_attack_and_swings_nothing():
    flourish = Trait(name="Flourish", use=ActionType.ATTACK, text="A bow to the gallery.")
    lines = ["hero uses flourish on foe", "expect foe Health 40", "expect reminder"]
    Play("july", flourish, [*lines, "hero attacks foe rolling 4 4", "expect warning"]).run()
