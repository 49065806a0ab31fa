"""Who can see what, from tile centre to tile centre. Sight always runs both ways."""

import math
from functools import reduce
from itertools import product
from operator import or_

import numpy as np

from narrator_desk.grid.barriers import Barriers
from narrator_desk.grid.horizon import unhidden_walls
from narrator_desk.grid.region import Region
from narrator_desk.grid.shadows import unshadowed
from narrator_desk.grid.tiles import Box, Tile, centre


def sight_lines(barriers: Barriers, a: Box, b: Box) -> list[tuple[Tile, Tile]]:
    """Every pair of tiles, one from each footprint, that see each other, the nearest first."""
    pairs = sorted(product(a.tiles(), b.tiles()), key=lambda pair: math.dist(*pair))
    return [(here, there) for here, there in pairs if barriers.clear(centre(here), centre(there))]


def sees(barriers: Barriers, a: Box, b: Box) -> bool:
    """Whether any tile of one footprint sees any tile of the other."""
    return any(barriers.clear(centre(p), centre(q)) for p, q in product(a.tiles(), b.tiles()))


def field_of_view(barriers: Barriers, viewer: Box, within: Box | None = None) -> Region:
    """The tiles that any tile of a footprint sees, however they are lit."""
    box = barriers.box if within is None else barriers.box.overlap(within)
    return reduce(or_, (_seen_from(barriers, tile, box) for tile in viewer.tiles()))


def tiles_between(a: Tile, b: Tile) -> list[Tile]:
    """The tiles that the line between two centres passes through, in order and without the ends.

    A tile whose corner is only touched is not in the line.
    """
    (x, y), across, down = a, abs(b[0] - a[0]), abs(b[1] - a[1])
    step_x, step_y = (1 if b[0] > x else -1), (1 if b[1] > y else -1)
    tiles = []
    while (x, y) != b:
        # Below 0 the line meets the tile's side first, above 0 its top or bottom.
        lead = (2 * abs(x - a[0]) + 1) * down - (2 * abs(y - a[1]) + 1) * across
        x, y = x + step_x * (lead <= 0), y + step_y * (lead >= 0)
        tiles.append((x, y))
    return tiles[:-1]


def _seen_from(barriers: Barriers, tile: Tile, box: Box) -> Region:
    walls, reached = unhidden_walls(barriers, tile, box)
    if not (reached.width and reached.height):
        return Region.of(())
    everything = reached.joined(Box(*tile))
    origin, corner = np.array(centre(tile))[:, None], np.array([[reached.x], [reached.y]])
    radius = math.hypot(everything.width, everything.height)
    (mask,) = unshadowed(walls, origin, corner, (reached.height, reached.width), radius)
    return Region(reached, mask).trimmed()
