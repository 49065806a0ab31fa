"""What the text of a trait says of schools, numbers of spells and tools."""

import pytest

from narrator_desk.campaign import document_edits
from narrator_desk.rules.mythlight import catalogue_hooks
from narrator_desk.rules.mythlight.abilities import suggested_effects
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Spell, Trait
from narrator_desk.rules.mythlight.catalogue_import import effects_from_prose
from narrator_desk.rules.mythlight.catalogue_import.abilities_and_origins import tagged
from narrator_desk.rules.mythlight.characters import prerequisites
from narrator_desk.rules.mythlight.enums import Feat
from tests.fixtures.mythlight_fight import MythlightFight, hero

ADEPT = Trait(
    name="Adept",
    text="You have access to Occult Spellcasting, with spells equal to your [Scholarship]. "
    "You cannot learn spells above level 1, and you learn 1 Occult cantrip.",
)
DABBLER = Trait(name="Dabbler", text="You learn 1 cantrip from outside your school.")


def give(fight, name, school, level):
    spell = Spell(id=name, name=name, level=level, filing=tagged("Spell", school))
    fight.do(document_edits.save, spell)
    return fight.do(catalogue_hooks.give, fight["A"].id, spell).flags


def test_a_trait_opens_one_school_up_to_a_level_and_as_many_spells_as_scholarship():
    fight = MythlightFight(hero("A", level=3, feats={Feat.SCHOLARSHIP: 2}, traits=(ADEPT,)))
    assert give(fight, "Hex", "Occult", 1) == []
    assert give(fight, "Doom", "Occult", 2) == [
        "Doom is above level 1, the highest that Adept teaches."
    ]
    assert give(fight, "Jinx", "Occult", 1) == ["3 of 2 spells are taken. More have to be studied."]


def test_another_trait_allows_so_many_from_other_schools():
    fight = MythlightFight(hero("A", traits=(ADEPT, DABBLER)))
    assert give(fight, "Glow", "Divine", 0) == []
    assert give(fight, "Spark", "Arcane", 0) == ["Spark is Arcane magic, and only Occult is open."]


@pytest.mark.parametrize(
    ("text", "tools"),
    [
        ("You never get lost. You are proficient with maps and compasses.", ("Maps", "Compasses")),
        ("You are proficient with nets as a thrown weapon.", ()),
        ("Make an attack you are proficient with now.", ()),
    ],
)
def test_tools_that_a_trait_plainly_teaches_are_proposed_and_count_once_accepted(text, tools):
    trait = Trait(name="Guide", proposal=effects_from_prose.for_trait(text, {}, attack=False))
    assert prerequisites.tools(hero("A", traits=(trait,))) == []
    guide = hero("A", traits=(suggested_effects.accepted(trait),))
    assert tuple(prerequisites.tools(guide)) == tools
    assert prerequisites.can_handle(guide, Gear(name="Compass")) == bool(tools)
