"""The ways that one creature can go on a battlefield, at the costs that a game sets."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

import numpy as np

from narrator_desk.grid.barriers import Barriers
from narrator_desk.grid.pathfinding import Path, Routes
from narrator_desk.grid.region import Region
from narrator_desk.grid.sight import tiles_between
from narrator_desk.grid.tiles import Box, Tile, centre
from narrator_desk.grid.walls import Walls
from narrator_desk.model.documents import Id
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.ground import SOLID, Ground

# A goal that is walled off would otherwise have the whole map searched in mid-drag.
_LONGEST_DETOUR = 80
_NO_WALLS = Walls()


class CreatureRoutes:
    """Places are the mover's top left tile, and its parts follow. A cost of 0 closes ground."""

    def __init__(
        self,
        field: Battlefield,
        mover: Id,
        step_cost: Callable[[Ground], int],
        blocked: Iterable[Box],
        *,
        diagonal: bool = False,
        through_walls: bool = False,
    ) -> None:
        map = self._map = field.map
        self._walls = Barriers.to_movement(_NO_WALLS if through_walls else map.walls, map.box)
        lead, self._diagonal = field.creatures[mover].box, diagonal
        self._body = [part.box.shifted(-lead.x, -lead.y) for part in field.parts(mover)]
        costs = [1 if through_walls and each in SOLID else step_cost(each) for each in Ground]
        cost_of_ground = np.array(costs, np.uint8)
        self._costs = cost_of_ground[map.ground.array()]
        for (x, y), ground in {**map.prop_ground(), **field.laid_ground}.items():
            self._costs[y, x] = step_cost(ground)
        for box in blocked:
            self._costs[box.overlap(map.box).slices] = 0
        known = (tile for hazard in field.hazards if hazard.revealed for tile in hazard.tiles)
        self._avoid = Region.of(known).over(map.box)
        self._routes: dict[Tile, Routes] = {}

    def is_open(self, place: Tile) -> bool:
        boxes = (part.shifted(*place) for part in self._body)
        return all(b.overlap(self._map.box) == b and self._costs[b.slices].all() for b in boxes)

    def within(self, start: Tile, budget: int) -> dict[Tile, int]:
        return self.starting_at(start).within(budget)

    def cheapest(self, stops: Sequence[Tile]) -> Path | None:
        """From the first stop through each of the others."""
        path = Path((stops[0],), 0)
        for start, goal in pairwise(stops):
            leg = self.starting_at(start).to(goal, 2 * edge_steps(start, goal) + _LONGEST_DETOUR)
            if not leg:
                return None
            path = path.then(leg)
        return path

    def is_clear(self, places: Sequence[Tile]) -> bool:
        """Whether a creature sent along these places meets no wall and nothing closed."""
        walls, under = self._walls, {t for b in self._body for t in b.tiles()}
        return all(map(self.is_open, places[1:])) and all(
            walls.clear(centre((a[0] + x, a[1] + y)), centre((b[0] + x, b[1] + y)))
            for a, b in pairwise(places)
            for x, y in under
        )

    def starting_at(self, start: Tile) -> Routes:
        if start not in self._routes:
            self._routes[start] = Routes(
                self._walls,
                self._costs,
                self._body[0].shifted(*start),
                diagonal=self._diagonal,
                avoid=self._avoid,
                parts=self._body[1:],
            )
        return self._routes[start]


def is_walled_off(map: BattleMap, start: Tile, goal: Tile) -> bool:
    """Whether walls, shut doors and rock leave no way, even for the smallest creature."""
    costs = (~map.solid()).astype(np.uint8)
    routes = Routes(map.movement_barriers(), costs, Box(*start), diagonal=True)
    return not routes.to(goal)


def straight(stops: Sequence[Tile]) -> tuple[Tile, ...]:
    """Every tile on the straight lines through some stops."""
    legs = ((*tiles_between(a, b), b) for a, b in pairwise(stops) if a != b)
    return (stops[0], *(tile for leg in legs for tile in leg))


def edge_steps(a: Tile, b: Tile) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])
