"""A colour is written down in the theme or in the map's palette, and nowhere else."""

import re
from pathlib import Path

import pytest

import narrator_desk.ui

UI = Path(narrator_desk.ui.__file__).parent
HOMES = UI / "kit/theme.py", UI / "drawing/map/palette.py"
# The colours on offer for a lamp are not the desk's look: the one chosen is stored in the map.
HOMES += (UI / "features/map/tools/lamp.py",)
COLOUR = re.compile(
    r"""#[0-9a-fA-F]{6}|["']#[0-9a-fA-F]{3}["']|(?<![.\w])rgba?\(\d|QColorConstants"""
    r"""|(?:QColor(?:\.from\w+)?|faded|setPen|setBrush|mkPen)\(\s*["'\d]"""
    r"|GlobalColor\.(?!transparent)|(?:color|background): *(?!none|transparent)[a-z]"
)


@pytest.mark.parametrize(
    "code", ['"#a4a4aa"', "QColor(0, 0, 0, 9)", 'faded("white", 1)', "Qt.GlobalColor.red"]
)
def test_each_way_of_writing_a_colour_is_noticed(code):
    assert COLOUR.search(code)


def test_no_other_file_writes_a_colour():
    sources = {path: path.read_text("utf-8") for path in UI.rglob("*.py") if path not in HOMES}
    assert {path: found for path in sources if (found := COLOUR.findall(sources[path]))} == {}
