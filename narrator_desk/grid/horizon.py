"""The few walls that can matter to one viewer: indoors the nearest hide nearly all the others.

The search moves outward, and goes on only through the gaps that the walls so far leave open.
"""

import math

import numpy as np

from narrator_desk.grid.barriers import Barriers
from narrator_desk.grid.segments import Floats, Segments
from narrator_desk.grid.tiles import Box, Tile, centre

_FIRST_LOOK, _FURTHER = 10, 3
_DIAGONALS = np.array([-3, -1, 1, 3]) * math.pi / 4
_NO_ANGLES = np.array([[-math.inf, math.pi], [-math.pi, math.inf]])
"""Spans of angle have a row of starts and a row of ends. These two lie outside the circle."""


def unhidden_walls(barriers: Barriers, tile: Tile, within: Box) -> tuple[Segments, Box]:
    """All the walls that bound the view from a tile, and a part of a box that holds that view."""
    viewer, origin = Box(*tile), np.tile(centre(tile), 2)[:, None]
    everything, reached, margin = within.joined(viewer), viewer, _FIRST_LOOK
    found, shut, gaps = [], _NO_ANGLES, _gaps(_NO_ANGLES)
    while gaps.size:
        near = _through(gaps, margin).shifted(*tile).overlap(everything)
        walls, reached = barriers.near(near), reached.joined(near)
        ax, ay, bx, by = ends = walls - origin
        side, angles = ax * by - ay * bx, np.arctan2(ends[1::2], ends[::2])
        spans = np.where(side > 0, angles, angles[::-1])
        wraps = spans[1] < spans[0]
        following = gaps[1].searchsorted(spans[0])
        facing = wraps | (side == 0) | (np.append(gaps[0], math.inf)[following] <= spans[1])
        found.append(walls.compress(facing, 1))
        if everything.overlap(viewer.grown(margin)) == everything:
            break
        # A wall that runs on past the margin may have others in front of it.
        closing = facing & (side != 0) & (np.abs(ends).max(axis=0, initial=0) <= margin)
        over = spans.compress(closing & wraps, 1)
        halves = np.add(over, [[0.0], [math.inf]]), np.add(over, [[-math.inf], [0.0]])
        shut = np.hstack([shut, spans.compress(closing & ~wraps, 1), *halves])
        gaps, margin = _gaps(shut), margin * _FURTHER
    return np.hstack(found), reached.overlap(within)


def _gaps(spans: Floats) -> Floats:
    starts, ends = spans.take(spans[0].argsort(), 1)
    between = np.array([np.maximum.accumulate(ends)[:-1], starts[1:]])
    return between.compress(between[0] < between[1], 1)


def _through(gaps: Floats, margin: int) -> Box:
    """The bounds of what they show within a margin, counted from the viewer's tile."""
    corners = _DIAGONALS[gaps[0].searchsorted(_DIAGONALS) > gaps[1].searchsorted(_DIAGONALS)]
    angles = np.append(gaps, corners)
    ways = np.array([np.cos(angles), np.sin(angles)])
    ways *= margin / np.abs(ways).max(axis=0)
    low, high = np.rint([ways.min(axis=1, initial=0), ways.max(axis=1, initial=0)]).astype(int)
    return Box.between(low.tolist(), high.tolist()).grown(1)
