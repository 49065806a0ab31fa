"""The tiles and walls that the painting tools lay down."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from narrator_desk.grid.region import Region
from narrator_desk.grid.segments import borders
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.grid.walls import Wall


def stroke(tiles: Sequence[Tile], size: int = 1) -> Region:
    """What a round brush, `size` tiles across, covers on its way through one tile or more."""
    path = Region.of([tiles[0], *(tile for a, b in pairwise(tiles) for tile in _line(a, b))])
    x, y, width, height = path.box
    back = (size - 1) // 2
    mask = np.zeros((height + size - 1, width + size - 1), bool)
    for dx, dy in ellipse(Box(0, 0, size, size)):
        mask[dy : dy + height, dx : dx + width] |= path.mask
    return Region(Box(x - back, y - back, width + size - 1, height + size - 1), mask)


def line(a: Tile, b: Tile, size: int = 1) -> Region:
    """A straight stroke."""
    return stroke([a, b], size)


def ellipse(box: Box) -> Region:
    """The tiles whose centres lie in the ellipse that fits a box."""
    x = (2 * np.arange(box.width) + 1) / box.width - 1
    y = (2 * np.arange(box.height)[:, None] + 1) / box.height - 1
    return Region(box, x * x + y * y <= 1)


def outline(region: Region) -> list[Wall]:
    """A wall on every tile edge round a region, and round any hole in it."""
    x, y = region.box.x, region.box.y
    return [Wall(*ends) for ends in (borders(region.mask).T + np.array([x, y, x, y])).tolist()]


def _line(a: Tile, b: Tile) -> list[Tile]:
    dx, dy = b[0] - a[0], b[1] - a[1]
    steps = max(abs(dx), abs(dy))
    return [
        (a[0] + math.floor(dx * i / steps + 0.5), a[1] + math.floor(dy * i / steps + 0.5))
        for i in range(1, steps + 1)
    ]
