import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits
from narrator_desk.exchange import import_formats
from narrator_desk.exchange.bundled_content import starter_entries
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.creatures import Size
from narrator_desk.model.journal import Person
from narrator_desk.model.rule_language.rules import Modify
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.catalogue_entries import Gear
from narrator_desk.rules.mythlight.characters import creation, equipment, points_and_levels
from narrator_desk.rules.mythlight.characters.creation import CreationChoices
from narrator_desk.rules.mythlight.characters.npc_budgets import Budget
from narrator_desk.rules.mythlight.characters.points_and_levels import LevelUpChoices
from narrator_desk.rules.mythlight.editions.published import APRIL
from narrator_desk.rules.mythlight.enums import Attribute, Feat, Proficiency, Stat
from narrator_desk.rules.mythlight.events import Checked
from narrator_desk.rules.mythlight.item_enums import GearType
from tests.fixtures import web_sheets
from tests.fixtures.mythlight_fight import MythlightFight, hero, lasting, npc

STARTERS = starter_entries("mythlight")


BY_NAME = {each.name: each for each in STARTERS}
FEATS = Feat.MIGHT, Feat.BRAWN, Feat.REFLEX, Feat.AWARENESS


def created(species="human", points=(1, 1, 1, 0), **choices):
    fight = MythlightFight()
    bought = dict(zip(Attribute, points, strict=True))
    choices = {"path": "veteran", "feats": FEATS, **choices}
    plan = CreationChoices(name="A", species=species.lower(), points=bought, **choices)
    return fight, fight.do(
        lambda draft: document_edits.save(draft, creation.create(draft, plan))
    ).flags


def starters(*names):
    return tuple(BY_NAME[name] for name in names)


def total(fight, feat):
    return figures.feat(fight.documents, fight["A"], feat).value


def last_check(fight):
    return fight.events(Checked)[-1].result


def test_there_are_16_species_and_34_paths():
    assert (len(APRIL.origins.species), len(APRIL.origins.paths)) == (16, 34)


def test_a_new_character_adds_points_species_and_path():
    choices = {"traits": starters("Long Legs"), "gear": starters("Padded jack"), "gold": 5}
    fight, flags = created("Dwarf", (2, 1, 0, 0), path="ironwarden", **choices)
    dwarf = fight["A"]
    assert flags == []
    assert list(dwarf.attributes.values()) == [4, 2, -1, 0]
    assert (total(fight, Feat.BRAWN), total(fight, Feat.FORTITUDE), fight.health("A")) == (6, 5, 7)
    assert (
        figures.armor(fight.documents, dwarf).value,
        figures.movement(fight.documents, dwarf).value,
    ) == (10, 6)
    assert (list(dwarf.languages), dwarf.coins) == (["Common", "Dwarven"], Coins(gold=5))
    assert (
        points_and_levels.trait_points(fight.documents, dwarf),
        points_and_levels.feat_points(fight.documents, dwarf),
    ) == (
        Budget(1, 2),
        Budget(4, 4),
    )


def test_a_humans_free_points_may_pass_the_cap():
    assert created(points=(5, 1, 0, 0))[1] == []


def test_a_fae_is_small_moves_6_and_flies():
    fight, _ = created("Fae")
    assert (fight["A"].size, figures.movement(fight.documents, fight["A"]).value) == (Size.SMALL, 6)
    assert (fight["A"].weapons, fight["A"].coins.gold) == ((), 30)
    fight.action("A", "Fly")
    assert fight.statuses("A") == ["Flying"]


@pytest.mark.parametrize(
    ("choices", "fault"),
    [
        ({"points": (1, 1, 1, 1)}, "4 of 3 attribute points are spent."),
        ({"points": (3, 0, 0, 0)}, "An attribute takes at most 2 points, before species."),
        ({"feats": (*FEATS, Feat.SPEECH)}, "5 of 4 feat points are spent."),
        ({"traits": starters("Long Legs", "Sure Eye")}, "A has spent 3 of 2 trait points."),
        ({"traits": starters("Twice as Quick")}, "Twice as Quick needs Level 6."),
        ({"gear": starters("Full harness"), "path": "seer"}, "Full harness needs Fortitude 4."),
        ({"gold": 1000}, "A: Load 10 of 9, Encumbered."),
    ],
)
def test_what_creation_forbids_is_flagged(choices, fault):
    assert created("Orc", **choices)[1] == [fault]


def test_the_usual_gear_suits_the_character():
    trained = {Proficiency.LIGHT_FINESSE: 1, Proficiency.MEDIUM_FINESSE: 1}
    fight, _ = created("Khraa", proficiencies=trained, traits=starters("Light Fingers"))
    kit = creation.usual_gear(fight.documents, fight["A"], STARTERS)
    assert kit == starters("Ash bow", "Ring coat", "Lockpicks")


