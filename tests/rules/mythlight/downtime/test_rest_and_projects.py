"""Expected figures are the rulebook's. Work begins at 08:00 on day 1."""

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.downtime import project_requirements, projects
from narrator_desk.model.belongings import Item
from narrator_desk.model.creatures import Role
from narrator_desk.model.effects import GiveCondition, Timer
from narrator_desk.model.projects import Pace
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Heal, Period, on
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Spell, Trait
from narrator_desk.rules.mythlight.documents import Grace
from narrator_desk.rules.mythlight.downtime import crafting, study, vehicle_work
from narrator_desk.rules.mythlight.enums import Attribute, Bond, Feat, Proficiency
from narrator_desk.rules.mythlight.followers import companions, vehicles
from narrator_desk.rules.mythlight.item_enums import GearType
from tests.fixtures.days import finished, project, put, spend, take_up
from tests.fixtures.mythlight_fight import MythlightFight, condition, dice, hero, npc


def unmet(fight, id):
    return project_requirements.unmet_needs(fight.documents, project(fight, id))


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
    fight = MythlightFight("A")
    assert (
        project(fight, take_up(fight, "A", project_type, **answers)).progress_text()
        == f"0 of {takes}"
    )


def test_a_language_gains_a_point_a_month_until_fluent():
    fight = MythlightFight("A")
    id = take_up(fight, "A", study.language, language="elven")
    spend(fight, days=59)
    assert fight["A"].languages == {"Elven": 1}
    spend(fight, days=365)
    assert (fight["A"].languages, finished(fight, id)) == ({"Elven": 6}, "Day 180, 11:00")


def test_a_spell_needs_its_level_unlocked_and_the_mana_to_cast_it():
    fight = MythlightFight(
        hero("A", level=2, caster=True), hero("B", level=3), hero("C", level=3, caster=True)
    )
    blink = Spell(id="blink", name="Blink", level=2, text="Be elsewhere.")
    a, b, _ = (take_up(fight, who, study.spell, [blink], name="blink") for who in "ABC")
    assert unmet(fight, a) == ["Level 2 spells are not unlocked."]
    assert unmet(fight, b) == ["It takes 2 Mana, and B has 0."]
    spend(fight, days=2)
    assert [fight[who].spells for who in "ABC"] == [(), (), (blink,)]


def test_a_cantrip_takes_two_hours_and_a_difficult_arcane_check():
    fight = MythlightFight(hero("A", feats={Feat.ARCANE: 1}))
    id = take_up(fight, "A", study.spell, name="Spark", level=0)
    for faces, known in ((4, 4), 0), ((4, 5), 1):
        spend(fight, hours=2)
        fight.do(projects.roll_check, id, answers={"A": dice(*faces)})
        assert len(fight["A"].spells) == known


def test_a_trait_needs_a_manual():
    fight = MythlightFight("A")
    id = take_up(fight, "A", study.trait, name="Tough", need_0=False)
    spend(fight, days=30)
    assert (unmet(fight, id), fight["A"].traits) == (["Needs a training manual."], ())


def test_proficiencies_stop_at_their_cap_and_need_the_lighter_kind():
    fight = MythlightFight(hero("A", attributes={Attribute.BODY: 2}))
    heavy = take_up(fight, "A", study.proficiency, weapons="heavy melee")
    light = take_up(fight, "A", study.proficiency, points=3)
    assert unmet(fight, heavy) == [f"Needs a point in {Proficiency.MEDIUM_MELEE}."]
    spend(fight, days=30)
    assert fight["A"].proficiencies == {Proficiency.LIGHT_MELEE: 2}
    assert unmet(fight, light) == [f"{Feat.MIGHT} 2 allows no more proficiency points."]


def test_a_craft_waits_for_its_recipe_and_uses_up_its_materials():
    hide = Gear(name="Hide", sort=GearType.COMPONENT)
    fight = MythlightFight(hero("A", inventory=(Item("Bone", quantity=3),), gear=(hide,)))
    whip = Gear(id="whip", name="Whip", sort=GearType.RECIPE, cs=8, ingredients=("Bone x2", "Hide"))
    id = take_up(fight, "A", crafting.craft, [whip], name="Whip")
    assert unmet(fight, id) == ["A lacks the recipe."]
    take_up(fight, "A", crafting.recipe, [whip], name="Whip")
    spend(fight, days=2)
    assert [(each.name, each.sort) for each in fight["A"].gear] == [
        ("Whip", GearType.RECIPE),
        ("Whip", GearType.ITEM),
    ]
    assert (finished(fight, id), fight["A"].inventory) == ("Day 2, 12:00", (Item("Bone"),))


