"""The floors, walls and doors of dungeons and buildings."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations
from random import Random

from msgspec.structs import replace

from narrator_desk.generators.places.painting import edge, grown_over, painted
from narrator_desk.generators.places.plan import WAYS, Passage, make_plan, middle, step
from narrator_desk.generators.places.settings import (
    Layout,
    Setting,
    Use,
    areas_of,
    ground_named,
    is_shortcut,
)
from narrator_desk.grid import paint_shapes
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.grid.round_rooms import rounded
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.grid.walls import Wall, WallKind, Walls
from narrator_desk.model.map.battle_map import BattleMap, Entrance
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.prop_kinds import new_prop

_DOORS = (*[WallKind.DOOR] * 5, WallKind.PORTCULLIS)
_FLOOR_SPACE = {Use.ENTRANCE: 32, Use.ORDINARY: 32, Use.LAIR: 64, Use.SECRET: 16}
_GREAT_HALL, _NARROWEST, _YARD = 90, 4, 4
_LONGEST = 2
"""A room's length over its width. Each failed try allows a little more, and more space."""
_GARDEN = "flowers", "bush", "tree", "fruit tree", "flowers", "fern", "tree"


def dungeon(random: Random, setting: Setting, uses: list[Use]) -> Layout:
    plan, box = make_plan(random, uses, apart=1).framed(2)
    rim = {tile for each in (plan.way_in, *plan.passages) for tile in each.tiles()}
    floors = [set(room.tiles()) for room in plan.rooms]
    round_ones = [room for room in plan.rooms if _can_be_round(room, rim) and random.random() < 0.7]
    for room, floor in zip(plan.rooms, floors, strict=True):
        if room not in round_ones and min(room[2:]) > 5 and random.random() < 0.4:
            floor -= {(x, y) for x in (room.x, room.right - 1) for y in (room.y, room.bottom - 1)}
    region, walls = rounded(Region.of(rim.union(*floors)), round_ones)
    walls += (door for each in plan.passages for door in _doors(random, each, uses))
    *_, foot, top = plan.way_in.tiles()
    stairs = new_prop("stairs up").turned(90 * WAYS.index(plan.way_in.way))
    map = replace(
        painted(BattleMap.blank("", *box[2:]), region, ground_named(setting.floor)),
        walls=Walls().changed(walls),
        ambient=LightLevel.DARK,
        props=(stairs.on(Box.between(foot, top)),),
        entrances=(Entrance(x=foot[0], y=foot[1]),),
    )
    left = (filter(region.__contains__, floor) for floor in floors)
    return Layout(map, areas_of(left, uses))


def building(random: Random, setting: Setting, uses: list[Use]) -> Layout:
    rooms, doors = _floor_plan(random, setting, uses)
    width, height = max(e.right for e in rooms) + _YARD, max(e.bottom for e in rooms) + _YARD + 1
    front = middle(rooms[0])[0], rooms[0].bottom
    indoors = {tile for room in rooms for tile in room.tiles()}
    walls = [wall for room in rooms for wall in paint_shapes.outline(Region.filling(room))]
    seen_into = (room for room, use in zip(rooms, uses, strict=True) if use is Use.ORDINARY)
    walls += (e for room in (rooms[0], *seen_into) for e in _windows(room, indoors, front))
    walls += *doors, edge(step(front, (0, -1)), front, WallKind.DOOR)
    map = BattleMap.blank("", width, height)
    map = painted(map, map.box.tiles(), Ground.GRASS)
    map = painted(map, Box(0, height - 2, width, 2).tiles(), Ground.EARTH)
    map = painted(map, Box(front[0] - 1, front[1], 3, _YARD - 1).tiles(), Ground.COBBLES)
    map = replace(
        painted(map, indoors, ground_named(setting.floor)),
        walls=Walls().changed(walls),
        ambient=LightLevel.DIM,
        props=(new_prop("lantern", front[0] + 1, front[1]),),
        entrances=(Entrance(x=front[0], y=front[1] + 2),),
    )
    map = grown_over(map, Ground.GRASS, _GARDEN, 0.12, random)
    return Layout(map, areas_of((room.tiles() for room in rooms), uses))


def _can_be_round(room: Box, openings: set[Tile]) -> bool:
    x, y = middle(room)
    centred = all(tile[0] == x or tile[1] == y for tile in openings if room.holds(tile))
    return room.width == room.height > 5 and room.width % 2 == 1 and centred


def _doors(random: Random, passage: Passage, uses: list[Use]) -> Iterator[Wall]:
    """The lair is locked. No portcullis opens on it, or it would be seen from the start."""
    tiles, use = passage.tiles(), uses[passage.end]
    near, far = tiles[:2], tiles[-2:]
    if passage.secret:
        ends = [near] if use is Use.SECRET else [near, far]
        yield from (edge(a, b, WallKind.SECRET) for a, b in ends)
    elif use is Use.LAIR:
        yield edge(far[0], far[1], WallKind.LOCKED if Use.ORDINARY in uses else WallKind.DOOR)
    else:
        yield edge(far[0], far[1], random.choice(_DOORS) if passage.start else WallKind.DOOR)


