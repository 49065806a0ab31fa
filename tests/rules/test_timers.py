import pytest

from narrator_desk.campaign import outcome_edits, roster
from narrator_desk.model.effects import Damage, GiveCondition, Timer, Until
from narrator_desk.rules.mythlight.events import Hurt
from tests.fixtures.mythlight_fight import MythlightFight, condition, npc


@pytest.fixture
def fight():
    fight = MythlightFight("A", "B", "C")
    fight.start(npc("Rat", fixed=2))
    fight.next(3)
    return fight


def mark(fight, until, whose):
    fight.apply("A", GiveCondition("marked", timer=Timer(until, whose=fight[whose].id)))


def lasts(fight):
    """Those whose turns begin while A still bears something."""
    takers = []
    while fight.next() and fight.statuses("A") and len(takers) < 20:
        takers.append(fight.active)
    return takers


def test_until_a_turn_starts_is_gone_as_it_starts(fight):
    mark(fight, Until.TURN_STARTS, "B")
    assert lasts(fight) == ["A"]


def test_until_ones_next_turn_ends_outlasts_this_one(fight):
    mark(fight, Until.NEXT_TURN_ENDS, "C")
    assert lasts(fight) == ["A", "B", "Rat", "C"]


@pytest.mark.parametrize("name", ["Prone", "Chilled", "Slow"])
def test_a_timer_in_scenes_counts_their_ends_whatever_the_condition(fight, name):
    fight.apply("A", condition(name, timer=Timer(count=3)))
    assert len(lasts(fight)) == 8


def test_a_timer_that_waits_for_someone_gone_ends_with_the_scene(fight):
    mark(fight, Until.TURN_STARTS, "Rat")
    fight.do(roster.remove_from_roster, fight.encounter.id, fight.ids("Rat"))
    assert lasts(fight) == []


def test_a_timer_that_waits_for_the_defeated_ends_with_the_scene(fight):
    fight.apply("Rat", Damage(99))
    mark(fight, Until.TURN_STARTS, "Rat")
    assert lasts(fight) == []


def test_a_defeat_that_is_taken_back_leaves_timers_as_they_were(fight):
    mark(fight, Until.TURN_STARTS, "Rat")
    fight.apply("Rat", Damage(99))
    fight.do(outcome_edits.take_back, fight.events(Hurt)[0])
    assert lasts(fight) == ["A", "B"]


def test_undoing_as_often_brings_an_expired_effect_back(fight):
    mark(fight, Until.TURN_STARTS, "B")
    first = fight.state()
    for _ in range(len(lasts(fight)) + 1):
        fight.session.undo()
    assert fight.state() == first
