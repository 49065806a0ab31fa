import pytest

from narrator_desk.campaign import fights, roster
from narrator_desk.model.clock import Activity
from narrator_desk.model.effects import ChangeCounter, Damage, GiveCondition, Healing
from narrator_desk.model.encounters import Standing
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Heal, on
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.conditions import CONDITIONS
from narrator_desk.rules.mythlight.enums import Feat
from narrator_desk.rules.mythlight.events import Checked, Healed
from tests.fixtures.days import spend
from tests.fixtures.mythlight_fight import MythlightFight, condition, dice, npc

RULEBOOK = (
    "Poison* Bleed* Slow* Stunned* Prone Restrained Exhausted* Weakened* Blinded Taunt Burn Chilled"
    " Compromised* Madness Charmed Intoxicated Stoned Feared Mantra* Courage* Haste* Speed*"
    " Bolstered* Peace Flying"
)


@pytest.fixture
def fight():
    fight = MythlightFight("A", "B")
    fight.start(npc("Rat"))
    return fight


def figure(fight, which, *args):
    return which(fight.documents, fight["B"], *args).value


def stacks_by_scene(fight, name):
    seen = []
    for _ in range(3):
        fight.end_scene()
        seen.append(sum(status.stacks for status in fight[name].statuses))
    return seen


def test_there_are_the_rulebooks_25():
    names = [rule.name + "*" * rule.stacking for rule in CONDITIONS.of_edition("april").values()]
    assert names == RULEBOOK.split()


@pytest.mark.parametrize("entry", RULEBOOK.split())
def test_only_the_starred_stack(fight, entry):
    name = entry.rstrip("*")
    fight.apply("B", condition(name, 2), condition(name))
    assert fight.statuses("B") == [entry.replace("*", " 3")]


LASTING = "Prone Restrained Blinded Taunt Madness Intoxicated Stoned Feared Peace Flying"
EXPIRIES = {
    "Poison Bleed Exhausted Compromised Mantra": [2, 1, 0],
    "Slow Weakened Speed": [3, 0, 0],
    "Burn Chilled Charmed Haste": [0, 0, 0],
    "Stunned": [1, 0, 0],
    "Courage Bolstered": [3, 3, 3],
    LASTING: [1, 1, 1],
}


@pytest.mark.parametrize(
    ("name", "left"), [(name, left) for names, left in EXPIRIES.items() for name in names.split()]
)
def test_what_is_left_of_three_stacks_after_each_scene(fight, name, left):
    fight.apply("B", condition(name, 3))
    assert stacks_by_scene(fight, "B") == left


@pytest.mark.parametrize("name", ["Burn", "Chilled", "Charmed"])
def test_end_of_the_scene_waits_until_the_bearer_has_begun_a_turn(fight, name):
    fight.apply("A", condition(name))
    assert stacks_by_scene(fight, "A") == [1, 0, 0]


def test_reapplying_renews_all_the_stacks(fight):
    fight.apply("B", condition("Slow", 2))
    fight.end_scene()
    fight.apply("B", condition("Slow"))
    assert stacks_by_scene(fight, "B") == [3, 0, 0]


def test_three_poison_damage_deals_six_in_all(fight):
    fight.apply("B", Damage(3, "poison"))
    assert stacks_by_scene(fight, "B") == [2, 1, 0]
    assert fight["B"].wounds == 6


def test_damage_that_guard_absorbs_still_poisons_and_wears_bolstered(fight):
    fight.apply("B", ChangeCounter("guard", 9), condition("Bolstered", 2), Damage(2, "poison"))
    fight.apply("B", Damage(0))
    assert fight.statuses("B") == ["Bolstered", "Poison 2"]


def test_bleed_reduces_healing_to_no_less_than_nothing_and_spares_guard(fight):
    fight.apply("B", Damage(9), condition("Bleed", 2), Healing(5), Healing(1))
    fight.apply("B", ChangeCounter("guard", 2))
    assert (fight["B"].wounds, fight["B"].guard) == (6, 2)


@pytest.mark.parametrize(
    ("given", "movement", "reactions"),
    [
        ({"Slow": 2}, 3, 0),
        ({"Slow": 9}, 0, 0),
        ({"Speed": 2}, 7, 2),
        ({"Slow": 1, "Speed": 3}, 7, 0),
        ({"Chilled": 1}, 3, 1),
        ({"Chilled": 1, "Speed": 3}, 4, 2),
        ({"Prone": 1, "Speed": 3}, 0, 2),
        ({"Restrained": 1}, 0, 1),
    ],
)
def test_movement_and_reactions(fight, given, movement, reactions):
    fight.apply("B", *(condition(*each) for each in given.items()))
    assert (figure(fight, figures.movement), figure(fight, figures.reactions)) == (
        movement,
        reactions,
    )


@pytest.mark.parametrize(
    ("name", "stacks", "armor"), [("Compromised", 3, 1), ("Compromised", 9, 0), ("Bolstered", 2, 6)]
)
def test_armor(fight, name, stacks, armor):
    fight.apply("B", condition(name, stacks))
    assert figure(fight, figures.armor) == armor


@pytest.mark.parametrize(
    ("name", "feats"),
    [("Intoxicated", {"finesse", "scholarship"}), ("Stoned", {"reflex", "insight"})],
)
def test_two_feats_are_two_lower(fight, name, feats):
    fight.apply("B", condition(name))
    assert [figure(fight, figures.feat, f) for f in Feat] == [-2 * (f in feats) for f in Feat]


def test_exhausted_is_fatigue_that_is_never_fatal(fight):
    fight.apply("B", condition("Exhausted", 7))
    assert figures.fatigue_penalty(fight.documents, fight["B"]).amount == -14
    assert fight.encounter.reminders == ()


