"""Generated statblocks and encounters, and the bestiaries that they draw on."""

from itertools import product
from random import Random
from statistics import mean

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, roster
from narrator_desk.campaign.session import Session
from narrator_desk.exchange import new_campaigns
from narrator_desk.exchange.tables.bundled import tables
from narrator_desk.forecast.inputs import inputs_of
from narrator_desk.forecast.statistics import simulate
from narrator_desk.generators.groups import add_group, tags_of, usable_statblocks
from narrator_desk.generators.interface import Recipe
from narrator_desk.generators.registry import GENERATORS
from narrator_desk.model.creatures import Creature, Size
from narrator_desk.model.documents import TagsAndFlags
from narrator_desk.model.draft import scratch
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.npc_ranks import CombatRole, Rank
from narrator_desk.model.tables.table import Row, Table
from narrator_desk.model.temperaments import Temperament
from narrator_desk.refusal import Refusal
from narrator_desk.rules.engine.summons import bestiary
from narrator_desk.rules.mythlight.characters import npc_budgets
from narrator_desk.rules.registry import SYSTEMS, system_of
from narrator_desk.rules.simple_attack.characters import level_and_learn
from tests.fixtures.game_table import GameTable
from tests.fixtures.games import FURNISHED
from tests.fixtures.mythlight_fight import hero as mythlight_hero
from tests.fixtures.simple_attack_fight import hero as simple_hero

THEMES = ["undead", "bandits", "cult", "beasts", "goblins"]
THEMES += ["machines", "elementals", "fey", "soldiers", "sea"]
EVERY_OUTLINE = [(role.value, rank.value) for role, rank in product(CombatRole, Rank)]


def sample(rules):
    return Session(new_campaigns.sample(SYSTEMS[rules])).documents


def generate(documents, key, recipe=None, seed=0, **options):
    draft = scratch(documents)
    return draft, GENERATORS[key].run(draft, recipe or Recipe(seed, options))


def statblock(documents, seed=0, **options):
    draft, made = generate(documents, "statblock", seed=seed, **options)
    return draft, draft.get(made.opens, Creature)


def foes(draft, made):
    return [draft.get(e.creature, Creature) for e in draft.get(made.opens, Encounter).roster]


def health(documents, creature):
    return system_of(documents).creatures.vitals(documents, creature.id).maximum


def parts(made):
    return {part.key: part.text for section in made.sections for part in section.parts if part.key}


@pytest.mark.parametrize("rules", FURNISHED)
def test_sixty_statblocks_give_every_theme_a_boss_a_minion_and_a_choice(rules):
    themed, rank = (
        [e for e in bestiary(rules).values() if tags_of(e)],
        SYSTEMS[rules].statblocks.rank,
    )
    assert len(themed) == len({each.notes for each in themed}) == 60
    for theme in THEMES:
        ranks = [rank(each) for each in themed if theme in tags_of(each)]
        assert (theme, len(ranks) >= 6, set(ranks)) == (theme, True, set(Rank))


@pytest.mark.parametrize("rules", FURNISHED)
def test_every_statblock_fights(rules):
    """In threes, with Health enough to get some turns, and one of the three must draw blood."""
    documents, themed = sample(rules), [e for e in bestiary(rules).values() if tags_of(e)]
    for start in range(0, len(themed), 3):
        draft = scratch(documents)
        fight = draft.put(system_of(draft).turns.new_encounter("Trial")).id
        ids = [roster.add_to_roster(draft, fight, e)[0] for e in themed[start : start + 3]]
        for id in ids:
            system_of(draft).tactics.set_health(draft, id, 10)
        stats = simulate(inputs_of(draft, fight), 1, range(1))
        assert any(stats.dealt[id] for id in ids), themed[start].name


