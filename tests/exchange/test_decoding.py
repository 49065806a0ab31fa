import json

import pytest

from narrator_desk.exchange import import_formats

FILES = {
    "a sheet": "sheets/april/01-fighter-l3.json",
    "a catalogue": "catalogues/april/species.json",
    "a dungeon": "maps/blightfist_chapel.json",
    "a map": "maps/alchemist_cave_no_image.dd2vtt",
}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("kind", FILES)
def test_json_that_an_editor_has_saved_again_reads_the_same(real_files, kind, encoding):
    escaped = json.dumps(json.loads((real_files / FILES[kind]).read_bytes()))
    text = escaped.replace(" the ", " thé ")
    clean = import_formats.read(text.encode(), "File").summary()
    assert import_formats.read(text.encode(encoding), "File").summary() == clean
