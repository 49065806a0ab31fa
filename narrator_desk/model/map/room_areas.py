"""Which tiles belong to each numbered pin.

A room is the floor around its pin, as far as walls, doors (open or shut), rock and passages one
tile wide. Where two pins share a floor, a tile belongs to the nearer.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec.structs import replace

from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box, Tile, tile_at
from narrator_desk.grid.walls import Walls
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.encounters import Token
from narrator_desk.model.map.battle_map import BattleMap, RoomPin
from narrator_desk.model.map.ground import SOLID


def room_at(map: BattleMap, tile: Tile) -> RoomPin | None:
    near = (pin for pin in map.rooms if Box(*tile).grown(pin.reach + 1).holds((pin.x, pin.y)))
    steps = {pin: n for pin in near if (n := _steps(map, pin).get(tile)) is not None}
    return min(steps, key=steps.__getitem__, default=None)


def tiles_of(map: BattleMap, pin: RoomPin) -> set[Tile]:
    own = _steps(map, pin)
    span = Box(*tile_at((pin.x, pin.y))).grown(pin.reach + 1)
    near = (e for e in map.rooms if e.id != pin.id and span.grown(e.reach).holds((e.x, e.y)))
    others = [_steps(map, each) for each in near]
    return {tile for tile, n in own.items() if all(other.get(tile, n) >= n for other in others)}


def _steps(map: BattleMap, pin: RoomPin) -> Mapping[Tile, int]:
    return _walk(id(map.walls), map.walls, map.ground, tile_at((pin.x, pin.y)), pin.reach)


@lru_cache(maxsize=128)
def _walk(_id: int, walls: Walls, ground: Layer, start: Tile, reach: int) -> Mapping[Tile, int]:
    """How many steps each tile is from the start."""
    import numpy as np  # Kept out of loading.

    from narrator_desk.grid.barriers import STEPS, barriers_of

    if not ground.box.holds(start):
        return {}
    box = Box(*start).grown(reach + 1).overlap(ground.box)
    shut = (replace(wall.shifted(-box.x, -box.y), open=False) for wall in walls.near(box))
    closed = barriers_of(shut, Box(0, 0, box.width, box.height)).closed_steps
    floor = ~np.isin(ground.array()[box.slices], list(SOLID))
    east, south = closed & 1 == 0, closed & 2 == 0
    squares = floor[:-1, :-1] & floor[1:, :-1] & floor[:-1, 1:] & floor[1:, 1:]
    squares &= east[:-1, :-1] & east[1:, :-1] & south[:-1, :-1] & south[:-1, 1:]
    wide = np.zeros_like(floor)
    for rows in slice(-1), slice(1, None):
        for columns in slice(-1), slice(1, None):
            wide[rows, columns] |= squares
    first = start[0] - box.x, start[1] - box.y
    # A pin in a passage keys the passage.
    allowed = (wide if wide[first[::-1]] else floor & ~wide).tolist()
    barred = closed.tolist()

    def onward(x: int, y: int) -> Iterator[Tile]:
        for bit, (dx, dy) in enumerate(STEPS[:4]):
            if not barred[y][x] >> bit & 1 and allowed[y + dy][x + dx]:
                yield x + dx, y + dy

    steps, edge = {first: 0}, {first}
    for distance in range(1, reach + 1):
        edge = {tile for each in edge for tile in onward(*each) if tile not in steps}
        steps |= dict.fromkeys(edge, distance)
    return {(x + box.x, y + box.y): distance for (x, y), distance in steps.items()}


def room_of(documents: Documents, token: Token | None) -> tuple[Id, Id] | None:
    """The map and the pin of the room that a token is in."""
    map = documents.find(token.map, BattleMap) if token else None
    pin = room_at(map, (token.x, token.y)) if map and token else None
    return (map.id, pin.id) if map and pin else None
