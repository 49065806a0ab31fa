"""The cheapest ways across a map. The caller says what each tile costs and how steps go."""

import heapq
import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from narrator_desk.grid.barriers import STEPS, Barriers
from narrator_desk.grid.region import Mask, reframed
from narrator_desk.grid.tiles import Box, Tile

# One unit of cost outweighs any number of tiles to avoid, which only settle ties.
_UNIT = 1 << 20


class Path(NamedTuple):
    """The tiles walked, from the start to the end, and what entering them costs."""

    tiles: tuple[Tile, ...]
    cost: int

    def then(self, onward: "Path") -> "Path":
        """This path followed by one that starts where it ends, as at a waypoint."""
        return Path(self.tiles + onward.tiles[1:], self.cost + onward.cost)


def bends(tiles: Sequence[Tile]) -> list[int]:
    """The places in a path at which it changes direction."""
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(tiles)]
    return [i for i, (before, after) in enumerate(pairwise(steps), 1) if before != after]


class Routes:
    """The ways from one place. Keep it through a drag: it searches only as far as it is asked.

    `costs[y, x]` is the price of entering a tile, or 0 where none may. A mover of several tiles
    is placed by its top left one, must fit whole, and pays for the dearest tile under it. So must
    any other `parts`, which count from that tile. Of two paths at one price, that with fewer tiles
    to `avoid` wins, and then that with fewer turns.
    """

    def __init__(
        self,
        barriers: Barriers,
        costs: NDArray[np.uint8],
        mover: Box,
        *,
        diagonal: bool = False,
        avoid: Mask | None = None,
        parts: Sequence[Box] = (),
    ) -> None:
        self._box = barriers.box
        steps = STEPS if diagonal else STEPS[:4]
        self._steps = [(1 << i, dy * self._box.width + dx) for i, (dx, dy) in enumerate(steps)]
        body = Box(0, 0, mover.width, mover.height), *parts
        closed, costs = _fitted(barriers.closed_steps, costs, body)
        self._closed, self._costs = closed.tobytes(), costs.tobytes()
        avoided = None if avoid is None else _under(avoid.astype(np.uint8), body).max(axis=0)
        self._avoid = bytes(costs.size) if avoided is None else avoided.tobytes()
        self._start = self._index((mover.x, mover.y))
        self._settled: dict[int, int] = {}
        self._waiting = [(0, self._start)] if self._box.holds((mover.x, mover.y)) else []
        self._queued = {self._start}

    def within(self, budget: int) -> dict[Tile, int]:
        """The cost of each tile in reach, leaving out the start."""
        while self._waiting and self._waiting[0][0] // _UNIT <= budget:
            self._expand_next()
        costs = ((index, weight // _UNIT) for index, weight in self._settled.items())
        return {self._tile(index): cost for index, cost in costs if 0 < cost <= budget}

    def to(self, goal: Tile, budget: float = math.inf) -> Path | None:
        """The best path, if there is one within the budget."""
        end = self._index(goal)
        if not self._box.holds(goal) or not (self._costs[end] or end == self._start):
            return None
        while end not in self._settled and self._waiting and self._waiting[0][0] // _UNIT <= budget:
            self._expand_next()
        if end not in self._settled or (cost := self._settled[end] // _UNIT) > budget:
            return None
        return Path(tuple(map(self._tile, self._straightest(end))), cost)

    def steps_from(self, place: Tile) -> list[tuple[Tile, int]]:
        """The places that are one step on, each with its cost."""
        here, costs = self._index(place), self._costs
        ends = (here + step for bit, step in self._steps if not self._closed[here] & bit)
        return [(self._tile(there), costs[there]) for there in ends if costs[there]]

    def _expand_next(self) -> None:
        # A tile costs the same from every side, so the first way found to it is a cheapest.
        weight, here = heapq.heappop(self._waiting)
        self._settled[here] = weight
        closed, costs, queued = self._closed[here], self._costs, self._queued
        for bit, step in self._steps:
            if not closed & bit and (there := here + step) not in queued and costs[there]:
                queued.add(there)
                price = costs[there] * _UNIT + self._avoid[there]
                heapq.heappush(self._waiting, (weight + price, there))

    def _straightest(self, end: int) -> list[int]:
        """Search back from the end along cheapest steps only, a whole straight run at a time."""
        onward, corners = {end: (end, 0)}, deque([end])
        while self._start not in onward:
            corner = corners.popleft()
            for bit, step in self._steps:
                for tile in self._run_back(corner, bit, step):
                    if tile not in onward:
                        onward[tile] = corner, -step
                        corners.append(tile)
        path = [self._start]
        while path[-1] != end:
            corner, step = onward[path[-1]]
            path += range(path[-1] + step, corner + step, step)
        return path

    def _run_back(self, here: int, bit: int, step: int) -> Iterator[int]:
        while not self._closed[here] & bit and here != self._start:
            before = self._settled[here] - self._costs[here] * _UNIT - self._avoid[here]
            here += step
            if self._settled.get(here) != before:
                return
            yield here

    def _index(self, tile: Tile) -> int:
        return tile[1] * self._box.width + tile[0]

    def _tile(self, index: int) -> Tile:
        return index % self._box.width, index // self._box.width


def _under(values: NDArray[np.uint8], parts: Iterable[Box]) -> NDArray[np.uint8]:
    """For each place, the values under some boxes that count from it, along the first axis."""
    rows, columns = values.shape
    whole, tiles = Box(0, 0, columns, rows), {tile for part in parts for tile in part.tiles()}
    shifted = [reframed(values, whole, whole.shifted(*tile)) for tile in tiles]
    return np.array(shifted, np.uint8).reshape(-1, rows, columns)


def _fitted(
    closed: NDArray[np.uint8], costs: NDArray[np.uint8], body: Sequence[Box]
) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """The closed steps and the costs of a whole body, by its place."""
    under = _under(costs, body)
    across = _under(closed & np.uint8(1), (box._replace(width=box.width - 1) for box in body))
    down = _under(closed & np.uint8(2), (box._replace(height=box.height - 1) for box in body))
    fits = under.all(axis=0) & ~across.any(axis=0) & ~down.any(axis=0)
    return np.bitwise_or.reduce(_under(closed, body)), under.max(axis=0) * fits
