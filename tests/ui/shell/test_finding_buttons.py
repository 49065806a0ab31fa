"""What a button says finds it, or its command, in the command bar."""

import re
from pathlib import Path

import pytest

from narrator_desk.model.encounters import current_encounter
from narrator_desk.model.name_search import name_key
from narrator_desk.ui import features
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.shell.search import Search
from tests.ui.shell.test_search import found

SOURCE = "".join(each.read_text("utf-8") for each in Path(features.__file__).parent.rglob("*.py"))
FIXED_LABELS = set(re.findall(r'\bButton\(\s*"([^"]*\w[^"]*)"', SOURCE))
ONLY_FOR_GETTING_ABOUT = {"Cancel", "Cancel (Esc)", "‹ Back", "‹ Pages", "Maps ▾"}


def words(label):
    return set(re.findall(r"\w+", name_key(label)))


@pytest.mark.parametrize("game", ["mythlight", "simple-attack"])
def test_every_button_of_every_pane_is_found_by_its_label(open_desk, game):
    window = open_desk(game, name=None).window
    buttons = (
        b for dock in window.workspaces.docks.values() for b in dock.pane.findChildren(Button)
    )
    labels = {each.accessibleName() for each in buttons} & FIXED_LABELS - ONLY_FOR_GETTING_ABOUT
    search = Search(window.desk, window._findable())
    results = {label: search.find(label.strip("+‹›… ")) for label in labels}
    lost = [e for e in labels if not any(words(e) <= words(found.text) for found in results[e])]
    assert len(labels) > 40
    assert lost == []


def test_an_encounter_is_put_on_the_table_by_name(narrator):
    narrator.command("New encounter")
    narrator.order("put on the table")
    assert current_encounter(narrator.desk.documents).name == "New encounter"
    assert found(narrator, "back to the game")[0][0] == "Back to the game"


def test_a_button_that_was_out_of_sight_waits_for_enter(narrator):
    narrator.order("type dice")
    assert narrator.dock("Tables").in_view
    assert narrator.find("Type dice").hasFocus()
    assert not narrator.pane("Action").trial
    narrator.order("type dice")
    assert narrator.pane("Action").trial.needs_dice
