"""Where the party can walk without finding a secret door."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from narrator_desk.campaign.players.known_walls import split_at_grid
from narrator_desk.campaign.players.party_sight import PartySight
from narrator_desk.campaign.players.secret_doors import sides
from narrator_desk.grid.barriers import Barriers, barriers_of
from narrator_desk.grid.flood_fill import flooded, numbered_areas
from narrator_desk.grid.region import Mask, Region
from narrator_desk.grid.tiles import Tile, centre
from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.model.documents import Documents
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.refusal import Refusal

_BARRING = WallKind.WALL, WallKind.SECRET, WallKind.WINDOW
"""Any other kind is a way on that the players can see, whether or not they can open it yet."""
_PILLAR = 4
"""So few tiles, walled in with no secret door, are not taken for a room."""


class NoEntrance(Refusal):
    """Nothing tells which of a map's rooms are the secret ones."""

    def __init__(self, map: BattleMap) -> None:
        super().__init__(
            f"{map.name} has secret doors or closed-off rooms, but no entrance and no party to "
            "tell which are secret. Mark the way in with Map › Tools › Entrance tool, or put the "
            "party on the map."
        )
        self.map = map


def can_hide_rooms(map: BattleMap) -> bool:
    return bool(map.walls or map.solid().any())


@lru_cache(maxsize=1)
def with_doors_as_known(map: BattleMap, found: frozenset[Wall]) -> BattleMap:
    """Only those that the players have `found` open are open."""
    unseen = [w for w in map.walls if w.open and found.isdisjoint(split_at_grid(w))]
    return replace(map, walls=map.walls.changed(replace(wall, open=False) for wall in unseen))


def public_floor(documents: Documents, map: BattleMap, seen: Mask) -> Mask:
    """All that is no secret. A party that has left still tells, if it saw only one area."""
    if not (starts := start_tiles(documents, map)):
        found = separate_areas(map, np.ones_like(seen))
        if len(found) < 2:
            return found[0] if found else np.zeros_like(seen)
        if len(visited := [area for area in found if (area & seen).any()]) != 1:
            if any(wall.kind is WallKind.SECRET for wall in map.walls) or _is_painted(map):
                raise NoEntrance(map)
            # In an imported map, what is walled off is its masonry and the land outside.
            return ~map.solid()
        starts = (next(iter(Region(map.box, visited[0] & seen))),)
    reached, painted = reachable(map, starts), map.ground.array() > 0
    # The bare ground round a painted house would have a hole in it for each secret room.
    outdoors = not map.background and (reached & ~painted)[[0, 0, -1, -1], [0, -1, 0, -1]].any()
    return reached & painted if outdoors and (reached & painted).any() else reached


def _is_painted(map: BattleMap) -> bool:
    """Room by room, and not as one picture or one ground from edge to edge."""
    ground = map.ground.array()
    return not map.background and bool((ground != ground[0, 0]).any())


def is_outside_rooms(map: BattleMap, tile: Tile) -> bool:
    """Whether it is bare ground, on a map that has painted floor behind walls."""
    painted, floor = map.ground.array() > 0, ~map.solid()
    if map.background or painted[tile[1], tile[0]]:
        return False
    return bool((painted & floor & ~flooded([tile], floor, _shut_barriers(map))).any())


def _shut_barriers(map: BattleMap) -> Barriers:
    return barriers_of((replace(wall, open=False) for wall in map.walls), map.box)


def separate_areas(map: BattleMap, touching: Mask) -> list[Mask]:
    """The stretches of floor under some tiles, with no open way from one to another."""
    walkable, painted = ~map.solid(), map.ground.array() > 0
    floor = walkable & painted if not map.background and (walkable & painted).any() else walkable
    doors = (wall for wall in map.walls if wall.kind is WallKind.SECRET)
    at_doors = Region.of(tile for door in doors for tile in sides(door)).over(map.box)
    ys, xs = (floor & touching).nonzero()
    starts = zip(xs.tolist(), ys.tolist(), strict=True)
    numbers = numbered_areas(starts, floor if at_doors.any() else walkable, walk_barriers(map))
    numbers *= floor
    is_room = np.bincount(numbers.ravel()) > _PILLAR
    is_room[numbers[at_doors]] = True
    found = range(1, len(is_room))
    return [numbers == n for n in [n for n in found if is_room[n]] or found]


def walk_barriers(map: BattleMap) -> Barriers:
    return barriers_of((wall for wall in map.walls if wall.kind in _BARRING), map.box)


def start_tiles(documents: Documents, map: BattleMap) -> tuple[Tile, ...]:
    """The entrances, and where the party stands."""
    party = PartySight.of(documents, map).visibility.viewers
    tiles = [*((each.x, each.y) for each in map.entrances), *(box[:2] for box in party)]
    return tuple((x, y) for x, y in tiles if map.box.holds((x, y)) and not map.solid()[y, x])


def reachable(map: BattleMap, starts: Sequence[Tile]) -> Mask:
    """The ground outside the rooms is left out, unless a start is on it."""
    painted, floor = map.ground.array() > 0, ~map.solid()
    on_paint = not map.background and any(painted[y, x] for x, y in starts)
    outside = _outside(map, whole_rim=on_paint)
    if not any(outside[y, x] for x, y in starts):
        floor &= ~outside
    return flooded(starts, floor, walk_barriers(map))


def _outside(map: BattleMap, whole_rim: bool) -> Mask:
    """The unpainted margin round the rooms. If it were shown, a secret room would be a hole in it.

    Where nothing is painted it is told from a passage that runs off the map by holding a corner.
    """
    box, bare, shut = map.box, map.ground.array() == 0, _shut_barriers(map)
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
