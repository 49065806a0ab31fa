"""The tiles that join one another with no wall between."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from narrator_desk.grid.barriers import Barriers
from narrator_desk.grid.region import Mask, Region
from narrator_desk.grid.tiles import Tile


def flood(start: Tile, allowed: Mask, barriers: Barriers) -> Region:
    """The tiles of a mask of the map that join `start` edge to edge with no wall between."""
    if not barriers.box.holds(start) or not allowed[start[1], start[0]]:
        return Region.of(())
    return Region(barriers.box, flooded([start], allowed, barriers)).trimmed()


def flooded(starts: Iterable[Tile], floor: Mask, barriers: Barriers) -> Mask:
    return numbered_areas(starts, floor, barriers) > 0


def numbered_areas(starts: Iterable[Tile], floor: Mask, barriers: Barriers) -> NDArray[np.int32]:
    """For each tile, which flood reaches it, counting from 1 in the order of the starts, or 0."""
    if not (on_floor := [(x, y) for x, y in starts if floor[y, x]]):
        return np.zeros(floor.shape, np.int32)
    # Whole runs of a row are filled at once, so an open field costs no more than a corridor.
    east = floor & np.roll(floor, -1, axis=1) & (barriers.closed_steps & 1 == 0)
    south = floor & np.roll(floor, -1, axis=0) & (barriers.closed_steps & 2 == 0)
    run = (~np.roll(east.ravel(), 1)).cumsum().reshape(floor.shape)
    count = int(run[-1, -1]) + 1
    links = run[south] * count + np.roll(run, -1, axis=0)[south]
    links = links[np.diff(links, prepend=-1) != 0]  # They come in order, with repeats together.
    joins: dict[int, list[int]] = {}
    for upper, lower in zip((links // count).tolist(), (links % count).tolist(), strict=True):
        joins.setdefault(upper, []).append(lower)
        joins.setdefault(lower, []).append(upper)
    numbers, number = np.zeros(count, np.int32), 0
    for x, y in on_floor:
        if numbers[first := int(run[y, x])]:
            continue
        number, waiting = number + 1, [first]
        while waiting:
            numbers[current := waiting.pop()] = number
            waiting += joins.pop(current, ())
    areas: NDArray[np.int32] = numbers[run]
    return areas
