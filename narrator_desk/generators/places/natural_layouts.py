"""The ground of caves and of wilds: lumpy rooms, with winding ways between them."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from random import Random

import numpy as np
from msgspec.structs import replace

from narrator_desk.generators.places.painting import blob, edge, grown_over, painted
from narrator_desk.generators.places.plan import WAYS, Passage, make_plan, middle, step
from narrator_desk.generators.places.settings import Layout, Setting, Use, areas_of, ground_named
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.grid.walls import Wall, WallKind, Walls
from narrator_desk.model.map.battle_map import BattleMap, Entrance
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.prop_kinds import new_prop

_APART, _LARGER = 3, 2


def cave(random: Random, setting: Setting, uses: list[Use]) -> Layout:
    carved = _Carving(random, uses, margin=2)
    map = painted(carved.map, carved.map.box.tiles(), Ground.ROCK)
    map = painted(map, carved.open | carved.hidden, ground_named(setting.floor))
    return Layout(replace(map, ambient=LightLevel.DARK), areas_of(carved.floors, uses))


def wilds(random: Random, setting: Setting, uses: list[Use]) -> Layout:
    """Only rock stops sight, so a secret room is inside a crag, and other crags hide nothing."""
    carved, beyond = _Carving(random, uses, margin=3), ground_named(setting.beyond) or Ground.GRASS
    map, clearings = carved.map, {tile for floor in carved.floors for tile in floor}
    verges = _widened(carved.open)
    crags = _widened(carved.hidden) | _blobs(random, map.box, 2 + len(uses) // 3, 5) - verges
    for room, use in zip(carved.plan.rooms, uses, strict=True):
        crags |= blob(random, room.grown(2)) - verges if use is Use.SECRET else set()
    stream = _stream(random, map.box, _widened(clearings) | crags, carved.tracks) - clearings
    pools = _blobs(random, map.box, setting.pools * len(uses), 4) - verges
    map = painted(map, map.box.tiles(), beyond)
    map = painted(map, carved.open, ground_named(setting.floor))
    map = painted(map, carved.tracks, Ground.EARTH)
    map = painted(map, stream | pools, Ground.WATER)
    map = painted(map, crags - carved.open, Ground.ROCK)
    map = painted(map, carved.hidden, Ground.CAVE_FLOOR)
    fords = tuple(new_prop("stepping stones", *tile) for tile in sorted(stream & carved.tracks))
    map = grown_over(replace(map, props=fords), beyond, setting.growth, 0.3, random)
    return Layout(map, areas_of(carved.floors, uses))


class _Carving:
    """The `open` tiles, and those that are `hidden` behind secret doors."""

    def __init__(self, random: Random, uses: list[Use], margin: int) -> None:
        self._random = random
        self.plan, box = make_plan(random, uses, _APART, _LARGER).framed(margin)
        rooms, way_in = self.plan.rooms, self.plan.way_in
        self.floors = [blob(random, room) for room in rooms]
        secret = [each for each in self.plan.passages if uses[each.end] is Use.SECRET]
        road = (step(way_in.tiles()[0], way_in.way, n) for n in range(max(box[2:])))
        self.tracks = set(self._walk([middle(rooms[0]), *filter(box.holds, road)]))
        for each in (each for each in self.plan.passages if each not in secret):
            stops = middle(rooms[each.start]), *each.tiles(), middle(rooms[each.end])
            self.tracks.update(self._walk(stops))
        self.hidden = {tile for each in secret for tile in self.floors[each.end]}
        self.open = self.tracks.union(*self.floors) - self.hidden
        self.open |= {step(tile, random.choice(WAYS)) for tile in sorted(self.tracks)}
        x, y = way_in.tiles()[-1]
        self.map = replace(
            BattleMap.blank("", *box[2:]),
            walls=Walls().changed([self._secret_door(each) for each in secret]),
            entrances=(Entrance(x=x, y=y),),
        )

    def _walk(self, stops: Iterable[Tile]) -> Iterator[Tile]:
        for (x, y), (far_x, far_y) in pairwise(stops):
            yield x, y
            while (x, y) != (far_x, far_y):
                if self._random.randrange(abs(far_x - x) + abs(far_y - y)) < abs(far_x - x):
                    x += 1 if far_x > x else -1
                else:
                    y += 1 if far_y > y else -1
                yield x, y

    def _secret_door(self, passage: Passage) -> Wall:
        """Flush with the rock, so that no dead end points to it."""
        start, end = (middle(self.plan.rooms[n]) for n in (passage.start, passage.end))
        line, across = [start, *self._walk((start, end))][1:], passage.way[::-1]
        beside = ({step(tile, across, n) for n in (-1, 0, 1)} for tile in line)
        last = max(n for n, tiles in enumerate(beside) if tiles & self.open)
        self.open.update(line[: last + 1])
        self.floors[passage.start].update(line[: last + 1])
        self.hidden.update(line[last + 1 :])
        return edge(line[last], line[last + 1], WallKind.SECRET)


def _widened(tiles: set[Tile]) -> set[Tile]:
    return {(x + dx, y + dy) for x, y in tiles for dx in (-1, 0, 1) for dy in (-1, 0, 1)}


def _blobs(random: Random, area: Box, count: int, side: int) -> set[Tile]:
    corners = [(random.randrange(area.width), random.randrange(area.height)) for _ in range(count)]
    boxes = (Box(x - 2, y - 2, side + random.randrange(3), side) for x, y in corners)
    return {tile for box in boxes for tile in blob(random, box)}


def _stream(random: Random, area: Box, avoided: set[Tile], tracks: set[Tile]) -> set[Tile]:
    """The cheapest way from the top of the map to the bottom, over uneven ground."""
    cost = np.random.default_rng(random.getrandbits(32)).random((area.height, area.width))
    cost += Region.of(avoided).over(area) * 9 + Region.of(tracks).over(area) * 2
    cost += np.linspace(-1.7, 1.7, area.width) ** 4
    for above, row in pairwise(cost):
        sides = np.pad(above, 1, constant_values=np.inf)
        row += np.minimum(above, np.minimum(sides[:-2], sides[2:]))
    x, tiles = int(cost[-1].argmin()), set[Tile]()
    for y in reversed(range(area.height)):
        left = max(x - 1, 0)
        x = left + int(cost[y, left : x + 2].argmin())
        tiles |= {(x, y), (x + 1, y), (x, y + 1)}
    return tiles
