"""Walling a floor of whole tiles, some of whose rooms are round."""

import math
from collections.abc import Iterable
from itertools import pairwise, product, takewhile

import numpy as np

from narrator_desk.grid import paint_shapes
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box, Point, Tile
from narrator_desk.grid.walls import Wall

_PIECE = 0.5
"""The longest straight piece of a curved wall, in tiles."""


def rounded(floor: Region, rooms: Iterable[Box]) -> tuple[Region, list[Wall]]:
    """What is left of a floor with these rooms made round, and the walls of all of it.

    Each corner gives way to an arc, which stops at the first opening, so that doors stay put.
    """
    straight, curved = dict.fromkeys(paint_shapes.outline(floor)), []
    left = Region(floor.box, floor.mask.copy())
    for room, dx, dy in product(rooms, (1, -1), (1, -1)):
        x, y = corner = room.x if dx > 0 else room.right, room.y if dy > 0 else room.bottom
        across = list(takewhile(straight.__contains__, _edges(corner, dx, 0, room.width // 2)))
        down = list(takewhile(straight.__contains__, _edges(corner, 0, dy, room.height // 2)))
        if not (across and down):
            continue
        for wall in across + down:
            del straight[wall]
        arc = _arc(room, (x + dx * len(across), y), (x, y + dy * len(down)))
        curved += [Wall.between(a, b) for a, b in pairwise(arc)]
        for i, j in product(range(len(across)), range(len(down))):
            tile = x + dx * i - (dx < 0), y + dy * j - (dy < 0)
            # A tile that the wall cuts keeps its floor, or the room would seem to have pits.
            if _is_beyond(arc, room.centre, (x + dx * (i + 0.9), y + dy * (j + 0.9))):
                left.mask[tile[1] - left.box.y, tile[0] - left.box.x] = False
    return left, [*straight, *curved]


def _edges(corner: Tile, dx: int, dy: int, count: int) -> Iterable[Wall]:
    points = ((corner[0] + dx * n, corner[1] + dy * n) for n in range(count + 1))
    return (Wall.between(a, b) for a, b in pairwise(points))


def _arc(room: Box, start: Point, stop: Point) -> list[Point]:
    """Round the room's centre, and never outside it. It spirals if one end is the further."""
    middle = complex(*room.centre)
    first = complex(*start) - middle
    turn = (complex(*stop) - middle) / first
    pieces = math.ceil(math.dist(start, stop) / _PIECE)
    points = middle + first * turn ** np.linspace(0, 1, pieces + 1)[1:-1]
    xs, ys = points.real.clip(room.x, room.right), points.imag.clip(room.y, room.bottom)
    return [start, *zip(xs.tolist(), ys.tolist(), strict=True), stop]


def _is_beyond(arc: list[Point], inside: Point, point: Point) -> bool:
    def side(a: Point, b: Point, of: Point) -> float:
        return (b[0] - a[0]) * (of[1] - a[1]) - (b[1] - a[1]) * (of[0] - a[0])

    return any(side(a, b, inside) * side(a, b, point) < 0 for a, b in pairwise(arc))
