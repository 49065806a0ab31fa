from narrator_desk.campaign import apply_outcomes, document_edits
from narrator_desk.model.effects import (
    Condition,
    Damage,
    Expiry,
    GiveCondition,
    Modify,
    Moment,
    Tick,
)
from narrator_desk.rules.mythlight import figures
from tests.fixtures.mythlight_fight import Table, condition, npc

RUST = Condition(
    name="Rust",
    stacking=True,
    effects=(Modify("armor", -1, per_stack=True), Tick(Moment.ROUND_END, Damage(2, "acid"))),
    expiry=Expiry.STACK_EACH_ROUND,
)


def rusted():
    table = Table("A")
    table.do(document_edits.save, RUST)
    table.fight(npc("Rat"))
    table.apply("A", GiveCondition("Rust", RUST.id, 3))
    return table


def test_the_narrators_own_condition_modifies_ticks_and_expires():
    table = rusted()
    table.end_scene()
    assert (figures.armor(table.documents, table["A"]).value, table["A"].wounds) == (2, 2)


def test_a_deleted_condition_stays_as_a_harmless_tag():
    table = rusted()
    table.do(document_edits.delete, RUST.id)
    table.end_scene()
    assert (table.statuses("A"), table["A"].wounds) == (["Rust 3"], 0)


def test_a_tag_is_borne_once_whatever_its_case():
    table = Table("A")
    table.apply("A", GiveCondition("hiding"), GiveCondition("Hiding"))
    assert table.statuses("A") == ["Hiding"]


def test_some_stacks_can_be_lifted():
    table = Table("A")
    table.apply("A", condition("Poison", 3))
    table.do(apply_outcomes.remove_status, table.ids("A"), "poison", 1)
    assert table.statuses("A") == ["Poison 2"]
