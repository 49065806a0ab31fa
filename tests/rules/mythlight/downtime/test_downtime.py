"""Expected figures are the rulebook's. Work begins at 08:00 on day 1."""

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.downtime import project_requirements, projects
from narrator_desk.model.belongings import Item
from narrator_desk.model.creatures import Role
from narrator_desk.model.effects import GiveCondition, Healing, Moment, Tick, Timer
from narrator_desk.model.projects import Pace
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Spell, Trait
from narrator_desk.rules.mythlight.documents import Grace
from narrator_desk.rules.mythlight.downtime import crafting, study, vehicle_work
from narrator_desk.rules.mythlight.enums import (
    Attribute,
    Bond,
    Feat,
    GearType,
    Proficiency,
    Refresh,
)
from narrator_desk.rules.mythlight.followers import companions, vehicles
from tests.fixtures.days import finished, project, put, spend, take_up
from tests.fixtures.mythlight_fight import Table, condition, dice, hero, npc


def unmet(table, id):
    return project_requirements.unmet_needs(table.documents, project(table, id))


@pytest.mark.parametrize(
    ("project_type", "answers", "takes"),
    [
        (study.spell, {"name": "Blink", "level": 2}, f"8 {Pace.HOURS}s"),
        (study.trait, {"name": "Tough", "points": 2}, f"20 {Pace.DAYS}s"),
        (study.language, {"language": "Elven"}, f"180 {Pace.DAYS}s"),
        (crafting.brew, {"name": "Tonic", "cs": 10}, f"10 {Pace.HOURS}s"),
    ],
)
def test_the_worked_examples(project_type, answers, takes):
    table = Table("A")
    assert (
        project(table, take_up(table, "A", project_type, **answers)).progress_text()
        == f"0 of {takes}"
    )


def test_a_language_gains_a_point_a_month_until_fluent():
    table = Table("A")
    id = take_up(table, "A", study.language, language="elven")
    spend(table, days=59)
    assert table["A"].languages == {"Elven": 1}
    spend(table, days=365)
    assert (table["A"].languages, finished(table, id)) == ({"Elven": 6}, "Day 180, 11:00")


def test_a_spell_needs_its_level_unlocked_and_the_mana_to_cast_it():
    table = Table(
        hero("A", level=2, caster=True), hero("B", level=3), hero("C", level=3, caster=True)
    )
    blink = Spell(id="blink", name="Blink", level=2, text="Be elsewhere.")
    a, b, _ = (take_up(table, who, study.spell, [blink], name="blink") for who in "ABC")
    assert unmet(table, a) == ["Level 2 spells are not unlocked."]
    assert unmet(table, b) == ["It takes 2 Mana, and B has 0."]
    spend(table, days=2)
    assert [table[who].spells for who in "ABC"] == [(), (), (blink,)]


def test_a_cantrip_takes_two_hours_and_a_difficult_arcane_check():
    table = Table(hero("A", feats={Feat.ARCANE: 1}))
    id = take_up(table, "A", study.spell, name="Spark", level=0)
    for faces, known in ((4, 4), 0), ((4, 5), 1):
        spend(table, hours=2)
        table.do(projects.roll_check, id, answers={"A": dice(*faces)})
        assert len(table["A"].spells) == known


def test_a_trait_needs_a_manual():
    table = Table("A")
    id = take_up(table, "A", study.trait, name="Tough", need_0=False)
    spend(table, days=30)
    assert (unmet(table, id), table["A"].traits) == (["Needs a training manual."], ())


def test_proficiencies_stop_at_their_cap_and_need_the_lighter_kind():
    table = Table(hero("A", attributes={Attribute.BODY: 2}))
    heavy = take_up(table, "A", study.proficiency, weapons="heavy melee")
    light = take_up(table, "A", study.proficiency, points=3)
    assert unmet(table, heavy) == [f"Needs a point in {Proficiency.MEDIUM_MELEE}."]
    spend(table, days=30)
    assert table["A"].proficiencies == {Proficiency.LIGHT_MELEE: 2}
    assert unmet(table, light) == [f"{Feat.MIGHT} 2 allows no more proficiency points."]


def test_a_craft_waits_for_its_recipe_and_uses_up_its_materials():
    hide = Gear(name="Hide", sort=GearType.COMPONENT)
    table = Table(hero("A", inventory=(Item("Bone", quantity=3),), gear=(hide,)))
    whip = Gear(id="whip", name="Whip", sort=GearType.RECIPE, cs=8, ingredients=("Bone x2", "Hide"))
    id = take_up(table, "A", crafting.craft, [whip], name="Whip")
    assert unmet(table, id) == ["A lacks the recipe."]
    take_up(table, "A", crafting.recipe, [whip], name="Whip")
    spend(table, days=2)
    assert [(each.name, each.sort) for each in table["A"].gear] == [
        ("Whip", GearType.RECIPE),
        ("Whip", GearType.ITEM),
    ]
    assert (finished(table, id), table["A"].inventory) == ("Day 2, 12:00", (Item("Bone"),))


