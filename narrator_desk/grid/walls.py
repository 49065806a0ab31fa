"""Walls, doors and windows at any angle, in immutable chunks that a map's versions share."""

import math
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.grid.tiles import Box, Point, Tile, snapped

if TYPE_CHECKING:
    from narrator_desk.grid.segments import Bounds

_CHUNK = 24
# How far from a wall's line a door may be drawn and still take its place.
_ON_THE_LINE = 0.05


class WallKind(StrEnum):
    """What a wall is. All but a plain wall can be opened."""

    WALL = "wall"
    DOOR = "door"
    LOCKED = "locked"
    SECRET = "secret"
    PORTCULLIS = "portcullis"
    WINDOW = "window"


_SEE_THROUGH = frozenset({WallKind.WINDOW, WallKind.PORTCULLIS})


class Wall(Struct, frozen=True, array_like=True, forbid_unknown_fields=True, gc=False):
    """A straight piece of wall, known by its ends. Make one with `between`."""

    x1: float
    y1: float
    x2: float
    y2: float
    kind: WallKind = WallKind.WALL
    open: bool = False

    @classmethod
    def between(cls, a: Point, b: Point, kind: WallKind = WallKind.WALL) -> "Wall":
        """A closed wall that is the same whichever end it was drawn from."""
        first, second = sorted((snapped(a), snapped(b)))
        return cls(*first, *second, kind)

    @property
    def ends(self) -> tuple[Point, Point]:
        return (self.x1, self.y1), (self.x2, self.y2)

    @property
    def middle(self) -> Point:
        return (self.x1 + self.x2) / 2, (self.y1 + self.y2) / 2

    @property
    def length(self) -> float:
        """Its length in tiles."""
        return math.dist(*self.ends)

    @property
    def stops_movement(self) -> bool:
        return not self.open

    @property
    def stops_sight(self) -> bool:
        """Whether it hides what is behind, and casts a shadow."""
        return not self.open and self.kind not in _SEE_THROUGH

    def shifted(self, dx: int, dy: int) -> "Wall":
        return Wall(self.x1 + dx, self.y1 + dy, self.x2 + dx, self.y2 + dy, self.kind, self.open)

    def point_at(self, share: float) -> Point:
        """The point that is a share of the way along, from 0 to 1."""
        return self.x1 + share * (self.x2 - self.x1), self.y1 + share * (self.y2 - self.y1)

    def share_at(self, point: Point) -> float:
        """How far along a point lies, measured square to the wall; beyond 0 to 1 past the ends."""
        dx, dy = self.x2 - self.x1, self.y2 - self.y1
        return ((point[0] - self.x1) * dx + (point[1] - self.y1) * dy) / (dx * dx + dy * dy or 1)

    def distance_to(self, point: Point) -> float:
        """How far a point is from the nearest part of the wall."""
        return math.dist(point, self.point_at(min(max(self.share_at(point), 0), 1)))

    def part(self, start: float, stop: float) -> "Wall":
        """The piece between two shares of its length."""
        piece = Wall.between(self.point_at(start), self.point_at(stop), self.kind)
        return replace(piece, open=True) if self.open else piece

    def clipped(self, box: Box) -> "Wall | None":
        """The piece that lies in a box or on its rim, if that has any length."""
        start, stop = 0.0, 1.0
        for a, b, low, high in (
            (self.x1, self.x2, box.x, box.right),
            (self.y1, self.y2, box.y, box.bottom),
        ):
            if low <= a <= high and low <= b <= high:
                continue
            if a == b:
                return None
            enters, leaves = sorted(((low - a) / (b - a), (high - a) / (b - a)))
            start, stop = max(start, enters), min(stop, leaves)
        piece = self if (start, stop) == (0, 1) else self.part(start, stop)
        return piece if start < stop and (piece.x1 != piece.x2 or piece.y1 != piece.y2) else None

    def beside(self, other: "Wall") -> list["Wall"]:
        """What is left of this wall when another is built along it."""
        shares = [self.share_at(end) for end in other.ends]
        if min(shares) >= 1 or max(shares) <= 0:
            return [self]
        shared = [min(max(share, 0), 1) for share in shares]
        if any(other.distance_to(self.point_at(share)) > _ON_THE_LINE for share in shared):
            return [self]
        if abs(shared[0] - shared[1]) * self.length <= 2 * _ON_THE_LINE:
            return [self]
        # The stubs end on the new wall's own ends, so that no light slips between them.
        (start, near), (stop, far) = sorted(zip(shares, other.ends, strict=True))
        stubs = [(self.ends[0], near)] * (start > 0) + [(far, self.ends[1])] * (stop < 1)
        return [replace(Wall.between(a, b, self.kind), open=self.open) for a, b in stubs]

    def by_edge(self) -> list["Wall"]:
        """One piece for each tile edge when it runs along them, so that each can be erased."""
        on_corners = all(float(n).is_integer() for end in self.ends for n in end)
        if not on_corners or (self.x1 != self.x2 and self.y1 != self.y2):
            return [self]
        edges = round(self.length)
        return [self.part(a / edges, b / edges) for a, b in pairwise(range(edges + 1))]


