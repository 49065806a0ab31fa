"""Closing in on a foe who is more than a turn away."""

from collections.abc import Sequence
from itertools import islice, pairwise

from narrator_desk.grid.barriers import barriers_of
from narrator_desk.grid.tiles import Box, Tile, centre
from narrator_desk.grid.walls import Wall
from narrator_desk.rules.tactics import Option
from narrator_desk.tactics.footwork import Footwork, Way
from narrator_desk.tactics.geometry import Search, View

_FARTHEST = 600
_MOST_SEARCHED = 5000
"""Tiles. In the open, past those, it just makes for the foe."""
_DETOUR = 10
"""How much further it goes for a place that nobody has taken."""


def approach(footwork: Footwork, option: Option, targets: Sequence[Box]) -> Way | None:
    """Towards the nearest place from which an option reaches one of these.

    It goes round harmful ground if there is any way to, and through doors that it can open.
    """
    layout, walker = footwork.layout, footwork.walker
    if not any(walker.budgets):
        return None
    opened = layout.geometry.with_doors_open
    terrain = opened.terrain(layout.field, walker.body, walker.gait)
    views = [opened.view(*footwork.view_of(each).key) for each in targets]
    for avoided in dict.fromkeys((footwork.perils - {footwork.here}, frozenset[Tile]())):
        outward = terrain.search(footwork.here, avoided)
        if found := _goal(footwork, outward, option, views):
            return _towards(footwork, outward.path(found[0]), found[1], avoided)
    return None


def _goal(
    footwork: Footwork, outward: Search, option: Option, views: Sequence[View]
) -> tuple[Tile, Box] | None:
    reaching, searched = [(view.reaches(option), view.target) for view in views], []
    crowded: tuple[Tile, Box] | None = None
    for tile in islice(outward.nearest_first(_FARTHEST), _MOST_SEARCHED):
        if crowded and outward.costs[tile] > outward.costs[crowded[0]] + _DETOUR:
            break
        searched.append(tile)
        for reaches, target in reaching:
            if reaches[tile]:
                if tile not in footwork.taken:
                    return tile, target
                crowded = crowded or (tile, target)
    if crowded or len(searched) < _MOST_SEARCHED:
        return crowded
    return min(searched, key=views[0].apart.__getitem__), views[0].target


def _towards(
    footwork: Footwork, path: tuple[Tile, ...], target: Box, avoided: frozenset[Tile]
) -> Way | None:
    """As near as it can get to the end of a path, or to the first shut door on it."""
    door, here = None, footwork.here
    if footwork.layout.geometry.shut_doors:
        door, path = _to_the_first_door(footwork, path, target)
    if len(path) == 1:
        return Way(path, 0, door) if door else None
    back = footwork.terrain.search(path[-1], avoided)
    search = footwork.search if avoided or not footwork.perils else footwork.searching(avoided)
    if (left := back.cost_to(path[1], _FARTHEST)) is None:
        return None
    onward, costs = search.nearest_first(footwork.walker.budgets[-1]), back.as_far_as(left)
    free = (tile for tile in onward if tile != here and tile not in footwork.taken)
    nearer = (tile for tile in free if costs.get(tile, left + 1) <= left)
    if not (best := min(nearer, key=costs.__getitem__, default=None)):
        return None
    return Way(search.path(best), search.costs[best], door if best == path[-1] else None)


def _to_the_first_door(
    footwork: Footwork, path: tuple[Tile, ...], target: Box
) -> tuple[Wall | None, tuple[Tile, ...]]:
    """One may stand between the path's end and the target."""
    for number, (here, there) in enumerate(pairwise(path), 1):
        if all(there != step for step, _ in footwork.terrain.steps(here)):
            return _door_between(footwork, here, footwork.box_at(there)), path[:number]
    seen = footwork.view_of(target).lines[path[-1]]
    return None if seen else _door_between(footwork, path[-1], target), path


def _door_between(footwork: Footwork, here: Tile, ahead: Box) -> Wall | None:
    box, geometry = footwork.box_at(here), footwork.layout.geometry
    lines = [(centre(a), centre(b)) for a, b in zip(box.tiles(), ahead.tiles(), strict=False)]
    for door in (e for e in geometry.shut_doors if e.distance_to(box.centre) <= max(box[2:])):
        shut = barriers_of([door], geometry.map.box)
        if not all(shut.clear(*line) for line in lines):
            return door
    return None
