"""Where the party can walk without finding a secret door."""

from collections.abc import Iterable, Sequence

import numpy as np
from msgspec.structs import replace

from narrator_desk.campaign.players.party_sight import PartySight
from narrator_desk.grid.barriers import Barriers
from narrator_desk.grid.paint_shapes import flood
from narrator_desk.grid.region import Mask
from narrator_desk.grid.tiles import Box, Tile, centre
from narrator_desk.grid.walls import Wall, WallKind, Walls
from narrator_desk.model.documents import Documents
from narrator_desk.model.encounters import current_encounter
from narrator_desk.model.map.battle_map import BattleMap

BARRING = WallKind.WALL, WallKind.SECRET, WallKind.WINDOW
"""Any other kind is a way on that the players can see, whether or not they can open it yet."""


def starts_on(documents: Documents, map: BattleMap) -> tuple[Tile, ...]:
    """The entrances, and where the party stands."""
    party = PartySight.of(documents, current_encounter(documents), map).outlook.viewers
    tiles = [*((each.x, each.y) for each in map.entrances), *(box[:2] for box in party)]
    return tuple((x, y) for x, y in tiles if map.box.holds((x, y)) and not map.solid()[y, x])


def reachable(map: BattleMap, starts: Sequence[Tile]) -> Mask:
    """The ground outside the rooms is left out, unless a start is on it."""
    painted, floor = map.ground.array() > 0, ~map.solid()
    on_paint = not map.background and any(painted[y, x] for x, y in starts)
    outside = _outside(map, whole_rim=on_paint)
    if not any(outside[y, x] for x, y in starts):
        floor &= ~outside
    return flooded(starts, floor, barriers_of((w for w in map.walls if w.kind in BARRING), map.box))


def flooded(starts: Iterable[Tile], floor: Mask, barriers: Barriers) -> Mask:
    reached = np.zeros_like(floor)
    for x, y in starts:
        if floor[y, x] and not reached[y, x]:
            reached |= flood((x, y), floor, barriers).over(barriers.box)
    return reached


def barriers_of(walls: Iterable[Wall], box: Box) -> Barriers:
    return Barriers.to_movement(Walls().changed(walls), box)


def _outside(map: BattleMap, whole_rim: bool) -> Mask:
    """The unpainted margin round the rooms. If it were shown, a secret room would be a hole in it.

    Where nothing is painted it is told from a passage that runs off the map by holding a corner.
    """
    box, bare = map.box, map.ground.array() == 0
    shut = barriers_of((replace(wall, open=False) for wall in map.walls), box)
    edges = {0: -1, box.width - 1: 1}, {0: -1, box.height - 1: 1}
    rim = [(x, y) for x in edges[0] for y in (range(box.height) if whole_rim else edges[1])]
    rim += [(x, y) for y in edges[1] for x in range(box.width) if whole_rim]
    unwalled = (
        (x, y)
        for x, y in rim
        if bare[y, x]
        and shut.clear(centre((x, y)), centre((x + edges[0].get(x, 0), y + edges[1].get(y, 0))))
    )
    return flooded(unwalled, bare, shut)
