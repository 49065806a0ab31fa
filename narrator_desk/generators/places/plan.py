"""Boxes joined by straight passages, from which dungeons, caves and wilds are all carved.

Each room buds from an earlier one. Rooms that then face each other are joined to make loops.
"""

from dataclasses import dataclass, field
from functools import reduce
from itertools import combinations, count
from random import Random
from typing import NamedTuple

from narrator_desk.generators.places.settings import Use, is_shortcut
from narrator_desk.grid.tiles import Box, Tile, tile_at

WAYS: tuple[Tile, ...] = (1, 0), (0, 1), (-1, 0), (0, -1)
_SIDES = {
    Use.ENTRANCE: (5, 5, 6, 7),
    Use.ORDINARY: (5, 5, 6, 7, 7, 8),
    Use.LAIR: (9, 9, 11),
    Use.SECRET: (3, 4, 5),
}
_LONGEST_LOOP, _TRIES_FOR_A_LOOP, _WIDE_SCREEN = 7, 200, 1.5


class Passage(NamedTuple):
    start: int
    end: int
    box: Box
    way: Tile
    secret: bool = False

    def tiles(self) -> list[Tile]:
        """From its start to its end, with the tile of each room that it opens on."""
        inside = sorted(self.box.tiles(), reverse=sum(self.way) < 0)
        return [step(inside[0], self.way, -1), *inside, step(inside[-1], self.way)]


@dataclass
class Plan:
    rooms: list[Box]
    way_in: Passage
    """It leads out of the first room."""
    passages: list[Passage] = field(default_factory=list)

    def boxes(self) -> list[Box]:
        return [*self.rooms, self.way_in.box, *(each.box for each in self.passages)]

    def bounds(self) -> Box:
        return reduce(Box.joined, self.boxes())

    def framed(self, margin: int) -> tuple["Plan", Box]:
        """Moved on to a map with a margin all round, and that map's box."""
        x, y, width, height = self.bounds().grown(margin)
        way_in, *passages = (
            each._replace(box=each.box.shifted(-x, -y)) for each in (self.way_in, *self.passages)
        )
        rooms = [room.shifted(-x, -y) for room in self.rooms]
        return Plan(rooms, way_in, passages), Box(0, 0, width, height)


def step(tile: Tile, way: Tile, times: int = 1) -> Tile:
    return tile[0] + way[0] * times, tile[1] + way[1] * times


def middle(box: Box) -> Tile:
    return tile_at(box.centre)


def make_plan(random: Random, uses: list[Use], apart: int, larger: int = 0) -> Plan:
    """All is at least `apart` tiles from all else. Three open rooms or more have a loop."""
    can_loop = sum(use is not Use.SECRET for use in uses) > 2
    for tries in count():
        planner = _Planner(random, uses, apart, larger)
        if planner.bud_all() and (planner.add_loops() or not can_loop or tries > _TRIES_FOR_A_LOOP):
            break
    return planner.plan


