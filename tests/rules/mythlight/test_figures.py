import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.model.creatures import Presence, Role
from narrator_desk.model.effects import Damage
from narrator_desk.model.figures import Operation
from narrator_desk.model.npc_ranks import Rank
from narrator_desk.model.rule_language.rules import Modify
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Trait
from narrator_desk.rules.mythlight.characters import npc_budgets
from narrator_desk.rules.mythlight.enums import Attribute, Difficulty, Feat, Layer, Stat
from tests.fixtures.mythlight_fight import MythlightFight, condition, hero, lasting, npc, of_species

NOTHING = MythlightFight().documents


def trait(name, layer, *effects):
    return Trait(name=name, layer=layer, rules=lasting(*effects))


@pytest.mark.parametrize(("body", "brawn", "health"), [(1, 1, 9), (0, 0, 3), (-2, 0, 3)])
def test_health_is_level_and_level_times_brawn(body, brawn, health):
    odo = hero("A", None, level=3, attributes={Attribute.BODY: body}, feats={Feat.BRAWN: brawn})
    assert figures.max_health(NOTHING, odo).value == health


def test_armor_is_four_and_fortitude_and_gear():
    gear = {"armor": Gear(name="Mail", armor=3), "shield": Gear(armor=2), "cloak": Gear(armor=1)}
    odo = hero("A", attributes={Attribute.BODY: 1}, feats={Feat.FORTITUDE: 2}, **gear)
    assert figures.armor(NOTHING, odo).explain() == (
        "Armor 13 = 4 base + 3 Fortitude + 3 Mail + 2 shield + 1 cloak"
    )


def test_lizardfolk_have_one_armor_only_when_unarmored():
    bare = of_species("Lizardfolk")
    assert figures.armor(NOTHING, bare).value == 5
    assert figures.armor(NOTHING, replace(bare, armor=Gear(name="Mail", armor=2))).value == 6


def test_the_effect_stack_runs_path_trait_item_condition():
    traits = (
        trait("boots", Layer.ITEM, Modify(Stat.MOVEMENT, 3)),
        trait("trait", Layer.TRAIT, Modify(Stat.MOVEMENT, -2)),
        trait("path", Layer.PATH, Modify(Stat.MOVEMENT, -1)),
    )
    fight = MythlightFight(hero("A", traits=traits))
    fight.apply("A", condition("Chilled"))
    assert figures.movement(fight.documents, fight["A"]).explain() == (
        "Movement 3 = 5 base − 1 path − 2 trait + 3 boots, halved by Chilled"
    )


def test_a_layer_adds_before_it_halves_and_later_layers_add_after():
    halve, add = Modify(Stat.MOVEMENT, operation=Operation.HALVE), Modify(Stat.MOVEMENT, 3)
    odo = hero("A", traits=(trait("t", Layer.TRAIT, halve, add), trait("i", Layer.ITEM, add)))
    assert figures.movement(NOTHING, odo).value == (5 + 3) // 2 + 3


def test_mana_follows_the_table_and_only_casters_have_it():
    pools = [figures.mana(NOTHING, hero("A", level=n, caster=True)) for n in range(1, 13)]
    assert pools == [1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 16]
    assert figures.mana(NOTHING, hero("A", level=5)) == 0


def test_an_npc_with_mind_3_attacks_at_3_adds_2_and_has_cs_8():
    mage = npc("Mage", attributes={Attribute.MIND: 3})
    spell_figures = figures.spell_attack, figures.spell_damage, figures.spell_cs
    assert [figure(NOTHING, mage).value for figure in spell_figures] == [3, 2, 8]


def test_attribute_budgets_are_four_give_or_take_two():
    assert [npc_budgets.attribute_points(npc("X", rank=rank)).allowed for rank in Rank] == [2, 4, 6]


def pooled(difficulty):
    fight = MythlightFight(hero("A", 9), hero("B", 6), hero("C", 6), hero("D", 12))
    fight.prepare(*[npc("Orc", health=None)] * 4, allies=[npc("Guide", health=None)])
    fight.do(document_edits.save, replace(fight.encounter, difficulty=difficulty))
    return fight


@pytest.mark.parametrize(
    ("difficulty", "pool", "each"),
    [(Difficulty.EASY, 17, 5), (Difficulty.MODERATE, 33, 9), (Difficulty.HARD, 66, 17)],
)
def test_the_pool_is_shared_among_enemies_and_allies_get_the_same(difficulty, pool, each):
    fight = pooled(difficulty)
    assert figures.health_pool(fight.documents, fight.encounter) == pool
    assert fight.health("Orc 4") == fight.health("Guide") == each


def test_budgets_are_half_of_health():
    fight = pooled(Difficulty.HARD)
    for budget in (npc_budgets.trait_points, npc_budgets.spells):
        assert budget(fight.documents, fight["Orc 1"]).allowed == 9


def test_only_those_present_count_and_health_is_fixed_at_the_start():
    fight = pooled(Difficulty.HARD)
    fight.do(document_edits.set_presence, fight["D"].id, Presence.AWAY)
    assert fight.health("Orc 1") == 11
    fight.do(fights.next_turn)
    fight.do(document_edits.set_presence, fight["D"].id, Presence.PRESENT)
    fight.do(roster.add_to_roster, fight.encounter.id, npc("Orc", health=None))
    assert (fight.health("Orc 1"), fight.health("Orc 5")) == (11, 14)


def test_pinned_health_ignores_the_pool():
    fight = MythlightFight(hero("A", 30))
    fight.start(npc("Rat", health=2))
    assert fight.health("Rat") == 2


@pytest.mark.parametrize("named", ["as a statblock", "in the encounter"])
def test_a_boss_who_is_made_a_named_individual_keeps_its_share(named):
    fight = MythlightFight(hero("A", 90), hero("B", 90))
    role = Role.INDIVIDUAL if named == "as a statblock" else Role.STATBLOCK
    fight.do(document_edits.save, boss := npc("Boss", health=None, role=role))
    fight.prepare(boss, npc("Minion", health=None))
    if role is Role.STATBLOCK:
        fight.do(roster.keep_as_individual, fight["Boss"].id)
    assert fight.health("Boss") == fight.health("Minion") == 90
    fight.do(roster.add_to_roster, fight.encounter.id, npc("Rat", health=None), 2)
    fight.do(fights.start, fight.encounter.id)
    fight.apply("Boss", Damage(5))
    fight.do(fights.end)
    fight.prepare(fight["Boss"])
    assert (fight.health("Boss"), fight["Boss"].role) == (45 - 5, Role.INDIVIDUAL)
