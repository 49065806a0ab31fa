"""What is drawn, judged by its pixels."""

import io
import random
import time
from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QImage, QPainter

from narrator_desk.exchange import uvtt_import
from narrator_desk.grid import paint_shapes
from narrator_desk.grid.light_types import Light, LightLevel
from narrator_desk.grid.lighting import Lighting
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box, tile_at
from narrator_desk.grid.walls import Wall, WallKind, Walls
from narrator_desk.model.map.battle_map import BattleMap, Hazard, Lamp
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.looks import MapStyle
from narrator_desk.model.map.props import CoverGrade, Prop
from narrator_desk.ui.drawing.map import image_pyramid, light
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.map.scenery import Scenery
from narrator_desk.ui.drawing.map.scenery_cache import Deadline, SceneryCache

pytestmark = pytest.mark.usefixtures("qapp")
BLACK = QColor("black")


def floored(width, height, ground=Ground.STONE, **parts):
    map = BattleMap.blank("Test", width, height)
    return replace(map, ground=map.ground.painted(Region.filling(map.box), ground), **parts)


def lit(map, earlier=None):
    cast = earlier.lighting.updated if earlier else Lighting.of
    return Scenery(map, cast(map.sight_barriers(), map.lights()))


def sheet(width, height, colour=BLACK):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(colour)
    return image


def greys(image):
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
    return pixels[..., :3] @ np.array([0.11, 0.59, 0.3])


def light_alone(scenery, scale):
    """The light of a map on a mid-grey floor."""
    map = scenery.map
    image = sheet(map.box.width * scale, map.box.height * scale, QColor(128, 128, 128))
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        light.draw_light(painter, map, scenery.lighting, map.box)
    return greys(image)


def through(patches, camera, hurry=None, ratio=1):
    image = sheet(round(640 * ratio), round(480 * ratio))
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as painter:
        done = patches.paint(painter, camera, QRect(0, 0, 640, 480), hurry)
    return greys(image), done


