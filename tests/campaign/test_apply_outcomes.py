import pytest

from narrator_desk.campaign import document_edits, outcome_edits
from narrator_desk.model.effects import ChangeCounter, Damage, Healing, Timer
from narrator_desk.model.events import OutcomeApplied
from narrator_desk.refusal import Refusal
from narrator_desk.rules import statuses
from tests.fixtures.mythlight_fight import MythlightFight, condition, npc
from tests.fixtures.simple_attack_fight import SimpleAttackFight, hero


@pytest.fixture
def fight():
    fight = MythlightFight("A", "B")
    fight.start(npc("Rat", weaknesses=("fire",)))
    fight.apply("A", Damage(5), ChangeCounter("guard", 1), condition("Bolstered", 2))
    return fight


def befall(fight, outcome, name="A"):
    return next(
        each for each in fight.apply(name, outcome).events if isinstance(each, OutcomeApplied)
    )


@pytest.mark.parametrize(
    "outcome",
    [
        *(Damage(3, "poison"), Damage(99), Healing(2), Healing(99)),
        *(condition("Prone"), condition("Bolstered", 3), condition("Bolstered", 1, Timer())),
        *(ChangeCounter("guard", -9), ChangeCounter("final blows", 5)),
    ],
    ids=str,
)
def test_taking_back_reverses_all_that_an_outcome_did(fight, outcome):
    before = fight["A"]
    fight.do(outcome_edits.take_back, befall(fight, outcome))
    assert fight["A"] == before


def test_taking_back_leaves_later_turns_alone(fight):
    event = befall(fight, Damage(4), "B")
    fight.next(4)
    fight.apply("B", Damage(3))
    encounter = fight.encounter
    fight.do(outcome_edits.take_back, event)
    assert (fight["B"].wounds, fight.encounter) == (3, encounter)


def test_taking_back_the_healing_that_woke_someone_says_that_they_fall(fight):
    fight.apply("B", Damage(99))
    fight.do(outcome_edits.take_back, befall(fight, Healing(2), "B"))
    assert fight.log()[-1] == "B falls unconscious."


def test_moved_damage_is_weighed_again_on_its_new_target(fight):
    event = befall(fight, Damage(2, "fire"), "B")
    fight.do(outcome_edits.amend, event, answers={"target": "Rat", "amount": 4})
    assert (fight["B"].wounds, fight["Rat"].wounds) == (0, 6)


def test_a_conditions_stacks_can_be_changed(fight):
    fight.do(outcome_edits.amend, befall(fight, condition("Bleed", 3), "B"), answers={"stacks": 1})
    assert fight.statuses("B") == ["Bleed"]


@pytest.mark.parametrize("edit", [outcome_edits.take_back, outcome_edits.amend])
def test_nothing_is_taken_back_from_someone_deleted(fight, edit):
    event = befall(fight, Damage(1), "Rat")
    fight.do(document_edits.delete, fight["Rat"].id)
    with pytest.raises(Refusal, match="Rat is no longer"):
        fight.do(edit, event)


def test_taking_back_a_penalty_that_has_ended_leaves_a_newer_one():
    fight = SimpleAttackFight(hero("A"))
    first = befall(fight, condition("Penalty", 1))
    fight.do(statuses.remove, fight["A"].id, "penalty")
    befall(fight, condition("Penalty", 2))
    fight.do(outcome_edits.take_back, first)
    assert fight.penalty("A") == 2
