"""July's conditions, where they are new or not April's."""

import pytest

from narrator_desk.model.effects import Damage, GiveCondition
from narrator_desk.model.rule_language.rules import DealDamage, Heal, Modify, always
from narrator_desk.rules.engine.supported import problems
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Spell, Trait, Weapon
from narrator_desk.rules.mythlight.conditions import CONDITIONS
from narrator_desk.rules.mythlight.enums import ActionType
from narrator_desk.rules.mythlight.fight import turns
from narrator_desk.rules.mythlight.system import MYTHLIGHT
from tests.fixtures.july import JulyFight, july_hero
from tests.fixtures.mythlight_fight import condition, npc, used

RULEBOOK = (
    "Poison* Mantra* Bleed* Boon* Slow* Speed* Stunned* Haste* Prone Flying Restrained Ethereal"
    " Exhausted* Invigorated* Weakened* Astute* Blinded Vigil Taunt Charmed Burn Chilled"
    " Compromised* Bolstered* Madness Focus* Intoxicated Stoned Feared Courage* Unconscious"
    " Resolve* Dazed* Vigor* Silenced* Hesitation* Rage Pacifism Sleep Alert"
)
BOLT = Spell(name="Bolt", level=2, sure=True, rules=used(DealDamage(4, "fire")))
BREATHER = Trait(name="Breather", use=ActionType.ACTION, uses=1, rules=used(Heal(1)))
SLING = Weapon(name="Sling", range=8, damage=(DamagePart("2"),))
SWORD = Weapon(name="Sword", stated_attack=0, damage=(DamagePart("3"),))


@pytest.fixture
def fight():
    odo = july_hero("Odo", level=3, spells=(BOLT,), traits=(BREATHER,), weapons=(SWORD, SLING))
    fight = JulyFight(odo, "Wyn")
    fight.start(npc("Ghoul"))
    return fight


def test_there_are_the_rulebooks_40_and_the_desk_can_play_their_rules():
    july = CONDITIONS.of_edition("july").values()
    assert [each.name + "*" * each.stacking for each in july] == RULEBOOK.split()
    assert [fault for each in july for fault in problems(MYTHLIGHT, each.rules)] == []


def test_each_edition_offers_its_own_and_still_runs_the_others():
    april, july = JulyFight("Odo", edition="april"), JulyFight("Odo")
    offered = [{c.name for c in CONDITIONS.all(each.documents)} for each in (april, july)]
    assert (offered[0] - offered[1], len(offered[1] - offered[0])) == ({"Peace"}, 16)
    april.apply("Odo", condition("Rage"))
    assert april.show("odo")["Armor"] == 0


def test_one_creature_is_chilled_by_the_edition_of_the_campaign_that_it_is_in():
    april = JulyFight("Odo", edition="april")
    april.apply("Odo", condition("Chilled"))
    july = JulyFight(april["Odo"])
    shown = [(each.show("odo")["Movement"], each.show("odo")["Reflex"]) for each in (april, july)]
    assert shown == [(3, 0), (5, -2)]


def test_chilled_lasts_to_the_end_of_the_next_turn(fight):
    fight.order("odo is chilled", "wyn is chilled", "next turn")
    assert (fight.statuses("Odo"), fight.statuses("Wyn")) == (["Chilled"], ["Chilled"])
    fight.next(2)
    assert (fight.statuses("Odo"), fight.statuses("Wyn")) == (["Chilled"], [])
    fight.next()
    assert fight.statuses("Odo") == []


@pytest.mark.parametrize(
    ("gain", "figure", "value"),
    [("heals 1", "Health", 14), ("gains 1 guard", "Guard", 4), ("is bolstered", "Armor", 8)],
)
def test_boon_adds_its_stacks_once(fight, gain, figure, value):
    fight.order("odo takes 10", "odo gains boon 3", f"odo {gain}")
    assert fight.show("odo")[figure] == value
    assert not fight["Odo"].status("boon")


def test_boon_adds_to_armor_that_is_granted_and_to_nothing_else(fight):
    fight.order("odo gains boon 3", "odo gains 1 grace", "odo gains speed")
    fight.apply("Odo", GiveCondition("Barkskin", rules=(always(Modify("armor", 2)),)))
    assert (fight.show("odo")["Armor"], fight.show("odo")["Grace"]) == (4 + 2 + 3, 1)
    assert fight.statuses("Odo") == ["Speed", "Barkskin"]


@pytest.mark.parametrize(("weapon", "dice"), [("sword", "1 1 2"), ("sling", "1 2")])
def test_only_melee_has_advantage_on_the_prone(fight, weapon, dice):
    done = fight.order("ghoul is prone", f"odo attacks ghoul with {weapon} rolling {dice}")
    assert done.warnings == []
    assert len(fight.events()[-1].result.faces.values) == len(dice.split())


def test_standing_up_takes_a_whole_action(fight):
    fight.order("odo is prone")
    fight.action("Odo", "Stand up")
    assert (fight.actions_left("Odo"), fight.encounter.turn_states[fight["Odo"].id].movement) == (
        1,
        0,
    )


@pytest.mark.parametrize(
    ("name", "forbidden"),
    [
        ("restrained", {"attacks ghoul"}),
        ("hesitation", {"attacks ghoul"}),
        ("silenced", {"casts bolt on ghoul"}),
        ("silanced", {"casts bolt on ghoul"}),
        ("dazed", {"uses breather"}),
        ("pacifism", {"attacks ghoul", "casts bolt on ghoul"}),
        ("sleep", {"attacks ghoul", "casts bolt on ghoul", "uses breather"}),
        ("unconscious", {"attacks ghoul", "casts bolt on ghoul", "uses breather"}),
    ],
)
def test_what_each_forbids_is_flagged(fight, name, forbidden):
    fight.order(f"odo gains {name}")
    flagged = set()
    for order in "attacks ghoul", "casts bolt on ghoul", "uses breather":
        flagged |= {order} if fight.order(f"odo {order}").warnings else set()
        fight.session.undo()
    assert flagged == forbidden


