"""Ann looks out of a window. The wedge that she sees crosses tiles that she does not know."""

import io

import pytest
from PIL import Image

from narrator_desk.campaign.map import editing
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import WallKind
from narrator_desk.model.map.battle_map import Background, Hazard
from narrator_desk.model.map.fog import FogLevel
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.props import Prop
from narrator_desk.ui.core.exports import Version
from tests.fixtures.crypt import tiles, view
from tests.ui.features.sharing.test_secret_rooms import ROOM, Site, differing

pytestmark = pytest.mark.usefixtures("qapp")


def at_the_window(folder, *way):
    site = Site(folder)
    site.paint(site.map.box, Ground.SAND)
    site.room(ROOM)
    site.build((5, 3), (5, 4), kind=WallKind.WINDOW)
    for tile in way:
        site.stand(tile)
    return site


def known(site):
    seen = view(site.fight)
    return tiles(seen) | tiles(seen, FogLevel.REMEMBERED)


@pytest.mark.parametrize("way", [[(2, 1)], [(2, 1), (1, 5)]])
def test_the_line_of_sight_shows_all_along_now_and_when_it_is_remembered(tmp_path, way):
    site = at_the_window(tmp_path, *way)
    picture = Image.open(io.BytesIO(site.file("map.png", Version.SEEN))).convert("L")
    line = [(5 + 2.5 * n / 10, 3.5 + 2 * n / 10) for n in range(2, 22)]
    assert {(int(x), int(y)) for x, y in line} - known(site)
    top = min(y for _, y in known(site)) - 1
    assert min(picture.getpixel((x * 100, (y - top) * 100)) for x, y in line) > 70


@pytest.mark.parametrize("pictured", [False, True])
@pytest.mark.parametrize("way", [[(1, 1)], [(1, 5), (3, 2)]])
def test_a_wedge_shows_nothing_of_the_tiles_that_it_clips(tmp_path, way, pictured):
    site, twin = (at_the_window(tmp_path, *way) for _ in range(2))
    unknown = set(site.map.box.tiles()) - known(site)
    for each, colour in ((site, "red"), (twin, "blue")) if pictured else ():
        art, file = Image.new("RGB", (1600, 900), "grey"), io.BytesIO()
        for x, y in unknown:
            art.paste(colour, (x * 100 + 6, y * 100 + 6, x * 100 + 94, y * 100 + 94))
        art.save(file, "PNG")
        each.lay(Background("art.png", art.size, (100, 100)), file.getvalue())
    twin.do(editing.paint, Region.of(unknown), Ground.CHASM)
    twin.do(editing.paint_light, Region.of(unknown), LightLevel.DARK)
    twin.do(editing.place_feature, Hazard(name="Pit", revealed=True).covering(frozenset(unknown)))
    for x, y in (each for each in unknown if Box(5, 2, 5, 5).holds(each)):
        twin.do(editing.place_feature, Prop(x=x, y=y, name="Barrel", look="barrel"))
    assert [each for each in differing(site, twin) if each[0] is not Version.PLAYERS] == []
