"""Tiles, boxes of tiles and the distances between them. Units are tiles, and y runs down."""

import math
from collections.abc import Iterator
from typing import NamedTuple

Tile = tuple[int, int]
Point = tuple[float, float]

# Points are kept to multiples of 1/256 of a tile, where floating-point geometry is exact.
FINENESS = 256


def snapped(point: Point) -> Point:
    """The nearest point that the grid can hold."""
    return round(point[0] * FINENESS) / FINENESS, round(point[1] * FINENESS) / FINENESS


def centre(tile: Tile) -> Point:
    return tile[0] + 0.5, tile[1] + 0.5


def tile_at(point: Point) -> Tile:
    return math.floor(point[0]), math.floor(point[1])


class Box(NamedTuple):
    """A rectangle of whole tiles: a footprint, a selection or a whole map."""

    x: int
    y: int
    width: int = 1
    height: int = 1

    @classmethod
    def between(cls, a: Tile, b: Tile) -> "Box":
        """The box with these tiles in opposite corners."""
        return cls(min(a[0], b[0]), min(a[1], b[1]), abs(a[0] - b[0]) + 1, abs(a[1] - b[1]) + 1)

    @property
    def right(self) -> int:
        """The first column past the box."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        """The first row past the box."""
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def slices(self) -> tuple[slice, slice]:
        """The box's part of an array that is indexed [y, x]."""
        return slice(self.y, self.y + self.height), slice(self.x, self.x + self.width)

    def tiles(self) -> Iterator[Tile]:
        """Every tile, row by row."""
        return ((x, y) for y in range(self.y, self.bottom) for x in range(self.x, self.right))

    def holds(self, point: Point) -> bool:
        """Whether a tile or a point is inside."""
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def shifted(self, dx: int, dy: int) -> "Box":
        return Box(self.x + dx, self.y + dy, self.width, self.height)

    def grown(self, margin: int) -> "Box":
        """The box with a margin on every side."""
        x, y, width, height = self
        return Box(x - margin, y - margin, width + 2 * margin, height + 2 * margin)

    def overlap(self, other: "Box") -> "Box":
        """The tiles in both boxes; it has no width or no height when there are none."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        width, height = min(self.right, other.right) - x, min(self.bottom, other.bottom) - y
        return Box(x, y, max(width, 0), max(height, 0))

    def meets(self, other: "Box") -> bool:
        """Whether the boxes share a tile."""
        (x, y, width, height), (u, v, across, down) = self, other
        return x < u + across and u < x + width and y < v + down and v < y + height

    def joined(self, other: "Box") -> "Box":
        """The smallest box that holds both."""
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Box(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)


def offset(a: Box, b: Box) -> Tile:
    """How many columns and rows part the nearest tiles of two footprints."""
    (x, y, width, height), (u, v, across, down) = a, b
    columns = x - u - across + 1 if x >= u + across else u - x - width + 1 if u >= x + width else 0
    rows = y - v - down + 1 if y >= v + down else v - y - height + 1 if v >= y + height else 0
    return columns, rows


def straight_distance(a: Box, b: Box) -> int:
    """From nearest tile centre to nearest tile centre, rounded to a whole number."""
    return round(math.hypot(*offset(a, b)))


def king_distance(a: Box, b: Box) -> int:
    """The distance when a diagonal counts 1, so that all eight neighbours are at 1."""
    return max(offset(a, b))
