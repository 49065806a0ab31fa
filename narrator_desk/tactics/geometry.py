"""A map's ways, sight and cover by tile, worked out once for all the fights on it."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from typing import TypeVar

from msgspec.structs import replace

from narrator_desk.grid.area_templates import Template
from narrator_desk.grid.pathfinding import Routes
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.model.documents import Id
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.line_of_fire import SightLine, lines_between, rank
from narrator_desk.model.map.props import CoverGrade
from narrator_desk.rules.moves import Gait
from narrator_desk.rules.tactics import Option

T = TypeVar("T")
Measure = Callable[[Box, Box], int]

_UNIT = 1024
"""Of cost, which outweighs any number of turns and diagonal steps."""
_MOST_TILES = 200_000
"""In all the searches that are kept of one terrain, and in all the views of one map."""
_MOST_AREAS = 5000


class Search:
    """The cheapest ways from one place, followed only as far as they are asked for."""

    def __init__(self, terrain: "Terrain", start: Tile, closed: frozenset[Tile]) -> None:
        self._terrain, self._closed = terrain, closed
        self.costs: dict[Tile, int] = {}
        self._order: list[Tile] = []
        self._before: dict[Tile, Tile] = {}
        self._weights = {start: 0}
        self._waiting = [(0, start, start)]

    def nearest_first(self, budget: int) -> Iterator[Tile]:
        number, order, costs = 0, self._order, self.costs
        while (number < len(order) or self._settle(budget)) and costs[order[number]] <= budget:
            yield order[number]
            number += 1

    def cost_to(self, goal: Tile, budget: int) -> int | None:
        while goal not in self.costs and self._settle(budget):
            pass
        cost = self.costs.get(goal)
        return cost if cost is not None and cost <= budget else None

    def as_far_as(self, budget: int) -> dict[Tile, int]:
        """With any others that happen to be known already."""
        while self._settle(budget):
            pass
        return self.costs

    def path(self, goal: Tile) -> tuple[Tile, ...]:
        tiles = [goal]
        while (before := self._before[tiles[-1]]) != tiles[-1]:
            tiles.append(before)
        return tuple(reversed(tiles))

    def _settle(self, budget: int) -> bool:
        """One more place, if there is one in the budget. Of equal ways, the straightest wins."""
        waiting, costs, weights, closed = self._waiting, self.costs, self._weights, self._closed
        while waiting and waiting[0][1] in costs:
            heappop(waiting)
        if not waiting or waiting[0][0] // _UNIT > budget:
            return False
        weight, here, before = heappop(waiting)
        costs[here], self._before[here] = weight // _UNIT, before
        self._order.append(here)
        self._terrain.searched += 1
        ahead = 2 * here[0] - before[0], 2 * here[1] - before[1]
        for there, price in self._terrain.steps(here):
            onward = weight + price + (there != ahead)
            if there not in closed and onward < weights.get(there, onward + 1):
                weights[there] = onward
                heappush(waiting, (onward, there, here))
        return True


class Terrain:
    """A map as one gait and one body find it."""

    def __init__(self, routes: Routes) -> None:
        self._routes, self.searched = routes, 0
        self._steps: dict[Tile, list[tuple[Tile, int]]] = {}
        self._searches: dict[Hashable, Search] = {}

    def steps(self, here: Tile) -> list[tuple[Tile, int]]:
        if here not in self._steps:
            self._steps[here] = [
                (there, cost * _UNIT + (there[0] != here[0] and there[1] != here[1]))
                for there, cost in self._routes.steps_from(here)
            ]
        return self._steps[here]

    def search(self, start: Tile, closed: frozenset[Tile] = frozenset()) -> Search:
        if not (found := self._searches.get((start, closed))):
            if self.searched > _MOST_TILES:
                self._searches, self.searched = {}, 0
            found = self._searches[start, closed] = Search(self, start, closed)
        return found


class _ByTile(dict[Tile, T]):
    """Each is worked out when it is first asked for."""

    def __init__(self, work: Callable[[Tile], T]) -> None:
        self._work = work

    def __missing__(self, tile: Tile) -> T:
        found = self[tile] = self._work(tile)
        return found


class View:
    """Of one footprint, from each place at which another could stand."""

    def __init__(
        self, map: BattleMap, size: tuple[int, ...], target: Box, measure: Measure
    ) -> None:
        def clearest(tile: Tile) -> SightLine | None:
            lines = lines_between(map, Box(*tile, *size), target)
            return min(lines, key=lambda each: rank(each.cover), default=None)

        self.key, self.target = (size, target, measure), target
        self.apart = _ByTile(lambda tile: measure(Box(*tile, *size), target))
        self.lines = _ByTile(clearest)
        self._reaches: dict[tuple[int, bool], _ByTile[bool]] = {}

    def reaches(self, option: Option) -> dict[Tile, bool]:
        reach, ranged = key = max(option.reach, 1), option.ranged

        def from_(tile: Tile) -> bool:
            line = self.lines[tile] if self.apart[tile] <= reach else None
            return bool(
                line and not (ranged and line.cover and line.cover.grade is CoverGrade.FULL)
            )

        if key not in self._reaches:
            self._reaches[key] = _ByTile(from_)
        return self._reaches[key]


class Geometry:
    def __init__(self, map: BattleMap) -> None:
        self.map, self._sight = map, map.sight_barriers()
        self._views: dict[Hashable, View] = {}
        self._areas: dict[Template, frozenset[Tile]] = {}
        self._terrains: dict[Hashable, Terrain] = {}

    def view(self, size: tuple[int, ...], target: Box, measure: Measure) -> View:
        if not (found := self._views.get(key := (size, target, measure))):
            if sum([len(each.apart) for each in self._views.values()]) > _MOST_TILES:
                self._views.clear()
            found = self._views[key] = View(self.map, *key)
        return found

    def covered_by(self, area: Template) -> frozenset[Tile]:
        if area not in self._areas:
            if len(self._areas) > _MOST_AREAS:
                self._areas.clear()
            self._areas[area] = area.tiles(self._sight)
        return self._areas[area]

    def terrain(self, field: Battlefield, id: Id, gait: Gait) -> Terrain:
        """`field` may be of another version of the map."""
        lead = field.creatures[id].box
        body = tuple([part.box.shifted(-lead.x, -lead.y) for part in field.parts(id)])
        key = gait, body, tuple(field.laid_ground.items()) if field.zones else ()
        if key not in self._terrains:
            here = Battlefield(self.map, field.creatures, field.zones)
            self._terrains[key] = Terrain(gait.routes(here, id).starting_at(lead[:2]))
        return self._terrains[key]

    @cached_property
    def shut_doors(self) -> list[Wall]:
        """Those that anyone can open."""
        return [each for each in self.map.walls if each.kind is WallKind.DOOR and not each.open]

    @cached_property
    def with_doors_open(self) -> "Geometry":
        opened = [replace(each, open=True) for each in self.shut_doors]
        return Geometry(replace(self.map, walls=self.map.walls.changed(opened))) if opened else self


_kept: deque[Geometry] = deque(maxlen=12)


def geometry_of(map: BattleMap) -> Geometry:
    """Its `map` is the first that was equal to this one, which others' caches know already."""
    found = next((each for each in _kept if each.map is map), None)
    found = found or next((each for each in _kept if each.map == map), None)
    if not found:
        _kept.appendleft(found := Geometry(map))
    return found


@lru_cache(maxsize=4096)
def outline(area: Template) -> frozenset[Tile]:
    """The tiles that it would cover if there were no walls."""
    return area.tiles()


@lru_cache(maxsize=16384)
def overlaps(part: Box, box: Box) -> frozenset[Tile]:
    """The places at which a part of a body, counted from its place, would be on a box."""
    first = box.x - part.right + 1, box.y - part.bottom + 1
    return frozenset(Box(*first, box.width + part.width - 1, box.height + part.height - 1).tiles())
