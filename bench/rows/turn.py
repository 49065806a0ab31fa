"""Next turn, an attack and undo, through the real window, with the players' screen open."""

import random
from collections.abc import Iterator
from functools import partial

from bench import scenes
from bench.desk import window_on
from bench.rows.player_screen import both_frames, four_frames, show_players
from bench.table import Row, frame_rows
from narrator_desk.campaign import fights
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.rules.system import RuleSystem
from narrator_desk.ui.core.desk import ActionKey
from narrator_desk.ui.features.fight.encounter_commands import next_turn

TURNS = 40


def rows() -> Iterator[Row]:
    for system in SYSTEMS.values():
        for creatures in 8, 100:
            yield from _fight(system, creatures)


def _fight(system: RuleSystem, creatures: int) -> Iterator[Row]:
    """An attack is three gestures, each a frame of its own: aim, roll and apply."""
    turns: list[tuple[float, float]] = []
    attacks: list[tuple[float, float]] = []
    undos: list[tuple[float, float]] = []
    chance, scene = random.Random(2), f"{system.name}, {creatures}"
    with window_on(scenes.with_live_traits(system, scenes.fight_of(system, creatures))) as window:
        desk = window.desk
        timed = partial(both_frames, show_players(window, 1920, 1080))
        confirm = partial(desk.press, ActionKey.CONFIRM)
        for _ in range(TURNS):
            turns.append(timed(partial(next_turn, desk)))
            fight, steps = fights.require_running(desk.documents), len(desk.session.done)
            target = chance.choice([id for id in fight.fighting() if id != fight.active])
            attacks += timed(partial(desk.select, [target])), timed(confirm), timed(confirm)
            if len(desk.session.done) > steps:
                undos.append(timed(desk.undo))
    for work, frames in ("Next turn", turns), ("Attack", attacks), ("Undo", undos):
        yield from frame_rows(f"{work}, {scene}", [ours for ours, _ in frames])
    yield from four_frames(f"Turn shown, {scene}", list(map(sum, turns)))
