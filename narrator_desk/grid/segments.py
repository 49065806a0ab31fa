"""Exact tests on arrays of segments, whose four rows are x1, y1, x2 and y2.

One rule serves sight, light and movement. A line is stopped by a wall that it crosses or only
grazes, so nothing slips through a corner. A point that lies on a wall counts as just east of it,
or just south when the wall runs east to west, so it is never on both sides at once.
"""

from collections.abc import Iterable
from itertools import chain
from operator import attrgetter

import numpy as np
from numpy.typing import ArrayLike, NDArray

from narrator_desk.grid.region import Mask
from narrator_desk.grid.tiles import FINENESS

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Segments = NDArray[np.float64]
Bounds = NDArray[np.int16]
_Each = Floats | float

# Half the smallest cross product there can be: it settles ties and changes nothing else.
TIE = 0.5 / FINENESS**2


def exact(values: ArrayLike) -> Floats:
    """Coordinates snapped to those on which the arithmetic is exact."""
    return np.rint(np.asarray(values, np.float64) * FINENESS) / FINENESS


def of_walls(walls: Iterable[object]) -> Segments:
    ends = chain.from_iterable(map(attrgetter("x1", "y1", "x2", "y2"), walls))
    return exact(np.fromiter(ends, np.float64)).reshape(-1, 4).T.copy()


def tie_break(dx: Floats, dy: Floats) -> Floats:
    """What to add to a cross product so that a point on the wall falls on its proper side."""
    return np.sign(np.where(dy == 0, dx, -dy)) * TIE


def stops(walls: Segments, px: _Each, py: _Each, dx: _Each, dy: _Each) -> Mask:
    """Whether each wall stops the line that runs from (px, py) by (dx, dy)."""
    ax, ay, bx, by = walls[0] - px, walls[1] - py, walls[2] - px, walls[3] - py
    first, second = dx * ay - dy * ax, dx * by - dy * bx
    start_side = ax * by - ay * bx + tie_break(bx - ax, by - ay)
    return np.asarray((start_side * (start_side + first - second) < 0) & (first * second <= 0))


def bounds(walls: Segments) -> Bounds:
    """The whole numbers that enclose each wall, in rows: left, top, right, bottom."""
    low, high = np.minimum(walls[:2], walls[2:]), np.maximum(walls[:2], walls[2:])
    return np.concatenate([np.floor(low), np.ceil(high)]).astype(np.int16)


def touching(
    boxes: Bounds, left: ArrayLike, top: ArrayLike, right: ArrayLike, bottom: ArrayLike
) -> Mask:
    """Which bounds touch a rectangle, or each of a column of rectangles."""
    found: Mask = (boxes[0] <= right) & (boxes[2] >= left) & (boxes[1] <= bottom)
    found &= boxes[3] >= top
    return found


def runs(starts: Indices, counts: Indices) -> Indices:
    """The ranges from each start, of each count, end to end."""
    values: Indices = (starts - counts.cumsum() + counts).repeat(counts)
    values += np.arange(len(values))
    return values


def borders(mask: Mask) -> Segments:
    """The tile edges between a mask's true tiles and all others."""
    padded = np.pad(mask, 1)
    y, x = (padded[1:, 1:-1] != padded[:-1, 1:-1]).nonzero()
    v, u = (padded[1:-1, 1:] != padded[1:-1, :-1]).nonzero()
    return np.concatenate([[x, y, x + 1, y], [u, v, u, v + 1]], axis=1).astype(np.float64)