def test_twelve_levels_give_18_trait_points_and_8_feat_points():
    fight, _ = created()
    for _ in range(11):
        advance = LevelUpChoices(
            feats=(Feat.MIGHT,) * points_and_levels.feat_points_due(fight.documents, fight["A"])
        )
        assert not fight.do(points_and_levels.level_up, fight["A"].id, advance).flags
    assert (
        points_and_levels.trait_points(fight.documents, fight["A"]),
        points_and_levels.feat_points(fight.documents, fight["A"]),
    ) == (
        Budget(0, 18),
        Budget(8, 8),
    )
    assert fight.do(points_and_levels.level_up, fight["A"].id, LevelUpChoices()).flags == [
        "12 is the highest level."
    ]


def test_an_imported_character_levels_without_its_bonuses_counting_twice():
    fight = MythlightFight()
    fight.do(
        import_formats.read(
            web_sheets.april(character_name="A", character_path="Path of the Warlord"), "sheet"
        ).edit
    )
    fight.do(points_and_levels.level_up, fight["A"].id, LevelUpChoices(feats=(Feat.REFLEX,)))
    assert (total(fight, Feat.BRAWN), total(fight, Feat.REFLEX), fight.health("A")) == (2, 1, 9)


@pytest.mark.parametrize(
    ("weight", "movement", "might", "insight"),
    [(3, 5, 2, 2), (4, 3, 2, 2), (6, 3, 2, 2), (7, 3, 1, 2), (9, 3, 1, 2), (10, 0, 1, 1)],
)
def test_encumbrance_slows_then_hinders_then_crushes(weight, movement, might, insight):
    load = {"inventory": (Item("Rock", 1, quantity=weight - 1),), "coins": Coins(150, 49)}
    fight = MythlightFight(hero("A", attributes={Attribute.BODY: 1}, **load))
    assert figures.movement(fight.documents, fight["A"]).value == movement
    for feat, dice in ("might", might), ("insight", insight):
        fight.action("A", "Check", answers={"feat": feat})
        assert len(last_check(fight).faces.values) == dice
    fight.do(equipment.suffer_overload, fight["A"].id, 35)
    assert fight.health("A") == (17 if weight == 10 else 20)


def test_proficiencies_are_capped_by_feats_and_need_the_lighter_kind():
    trained = {Proficiency.LIGHT_MELEE: 2, Proficiency.MEDIUM_FIREARM: 1}
    fight = MythlightFight(
        hero("A", attributes={Attribute.BODY: 1, Attribute.SKILL: 1}, proficiencies=trained)
    )
    assert equipment.problems(fight.documents, fight["A"]) == [
        f"{Feat.MIGHT} allows 1 proficiency point, not 2.",
        f"{Proficiency.MEDIUM_FIREARM} needs a point in {Proficiency.LIGHT_FIREARM}.",
    ]


def test_a_slot_holds_one_piece():
    mail = Gear(name="Mail", sort=GearType.ARMOR, armor=3)
    fight = MythlightFight(hero("A", armor=Gear(name="Coat", armor=1), gear=(mail,)))
    assert figures.armor(fight.documents, fight["A"]).value == 5
    fight.action("A", "Put on Mail")
    assert figures.armor(fight.documents, fight["A"]).value == 7
    assert [each.name for each in fight["A"].gear] == ["Coat"]


def test_a_second_piece_in_a_slot_counts_only_while_it_is_worn_and_is_flagged():
    cape = Gear(name="Cape", sort=GearType.CLOAK, armor=1, rules=lasting(Modify(Stat.MOVEMENT, 2)))
    fight = MythlightFight(hero("A", cloak=Gear(name="Fur", armor=2), gear=(cape,)))

    def armor_and_movement():
        return [f(fight.documents, fight["A"]).value for f in (figures.armor, figures.movement)]

    assert armor_and_movement() == [4 + 2, 5]
    draft = fight.action("A", "Put on Cape", answers={"keep": True})
    assert draft.flags == [
        f"Cape is a second piece in the {GearType.CLOAK} slot, which takes a trait."
    ]
    assert armor_and_movement() == [4 + 2 + 1, 5 + 2]
    fight.action("A", "Take off Cape")
    assert armor_and_movement() == [4 + 2, 5]


def test_a_standard_request_at_insight_2_and_reputation_1_is_cs_9_and_is_remembered():
    fight = MythlightFight("A", "B")
    fight.start(npc("Reeve", attributes={Attribute.MIND: 2}))
    fight.action("A", "Social check", "Reeve", answers={"reputation": 1})
    scores = []
    for speaker in "A", "B":
        fight.action(speaker, "Social check", "Reeve")
        scores.append(last_check(fight).target)
    assert scores == [9, 10]


def test_a_person_in_the_journal_can_be_the_listener():
    fight = MythlightFight("A")
    fight.do(
        document_edits.save,
        replace(Person(id="smith", name="Smith"), reputation={fight["A"].id: -2}),
    )
    fight.action("A", "Check", answers={"feat": "speech", "listener": "smith"})
    assert last_check(fight).target == 10