@pytest.mark.parametrize("edition", ["april", "july"])
@pytest.mark.parametrize("level", [1, 12])
def test_a_mythlight_statblock_keeps_to_the_rulebooks_budgets(edition, level):
    heroes = (replace(mythlight_hero(name), level=level) for name in "ABCD")
    documents = GameTable.of("mythlight", *heroes, edition=edition).documents
    for seed, (role, rank) in enumerate(EVERY_OUTLINE * 2):
        recipe = Recipe(seed, {"role": role, "rank": rank}, ferocity=seed % 7 - 3)
        draft, made = generate(documents, "statblock", recipe)
        npc = draft.get(made.opens, Creature)
        assert sum(npc.attributes.values()) == {"minion": 2, "standard": 4, "boss": 6}[rank]
        assert npc_budgets.trait_points(draft, npc).left >= 0 <= npc_budgets.spells(draft, npc).left
        assert 1 <= len(npc.traits) <= 4
        assert bool(npc.spells) == (role == "caster")


@pytest.mark.parametrize("level", [1, 5, 20])
def test_a_simple_attack_statblock_knows_only_what_its_classes_allow(level):
    heroes = (replace(simple_hero(name), levels={"soldier": level}) for name in "ABCD")
    documents = GameTable.of("simple-attack", *heroes).documents
    for seed, (role, rank) in enumerate(EVERY_OUTLINE * 2):
        draft, npc = statblock(documents, seed, role=role, rank=rank)
        assert npc.maneuvers
        assert bool(npc.magic) == (role == "caster")
        assert sum(npc.levels.values()) <= 20
        assert npc.minion or not any(
            level_and_learn.why_out_of_reach(draft, npc, e) for e in npc.known
        )


@pytest.mark.parametrize(
    ("rules", "edition"), [("mythlight", "april"), ("mythlight", "july"), ("simple-attack", "")]
)
def test_every_row_names_what_the_game_has(rules, edition):
    documents = GameTable.of(rules, edition=edition).documents
    for table in (
        e for e in tables("mythlight") if e.name in ("Statblocks: tactics", "Statblocks: spells")
    ):
        for row in table.rows:
            (draft := scratch(documents)).put(Table(name=table.name, rows=(row,)))
            _, made = generate(draft, "statblock", role="caster", rank="boss")
            assert [len(section.parts) > 1 for section in made.sections] == [True] * 3


@pytest.mark.parametrize("rules", FURNISHED)
def test_the_name_and_the_role_shape_a_statblock(rules):
    draft, made = generate(sample(rules), "statblock", name="Fire Giant", role="brute", rank="boss")
    giant = draft.get(made.opens, Creature)
    assert (giant.name, giant.size, giant.temperament) == (
        "Fire Giant",
        Size.LARGE,
        Temperament.CHARGES,
    )
    assert parts(made)["spells"] == "Fire"
    assert statblock(sample(rules), role="archer")[1].temperament is Temperament.KEEPS_DISTANCE


@pytest.mark.parametrize("rules", FURNISHED)
def test_the_narrators_own_table_is_used_and_a_name_that_is_unknown_is_refused(rules):
    row = Row(f"Sulks. %%{SYSTEMS[rules].name}: Nonesuch%%")
    (draft := scratch(sample(rules))).put(Table(name="Statblocks: tactics", rows=(row,)))
    with pytest.raises(Refusal, match="called “nonesuch”"):
        statblock(draft)


def test_a_mythlight_rank_changes_the_figures_and_changes_them_back():
    documents, with_rank = sample("mythlight"), SYSTEMS["mythlight"].statblocks.with_rank
    thug = bestiary("mythlight")["mythlight-thug"]
    figures = [
        (e.health, e.armor, sum(e.attributes.values()), e.weapons[0].damage[0].amount, e.delay.kind)
        for e in (with_rank(documents, thug, rank) for rank in Rank)
    ]
    assert figures == [
        (4, 6, 2, "1", "fixed"),
        (8, 7, 4, "2", "fixed"),
        (32, 8, 6, "3", "recursive"),
    ]
    assert with_rank(documents, with_rank(documents, thug, Rank.BOSS), Rank.STANDARD) == thug


def test_a_simple_attack_rank_changes_the_figures_and_changes_them_back():
    draft, with_rank = (
        scratch(sample("simple-attack")),
        SYSTEMS["simple-attack"].statblocks.with_rank,
    )
    wrestler = bestiary("simple-attack")["simple-attack-pit-wrestler"]
    # Level 6 is tier 2, with 9 + 2 × 5 hp. The boss is level 10, with three times 9 + 2 × 9.
    assert [health(draft, draft.put(with_rank(draft, wrestler, e))) for e in Rank] == [4, 19, 81]
    assert with_rank(draft, with_rank(draft, wrestler, Rank.BOSS), Rank.STANDARD) == wrestler


