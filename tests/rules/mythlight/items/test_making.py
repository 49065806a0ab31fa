"""Brewing and crafting by a roll, against the rulebook's figures."""

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import belongings
from narrator_desk.campaign.downtime import projects
from narrator_desk.dice.rolling import seeded
from narrator_desk.model.belongings import Item
from narrator_desk.model.encounters import running_fight
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.questions import Faces, RecordedAnswers
from narrator_desk.rules.mythlight import catalogue_copies, catalogue_shipped
from narrator_desk.rules.mythlight.abilities import powers
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.downtime import crafting
from narrator_desk.rules.mythlight.enums import EditionKey
from narrator_desk.rules.mythlight.items import brewing, potions, workshop
from tests.catalogue.stage import Stage, entry_of
from tests.fixtures.game_table import GameTable
from tests.fixtures.mythlight_fight import npc

SUBPAR, ADEQUATE, EXCELLENT = "Gravetar Sludge", "Ironbark Resin", "Emberroot"
ABSOLUTE = "Vitality Absolute (Lover's Kiss)"


def bench(*pack, edition="july"):
    """Odo has Tinker 0."""
    inventory = belongings.merge_piles(map(Item, pack))
    odo = Character(name="Odo", level=4, edition=EditionKey(edition), inventory=inventory)
    return GameTable.of("mythlight", odo, foes=[npc("Ghoul", health=40)], edition=edition)


def attempt(table, edit, *faces, **answers):
    id = table["odo"].id
    given = RecordedAnswers(seeded(1), {id: Faces(faces), **answers})
    return table.session.apply("Make", lambda draft: edit(draft, id), given)


def doses(table):
    return [(each.name, each.uses) for each in potions.held(table["odo"])]


def spent(table):
    return running_fight(table.documents).turn_states[table["odo"].id].spent


def pack(table):
    return [str(each) for each in table["odo"].inventory]


@pytest.mark.parametrize("edition", ["july", "april"])
def test_a_potions_cs_and_ingredients_go_by_its_tier(edition):
    listed = [e for e in catalogue_shipped.entries(edition) if e.kind_name == "potion"]
    assert len(listed) == 55
    assert {(each.cs, len(each.ingredients)) for each in listed} == {(8, 1), (10, 2), (12, 3)}


@pytest.mark.parametrize(
    ("potion", "used", "faces", "made"),
    [
        ("Vital Tonic", [ADEQUATE], (4, 4), [1]),
        ("Vital Tonic", [ADEQUATE], (3, 4), []),
        ("Vital Tonic", [SUBPAR], (4, 4), [1]),
        ("Vital Tonic", [EXCELLENT], (4, 4), [2]),
        ("Vitality Resonant", [ADEQUATE, EXCELLENT], (5, 5), [3]),
        ("Vitality Resonant", [ADEQUATE, EXCELLENT], (4, 5), []),
        ("Vitality Resonant", [ADEQUATE, ADEQUATE], (4, 4), [2]),
        (ABSOLUTE, [SUBPAR] * 3, (5, 5), [1]),
        (ABSOLUTE, [EXCELLENT] * 3, (5, 5), [3, 3]),
        (ABSOLUTE, [EXCELLENT] * 3, (4, 5), []),
    ],
)
def test_a_brew_yields_by_quality_and_always_uses_its_ingredients(potion, used, faces, made):
    table = bench(*used)
    attempt(table, brewing.brew, *faces, potion=potion, recipe=True)
    assert (doses(table), pack(table)) == ([(potion, count) for count in made], [])


@pytest.mark.parametrize(
    ("faces", "known", "made"),
    [
        ((1, 1), True, ["Mystery Brew"]),
        ((5, 5), False, ["Mystery Brew"]),
        ((6, 6), False, ["Vitality Resonant"]),
        ((1, 2), False, []),
    ],
)
def test_snake_eyes_or_no_recipe_makes_a_mystery_brew(faces, known, made):
    table = bench(ADEQUATE, ADEQUATE)
    attempt(table, brewing.brew, *faces, potion="Vitality Resonant", recipe=known)
    assert [name for name, _ in doses(table)] == made


def test_a_kit_adds_to_the_roll_and_a_bottle_is_drunk_a_dose_at_a_time():
    table = bench(EXCELLENT)
    table.do("give odo personal brewing kit")
    attempt(table, brewing.brew, 3, 3, potion="Vital Tonic")
    table.do("odo takes 9", "odo uses vital tonic")
    [_, bottle] = belongings.carried(table.documents, table["odo"])
    assert (bottle.name, bottle.text) == ("Vital Tonic", "")
    table.do("odo uses vital tonic")
    assert (table["odo"].wounds, doses(table)) == (5, [])


@pytest.mark.parametrize(
    ("other", "made"), [("vital tonic", "Vital Tonic"), ("zelaflow", "Mystery Brew")]
)
def test_pouring_two_potions_together(other, made):
    table = bench()
    table.do("give odo vital tonic", f"give odo {other}", "odo uses pour potions together")
    assert doses(table) == [(made, 2)]


