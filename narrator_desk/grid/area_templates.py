"""Areas of effect: a radius, a square, a cone or a line, stopped by walls."""

from __future__ import annotations

import math
from enum import StrEnum
from typing import TYPE_CHECKING

from msgspec import Struct

from narrator_desk.grid.tiles import Box, Point, Tile, centre, offset, straight_distance, tile_at

if TYPE_CHECKING:
    from narrator_desk.grid.barriers import Barriers


class Shape(StrEnum):
    """The outline of a template."""

    RADIUS = "radius"
    SQUARE = "square"
    CONE = "cone"
    LINE = "line"

    @property
    def is_aimed(self) -> bool:
        """Whether it starts in front of its origin, and goes one way."""
        return self in (Shape.CONE, Shape.LINE)


class Template(Struct, frozen=True, forbid_unknown_fields=True):
    """An area that spreads from `origin`, a tile or a creature's footprint.

    `size` is the radius, the square's side or the length. A radius takes in its origin; a square is
    centred on it, leaning south-east when it must; a cone starts in front of it and goes towards
    `facing`, one of the eight steps such as (1, 0) or (-1, 1). A line can face any way, as (5, 2).
    """

    shape: Shape
    origin: Box
    size: int
    facing: Tile = (1, 0)

    @classmethod
    def aimed(cls, shape: Shape, origin: Box, size: int, point: Point) -> Template:
        """A cone as near to a point as it can face, or a line through the tile that holds it."""
        if shape is Shape.CONE or origin.holds(point):
            return cls(shape, origin, size, facing_towards(origin, point))
        (x, y), (u, v) = origin.centre, centre(tile_at(point))
        return cls(shape, origin, size, (round(2 * (u - x)), round(2 * (v - y))))

    def tiles(self, barriers: Barriers | None = None) -> frozenset[Tile]:
        """The tiles it covers: given barriers, only those on the map that its origin can reach."""
        around = self.origin.grown(math.ceil(self.size * math.sqrt(2)) + 1)
        if barriers is None:
            return frozenset(filter(self._covers, around.tiles()))
        from narrator_desk.grid.sight import field_of_view  # Keeps numpy out of loading.

        return frozenset(filter(self._covers, field_of_view(barriers, self.origin, around)))

    def _covers(self, tile: Tile) -> bool:
        x, y, width, height = self.origin
        if self.shape is Shape.RADIUS:
            dx, dy = offset(self.origin, Box(*tile))
            return (dx, dy) == (0, 0) or max(dx - 1, 0) + max(dy - 1, 0) <= self.size - 1
        if self.shape is Shape.SQUARE:
            left, top = x - (self.size - width) // 2, y - (self.size - height) // 2
            return Box(left, top, self.size, self.size).holds(tile)
        if self.shape is Shape.LINE:
            return self._is_on_line(tile)
        fx, fy = self.facing
        # The footprint's tile that is furthest forward, and in the middle of a flat side.
        dx = tile[0] - x - (width - 1) * (fx + 1) // 2
        dy = tile[1] - y - (height - 1) * (fy + 1) // 2
        if dx * fx < 0 or dy * fy < 0:
            return False
        stride = math.hypot(fx, fy)
        ahead, aside = round((dx * fx + dy * fy) / stride), round(abs(dx * fy - dy * fx) / stride)
        return 1 <= ahead <= self.size and aside <= ahead // 2

    def _is_on_line(self, tile: Tile) -> bool:
        """One tile in each column that it crosses, or in each row if it is steep."""
        (x, y), (fx, fy), (u, v) = self.origin.centre, self.facing, centre(tile)
        along = (u - x) / fx if abs(fx) >= abs(fy) else (v - y) / fy
        near = 1 <= straight_distance(self.origin, Box(*tile)) <= self.size
        return near and along > 0 and tile_at((x + along * fx, y + along * fy)) == tile


def facing_towards(origin: Box, point: Point) -> Tile:
    """The nearest of the eight directions from a footprint to a point."""
    x, y = origin.centre
    angle = round(math.atan2(point[1] - y, point[0] - x) / (math.pi / 4)) * math.pi / 4
    return round(math.cos(angle)), round(math.sin(angle))
