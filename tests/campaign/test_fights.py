import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.model.creatures import Presence
from narrator_desk.model.effects import ChangeCounter, Damage, GiveCondition, Timer, Until
from narrator_desk.model.encounters import Encounter, Stage
from narrator_desk.refusal import Refusal
from tests.fixtures.mythlight_fight import Table, condition, npc


@pytest.fixture
def table():
    table = Table("A", "B")
    table.fight(npc("Rat"), npc("Bat"))
    return table


def play(table):
    table.apply("A", Damage(4))
    table.apply("Rat", Damage(3), condition("Prone"))
    table.do(roster.remove_from_roster, table.encounter.id, table.ids("Bat"))
    table.do(fights.add, npc("Cat"))
    table.do(fights.end)


def test_a_played_encounter_must_be_reset_and_is_then_as_prepared(table):
    play(table)
    with pytest.raises(Refusal, match="Reset"):
        table.do(fights.start, table.encounter.id)
    table.do(fights.reset, table.encounter.id)
    assert (table.encounter.stage, table.order()) == (Stage.PREPARED, ["A", "B", "Rat", "Bat"])
    assert (table["A"].wounds, table["Rat"].wounds, table.statuses("Rat")) == (4, 0, [])
    assert len(fights.extras(table.documents, table.encounter.id)) == 2


def test_a_duplicate_is_as_prepared_and_leaves_the_original_alone(table):
    play(table)
    before = table.state()
    table.do(document_edits.duplicate, table.encounter)
    (copy,) = (each for each in table.documents.all(Encounter) if each.id not in before)
    extras = fights.extras(table.documents, copy.id)
    assert before.items() <= table.state().items()
    assert {each.id for each in extras} == {member.creature for member in copy.roster}
    assert sorted((each.name, each.wounds) for each in extras) == [("Bat", 0), ("Rat", 0)]


def test_the_timers_of_a_duplicate_wait_for_its_own_creatures():
    table = Table()
    (rat,) = table.prepare(npc("Rat"))
    table.apply("Rat", GiveCondition("asleep", timer=Timer(Until.TURN_STARTS, whose=rat)))
    table.do(
        lambda draft: fights.make_current(draft, document_edits.duplicate(draft, table.encounter))
    )
    (copy,) = fights.extras(table.documents, table.encounter.id)
    assert copy.statuses[0].timer.whose == copy.id != rat


def test_the_duplicate_of_an_extra_joins_its_encounter(table):
    table.do(document_edits.duplicate, table["Rat"])
    assert table.order() == ["A", "B", "Rat 1", "Bat", "Rat 2"]


def test_a_paused_fight_resumes_exactly_as_it_was(table):
    table.next(2)
    paused = table.encounter
    table.fight(npc("Cat"))
    table.next(4)
    table.do(fights.start, paused.id)
    assert table.encounter == paused


def test_leaving_ticks_nothing_in_a_paused_fight_and_returning_rejoins_it(table):
    paused = table.encounter.id
    table.apply("B", condition("Burn"))
    table.prepare()
    table.do(document_edits.set_presence, table["A"].id, Presence.AWAY)
    assert table["B"].wounds == 0
    table.do(document_edits.set_presence, table["A"].id, Presence.PRESENT)
    table.do(fights.start, paused)
    assert table.order() == ["A", "B", "Rat", "Bat"]


@pytest.mark.parametrize("presence", [Presence.AWAY, Presence.RETIRED])
def test_a_character_saved_as_absent_leaves_the_fight(table, presence):
    table.do(document_edits.save, replace(table["A"], presence=presence))
    assert (table.active, table.order()) == ("B", ["B", "Rat", "Bat"])


def test_deleting_an_encounter_deletes_its_extras_and_clears_the_table(table):
    table.do(document_edits.delete, table.encounter.id)
    assert sorted(each.name for each in table.documents) == ["A", "B", "Test"]
    assert table.documents.campaign.encounter is None


def test_resolving_a_reminder_does_its_action(table):
    table.apply("B", ChangeCounter("fatigue", 6))
    table.do(fights.resolve_reminder, table.encounter.reminders[0])
    assert (table["B"].dead, table.encounter.reminders) == (True, ())


def test_a_reminder_that_was_skipped_while_its_dice_waited_is_not_resolved(table):
    table.apply("B", ChangeCounter("fatigue", 6))
    (reminder,) = table.encounter.reminders
    table.do(fights.skip_reminder, reminder)
    with pytest.raises(Refusal, match="no longer"):
        table.do(fights.resolve_reminder, reminder)