def test_discovering_a_potion_takes_a_hard_check_for_each_ingredient():
    fight = MythlightFight(hero("A", feats={Feat.SCHOLARSHIP: 2}))
    typed = {"name": "Tonic", "ingredients": "moss, salt"}
    id = take_up(fight, "A", crafting.discovery, **typed)
    for second, known in ((4, 5), 0), ((5, 5), 1):
        spend(fight, hours=2)
        fight.do(projects.roll_check, id, answers={"A": dice(5, 5), "A #2": dice(*second)})
        assert len(fight["A"].gear) == known
    brew = take_up(fight, "A", crafting.brew, name="Tonic")
    assert [need.name for need in project(fight, brew).needs][2:] == ["moss", "salt"]


def test_a_vehicle_is_mended_by_repairs_alone_and_has_only_so_many_slots():
    fight = MythlightFight("A")
    put(fight, replace(vehicles.new_vehicle("Wagon"), health=40, wounds=25))
    spend(fight, days=1)
    repairs = take_up(fight, "A", vehicle_work.repair)
    take_up(fight, "A", vehicle_work.modify, name="Ram", hours=1)
    sail = take_up(fight, "A", vehicle_work.modify, name="Sail")
    spend(fight, days=5)
    assert (finished(fight, repairs), fight["Wagon"].wounds) == ("Day 2, 11:00", 0)
    assert unmet(fight, sail) == ["Wagon has 1 slot, and none free."]


def test_repairs_restore_what_was_asked_in_whole_hours():
    fight = MythlightFight("A")
    put(fight, replace(vehicles.new_vehicle("Wagon"), health=40, wounds=25))
    repairs = take_up(fight, "A", vehicle_work.repair, durability=15)
    spend(fight, days=1)
    assert (finished(fight, repairs), fight["Wagon"].wounds) == ("Day 1, 10:00", 10)


def test_only_repairs_go_on_during_a_rest_and_at_any_hour():
    fight = MythlightFight("A", "B")
    put(fight, replace(vehicles.new_vehicle("Wagon"), health=40, wounds=20))
    spend(fight, "adventure", hours=12)
    others = [
        take_up(fight, "A", study.spell, name="Spark", level=0),
        take_up(fight, "A", vehicle_work.modify, name="Ram"),
        take_up(fight, "B", vehicle_work.repair),
    ]
    repairs = take_up(fight, "A", vehicle_work.repair)
    spend(fight, "rest", hours=3, who=["A"])
    assert (finished(fight, repairs), fight["Wagon"].wounds) == ("Day 1, 22:00", 0)
    assert [project(fight, id).fraction_done for id in others] == [0, 0, 0]


def test_a_nap_of_under_an_hour_is_a_rest():
    fight = MythlightFight(hero("A", level=3, wounds=15))
    spend(fight, "sleep", minutes=30)
    assert fight["A"].wounds == 12


def test_a_modification_has_its_uses_back_after_a_night():
    fight, smoke = MythlightFight("A"), Gear(name="Smoke", uses=1)
    put(fight, replace(vehicles.new_vehicle("Wagon"), gear=(smoke,), used={"Smoke": 1}, wounds=5))
    spend(fight, "sleep", hours=8)
    assert (fight["Wagon"].used, fight["Wagon"].wounds) == ({}, 5)


def test_uses_by_the_scene_come_back_outside_a_fight():
    feint = Trait(name="Feint", uses=1, refresh=Period.ROUND)
    fight = MythlightFight(hero("A", traits=(feint,), used={"Feint": 1}))
    spend(fight, "adventure", minutes=1)
    assert fight["A"].used == {}


def test_a_spell_that_heals_each_turn_does_so_outside_a_fight():
    fight, mending = MythlightFight(hero("A", wounds=15)), on(Moment.TURN_STARTS, Heal(2))
    fight.apply("A", GiveCondition("Regrowth", timer=Timer(count=3), rules=(mending,)))
    spend(fight, "adventure", minutes=1)
    assert (fight["A"].wounds, fight.statuses("A")) == (9, [])


def test_a_rest_heals_those_who_take_it():
    fight = MythlightFight(hero("A", level=3, wounds=15), hero("B", wounds=15))
    spend(fight, "rest", hours=2, who=["A"])
    assert (fight["A"].wounds, fight["B"].wounds) == (9, 15)


def test_sleep_restores_a_character_and_their_companion():
    spent = {"mana_spent": 1, "fatigue": 2, "final_blows": 3, "used": {"Rage": 1}}
    rage = Trait(name="Rage", uses=1)
    fight = MythlightFight(
        hero("A", wounds=9, caster=True, grace=Grace(2), traits=(rage,), **spent)
    )
    fight.do(companions.add_companion, fight["A"].id, npc("Wolf"), Bond.TAMED, "Pip")
    put(fight, replace(fight["Pip"], wounds=5))
    spend(fight, "sleep", hours=8)
    a = fight["A"]
    assert (a.wounds, a.mana_spent, a.fatigue, a.final_blows) == (0, 0, 1, 0)
    assert (a.used, a.grace, fight["Pip"].wounds) == ({}, Grace(), 0)


