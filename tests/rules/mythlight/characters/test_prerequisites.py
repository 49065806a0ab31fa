import pytest

from narrator_desk.exchange import import_formats
from narrator_desk.rules.mythlight import catalogue_hooks, catalogue_shipped
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Trait
from narrator_desk.rules.mythlight.characters import prerequisites
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.enums import Attribute, Feat, Proficiency
from narrator_desk.rules.mythlight.events import Checked
from tests.fixtures.mythlight_fight import MythlightFight, condition, hero, npc

ADA = hero(
    "A",
    level=5,
    species="Dwarf",
    path="Path of the Hunter",
    attributes={Attribute.BODY: 2, Attribute.SKILL: 1},
    feats={Feat.FORTITUDE: 1},
    proficiencies={Proficiency.LIGHT_FIREARM: 1},
    traits=(Trait(name="Do or Die", family="Rage", unique=True, tools=("Picks",), cost=0),),
)


def given(entry, fight=None):
    fight = fight or MythlightFight(ADA)
    return fight.do(catalogue_hooks.give, fight["A"].id, entry).flags


@pytest.mark.parametrize(
    ("met", "unmet"),
    [
        ("Level 5+", "Level 6+"),
        ("Fortitude 3", "Might 3"),
        ("Body 2", "Skill 2"),
        ("Dwarf", "Elf"),
        ("Hunter", "Seer"),
        ("do or die", "Long Legs"),
        ("Rage", "Spellcasting"),
        ("Elf or Dwarf", "Elf or Orc"),
        ("Any Ranged Proficiency", "Any Melee Proficiency"),
        ("Light Firearm", "Light Firearm 2"),
        ("Light Weapon Proficiency", "Heavy Weapon Proficiency"),
        ("Medium Armor Proficiency", "Heavy Armor Proficiency"),
        ("Picks proficiency", "Brewing tools proficiency"),
    ],
)
def test_what_is_lacking_is_flagged_and_the_thing_is_given_all_the_same(met, unmet):
    fight = MythlightFight(ADA)
    assert given(Gear(name="Charm", needs=f"{met}, {unmet}"), fight) == [f"Charm needs {unmet}."]
    assert [each.name for each in fight["A"].gear] == ["Charm"]


def test_a_passing_condition_takes_no_prerequisite_away():
    fight = MythlightFight(ADA)
    fight.apply("A", condition("Intoxicated"))
    assert given(Trait(name="Deft", needs="Finesse 1"), fight) == []


def test_an_npc_needs_nothing():
    fight = MythlightFight()
    (orc,) = fight.start(npc("Orc"))
    assert fight.do(catalogue_hooks.give, orc, Trait(name="Deft", needs="Level 9")).flags == []


def test_two_unique_traits_of_a_family_do_not_go_together():
    assert given(Trait(name="Fury", family="Rage")) == []
    assert given(Trait(name="Fury", family="Rage", unique=True)) == [
        "Fury cannot go with Do or Die: both are unique Rage traits."
    ]


def test_a_paths_trait_is_for_those_on_the_path():
    (foresight,) = catalogue_shipped.called("april", "Foresight")
    assert given(foresight, MythlightFight(ADA)) == [
        "Path: Foresight belongs to the path of the Seer."
    ]


@pytest.mark.parametrize(
    ("tool", "flags"),
    [
        (Gear(name="Picks"), []),
        (Gear(name="Rope", simple=True), []),
        (Gear(name="Sextant"), ["A is not proficient with Sextant."]),
    ],
)
def test_a_tool_adds_its_bonus_and_is_flagged_in_untrained_hands(tool, flags):
    fight = MythlightFight(ADA)
    given(Gear(name=tool.name, simple=tool.simple, aids=Feat.ARCANE, bonus=2), fight)
    for used in False, True:
        draft = fight.action("A", "Check", answers={"feat": "arcane", "tool A": used})
        assert (fight.events(Checked)[-1].result.bonus, draft.flags) == (2 * used, flags * used)


def test_the_real_party_meets_its_prerequisites(real_files):
    fight = MythlightFight()
    for path in real_files / "catalogues/april", *real_files.glob("sheets/april/0[1-4]*"):
        fight.do(import_formats.read_file(path).edit)
    party = fight.documents.all(Character)
    assert [prerequisites.problems(fight.documents, each) for each in party] == [[]] * 4
    shot = next(each for each in fight.documents.all(Trait) if each.name == "Second Shot")
    assert prerequisites.unmet(fight.documents, fight["Zoë Quillfeather"], shot) == [
        "needs Level 6+"
    ]