@pytest.mark.parametrize("name", ["Dazed", "Silenced", "Hesitation"])
def test_a_stack_decays_as_the_turn_ends(fight, name):
    fight.apply("Odo", condition(name, 2))
    fight.next()
    assert fight.statuses("Odo") == [name]


def test_only_magic_damages_the_ethereal(fight):
    fight.order("ghoul is ethereal", "odo attacks ghoul rolling 5 5", "odo casts bolt on ghoul")
    assert fight.health("Ghoul") == 16


def test_invigorated_cancels_fatigue_and_gives_no_bonus(fight):
    fight.order("odo gains 2 fatigue", "odo gains invigorated", "odo attacks ghoul rolling 1 2")
    assert fight.events()[-1].result.bonus == -2
    fight.order("odo gains invigorated 5", "odo attacks ghoul rolling 1 2")
    assert fight.events()[-1].result.bonus == 0


def test_astute_makes_a_midnight_of_less(fight):
    fight.order("odo gains astute 2", "odo attacks ghoul rolling 6 4")
    assert fight.health("Ghoul") == 20 - 6


def test_vigil_adds_a_die_and_takes_one_from_attackers(fight):
    fight.order("odo gains vigil", "odo attacks ghoul rolling 3 3 2", "ghoul attacks odo rolling 1")
    assert (fight.health("Ghoul"), fight.health("Odo")) == (17, 20)


@pytest.mark.parametrize(("stacks", "left"), [(1, 3), (5, 4)])
def test_focus_cheapens_spells(fight, stacks, left):
    fight.order(f"odo gains focus {stacks}", "odo casts bolt on ghoul")
    assert fight.show("odo")["Mana"] == left


def test_vigor_is_spent_instead_of_a_use(fight):
    fight.order("odo gains vigor", "odo uses breather")
    assert (fight["Odo"].used, fight.statuses("Odo")) == ({}, [])


def test_resolve_holds_at_1_health_for_a_stack_and_a_resistance(fight):
    fight.order("odo gains resolve 2", "odo takes 30", "odo is unconscious")
    assert (fight.health("Odo"), fight["Odo"].final_blows, fight.statuses("Odo")) == (1, 2, [])


def test_resolve_needs_a_resistance_but_not_in_an_npc(fight):
    fight.order("odo gains 4 final blows", "odo gains resolve", "odo takes 30")
    done = fight.order("ghoul gains resolve", "ghoul takes 30")
    assert (fight.health("Odo"), fight["Odo"].dead, fight.health("Ghoul")) == (0, False, 1)
    assert done.warnings == []


def test_rage_changes_three_figures_and_ends_after_two_idle_scenes(fight):
    fight.order("odo gains bolstered 4", "odo gains rage", "odo attacks ghoul rolling 3 3")
    assert (fight.show("odo")["Armor"], fight.health("Ghoul")) == (2, 16)
    raging = []
    for scene in range(5):
        if scene == 2:
            fight.order("odo takes 1")
        fight.end_scene()
        raging.append(bool(fight["Odo"].status("rage")))
    assert raging == [True, True, True, True, False]


def test_a_sleeper_is_skipped_heals_each_scene_and_wakes_when_hurt(fight):
    fight.order("wyn takes 5", "wyn gains sleep")
    assert fight.next(2) == ["Ghoul", "Odo"]
    assert fight.health("Wyn") == 16
    fight.order("wyn takes 1")
    assert fight.statuses("Wyn") == []


def test_the_alert_cannot_sleep_and_act_in_an_ambush():
    fight = JulyFight("Odo", "Wyn")
    fight.order("wyn is alert", "wyn gains sleep", "wyn takes 10", "sleep 8 hours")
    assert (fight.statuses("Wyn"), fight.health("Wyn")) == (["Alert"], 10 + 4)
    (ghoul,) = fight.prepare(npc("Ghoul"))
    fight.do(turns.set_ambush, fight.encounter.id, (ghoul,), True)
    fight.order("start the fight")
    assert [fight.active, *fight.next(3)] == ["Ghoul", "Wyn", "Odo", "Wyn"]


def test_any_damage_costs_the_unconscious_a_resistance(fight):
    fight.order("wyn takes 20", "wyn takes 9", "wyn is burning")
    fight.end_scene()
    assert (fight["Wyn"].final_blows, fight.health("Wyn")) == (2, 0)
    fight.apply("Wyn", Damage(0), *[Damage(1)] * 2)
    assert not fight["Wyn"].dead
    fight.apply("Wyn", Damage(1))
    assert fight["Wyn"].dead


def test_a_house_rule_leaves_the_unconscious_to_final_blows(fight):
    fight.rule("damage wears", 0)
    fight.order("wyn takes 20", "wyn takes 9")
    assert fight["Wyn"].final_blows == 0


@pytest.mark.parametrize("edition", ["april", "july"])
def test_haste_on_ones_own_turn_acts_at_once_and_ends_with_that_scene(edition):
    fight = JulyFight("Odo", "Wyn", edition=edition)
    fight.start(npc("Ghoul"))
    fight.order("odo attacks ghoul", "odo gains haste 2")
    assert fight.actions_left("Odo") == 3
    fight.end_scene()
    assert (fight.statuses("Odo"), fight.actions_left("Odo")) == ([], 2)
