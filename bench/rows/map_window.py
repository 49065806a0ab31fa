"""Brush, pan and zoom on a large lit map in the real window, and the memory that strokes hold."""

import random
import tracemalloc
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

from bench.desk import frame, paint, pane_of, window_on
from bench.measure import seconds
from bench.rows.light import scene
from bench.table import Row, Within, frame_rows
from narrator_desk.campaign.map import editing
from narrator_desk.campaign.session import Session
from narrator_desk.exchange import new_campaigns
from narrator_desk.grid import paint_shapes
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.model.documents import Document
from narrator_desk.model.map.battle_map import BattleMap, Lamp
from narrator_desk.model.map.ground import Ground
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.features.map.canvas import ZOOM_STEP, Canvas
from narrator_desk.ui.features.map.pane import MapPane
from narrator_desk.ui.features.map.tools.brush import Brush
from narrator_desk.ui.features.map.tools.brush_contents import GroundPaint

STEPS = 60
_LEFT = Qt.MouseButton.LeftButton


def rows() -> Iterator[Row]:
    map = large_map()
    with window_on(_campaign(map)) as window:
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


def _campaign(map: BattleMap) -> list[Document]:
    return [*new_campaigns.sample(next(iter(SYSTEMS.values()))), map]


def _catching_up(canvas: Canvas) -> list[float]:
    """The frames that it takes to replace what was stretched or stale."""
    frames = []
    while not canvas.scenery_layer.complete:
        frames.append(seconds(canvas.repaint))
    return frames


def _frames(canvas: Canvas, gestures: Iterable[Callable[[], object]]) -> list[float]:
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
    return _frames(canvas, [partial(press, pos=way[0]), *moves, partial(release, pos=way[-1])])


def _pan(canvas: Canvas) -> list[float]:
    """1,500 pixels a second, over ground that has not been drawn."""
    return _frames(canvas, [partial(canvas.pan, QPointF(-20, -15))] * 2 * STEPS)


def _zoom(canvas: Canvas) -> list[float]:
    """Out to the whole map and in again, resting after every third notch of the wheel."""
    turns = [1 / ZOOM_STEP] * 4 + [ZOOM_STEP] * 5
    return [each for turn in turns for each in _frames(canvas, [partial(canvas.zoom, turn)] * 3)]


def _held_by_strokes() -> float:
    map, chance = BattleMap.blank("Bench", 500, 500), random.Random(1)
    session = Session(_campaign(map))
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
