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
    Moment,
    Tick,
    Timer,
)
from narrator_desk.model.encounters import Standing
from narrator_desk.model.questions import Answers
from narrator_desk.refusal import Refusal
from narrator_desk.rules.simple_attack.abilities.maneuvers import MANEUVERS
from narrator_desk.rules.simple_attack.abilities.spells import SPELLS
from narrator_desk.rules.simple_attack.documents import Magic, Training
from narrator_desk.rules.system import Phase
from tests.fixtures.days import spend
from tests.fixtures.mythlight_fight import condition
from tests.fixtures.simple_attack_fight import SimpleTable, boss, hero, minion


def typed(**totals):
    table = SimpleTable(hero("A"), hero("B"))
    return table.battle(boss("C"), boss("D"), answers={"initiative": "typed", **totals})


def test_highest_goes_first_and_characters_win_ties():
    table = SimpleTable(hero("A"), hero("B")).battle(boss("C"), dice=(2, 4, 4))
    assert (table.places(), table.encounter.round) == (["B", "C", "A"], 1)


def test_nothing_ticks_in_a_paused_fight_when_its_active_creature_goes():
    table = typed(A=4, B=3, C=2, D=1)
    paused = table.encounter.id
    table.apply("B", condition("Lingering harm", 2))
    table.prepare()
    table.do(document_edits.delete, table["A"].id)
    assert table.wounds("B") == 0
    table.do(fights.start, paused)
    assert (table.next(), table.wounds("B")) == (["B"], 2)


def test_nothing_ticks_on_an_npc_that_is_out():
    table = typed(A=4, B=3, C=2, D=1)
    regrowth = Condition(name="Regrowth", effects=(Tick(Moment.ROUND_END, Healing(2)),))
    table.do(document_edits.save, regrowth)
    for name, harm in ("C", 100), ("D", 10):
        table.apply(
            name, GiveCondition("Regrowth", regrowth.id), condition("Mending"), Damage(harm)
        )
    table.end_scene()
    assert (table.wounds("C"), table.wounds("D")) == (100, 7)


def test_one_who_is_captured_before_the_fight_rolls_no_initiative():
    table = SimpleTable(hero("A"))
    _, prisoner = table.prepare(boss("C"), boss("D"))
    table.do(roster.set_standing, table.encounter.id, [prisoner], Standing.CAPTURED)
    table.do(fights.start, table.encounter.id)
    assert table.places() == ["A", "C"]


def test_preparation_and_fast_action_add_one_best_die():
    table = SimpleTable(hero("A", ["fast action"], trickster=1), hero("B"))
    table.battle(boss(), dice=(1, 2, 5, 3, 1, 4), answers={"prepared": "party"})
    assert table.log()[-3] == "Initiative: A on 6, B on 4, Ogre on 4."


def test_nine_and_four_against_three_and_one_is_one_free_turn():
    table = typed(A=9, B=4, C=3, D=1)
    assert (table.active, table.encounter.round) == ("A", 0)
    assert table.next(5) == ["A", "B", "C", "D", "A"]


def test_each_full_five_is_a_free_turn():
    table = typed(A=1, B=1, C=11, D=6)
    assert [table.active, *table.next(5)] == ["C", "D", "C", "C", "D", "A"]


def test_delaying_changes_the_order_and_ticks_nothing_twice():
    table = typed(A=4, B=3, C=2, D=1)
    table.apply("B", condition("Lingering harm", 2))
    table.next()
    table.use("B", "Delay")
    assert [table.active, *table.next(2), table.wounds("B")] == ["C", "B", "D", 2]
    assert table.next(3) == ["A", "C", "B"]


def test_one_can_delay_until_after_either_of_two_namesakes():
    for choice, order in ("C", "CAD"), ("D", "CDA"):
        table = typed(A=4, C=3, D=2, B=1)
        ids = table.ids(*order, "B")
        after = table[choice].id
        twin = msgspec.structs.replace(table["D"], name="C")
        table.do(lambda draft, twin=twin: draft.put(twin))
        table.use("A", "Delay", answers={"after": after})
        assert [place.creatures[0] for place in table.encounter.order] == ids


def test_a_gang_is_one_roll_and_one_turn():
    table = SimpleTable(hero("A")).battle((minion(), 3), dice=(4, 2))
    assert [slot.follows for slot in table.lineup()] == [False, False, True, True]
    table.apply("Rat 1", Damage(2))
    table.do(fights.add, minion(), dice=())
    assert table.next(2) == ["Rat 2", "A"]
    assert table.order() == ["A", "Rat 2", "Rat 3", "Rat 4", "Rat 1"]


def test_a_latecomer_rolls_and_waits_if_its_place_has_passed():
    table = typed(A=4, B=3, C=2, D=1)
    table.do(fights.add, boss("E"), dice=(6,))
    assert table.next(4) == ["B", "C", "D", "E"]


