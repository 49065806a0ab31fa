import pytest

from narrator_desk.campaign import apply_outcomes, document_edits
from narrator_desk.model.effects import ChangeCounter, Damage, Healing, Timer
from narrator_desk.model.events import OutcomeApplied
from narrator_desk.refusal import Refusal
from narrator_desk.rules import statuses
from tests.fixtures.mythlight_fight import Table, condition, npc
from tests.fixtures.simple_attack_fight import SimpleTable, hero


@pytest.fixture
def table():
    table = Table("A", "B")
    table.fight(npc("Rat", weaknesses=("fire",)))
    table.apply("A", Damage(5), ChangeCounter("guard", 1), condition("Bolstered", 2))
    return table


def befall(table, outcome, name="A"):
    return next(
        each for each in table.apply(name, outcome).events if isinstance(each, OutcomeApplied)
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
def test_taking_back_reverses_all_that_an_outcome_did(table, outcome):
    before = table["A"]
    table.do(apply_outcomes.take_back, befall(table, outcome))
    assert table["A"] == before


def test_taking_back_leaves_later_turns_alone(table):
    event = befall(table, Damage(4), "B")
    table.next(4)
    table.apply("B", Damage(3))
    encounter = table.encounter
    table.do(apply_outcomes.take_back, event)
    assert (table["B"].wounds, table.encounter) == (3, encounter)


def test_taking_back_the_healing_that_woke_someone_says_that_they_fall(table):
    table.apply("B", Damage(99))
    table.do(apply_outcomes.take_back, befall(table, Healing(2), "B"))
    assert table.log()[-1] == "B falls unconscious."


def test_moved_damage_is_weighed_again_on_its_new_target(table):
    event = befall(table, Damage(2, "fire"), "B")
    table.do(apply_outcomes.amend, event, answers={"target": "Rat", "amount": 4})
    assert (table["B"].wounds, table["Rat"].wounds) == (0, 6)


def test_a_conditions_stacks_can_be_changed(table):
    table.do(apply_outcomes.amend, befall(table, condition("Bleed", 3), "B"), answers={"stacks": 1})
    assert table.statuses("B") == ["Bleed"]


@pytest.mark.parametrize("edit", [apply_outcomes.take_back, apply_outcomes.amend])
def test_nothing_is_taken_back_from_someone_deleted(table, edit):
    event = befall(table, Damage(1), "Rat")
    table.do(document_edits.delete, table["Rat"].id)
    with pytest.raises(Refusal, match="Rat is no longer"):
        table.do(edit, event)


def test_taking_back_a_penalty_that_has_ended_leaves_a_newer_one():
    table = SimpleTable(hero("A"))
    first = befall(table, condition("Penalty", 1))
    table.do(statuses.remove, table["A"].id, "penalty")
    befall(table, condition("Penalty", 2))
    table.do(apply_outcomes.take_back, first)
    assert table.penalty("A") == 2
