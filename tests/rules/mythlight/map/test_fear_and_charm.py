import pytest

from tests.fixtures.floor import Floor
from tests.fixtures.july import JulyFight
from tests.fixtures.mythlight_fight import npc


@pytest.fixture(params=["april", "july"])
def floor(request):
    fight = JulyFight("Odo", edition=request.param)
    fight.start(npc("Ghoul"))
    return Floor(fight, Odo=(10, 10), Ghoul=(13, 10))


def test_the_feared_are_told_to_flee_and_a_move_closer_is_flagged(floor):
    floor.fight.order("ghoul is feared", "next turn")
    assert floor.fight.log()[-1] == "Ghoul is Feared, and must spend a Move getting away from Odo."
    assert floor.plan("Ghoul", (11, 10)).problems == (
        "Ghoul is Feared, and has yet to move away from Odo.",
    )
    floor.move("Ghoul", (14, 10))
    assert floor.plan("Ghoul", (11, 10)).problems == ()
    assert floor.fight.order("next turn").warnings == []


def test_a_turn_that_ends_without_flight_is_flagged(floor):
    floor.fight.order("ghoul is feared", "next turn")
    assert floor.fight.order("next turn").warnings == [
        "Ghoul is Feared, and has not moved away from Odo."
    ]


def test_flee_goes_as_far_as_one_move_takes_it(floor):
    fight = floor.fight
    fight.order("ghoul is feared", "next turn")
    fight.action("Ghoul", "Flee from Odo")
    assert tuple(floor.at("Ghoul"))[:2] == (18, 10)
    assert (fight.actions_left("Ghoul"), fight.order("next turn").warnings) == (1, [])


@pytest.mark.parametrize("why", ["ghoul is restrained", "odo takes 20"])
def test_nobody_must_flee_who_cannot_move_or_from_one_who_is_down(floor, why):
    floor.fight.order("ghoul is feared", "next turn", why)
    assert floor.fight.order("next turn").warnings == []


def test_the_charmed_let_their_charmer_pass_and_are_flagged_for_attacking_them(floor):
    fight = floor.fight
    floor.put(Ghoul=(11, 10))
    assert len(floor.plan("Odo", (7, 10)).reminders) == 1
    fight.order("ghoul is charmed")
    assert floor.plan("Odo", (7, 10)).reminders == ()
    fight.next()
    assert fight.log()[-1] == "Ghoul is Charmed, and does as Odo says."
    assert fight.order("ghoul attacks odo").warnings == ["Ghoul is Charmed by Odo."]