class _Planner:
    def __init__(self, random: Random, uses: list[Use], apart: int, larger: int) -> None:
        self._random, self._uses, self._apart, self._larger = random, uses, apart, larger
        first, way = self._shape(uses[0]), random.choice(WAYS)
        mouth = _beyond(first, middle(first), way)
        self.plan = Plan([first], Passage(0, 0, Box.between(mouth, step(mouth, way, 2)), way))
        self._outdoors = Box.between(mouth, step(mouth, way, 200))
        self._depths, self._bounds = [0], first

    def bud_all(self) -> bool:
        for use in self._uses[1:]:
            parents = [n for n in range(len(self._depths)) if self._can_lead(n, use)] or [0]
            if use is Use.LAIR:
                parents = sorted(parents, key=self._depths.__getitem__)[-1 - len(parents) // 4 :]
            taken = [self._outdoors, *self.plan.boxes()]
            tries = (self._bud(self._random.choice(parents), use, taken) for _ in range(300))
            found = [each for each, _ in zip(filter(None, tries), range(4), strict=False)]
            if not found:
                return False
            room, passage = min(found, key=lambda each: self._sprawl(each[0]))
            self.plan.rooms.append(room)
            self.plan.passages.append(passage)
            self._depths.append(self._depths[passage.start] + 1)
            self._bounds = self._bounds.joined(room)
        return True

    def add_loops(self) -> int:
        """Say how many. A second way into the lair is a secret one."""
        plan, uses, loops = self.plan, self._uses, 0
        joined = {(each.start, each.end) for each in plan.passages}
        known = (n for n, use in enumerate(uses) if use is not Use.SECRET)
        pairs = [pair for pair in combinations(known, 2) if pair not in joined]
        pairs = [pair for pair in pairs if not is_shortcut(uses, *pair)]
        self._random.shuffle(pairs)
        for a, b in sorted(pairs, key=lambda pair: uses[pair[1]] is Use.LAIR):
            if loops <= len(uses) // 5 and (passage := self._between(a, b)):
                plan.passages.append(passage._replace(secret=uses[b] is Use.LAIR))
                loops += 1
        return loops

    def _can_lead(self, parent: int, use: Use) -> bool:
        if use is Use.SECRET:
            return self._uses[parent] in (Use.ORDINARY, Use.LAIR)
        if use is Use.LAIR:
            return self._uses[parent] is Use.ORDINARY
        return self._uses[parent] in (Use.ENTRANCE, Use.ORDINARY)

    def _shape(self, use: Use) -> Box:
        width, height = (self._random.choice(_SIDES[use]) + self._larger for _ in "xy")
        return Box(0, 0, width, height)

    def _sprawl(self, room: Box) -> float:
        whole = self._bounds.joined(room)
        return max(whole.width / _WIDE_SCREEN, whole.height)

    def _bud(self, parent: int, use: Use, taken: list[Box]) -> tuple[Box, Passage] | None:
        random, old, room = self._random, self.plan.rooms[parent], self._shape(use)
        way, centred = random.choice(WAYS), use is Use.SECRET or random.random() < 0.6
        mouth = _beyond(old, middle(old) if centred else self._within(old), way)
        end = step(mouth, way, self._apart - 1 + random.choice((0, 1, 1, 2, 3)))
        spot = middle(room) if centred else self._within(room)
        x, y = _beyond(room, spot, (-way[0], -way[1]))
        room, box = room.shifted(end[0] - x, end[1] - y), Box.between(mouth, end)
        if self._is_clear(room, taken) and self._is_clear(box, taken, old):
            return room, Passage(parent, len(self.plan.rooms), box, way, use is Use.SECRET)
        return None

    def _between(self, a: int, b: int) -> Passage | None:
        one, other = self.plan.rooms[a], self.plan.rooms[b]
        if not one.grown(_LONGEST_LOOP + 1).meets(other):
            return None
        taken = [self._outdoors, *self.plan.boxes()]
        for way in WAYS:
            ahead = (_beyond(one, tile, way) for tile in one.grown(-1).tiles())
            for mouth in sorted(set(ahead), key=lambda tile: _offset(tile, middle(one))):
                line = (n for n in range(_LONGEST_LOOP) if other.holds(step(mouth, way, n + 1)))
                length = next(line, None)
                if length is None or not other.grown(-1).holds(step(mouth, way, length + 2)):
                    continue
                if self._is_clear(
                    box := Box.between(mouth, step(mouth, way, length)), taken, one, other
                ):
                    return Passage(a, b, box, way)
        return None

    def _within(self, room: Box) -> Tile:
        """Never along a wall, so that no door is in a corner."""
        between = self._random.randrange
        return between(room.x + 1, room.right - 1), between(room.y + 1, room.bottom - 1)

    def _is_clear(self, box: Box, taken: list[Box], *ends: Box) -> bool:
        around = box.grown(self._apart)
        return not any(around.meets(each) and each not in ends for each in taken)


def _beyond(room: Box, tile: Tile, way: Tile) -> Tile:
    """The first tile outside a room, going one way from a tile."""
    (x, y), (dx, dy) = tile, way
    return (x, room.right, room.x - 1)[dx], (y, room.bottom, room.y - 1)[dy]


def _offset(a: Tile, b: Tile) -> tuple[int, Tile]:
    return abs(a[0] - b[0]) + abs(a[1] - b[1]), a
