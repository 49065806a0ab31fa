"""July's formulas, level table, species and Breakpoints."""

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits
from narrator_desk.model.rule_language.rules import Modify
from narrator_desk.rules.mythlight import catalogue_shipped, figures
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Spell, Trait
from narrator_desk.rules.mythlight.characters import breakpoints, creation, points_and_levels
from narrator_desk.rules.mythlight.characters.creation import CreationChoices
from narrator_desk.rules.mythlight.characters.npc_budgets import Budget
from narrator_desk.rules.mythlight.characters.points_and_levels import LevelUpChoices
from narrator_desk.rules.mythlight.downtime.study import SpellStudy, TraitStudy
from narrator_desk.rules.mythlight.enums import Attribute, Feat, Layer, School
from tests.fixtures.july import JulyFight, july_hero, with_entries
from tests.fixtures.mythlight_fight import condition, lasting

FOUR_FEATS = Feat.MIGHT, Feat.BRAWN, Feat.FINESSE, Feat.SPEECH


def lesson(path, cost, name="Lesson"):
    return Trait(name=name, cost=cost, paths=(path,))


def breakpoint(name):
    (found,) = catalogue_shipped.called("july", name)
    return found


def saved(fight, character):
    fight.do(document_edits.save, character)
    return [each.name for each in fight[character.name].traits]


@pytest.mark.parametrize(
    ("level", "by_the_sheet", "by_the_book", "mana"),
    [(1, 8, 6, 2), (3, 18, 14, 5), (5, 26, 22, 7), (12, 60, 50, 17)],
)
def test_health_and_mana_by_level(level, by_the_sheet, by_the_book, mana):
    feats = {Feat.BRAWN: 2, Feat.SCHOLARSHIP: 1}
    fight = JulyFight(july_hero("Odo", None, level=level, feats=feats, caster=True))
    assert (fight.show("odo")["Max Health"], fight.show("odo")["Max Mana"]) == (by_the_sheet, mana)
    fight.rule("sheet health", 0)
    assert fight.show("odo")["Max Health"] == by_the_book


def test_spell_cs_is_6_and_spirit_and_an_artifact_adds_armor():
    odo = july_hero("Odo", feats={Feat.SPIRIT: 2}, artifact=Gear(name="Torc", armor=1))
    shown = JulyFight(odo).show("odo")
    assert (shown["Spell CS"], shown["Armor"]) == (8, 5)


def test_a_character_keeps_its_own_formulas_in_the_other_edition():
    fight = JulyFight(july_hero("Odo", None, level=3), edition="april")
    assert fight.show("odo")["Max Health"] == 12


def test_a_new_dwarf_has_julys_figures_and_no_path():
    fight = JulyFight()
    choices = CreationChoices(
        name="Odo",
        species="dwarf",
        points={Attribute.BODY: 2, Attribute.MIND: 1},
        feats=FOUR_FEATS,
        species_feats=("finesse", "reflex", "arcane"),
    )
    draft = fight.do(lambda draft: document_edits.save(draft, creation.create(draft, choices)))
    shown = fight.show("odo")
    assert [shown[each] for each in ("Body", "Finesse", "Reflex", "Arcane", "Max Health")] == [
        3,
        2,
        1,
        0,
        10,
    ]
    assert points_and_levels.feat_points(fight.documents, fight["Odo"]) == Budget(4, 4)
    assert (fight["Odo"].path, draft.flags) == ("", [])


def test_a_legal_character_of_level_5_has_no_fault_and_gains_7_health():
    feats = dict.fromkeys(FOUR_FEATS, 1) | {Feat.REFLEX: 2, Feat.TINKER: 2}
    odo = july_hero(
        "Odo", None, level=5, species="Khraa", feats=feats, attributes={Attribute.BODY: 2}
    )
    fight = JulyFight(replace(odo, traits=(Trait(name="Many", cost=10),)))
    assert list(points_and_levels.problems(fight.documents, fight["Odo"])) == []
    assert points_and_levels.feat_points(fight.documents, fight["Odo"]) == Budget(6, 6)
    before = fight.health("Odo")
    choices = LevelUpChoices(feats=(Feat.MIGHT, Feat.SPEECH), traits=(Trait(name="More", cost=2),))
    draft = fight.do(points_and_levels.level_up, odo.id, choices)
    assert (fight.health("Odo") - before, draft.flags) == (7, [])


def test_breakpoints_come_and_go_with_the_points_in_a_path():
    fight = JulyFight("Odo")
    two, four = lesson("Duelist", 2), lesson("Duelist", 4, "Drill")
    assert saved(fight, replace(fight["Odo"], traits=(two,))) == ["Lesson"]
    assert saved(fight, replace(fight["Odo"], traits=(two, four)))[2:] == [
        "Duelist Breakpoint 1",
        "Duelist Breakpoint 2",
    ]
    assert points_and_levels.trait_points(fight.documents, fight["Odo"]).used == 6
    fewer = replace(fight["Odo"], traits=fight["Odo"].traits[1:])
    assert saved(fight, fewer) == ["Drill", "Duelist Breakpoint 1"]


