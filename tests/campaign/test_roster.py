import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.model.creatures import Role
from narrator_desk.model.effects import Damage
from narrator_desk.model.encounters import Side, Standing
from narrator_desk.refusal import Refusal
from tests.fixtures.mythlight_fight import Table, npc

RAT = npc("Rat")


def rats(count):
    table = Table("A")
    table.do(fights.add, RAT, count)
    return table


def test_labels_are_never_shifted_or_repeated():
    table = rats(3)
    table.do(roster.remove_from_roster, table.encounter.id, table.ids("Rat 2"))
    table.do(fights.add, RAT)
    assert table.order() == ["A", "Rat 1", "Rat 3", "Rat 4"]


def test_a_lone_rat_gets_a_number_with_company():
    table = rats(1)
    assert table.order() == ["A", "Rat"]
    table.do(fights.add, RAT)
    assert table.order() == ["A", "Rat 1", "Rat 2"]


def test_a_renamed_rat_never_takes_a_number_that_is_in_use():
    table = rats(2)
    table.do(document_edits.save, replace(table["Rat 2"], name="Rat"))
    table.do(fights.add, RAT)
    assert table.order() == ["A", "Rat 1", "Rat", "Rat 2"]


def test_hurting_one_of_five_changes_only_that_one():
    table = rats(5)
    table.apply("Rat 3", Damage(2))
    assert [table[f"Rat {n}"].wounds for n in range(1, 6)] == [0, 0, 2, 0, 0]


def test_an_encounter_holds_500():
    with pytest.raises(Refusal, match="at most 500"):
        rats(499).do(fights.add, RAT)


@pytest.mark.parametrize("standing", [Standing.FLED, Standing.SURRENDERED, Standing.CAPTURED])
def test_one_who_stops_fighting_passes_the_turn_and_has_no_more(standing):
    table = rats(2)
    table.next()
    table.do(roster.set_standing, table.encounter.id, table.ids("Rat 1"), standing)
    assert [table.active, *table.next(2)] == ["Rat 2", "A", "Rat 2"]


def test_only_a_real_change_of_sides_or_hiding_is_logged():
    table = rats(1)
    table.do(roster.set_side, table.encounter.id, table.ids("A", "Rat"), Side.PARTY)
    table.do(roster.set_hidden, table.encounter.id, table.ids("Rat"), False)
    assert table.log()[-2:] == ["A’s turn.", "Rat changes sides, to Party."]


def test_an_individual_outlives_its_encounter_with_its_wounds():
    table = Table("A")
    table.fight(npc("Rat", health=None))
    table.apply("Rat", Damage(3))
    table.do(roster.keep_as_individual, table["Rat"].id, answers={"name": "Whiskers"})
    table.do(document_edits.delete, table.encounter.id)
    table.do(fights.add, table["Whiskers"])
    assert (table["Whiskers"].role, table.health("Whiskers")) == (Role.INDIVIDUAL, 17)
