"""The rock at the edge of a floor. Sight stops at its face, so its tiles are never seen."""

import numpy as np
from numpy.typing import NDArray

from narrator_desk.grid.barriers import STEPS, Barriers
from narrator_desk.grid.region import Mask, Region, moved
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.walls import Walls
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.ground import Ground


def beyond(map: BattleMap, floor: Mask, walled: NDArray[np.uint8]) -> tuple[Mask, Mask]:
    """Where a floor ends at no known wall: the tiles that seem to be rock, and those that do not.

    A secret door in rock seems to be rock. `walled` is the `closed_steps` of the known walls.
    """
    shut = map.movement_barriers().closed_steps
    rock, reached = np.zeros_like(floor), np.zeros_like(floor)
    for bit, step in enumerate(STEPS[:4]):
        bare_edge = floor & (walled >> bit & 1 == 0)
        reached |= moved(bare_edge, *step)
        rock |= moved(bare_edge & (shut >> bit & 1 == 1), *step)
    rock |= reached & map.solid()
    return rock, reached & ~rock


def with_corners(rock: Mask, floor: Mask) -> Mask:
    """Also the tile in each corner of the floor that has rock on both sides."""
    corners = (moved(floor, x, y) & moved(rock, x, 0) & moved(rock, 0, y) for x, y in STEPS[4:])
    found: Mask = np.any([rock, *corners], axis=0)
    return found


def remembered(ground: Layer, walls: Walls, map: BattleMap, watched: Region, known: Mask) -> Layer:
    """The ground that players recall, with the rock round the tiles that they now look at."""
    if map.background or not map.solid()[watched.box.grown(2).overlap(map.box).slices].any():
        return ground
    floor = watched.over(map.box) & ~map.solid()
    rock, gaps = beyond(map, floor, Barriers.to_movement(walls, map.box).closed_steps)
    was_rock = ground.array() == Ground.ROCK
    rock = with_corners(rock & ~known, floor) & ~gaps
    for tiles, value in (rock & ~was_rock, Ground.ROCK), (gaps & was_rock, Ground.NOTHING):
        if len(changed := Region(map.box, tiles & ~known).trimmed()):
            ground = ground.painted(changed, value)
    return ground


def shown(recalled: NDArray[np.uint8], known: Mask) -> Mask:
    """The recalled rock that touches a known floor."""
    rock: Mask = recalled == Ground.ROCK
    if not rock.any():
        return rock
    floor = known & ~rock
    touching: Mask = np.any([moved(floor, *step) for step in STEPS], axis=0)
    return rock & ~known & touching