def test_stunned_3_skips_a_turn_and_then_leaves_one_action(fight):
    fight.apply("B", condition("Stunned", 3))
    assert fight.next(3) == ["Rat", "A", "B"]
    assert (fight.encounter.turn_states[fight["B"].id].actions, fight.statuses("B")) == (1, [])


def test_haste_adds_actions_but_no_attack(fight):
    fight.apply("B", condition("Haste", 2), condition("Stunned"))
    fight.next()
    assert fight.encounter.turn_states[fight["B"].id].actions == 3
    assert figure(fight, figures.attacks) == 1


def test_a_skipped_turn_still_burns(fight):
    fight.apply("B", condition("Stunned", 2), condition("Burn"))
    assert fight.next() == ["Rat"]
    assert fight["B"].wounds == 1


def test_burn_is_fire_and_ticks_as_each_turn_starts():
    fight = MythlightFight("A", "B")
    fight.start(npc("Mummy", recursive=1, weaknesses=("fire",)))
    fight.apply("Mummy", condition("Burn"))
    assert fight.next(3) == ["Mummy", "B", "Mummy"]
    assert fight["Mummy"].wounds == 2 + 2


def test_mantra_9_heals_3_3_2(fight):
    fight.apply("B", Damage(19), condition("Mantra", 9))
    stacks_by_scene(fight, "B")
    assert [each.after - each.before for each in fight.events(Healed)] == [3, 3, 2]


def test_mantra_wakes_its_bearer_for_one_turn_at_the_bottom(fight):
    fight.apply("B", condition("Mantra"), Damage(99))
    assert fight.next(3) == ["B", "Rat", "A"]
    assert "B’s turn." in fight.log()


def test_nothing_ticks_on_a_defeated_npc_though_it_does_on_the_unconscious(fight):
    regrowth = GiveCondition("Regrowth", rules=(on(Moment.ROUND_ENDS, Heal(2)),))
    for name in "B", "Rat":
        fight.apply(name, regrowth, Damage(99))
    fight.end_scene()
    assert (fight.health("B"), fight.health("Rat")) == (2, 0)


def test_mantra_does_not_tick_on_the_dead(fight):
    fight.apply("B", condition("Mantra", 9), Damage(99), ChangeCounter("final blows", 5))
    before = len(fight.log())
    fight.end_scene()
    fight.do(fights.end, answers={"timed": "keep"})
    spend(fight, Activity.REST, minutes=1)
    assert not [line for line in fight.log()[before:] if "heal" in line]
    assert fight.statuses("B") == []


def test_standing_up_takes_half_of_a_move(fight):
    fight.apply("A", condition("Prone"))
    fight.action("A", "Stand up")
    assert (fight.statuses("A"), fight.log()[-1]) == ([], "A stands up, with 2 Movement left.")


@pytest.mark.parametrize(("faces", "left"), [((4, 4), []), ((4, 3), ["Restrained"])])
def test_escaping_is_might_against_8(fight, faces, left):
    fight.apply("A", condition("Restrained"))
    fight.action("A", "Escape", answers={"A": dice(*faces)})
    assert fight.statuses("A") == left


def test_courage_helps_against_fear_and_loses_a_stack_each_time(fight):
    fight.apply("B", condition("Courage", 3))
    for fear in (True, False, True):
        fight.action("B", "Check", answers={"fear": fear})
    assert [each.result.bonus for each in fight.events(Checked)] == [3, 0, 2]


def test_the_newest_taunt_wins_and_ends_with_the_next_attack(fight):
    fight.apply("Rat", condition("Taunt"))
    fight.next()
    fight.apply("Rat", condition("Taunt"))
    assert fight.action("Rat", "Club", "A").flags == ["Rat is taunted, and must attack B."]
    assert fight.statuses("Rat") == []


def test_taunt_ends_when_its_source_drops_or_dies(fight):
    fight.apply("Rat", condition("Taunt"))
    fight.action("A", "Die")
    assert fight.statuses("Rat") == []
    fight.next()
    fight.apply("Rat", condition("Taunt"))
    fight.apply("B", Damage(99))
    assert fight.statuses("Rat") == []


def test_nobody_must_attack_a_taunter_who_has_fled(fight):
    fight.apply("Rat", condition("Taunt"))
    fight.do(roster.set_standing, fight.encounter.id, fight.ids("A"), Standing.FLED)
    assert fight.action("Rat", "Club", "B").flags == []


def test_peace_clears_and_blocks_taunt(fight):
    fight.apply("B", condition("Taunt"), condition("Peace"), condition("Taunt"))
    assert fight.statuses("B") == ["Peace"]


@pytest.mark.parametrize(
    ("choice", "wounds", "left"),
    [("clear", 3, ["Prone"]), ("run out", 6, ["Prone"]), ("keep", 3, ["Poison 3", "Prone"])],
)
def test_the_end_of_a_fight_offers_to_clear_or_run_out_what_is_timed(fight, choice, wounds, left):
    fight.apply("B", Damage(3, "poison"), condition("Prone"))
    fight.do(fights.end, answers={"timed": choice})
    assert (fight["B"].wounds, fight.statuses("B")) == (wounds, left)


def test_a_condition_given_between_two_turns_of_one_scene_acts_in_those_after_and_ends_with_it():
    fight = MythlightFight("A", "B", "C")
    fight.start(npc("Wolf", recursive=1))
    fight.next(2)
    fight.apply("Wolf", Damage(9), *map(condition, ("Burn", "Chilled")), condition("Mantra", 4))
    fight.end_scene()
    assert (fight.health("Wolf"), fight.statuses("Wolf")) == (20 - 9 - 1 + 2 - 1 + 1, ["Mantra 2"])
