"""Natural ground, the time of day and the ink style."""

import random
from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box, centre
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.illumination import illuminate
from narrator_desk.model.map.looks import MapStyle, TimeOfDay
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.map.ground import footing, outlines
from narrator_desk.ui.drawing.map.scenery_cache import Deadline, SceneryCache
from tests.ui.features.map.test_drawing import BLACK, floored, greys, lit, sheet, through

pytestmark = pytest.mark.usefixtures("qapp")


def kinds_on_top(map, points):
    image, found = sheet(8, 8), {}
    with QPainter(image) as painter:
        for patch in outlines.patches(painter, map.ground, map.box):
            shapes = [(kind, strip) for kind, strip in patch.under]
            shapes += [(k, s if k in outlines.BUILT else s.path()) for k, s in patch.layers]
            for point in filter(patch.box.holds, points):
                found[point] = [kind for kind, s in shapes if s.contains(QPointF(*point))][-1]
    return [found[point] for point in points]


@pytest.mark.parametrize("seed", range(8))
def test_the_centre_of_a_tile_always_shows_its_own_ground(seed):
    chance, map = random.Random(seed), floored(20, 18)
    kinds = chance.sample(list(Ground)[1:], 2 + seed)
    values = np.array([chance.choices(kinds, k=20) for _ in range(18)], np.uint8)
    map = replace(map, ground=map.ground.painted(Region.filling(map.box), values))
    tiles = list(map.box.tiles())
    assert kinds_on_top(map, [centre(e) for e in tiles]) == [map.ground_at(e) for e in tiles]


@pytest.mark.parametrize(("laid", "corner"), [(Ground.WATER, Ground.GRASS), (Ground.WOOD,) * 2])
def test_a_pond_has_round_corners_and_a_floor_square_ones(laid, corner):
    map = floored(9, 9, Ground.GRASS)
    map = replace(map, ground=map.ground.painted(Region.filling(Box(3, 3, 3, 3)), laid))
    assert kinds_on_top(map, [(3.03, 3.03), (5.97, 5.97)]) == [corner] * 2


def test_lava_lights_the_dark_and_a_sea_of_it_has_few_lights():
    map = replace(floored(12, 6), ambient=LightLevel.DARK)
    map = replace(map, ground=map.ground.painted(Region.filling(Box(2, 2)), Ground.LAVA))
    levels = illuminate(Battlefield(map, {})).levels[2]
    assert levels[[3, 5, 7]].tolist() == [LightLevel.VISIBLE, LightLevel.DIM, LightLevel.DARK]
    sea = replace(floored(100, 100, Ground.LAVA), ambient=LightLevel.DARK)
    assert len(sea.lights()) <= 400
    assert illuminate(Battlefield(sea, {})).levels.min() == LightLevel.VISIBLE


def test_a_river_has_no_bank_where_the_known_map_ends():
    whole = floored(12, 6, Ground.WATER)
    part = replace(whole, ground=whole.ground.painted(Region.filling(Box(6, 0, 6, 6)), 0))
    pictures = sheet(238, 240), sheet(238, 240)
    for map, picture in zip((whole, part), pictures, strict=True):
        lit(map).draw(picture, Camera(40))
    assert pictures[0] == pictures[1]


def test_each_footing_has_a_sign_of_its_own():
    def sign(ground):
        image = sheet(40, 40)
        with QPainter(image) as painter:
            painter.scale(40, 40)
            footing.draw_footing(painter, floored(1, 1, ground).ground, Box(0, 0))
        return greys(image).tobytes()

    for a, b in combinations(set(Ground) - {Ground.ROCK}, 2):
        assert (sign(a) == sign(b)) == (a.footing is b.footing), (a, b)


def test_the_first_frame_is_flat_and_the_detail_follows():
    scenery, camera = lit(floored(20, 15, Ground.RUBBLE)), Camera(32)
    cache, rush = SceneryCache(scenery, BLACK), Deadline(0, (0, 0))
    first, done = through(cache, camera, rush)
    assert (done, np.ptp(first[4:28, 4:28])) == (False, 0)
    while not done:
        last, done = through(cache, camera, rush)
    assert np.ptp(last[4:28, 4:28]) > 30
    assert np.abs(last - through(SceneryCache(scenery, BLACK), camera)[0]).mean() < 0.5


def test_one_click_sets_the_time_of_day_and_undoes(painter, narrator):
    painter.take("P")
    levels = {"Dusk": "DIM", "Night": "DARK", "Underground": "DARK", "Day": "VISIBLE"}
    for name, level in levels.items():
        before = painter.picture()
        narrator.click(name)
        assert (painter.map.time.label, painter.map.ambient) == (name, LightLevel[level])
        assert painter.picture() != before
    narrator.desk.undo()
    assert painter.map.time is TimeOfDay.UNDERGROUND


def test_a_map_is_drawn_in_ink_and_in_colour_again(painter, narrator):
    def middle():
        return painter.picture().pixelColor(painter.pixel((9, 9))).lightness()

    narrator.order("draw the map in ink")
    assert (painter.map.style, middle() > 240) == (MapStyle.INK, True)
    narrator.order("draw the map in colour")
    assert (painter.map.style, middle() < 60) == (MapStyle.PAINTED, True)
