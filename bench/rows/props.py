"""A map full of props in the real window: drawing it, dragging one, scattering and the palette."""

import math
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

from bench.desk import frame, paint, pane_of, window_on
from bench.rows.map_window import campaign_with, frames
from bench.table import FRAME, Row, Within, frame_rows
from narrator_desk.campaign.map.prop_edits import Scattering
from narrator_desk.grid.region import Region
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.prop_kinds import prop_sets
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.features.map.canvas import ZOOM_STEP, Canvas
from narrator_desk.ui.features.map.pane import MapPane
from narrator_desk.ui.features.map.play.select_tool import SelectTool
from narrator_desk.ui.features.map.props.tools import PropTool, ScatterTool

_LEFT = Qt.MouseButton.LeftButton


def rows() -> Iterator[Row]:
    map = _wood()
    with window_on(campaign_with(map)) as window:
        pane = pane_of(window, "map", MapPane)
        board, canvas = pane.board, pane.canvas
        board.open(map.id)
        board.look(Camera().centred(map.box.centre, canvas.size()))
        paint()
        frames(canvas, ())
        opening = frame(partial(board.use, PropTool))
        yield Row("Opening the palette of props", opening, "a frame", FRAME, Within(15))
        board.use(SelectTool)
        tree = min(map.obstacles, key=lambda each: math.dist(each.box.centre, (46, 47)))
        start = board.camera.pixel(tree.box.centre).toPoint()
        yield from frame_rows("Dragging a prop, among 1,000", _drag(canvas, start))
        board.use(ScatterTool)
        yield from frame_rows("Scatter step, among 1,000 props", _drag(canvas, start))
        pans = [partial(canvas.pan, QPointF(-12, -9))] * 60
        yield from frame_rows("Pan over a wood", frames(canvas, pans))
        turns = [1 / ZOOM_STEP] * 6 + [ZOOM_STEP] * 9
        zooms = (frames(canvas, [partial(canvas.zoom, turn)]) for turn in turns)
        yield from frame_rows("Zoom over a wood", [each for zoom in zooms for each in zoom])


def _wood() -> BattleMap:
    map = BattleMap.blank("Wood", 100, 100)
    map = replace(map, ground=map.ground.painted(Region.filling(map.box), Ground.GRASS))
    mix = next(each for each in prop_sets() if each.mix).props()
    scattering = Scattering(Battlefield(map, {}), mix, Ground.GRASS, 0.25, seed=1)
    scattering.spread(map.box.tiles())
    return replace(map, props=tuple(scattering.props[:1000]))


def _drag(canvas: Canvas, start: QPoint) -> list[float]:
    way = [start + QPoint(360 - 36 * abs(step % 20 - 10), 4 * step) for step in range(40)]
    press, release = (partial(act, canvas, _LEFT) for act in (QTest.mousePress, QTest.mouseRelease))
    moves = (partial(QTest.mouseMove, canvas, point) for point in way[1:])
    return frames(canvas, [partial(press, pos=way[0]), *moves, partial(release, pos=way[-1])])