def _floor_plan(random: Random, setting: Setting, uses: list[Use]) -> tuple[list[Box], list[Wall]]:
    roomier = 1.0
    while True:
        rooms = _rooms(random, setting, uses, roomier := roomier * 1.003)
        if rooms and (doors := _inner_doors(random, rooms, uses)) is not None:
            return rooms, doors


def _rooms(random: Random, setting: Setting, uses: list[Use], roomier: float) -> list[Box] | None:
    """In the order of their uses. The first is at the front, and a yard may cut off a corner."""
    space = {n: _FLOOR_SPACE[use] * random.uniform(0.85, 1.2) for n, use in enumerate(uses)}
    space[0] = max(space[0], _GREAT_HALL * setting.great_hall)
    order = random.sample(range(1, len(uses)), len(uses) - 1)
    if random.random() < 0.8:
        order.sort(key=lambda n: uses[n] is not Use.LAIR)
    if len(uses) > 3 and random.random() < 0.7:
        space[-1] = _FLOOR_SPACE[Use.ORDINARY]
        order.insert(0, -1)
    order.append(0)
    total = sum(space.values()) * roomier
    width = round(math.sqrt(total * random.uniform(1.2, 1.8)))
    whole = Box(_YARD, _YARD - 1, width, round(total / width))
    boxes = list(_divided(whole, [space[n] for n in order]))
    longest = _LONGEST * roomier**6
    if len(boxes) < len(order) or any(max(box[2:]) > longest * min(box[2:]) for box in boxes):
        return None
    if random.random() < 0.5:
        boxes = [box._replace(x=whole.x + whole.right - box.right) for box in boxes]
    return [boxes[order.index(n)] for n in range(len(uses))]


def _divided(box: Box, shares: Sequence[float]) -> Iterator[Box]:
    """From the top left to the bottom right. Too few come out if there is no room for all."""
    length = max(box[2:])
    if len(shares) == 1:
        yield box
    elif length >= 2 * _NARROWEST:
        sums = [each / sum(shares) for each in accumulate(shares[:-1])]
        share = min(sums, key=lambda each: abs(each - 0.5))
        cut = min(max(round(length * share), _NARROWEST), length - _NARROWEST)
        if box.width == length:
            one, other = box._replace(width=cut), box._replace(x=box.x + cut, width=length - cut)
        else:
            one, other = box._replace(height=cut), box._replace(y=box.y + cut, height=length - cut)
        yield from _divided(one, shares[: sums.index(share) + 1])
        yield from _divided(other, shares[sums.index(share) + 1 :])


def _inner_doors(random: Random, rooms: list[Box], uses: list[Use]) -> list[Wall] | None:
    """Nothing if a room would be cut off, or if there could be a loop and is none."""
    pairs = (pair for pair in combinations(range(len(rooms)), 2) if not is_shortcut(uses, *pair))
    spots = {(a, b): spot for a, b in pairs if (spot := _doorway(random, rooms[a], rooms[b]))}
    order = sorted(
        spots, key=lambda pair: (uses[pair[1]] is Use.LAIR, pair[0] > 0, random.random())
    )
    open_pairs = [pair for pair in order if uses[pair[1]] is not Use.SECRET]
    reached, chosen = {0}, {}
    while pair := next((p for p in open_pairs if (p[0] in reached) != (p[1] in reached)), None):
        reached.update(pair)
        chosen[pair] = WallKind.DOOR
    loops = [pair for pair in open_pairs if pair not in chosen][: 1 + len(rooms) // 6]
    chosen |= dict.fromkeys(loops, WallKind.DOOR)
    if len(reached) > 2 and not loops:
        return None
    for a, b in reversed(order):
        if (
            a in reached
            and uses[a] is not Use.SECRET
            and uses[b] is Use.SECRET
            and b not in reached
        ):
            reached.add(b)
            chosen[a, b] = WallKind.SECRET
    doors = [edge(*spots[pair], kind) for pair, kind in chosen.items()]
    return doors if len(reached) == len(rooms) else None


def _doorway(random: Random, one: Box, other: Box) -> tuple[Tile, Tile] | None:
    """The tiles on each side of a door in the wall that two rooms share."""
    for way in WAYS:
        shared = one.shifted(*way).overlap(other)
        if shared.width * shared.height > 2:
            inside = random.choice(list(shared.tiles())[1:-1])
            return step(inside, way, -1), inside
    return None


def _windows(room: Box, indoors: set[Tile], front: Tile) -> Iterator[Wall]:
    """Of the rooms at the front only the first has any there, so the road shows no foes."""
    for way in (way for way in WAYS if way != (0, 1) or room.holds(step(front, way, -1))):
        outside = [t for t in room.shifted(*way).tiles() if not room.holds(t)]
        for tile in outside[1 + len(outside) % 3 // 2 : -1 : 3]:
            if tile not in indoors and math.dist(tile, front) > 1:
                yield edge(step(tile, way, -1), tile, WallKind.WINDOW)