def test_discovering_a_potion_takes_a_hard_check_for_each_ingredient():
    table = Table(hero("A", feats={Feat.SCHOLARSHIP: 2}))
    typed = {"name": "Tonic", "ingredients": "moss, salt"}
    id = take_up(table, "A", crafting.discovery, **typed)
    for second, known in ((4, 5), 0), ((5, 5), 1):
        spend(table, hours=2)
        table.do(projects.roll_check, id, answers={"A": dice(5, 5), "A #2": dice(*second)})
        assert len(table["A"].gear) == known
    brew = take_up(table, "A", crafting.brew, name="Tonic")
    assert [need.name for need in project(table, brew).needs][2:] == ["moss", "salt"]


def test_a_vehicle_is_mended_by_repairs_alone_and_has_only_so_many_slots():
    table = Table("A")
    put(table, replace(vehicles.new_vehicle("Wagon"), health=40, wounds=25))
    spend(table, days=1)
    repairs = take_up(table, "A", vehicle_work.repair)
    take_up(table, "A", vehicle_work.modify, name="Ram", hours=1)
    sail = take_up(table, "A", vehicle_work.modify, name="Sail")
    spend(table, days=5)
    assert (finished(table, repairs), table["Wagon"].wounds) == ("Day 2, 11:00", 0)
    assert unmet(table, sail) == ["Wagon has 1 slot, and none free."]


def test_repairs_restore_what_was_asked_in_whole_hours():
    table = Table("A")
    put(table, replace(vehicles.new_vehicle("Wagon"), health=40, wounds=25))
    repairs = take_up(table, "A", vehicle_work.repair, durability=15)
    spend(table, days=1)
    assert (finished(table, repairs), table["Wagon"].wounds) == ("Day 1, 10:00", 10)


def test_only_repairs_go_on_during_a_rest_and_at_any_hour():
    table = Table("A", "B")
    put(table, replace(vehicles.new_vehicle("Wagon"), health=40, wounds=20))
    spend(table, "adventure", hours=12)
    others = [
        take_up(table, "A", study.spell, name="Spark", level=0),
        take_up(table, "A", vehicle_work.modify, name="Ram"),
        take_up(table, "B", vehicle_work.repair),
    ]
    repairs = take_up(table, "A", vehicle_work.repair)
    spend(table, "rest", hours=3, who=["A"])
    assert (finished(table, repairs), table["Wagon"].wounds) == ("Day 1, 22:00", 0)
    assert [project(table, id).fraction_done for id in others] == [0, 0, 0]


def test_a_nap_of_under_an_hour_is_a_rest():
    table = Table(hero("A", level=3, wounds=15))
    spend(table, "sleep", minutes=30)
    assert table["A"].wounds == 12


def test_a_modification_has_its_uses_back_after_a_night():
    table, smoke = Table("A"), Gear(name="Smoke", uses=((1, 1),))
    put(table, replace(vehicles.new_vehicle("Wagon"), gear=(smoke,), used={"Smoke": 1}, wounds=5))
    spend(table, "sleep", hours=8)
    assert (table["Wagon"].used, table["Wagon"].wounds) == ({}, 5)


def test_uses_by_the_scene_come_back_outside_a_fight():
    feint = Trait(name="Feint", uses=((1, 1),), refresh=Refresh.SCENE)
    table = Table(hero("A", traits=(feint,), used={"Feint": 1}))
    spend(table, "adventure", minutes=1)
    assert table["A"].used == {}


def test_a_spell_that_heals_each_turn_does_so_outside_a_fight():
    table, mending = Table(hero("A", wounds=15)), Tick(Moment.TURN_START, Healing(2))
    table.apply("A", GiveCondition("Regrowth", timer=Timer(count=3), effects=(mending,)))
    spend(table, "adventure", minutes=1)
    assert (table["A"].wounds, table.statuses("A")) == (9, [])


def test_a_rest_heals_those_who_take_it():
    table = Table(hero("A", level=3, wounds=15), hero("B", wounds=15))
    spend(table, "rest", hours=2, who=["A"])
    assert (table["A"].wounds, table["B"].wounds) == (9, 15)