def test_the_alternative_takes_the_place_of_the_power_while_it_is_reached():
    fight, id = JulyFight("Odo"), breakpoint("Duelist Breakpoint 1").id
    odo = replace(fight["Odo"], traits=(lesson("Duelist", 3),))
    assert saved(fight, breakpoints.with_choice(odo, id, ["reflex"]))[1:] == [
        "Duelist Breakpoint 1, alternative"
    ]
    assert fight.show("odo")["Reflex"] == 1
    assert points_and_levels.feat_points(fight.documents, fight["Odo"]).used == 0
    saved(fight, breakpoints.with_choice(fight["Odo"], id, ["tinker"]))
    assert (fight.show("odo")["Reflex"], fight.show("odo")["Tinker"]) == (0, 1)
    assert saved(fight, replace(fight["Odo"], traits=fight["Odo"].traits[1:])) == []
    assert fight.show("odo")["Tinker"] == 0


@pytest.mark.parametrize(
    ("name", "picked", "changes"),
    [
        ("Brawler Breakpoint 2", [], {"Body": 1, "Might": 1, "Max Health": 7}),
        ("Aether Pact Breakpoint 1", ["might", "spirit", "spirit"], {"Might": -1, "Spirit": 2}),
        ("Duelist Breakpoint 3", ["might", "might"], {"Might": 1}),
        ("Duelist Breakpoint 1", ["arcane"], {"Arcane": 0}),
    ],
)
def test_an_alternative_gives_the_points_that_it_offers(name, picked, changes):
    power = breakpoint(name)
    odo = july_hero("Odo", None, traits=(lesson(power.paths[0], power.investment),))
    shown = JulyFight(breakpoints.with_choice(odo, power.id, picked)).show("odo")
    assert {figure: shown[figure] for figure in changes} == changes


def test_points_that_are_not_placed_are_said():
    odo = july_hero("Odo", traits=(lesson("Duelist", 3),))
    odo = breakpoints.with_choice(odo, breakpoint("Duelist Breakpoint 1").id, [])
    assert list(breakpoints.unfinished(odo)) == [
        "Duelist Breakpoint 1 has points that are not yet placed."
    ]


def test_every_breakpoint_has_an_alternative():
    odo = july_hero("Odo")
    every = [e for e in catalogue_shipped.entries("july") if isinstance(e, Trait) and e.investment]
    powers = [each for each in every if each in breakpoints.of_path(odo, each.paths[0])]
    assert len(powers) > 60
    assert [
        e.name for e in powers if not (e.instead or breakpoints.alternative(odo, e) in every)
    ] == []


def test_the_effect_stack_has_five_layers():
    def moving(name, tiles, **fields):
        return Trait(name=name, rules=lasting(Modify("movement", tiles)), **fields)

    traits = (
        moving("Trait", -2),
        moving("Breakpoint", 1, layer=Layer.PATH, investment=3),
        moving("Species", 1, layer=Layer.PATH),
    )
    boots = Gear(name="Boots", rules=lasting(Modify("movement", 3)))
    fight = JulyFight(july_hero("Odo", traits=traits, gear=(boots,)))
    fight.apply("Odo", condition("Slow"))
    movement = figures.movement(fight.documents, fight["Odo"])
    assert [term.label for term in movement.terms[1:]] == [
        "Species",
        "Breakpoint",
        "Trait",
        "Boots",
        "Slow",
    ]
    assert movement.value == 7


def test_a_breakpoint_is_reached_as_the_campaign_has_it():
    fight = JulyFight("Odo")
    fight.do(document_edits.save, replace(breakpoint("Duelist Breakpoint 1"), text="Our way"))
    choices = LevelUpChoices(traits=(lesson("Duelist", 3),))
    fight.do(points_and_levels.level_up, fight["Odo"].id, choices)
    assert fight["Odo"].traits[-1].text == "Our way"
    assert fight.log()[-1] == "Odo reaches Duelist Breakpoint 1."


def test_what_is_studied_in_downtime_counts_toward_no_limit():
    odo = with_entries(july_hero("Odo", feats={Feat.SCHOLARSHIP: 1}), "Arcane Student")
    first, second, third, *_ = (
        each
        for each in catalogue_shipped.entries("july")
        if isinstance(each, Spell) and each.school is School.ARCANE and each.level == 1
    )
    fight = JulyFight(with_entries(odo, first.id))
    fight.do(SpellStudy(name="", owner=odo.id, spell=second).reward)
    fight.do(TraitStudy(name="", owner=odo.id, trait=Trait(name="Knack")).reward)
    assert list(points_and_levels.problems(fight.documents, fight["Odo"])) == []
    greedy = with_entries(fight["Odo"], third.id)
    assert "2 of 1 spells" in next(points_and_levels.problems(fight.documents, greedy))
