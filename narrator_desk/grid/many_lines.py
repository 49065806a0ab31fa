"""Which of many short lines no wall stops."""

import numpy as np

from narrator_desk.grid.region import Mask
from narrator_desk.grid.segments import Indices, Segments, bounds, stops, touching
from narrator_desk.grid.tiles import Box

_PAIRS_AT_ONCE = 8_000
_SMALLEST_PART = 2


def unstopped(lines: Segments, walls: Segments) -> Mask:
    """A crowd of lines is halved until each part has few walls near, however long those are."""
    passes = np.ones(lines.shape[1], bool)
    if lines.shape[1] * walls.shape[1] > _PAIRS_AT_ONCE:
        box = box_round(lines)
        walls = _through(walls, box)
        if max(box.width, box.height) > _SMALLEST_PART:
            along = lines[0 if box.width > box.height else 1]
            if (first := along < (along.min() + along.max()) / 2).any():
                for half in first, ~first:
                    passes[half] = unstopped(lines.compress(half, 1), walls)
                return passes
    start = 0
    while start < walls.shape[1] and (left := np.flatnonzero(passes)).size:
        stop = start + max(_PAIRS_AT_ONCE // left.size, 1)
        passes[left[_stopped(lines.take(left, 1), walls[:, start:stop])]] = False
        start = stop
    return passes


def _through(walls: Segments, box: Box) -> Segments:
    """Those that touch a box. The bounds of a long slanting wall touch far more than it does."""
    x1, y1, x2, y2 = walls
    xs, ys = (box.x, box.right), (box.y, box.bottom)
    sides = np.array([(x2 - x1) * (y - y1) - (y2 - y1) * (x - x1) for x in xs for y in ys])
    near = touching(bounds(walls), box.x, box.y, box.right, box.bottom)
    return walls.compress(near & (sides.min(axis=0) <= 0) & (sides.max(axis=0) >= 0), 1)


def _stopped(lines: Segments, walls: Segments) -> Indices:
    line, wall = touching(bounds(walls), *bounds(lines)[:, :, None]).nonzero()
    x1, y1, x2, y2 = lines.take(line, 1)
    return line[stops(walls.take(wall, 1), x1, y1, x2 - x1, y2 - y1)]


def box_round(walls: Segments) -> Box:
    if not walls.size:
        return Box(0, 0, 0, 0)
    boxes = bounds(walls)
    low, high = boxes[:2].min(axis=1).tolist(), boxes[2:].max(axis=1).tolist()
    return Box.between(low, high)
