import pytest

from narrator_desk.campaign import apply_outcomes, roster
from narrator_desk.model.effects import Damage, GiveCondition, Timer, Until
from narrator_desk.rules.mythlight.events import Hurt
from tests.fixtures.mythlight_fight import Table, condition, npc


@pytest.fixture
def table():
    table = Table("A", "B", "C")
    table.fight(npc("Rat", fixed=2))
    table.next(3)
    return table


def mark(table, until, whose):
    table.apply("A", GiveCondition("marked", timer=Timer(until, whose=table[whose].id)))


def lasts(table):
    """Those whose turns begin while A still bears something."""
    takers = []
    while table.next() and table.statuses("A") and len(takers) < 20:
        takers.append(table.active)
    return takers


def test_until_a_turn_starts_is_gone_as_it_starts(table):
    mark(table, Until.TURN_STARTS, "B")
    assert lasts(table) == ["A"]


def test_until_ones_next_turn_ends_outlasts_this_one(table):
    mark(table, Until.NEXT_TURN_ENDS, "C")
    assert lasts(table) == ["A", "B", "Rat", "C"]


@pytest.mark.parametrize("name", ["Prone", "Chilled", "Slow"])
def test_a_timer_in_scenes_counts_their_ends_whatever_the_condition(table, name):
    table.apply("A", condition(name, timer=Timer(count=3)))
    assert len(lasts(table)) == 8


def test_a_timer_that_waits_for_someone_gone_ends_with_the_scene(table):
    mark(table, Until.TURN_STARTS, "Rat")
    table.do(roster.remove_from_roster, table.encounter.id, table.ids("Rat"))
    assert lasts(table) == []


def test_a_timer_that_waits_for_the_defeated_ends_with_the_scene(table):
    table.apply("Rat", Damage(99))
    mark(table, Until.TURN_STARTS, "Rat")
    assert lasts(table) == []


def test_a_defeat_that_is_taken_back_leaves_timers_as_they_were(table):
    mark(table, Until.TURN_STARTS, "Rat")
    table.apply("Rat", Damage(99))
    table.do(apply_outcomes.take_back, table.events(Hurt)[0])
    assert lasts(table) == ["A", "B"]


def test_undoing_as_often_brings_an_expired_effect_back(table):
    mark(table, Until.TURN_STARTS, "B")
    first = table.state()
    for _ in range(len(lasts(table)) + 1):
        table.session.undo()
    assert table.state() == first
