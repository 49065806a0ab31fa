from functools import partial

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.campaign.downtime.time_skip import TimeSkip, pass_time
from narrator_desk.dice.rolling import seeded
from narrator_desk.model.clock import Activity
from narrator_desk.model.effects import (
    Condition,
    Damage,
    GiveCondition,
    Healing,
    Timer,
)
from narrator_desk.model.encounters import Standing
from narrator_desk.model.questions import Answers
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Heal, on
from narrator_desk.refusal import Refusal
from narrator_desk.rules.simple_attack.abilities.catalogue import MANEUVERS, SPELLS
from narrator_desk.rules.simple_attack.documents import Magic, Training
from narrator_desk.rules.system import Phase
from tests.fixtures.days import spend
from tests.fixtures.mythlight_fight import condition
from tests.fixtures.simple_attack_fight import SimpleAttackFight, boss, hero, minion


def typed(**totals):
    fight = SimpleAttackFight(hero("A"), hero("B"))
    given = {f"total {name.lower()}": total for name, total in totals.items()}
    return fight.start_battle(boss("C"), boss("D"), answers={"initiative": "typed", **given})


def test_highest_goes_first_and_characters_win_ties():
    fight = SimpleAttackFight(hero("A"), hero("B")).start_battle(boss("C"), dice=(2, 4, 4))
    assert (fight.initiative_order(), fight.encounter.round) == (["B", "C", "A"], 1)


def test_nothing_ticks_in_a_paused_fight_when_its_active_creature_goes():
    fight = typed(A=4, B=3, C=2, D=1)
    paused = fight.encounter.id
    fight.apply("B", condition("Lingering harm", 2))
    fight.prepare()
    fight.do(document_edits.delete, fight["A"].id)
    assert fight.wounds("B") == 0
    fight.do(fights.start, paused)
    assert (fight.next(), fight.wounds("B")) == (["B"], 2)


def test_nothing_ticks_on_an_npc_that_is_out():
    fight = typed(A=4, B=3, C=2, D=1)
    regrowth = Condition(name="Regrowth", rules=(on(Moment.ROUND_ENDS, Heal(2)),))
    fight.do(document_edits.save, regrowth)
    for name, harm in ("C", 100), ("D", 10):
        fight.apply(
            name, GiveCondition("Regrowth", regrowth.id), condition("Mending"), Damage(harm)
        )
    fight.end_scene()
    assert (fight.wounds("C"), fight.wounds("D")) == (100, 7)


def test_one_who_is_captured_before_the_fight_rolls_no_initiative():
    fight = SimpleAttackFight(hero("A"))
    _, prisoner = fight.prepare(boss("C"), boss("D"))
    fight.do(roster.set_standing, fight.encounter.id, [prisoner], Standing.CAPTURED)
    fight.do(fights.start, fight.encounter.id)
    assert fight.initiative_order() == ["A", "C"]


def test_preparation_and_fast_action_add_one_best_die():
    fight = SimpleAttackFight(hero("A", ["fast action"], trickster=1), hero("B"))
    fight.start_battle(boss(), dice=(1, 2, 5, 3, 1, 4), answers={"prepared": "party"})
    assert fight.log()[-3] == "Initiative: A on 6, B on 4, Ogre on 4."


def test_nine_and_four_against_three_and_one_is_one_free_turn():
    fight = typed(A=9, B=4, C=3, D=1)
    assert (fight.active, fight.encounter.round) == ("A", 0)
    assert fight.next(5) == ["A", "B", "C", "D", "A"]


def test_each_full_five_is_a_free_turn():
    fight = typed(A=1, B=1, C=11, D=6)
    assert [fight.active, *fight.next(5)] == ["C", "D", "C", "C", "D", "A"]


def test_delaying_changes_the_order_and_ticks_nothing_twice():
    fight = typed(A=4, B=3, C=2, D=1)
    fight.apply("B", condition("Lingering harm", 2))
    fight.next()
    fight.use("B", "Delay")
    assert [fight.active, *fight.next(2), fight.wounds("B")] == ["C", "B", "D", 2]
    assert fight.next(3) == ["A", "C", "B"]


def test_one_can_delay_until_after_either_of_two_namesakes():
    for choice, order in ("C", "CAD"), ("D", "CDA"):
        fight = typed(A=4, C=3, D=2, B=1)
        ids = fight.ids(*order, "B")
        after = fight[choice].id
        twin = msgspec.structs.replace(fight["D"], name="C")
        fight.do(lambda draft, twin=twin: draft.put(twin))
        fight.use("A", "Delay", answers={"after": after})
        assert [place.creatures[0] for place in fight.encounter.order] == ids


def test_a_gang_is_one_roll_and_one_turn():
    fight = SimpleAttackFight(hero("A")).start_battle((minion(), 3), dice=(4, 2))
    assert [slot.follows for slot in fight.lineup()] == [False, False, True, True]
    fight.apply("Rat 1", Damage(2))
    fight.do(fights.add, minion(), dice=())
    assert fight.next(2) == ["Rat 2", "A"]
    assert fight.order() == ["A", "Rat 2", "Rat 3", "Rat 4", "Rat 1"]


def test_a_latecomer_rolls_and_waits_if_its_place_has_passed():
    fight = typed(A=4, B=3, C=2, D=1)
    fight.do(fights.add, boss("E"), dice=(6,))
    assert fight.next(4) == ["B", "C", "D", "E"]


