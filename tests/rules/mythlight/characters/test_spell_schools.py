"""The schools, numbers of spells and tools that traits give."""

from narrator_desk.campaign import document_edits
from narrator_desk.rules.mythlight import catalogue_hooks, catalogue_shipped
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Spell, Teaching, Trait
from narrator_desk.rules.mythlight.characters import prerequisites, spell_limits
from narrator_desk.rules.mythlight.enums import Feat, School
from tests.fixtures.mythlight_fight import MythlightFight, hero

ADEPT = Trait(name="Adept", school=School.OCCULT, teaches=Teaching(cantrips=1, highest_level=1))
DABBLER = Trait(name="Dabbler", teaches=Teaching(cantrips=1, any_school=True))


def give(fight, name, school, level):
    spell = Spell(id=name, name=name, level=level, school=School.named(school))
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


def test_what_was_studied_counts_to_no_limit():
    fight = MythlightFight(hero("A", traits=(ADEPT,), studied=("Glow",)))
    assert give(fight, "Glow", "Divine", 1) == []


def test_a_cosmic_caster_learns_a_spell_in_the_place_of_more_cantrips():
    names = "Cosmic Novice", "Cantrip Adept"
    traits = tuple(catalogue_shipped.called("july", each)[0] for each in names)
    fight = MythlightFight(hero("A", feats={Feat.SCHOLARSHIP: 2}, traits=traits))
    budgets = spell_limits.budgets(fight.documents, fight["A"])
    assert (budgets["spells"].allowed, budgets["cantrips"].allowed) == (3, 0)


def test_a_trait_teaches_a_tool_by_its_plural():
    guide = hero("A", traits=(Trait(name="Guide", tools=("Maps", "Compasses")),))
    assert prerequisites.can_handle(guide, Gear(name="Compass"))
    assert not prerequisites.can_handle(hero("B"), Gear(name="Compass"))