class WallChunk(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """The walls whose middles lie in one chunk of the map."""

    place: Tile
    walls: tuple[Wall, ...]


class Walls(Struct, frozen=True, forbid_unknown_fields=True):
    """All the walls of a map."""

    chunks: tuple[WallChunk, ...] = ()

    def __iter__(self) -> Iterator[Wall]:
        return (wall for chunk in self.chunks for wall in chunk.walls)

    def __len__(self) -> int:
        return sum(len(chunk.walls) for chunk in self.chunks)

    def changed(self, add: Iterable[Wall] = (), remove: Iterable[Wall] = ()) -> "Walls":
        """With some walls taken away and others added, each in place of any with its ends."""
        chunks = {chunk.place: chunk for chunk in self.chunks}
        edited: dict[Tile, dict[tuple[Point, Point], Wall]] = {}

        def neighbours(wall: Wall) -> dict[tuple[Point, Point], Wall]:
            x, y = wall.middle
            place = int(x // _CHUNK), int(y // _CHUNK)
            if place not in edited:
                edited[place] = {w.ends: w for w in chunks[place].walls} if place in chunks else {}
            return edited[place]

        for wall in remove:
            neighbours(wall).pop(wall.ends, None)
        for wall in add:
            neighbours(wall)[wall.ends] = wall
        chunks |= {place: WallChunk(place, tuple(ws.values())) for place, ws in edited.items()}
        return Walls(tuple(chunk for chunk in chunks.values() if chunk.walls))

    def changed_from(self, other: "Walls") -> set[Wall]:
        """The walls that only one of two versions has."""
        mine, theirs = set(self.chunks), set(other.chunks)
        added = {wall for chunk in mine - theirs for wall in chunk.walls}
        return added ^ {wall for chunk in theirs - mine for wall in chunk.walls}

    def near(self, box: Box) -> list[Wall]:
        """The walls whose bounds touch a box."""
        from narrator_desk.grid.segments import touching  # Keeps numpy out of loading.

        found: list[Wall] = []
        for chunk in self.chunks:
            boxes, (left, top, right, bottom) = _bounds(id(chunk), chunk)
            if left <= box.right and right >= box.x and top <= box.bottom and bottom >= box.y:
                (indices,) = touching(boxes, box.x, box.y, box.right, box.bottom).nonzero()
                found += (chunk.walls[index] for index in indices.tolist())
        return found

    def nearest(self, point: Point, within: float) -> Wall | None:
        """The wall under the pointer."""
        around = self.near(Box(math.floor(point[0]), math.floor(point[1])).grown(math.ceil(within)))
        wall = min(around, key=lambda wall: wall.distance_to(point), default=None)
        return wall if wall is not None and wall.distance_to(point) <= within else None


# By id too, or the equal copy in a reopened campaign would be compared wall by wall each time.
@lru_cache(maxsize=1024)
def _bounds(_id: int, chunk: WallChunk) -> "tuple[Bounds, list[int]]":
    """Those of each wall, and those of them all."""
    from narrator_desk.grid.segments import bounds, of_walls

    boxes = bounds(of_walls(chunk.walls))
    return boxes, [*boxes[:2].min(axis=1).tolist(), *boxes[2:].max(axis=1).tolist()]