@pytest.mark.parametrize("scale", [5, 41])
@pytest.mark.parametrize("seed", range(6))
def test_each_tile_centre_looks_most_like_its_level_in_the_rules(seed, scale):
    chance = random.Random(seed)

    def spot():
        return chance.uniform(0, 20), chance.uniform(0, 14)

    x, y = spot()
    shine = Light(0, 0, chance.randint(0, 4), chance.randint(5, 9), "#ffffff")
    walls = Walls().changed(Wall.between(spot(), spot()) for _ in range(3))
    map = floored(
        20, 14, ambient=LightLevel.DARK, walls=walls, lamps=(Lamp(x=x, y=y, shine=shine),)
    )
    for level in LightLevel:
        zone = Region.filling(Box(*tile_at(spot()), 2, 2))
        map = replace(map, zones=map.zones.painted(zone, level))
    plain = [light_alone(lit(floored(1, 1, ambient=level)), scale)[2, 2] for level in LightLevel]
    scenery = lit(map)
    centres = light_alone(scenery, scale)[scale // 2 :: scale, scale // 2 :: scale]
    levels = scenery.lighting.levels(map.ambient, map.zones)
    error = np.abs(centres - np.take(plain, levels - 1))
    # A centre that lies on a radius or on a shadow's edge is halfway between two levels.
    wrong = error > np.abs(centres[..., None] - plain).min(axis=2) + 8
    assert not wrong.any()


def test_no_pixel_of_light_leaves_a_sealed_room():
    walls = Walls().changed(
        [*paint_shapes.outline(Region.filling(Box(2, 2, 4, 4))), Wall(6, 6, 8, 8)]
    )
    dark = floored(9, 9, ambient=LightLevel.DARK, walls=walls)
    for x, y in (2.5, 2.5), (5.5, 5.5), (2, 2), (2, 4.3):
        glow = light_alone(lit(replace(dark, lamps=(Lamp(x=x, y=y),))), 20)
        glow -= light_alone(lit(dark), 20)
        assert glow[40:120, 40:120].min() > 0
        glow[40:120, 40:120] = 0
        assert glow.max() <= 1


def test_grounds_differ_in_their_marks_and_not_only_in_colour():
    def marks(ground):
        lit(floored(4, 4, ground)).draw(image := sheet(160, 160), Camera(40))
        return greys(image).reshape(4, 40, 4, 40)[:, 4:-4, :, 4:-4].ravel()

    for a, b in combinations(map(marks, list(Ground)[1:]), 2):
        assert abs(np.corrcoef(a, b)[0, 1]) < 0.4


@pytest.mark.parametrize("style", MapStyle)
@pytest.mark.parametrize("ratio", [1, 1.5])
def test_redrawing_only_what_changed_gives_the_same_picture_as_drawing_afresh(ratio, style):
    door, camera = Wall(9, 4, 9, 6, WallKind.DOOR), Camera(23.3, -11, 7)
    walls = Walls().changed([door, Wall(9, 0, 9, 4), Wall(9, 6, 12, 15)])
    lamps = Lamp(x=6.5, y=5.5), Lamp(x=14, y=9)
    scenery = lit(floored(26, 18, ambient=LightLevel.DARK, walls=walls, lamps=lamps, style=style))
    patches, map = SceneryCache(scenery, BLACK), scenery.map
    through(patches, camera, ratio=ratio)
    for change in (
        {"walls": walls.changed([replace(door, open=True)])},
        {"ground": map.ground.painted(paint_shapes.line((12, 5), (16, 7)), Ground.ROCK)},
        {"zones": map.zones.painted(Region.of([(20, 3)]), LightLevel.BLINDING)},
        {"lamps": (replace(lamps[0], x=3.2), lamps[1])},
        {"props": (Prop(x=7, y=7, name="", grade=CoverGrade.FULL, width=3),)},
        {"hazards": (Hazard(name="").covering(frozenset(Box(6, 9, 5, 2).tiles())),)},
        {"hazards": (), "props": (), "walls": Walls()},
        {"moonlit": True},
        {"ambient": LightLevel.DIM},
    ):
        scenery = lit(replace(scenery.map, **change), scenery)
        patches.show(scenery)
        afresh, _ = through(SceneryCache(scenery, BLACK), camera, ratio=ratio)
        # A dash or a hairline may round to the next pixel when it is drawn from another start.
        assert (np.abs(through(patches, camera, ratio=ratio)[0] - afresh) > 12).sum() < 20, change


def test_after_a_zoom_the_old_picture_stands_in_but_never_that_of_another_map():
    patches, rush = SceneryCache(lit(floored(40, 40, Ground.SAND)), BLACK), Deadline(0, (0, 0))
    through(patches, Camera(20))
    stretched, done = through(patches, Camera(30), rush)
    assert (done, stretched[20:, 20:].min() > 90) == (False, True)
    patches.show(lit(floored(40, 40, Ground.CHASM)))
    other, done = through(patches, Camera(30), rush)
    assert (done, other.max() < 90) == (True, True)


def test_a_9000_pixel_picture_loads():
    Image.new("L", (9000, 9000), 200).save(data := io.BytesIO(), "JPEG")
    levels = image_pyramid.decode(data.getvalue()).levels
    assert (levels[0].size, levels[-1].size) == ((9000, 9000), (141, 141))


def test_an_imported_map_with_no_lights_is_not_black(real_files):
    data = (real_files / "maps" / "dd03_no_walls_webp.dd2vtt").read_bytes()
    read = uvtt_import.read(data, "Island", lambda share: None)
    scenery = Scenery(read.map, lit(read.map).lighting, image_pyramid.decode(read.image))
    scenery.draw(image := sheet(160, 160), Camera(20))
    assert greys(image).mean() > 60


@pytest.mark.parametrize("count", [200, 2000])
def test_walls_that_cross_the_whole_map_are_drawn_quickly(count):
    """With round ends, 200 of these took over ten seconds."""
    chance, map = random.Random(1), BattleMap.blank("Thicket", 200, 10)
    spans = (((0, chance.uniform(1, 4)), (200, chance.uniform(5, 9))) for _ in range(count))
    walled = replace(map, walls=Walls().changed(Wall.between(*span) for span in spans))
    scenery = Scenery(walled, lit(map).lighting)
    image = QImage(8000, 400, QImage.Format.Format_RGB32)
    start = time.process_time()
    scenery.draw(image, Camera(40, 0, 0))
    assert time.process_time() - start < 3
    assert image.pixelColor(4000, 190).value() > 2 * image.pixelColor(4020, 20).value()