def test_a_project_takes_three_vital_ingredients_and_as_many_hours_as_the_cs():
    table = bench(EXCELLENT, ADEQUATE, SUBPAR, "Thunderleaf", "Capable Brewing Kit")
    answers = RecordedAnswers(seeded(1), {"name": ABSOLUTE, "recipe": True})
    table.session.apply("Start", lambda d: projects.start(d, crafting.brew, None), answers)
    [project] = table.documents.all(crafting.Crafting)
    assert (project.length, str(project.needs[-1])) == (12, "3 × Vital")
    table.session.apply("Finish", lambda draft: projects.finish_stage(draft, project, 0))
    assert (doses(table), pack(table)) == ([(ABSOLUTE, 3)], ["Thunderleaf", "Capable Brewing Kit"])


@pytest.mark.parametrize(
    ("parts", "faces", "made", "left"),
    [
        (["Metal - Plate", "Wood - Core"], (3, 3), True, 0),
        (["Metal - Plate", "Wood - Core"], (2, 3), False, 2),
        (["Metal - Plate", "Wood - Rod"], (3, 4), True, 0),
        (["Metal - Plate", "Wood - Rod"], (3, 3), False, 2),
        (["Metal - Wire", "Wood - Rod"], (4, 4), True, 0),
        (["Metal - Wire", "Wood - Rod"], (2, 2), False, 2),
        (["Metal - Wire", "Wood - Rod"], (1, 2), False, 1),
    ],
)
def test_a_craft_gains_by_the_right_components_and_ruins_one_by_5(parts, faces, made, left):
    table = bench(*parts)
    attempt(table, workshop.craft, *faces, item="Ironjaw Dagger", recipe=True, lost=Faces((2,)))
    assert ([e.name for e in table["odo"].weapons], len(pack(table))) == (
        ["Ironjaw Dagger"] * made,
        left,
    )


def test_a_trivial_craft_takes_no_check():
    table = bench("Wood - Rod")
    attempt(table, workshop.craft, item="Sharpened Stick")
    assert (table["odo"].weapons[0].durability, pack(table)) == (3, [])


def test_a_combat_craft_is_made_and_used_in_one_action_which_july_keeps_for_a_trait():
    table = bench("Rope - Cord", edition="april")
    table.do("start the fight")
    foe = [table["ghoul"].id]
    edit = lambda draft, id: workshop.combat_craft(draft, id, foe)  # noqa: E731
    attempt(table, edit, item="Bola", attack=Faces((5, 5)))
    assert (table.conditions("ghoul")["Slow"], spent(table)) == (3, 1)
    assert (pack(table), table["odo"].gear) == ([], ())
    july = bench()
    assert not workshop.makes_combat_crafts(july.documents, july["odo"])


def test_cover_is_deployed_three_tiles_wide_and_dynamite_destroys_it():
    stage = Stage("july", entry_of("july", "Deployable Cover", "crafts"))
    assert stage.set_up("foe at 8 5")
    table = stage.table()
    table.do("give hero dynamite!", "hero uses deployable cover")
    [map] = table.documents.all(BattleMap)
    [cover] = map.obstacles
    assert (cover.grade, cover.width * cover.height, cover.durability) == ("half", 3, 6)
    table.add(replace(map, props=(replace(cover, x=8, y=4),)))
    table.do("hero uses dynamite! on foe")
    assert not table.documents.get(map.id, BattleMap).props


def artisan(trait, *pack):
    table = bench(*pack)
    learned = catalogue_copies.with_added(table["odo"], entry_of("july", trait))
    table.session.apply("Learn", lambda draft: draft.put(learned))
    return table


def use_trait(table):
    trait = table["odo"].traits[0]
    attempt(table, lambda draft, id: powers.use(draft, id, trait, ()))


def test_any_wood_is_the_right_component_for_a_carpenter():
    table = artisan("Carpenter", "Metal - Plate", "Wood - Rod")
    attempt(table, workshop.craft, 2, 2, 2, item="Ironjaw Dagger", recipe=True)
    assert [each.name for each in table["odo"].weapons] == ["Ironjaw Dagger"]


def test_a_seamstress_copies_an_item_without_its_prefix():
    table = artisan("Seamstress", "Improvised Cloak", "Cloth - Bolt")
    use_trait(table)
    assert pack(table) == ["Improvised Cloak", "Cloak"]


def test_a_blacksmith_repairs_gear():
    table = artisan("Blacksmith", "Wood - Rod")
    attempt(table, workshop.craft, item="Sharpened Stick")
    odo = table["odo"]
    worn = replace(odo, weapons=(replace(odo.weapons[0], durability=1),))
    table.session.apply("Wear", lambda draft: draft.put(worn))
    use_trait(table)
    assert table["odo"].weapons[0].durability == 3
