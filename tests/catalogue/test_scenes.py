"""Each entry's rules against a second reading of the author's text, written as scenes."""

import pytest

from narrator_desk.model.rule_language.rules import Runs
from narrator_desk.store.codec import Codec
from narrator_desk.store.log import decode_log, encode_log
from tests.catalogue.play import Play
from tests.catalogue.scene_files import read_scenes
from tests.catalogue.stage import entry_of

CODEC = Codec("mythlight")


@pytest.mark.parametrize("scene", read_scenes(), ids=str)
def test_an_entry_does_what_its_scene_says(scene):
    entry = entry_of(scene.edition, scene.entry, scene.group)
    assert (entry.runs is Runs.STORY) == (scene.lines == ("story",))
    if entry.runs is not Runs.STORY:
        assert any(line.startswith("expect ") for line in scene.lines)
        play = Play(scene.edition, entry, scene.lines)
        play.run()
        assert_it_can_be_saved(play.table.session)


def assert_it_can_be_saved(session):
    assert all(map(CODEC.encode_checked, session.documents))
    assert len(decode_log(encode_log(session.log), CODEC)) == len(session.log)
