import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.model.creatures import Presence
from narrator_desk.model.effects import ChangeCounter, Damage, GiveCondition, Timer, Until
from narrator_desk.model.encounters import Encounter, Stage
from narrator_desk.refusal import Refusal
from tests.fixtures.mythlight_fight import MythlightFight, condition, npc


@pytest.fixture
def fight():
    fight = MythlightFight("A", "B")
    fight.start(npc("Rat"), npc("Bat"))
    return fight


def play(fight):
    fight.apply("A", Damage(4))
    fight.apply("Rat", Damage(3), condition("Prone"))
    fight.do(roster.remove_from_roster, fight.encounter.id, fight.ids("Bat"))
    fight.do(fights.add, npc("Cat"))
    fight.do(fights.end)


def test_a_played_encounter_must_be_reset_and_is_then_as_prepared(fight):
    play(fight)
    with pytest.raises(Refusal, match="Reset"):
        fight.do(fights.start, fight.encounter.id)
    fight.do(fights.reset, fight.encounter.id)
    assert (fight.encounter.stage, fight.order()) == (Stage.PREPARED, ["A", "B", "Rat", "Bat"])
    assert (fight["A"].wounds, fight["Rat"].wounds, fight.statuses("Rat")) == (4, 0, [])
    assert len(fights.extras(fight.documents, fight.encounter.id)) == 2


def test_a_duplicate_is_as_prepared_and_leaves_the_original_alone(fight):
    play(fight)
    before = fight.state()
    fight.do(document_edits.duplicate, fight.encounter)
    (copy,) = (each for each in fight.documents.all(Encounter) if each.id not in before)
    extras = fights.extras(fight.documents, copy.id)
    assert before.items() <= fight.state().items()
    assert {each.id for each in extras} == {member.creature for member in copy.roster}
    assert sorted((each.name, each.wounds) for each in extras) == [("Bat", 0), ("Rat", 0)]


def test_the_timers_of_a_duplicate_wait_for_its_own_creatures():
    fight = MythlightFight()
    (rat,) = fight.prepare(npc("Rat"))
    fight.apply("Rat", GiveCondition("asleep", timer=Timer(Until.TURN_STARTS, whose=rat)))
    fight.do(
        lambda draft: fights.make_current(draft, document_edits.duplicate(draft, fight.encounter))
    )
    (copy,) = fights.extras(fight.documents, fight.encounter.id)
    assert copy.statuses[0].timer.whose == copy.id != rat


def test_the_duplicate_of_an_extra_joins_its_encounter(fight):
    fight.do(document_edits.duplicate, fight["Rat"])
    assert fight.order() == ["A", "B", "Rat 1", "Bat", "Rat 2"]


def test_a_paused_fight_resumes_exactly_as_it_was(fight):
    fight.next(2)
    paused = fight.encounter
    fight.start(npc("Cat"))
    fight.next(4)
    fight.do(fights.start, paused.id)
    assert fight.encounter == paused


def test_leaving_ticks_nothing_in_a_paused_fight_and_returning_rejoins_it(fight):
    paused = fight.encounter.id
    fight.apply("B", condition("Burn"))
    fight.prepare()
    fight.do(document_edits.set_presence, fight["A"].id, Presence.AWAY)
    assert fight["B"].wounds == 0
    fight.do(document_edits.set_presence, fight["A"].id, Presence.PRESENT)
    fight.do(fights.start, paused)
    assert fight.order() == ["A", "B", "Rat", "Bat"]


@pytest.mark.parametrize("presence", [Presence.AWAY, Presence.RETIRED])
def test_a_character_saved_as_absent_leaves_the_fight(fight, presence):
    fight.do(document_edits.save, replace(fight["A"], presence=presence))
    assert (fight.active, fight.order()) == ("B", ["B", "Rat", "Bat"])


def test_deleting_an_encounter_deletes_its_extras_and_clears_the_table(fight):
    fight.do(document_edits.delete, fight.encounter.id)
    assert sorted(each.name for each in fight.documents) == ["A", "B", "Test"]
    assert fight.documents.campaign.encounter is None


def test_resolving_a_reminder_does_its_action(fight):
    fight.apply("B", ChangeCounter("fatigue", 6))
    fight.do(fights.resolve_reminder, fight.encounter.reminders[0])
    assert (fight["B"].dead, fight.encounter.reminders) == (True, ())


def test_a_reminder_that_was_skipped_while_its_dice_waited_is_not_resolved(fight):
    fight.apply("B", ChangeCounter("fatigue", 6))
    (reminder,) = fight.encounter.reminders
    fight.do(fights.skip_reminder, reminder)
    with pytest.raises(Refusal, match="no longer"):
        fight.do(fights.resolve_reminder, reminder)
