"""Any map as a place to walk through: how far each tile is, and the ways between its rooms."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from narrator_desk.generators.places.plan import WAYS
from narrator_desk.generators.places.settings import Area
from narrator_desk.grid.barriers import STEPS, barriers_of
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box, Tile, tile_at
from narrator_desk.grid.walls import WallKind
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.ground import Footing, Ground

_DOORS = WallKind.DOOR, WallKind.LOCKED, WallKind.PORTCULLIS, WallKind.SECRET
_BITS = [(1 << STEPS.index(way), *way) for way in WAYS]


class Exit(NamedTuple):
    tile: Tile
    way: Tile
    door: WallKind | None
    to: frozenset[int]
    """The places of the other areas that it leads to."""
    far_door: WallKind | None = None
    """What shuts the other end, of a passage that leads to one area."""


class Survey:
    def __init__(self, map: BattleMap) -> None:
        ground = map.ground.array().copy()
        for (x, y), laid in map.prop_ground().items():
            ground[y, x] = laid
        walkable = np.isin(ground, [e for e in Ground if e.footing is not Footing.IMPASSABLE])
        if ground.any() and not map.background:
            walkable &= ground > 0
        self.floor = set(Region(map.box, walkable))
        solid = [wall for wall in map.walls if wall.kind not in _DOORS]
        self._closed: list[list[int]] = barriers_of(solid, map.box).closed_steps.tolist()
        self.doors: dict[tuple[Tile, Tile], WallKind] = {}
        """By the tiles on each side, in either order."""
        edges = barriers_of((), map.box).closed_steps
        for kind in _DOORS:
            doors = [wall for wall in map.walls if wall.kind is kind]
            closed = barriers_of(doors, map.box).closed_steps & ~edges
            for bit, dx, dy in _BITS:
                sides = Region(map.box, closed & bit > 0)
                self.doors |= {((x, y), (x + dx, y + dy)): kind for x, y in sides}
        self.cut = {
            tile_at(point)
            for wall in map.walls
            if not (wall.x1 == wall.x2 == int(wall.x1) or wall.y1 == wall.y2 == int(wall.y1))
            for n in range(int(wall.length * 5) + 2)
            for point in [wall.point_at((n + 0.1) / (int(wall.length * 5) + 1.2))]
        }
        """The tiles that a wall runs through."""

    def steps(self, tile: Tile) -> list[Tile]:
        """Where one can go next, through any door."""
        x, y = tile
        closed, floor = self._closed[y][x], self.floor
        return [
            to for bit, dx, dy in _BITS if not closed & bit and (to := (x + dx, y + dy)) in floor
        ]

    def walk(
        self, starts: Iterable[Tile], may: Callable[[Tile, Tile], bool] = lambda *_: True
    ) -> dict[Tile, int]:
        """The steps to each tile that can be reached, taking only those that one `may`."""
        found = dict.fromkeys(starts, 0)
        for tile in (queue := list(found)):
            for to in self.steps(tile):
                if to not in found and may(tile, to):
                    found[to] = found[tile] + 1
                    queue.append(to)
        return found

    def walk_openly(self, start: Tile) -> dict[Tile, int]:
        """Without finding any secret door."""
        return self.walk([start], lambda a, b: self.doors.get((a, b)) is not WallKind.SECRET)

    def pieces(self, tiles: Iterable[Tile], through_doors: bool = True) -> Iterator[set[Tile]]:
        """Those of some tiles that join one another."""
        left, shut = set(tiles), {} if through_doors else self.doors

        def may(at: Tile, to: Tile) -> bool:
            return to in left and (at, to) not in shut

        for tile in sorted(left):
            if tile in left:
                left.difference_update(piece := set(self.walk([tile], may)))
                yield piece

    def is_whole(self, box: Box) -> bool:
        """Whether it is all floor, with no wall or door across it."""
        return all(
            (x, y) in self.floor
            and all(
                to in self.steps((x, y)) and ((x, y), to) not in self.doors
                for to in ((x + 1, y), (x, y + 1))
                if box.holds(to)
            )
            for x, y in box.tiles()
        )

    def exits(self, areas: Sequence[Area]) -> list[list[Exit]]:
        """For each area, every step that leaves it."""
        owners = {tile: n for n, area in enumerate(areas) for tile in area.tiles}
        leads: dict[Tile, dict[int, WallKind | None]] = {t: {n: None} for t, n in owners.items()}
        for passage in self.pieces(self.floor - owners.keys()):
            ends = ((at, to) for at in sorted(passage) for to in self.steps(at) if to in owners)
            doors = {owners[to]: self.doors.get((at, to)) for at, to in ends}
            leads |= dict.fromkeys(passage, doors)

        def way_out(area: int, at: Tile, to: Tile) -> Exit:
            ahead = {n: door for n, door in leads[to].items() if n != area}
            far_door = next(iter(ahead.values())) if len(ahead) == 1 else None
            way = to[0] - at[0], to[1] - at[1]
            return Exit(at, way, self.doors.get((at, to)), frozenset(ahead), far_door)

        return [
            [
                way_out(n, at, to)
                for at in sorted(area.tiles & self.floor)
                for to in self.steps(at)
                if to not in area.tiles
            ]
            for n, area in enumerate(areas)
        ]