def test_sleep_restores_a_character_and_their_companion():
    spent = {"mana_spent": 1, "fatigue": 2, "final_blows": 3, "used": {"Rage": 1}}
    rage = Trait(name="Rage", uses=((1, 1),))
    table = Table(hero("A", wounds=9, caster=True, grace=Grace(2), traits=(rage,), **spent))
    table.do(companions.bind, table["A"].id, npc("Wolf"), Bond.TAMED, "Pip")
    put(table, replace(table["Pip"], wounds=5))
    spend(table, "sleep", hours=8)
    a = table["A"]
    assert (a.wounds, a.mana_spent, a.fatigue, a.final_blows) == (0, 0, 1, 0)
    assert (a.used, a.grace, table["Pip"].wounds) == ({}, Grace(), 0)


def test_a_day_awake_prompts_for_fatigue():
    table = Table("A")
    assert not spend(table, "adventure", hours=23).ask.asked
    spend(table, "adventure", hours=1, answers={"fatigue A": 1})
    assert table["A"].fatigue == 1


def test_conditions_that_wear_off_by_the_scene_run_their_course():
    table = Table("A")
    table.apply("A", condition("Slow", 3), condition("Prone"))
    spend(table, "adventure", minutes=1)
    assert [each.name for each in table["A"].statuses] == ["Prone"]


def test_a_crushing_load_costs_health_every_ten_minutes_of_adventure():
    table = Table(hero("A", inventory=(Item("Anvil", weight=9),)))
    spend(table, "adventure", minutes=35)
    spend(table, "rest", minutes=9)
    assert table["A"].wounds == 3


def test_fewer_hours_than_the_rules_ask_do_not_count_and_more_do_not_help():
    table = Table(hero("A", attributes={Attribute.BODY: 1}))
    drill = take_up(table, "A", study.proficiency, hours=8)
    tongue = take_up(table, "A", study.language, language="Elven", hours=2)
    spend(table, days=40)
    assert (finished(table, drill), table["A"].languages) == ("Day 7, 12:00", {})
    assert unmet(table, tongue) == ["Needs 3 hours a day."]


def test_the_dead_do_not_work_and_the_defeated_do_not_get_up():
    fled, slain = (npc(name, role=Role.INDIVIDUAL, wounds=n) for name, n in (("F", 5), ("S", 20)))
    table = Table(hero("A", dead=True, wounds=20), fled, slain)
    id = take_up(table, "A", study.trait, name="Tough")
    spend(table, days=20)
    assert [table[name].wounds for name in "AFS"] == [20, 0, 20]
    assert project_requirements.why_blocked(table.documents, project(table, id)) == "Dead"


def test_a_character_who_is_deleted_leaves_no_project_behind():
    table = Table("A")
    id = take_up(table, "A", study.trait, name="Tough")
    table.do(document_edits.delete, table["A"].id)
    assert not table.documents.lookup(id)


def test_a_batch_stops_when_the_components_among_the_gear_run_out():
    """The author's lists write the same component with two kinds of dash."""
    tube = Gear(name="Glass - Tube", sort=GearType.COMPONENT)
    table = Table(hero("A", gear=(tube,) * 2))
    bomb = Gear(id="bomb", name="Bomb", sort=GearType.CRAFT, cs=4, ingredients=("1× Glass – Tube",))
    answers = {"name": "Bomb", "count": 3, "recipe": True}
    id = take_up(table, "A", crafting.craft, [bomb], **answers)
    spend(table, days=9)
    assert [each.sort for each in table["A"].gear] == [
        GearType.RECIPE,
        GearType.CRAFT,
        GearType.CRAFT,
    ]
    assert unmet(table, id) == ["Needs Glass – Tube."]


def test_a_discovery_uses_up_an_ingredient_from_the_pack_or_the_gear_but_not_both():
    moss, salt = (Gear(name=name, sort=GearType.INGREDIENT) for name in ("Moss", "Salt"))
    table = Table(hero("A", gear=(moss, salt), inventory=(Item("Salt"),)))
    typed = {"name": "Tonic", "ingredients": "moss, salt"}
    id = take_up(table, "A", crafting.discovery, **typed)
    spend(table, hours=2)
    table.do(projects.roll_check, id, answers={"A": dice(6, 6), "A #2": dice(6, 6)})
    assert ([each.name for each in table["A"].gear], table["A"].inventory) == (
        ["Salt", "Tonic"],
        (),
    )


def test_an_ingredient_that_is_listed_twice_is_needed_twice():
    table = Table(hero("A", inventory=(Item("Moss"),)))
    typed = {"name": "Tonic", "ingredients": "Moss, Moss"}
    id = take_up(table, "A", crafting.discovery, **typed, need_1=False)
    assert unmet(table, id) == ["Needs 2 × Moss."]


def test_materials_come_from_the_pile_that_has_enough():
    table = Table(hero("A", inventory=(Item("Bone"), Item("Bone", quantity=2))))
    typed = {"name": "Club", "ingredients": "Bone x2"}
    take_up(table, "A", crafting.craft, **typed, recipe=True)
    spend(table, days=3)
    assert table["A"].inventory == (Item("Bone"),)