@pytest.mark.parametrize("rules", FURNISHED)
def test_an_encounter_keeps_to_its_theme_and_grows_with_its_difficulty(rules):
    documents, totals = sample(rules), dict.fromkeys(("easy", "fair", "deadly"), 0)
    for seed, (theme, difficulty) in enumerate(product(THEMES, totals)):
        draft, made = generate(
            documents, "encounter", seed=seed, theme=theme, difficulty=difficulty
        )
        assert all(theme in tags_of(each) for each in foes(draft, made))
        assert 1 <= len(foes(draft, made)) <= 9
        totals[difficulty] += sum(health(draft, each) for each in foes(draft, made))
    assert totals["easy"] < totals["fair"] < totals["deadly"]


@pytest.mark.parametrize("rules", FURNISHED)
def test_a_reroll_changes_one_kind_of_foe_or_one_part_of_a_statblock(rules):
    def kinds(made):
        """Numbers and Health follow whatever has changed."""
        names = [each.name for each in bestiary(rules).values()]
        found = parts(made).items()
        return {
            k: next((e for e in names if e in text), text.partition(":")[0]) for k, text in found
        }

    documents = sample(rules)
    for seed, (key, options) in product(
        range(4), {"encounter": {}, "statblock": {"role": "caster"}}.items()
    ):
        recipe = Recipe(seed, options)
        before = kinds(generate(documents, key, recipe)[1])
        assert kinds(generate(documents, key, recipe)[1]) == before
        for part in before:
            after = kinds(generate(documents, key, recipe.rerolled(part))[1])
            assert [each for each in before if before[each] != after[each]] == [part]


@pytest.mark.parametrize("rules", FURNISHED)
def test_a_tag_of_the_narrators_is_a_theme_even_with_one_statblock_and_no_party(rules):
    draft = scratch(GameTable.of(rules).documents)
    newt = replace(SYSTEMS[rules].creatures.new_npc("Newt"), filing=TagsAndFlags(("Swamp",)))
    document_edits.save(draft, newt)
    for leader in "yes", "":
        made = generate(draft, "encounter", theme="swamp", leader=leader)
        assert {each.statblock for each in foes(*made)} == {newt.id}
        assert len(foes(*made)) > 1


def test_the_campaigns_version_of_a_shipped_statblock_stays_in_its_theme():
    (draft := scratch(sample("mythlight"))).put(
        replace(bestiary("mythlight")["mythlight-ghoul"], filing=TagsAndFlags(), armor=3)
    )
    (ghoul,) = (each for each in usable_statblocks(draft) if each.name == "Ghoul")
    assert (ghoul.armor, tags_of(ghoul)) == (3, {"undead"})


@pytest.mark.parametrize("rules", FURNISHED)
def test_the_party_attacks_a_foe_whose_ward_stops_the_first_blow(rules):
    draft = scratch(sample(rules))
    fight = draft.put(system_of(draft).turns.new_encounter("Trial")).id
    (id,) = roster.add_to_roster(draft, fight, bestiary(rules)[f"{rules}-blind-oracle"])
    system_of(draft).tactics.set_health(draft, id, 6)
    stats = simulate(inputs_of(draft, fight), 1, range(3))
    assert (stats.win, stats.typical_rounds <= 4) == (1, True)


@pytest.mark.parametrize("rules", FURNISHED)
def test_a_party_of_bare_names_usually_wins_the_fights_of_a_place(rules):
    heroes = (SYSTEMS[rules].creatures.new_character(name, 10, 8) for name in "ABCD")
    documents, wins = GameTable.of(rules, *heroes).documents, {True: [], False: []}
    for seed, (theme, led) in enumerate(product(THEMES[:4], wins)):
        draft = scratch(documents)
        fair = Recipe(seed, {"difficulty": "fair"})
        group = add_group(draft, "Room", theme, Random(seed), fair, led=led, widest=2)
        wins[led].append(simulate(inputs_of(draft, group), 1, range(3)).win)
    assert (mean(wins[True]) >= 0.5, mean(wins[False]) >= 0.9) == (True, True)
