"""Where a creature can end up when a rule moves it, whatever its Movement and the going."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, pairwise
from math import hypot

from narrator_desk.grid.sight import field_of_view
from narrator_desk.grid.tiles import Box, Point, Tile, centre
from narrator_desk.model.documents import Id
from narrator_desk.model.map.battlefield import Battlefield, PlacedCreature
from narrator_desk.model.map.ground import Footing, Ground
from narrator_desk.model.map.routes import CreatureRoutes


class Shifting:
    """Walls, objects, impassable ground and those who are `standing` are in the way."""

    def __init__(
        self,
        field: Battlefield,
        id: Id,
        standing: Iterable[PlacedCreature],
        distance: Callable[[Box, Box], int],
        diagonal: bool,
        through: bool = False,
        intangible: bool = False,
    ) -> None:
        """One who goes `through` creatures, or is `intangible` to all else, cannot stop in them."""
        self._field, self._own, self._distance = field, field.creatures[id], distance
        self.start: Tile = self._own.box[:2]
        self._taken = [each.box for each in standing if not each.linked_to(self._own)]
        blocked = [] if through else [*self._taken]
        (self._taken if intangible else blocked).extend(each.box for each in field.map.obstacles)
        self._routes = CreatureRoutes(
            field, id, _price, blocked, diagonal=diagonal, through_walls=intangible
        )

    def in_line(self, origin: Point, tiles: int, away: bool) -> tuple[Tile, ...]:
        """The path straight away from a point, or towards it and no further."""
        (x, y), own = self.start, self._own.box.centre
        dx, dy = (own[0] - origin[0], own[1] - origin[1])
        longer, apart = max(abs(dx), abs(dy)) * (1 if away else -1), hypot(dx, dy)
        path = [self.start]
        for step in range(1, tiles + 1):
            across, down = round(dx * step / longer), round(dy * step / longer)
            place = x + across, y + down
            past = not away and hypot(across, down) > apart + 0.5
            if (
                past
                or self._tiles_to(place) > tiles
                or not self._routes.is_clear((path[-1], place))
            ):
                break
            path.append(place)
        return tuple(path)

    def on_foot(self, tiles: int) -> set[Tile]:
        reached = self._routes.within(self.start, tiles)
        boxes = (Box(*place, *self._own.box[2:]) for place in reached)
        solid = self._field.map.solid()
        free = (b for b in boxes if not (any(map(b.meets, self._taken)) or solid[b.slices].any()))
        return {self.start, *(box[:2] for box in free)}

    def obstructions(self, path: Sequence[Tile]) -> list[int]:
        """How many tiles thick each is that a path goes through. A thin wall counts as one."""
        things = *self._taken, *(each.box for each in self._field.map.obstacles)

        def met(step: tuple[Tile, Tile]) -> object:
            if self._routes.is_clear(step):
                return None
            there = Box(*step[1], *self._own.box[2:])
            wall_or_rock = step if self._routes.is_open(step[1]) else "rock"
            return next(filter(there.meets, things), wall_or_rock)

        return [len(list(steps)) for thing, steps in groupby(pairwise(path), met) if thing]

    def beside(self, other: Box) -> set[Tile]:
        """The free places next to it, however far away."""
        size, walls = self._own.box[2:], self._field.map.sight_barriers()
        boxes = (
            Box(*place, *size) for place in field_of_view(walls, other, other.grown(max(size)))
        )
        near = (box[:2] for box in boxes if self._distance(box, other) <= 1)
        return set(filter(self._routes.is_open, near))

    def route(self, goal: Tile) -> tuple[Tile, ...]:
        found = self._routes.cheapest((self.start, goal))
        return found.tiles if found else (self.start, goal)

    def in_sight(self, tiles: int) -> set[Tile]:
        """The free places that it can see, and that no wall runs through."""
        map, own = self._field.map, self._own.box
        walls, seen = (
            map.movement_barriers(),
            field_of_view(map.sight_barriers(), own, own.grown(tiles)),
        )

        def fits(place: Tile) -> bool:
            under = Box(*place, *own[2:]).tiles()
            whole = all(walls.clear(centre(place), centre(tile)) for tile in under if tile != place)
            return whole and self._routes.is_open(place)

        return {self.start, *(p for p in seen if self._tiles_to(p) <= tiles and fits(p))}

    def _tiles_to(self, place: Tile) -> int:
        return self._distance(Box(*self.start), Box(*place))


def _price(ground: Ground) -> int:
    return 0 if ground.footing is Footing.IMPASSABLE else 1
