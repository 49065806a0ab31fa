"""The desk's frames with the player screen open at 3840×2160, and that screen's own."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from msgspec import structs
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from bench import scenes
from bench.desk import frame, paint, pane_of, window_on
from bench.rows.map_window import large_map
from bench.table import Row, Within, frame_rows
from narrator_desk.campaign import fights, outcome_edits
from narrator_desk.campaign.map import token_edits
from narrator_desk.campaign.players.public_types import PublicMove, PublicStep, PublicUse
from narrator_desk.campaign.session import Session
from narrator_desk.grid.tiles import Tile, centre
from narrator_desk.model.documents import Document
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Damage
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.rules.system import RuleSystem
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.player_screen.slide import Motion
from narrator_desk.ui.features.fight.encounter_commands import next_turn
from narrator_desk.ui.features.map.pane import MapPane
from narrator_desk.ui.features.player_screen.live_screen import LiveScreen
from narrator_desk.ui.shell.window import Window

TURNS, DRAGS, STEPS = 40, 12, 5
_LEFT, _FREELY = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.AltModifier
_START = 110, 120


def rows() -> Iterator[Row]:
    for creatures in 8, 100:
        with window_on(fight_on(large_map(), SYSTEMS["mythlight"], creatures)) as window:
            live_screen, scene = show_players(window), f"4K players, {creatures}"
            yield from _turns(window, live_screen, scene)
            steps, drops = drags(window, live_screen, DRAGS)
            yield from frame_rows(f"Token drag, {scene}", steps)
            yield from four_frames(f"Drop shown, {scene}", drops)
            yield from _motion(window, live_screen, scene)
            window.desk.players.close()


def show_players(window: Window, width: int = 3840, height: int = 2160) -> LiveScreen:
    players = window.desk.players
    players.show(None)
    assert isinstance(players.live_screen, LiveScreen)
    players.live_screen.window.showNormal()
    players.live_screen.window.resize(width, height)
    paint()
    _their_frame(players.live_screen)
    return players.live_screen


def fight_on(map: BattleMap, system: RuleSystem, creatures: int) -> list[Document]:
    session = Session([*scenes.fight_of(system, creatures), map])

    def lay_out(draft: Draft) -> None:
        fight = fights.require_running(draft)
        x, y = _START
        places = {id: (x + n % 10 * 2, y + n // 10 * 2) for n, id in enumerate(fight.fighting())}
        token_edits.play_on(draft, map.id)
        token_edits.put(draft, map.id, places)

    session.apply("Lay out", lay_out)
    return list(session.documents)


def _their_frame(live_screen: LiveScreen) -> float:
    return frame(live_screen.catch_up)


def both_frames(live_screen: LiveScreen, gesture: Callable[[], object]) -> tuple[float, float]:
    """The narrator's frame, and then the players', which follows it."""
    return frame(gesture), _their_frame(live_screen)


def _turns(window: Window, live_screen: LiveScreen, scene: str) -> Iterator[Row]:
    frames = [both_frames(live_screen, partial(next_turn, window.desk)) for _ in range(TURNS)]
    yield from frame_rows(f"Next turn, {scene}", [ours for ours, _ in frames])
    yield from four_frames(f"Turn shown, {scene}", list(map(sum, frames)))


def _motion(window: Window, live_screen: LiveScreen, scene: str) -> Iterator[Row]:
    """A hit on the first in the order, and each frame that shows it with a slide and a flash."""
    desk = window.desk
    first = fights.require_running(desk.documents).fighting()[:1]
    hit = partial(desk.do, "Hit", lambda draft: outcome_edits.apply(draft, first, Damage(1)))
    yield from four_frames(
        f"Hit shown, {scene}", [sum(both_frames(live_screen, hit)) for _ in range(6)]
    )
    game, motion = live_screen.game, live_screen.clock.motion
    assert game.map
    assert motion
    live_screen.clock.stop()
    token = next(each for each in game.map.tokens if each.box == motion.step.effects[0].box)
    path = tuple((token.box.x + back, token.box.y) for back in reversed(range(STEPS + 1)))
    flash = PublicUse(token.creature, "Fireball", tuple(token.box.grown(2).tiles()))
    step = PublicStep((PublicMove(token, path),), (flash,), motion.step.effects)
    slides = (structs.replace(game, motion=Motion(step, n / 50)) for n in range(60))
    frames = [frame(partial(live_screen.put, slide)) for slide in slides]
    yield from frame_rows(f"Frame of motion, {scene}", frames)


def drags(window: Window, live_screen: LiveScreen, count: int) -> tuple[list[float], list[float]]:
    """A character goes west, into places that the party has not seen."""
    pane = pane_of(window, "map", MapPane)
    board, canvas = pane.board, pane.canvas
    steps, drops = [], []

    def pixel(tile: Tile) -> QPoint:
        return board.camera.pixel(centre(tile)).toPoint()

    for drag in range(count):
        x, y = _START[0] - drag * STEPS, _START[1]
        board.look(Camera().centred((x, y), canvas.size()))
        paint()
        while not canvas.scenery_layer.complete:
            canvas.repaint()
        QTest.mousePress(canvas, _LEFT, pos=pixel((x, y)))
        way = [pixel((x - step, y)) for step in range(1, STEPS + 1)]
        steps += [frame(partial(QTest.mouseMove, canvas, point)) for point in way]
        drop = partial(QTest.mouseRelease, canvas, _LEFT, _FREELY, way[-1])
        drops.append(sum(both_frames(live_screen, drop)))
        assert board.field.at(centre((x - STEPS, y))), "the token did not move"
    return steps, drops


def four_frames(work: str, samples: list[float]) -> list[Row]:
    """From the gesture to the players' picture."""
    return [replace(row, target=Within(4)) for row in frame_rows(work, samples)]
