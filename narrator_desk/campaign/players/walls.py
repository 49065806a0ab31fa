"""Walls as players know them: only the faces that they have seen, and no secret in any."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from narrator_desk.grid.region import Mask
from narrator_desk.grid.tiles import Tile, tile_at
from narrator_desk.grid.walls import Wall, WallChunk, WallKind, Walls

# Far enough from a wall that cuts a tile to reach the tile from which it is seen.
_BESIDE = 0.5


class _Faces:
    """Walls, each with the tiles on its two sides."""

    def __init__(self, walls: list[Wall]) -> None:
        self.walls = walls
        beside = [(n, *tile) for n, wall in enumerate(walls) for tile in _tiles_beside(wall)]
        self._beside: NDArray[np.intp] = np.array(beside, np.intp).reshape(-1, 3).T

    def facing(self, tiles: Mask) -> list[Wall]:
        number, x, y = self._beside
        inside = (x >= 0) & (x < tiles.shape[1]) & (y >= 0) & (y < tiles.shape[0])
        found = number[inside][tiles[y[inside], x[inside]]]
        return [self.walls[n] for n in dict.fromkeys(found.tolist())]


def doors_as_seen(walls: Walls, clear: Mask, remembered: tuple[Wall, ...]) -> tuple[Wall, ...]:
    """The doors that are open as far as players know: those in the clear, and those they recall."""
    there = [door for chunk in walls.chunks for door in _open_doors(id(chunk), chunk)]
    watched = set(_faces(remembered).facing(clear))
    recalled = (door for door in remembered if door not in watched)
    return tuple(sorted({*recalled, *_faces(tuple(there)).facing(clear)}, key=_place))


def known_walls(walls: Walls, known: Mask, open_doors: tuple[Wall, ...]) -> tuple[Wall, ...]:
    """In an order, and in pieces, that tell nothing of how they were built."""
    opened = {door.ends for door in open_doors}
    found = (
        _disguised(wall, wall.ends in opened)
        for chunk in walls.chunks
        if known[_reach(id(chunk), chunk)].any()
        for wall in _pieces(id(chunk), chunk).facing(known)
    )
    return tuple(sorted(found, key=_place))


def _disguised(wall: Wall, open: bool) -> Wall:
    if wall.kind is WallKind.WALL:
        return wall
    if wall.kind is WallKind.SECRET and not open:
        return Wall(wall.x1, wall.y1, wall.x2, wall.y2)
    plain = wall.kind in (WallKind.SECRET, WallKind.LOCKED)
    return replace(wall, kind=WallKind.DOOR if plain else wall.kind, open=open)


def _place(wall: Wall) -> tuple[float, float, float, float]:
    return wall.x1, wall.y1, wall.x2, wall.y2


# The id in these keys saves comparing a chunk, wall by wall, with an equal one.
@lru_cache(maxsize=1024)
def _open_doors(_id: int, chunk: WallChunk) -> list[Wall]:
    return [part for wall in chunk.walls if wall.open for part in _parts(wall)]


@lru_cache(maxsize=8)
def _faces(walls: tuple[Wall, ...]) -> _Faces:
    return _Faces(list(walls))


@lru_cache(maxsize=1024)
def _pieces(_id: int, chunk: WallChunk) -> _Faces:
    return _Faces([part for wall in chunk.walls for part in _parts(wall)])


@lru_cache(maxsize=1024)
def _reach(_id: int, chunk: WallChunk) -> tuple[slice, slice]:
    """The rows and columns from which any wall of a chunk can be seen."""
    ends = np.array([end for wall in chunk.walls for end in wall.ends])
    (left, top), (right, bottom) = ends.min(axis=0).astype(int), ends.max(axis=0).astype(int)
    return slice(max(top - 1, 0), bottom + 2), slice(max(left - 1, 0), right + 2)


def _parts(wall: Wall) -> list[Wall]:
    """A wall, and so a secret door, is cut at every line of the grid. Other doors stay whole."""
    if wall.kind not in (WallKind.WALL, WallKind.SECRET):
        return [wall]
    shares = {0.0, 1.0, *_crossings(wall.x1, wall.x2), *_crossings(wall.y1, wall.y2)}
    return [wall.part(start, stop) for start, stop in pairwise(sorted(shares))]


def _crossings(start: float, stop: float) -> Iterator[float]:
    lines = range(math.floor(min(start, stop)) + 1, math.ceil(max(start, stop)))
    return ((line - start) / (stop - start) for line in lines)


def _tiles_beside(wall: Wall) -> Iterator[Tile]:
    if length := wall.length:
        dx, dy = (wall.y1 - wall.y2) / length * _BESIDE, (wall.x2 - wall.x1) / length * _BESIDE
        steps = math.ceil(length)
        for x, y in (wall.point_at((step + 0.5) / steps) for step in range(steps)):
            yield from (tile_at((x + dx, y + dy)), tile_at((x - dx, y - dy)))
