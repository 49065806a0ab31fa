"""The smooth outline of what a point can see, for drawing light and sight."""

import math

import numpy as np

from narrator_desk.grid.barriers import Barriers
from narrator_desk.grid.segments import Floats, Segments, bounds, runs, touching
from narrator_desk.grid.tiles import Box, Point, snapped, tile_at

_RAYS = 180
# Rays pass this many radians to each side of a wall's end.
_PAST = 1e-7
# Moves a point that lies on a wall to the side that the rules give it.
_NUDGE = np.array([1e-6, 1e-9])


def visible_polygon(
    walls: Segments, origin: Point, radius: float, facing: float = 0, spread: float = 360
) -> Floats:
    """Rows of (x, y) round all that is seen within a radius, or within a beam, in degrees."""
    eye = snapped(origin) + _NUDGE
    low, high = eye - radius, eye + radius
    near = walls.compress(touching(bounds(walls), low[0], low[1], high[0], high[1]), axis=1)
    ax, ay, bx, by = near - np.tile(eye, 2)[:, None]
    # Angles are measured from the beam's first edge, so that sorting them walks round it.
    first, sweep = math.radians(facing - spread / 2), math.radians(spread)
    ends = (np.arctan2([ay, by], [ax, bx]) - first) % math.tau
    rays = np.concatenate([ends.ravel() - _PAST, ends.ravel() + _PAST]) % math.tau
    angles = np.sort(np.concatenate([np.linspace(0, sweep, _RAYS + 1), rays[rays < sweep]]))
    cos, sin = np.cos(angles + first), np.sin(angles + first)

    side = ax * by - ay * bx
    opening, closing = np.where(side > 0, ends, ends[::-1])
    start = angles.searchsorted(opening - _PAST / 2)
    counts = angles.searchsorted(closing + _PAST / 2) - start + len(angles) * (closing < opening)
    counts *= np.abs(side) > 0
    ray = runs(start, counts) % len(angles)
    across = cos[ray] * (by - ay).repeat(counts) - sin[ray] * (bx - ax).repeat(counts)
    lengths = np.full(len(angles), float(radius))
    np.minimum.at(lengths, ray, np.abs(side.repeat(counts)) / (np.abs(across) + 1e-300))

    points: Floats = eye + np.column_stack([cos * lengths, sin * lengths])
    return points if spread >= 360 else np.vstack([eye, points])


def sight_polygon(barriers: Barriers, origin: Point) -> Floats:
    """Rows of (x, y) round all that is seen from a point, however far."""
    furthest, radius = math.hypot(barriers.box.width, barriers.box.height), 16
    while True:
        walls = barriers.near(Box(*tile_at(origin)).grown(radius))
        polygon = visible_polygon(walls, origin, radius)
        if radius > furthest or np.hypot(*(polygon - origin).T).max() < radius - 0.01:
            return polygon
        radius *= 2
