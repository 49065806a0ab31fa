"""With no bonus, 2d6 reach 8 in 15 ways of 36, and 10 in 6."""

import pytest

from narrator_desk.campaign import document_edits
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Check, on
from narrator_desk.rules.mythlight.catalogue_entries import Trait
from narrator_desk.rules.mythlight.enums import ActionType
from tests.fixtures.mythlight_fight import hero, npc


@pytest.fixture
def narrator(narrator):
    narrator.desk.do("Add", lambda draft: document_edits.save(draft, hero("Odo")))
    return narrator


def reads(narrator, pane):
    return narrator.reads(pane).replace("\N{NO-BREAK SPACE}", " ")


def test_it_is_beside_the_cs_of_a_check(narrator):
    narrator.press("Shift+K")
    pane = narrator.pane("Action")
    assert "On a plain roll: Odo 42%" in reads(narrator, pane)
    narrator.choose("Difficulty", "Difficult", pane)
    assert "On a plain roll: Odo 17%" in reads(narrator, pane)


def test_it_is_beside_an_armor(narrator):
    narrator.desk.open(npc("Rat", armor=8))
    pane = narrator.pane("Sheet")
    assert "To hit: Odo 42%" in reads(narrator, pane)
    narrator.fill("Armor", 10, pane)
    assert "To hit: Odo 17%" in reads(narrator, pane)


def test_it_is_beside_a_house_rule_that_is_a_cs(narrator):
    pane = narrator.pane("Campaign")
    narrator.fill("CS of the Reflex check for turning on Slippery", 10, pane)
    assert "On a plain roll: Odo 17%" in reads(narrator, pane)


def test_only_those_who_must_resist_have_their_chances_listed(narrator):
    jolt = Trait(name="Jolt", use=ActionType.ACTION, rules=(on(Moment.USED, Check("reflex", "8")),))
    for each in hero("Ann", traits=(jolt,)), hero("Bo"), hero("Cy"):
        narrator.desk.do("Add", lambda draft, each=each: document_edits.save(draft, each))
    narrator.desk.select([narrator.named(name).id for name in ("Ann", "Bo")])
    pane = narrator.pane("Action")
    narrator.click("Trait ▾", pane)
    narrator.press("Return")
    (line,) = (each for each in reads(narrator, pane).splitlines() if "On a plain roll" in each)
    assert "Bo 42%" in line
    assert "Cy" not in line
