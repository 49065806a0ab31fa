"""One Shot mode, in both editions."""

import pytest

from narrator_desk.campaign import document_edits
from narrator_desk.dice.rolling import seeded
from narrator_desk.exchange import import_formats
from narrator_desk.exchange.bundled_content import starter_entries
from narrator_desk.rules.mythlight import catalogue_contents
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Gear, Trait, Weapon
from narrator_desk.rules.mythlight.characters import (
    creation,
    points_and_levels,
    prerequisites,
    random_traits,
)
from narrator_desk.rules.mythlight.characters.creation import CreationChoices
from narrator_desk.rules.mythlight.enums import Attribute, EditionKey, Feat
from narrator_desk.rules.mythlight.items import wielding
from narrator_desk.rules.mythlight.rolling import attacks, weapon_choice
from tests.fixtures.july import JulyFight
from tests.fixtures.mythlight_fight import dice, hero, npc
from tests.fixtures.web_sheets import july

BOW = Weapon(name="Bow", range=8, modifier=1, damage=(DamagePart("2"),))


def one_shot(edition, **fields):
    scores = {Attribute.BODY: 2, Attribute.SKILL: 1}
    odo = hero("Odo", None, edition=EditionKey(edition), level=3, attributes=scores, **fields)
    return JulyFight(odo, edition=edition, one_shot=True)


@pytest.fixture(params=["april", "july"])
def edition(request):
    return request.param


def test_the_figures_follow_the_attributes_alone(edition):
    feats = dict.fromkeys(Feat, 3)
    shown = one_shot(edition, feats=feats, caster=True, armor=Gear(armor=2)).show("odo")
    assert shown["Max Health"] == {"april": 3 + 3 * 2, "july": 6 + 2 + 2 + 3 * 2}[edition]
    assert (shown["Armor"], shown["Max Mana"], shown["Reflex"]) == (6 + 2 + 2, 3, 1)


def test_a_rule_that_names_a_feat_changes_its_attribute(edition):
    fight = one_shot(edition)
    fight.order("odo is stoned")
    assert [fight.show("odo")[each] for each in ("Skill", "Finesse", "Style", "Body")] == [
        -1,
        -1,
        -2,
        2,
    ]


def test_a_check_rolls_an_attribute_against_its_own_scores(edition):
    fight = one_shot(edition)
    fight.action(
        "Odo", "Check", answers={"feat": "might", "difficulty": "impossible", "Odo": dice(5, 5)}
    )
    assert fight.log()[-1].startswith("Odo fails Body")
    assert (fight.events()[-1].result.bonus, fight.events()[-1].result.target) == (2, 16)


@pytest.mark.parametrize(
    ("cover", "bonus"), [("none", 2), ("flimsy", 0), ("reinforced", 0), ("half", 0)]
)
def test_an_attack_adds_the_attribute_and_all_partial_cover_is_minus_2(edition, cover, bonus):
    fight = one_shot(edition, weapons=(BOW,))
    fight.start(npc("Ghoul"))
    fight.action("Odo", "Bow", "Ghoul", answers={"cover": cover, "attack": dice(1, 2)})
    result = fight.events()[-1].result
    assert (result.bonus, len(result.faces.values)) == (bonus, 2)


def test_a_rest_restores_half_of_mana_and_final_blows_and_heals_every_hour(edition):
    fight = one_shot(edition, caster=True, bonuses={"health": 30})
    fight.order("odo takes 30", "odo loses 3 mana", "odo gains 2 final blows", "rest 6 hours")
    assert (fight["Odo"].wounds, fight.show("odo")["Mana"], fight["Odo"].final_blows) == (12, 2, 0)


@pytest.mark.parametrize(("edition", "body", "faults"), [("april", 6, 0), ("july", 5, 1)])
def test_a_new_character_has_4_attribute_points_3_trait_points_and_no_feats(edition, body, faults):
    fight = JulyFight(edition=edition, one_shot=True)
    choices = CreationChoices(
        name="Odo", species="orc", points={Attribute.BODY: 4}, species_feats=("reflex",)
    )
    draft = fight.do(lambda draft: document_edits.save(draft, creation.create(draft, choices)))
    odo = fight["Odo"]
    assert (odo.attributes[Attribute.BODY], odo.feats, odo.path, len(draft.flags)) == (
        body,
        {},
        "",
        faults,
    )
    assert points_and_levels.trait_points(fight.documents, odo).left == 3
    assert points_and_levels.feat_points_due(fight.documents, odo) == 0


def test_a_wounded_sheet_keeps_the_health_that_it_has_left():
    fight = JulyFight(one_shot=True)
    sheet = july(body_brawn_mod="4", currentHealth="5")
    fight.do(import_formats.read(sheet, "sheet").edit)
    assert (fight.health("Una"), fight.show("una")["Max Health"]) == (5, 10 + 3)


def test_no_proficiency_is_lacking_and_a_weapon_is_not_improvised(edition):
    fight = one_shot(edition, weapons=(BOW,))
    odo, trait = fight["Odo"], Trait(name="Knack", needs="Heavy Melee 2, Fortitude 2")
    assert prerequisites.unmet(fight.documents, odo, trait) == []
    grips = [
        attacks.usual_grip(fight.documents, odo, each) for each in (BOW, weapon_choice.UNARMED)
    ]
    assert grips == [attacks.Grip.PROFICIENT, attacks.Grip.IMPROVISED]


@pytest.mark.parametrize(("kind", "points"), [("", 2), ("medium", 2), ("finesse", 1)])
def test_a_proficiency_is_the_attribute_that_attacks_add(edition, kind, points):
    fight = one_shot(edition)
    assert wielding.best_proficiency(fight.documents, fight["Odo"], kind) == points


@pytest.mark.parametrize(
    ("body", "skill", "weapon"),
    [(3, 2, "Arming sword"), (1, 2, "Ash bow"), (0, 2, "Shepherd’s sling"), (0, 0, "Belt knife")],
)
def test_the_usual_weapon_suits_the_attributes(edition, body, skill, weapon):
    documents = one_shot(edition).documents
    scores = {Attribute.BODY: body, Attribute.SKILL: skill}
    odo = hero("Odo", None, edition=EditionKey(edition), attributes=scores)
    assert creation.usual_gear(documents, odo, starter_entries("mythlight"))[0].name == weapon


@pytest.mark.parametrize("seed", range(5))
def test_rolled_traits_spend_every_point_and_break_no_rule(edition, seed):
    fight = one_shot(edition)
    documents, odo = fight.documents, fight["Odo"]
    listed = catalogue_contents.of_edition(documents, EditionKey(edition))
    traits = [each for each in listed if isinstance(each, Trait)]
    rolled = random_traits.roll(documents, odo, traits, seeded(seed))
    assert len({each.name for each in rolled}) == len(rolled)
    assert not any(each.expansion for each in rolled)
    odo = points_and_levels.with_chosen(odo, CreationChoices(traits=rolled))
    points = points_and_levels.trait_points(documents, odo)
    assert (points.left, points.allowed >= 2 + 3) == (0, True)
    assert prerequisites.problems(documents, odo) == []