def test_removing_creatures_keeps_the_turn():
    fight = typed(A=4, B=3, C=2, D=1)
    fight.next(2)
    fight.do(roster.remove_from_roster, fight.encounter.id, fight.ids("A"))
    assert (fight.active, fight.encounter.round) == ("C", 1)
    fight.do(roster.set_standing, fight.encounter.id, fight.ids("C", "D"), Standing.FLED)
    assert (fight.active, fight.encounter.round) == ("B", 2)
    fight.do(roster.remove_from_roster, fight.encounter.id, fight.ids("B"))
    assert fight.next() == [None]


def test_reordering_and_setting_the_turn_tick_nothing():
    fight = typed(A=4, B=3, C=2, D=1)
    fight.apply("C", condition("Lingering harm"))
    fight.do(fights.reorder, *fight.ids("D", "B"))
    fight.do(fights.set_turn, 3)
    assert (fight.initiative_order(), fight.active, fight.wounds("C")) == (
        ["A", "D", "B", "C"],
        "C",
        0,
    )
    assert fight.lineup()[0].phase is Phase.NEXT


def knock_out(fight, face):
    fight.do(fight.system.outcomes.apply, fight["A"].id, Damage(99), dice=(face,))


def test_a_knockout_costs_its_rounds_and_waking_is_capped():
    fight = SimpleAttackFight(hero("A", soldier=5, stated_hp=10)).start_battle(boss())
    fight.next()
    knock_out(fight, 2)
    assert (fight.next(), fight.encounter.reminders) == (["Ogre"], ())
    fight.next()
    fight.resolve(dice=(6, 6))
    assert (fight.health("A"), fight.next()) == (10, ["A"])


def test_healing_wakes_and_knockouts_past_the_tier_last_hours():
    fight = SimpleAttackFight(hero("A"))
    knock_out(fight, 4)
    fight.apply("A", Healing(1))
    assert fight.status_details("A") == []
    knock_out(fight, 4)
    assert fight.system.chip(fight.documents, fight["A"].statuses[0]).text.endswith("4 hours")
    spend(fight, "adventure", hours=4, dice=(5,))
    assert fight.health("A") == 5


def test_the_knocked_out_come_round_in_a_long_day_of_travel():
    fight = SimpleAttackFight(hero("A"))
    knock_out(fight, 4)
    spend(fight, "travel", hours=10)
    assert fight.health("A") == 3


def test_timed_effects_outlast_a_fight_and_pass_with_time():
    fight = SimpleAttackFight(hero("A")).start_battle(boss())
    fight.apply("A", Damage(8), condition("Flying", 1, Timer(count=30)))
    fight.apply("A", condition("Mending", 2, Timer(count=3)))
    fight.do(fights.end)
    spend(fight, "adventure", minutes=1)
    assert (fight.status_details("A"), fight.wounds("A")) == ([("flying", 1, 20)], 2)


def test_a_night_restores_hp_and_uses_and_may_forget_magic():
    cure = Magic("cure")
    mage = hero("A", cure_mage=1, magic=(cure,), used={cure.id: 1}, wounds=3, knockouts=1)
    fight = SimpleAttackFight(mage)
    spend(fight, "sleep", hours=8, answers={"forget": True, f"forget A {cure.id}": True})
    assert (fight.health("A"), fight["A"].used, fight["A"].knockouts) == (9, {}, 0)


def test_a_long_gap_keeps_level_magic_or_twice_that_with_a_spellbook():
    magic = tuple(Magic(name) for name in ("cure", "push", "bless"))
    fight = SimpleAttackFight(
        hero("A", cure_mage=1, magic=magic), hero("B", cure_mage=1, magic=magic, spellbook=True)
    )
    spend(fight, days=29)
    assert fight.health("A") == 6
    spend(fight, days=1)
    assert (fight.health("A"), fight.health("B")) == (8, 7)


class Whims(Answers):
    """A narrator who decides everything at random."""

    def __init__(self, random):
        super().__init__(seeded(random.random()))
        self.random = random

    def pick(self, key, label, options, proposal):
        return self.random.choice(list(options.values() if isinstance(options, dict) else options))

    def whether(self, key, label, proposal=False):
        return self.random.random() < 0.4


@settings(max_examples=25)
@given(st.randoms(use_true_random=True))
def test_any_play_can_be_stored_and_undone(random):
    everything = {
        "magic": tuple(Magic(name, spell.lowest, "fire") for name, spell in SPELLS.items()),
        "maneuvers": tuple(map(Training, MANEUVERS)),
    }
    fight = SimpleAttackFight(
        hero("A", grappler=9, war_mage=9, stated_hp=20, **everything), hero("B")
    )
    fight.start_battle((minion(), 3), boss(hp=30, **everything))
    first, steps = fight.state(), len(fight.session.done)
    answers, ids = Whims(random), fight.encounter.fighting()
    for _ in range(40):
        offered = fight.system.actions.offered(
            fight.documents, random.choice(ids), random.sample(ids, 2)
        )
        skip = TimeSkip(random.choice(list(Activity)), random.choice((60, 30_000)), tuple(ids[:2]))
        edits = [*(action.edit for action in offered), partial(pass_time, skip=skip, bundled=tuple)]
        try:
            fight.session.apply("Deed", random.choice(edits), answers)
        except Refusal:
            continue
        fight.session.apply("Next", fights.next_turn, answers)
        assert sorted(slot.creature for slot in fight.lineup()) == sorted(ids)
    for stored in (*fight.documents, *fight.events()):
        assert msgspec.json.decode(msgspec.json.encode(stored), type=type(stored)) == stored
    while len(fight.session.done) > steps:
        fight.session.undo()
    assert fight.state() == first
