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
from narrator_desk.campaign import fights, outcome_edits
from narrator_desk.campaign.map import token_edits
from narrator_desk.grid.light_types import Light
from narrator_desk.grid.tiles import Box, centre
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import GiveCondition
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules.engine import triggers
from narrator_desk.rules.engine.interface import RuleSource, Use
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.features.map.canvas import Canvas
from narrator_desk.ui.features.map.pane import MapPane

DRAGS, STEPS, CREATURES = 20, 16, 40
_ARENA = Box(112, 117, 26, 16)
_LEFT = Qt.MouseButton.LeftButton


def rows() -> Iterator[Row]:
    map = large_map()
    plain = ((system, False) for system in SYSTEMS.values())
    for system, busy in *plain, (SYSTEMS["mythlight"], True):
        scene = f"{system.name}, 250x250" + (", auras and zones" if busy else "")
        with window_on([*scenes.fight_of(system, CREATURES), map]) as window:
            pane = pane_of(window, "map", MapPane)
            window.desk.do("Place", partial(_scatter, map=map.id))
            if busy:
                window.desk.do("Cast", _auras_and_zones)
            paint()
            pane.board.look(Camera().centred(_ARENA.centre, pane.canvas.size()))
            chance = random.Random(1)
            drags = [_drag(pane.canvas, chance) for _ in range(DRAGS)]
        steps = [step for drag in drags for step in drag[:-1]]
        yield from frame_rows(f"Token drag, {scene}", steps)
        yield from frame_rows(f"Token drop, {scene}", [each[-1] for each in drags])


def _scatter(draft: Draft, map: Id) -> None:
    fight = fights.require_running(draft)
    ids = fight.fighting()
    places = random.Random(1).sample(list(_ARENA.tiles()), len(ids))
    token_edits.put(draft, map, dict(zip(ids, places, strict=True)))
    token_edits.play_on(draft, map)
    token_edits.give_light(draft, draft.campaign.party_order, Light(0, 0, 3, 6))


def _auras_and_zones(draft: Draft) -> None:
    """One creature in four has an aura, and one in eight has laid a zone that follows it."""
    ids, ward = fights.require_running(draft).fighting(), r.Modify("armor")
    aura = GiveCondition("Ward", rules=(r.Rule(to="allies within 2", do=(ward,)),))
    outcome_edits.apply(draft, ids[::4], aura)
    zone = r.LayZone((r.always(ward),), size=2, follows=True)
    for id in ids[1::8]:
        triggers.use(draft, id, RuleSource("mist", "Mist", (r.on(Moment.USED, zone),)), Use((id,)))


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
