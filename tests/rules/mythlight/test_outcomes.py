import pytest

from narrator_desk.campaign import outcome_edits
from narrator_desk.model.effects import ChangeCounter, Damage, Healing
from narrator_desk.rules.mythlight import outcomes
from narrator_desk.rules.mythlight.enums import Counter
from narrator_desk.rules.mythlight.events import Hurt
from tests.fixtures.mythlight_fight import MythlightFight, condition, hero, npc, of_species


@pytest.mark.parametrize(
    ("defences", "taken"),
    [
        ("", 3),
        ("weaknesses", 5),
        ("resistances", 2),
        ("weaknesses resistances", 3),
        ("weaknesses immunities", 0),
    ],
)
def test_weakness_and_resistance_round_up_and_cancel_and_immunity_wins(defences, taken):
    fight = MythlightFight(hero("A", **dict.fromkeys(defences.split(), ("fire",))))
    fight.apply("A", Damage(3, "fire"))
    assert fight["A"].wounds == taken


def test_lizardfolk_resist_acid():
    fight = MythlightFight(of_species("Lizardfolk"))
    fight.apply("A", Damage(4, "acid"))
    assert fight["A"].wounds == 2


def test_guard_adds_up_goes_first_and_is_not_healed():
    fight = MythlightFight("A")
    fight.apply("A", ChangeCounter("guard", 2), ChangeCounter("guard", 1), Damage(5), Healing(9))
    assert fight.events(Hurt)[0].line() == "A takes 5 damage: Guard −3, Health 20 → 18."
    assert (fight["A"].guard, fight.health("A")) == (0, 20)


def test_nothing_overflows_or_harms_the_unconscious_and_any_healing_wakes():
    fight = MythlightFight("A")
    fight.apply("A", Damage(99), Damage(5, "poison"), Healing(1))
    assert (fight.health("A"), fight.statuses("A"), fight.log()[-1]) == (1, [], "A wakes.")


def test_four_final_blows_are_resisted_and_the_fifth_kills():
    fight, dead = MythlightFight("A", "B"), []
    fight.start(npc("Rat"))
    fight.apply("B", Damage(99))
    for _ in range(5):
        fight.action("Rat", "Final Blow", "B")
        dead.append(fight["B"].dead)
    fight.apply("B", Healing(5))
    assert (dead, fight.health("B")) == ([False] * 4 + [True], 0)


def test_one_returned_to_life_has_no_resistance_left():
    fight = MythlightFight("A")
    fight.apply("A", Damage(99), ChangeCounter("final blows", 5))
    fight.action("A", "Return to life")
    assert (fight["A"].dead, fight["A"].final_blows) == (False, 4)


def test_death_by_fatigue_waits_for_the_narrator_while_it_is_due():
    fight = MythlightFight("A")
    fight.start(npc("Rat"))
    fight.apply("A", ChangeCounter("fatigue", 6))
    assert (len(fight.encounter.reminders), fight["A"].dead) == (1, False)
    fight.apply("A", ChangeCounter("fatigue", -1))
    assert fight.encounter.reminders == ()


def test_only_a_caster_can_spend_mana():
    assert MythlightFight("A").apply("A", ChangeCounter("mana", -1)).flags == [
        f"A has no {Counter.MANA}."
    ]


@pytest.fixture
def orc():
    fight = MythlightFight(of_species("Orc"))
    fight.start(npc("Rat"))
    return fight


def test_an_orc_stays_up_once_a_fight(orc):
    orc.apply("A", Damage(99))
    assert orc.health("A") == 1
    orc.apply("A", Damage(1))
    assert orc.health("A") == 0


def test_an_orc_endures_the_whole_of_a_blow_of_two_types(orc):
    orc.do(outcomes.hurt, orc["A"].id, [Damage(30, "slash"), Damage(2, "fire")])
    assert orc.health("A") == 1


def test_taking_a_blow_back_gives_an_orc_its_endurance_back(orc):
    orc.apply("A", Damage(99))
    orc.do(outcome_edits.take_back, orc.events(Hurt)[0])
    orc.apply("A", Damage(99))
    assert orc.health("A") == 1


def test_a_dwarf_takes_poison_damage_but_never_the_condition():
    fight = MythlightFight(of_species("Dwarf"))
    fight.apply("A", Damage(3, "poison"), condition("Poison"))
    assert (fight["A"].wounds, fight.statuses("A")) == (3, [])
