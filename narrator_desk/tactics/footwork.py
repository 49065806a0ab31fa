"""Where one creature can get to in this turn, and what each place is worth to it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from narrator_desk.grid.barriers import barriers_of
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.tiles import Box, Tile, centre, king_distance
from narrator_desk.grid.walls import Wall
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.ground import SOLID
from narrator_desk.model.map.props import COVER_RANKS, CoverGrade
from narrator_desk.model.temperaments import EnemySkill, Temperament
from narrator_desk.rules.moves import Threat, Walker
from narrator_desk.rules.tactics import Hindrance, Option, Spent
from narrator_desk.tactics.board import Fighter, Layout
from narrator_desk.tactics.geometry import Search, Terrain
from narrator_desk.tactics.outlook import Outlook

_FARTHEST = 300
"""The cost past which a foe counts as out of reach."""
_ACTION, _STEP = 0.12, 0.002
"""What moving costs, as shares of a turn."""
_SHELTER = dict(zip(COVER_RANKS, (0, 0.08, 0.16, 0.24, 0.35, 0.35), strict=True))
"""The share of a shooter's turn that cover takes from it."""
_CHASE = 6
"""How far off a foe with no bow is still a danger."""
_OPEN = Hindrance()


class Way(NamedTuple):
    path: tuple[Tile, ...]
    cost: int
    door: Wall | None = None
    """One to open at its end."""


