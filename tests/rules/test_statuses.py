from narrator_desk.campaign import document_edits, outcome_edits
from narrator_desk.model.effects import Condition, GiveCondition
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import DealDamage, End, Modify, always, on
from narrator_desk.rules.mythlight import figures
from tests.fixtures.mythlight_fight import MythlightFight, condition, npc

RUST = Condition(
    name="Rust",
    stacking=True,
    rules=(
        always(Modify("armor", "-stacks")),
        on(Moment.ROUND_ENDS, DealDamage(2, "acid"), End(stacks=1)),
    ),
)


def rusted():
    fight = MythlightFight("A")
    fight.do(document_edits.save, RUST)
    fight.start(npc("Rat"))
    fight.apply("A", GiveCondition("Rust", RUST.id, 3))
    return fight


def test_the_narrators_own_condition_modifies_ticks_and_expires():
    fight = rusted()
    fight.end_scene()
    assert (figures.armor(fight.documents, fight["A"]).value, fight["A"].wounds) == (2, 2)


def test_a_deleted_condition_stays_as_a_harmless_tag():
    fight = rusted()
    fight.do(document_edits.delete, RUST.id)
    fight.end_scene()
    assert (fight.statuses("A"), fight["A"].wounds) == (["Rust 3"], 0)


def test_a_tag_is_borne_once_whatever_its_case():
    fight = MythlightFight("A")
    fight.apply("A", GiveCondition("hiding"), GiveCondition("Hiding"))
    assert fight.statuses("A") == ["Hiding"]


def test_some_stacks_can_be_lifted():
    fight = MythlightFight("A")
    fight.apply("A", condition("Poison", 3))
    fight.do(outcome_edits.remove_status, fight.ids("A"), "poison", 1)
    assert fight.statuses("A") == ["Poison 2"]
