"""What stops sight or movement on one version of a map, as arrays."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from narrator_desk.grid.segments import Segments, borders, bounds, of_walls, runs, stops, touching
from narrator_desk.grid.tile_layers import Layer, chunk_array
from narrator_desk.grid.tiles import Box, Point, Tile, snapped, tile_at
from narrator_desk.grid.walls import Wall, WallChunk, Walls

# A step's bit in `Barriers.closed_steps` is its place here; its opposite is two places on.
STEPS: tuple[Tile, ...] = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))

_MOST_LINES = 50_000
_Purpose = Literal["stops_sight", "stops_movement"]


class _Block(NamedTuple):
    """The segments of one chunk, which stay the same object for as long as the chunk does."""

    segments: Segments
    bounds: NDArray[np.int16]

    @classmethod
    def of(cls, segments: Segments) -> "_Block":
        return cls(segments, bounds(segments))


_NOTHING = _Block.of(np.empty((4, 0)))


@dataclass(frozen=True, eq=False)
class Barriers:
    """The segments that stop one thing, on a map that covers `box`."""

    box: Box
    blocks: tuple[_Block, ...]

    @staticmethod
    def to_sight(walls: Walls, ground: Layer, solid: frozenset[int] = frozenset()) -> "Barriers":
        """Walls, closed doors, and the sides of the tiles whose ground is one of `solid`."""
        return _to_sight(id(walls), walls, ground, solid)

    @staticmethod
    def to_movement(walls: Walls, box: Box) -> "Barriers":
        """Walls and everything in them that is closed."""
        return _to_movement(id(walls), walls, box)

    @cached_property
    def _whole(self) -> _Block:
        segments, boxes = zip(*self.blocks, strict=True)
        return _Block(np.concatenate(segments, axis=1), np.concatenate(boxes, axis=1))

    def near(self, box: Box) -> Segments:
        """The segments whose bounds touch a box."""
        segments, boxes = self._whole
        return segments.take(touching(boxes, box.x, box.y, box.right, box.bottom).nonzero()[0], 1)

    def clear(self, a: Point, b: Point) -> bool:
        """Whether nothing stops the straight line between two points, in either direction."""
        known = self._clear_lines
        if (a, b) not in known:
            if len(known) > _MOST_LINES:
                known.clear()
            (ax, ay), (bx, by) = snapped(a), snapped(b)
            walls = self.near(Box.between(tile_at(a), tile_at(b)))
            known[a, b] = not stops(walls, ax, ay, bx - ax, by - ay).any()
        return known[a, b]

    @cached_property
    def _clear_lines(self) -> dict[tuple[Point, Point], bool]:
        return {}

    def changed_from(self, other: "Barriers") -> NDArray[np.int16]:
        """The bounds of the segments that only one of two versions has."""
        mine, theirs = ({id(block): block for block in b.blocks} for b in (self, other))
        added = _as_set(mine[key] for key in mine.keys() - theirs.keys())
        removed = _as_set(theirs[key] for key in theirs.keys() - mine.keys())
        return bounds(np.frombuffer(b"".join(added ^ removed)).reshape(-1, 4).T)

    @cached_property
    def closed_steps(self) -> NDArray[np.uint8]:
        """For each tile, [y, x], a bit for each of `STEPS` that a wall or the map's edge stops."""
        width, height = self.box.width, self.box.height
        walls, x, y = _tiles_beside(self.near(self.box))
        inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        walls, x, y = walls.compress(inside, axis=1), x[inside], y[inside]
        centres = np.array([x, y], np.float64) + 0.5
        closed = np.zeros((height + 2, width + 2), np.uint8)
        off_map = np.pad(np.zeros((height, width), np.uint8), 1, constant_values=1)
        for bit, (dx, dy) in enumerate(STEPS):
            closed |= np.roll(off_map, (-dy, -dx), (0, 1)) << bit
            if not bit & 2:  # The rule is symmetric, so one test serves a step and its opposite.
                hit = stops(walls, centres[0], centres[1], dx, dy)
                closed[y[hit] + 1, x[hit] + 1] |= 1 << bit
                closed[y[hit] + 1 + dy, x[hit] + 1 + dx] |= 1 << bit + 2
        return closed[1:-1, 1:-1]


def barriers_of(walls: Iterable[Wall], box: Box) -> Barriers:
    """To movement, for walls that are no version of a map, and so are not worth caching."""
    return Barriers(box, (_Block.of(of_walls(wall for wall in walls if not wall.open)),))


# Walls are cached by id too: after a campaign is reopened, an equal copy would otherwise be
# compared wall by wall on every look-up.
@lru_cache(maxsize=8)
def _to_sight(_id: int, walls: Walls, ground: Layer, solid: frozenset[int]) -> Barriers:
    blocks = [_wall_block(id(chunk), chunk, "stops_sight") for chunk in walls.chunks]
    return Barriers(ground.box, (_NOTHING, *blocks, *_solid_blocks(ground, solid)))


@lru_cache(maxsize=8)
def _to_movement(_id: int, walls: Walls, box: Box) -> Barriers:
    blocks = [_wall_block(id(chunk), chunk, "stops_movement") for chunk in walls.chunks]
    return Barriers(box, (_NOTHING, *blocks))


@lru_cache(maxsize=1024)
def _wall_block(_id: int, chunk: WallChunk, purpose: _Purpose) -> _Block:
    return _Block.of(of_walls(filter(attrgetter(purpose), chunk.walls)))


@lru_cache(maxsize=4)
def _solid_blocks(ground: Layer, solid: frozenset[int]) -> list[_Block]:
    chunks = zip(ground.chunks, ground.chunk_boxes(), strict=True)
    return [_solid_block(c, box, solid) for c, box in chunks if any(value in c for value in solid)]


@lru_cache(maxsize=1024)
def _solid_block(chunk: bytes, box: Box, solid: frozenset[int]) -> _Block:
    corner = np.array([[box.x], [box.y], [box.x], [box.y]])
    return _Block.of(borders(np.isin(chunk_array(chunk), list(solid))) + corner)


def _as_set(blocks: Iterable[_Block]) -> set[bytes]:
    rows = (np.ascontiguousarray(block.segments.T).view("V32").ravel() for block in blocks)
    return {row for block in rows for row in block.tolist()}


def _tiles_beside(walls: Segments) -> tuple[Segments, NDArray[np.intp], NDArray[np.intp]]:
    """Each wall, repeated for every tile from which a step east or downward could meet it."""
    top = np.ceil(np.minimum(walls[1], walls[3]) - 1.5).astype(np.intp)
    rows = np.floor(np.maximum(walls[1], walls[3]) + 0.5).astype(np.intp) - top
    y, walls = runs(top, rows), walls.repeat(rows, axis=1)
    x1, y1, x2, y2 = walls
    level = y1 == y2
    shares = ((y + np.array([[0.5], [1.5]]) - y1) / np.where(level, 1, y2 - y1)).clip(0, 1)
    xs = x1 + np.where(level, [[0], [1]], shares) * (x2 - x1)
    left = np.ceil(xs.min(axis=0) - 1.501).astype(np.intp)
    columns = np.floor(xs.max(axis=0) + 1.501).astype(np.intp) - left
    return walls.repeat(columns, axis=1), runs(left, columns), y.repeat(columns)
