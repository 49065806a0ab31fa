from narrator_desk.campaign import effects, library
from narrator_desk.model.effects import Condition, Damage, Expiry, Infliction, Modify, Moment, Tick
from narrator_desk.rules.mythlight import figures
from tests.fixtures.table import Table, condition, npc

RUST = Condition(
    name="Rust",
    stacking=True,
    effects=(Modify("armor", -1, per_stack=True), Tick(Moment.ROUND_END, Damage(2, "acid"))),
    expiry=Expiry.STACK_EACH_ROUND,
)


def rusted():
    table = Table("A")
    table.do(library.save, RUST)
    table.fight(npc("Rat"))
    table.apply("A", Infliction("Rust", RUST.id, 3))
    return table


def test_the_narrators_own_condition_modifies_ticks_and_expires():
    table = rusted()
    table.end_scene()
    assert (figures.armor(table.documents, table["A"]).value, table["A"].wounds) == (2, 2)


def test_a_deleted_condition_stays_as_a_harmless_tag():
    table = rusted()
    table.do(library.delete, RUST.id)
    table.end_scene()
    assert (table.statuses("A"), table["A"].wounds) == (["Rust 3"], 0)


def test_a_tag_is_borne_once_whatever_its_case():
    table = Table("A")
    table.apply("A", Infliction("hiding"), Infliction("Hiding"))
    assert table.statuses("A") == ["Hiding"]


def test_some_stacks_can_be_lifted():
    table = Table("A")
    table.apply("A", condition("Poison", 3))
    table.do(effects.lift, table.ids("A"), "poison", 1)
    assert table.statuses("A") == ["Poison 2"]
