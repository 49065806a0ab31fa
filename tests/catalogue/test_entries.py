"""What must be true of every entry that comes with the desk."""

import re

import pytest

from narrator_desk.model.rule_language.rules import Runs
from narrator_desk.rules.engine import supported
from narrator_desk.rules.engine.describe import describe
from narrator_desk.rules.mythlight import catalogue_shipped
from narrator_desk.rules.mythlight.catalogue_entries import HeldEntry, Spell, Trait
from narrator_desk.rules.mythlight.system import MYTHLIGHT
from tests.catalogue.scene_files import read_scenes
from tests.catalogue.stage import entry_of
from tests.fixtures.game_table import GameTable

pytestmark = pytest.mark.parametrize("edition", ["july", "april"])


def abilities(edition):
    return [each for each in catalogue_shipped.entries(edition) if isinstance(each, Trait | Spell)]


def test_its_rules_ask_only_for_what_the_game_supports(edition):
    held = (each for each in catalogue_shipped.entries(edition) if isinstance(each, HeldEntry))
    found = {each.name: supported.problems(MYTHLIGHT, each.rules) for each in held}
    assert {name: problems for name, problems in found.items() if problems} == {}


def test_it_says_how_much_of_it_runs_and_has_words_for_the_rest(edition):
    assert [each.name for each in abilities(edition) if not each.runs] == []
    assert [e.name for e in abilities(edition) if e.runs is not Runs.ALL and not e.text] == []


def test_it_has_a_scene(edition):
    scenes = (each for each in read_scenes() if each.edition == edition)
    played = {entry_of(edition, each.entry, each.group).id for each in scenes}
    assert [each.name for each in abilities(edition) if each.id not in played] == []


def test_four_in_five_with_mechanics_run_whole_and_few_are_story(edition):
    runs = [each.runs for each in abilities(edition)]
    assert runs.count(Runs.ALL) >= 0.8 * (len(runs) - runs.count(Runs.STORY))
    assert runs.count(Runs.STORY) <= 0.2 * len(runs)


def test_its_description_shows_no_tally_and_gains_no_penalty(edition):
    documents = GameTable.of("mythlight", edition=edition).documents
    held = (each for each in catalogue_shipped.entries(edition) if isinstance(each, HeldEntry))
    clumsy = re.compile(r"(is|am) marked|gains a mark|stacks of [a-z]|gains? −|Guard lost\) stacks")
    assert [each.name for each in held if clumsy.search(describe(documents, each.rules))] == []


def test_what_aids_others_is_worded_by_their_opponent(edition):
    documents = GameTable.of("mythlight", edition=edition).documents
    worded = describe(documents, entry_of(edition, "Combat Wingman").rules)
    assert "Each ally" in worded
    assert "while its opponent is affected by my Taunt" in worded
