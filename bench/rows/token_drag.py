"""Dragging a token that carries a torch across a large lit map, in a crowded fight."""

import random
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from bench import scenes
from bench.desk import frame, paint, pane_of, window_on
from bench.rows.map_window import large_map
from bench.table import Row, frame_rows
from narrator_desk.campaign import fights
from narrator_desk.campaign.map import token_edits
from narrator_desk.grid.light_types import Light
from narrator_desk.grid.tiles import Box, centre
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.features.map.canvas import Canvas
from narrator_desk.ui.features.map.pane import MapPane

DRAGS, STEPS, CREATURES = 20, 16, 40
_ARENA = Box(112, 117, 26, 16)
_LEFT = Qt.MouseButton.LeftButton


def rows() -> Iterator[Row]:
    map = large_map()
    for system in SYSTEMS.values():
        with window_on([*scenes.fight_of(system, CREATURES), map]) as window:
            pane = pane_of(window, "map", MapPane)
            window.desk.do("Place", partial(_scatter, map=map.id))
            paint()
            pane.board.look(Camera().centred(_ARENA.centre, pane.canvas.size()))
            chance = random.Random(1)
            drags = [_drag(pane.canvas, chance) for _ in range(DRAGS)]
        steps = [step for drag in drags for step in drag[:-1]]
        yield from frame_rows(f"Token drag, {system.name}, 250x250", steps)
        yield from frame_rows(f"Token drop, {system.name}, 250x250", [each[-1] for each in drags])


def _scatter(draft: Draft, map: Id) -> None:
    fight = fights.require_running(draft)
    ids = fight.fighting()
    places = random.Random(1).sample(list(_ARENA.tiles()), len(ids))
    token_edits.put(draft, map, dict(zip(ids, places, strict=True)))
    token_edits.play_on(draft, map)
    token_edits.give_light(draft, draft.campaign.party_order, Light(0, 0, 3, 6))


def _drag(canvas: Canvas, chance: random.Random) -> list[float]:
    """Every step enters a new tile, and the last frame is the drop."""
    board = canvas.board
    while not canvas.scenery_layer.complete:
        canvas.repaint()
    active = fights.require_running(board.desk.documents).active
    assert active
    x, y = board.field.creatures[active].box[:2]
    across, down = (1 if x < _ARENA.centre[0] else -1), (1 if y < _ARENA.centre[1] else -1)
    way = []
    for _ in range(STEPS + 1):
        way.append(board.camera.pixel(centre((x, y))).toPoint())
        x, y = (x + across, y) if chance.random() < 0.7 else (x, y + down)
    QTest.mousePress(canvas, _LEFT, pos=way[0])
    frames = [frame(partial(QTest.mouseMove, canvas, point)) for point in way[1:]]
    frames.append(frame(partial(QTest.mouseRelease, canvas, _LEFT, pos=way[-1])))
    board.desk.do("Next turn", fights.next_turn)
    paint()
    return frames
