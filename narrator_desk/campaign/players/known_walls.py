"""Walls as players know them: only the faces that they have seen, and no secret in any."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, pairwise

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from narrator_desk.campaign.players.secret_doors import BESIDE, passes_for_rock
from narrator_desk.grid.barriers import Barriers
from narrator_desk.grid.many_lines import box_round, unstopped
from narrator_desk.grid.region import Mask, Region
from narrator_desk.grid.segments import Indices, Segments, bounds, exact, of_walls, runs
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import Wall, WallChunk, WallKind, Walls
from narrator_desk.model.map.battle_map import BattleMap

# A line of sight ends this short of a wall, which would otherwise hide itself.
_SKIN = 0.02


class _Faces:
    """Walls, each with the lines to it from the middles of the tiles on its two sides."""

    def __init__(self, walls: Iterable[Wall]) -> None:
        self.walls = list(walls)
        ends = np.array([wall.ends for wall in self.walls]).reshape(-1, 4).T
        self._numbers, self._lines = _sight_lines(ends)
        self._tiles: NDArray[np.intp] = np.floor(self._lines[:2]).astype(np.intp)
        self._view_box = box_round(ends).grown(2)
        self._around: bytes | None = None
        self._open = np.zeros(0, bool)

    def facing(self, tiles: Mask, barriers: Barriers) -> list[Wall]:
        """Those in plain view from a tile beside them, and not behind another wall or rock."""
        x, y = self._tiles
        if not tiles[self._view_box.overlap(barriers.box).slices].any():
            return []
        around = barriers.near(self._view_box)
        if self._around != around.tobytes():
            self._around, self._open = around.tobytes(), unstopped(self._lines, around)
        able = self._open & (x >= 0) & (x < tiles.shape[1]) & (y >= 0) & (y < tiles.shape[0])
        found = self._numbers[able][tiles[y[able], x[able]]]
        return [self.walls[n] for n in dict.fromkeys(found.tolist())]


def as_seen(remembered: Walls, map: BattleMap, watched: Region, known: Mask) -> Walls:
    """The walls that players recall, once they have looked at some tiles as they are now."""
    barriers, tiles = map.sight_barriers(), watched.over(map.box) & ~map.solid()
    chunks = (each for each in map.walls.chunks if _view_box(id(each), each).meets(watched.box))
    faces = [_chunk_faces(id(chunk), chunk) for chunk in chunks]
    near = set(remembered.near(watched.box.grown(1)))
    gone = _Faces(near.difference(*(each.walls for each in faces))).facing(tiles, barriers)
    faced = [wall for each in faces for wall in each.facing(tiles, barriers)]
    rock = {w for w in faced if w.kind is WallKind.SECRET and passes_for_rock(map, w, known)}
    new = [wall for wall in faced if wall not in near and wall not in rock]
    gone += rock & near
    return remembered.changed(new, gone) if new or gone else remembered


def after_covering(remembered: Walls, map: BattleMap, known: Mask, covered: Box) -> Walls:
    """Without those near a place, just covered, that no known tile looks on."""
    near, floor = remembered.near(covered.grown(1)), known & ~map.solid()
    faces = (_Faces(chunk.walls) for chunk in Walls().changed(near).chunks)
    faced = (wall for each in faces for wall in each.facing(floor, map.sight_barriers()))
    kept = {wall for wall in faced if not passes_for_rock(map, wall, known)}
    return remembered.changed((), (wall for wall in near if wall not in kept))


def public_walls(remembered: Walls) -> tuple[Wall, ...]:
    """In an order, and in pieces, that tell nothing of how they were built."""
    chunks = sorted(remembered.chunks, key=lambda chunk: chunk.place)
    return tuple(chain.from_iterable(_disguised(id(chunk), chunk) for chunk in chunks))


# The id in these keys saves comparing a chunk, wall by wall, with an equal one.
@lru_cache(maxsize=1024)
def _disguised(_id: int, chunk: WallChunk) -> list[Wall]:
    return sorted(map(_without_secret, chunk.walls), key=lambda wall: wall.ends)


@lru_cache(maxsize=1024)
def _chunk_faces(_id: int, chunk: WallChunk) -> _Faces:
    boxes = bounds(of_walls(chunk.walls))
    in_one_tile = ((boxes[2:] - boxes[:2]).max(axis=0) <= 1).tolist()
    pairs = zip(chunk.walls, in_one_tile, strict=True)
    return _Faces(chain.from_iterable([e] if whole else split_at_grid(e) for e, whole in pairs))


@lru_cache(maxsize=1024)
def _view_box(_id: int, chunk: WallChunk) -> Box:
    """The tiles from which any wall of a chunk can be seen."""
    return box_round(np.array([wall.ends for wall in chunk.walls]).reshape(-1, 4).T).grown(2)


def _without_secret(wall: Wall) -> Wall:
    if wall.kind is WallKind.SECRET and not wall.open:
        return replace(wall, kind=WallKind.WALL)
    if wall.kind in (WallKind.SECRET, WallKind.LOCKED):
        return replace(wall, kind=WallKind.DOOR)
    return wall


def split_at_grid(wall: Wall) -> list[Wall]:
    """A wall, and so a secret door, is cut at every line of the grid. Other doors stay whole."""
    shares = {0.0, 1.0, *_crossings(wall.x1, wall.x2), *_crossings(wall.y1, wall.y2)}
    if len(shares) == 2 or wall.kind not in (WallKind.WALL, WallKind.SECRET):
        return [wall]
    return [wall.part(start, stop) for start, stop in pairwise(sorted(shares))]


def _crossings(start: float, stop: float) -> Iterator[float]:
    lines = range(math.floor(min(start, stop)) + 1, math.ceil(max(start, stop)))
    return ((line - start) / (stop - start) for line in lines)


def _sight_lines(walls: Segments) -> tuple[Indices, Segments]:
    """Lines from the middle of each tile beside a wall to its face, and which wall each ends on."""
    lengths = np.hypot(*(walls[2:] - walls[:2]))
    steps = np.ceil(lengths).astype(np.intp)
    numbers = np.arange(len(steps)).repeat(steps)
    start, along = walls[:2, numbers], (walls[2:] - walls[:2])[:, numbers]
    points = start + along * (runs(np.zeros_like(steps), steps) + 0.5) / steps[numbers]
    out = np.array([-along[1], along[0]]) / lengths[numbers]
    points, out = np.tile(points, 2), np.hstack([out, -out])
    lines = np.vstack([np.floor(points + out * BESIDE) + 0.5, points + out * _SKIN])
    return np.tile(numbers, 2), exact(lines)
