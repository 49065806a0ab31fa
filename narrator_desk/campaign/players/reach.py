"""Where the party can walk without finding a secret door, and what lies beyond."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from narrator_desk.campaign.players.sight import Sight
from narrator_desk.grid.barriers import Barriers
from narrator_desk.grid.layers import Layer
from narrator_desk.grid.region import Mask, Region
from narrator_desk.grid.shapes import flood
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.grid.walls import Wall, WallKind, Walls
from narrator_desk.model.documents import Documents
from narrator_desk.model.encounters import on_table
from narrator_desk.model.map.maps import BattleMap

BARRING = WallKind.WALL, WallKind.SECRET, WallKind.WINDOW
"""Any other kind is a way on that the players can see, whether or not they can open it yet."""


def starts_on(documents: Documents, map: BattleMap) -> tuple[Tile, ...]:
    """The entrances, and where the party stands."""
    party = Sight.of(documents, on_table(documents), map).outlook.viewers
    tiles = [*((each.x, each.y) for each in map.entrances), *(box[:2] for box in party)]
    return tuple((x, y) for x, y in tiles if map.box.holds((x, y)) and not map.solid()[y, x])


@lru_cache(maxsize=1)
def behind_secret_doors(map: BattleMap, starts: tuple[Tile, ...], veils: Layer) -> Mask:
    """The floor that only a closed secret door leads to, from the starts or any known place."""
    floor, barring = ~map.solid(), [wall for wall in map.walls if wall.kind in BARRING]
    if all(wall.open or wall.kind is not WallKind.SECRET for wall in barring):
        return np.zeros_like(floor)
    known = [*starts, *Region(map.box, floor & (veils.array() > 0))]
    found = barriers_of((wall for wall in barring if wall.kind is not WallKind.SECRET), map.box)
    return flooded(known, floor, found) & ~flooded(known, floor, barriers_of(barring, map.box))


def flooded(starts: Iterable[Tile], floor: Mask, barriers: Barriers) -> Mask:
    reached = np.zeros_like(floor)
    for x, y in starts:
        if floor[y, x] and not reached[y, x]:
            reached |= flood((x, y), floor, barriers).over(barriers.box)
    return reached


def barriers_of(walls: Iterable[Wall], box: Box) -> Barriers:
    return Barriers.to_movement(Walls().changed(walls), box)
