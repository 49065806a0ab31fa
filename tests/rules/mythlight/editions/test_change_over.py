"""Changing a campaign's edition, and what is said beforehand."""

import pytest
from msgspec.structs import replace

from narrator_desk.model.draft import scratch
from narrator_desk.model.rule_language.rules import Modify
from narrator_desk.rules.mythlight.catalogue_entries import Trait
from narrator_desk.rules.mythlight.editions import change_over
from narrator_desk.rules.mythlight.enums import EditionKey, Feat
from narrator_desk.rules.reference import all_articles
from tests.fixtures.july import JulyFight, july_hero, with_entries
from tests.fixtures.mythlight_fight import hero, lasting


@pytest.fixture
def april():
    odo = hero("Odo", None, level=3, feats={Feat.BRAWN: 2}, traits=(Trait(name="Own"),))
    return JulyFight(
        with_entries(odo, "Arcane Spellcaster", "Bloodlust"), hero("Wyn", None), edition="april"
    )


def change(fight, edition, *names, one_shot=False):
    fight.do(change_over.change_over, edition, one_shot, fight.ids(*names))


def test_the_preview_lists_what_changes_and_changes_nothing(april):
    before, after = april.state(), scratch(april.documents)
    change_over.change_over(after, "july", False, april.ids("Odo"))
    figures, *entries = change_over.differences(april.documents, after, april["Odo"].id)
    assert figures.split(" · ")[:2] == ["Max Health 9 → 18", "Spell CS 5 → 6"]
    assert entries == [
        "Takes July’s: Bloodlust",
        "Gains: Arcane Student",
        "Loses: Arcane Spellcaster",
    ]
    assert change_over.differences(april.documents, after, april["Wyn"].id) == []
    assert april.state() == before


def test_it_is_one_step_and_those_left_out_keep_their_edition(april):
    before = april.state()
    change(april, "july", "Odo")
    assert [each.id for each in april["Odo"].traits] == [
        "",
        "july-arcane-student",
        "july-bloodlust",
    ]
    assert (april["Odo"].edition, april["Wyn"].edition) == (EditionKey.JULY, EditionKey.APRIL)
    assert change_over.notice(april.documents, april["Odo"]) == ""
    assert "April edition" in change_over.notice(april.documents, april["Wyn"])
    april.session.undo()
    assert april.state() == before


def test_there_and_back_loses_nothing(april):
    odo = april["Odo"]
    change(april, "july", "Odo", one_shot=True)
    change(april, "april", "Odo")
    assert april["Odo"] == odo


def test_rules_that_the_narrator_has_changed_are_kept(april):
    own, _, shipped = april["Odo"].traits
    edited = replace(shipped, rules=lasting(Modify("armor", 7)))
    april.do(lambda draft: draft.put(replace(april["Odo"], traits=(own, edited))))
    change(april, "july", "Odo")
    assert april["Odo"].traits[1] == edited


def test_nobody_wakes_or_drops_by_it(april):
    april.order("odo takes 9")
    change(april, "july", "Odo", "Wyn")
    assert april.health("Odo") == 0
    april.order("odo heals 2")
    change(april, "april", "Odo")
    assert april.health("Odo") == 1


def test_breakpoints_stay_behind_in_july():
    fight = JulyFight(july_hero("Odo", traits=(Trait(name="Own", cost=3, paths=("Duelist",)),)))
    change(fight, "april", "Odo")
    assert [each.name for each in fight["Odo"].traits] == ["Own"]
    change(fight, "july", "Odo")
    assert [each.name for each in fight["Odo"].traits] == ["Own", "Duelist Breakpoint 1"]


@pytest.mark.parametrize(
    ("edition", "one_shot", "article", "words"),
    [
        ("april", False, "Magic", "5 + Spirit"),
        ("july", False, "Magic", "6 + Spirit"),
        ("july", False, "Levels", "| 3 | 2 | 2 | 4 | 12 |"),
        ("july", False, "Species", "| Dwarf | 1 | 0 | 0 | 0 | +2 Skill, −1 Mind |"),
        ("july", False, "Effect Stack", "1. Species\n1. Breakpoint\n1. Trait"),
        ("july", False, "Armor", "cloak + artifact"),
        ("july", False, "Prone", "Standing takes an Action"),
        ("july", True, "Grappling", "Might"),
        ("july", True, "Levels", "| 2 | 1 | 2 | 8 |"),
        ("april", True, "Challenge Score", "| Impossible | 16 |"),
        (
            "april",
            True,
            "Attacks",
            "| Main hand, melee | Body + the weapon’s modifier + Accuracy |",
        ),
    ],
)
def test_the_reference_follows(april, edition, one_shot, article, words):
    change(april, edition, one_shot=one_shot)
    assert words in next(e.text for e in all_articles(april.documents) if e.name == article)
