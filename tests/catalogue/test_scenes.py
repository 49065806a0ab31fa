"""Each entry's rules against a second reading of the author's text, written as scenes."""

import pytest

from narrator_desk.model.rule_language.rules import Runs
from tests.catalogue.play import Play
from tests.catalogue.scene_files import read_scenes
from tests.catalogue.stage import entry_of


@pytest.mark.parametrize("scene", read_scenes(), ids=str)
def test_an_entry_does_what_its_scene_says(scene):
    entry = entry_of(scene.edition, scene.entry, scene.group)
    if not entry.runs:
        pytest.skip("It has no rules yet.")
    assert (entry.runs is Runs.STORY) == (scene.lines == ("story",))
    if entry.runs is not Runs.STORY:
        assert any(line.startswith("expect ") for line in scene.lines)
        Play(scene.edition, entry, scene.lines).run()
