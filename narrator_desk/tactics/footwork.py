"""Where one creature can get to in this turn, and what each place is worth to it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import filterfalse, islice
from operator import itemgetter
from typing import NamedTuple

from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.tiles import Box, Tile, king_distance
from narrator_desk.grid.walls import Wall
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.ground import SOLID
from narrator_desk.model.map.props import COVER_RANKS, CoverGrade
from narrator_desk.model.temperaments import EnemySkill, Temperament
from narrator_desk.rules.moves import Walker
from narrator_desk.rules.tactics import Hindrance, Option, Spent
from narrator_desk.tactics.board import Layout
from narrator_desk.tactics.geometry import Search, Terrain, View, overlaps
from narrator_desk.tactics.outlook import Outlook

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
        self._outlook, self.layout, self._spent = outlook, layout, spent
        self._board, self._me = outlook.board, outlook.me
        self.own, self.here = own, own[:2]
        self._careless = outlook.skill is EnemySkill.CARELESS
        self.perils = frozenset() if self._careless else layout.perils(outlook.me)
        self._chasers: list[tuple[View, float]] = []
        self._shooters: list[tuple[View, float]] = []
        """The two nearest of each, with what their turns are worth. They have other targets too."""
        if outlook.temperament is Temperament.KEEPS_DISTANCE and not self._careless:
            self._note_dangers()
        self.best_merit = _SHELTER[CoverGrade.HALF] * sum([worth for _, worth in self._shooters])
        self.merit_here = self._comfort(self.here)

    @cached_property
    def walker(self) -> Walker:
        documents = self._board.documents
        field = Battlefield.of(documents, self.layout.geometry.map)
        return self._board.tactics.walker(documents, field, self._me.id, self._spent)

    def view_of(self, target: Box) -> View:
        return self.layout.geometry.view(self.own[2:], target, self._board.distance)

    def box_at(self, tile: Tile) -> Box:
        return Box(*tile, *self.own[2:])

    def tiles_for(self, actions: int) -> int:
        """What it can spend on the ground, with so many of its actions."""
        budgets = self.walker.budgets
        return budgets[min(actions, len(budgets) - 1)] if budgets else 0

    def actions_for(self, tile: Tile) -> int:
        return bisect_left(self.walker.budgets, self.search.costs[tile]) if tile != self.here else 0

    def way_to(self, tile: Tile) -> Way | None:
        return Way(self.search.path(tile), self.search.costs[tile]) if tile != self.here else None

    def places(self, actions: int) -> Iterator[Tile]:
        """The other free places that so many actions can take it to, the nearest first."""
        if tiles := self.tiles_for(actions):
            others = islice(self.search.nearest_first(tiles), 1, None)
            yield from filterfalse(self.taken.__contains__, others)

    def stands(self, option: Option, target: Box, actions: int) -> Iterator[Tile]:
        """Those of them from which an option reaches."""
        if king_distance(self.own, target) <= self.tiles_for(actions) + max(option.reach, 1):
            yield from filter(
                self.view_of(target).reaches(option).__getitem__, self.places(actions)
            )

    def by_merit(self, places: Iterable[Tile]) -> Iterable[tuple[float, Tile]]:
        """The best first. To one who has nothing to fear, that is the nearest."""
        rated = ((self.merit(tile), tile) for tile in places)
        fears = self._chasers or self._shooters or self.perils or self._left_behind
        return sorted(rated, key=itemgetter(0), reverse=True) if fears else rated

    def reaches(self, tile: Tile, option: Option, target: Box) -> bool:
        return self.view_of(target).reaches(option)[tile]

    def merit(self, tile: Tile) -> float:
        """Of going there and ending its turn. It is never above `best_merit`."""
        if tile == self.here:
            return self.merit_here
        cost = self.search.costs[tile]
        toll = _ACTION * bisect_left(self.walker.budgets, cost) + _STEP * cost
        merit = self._comfort(tile) - toll * self._outlook.profile.threat
        for view, reach, blow in self._left_behind:
            merit -= blow if view.apart[tile] > reach else 0
        return merit

    def passing(self, tile: Tile) -> float:
        """What it would cost besides, to go by those who are not yet beside it."""
        if tile == self.here or self._careless:
            return 0
        way, cost = self.search.path(tile)[1:-1], 0.0
        for foe, view in zip(self._outlook.foes, self._nearest, strict=False):
            apart = view.apart
            if apart[tile] > 1 < apart[self.here] and any(apart[each] <= 1 for each in way):
                strikes = any(e.enemy.id == foe.id for e in self.walker.threats(view.target))
                cost += self._outlook.caution * self._outlook.threat(foe) if strikes else 0
        return cost

    def hindrance(self, tile: Tile, option: Option, target: Box) -> Hindrance | None:
        """From a place that `reaches`."""
        layout, view, cover, crowded = self.layout, self.view_of(target), None, False
        if option.ranged and (line := view.lines[tile]):
            cover, bodies = line.cover.grade if line.cover else None, self._board.tactics.body_cover
            better = COVER_RANKS[bodies] > COVER_RANKS[cover]
            cover = bodies if better and not line.between.isdisjoint(self._bodies) else cover
            crowded = any(each.apart[tile] <= 1 for each in self._nearest)
        lit = layout.field.creatures[self._me.id].token.light
        own, theirs = (
            layout.light_on(self.own if lit else self.box_at(tile)),
            layout.light_on(target),
        )
        if lit and theirs is LightLevel.DARK and view.apart[tile] <= lit.dim:
            theirs = LightLevel.VISIBLE
        dark = LightLevel.DARK in (own, theirs)
        found = Hindrance(cover, own, theirs, crowded, view.apart[tile] if dark else 0)
        return None if found == _OPEN else found

    @cached_property
    def terrain(self) -> Terrain:
        return self.layout.geometry.terrain(self.layout.field, self.walker.body, self.walker.gait)

    @cached_property
    def search(self) -> Search:
        """Out of harmful ground it goes by any way."""
        return self.searching(frozenset() if self.here in self.perils else self.perils)

    def searching(self, avoided: frozenset[Tile]) -> Search:
        """Those who are too far off to be in the way are left out, so that more can be shared."""
        near = self.own.grown(max(self.walker.budgets, default=0))
        blocked = self._overlapping(self.walker.blockers(near))
        return self.terrain.search(self.here, blocked | avoided)

    @cached_property
    def taken(self) -> frozenset[Tile]:
        """It may stand over a fallen foe, but not over an ally who could wake."""
        field, fighters = self.layout.field, self._board.fighters
        own = field.creatures[self.walker.body]
        others = (each for each in field.creatures.values() if not each.linked_to(own))
        boxes = [e.box for e in others if not (e.id in fighters and fighters[e.id].out)]
        if self.walker.gait.through_walls:
            near = self.own.grown(max(self.walker.budgets, default=0) + max(self.own[2:]))
            rock = (
                t for t in near.overlap(field.map.box).tiles() if field.map.ground.at(t) in SOLID
            )
            boxes += (Box(*tile) for tile in rock)
        return self._overlapping(boxes)

    def _overlapping(self, boxes: Iterable[Box]) -> frozenset[Tile]:
        """The places at which any part of it would be on one of these."""
        field, body = self.layout.field, self.walker.body
        linked = field.creatures[body].token.link
        parts = (
            [each.box.shifted(-self.own.x, -self.own.y) for each in field.parts(body)]
            if linked
            else [Box(0, 0, *self.own[2:])]
        )
        return frozenset().union(*[overlaps(part, box) for box in boxes for part in parts])

    def _note_dangers(self) -> None:
        outlook, sheltered = self._outlook, self.layout.geometry.map.obstacles
        for foe in outlook.in_sight[:4]:
            profile = self._board.profile(foe)
            dangers = self._shooters if profile.shoots else self._chasers
            if foe.box and len(dangers) < 2 and (sheltered or not profile.shoots):
                dangers.append((self.view_of(foe.box), 0.6 * outlook.caution * profile.threat))

    def _comfort(self, tile: Tile) -> float:
        comfort = 0.0
        for view, worth in self._chasers:
            if (apart := view.apart[tile]) <= _CHASE:
                comfort -= worth * (0.5 - 0.04 * apart)
        for view, worth in self._shooters:
            line = view.lines[tile]
            cover = (line.cover.grade if line.cover else None) if line else CoverGrade.FULL
            comfort += worth * _SHELTER[cover]
        if self.perils and not self.perils.isdisjoint(self.box_at(tile).tiles()):
            comfort -= self._outlook.profile.threat
        return comfort

    @cached_property
    def _left_behind(self) -> list[tuple[View, int, float]]:
        """Those who would strike if it left their reach, and what that would cost it."""
        outlook, found = self._outlook, []
        for enemy, held, reach in () if self._careless else self.walker.threats(self.own):
            view, striker = self.view_of(held), self._board.fighters.get(enemy.id)
            if striker and view.apart[self.here] <= reach:
                found.append((view, reach, outlook.caution * outlook.threat(striker)))
        return found

    @cached_property
    def _bodies(self) -> set[Tile]:
        others = (e for e in self._board.fighters.values() if e.health and e is not self._me)
        return {tile for each in others if each.box for tile in each.box.tiles()}

    @cached_property
    def _nearest(self) -> list[View]:
        return [self.view_of(each.box) for each in self._outlook.foes[:6] if each.box]