def test_removing_creatures_keeps_the_turn():
    table = typed(A=4, B=3, C=2, D=1)
    table.next(2)
    table.do(roster.remove_from_roster, table.encounter.id, table.ids("A"))
    assert (table.active, table.encounter.round) == ("C", 1)
    table.do(roster.set_standing, table.encounter.id, table.ids("C", "D"), Standing.FLED)
    assert (table.active, table.encounter.round) == ("B", 2)
    table.do(roster.remove_from_roster, table.encounter.id, table.ids("B"))
    assert table.next() == [None]


def test_reordering_and_setting_the_turn_tick_nothing():
    table = typed(A=4, B=3, C=2, D=1)
    table.apply("C", condition("Lingering harm"))
    table.do(fights.reorder, *table.ids("D", "B"))
    table.do(fights.set_turn, 3)
    assert (table.places(), table.active, table.wounds("C")) == (["A", "D", "B", "C"], "C", 0)
    assert table.lineup()[0].phase is Phase.NEXT


def knock_out(table, face):
    table.do(table.system.outcomes.apply, table["A"].id, Damage(99), dice=(face,))


def test_a_knockout_costs_its_rounds_and_waking_is_capped():
    table = SimpleTable(hero("A", soldier=5, stated_hp=10)).battle(boss())
    table.next()
    knock_out(table, 2)
    assert (table.next(), table.encounter.reminders) == (["Ogre"], ())
    table.next()
    table.resolve(dice=(6, 6))
    assert (table.health("A"), table.next()) == (10, ["A"])


def test_healing_wakes_and_knockouts_past_the_tier_last_hours():
    table = SimpleTable(hero("A"))
    knock_out(table, 4)
    table.apply("A", Healing(1))
    assert table.borne("A") == []
    knock_out(table, 4)
    assert table.system.chip(table.documents, table["A"].statuses[0]).text.endswith("4 hours")
    spend(table, "adventure", hours=4, dice=(5,))
    assert table.health("A") == 5


def test_the_knocked_out_come_round_in_a_long_day_of_travel():
    table = SimpleTable(hero("A"))
    knock_out(table, 4)
    spend(table, "travel", hours=10)
    assert table.health("A") == 3


def test_timed_effects_outlast_a_fight_and_pass_with_time():
    table = SimpleTable(hero("A")).battle(boss())
    table.apply("A", Damage(8), condition("Flying", 1, Timer(count=30)))
    table.apply("A", condition("Mending", 2, Timer(count=3)))
    table.do(fights.end)
    spend(table, "adventure", minutes=1)
    assert (table.borne("A"), table.wounds("A")) == ([("flying", 1, 20)], 2)


def test_a_night_restores_hp_and_uses_and_may_forget_magic():
    cure = Magic("cure")
    mage = hero("A", cure_mage=1, magic=(cure,), spent={cure.id: 1}, wounds=3, knockouts=1)
    table = SimpleTable(mage)
    spend(table, "sleep", hours=8, answers={"forget": True, f"forget A {cure.id}": True})
    assert (table.health("A"), table["A"].spent, table["A"].knockouts) == (9, {}, 0)


def test_a_long_gap_keeps_level_magic_or_twice_that_with_a_spellbook():
    magic = tuple(Magic(name) for name in ("cure", "push", "bless"))
    table = SimpleTable(
        hero("A", cure_mage=1, magic=magic), hero("B", cure_mage=1, magic=magic, spellbook=True)
    )
    spend(table, days=29)
    assert table.health("A") == 6
    spend(table, days=1)
    assert (table.health("A"), table.health("B")) == (8, 7)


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
    table = SimpleTable(hero("A", grappler=9, war_mage=9, stated_hp=20, **everything), hero("B"))
    table.battle((minion(), 3), boss(hp=30, **everything))
    first, steps = table.state(), len(table.session.done)
    answers, ids = Whims(random), table.encounter.fighting()
    for _ in range(40):
        offered = table.system.actions.offered(
            table.documents, random.choice(ids), random.sample(ids, 2)
        )
        skip = TimeSkip(random.choice(list(Activity)), random.choice((60, 30_000)), tuple(ids[:2]))
        edits = [*(action.edit for action in offered), partial(pass_time, skip=skip, bundled=tuple)]
        try:
            table.session.apply("Deed", random.choice(edits), answers)
        except Refusal:
            continue
        table.session.apply("Next", fights.next_turn, answers)
        assert sorted(slot.creature for slot in table.lineup()) == sorted(ids)
    for stored in (*table.documents, *table.events()):
        assert msgspec.json.decode(msgspec.json.encode(stored), type=type(stored)) == stored
    while len(table.session.done) > steps:
        table.session.undo()
    assert table.state() == first