class Footwork:
    def __init__(self, outlook: Outlook, layout: Layout, own: Box, spent: Spent) -> None:
        self._outlook, self._layout, self._spent = outlook, layout, spent
        self._board, self._me, self._geometry = outlook.board, outlook.me, layout.geometry
        self.own, self.here = own, (own.x, own.y)
        self._careless = outlook.skill is EnemySkill.CARELESS
        self._perils = frozenset() if self._careless else layout.perils(outlook.me)
        self._wary = outlook.temperament is Temperament.KEEPS_DISTANCE and not self._careless
        self._merits: dict[Tile, float] = {}

    @cached_property
    def walker(self) -> Walker:
        documents = self._board.documents
        field = Battlefield.of(documents, self._geometry.map)
        return self._board.tactics.walker(documents, field, self._me.id, self._spent)

    def box_at(self, tile: Tile) -> Box:
        return Box(tile[0], tile[1], self.own[2], self.own[3])

    def tiles_for(self, actions: int) -> int:
        """What it can spend on the ground, with so many of its actions."""
        budgets = self.walker.budgets
        return budgets[min(actions, len(budgets) - 1)] if budgets else 0

    def reachable(self, actions: int) -> dict[Tile, int]:
        """Some of these it can only pass through: see `is_free`."""
        return self._search.within(self.tiles_for(actions))

    def is_on_the_map(self, box: Box) -> bool:
        return self._geometry.map.box.holds(box[:2])

    def is_free(self, tile: Tile) -> bool:
        return tile not in self._taken or tile == self.here

    def way_to(self, tile: Tile) -> Way | None:
        return Way(self._search.path(tile), self._search.costs[tile]) if tile != self.here else None

    def actions_for(self, tile: Tile) -> int:
        if tile == self.here:
            return 0
        cost = self._search.costs[tile]
        return next(n for n, budget in enumerate(self.walker.budgets) if budget >= cost)

    def merit(self, tile: Tile) -> float:
        """Of going there and ending its turn. It is never above `best_merit`."""
        if tile not in self._merits:
            box = self.box_at(tile)
            merit = self._safety(box) if self._wary else 0.0
            if self._perils and not self._perils.isdisjoint(box.tiles()):
                merit -= self._outlook.profile.threat
            self._merits[tile] = merit - self._toll(tile, box) if tile != self.here else merit
        return self._merits[tile]

    @cached_property
    def best_merit(self) -> float:
        shelter = _SHELTER[CoverGrade.HALF] if self._wary and self._geometry.map.obstacles else 0
        return shelter and shelter * sum(worth for _, worth in self._shooters)

    @property
    def least_toll(self) -> float:
        return _STEP * self._outlook.profile.threat

    def reaches(self, box: Box, option: Option, target: Box) -> bool:
        if self._board.distance(box, target) > max(option.reach, 1):
            return False
        return self._geometry.has_shot(box, target, option.ranged)

    def hindrance(self, box: Box, option: Option, target: Box) -> Hindrance | None:
        """From a place that `reaches`."""
        layout, cover, crowded = self._layout, None, False
        if option.ranged and (line := self._geometry.line(box, target)):
            cover, bodies = line.cover.grade if line.cover else None, self._board.tactics.body_cover
            if COVER_RANKS[bodies] > COVER_RANKS[cover] and not line.between.isdisjoint(
                self._bodies
            ):
                cover = bodies
            crowded = any(king_distance(box, each) <= 1 for each in self._nearest)
        lit = self._layout.field.creatures[self._me.id].token.light
        own, theirs = layout.light_on(self.own if lit else box), layout.light_on(target)
        if lit and theirs is LightLevel.DARK and self._board.distance(box, target) <= lit.dim:
            theirs = LightLevel.VISIBLE
        dark = LightLevel.DARK in (own, theirs)
        found = Hindrance(cover, own, theirs, crowded, dark and self._board.distance(box, target))
        return None if found == _OPEN else found

    def stands(self, option: Option, target: Box, actions: int) -> Iterator[Tile]:
        """The other free places from which an option reaches, the nearest first."""
        reach, tiles = max(option.reach, 1), self.tiles_for(actions)
        if king_distance(self.own, target) > tiles + reach:
            return
        x, y, (width, height) = target.x - reach, target.y - reach, self.own[2:]
        right, bottom = target.right + reach, target.bottom + reach
        for tile in self.reachable(actions):
            near = x - width < tile[0] < right and y - height < tile[1] < bottom
            free = near and tile not in self._taken and tile != self.here
            if free and self.reaches(self.box_at(tile), option, target):
                yield tile

    def approach(self, goals: Iterable[tuple[Option, Box]], actions: int) -> Way | None:
        """Towards the nearest place from which one of these options reaches its target.

        It goes round harmful ground if there is any way to, and through doors that it can open.
        """
        goals, opened = list(goals), self._geometry.with_doors_open
        terrain = opened.terrain(self._layout.field, self.walker.body, self.walker.gait)
        if not any(self.walker.budgets):
            return None
        for avoided in dict.fromkeys((self._perils - {self.here}, frozenset())):
            outward = terrain.search(self.here, avoided)
            for tile in outward.nearest_first(_FARTHEST):
                box = self.box_at(tile)
                for option, target in goals:
                    if self._board.distance(box, target) > max(option.reach, 1) or box.meets(
                        target
                    ):
                        continue
                    if opened.has_shot(box, target, option.ranged):
                        return self._towards(outward.path(tile), target, avoided, actions)
        return None

    def _towards(
        self, path: tuple[Tile, ...], target: Box, avoided: frozenset[Tile], actions: int
    ) -> Way | None:
        """As near as it can get to the end of a path, or to the first shut door on it."""
        door, goal = None, path[-1]
        if self._geometry.shut_doors:
            door, goal = self._first_door(path, target)
        if goal == self.here:
            return Way((goal,), 0, door) if door else None
        back = self._terrain.search(goal, avoided)
        search = self._search if avoided or not self._perils else self._searching(frozenset())
        if (left := back.cost_to(self.here, _FARTHEST)) is None:
            return None
        best, least = self.here, (left, 0)
        for tile, cost in search.within(self.tiles_for(actions)).items():
            if (back.costs.get(tile, left), cost) < least and tile not in self._taken:
                best, least = tile, (back.costs[tile], cost)
        if best == self.here:
            return None
        return Way(search.path(best), search.costs[best], door if best == goal else None)

    def _first_door(self, path: tuple[Tile, ...], target: Box) -> tuple[Wall | None, Tile]:
        """And the place before it. One may stand between the path's end and the target."""
        for here, there in zip(path, (*path[1:], None), strict=True):
            box = self.box_at(here)
            if there and any(there == step for step, _ in self._terrain.steps(here)):
                continue
            if there or not self._geometry.line(box, target):
                ahead = self.box_at(there) if there else target
                ends = zip(box.tiles(), ahead.tiles(), strict=False)
                lines = [(centre(a), centre(b)) for a, b in ends]
                for door in self._geometry.shut_doors:
                    if door.distance_to(box.centre) <= max(box[2:]):
                        shut = barriers_of([door], self._geometry.map.box)
                        if not all(shut.clear(*line) for line in lines):
                            return door, here
                return None, here
        return None, path[-1]

    @cached_property
    def _terrain(self) -> Terrain:
        return self._geometry.terrain(self._layout.field, self.walker.body, self.walker.gait)

    @cached_property
    def _search(self) -> Search:
        """Out of harmful ground it goes by any way."""
        return self._searching(frozenset() if self.here in self._perils else self._perils)

    def _searching(self, avoided: frozenset[Tile]) -> Search:
        """Those who are too far off to be in the way are left out, so that more can be shared."""
        near = self.own.grown(max(self.walker.budgets, default=0))
        blocked = self._overlapping(self.walker.blockers(near))
        return self._terrain.search(self.here, blocked | avoided)

    @cached_property
    def _taken(self) -> frozenset[Tile]:
        """It may stand over a fallen foe, but not over an ally who could wake."""
        field, fighters = self._layout.field, self._board.fighters
        own, is_out = field.creatures[self.walker.body], self._board.system.language.is_out

        def is_gone(fighter: Fighter | None) -> bool:
            documents = self._board.documents
            return bool(fighter and not fighter.health and is_out(documents, fighter.creature))

        others = (each for each in field.creatures.values() if not each.linked_to(own))
        boxes = [each.box for each in others if not is_gone(fighters.get(each.id))]
        if self.walker.gait.through_walls:
            near = self.own.grown(max(self.walker.budgets) + max(self.own[2:])).overlap(
                field.map.box
            )
            boxes += (Box(*tile) for tile in near.tiles() if field.map.ground.at(tile) in SOLID)
        return self._overlapping(boxes)

    def _overlapping(self, boxes: Iterable[Box]) -> frozenset[Tile]:
        """The places at which any part of it would be on one of these."""
        parts = [each.box for each in self._layout.field.parts(self.walker.body)]
        x, y = self.here
        return frozenset(
            (u - part.x + x, v - part.y + y)
            for box in boxes
            for part in parts
            for u in range(box[0] - part[2] + 1, box[0] + box[2])
            for v in range(box[1] - part[3] + 1, box[1] + box[3])
        )

    @cached_property
    def _threats(self) -> Sequence[Threat]:
        return self.walker.threats(self.own)

    @cached_property
    def _bodies(self) -> set[Tile]:
        others = (e for e in self._board.fighters.values() if e.health and e is not self._me)
        return {tile for each in others if each.box for tile in each.box.tiles()}

    @cached_property
    def _nearest(self) -> list[Box]:
        return [each.box for each in self._outlook.foes[:8] if each.box]

    @cached_property
    def _shooters(self) -> list[tuple[Box, float]]:
        return self._dangers(shooting=True)

    @cached_property
    def _chasers(self) -> list[tuple[Box, float]]:
        return self._dangers(shooting=False)

    def _dangers(self, shooting: bool) -> list[tuple[Box, float]]:
        """The two nearest, each with what its turn is worth. They have other targets too."""
        outlook, profile = self._outlook, self._board.profile
        found = [each for each in outlook.in_sight[:4] if profile(each).shoots is shooting][:2]
        return [(e.box, 0.6 * outlook.caution * outlook.threat(e)) for e in found if e.box]

    def _safety(self, box: Box) -> float:
        safety = 0.0
        for foe, worth in self._chasers:
            if (apart := self._board.distance(box, foe)) <= _CHASE:
                safety -= worth * (0.5 - 0.04 * apart)
        for foe, worth in self._shooters if self._geometry.map.obstacles else ():
            line = self._geometry.line(foe, box)
            cover = (line.cover.grade if line.cover else None) if line else CoverGrade.FULL
            safety += worth * _SHELTER[cover]
        return safety

    def _toll(self, tile: Tile, box: Box) -> float:
        """Its actions, its steps, and the blows of those whom it leaves behind."""
        outlook, distance = self._outlook, self._board.distance
        toll = _ACTION * self.actions_for(tile) + _STEP * self._search.costs[tile]
        toll *= outlook.profile.threat
        for enemy, held, reach in () if self._careless else self._threats:
            if distance(held, self.own) <= reach < distance(held, box):
                striker = self._board.fighters.get(enemy.id)
                toll += outlook.caution * outlook.threat(striker) if striker else 0
        return toll
