"""The tiles that join one another with no wall between."""

from collections.abc import Iterable

import numpy as np

from narrator_desk.grid.barriers import Barriers
from narrator_desk.grid.region import Mask, Region
from narrator_desk.grid.tiles import Tile


def flood(start: Tile, allowed: Mask, barriers: Barriers) -> Region:
    """The tiles of a mask of the map that join `start` edge to edge with no wall between."""
    if not barriers.box.holds(start) or not allowed[start[1], start[0]]:
        return Region.of(())
    # Whole runs of a row are filled at once, so an open field costs no more than a corridor.
    east = allowed & np.roll(allowed, -1, axis=1) & (barriers.closed_steps & 1 == 0)
    south = allowed & np.roll(allowed, -1, axis=0) & (barriers.closed_steps & 2 == 0)
    run = (~np.roll(east.ravel(), 1)).cumsum().reshape(allowed.shape)
    count = int(run[-1, -1]) + 1
    links = run[south] * count + np.roll(run, -1, axis=0)[south]
    links = links[np.diff(links, prepend=-1) != 0]  # They come in order, with repeats together.
    joins: dict[int, list[int]] = {}
    for upper, lower in zip((links // count).tolist(), (links % count).tolist(), strict=True):
        joins.setdefault(upper, []).append(lower)
        joins.setdefault(lower, []).append(upper)
    filled, waiting = np.zeros(count, bool), [int(run[start[1], start[0]])]
    while waiting:
        filled[current := waiting.pop()] = True
        waiting += joins.pop(current, ())
    return Region(barriers.box, filled[run]).trimmed()


def flooded(starts: Iterable[Tile], floor: Mask, barriers: Barriers) -> Mask:
    reached = np.zeros_like(floor)
    for x, y in starts:
        if floor[y, x] and not reached[y, x]:
            reached |= flood((x, y), floor, barriers).over(barriers.box)
    return reached
