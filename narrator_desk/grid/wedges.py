"""A set of seen tiles as a shape with straight edges, for drawing.

It is made from those tiles and the walls that are known, and so it can tell nothing more. Tiles
that are strung out along a narrow line of sight are joined, and each flight of steps is a line.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from narrator_desk.grid.barriers import STEPS, Barriers
from narrator_desk.grid.many_lines import box_round, unstopped
from narrator_desk.grid.region import Mask, Region, T, moved, reframed
from narrator_desk.grid.segments import Indices, Segments, runs
from narrator_desk.grid.tiles import Box, Point, Tile

LONGEST_GAP = 8
"""How far a stray tile looks for the next."""
_STRAIGHT_ON = math.cos(math.radians(30))
_SLACK = 0.34
"""How far an edge may pass from the middle of a step."""
_BEND, _BEND_DEPTH = 1.5, 0.2
"""How far along each side a bend is rounded at most, and how much that may cut off."""
_AROUND = product(range(-LONGEST_GAP, LONGEST_GAP + 1), repeat=2)
_WAYS = np.array(sorted(_AROUND, key=lambda each: math.hypot(*each))[1:])
"""From a tile to each other within a gap, the nearest first."""
_LENGTHS = np.abs(_WAYS).max(axis=1, keepdims=True)
_BEARINGS = _WAYS @ (1, 1j) / np.hypot(*_WAYS.T)
_SHARES = np.minimum(np.arange(LONGEST_GAP + 1) / _LENGTHS, 1)
_PATHS = np.floor(_WAYS[:, None] * _SHARES[..., None] + 0.5).astype(np.intp)
"""The tiles along each way. A short one waits at its end."""
_HEADINGS = (np.diff(_PATHS, axis=1) + 1) @ (1, 3)
_TURN = [1, 0, 3, 2]
"""The rows of some segments, with x and y swapped."""
# The corner at which the edge on each side of a tile starts, going clockwise.
_STARTS = (1, 0), (1, 1), (0, 1), (0, 0)


@dataclass(frozen=True, eq=False)
class Edge:
    """A stretch of the border where no wall stands."""

    steps: tuple[Tile, ...]
    """The corners that it turns along the tiles."""
    line: tuple[Point, ...]
    """The same way, straightened."""
    box: Box


@dataclass(frozen=True, eq=False)
class Wedges:
    """The shape is `tiles`, with the steps of each of `edges` replaced by its line."""

    tiles: Region
    """Those that are seen, and those that join them."""
    edges: tuple[Edge, ...]
    _nearest: Indices
    """For each tile of the box that the shape may touch, a seen one beside it, counting from 1."""

    @classmethod
    def of(cls, seen: Region, walls: Barriers, apart: Region) -> "Wedges":
        """The tiles that are `apart` are never joined to others."""
        box = seen.trimmed().box.grown(1)
        mask, near = seen.over(box), walls.near(box)
        passable, slanting = (
            _passable(near, box),
            near[:, ~(_is_upright(near) | _is_upright(near[_TURN]))],
        )
        nearest = np.arange(1, mask.size + 1).reshape(mask.shape) * mask
        free = Region(box, mask & ~apart.over(box))
        between, ends = _joins(free, _strays(mask, passable) & free.mask, passable, slanting)
        nearest.flat[between] = np.where(mask.flat[between], between, ends) + 1
        tiles = Region(box, nearest > 0)
        across, down = (_spread(nearest, passable, sides) for sides in ((0, 2), (1, 3)))
        beside = np.where(across, across, down)
        corners = np.maximum(_spread(across, passable, (1, 3)), _spread(down, passable, (0, 2)))
        walled = _corners_beside(slanting)
        edges = tuple(_edge(e, walled.intersection(e)) for e in sorted(_borders(tiles, passable)))
        return cls(tiles, edges, np.where(beside, beside, corners))

    @property
    def reach(self) -> Region:
        """Every tile that the shape may touch."""
        return Region(self.tiles.box, self._nearest > 0)

    @property
    def rim(self) -> Region:
        """Those in reach that are not among its `tiles`."""
        return Region(self.tiles.box, (self._nearest > 0) & ~self.tiles.mask)

    def carried_on(self, values: NDArray[T], box: Box) -> NDArray[T]:
        """The values of a box, where each unseen tile in reach has that of a seen one."""
        own = reframed(values, box, self.tiles.box).ravel()[self._nearest - 1]
        return np.where(self.reach.over(box), reframed(own, self.tiles.box, box), values)

    def changed_from(self, old: "Wedges") -> Iterator[Box]:
        """Where an edge runs otherwise."""
        mine, theirs = (set(each.edges) for each in (self, old))
        now, before = (
            {piece for edge in some for piece in pairwise(edge.line)}
            for some in (mine - theirs, theirs - mine)
        )
        if changed := now ^ before:
            yield box_round(np.array(list(changed)).reshape(-1, 4).T)


def _passable(walls: Segments, box: Box) -> list[Mask]:
    """For each side of a tile, whether no wall runs along it."""
    sides = []
    turned = Box(box.y, box.x, box.height, box.width)
    for segments, (left, top, width, height) in (walls, box), (walls[_TURN], turned):
        x, y1, _, y2 = segments[:, _is_upright(segments)]
        ends = np.sort([y1, y2], axis=0) - top
        first, last = np.rint(ends).astype(np.intp).clip(0, height)
        columns = (x - left).astype(np.intp)
        free = np.ones((height, width + 1), bool)
        free[runs(first, last - first), columns.repeat(last - first)] = False
        sides.append(free)
    across, down = sides[0], sides[1].T
    return [across[:, 1:], down[1:], across[:, :-1], down[:-1]]


def _is_upright(walls: Segments) -> Mask:
    """And on a line of the grid."""
    found: Mask = (walls[0] == walls[2]) & (walls[0] % 1 == 0)
    return found


def _corners_beside(walls: Segments) -> frozenset[Tile]:
    """Those of each tile that holds the end or the middle of one."""
    tiles = np.floor(np.hstack([walls[:2], walls[2:], (walls[:2] + walls[2:]) / 2])).astype(int)
    return frozenset(
        (x + u, y + v) for x, y in set(zip(*tiles.tolist(), strict=True)) for u, v in _STARTS
    )


def _spread(values: Indices, passable: list[Mask], sides: Sequence[int]) -> Indices:
    """One step into the tiles that have no value."""
    steps = [moved(values * passable[side], *STEPS[side]) for side in sides]
    return np.where(values, values, np.maximum(*steps))


def _open_sides(mask: Mask, passable: list[Mask]) -> list[Mask]:
    return [
        mask & free & ~moved(mask, -x, -y) for free, (x, y) in zip(passable, STEPS, strict=False)
    ]


def _strays(mask: Mask, passable: list[Mask]) -> Mask:
    """The tiles that stand alone or in single file, but for those of a passage."""
    company = np.sum([moved(mask, *step) for step in STEPS], axis=0, dtype=np.uint8)
    bare = np.sum(_open_sides(mask, passable), axis=0, dtype=np.uint8)
    unwalled = np.sum(passable, axis=0, dtype=np.uint8)
    found: Mask = (bare >= 2) & ((company <= 2) | (bare == unwalled))
    return found


def _joins(
    free: Region, strays: Mask, passable: list[Mask], slanting: Segments
) -> tuple[Indices, Indices]:
    """The tiles between each stray and the next on both sides, and for each the nearer of the two.

    Tiles are numbered row by row.
    """
    starts, row = np.argwhere(strays)[:, ::-1], np.array([1, free.box.width])
    padded, wide = np.pad(free.mask, LONGEST_GAP), np.add(row, (0, 2 * LONGEST_GAP))
    owner, way = padded.ravel()[((starts + LONGEST_GAP) @ wide)[:, None] + _WAYS @ wide].nonzero()
    unbarred = _unbarred(passable).reshape(9, -1)
    for n in range(LONGEST_GAP):
        able = unbarred[_HEADINGS[way, n], (starts @ row)[owner] + (_PATHS[:, n] @ row)[way]]
        owner, way = owner[able], way[able]
    _, first, group = np.unique(owner, return_index=True, return_inverse=True)
    behind = np.flatnonzero((_BEARINGS[way] / _BEARINGS[way[first]][group]).real <= -_STRAIGHT_ON)
    chosen = np.append(first, behind[np.unique(owner[behind], return_index=True)[1]])
    starts, way = starts[owner[chosen]], way[chosen]
    middles = starts + np.add(free.box[:2], 0.5)
    able = unstopped(np.hstack([middles, middles + _WAYS[way]]).T, slanting)
    paths = (starts[able, None] + _PATHS[way[able]]) @ row
    start, stop = paths[:, :1], paths[:, -1:]
    nearer = 2 * np.arange(LONGEST_GAP + 1) <= _LENGTHS[way[able]]
    return paths.ravel(), np.where(nearer, start, stop).ravel()


def _unbarred(passable: list[Mask]) -> Mask:
    """For each step, [dy + 1, dx + 1], the tiles from which some way round leads there."""
    east, south, west, north = passable
    level = np.ones_like(east)
    return np.array(
        [
            [
                across & moved(down, -dx, 0) | down & moved(across, 0, -dy)
                for dx, across in ((-1, west), (0, level), (1, east))
            ]
            for dy, down in ((-1, north), (0, level), (1, south))
        ]
    )


def _borders(tiles: Region, passable: list[Mask]) -> Iterator[tuple[Tile, ...]]:
    """The corners of each stretch, clockwise. Tiles that touch at a corner are joined."""
    left, top = tiles.box[:2]
    sides: set[tuple[int, int, int]] = set()
    for side, (mask, (x, y)) in enumerate(
        zip(_open_sides(tiles.mask, passable), _STARTS, strict=True)
    ):
        ys, xs = mask.nonzero()
        sides.update((u, v, side) for u, v in np.array([xs + left + x, ys + top + y]).T.tolist())
    onward = {}
    for x, y, side in sides:
        dx, dy = STEPS[(side + 1) % 4]
        for turn in 3, 0, 1:
            if (after := (x + dx, y + dy, (side + turn) % 4)) in sides:
                onward[x, y, side] = after
                break
    for start in *sorted(sides.difference(onward.values())), *sorted(sides):
        corners, heading, here = [], None, start
        while here in sides:
            sides.remove(here)
            x, y, side = here
            if side != heading:
                corners.append((x, y))
            heading, here = side, onward.get(here, here)
        if heading is not None:
            dx, dy = STEPS[(heading + 1) % 4]
            yield (*corners, (x + dx, y + dy))


@lru_cache(maxsize=4096)
def _edge(corners: tuple[Tile, ...], walled: frozenset[Tile]) -> Edge:
    """Through the middle of each step. A corner between two longer sides is true, and stays.

    Beside a wall that is off the grid it goes round the steps, so that the floor reaches the wall.
    """
    sides = [(u - x, v - y) for (x, y), (u, v) in pairwise(corners)]
    long = [abs(dx + dy) > 1 for dx, dy in sides]
    loop, last = corners[0] == corners[-1], len(sides) - 1
    turns = pairwise([sides[-1], *sides, sides[0]])
    outer = [
        e in walled and a * d > b * c for e, ((a, b), (c, d)) in zip(corners, turns, strict=True)
    ]
    true = [outer[n] or (long[n - 1] and long[n % len(long)]) for n in range(len(corners))]
    if not loop:
        true[0] = true[-1] = outer[0] = outer[-1] = False
    points: list[Point] = []
    kept = [0]
    for n, ((x, y), (dx, dy)) in enumerate(zip(corners, sides, strict=False)):
        if true[n] or not (n or loop):
            kept.append(len(points))
            points.append((x, y))
        if outer[n] or outer[n + 1]:
            continue
        (ax, ay), (bx, by) = sides[n - 1], sides[(n + 1) % len(sides)]
        turns_back = (loop or 0 < n < last) and ax * bx + ay * by < 0
        if turns_back and (share := _BEND / abs(dx + dy)) < 0.5:
            points += ((x + dx * each, y + dy * each) for each in (share, 1 - share))
        elif not long[n] or turns_back or true[n] or true[n + 1]:
            points.append((x + dx / 2, y + dy / 2))
    points.append(points[0] if loop else corners[-1])
    parts = (points[a : b + 1] for a, b in pairwise([*kept, len(points) - 1]) if a < b)
    line = points[0], *(each for part in parts for each in _rounded(_straightened(part)))
    xs, ys = zip(*corners, strict=True)
    return Edge(corners, line, Box.between((min(xs) - 1, min(ys) - 1), (max(xs), max(ys))))


def _straightened(points: list[Point]) -> list[Point]:
    """By Douglas and Peucker's method."""
    found, parts = points[:1], [points]
    while parts:
        part = parts.pop()
        (x, y), (u, v) = part[0], part[-1]
        length = math.hypot(u - x, v - y)
        off = [
            abs((a - x) * (v - y) - (b - y) * (u - x)) / length
            if length
            else math.hypot(a - x, b - y)
            for a, b in part
        ]
        if (furthest := max(off)) > _SLACK:
            parts += part[off.index(furthest) :], part[: off.index(furthest) + 1]
        else:
            found.append(part[-1])
    return found


def _rounded(line: list[Point]) -> Iterator[Point]:
    """Without its first point. So the rim of a torch's light is a circle."""
    points = [complex(*each) for each in line]
    for before, here, after in zip(points, points[1:], points[2:], strict=False):
        back, on = (before - here) / abs(before - here), (after - here) / abs(after - here)
        room = min(abs(before - here), abs(after - here)) / 2
        cut = min(room, _BEND, 4 * _BEND_DEPTH / (abs(back + on) or 1))
        for t in 0, 1 / 3, 2 / 3, 1:
            point = here + (back * (1 - t) ** 2 + on * t**2) * cut
            yield point.real, point.imag
    yield line[-1]
