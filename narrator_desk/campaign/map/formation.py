"""Where several tokens end up when they are moved as one. None strays through a wall."""

from collections.abc import Iterable, Sequence
from itertools import permutations

from narrator_desk.grid.tiles import Box, Tile, centre
from narrator_desk.model.documents import Id
from narrator_desk.model.map.battlefield import Battlefield, PlacedCreature
from narrator_desk.model.map.ground import SOLID, Footing, Ground
from narrator_desk.model.map.routes import CreatureRoutes, straight
from narrator_desk.rules.moves import MoveType

_SEARCH_STEPS = 12
"""How many steps from the leader's goal to look for room."""

Offsets = dict[Id, Tile]
"""How far each token goes."""


class Formation:
    """Kept for the length of a drag. The first creature leads."""

    def __init__(self, field: Battlefield, creatures: Iterable[Id]) -> None:
        self._field, self._bodies = field, list[PlacedCreature]()
        for placed in (field.creatures[id] for id in creatures if id in field.creatures):
            if not any(placed.linked_to(each) for each in self._bodies):
                self._bodies.append(placed)
        self._routes = {
            each.id: CreatureRoutes(field, each.id, _step_cost, (), diagonal=True)
            for each in self._bodies
        }
        self._with_leader: dict[Id, bool] = {}

    def moved(self, offset: Tile, move_type: MoveType) -> Offsets | None:
        """Nothing if a wall is in the way.

        One step or a push keeps the formation or fails. On a longer walk, one whose place in it
        would be behind a wall closes up on the leader, and one who is shut in elsewhere stays.
        """
        leader, *followers = self._bodies
        goal, free = _goal(leader, offset), move_type is MoveType.FREE
        if move_type is MoveType.FORCED or (not free and max(map(abs, offset)) < 2):
            clear = all(self._is_clear(p, p.box[:2], _goal(p, offset)) for p in self._bodies)
            return self._with_parts({each.id: offset for each in self._bodies}) if clear else None
        if not free and not self._routes[leader.id].cheapest([leader.box[:2], goal]):
            return None
        offsets, strays = {leader.id: offset}, []
        for each in followers:
            place = _goal(each, offset)
            if not free and self._is_clear(each, each.box[:2], place):
                offsets[each.id] = offset
            elif not self._is_with_leader(each):
                offsets[each.id] = offset if free else (0, 0)
            elif self._is_clear(each, goal, place):
                offsets[each.id] = offset
            else:
                strays.append(each)
        for each in strays:
            x, y = self._room_near(each, goal, self._with_parts(offsets)) or each.box[:2]
            offsets[each.id] = x - each.box.x, y - each.box.y
        return self._with_parts(offsets)

    def paths(self, offsets: Offsets) -> dict[Id, tuple[Tile, ...]]:
        """The way that each body walks: straight if it can, or else the shortest way round."""
        found = {}
        for each in (body for body in self._bodies if any(offsets[body.id])):
            stops = each.box[:2], _goal(each, offsets[each.id])
            if self._is_clear(each, *stops):
                found[each.id] = straight(stops)
            elif route := self._routes[each.id].cheapest(stops):
                found[each.id] = route.tiles
        return found

    def _is_clear(self, placed: PlacedCreature, *stops: Tile) -> bool:
        return self._routes[placed.id].is_clear(straight(stops))

    def _is_with_leader(self, placed: PlacedCreature) -> bool:
        if placed.id not in self._with_leader:
            pair = self._bodies[0], placed
            self._with_leader[placed.id] = any(
                self._routes[a.id].cheapest([a.box[:2], b.box[:2]]) for a, b in permutations(pair)
            )
        return self._with_leader[placed.id]

    def _room_near(self, placed: PlacedCreature, goal: Tile, offsets: Offsets) -> Tile | None:
        field, leader = self._field, self._bodies[0]
        others = (each for each in field.creatures.values() if not each.linked_to(placed))
        taken = [each.box.shifted(*offsets.get(each.id, (0, 0))) for each in others]
        taken += (each.box for each in field.map.obstacles)
        for place in self._routes[leader.id].within(goal, _SEARCH_STEPS):
            offset = place[0] - placed.box.x, place[1] - placed.box.y
            body = [part.box.shifted(*offset) for part in field.parts(placed.id)]
            if self._fits(body, place) and not any(a.meets(b) for a in body for b in taken):
                return place
        return None

    def _fits(self, body: Sequence[Box], place: Tile) -> bool:
        map = self._field.map
        return all(
            map.box.holds(tile)
            and map.ground_at(tile).footing is not Footing.IMPASSABLE
            and map.movement_barriers().clear(centre(place), centre(tile))
            for box in body
            for tile in box.tiles()
        )

    def _with_parts(self, offsets: Offsets) -> Offsets:
        return {part.id: far for id, far in offsets.items() for part in self._field.parts(id)}


def _goal(placed: PlacedCreature, offset: Tile) -> Tile:
    return placed.box.shifted(*offset)[:2]


def _step_cost(ground: Ground) -> int:
    return 0 if ground in SOLID else 1