def test_a_day_awake_prompts_for_fatigue():
    fight = MythlightFight("A")
    assert not spend(fight, "adventure", hours=23).ask.asked
    spend(fight, "adventure", hours=1, answers={"fatigue A": 1})
    assert fight["A"].fatigue == 1


def test_conditions_that_wear_off_by_the_scene_run_their_course():
    fight = MythlightFight("A")
    fight.apply("A", condition("Slow", 3), condition("Prone"))
    spend(fight, "adventure", minutes=1)
    assert [each.name for each in fight["A"].statuses] == ["Prone"]


def test_a_crushing_load_costs_health_every_ten_minutes_of_adventure():
    fight = MythlightFight(hero("A", inventory=(Item("Anvil", weight=9),)))
    spend(fight, "adventure", minutes=35)
    spend(fight, "rest", minutes=9)
    assert fight["A"].wounds == 3


def test_fewer_hours_than_the_rules_ask_do_not_count_and_more_do_not_help():
    fight = MythlightFight(hero("A", attributes={Attribute.BODY: 1}))
    drill = take_up(fight, "A", study.proficiency, hours=8)
    tongue = take_up(fight, "A", study.language, language="Elven", hours=2)
    spend(fight, days=40)
    assert (finished(fight, drill), fight["A"].languages) == ("Day 7, 12:00", {})
    assert unmet(fight, tongue) == ["Needs 3 hours a day."]


def test_the_dead_do_not_work_and_the_defeated_do_not_get_up():
    fled, slain = (npc(name, role=Role.INDIVIDUAL, wounds=n) for name, n in (("F", 5), ("S", 20)))
    fight = MythlightFight(hero("A", dead=True, wounds=20), fled, slain)
    id = take_up(fight, "A", study.trait, name="Tough")
    spend(fight, days=20)
    assert [fight[name].wounds for name in "AFS"] == [20, 0, 20]
    assert project_requirements.why_blocked(fight.documents, project(fight, id)) == "Dead"


def test_a_character_who_is_deleted_leaves_no_project_behind():
    fight = MythlightFight("A")
    id = take_up(fight, "A", study.trait, name="Tough")
    fight.do(document_edits.delete, fight["A"].id)
    assert not fight.documents.lookup(id)


def test_a_batch_stops_when_the_components_among_the_gear_run_out():
    """The author's lists write the same component with two kinds of dash."""
    tube = Gear(name="Glass - Tube", sort=GearType.COMPONENT)
    fight = MythlightFight(hero("A", gear=(tube,) * 2))
    bomb = Gear(id="bomb", name="Bomb", sort=GearType.CRAFT, cs=4, ingredients=("1× Glass – Tube",))
    answers = {"name": "Bomb", "count": 3, "recipe": True}
    id = take_up(fight, "A", crafting.craft, [bomb], **answers)
    spend(fight, days=9)
    assert [each.sort for each in fight["A"].gear] == [
        GearType.RECIPE,
        GearType.CRAFT,
        GearType.CRAFT,
    ]
    assert unmet(fight, id) == ["Needs Glass – Tube."]


def test_a_discovery_uses_up_an_ingredient_from_the_pack_or_the_gear_but_not_both():
    moss, salt = (Gear(name=name, sort=GearType.INGREDIENT) for name in ("Moss", "Salt"))
    fight = MythlightFight(hero("A", gear=(moss, salt), inventory=(Item("Salt"),)))
    typed = {"name": "Tonic", "ingredients": "moss, salt"}
    id = take_up(fight, "A", crafting.discovery, **typed)
    spend(fight, hours=2)
    fight.do(projects.roll_check, id, answers={"A": dice(6, 6), "A #2": dice(6, 6)})
    assert ([each.name for each in fight["A"].gear], fight["A"].inventory) == (
        ["Salt", "Tonic"],
        (),
    )


def test_an_ingredient_that_is_listed_twice_is_needed_twice():
    fight = MythlightFight(hero("A", inventory=(Item("Moss"),)))
    typed = {"name": "Tonic", "ingredients": "Moss, Moss"}
    id = take_up(fight, "A", crafting.discovery, **typed, need_1=False)
    assert unmet(fight, id) == ["Needs 2 × Moss."]


def test_materials_come_from_the_pile_that_has_enough():
    fight = MythlightFight(hero("A", inventory=(Item("Bone"), Item("Bone", quantity=2))))
    typed = {"name": "Club", "ingredients": "Bone x2"}
    take_up(fight, "A", crafting.craft, **typed, recipe=True)
    spend(fight, days=3)
    assert fight["A"].inventory == (Item("Bone"),)
