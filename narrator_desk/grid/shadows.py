"""Which tile centres lie in shadow, for many points of view in one pass.

A wall's shadow is convex: beyond the wall, and between the rays through its ends. So it covers one
run of tiles in each row, and the work is one small sum for each row that a shadow touches.
"""

import numpy as np
from numpy.typing import NDArray

from narrator_desk.grid import segments
from narrator_desk.grid.region import Mask
from narrator_desk.grid.segments import TIE, Floats, Indices, Segments

# Stands in for a zero slope: it throws the crossing far off to the correct side.
_FLAT = 2.0**-40


def unshadowed(
    walls: Segments, origins: Floats, corners: Indices, shape: tuple[int, int], radius: float
) -> Mask:
    """For each origin, which tiles of its window it can see, indexed [origin, y, x].

    `origins` and `corners` have a row of x and a row of y. Each window starts at its corner and is
    `shape` (height, width) tiles. Tiles further from their origin than `radius` may be wrong.
    """
    height, width = shape
    owner, pairs = _pair_up(walls, origins, radius)
    # From here on the origin is at (0, 0), and `first` is the centre of its window's first tile.
    first_x, first_y = (corners + 0.5 - origins).take(owner, axis=1)
    a, b, c = _half_planes(pairs)
    top, bottom = _extent(pairs, b, radius)
    first_row = np.maximum(np.ceil(top - first_y), 0).astype(np.intp)
    counts = np.minimum(np.floor(bottom - first_y) + 1, height).astype(np.intp) - first_row
    np.maximum(counts, 0, out=counts)
    rows = segments.runs(first_row, counts)
    start, stop = _columns(a, b, c + b * first_y, first_x, counts, rows, width)
    row_starts = (rows + (owner * height).repeat(counts)) * width
    tiles = origins.shape[1] * height * width
    depth = np.bincount(row_starts + start, minlength=tiles + 1)
    depth -= np.bincount(row_starts + stop, minlength=tiles + 1)
    seen: Mask = depth[:tiles].cumsum() == 0
    return seen.reshape(-1, height, width)


def _pair_up(walls: Segments, origins: Floats, radius: float) -> tuple[Indices, Segments]:
    """Each origin's number beside each wall in its reach, measured from that origin."""
    low = np.ceil(origins - radius).astype(np.int16)[:, :, None]
    high = np.floor(origins + radius).astype(np.int16)[:, :, None]
    (found,) = segments.touching(segments.bounds(walls), *low, *high).ravel().nonzero()
    owner = found // max(walls.shape[1], 1)
    pairs = walls.take(found - owner * walls.shape[1], axis=1)
    ends = pairs.reshape(2, 2, -1)
    ends -= origins.take(owner, axis=1)
    return owner, pairs


def _half_planes(walls: Segments) -> tuple[Floats, Floats, Floats]:
    """Three rows each of a, b and c: a point is in shadow when every a·x + b·y + c is above 0."""
    ax, ay, bx, by = walls
    dx, dy = bx - ax, by - ay
    side = ax * by - ay * bx + segments.tie_break(dx, dy)
    turn = np.sign(side)
    c = np.full((3, len(side)), TIE)
    # A wall of no length has no side, and this keeps it from shading anything.
    c[2] = -np.maximum(np.abs(side), TIE)
    return np.array([-ay, by, dy]) * turn, np.array([ax, -bx, -dx]) * turn, c


def _extent(walls: Segments, b: Floats, radius: float) -> tuple[Floats, Floats]:
    """The least and greatest y that each shadow reaches within the radius."""
    xs, ys = walls[::2], walls[1::2]
    lengths = np.sqrt(xs * xs + ys * ys)
    far = ys * ((radius + 1e-6) / (lengths + 1e-12))
    low, high = np.minimum(ys, far), np.maximum(ys, far)
    at_origin = lengths[0] * lengths[1] == 0
    north = (np.maximum(b[0], b[1]) <= 0) | at_origin
    south = (np.minimum(b[0], b[1]) >= 0) | at_origin
    top = np.where(north, -radius, np.minimum(low[0], low[1]))
    return top, np.where(south, radius, np.maximum(high[0], high[1]))


def _columns(
    a: Floats, b: Floats, c: Floats, first_x: Floats, counts: Indices, rows: Indices, width: int
) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """Where each row of each shadow starts and stops."""
    scale = -1 / (a + (a == 0) * _FLAT)
    crossings = (b * scale).repeat(counts, axis=1)
    crossings *= rows.astype(np.float64)
    crossings += (c * scale - first_x + 1).repeat(counts, axis=1)
    columns = crossings.clip(0, width, out=crossings).astype(np.int16)
    opens = (scale < 0).repeat(counts, axis=1)
    start = (columns * opens).max(axis=0)
    stop = np.maximum(columns, opens * np.int16(width)).min(axis=0)
    return start, np.maximum(start, stop)
