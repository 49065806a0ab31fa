"""A closed secret door looks like what it is set in: a wall among walls, and rock in a cave."""

import math
from collections.abc import Iterator
from enum import Enum, auto
from itertools import product

from narrator_desk.grid.region import Mask
from narrator_desk.grid.tiles import Box, Point, Tile, tile_at
from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.ground import SOLID

BESIDE = 0.51
"""Far enough from a wall that cuts a tile to reach the tile from which it is seen."""
_TOUCHING, _STEP = 0.1, 0.25
_STRAIGHT_ON = math.cos(math.radians(30))


class _DoorEnd(Enum):
    """What the end of a door meets, as it is seen from one side."""

    ROCK = auto()
    WALL_IN_LINE = auto()
    OTHER = auto()


def passes_for_rock(map: BattleMap, door: Wall, known: Mask) -> bool:
    """Whether to draw nothing for it. Once both its sides are known, only a wall can part them."""
    if door.kind is not WallKind.SECRET or door.open or not door.length:
        return False
    known_sides = [
        side
        for side, (x, y) in zip((1, -1), sides(door), strict=True)
        if map.box.holds((x, y)) and known[y, x] and map.ground.at((x, y)) not in SOLID
    ]
    return len(known_sides) == 1 and _is_in_rock(map, door, known_sides[0])


def is_set_in_rock(map: BattleMap, door: Wall) -> bool:
    """Whether a secret door would pass for rock from either side."""
    secret = door.kind is WallKind.SECRET and door.length > 0
    return secret and any(_is_in_rock(map, door, side) for side in (1, -1))


def sides(wall: Wall) -> tuple[Tile, Tile]:
    """The tiles on the two sides of a wall's middle."""
    (x, y), reach = wall.middle, BESIDE / (wall.length or 1)
    dx, dy = (wall.y1 - wall.y2) * reach, (wall.x2 - wall.x1) * reach
    return tile_at((x + dx, y + dy)), tile_at((x - dx, y - dy))


def _is_in_rock(map: BattleMap, door: Wall, side: int) -> bool:
    if not map.solid().any():
        return False
    a, b = door.ends
    ends = {_door_end(map, a, b, side), _door_end(map, b, a, -side)}
    return _DoorEnd.ROCK in ends and _DoorEnd.WALL_IN_LINE not in ends


def _door_end(map: BattleMap, start: Point, end: Point, side: int) -> _DoorEnd:
    """Follow a door to its end, and on along any doors that join it. The viewer is on one side."""
    passed = set[Point]()
    while end not in passed:
        passed.add(end)
        dx, dy = _direction(start, end)
        eye = end[0] - (dx + dy * side) * _STEP, end[1] - (dy - dx * side) * _STEP
        if map.ground.at(tile_at(eye)) in SOLID:
            return _DoorEnd.ROCK
        onward: dict[Point, float] = {}
        masonry: list[float] = []
        for wall, far in _in_view_from(map, end, eye):
            u, v = _direction(end, far)
            if (ahead := u * dx + v * dy) < -_STRAIGHT_ON:
                continue
            if wall.kind is WallKind.WALL:
                masonry.append(ahead)
            else:
                onward[far] = ahead
        if masonry:
            return _DoorEnd.WALL_IN_LINE if max(masonry) > _STRAIGHT_ON else _DoorEnd.OTHER
        if not onward:
            break
        start, end = end, max(onward, key=onward.__getitem__)
    corners = product(*((n - _STEP, n + _STEP) for n in end))
    rocky = any(map.ground.at(tile_at((x, y))) in SOLID for x, y in corners)
    return _DoorEnd.ROCK if rocky else _DoorEnd.OTHER


def _in_view_from(map: BattleMap, joint: Point, eye: Point) -> Iterator[tuple[Wall, Point]]:
    """The walls that leave a point in plain view, each with the end that it runs to."""
    barriers = map.sight_barriers()
    for wall in map.walls.near(Box(*tile_at(joint)).grown(1)):
        if wall.distance_to(joint) > _TOUCHING:
            continue
        for far in (end for end in wall.ends if math.dist(end, joint) > _TOUCHING):
            x, y = wall.point_at(wall.share_at(joint))
            u, v = _direction((x, y), far)
            x, y = x + u * _STEP, y + v * _STEP
            if barriers.clear(eye, (x + (eye[0] - x) / 10, y + (eye[1] - y) / 10)):
                yield wall, far


def _direction(a: Point, b: Point) -> Point:
    length = math.dist(a, b) or 1
    return (b[0] - a[0]) / length, (b[1] - a[1]) / length
