import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage

from narrator_desk.model.map.prop_kinds import new_prop, prop_kinds
from narrator_desk.ui.drawing.map.props.sprites import Appearance, no_assets, sprite


def drawn(prop, scale=32, ink=False):
    return sprite(Appearance.of(prop, ink), scale, no_assets)[0]


@pytest.mark.parametrize("ink", [False, True])
def test_every_prop_has_a_picture_of_its_own_that_is_not_cut_off(qapp, ink):
    seen = set()
    for look in prop_kinds():
        image = drawn(new_prop(look), ink=ink).convertToFormat(QImage.Format.Format_Alpha8)
        columns, rows = range(image.width()), range(image.height())
        rim = [(x, y) for x in columns for y in (0, rows[-1])]
        rim += [(x, y) for y in rows for x in (0, columns[-1])]
        assert max(image.pixelColor(*spot).alpha() for spot in rim) < 24, look
        seen.add(bytes(drawn(new_prop(look), ink=ink).constBits()))
    assert len(seen) == len(prop_kinds()) >= 60


def test_a_prop_is_drawn_once_for_each_size(qapp):
    here, there = new_prop("bed", 1, 1), new_prop("bed", 7, 3)
    assert drawn(here, 41) is drawn(replace(there, name="Mimic"), 41)
    assert drawn(here, 41) is not drawn(here, 42)


def test_a_lost_picture_and_an_unknown_look_are_drawn_as_plain_cover(qapp):
    crate = new_prop("crate")
    assert drawn(replace(crate, look="", picture="lost.png")) == drawn(crate)
    assert drawn(replace(crate, look="from a later desk")) == drawn(crate)
