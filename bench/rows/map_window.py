"""Brush, pan and zoom on a large lit map in the real window, and the memory that strokes hold."""

import random
import tracemalloc
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from statistics import median

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest

from bench.desk import frame, paint, pane_of, window_on
from bench.measure import seconds
from bench.rows.light import scene
from bench.table import FRAME, Row, Within, frame_rows
from narrator_desk.campaign.map import editing
from narrator_desk.campaign.session import Session
from narrator_desk.exchange import new_campaigns
from narrator_desk.grid import paint_shapes
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.lighting import Lighting
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.model.documents import Document
from narrator_desk.model.map.battle_map import BattleMap, Lamp
from narrator_desk.model.map.ground import Ground
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.map.scenery import Scenery
from narrator_desk.ui.drawing.map.scenery_cache import SceneryCache
from narrator_desk.ui.features.map.canvas import ZOOM_STEP, Canvas
from narrator_desk.ui.features.map.pane import MapPane
from narrator_desk.ui.features.map.tools.brush import Brush
from narrator_desk.ui.features.map.tools.brush_contents import GroundPaint

STEPS = 60
_LEFT = Qt.MouseButton.LeftButton


def rows() -> Iterator[Row]:
    map = large_map()
    with window_on(campaign_with(map)) as window:
        pane = pane_of(window, "map", MapPane)
        pane.board.open(map.id)
        for work, gesture in (
            ("Brush step", partial(_brush, ground=Ground.WATER)),
            ("Brush step in rock", partial(_brush, ground=Ground.ROCK)),
            ("Pan", _pan),
            ("Zoom", _zoom),
        ):
            pane.board.look(Camera().centred(map.box.centre, pane.canvas.size()))
            paint()
            _catching_up(pane.canvas)
            yield from frame_rows(f"{work}, 250x250", gesture(pane.canvas))
    yield from _in_full_detail()
    yield Row("1,000 strokes, 500x500", _held_by_strokes(), "the limit", 50e6, Within(1), "bytes")


def large_map() -> BattleMap:
    """250×250, floored and dark, with 20,000 walls and 500 lamps."""
    map, lights = scene(250, 20_000, 500)
    return replace(
        map,
        ground=map.ground.painted(Region.filling(map.box), Ground.STONE),
        ambient=LightLevel.DARK,
        lamps=tuple(Lamp(x=light.x, y=light.y, shine=light) for light in lights),
    )


def countryside() -> BattleMap:
    """40×30 at dusk: a river, a road, a lit house and a cave."""
    map = BattleMap.blank("Bench", 40, 30)
    ground, house = map.ground, Region.filling(Box(16, 2, 12, 8))
    for region, kind in (
        (Region.filling(map.box), Ground.GRASS),
        (paint_shapes.line((0, 9), (39, 14), 2), Ground.EARTH),
        (paint_shapes.line((2, 2), (4, 16), 4), Ground.UNDERGROWTH),
        (paint_shapes.line((12, 0), (7, 19), 5), Ground.WATER),
        (paint_shapes.line((12, 0), (7, 19), 2), Ground.DEEP_WATER),
        (house, Ground.WOOD),
        (Region.filling(Box(0, 19, 40, 11)), Ground.ROCK),
        (paint_shapes.line((4, 26), (35, 23), 5), Ground.CAVE_FLOOR),
    ):
        ground = ground.painted(region, kind)
    walls = map.walls.changed(paint_shapes.outline(house))
    lamps = tuple(Lamp(x=x, y=y) for x, y in ((18.5, 4.5), (25.5, 7.5), (20.5, 24.5)))
    return replace(map, ground=ground, walls=walls, lamps=lamps, ambient=LightLevel.DIM)


def _in_full_detail() -> Iterator[Row]:
    """Filling 1920×1080, with no texture or outline made beforehand."""
    map = countryside()
    image = QImage(1920, 1080, QImage.Format.Format_RGB32)
    lighting = Lighting.of(map.sight_barriers(), map.lights())
    cache = SceneryCache(Scenery(map, lighting, signs=True), palette.VOID)

    def show(map: BattleMap) -> None:
        cache.show(Scenery(map, lighting, signs=True))
        with QPainter(image) as painter:
            cache.paint(painter, Camera(48), image.rect())

    yield Row(
        "A 40x30 map in full detail", seconds(partial(show, map)), "a frame", FRAME, Within(20)
    )
    times = []
    for y in range(2, 17, 2):
        stroke = paint_shapes.line((28, y), (36, y + 2), 2)
        map = replace(map, ground=map.ground.painted(stroke, Ground.WATER))
        times.append(seconds(partial(show, map)))
    yield Row("The same after a brush stroke", median(times), "a frame", FRAME, Within(4))


def campaign_with(map: BattleMap) -> list[Document]:
    return [*new_campaigns.sample(next(iter(SYSTEMS.values()))), map]


def _catching_up(canvas: Canvas) -> list[float]:
    """The frames that it takes to replace what was stretched or stale."""
    times = []
    while not canvas.scenery_layer.complete:
        times.append(seconds(canvas.repaint))
    return times


def frames(canvas: Canvas, gestures: Iterable[Callable[[], object]]) -> list[float]:
    """A frame for each gesture, with no rest between them, and those that follow the last."""
    return [*map(frame, gestures), *_catching_up(canvas)]


def _brush(canvas: Canvas, ground: Ground) -> list[float]:
    """Every step enters a new tile."""
    canvas.board.use(Brush)
    canvas.board.part(GroundPaint).ground = ground
    paint()
    way = [QPoint(80 + 36 * abs(step % 40 - 20), 90 + 8 * step) for step in range(STEPS)]
    press, release = (partial(act, canvas, _LEFT) for act in (QTest.mousePress, QTest.mouseRelease))
    moves = (partial(QTest.mouseMove, canvas, point) for point in way[1:])
    return frames(canvas, [partial(press, pos=way[0]), *moves, partial(release, pos=way[-1])])


def _pan(canvas: Canvas) -> list[float]:
    """1,500 pixels a second, over ground that has not been drawn."""
    return frames(canvas, [partial(canvas.pan, QPointF(-20, -15))] * 2 * STEPS)


def _zoom(canvas: Canvas) -> list[float]:
    """Out to the whole map and in again, resting after every third notch of the wheel."""
    turns = [1 / ZOOM_STEP] * 4 + [ZOOM_STEP] * 5
    return [each for turn in turns for each in frames(canvas, [partial(canvas.zoom, turn)] * 3)]


def _held_by_strokes() -> float:
    map, chance = BattleMap.blank("Bench", 500, 500), random.Random(1)
    session = Session(campaign_with(map))
    tracemalloc.start()
    for _ in range(1000):
        x, y = chance.randrange(500), chance.randrange(500)
        stroke = paint_shapes.line(
            (x, y), (x + chance.randint(-30, 30), y + chance.randint(-30, 30)), 3
        )
        ground = chance.choice(list(Ground))
        session.apply("Paint", partial(editing.paint, id=map.id, region=stroke, ground=ground))
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held
