import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.model.creatures import Role
from narrator_desk.model.effects import Damage
from narrator_desk.model.encounters import Side, Standing
from narrator_desk.refusal import Refusal
from tests.fixtures.mythlight_fight import MythlightFight, npc

RAT = npc("Rat")


def rats(count):
    fight = MythlightFight("A")
    fight.do(fights.add, RAT, count)
    return fight


def test_labels_are_never_shifted_or_repeated():
    fight = rats(3)
    fight.do(roster.remove_from_roster, fight.encounter.id, fight.ids("Rat 2"))
    fight.do(fights.add, RAT)
    assert fight.order() == ["A", "Rat 1", "Rat 3", "Rat 4"]


def test_a_lone_rat_gets_a_number_with_company():
    fight = rats(1)
    assert fight.order() == ["A", "Rat"]
    fight.do(fights.add, RAT)
    assert fight.order() == ["A", "Rat 1", "Rat 2"]


def test_a_renamed_rat_never_takes_a_number_that_is_in_use():
    fight = rats(2)
    fight.do(document_edits.save, replace(fight["Rat 2"], name="Rat"))
    fight.do(fights.add, RAT)
    assert fight.order() == ["A", "Rat 1", "Rat", "Rat 2"]


def test_hurting_one_of_five_changes_only_that_one():
    fight = rats(5)
    fight.apply("Rat 3", Damage(2))
    assert [fight[f"Rat {n}"].wounds for n in range(1, 6)] == [0, 0, 2, 0, 0]


def test_an_encounter_holds_500():
    with pytest.raises(Refusal, match="at most 500"):
        rats(499).do(fights.add, RAT)


@pytest.mark.parametrize("standing", [Standing.FLED, Standing.SURRENDERED, Standing.CAPTURED])
def test_one_who_stops_fighting_passes_the_turn_and_has_no_more(standing):
    fight = rats(2)
    fight.next()
    fight.do(roster.set_standing, fight.encounter.id, fight.ids("Rat 1"), standing)
    assert [fight.active, *fight.next(2)] == ["Rat 2", "A", "Rat 2"]


def test_only_a_real_change_of_sides_or_hiding_is_logged():
    fight = rats(1)
    fight.do(roster.set_side, fight.encounter.id, fight.ids("A", "Rat"), Side.PARTY)
    fight.do(roster.set_hidden, fight.encounter.id, fight.ids("Rat"), False)
    assert fight.log()[-2:] == ["A’s turn.", "Rat changes sides, to Party."]


def test_an_individual_outlives_its_encounter_with_its_wounds():
    fight = MythlightFight("A")
    fight.start(npc("Rat", health=None))
    fight.apply("Rat", Damage(3))
    fight.do(roster.keep_as_individual, fight["Rat"].id, answers={"name": "Whiskers"})
    fight.do(document_edits.delete, fight.encounter.id)
    fight.do(fights.add, fight["Whiskers"])
    assert (fight["Whiskers"].role, fight.health("Whiskers")) == (Role.INDIVIDUAL, 17)
