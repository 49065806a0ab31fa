"""Finding room on a floor for furniture, creatures and traps, without shutting any way."""

import cmath
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from narrator_desk.campaign.map.prop_edits import bounds, copy_of, turned_together
from narrator_desk.generators.places.painting import blob
from narrator_desk.generators.places.plan import step
from narrator_desk.generators.places.settings import place_data
from narrator_desk.generators.places.survey import Exit, Survey
from narrator_desk.grid.tiles import Box, Tile, centre
from narrator_desk.model.map.ground import Footing
from narrator_desk.model.map.prop_kinds import kind_of, look_for, new_prop, prop_kinds, prop_sets
from narrator_desk.model.map.props import Prop

_BACKS: tuple[Tile, ...] = (0, -1), (1, 0), (0, 1), (-1, 0)
"""Where a prop has its back, after each quarter turn."""
_MOST_OF_A_KIND, _FULLEST, _RING = 12, 0.45, 2.6
_Spot = tuple[Sequence[Prop], Tile]
"""Some props whose bounds begin at 0, 0, and where to put that corner."""


class RoomFloor:
    def __init__(
        self,
        survey: Survey,
        tiles: frozenset[Tile],
        exits: Sequence[Exit],
        distances: Mapping[Tile, int],
        taken: set[Tile],
    ) -> None:
        """Nothing goes on the `taken` tiles. `distances` are from the way in."""
        self._survey, self._distances = survey, distances
        self._tiles = {tile for tile in tiles if tile in distances}
        self._doorways = {e.tile for e in exits} | {
            step(e.tile, e.way, -1) for e in exits if e.door
        }
        self._usable = self._tiles - survey.cut - self._doorways - taken
        self._bare, self._passable = set(self._usable), set(self._tiles)
        xs, ys = zip(*self._tiles, strict=True)
        self._middle = sum(xs) / len(xs) + 0.5, sum(ys) / len(ys) + 0.5
        self.props: list[Prop] = []

    def furnish(self, wanted: Sequence[str], random: Random) -> None:
        """Each is such as `3 barrel`, or the name of a set. What has no room is left out."""
        for each in wanted:
            number, name = re.findall(r"^(\d{0,3})\s*(.*)", each)[0]
            count, look = min(int(number or 1), _MOST_OF_A_KIND), _look(name)
            placing = next((k for k, all in place_data().placing.items() if look in all), "wall")
            if not (props := _props(look)):
                continue
            if placing == "middle":
                any(self._put(self._in_the_middle(_rows(props, n))) for n in range(count, 0, -1))
                continue
            for number in range(count):
                if not (kind_of(props[0]).level == "top" and self._put_on_top(props[0])):
                    self._put(self._spots(props, placing, random, again=number > 0))

    def patch(self, random: Random) -> set[Tile]:
        """Tiles for a pool or the like, which furniture then keeps off."""
        x, y = random.choice(self._by_distance(self._middle)[: len(self._tiles) // 3 + 1])
        side = max(round(math.sqrt(len(self._tiles)) * 0.6), 2)
        tiles = blob(random, Box(x - side // 2, y - side // 2, side + 1, side)) & self._usable
        self._bare -= tiles
        return tiles

    def runner(self) -> set[Tile]:
        """A strip of carpet down the middle."""
        (x, y), whole = self._middle, Box.between(min(self._tiles), max(self._tiles))
        axis, middle = (1, y) if whole.width >= whole.height else (0, x)
        return {tile for tile in self._tiles if abs(centre(tile)[axis] - middle) <= 1}

    def widest(self) -> int:
        """The side of the largest creature that could fight here."""
        return 1 + (len(self._tiles) >= 16) + (len(self._tiles) >= 48)

    def pin_tile(self) -> Tile:
        nearest = self._by_distance(self._middle)
        return min(nearest, key=lambda tile: (tile not in self._bare, tile not in self._passable))

    def trap_tiles(self) -> frozenset[Tile]:
        """Two, just past the first doorway. Nothing else is then put on them."""
        free = sorted(self._usable, key=lambda t: (self._distances[t], self._off_axis(t), t))
        beside = [to for tile in free[:1] for to in self._survey.steps(tile) if to in free]
        self._usable -= (tiles := frozenset((*free[:1], *beside[:1])))
        self._bare -= tiles
        return tiles

    def stand(self, size: tuple[int, int], random: Random) -> Tile | None:
        """In the far half. Furniture gives way to a creature that has no other room."""
        corners = sorted(self._usable)
        random.shuffle(corners)
        depth = sorted(self._distances[tile] for tile in self._tiles)[len(self._tiles) * 2 // 3]
        corners.sort(key=lambda tile: abs(self._distances[tile] - depth) // 2)
        for allowed in self._usable & self._passable, self._usable:
            for box in (Box(*corner, *size) for corner in corners):
                if allowed.issuperset(box.tiles()) and self._survey.is_whole(box):
                    self.props = [e for e in self.props if not (_blocks(e) and e.box.meets(box))]
                    self._usable.difference_update(box.tiles())
                    self._bare.difference_update(box.tiles())
                    return box.x, box.y
        return None

    def _by_distance(self, point: tuple[float, float]) -> list[Tile]:
        return sorted(self._tiles, key=lambda tile: (math.dist(centre(tile), point), tile))

    def _off_axis(self, tile: Tile) -> float:
        return min(abs(a - b) for a, b in zip(centre(tile), self._middle, strict=True))

    def _in_the_middle(self, props: Sequence[Prop]) -> Iterator[_Spot]:
        turns = _turns(props)
        (x, y), whole = self._middle, Box.between(min(self._tiles), max(self._tiles))
        spots = [(each, tile) for each in turns[:2] for tile in sorted(self._tiles)]
        sizes = {id(each): bounds(each) for each in turns[:2]}

        def off_centre(spot: _Spot) -> float:
            box, (left, top) = sizes[id(spot[0])], spot[1]
            crosswise = (box.width > box.height) != (whole.width >= whole.height)
            return math.dist((left + box.width / 2, top + box.height / 2), (x, y)) + crosswise / 4

        return iter(sorted(spots, key=off_centre)[: len(spots) // 2])

    def _spots(
        self, props: Sequence[Prop], placing: str, random: Random, again: bool
    ) -> Iterator[_Spot]:
        """The best first. A room with no free wall has them anywhere."""
        turns, tiles = _turns(props), sorted(self._bare)
        random.shuffle(tiles)
        last = self.props[-1].box.centre if self.props else self._middle
        if placing == "head":
            tiles.sort(key=lambda tile: 4 * self._off_axis(tile) - self._distances[tile])
        elif placing == "beside" or (again and placing == "wall"):
            tiles.sort(key=lambda tile: math.dist(centre(tile), last))
        elif placing == "apart" and again:
            alike = [each.box.centre for each in self.props if each.look == props[0].look] or [last]
            tiles.sort(key=lambda tile: -min(math.dist(centre(tile), e) for e in alike))
        if placing not in ("beside", "anywhere"):
            end_on = len(props) == 1 and props[0].look in place_data().end_on
            for tile in tiles:
                for number, back in enumerate(_BACKS):
                    if step(tile, back) not in self._survey.steps(tile):
                        yield _against(turns[(number + end_on) % 4], tile, back)
        yield from ((random.choice(turns), tile) for tile in tiles)

    def _put(self, spots: Iterator[_Spot]) -> bool:
        for props, (x, y) in spots:
            boxes = [each.box.shifted(x, y) for each in props]
            if not all(self._bare.issuperset(box.tiles()) for box in boxes):
                continue
            pairs = list(zip(props, boxes, strict=True))
            left = self._passable.difference(*(box.tiles() for e, box in pairs if _blocks(e)))
            if len(left) < len(self._tiles) * (1 - _FULLEST):
                return False
            if all(map(self._survey.is_whole, boxes)) and self._is_one_piece(left):
                self.props += (copy_of(each.on(box)) for each, box in pairs)
                self._passable = left
                self._bare.difference_update(
                    *(box.tiles() for e, box in pairs if "rug" not in e.look)
                )
                return True
        return False

    def _put_on_top(self, prop: Prop) -> bool:
        """A candle goes on a table, if one is bare."""
        tops = {(each.x, each.y) for each in self.props if kind_of(each).level == "top"}
        tables = (
            e for e in self.props if e.look in place_data().surfaces and (e.x, e.y) not in tops
        )
        if table := prop.look in place_data().tableware and next(tables, None):
            self.props.append(copy_of(prop.shifted(table.x, table.y)))
        return bool(table)

    def _is_one_piece(self, tiles: set[Tile]) -> bool:
        if len(tiles) == len(self._passable):
            return True
        return len(self._survey.walk([min(tiles)], lambda _, to: to in tiles)) == len(tiles)


def _blocks(prop: Prop) -> bool:
    return bool(prop.grade or (prop.underfoot and prop.underfoot.footing is Footing.IMPASSABLE))


def _look(name: str) -> str:
    is_set = any(each.name.lower() == name and each.parts for each in prop_sets())
    return name if is_set or name in prop_kinds() else look_for(name)


def _props(look: str) -> Sequence[Prop]:
    if look in prop_kinds():
        return [new_prop(look)]
    return next((each.props() for each in prop_sets() if each.name.lower() == look), ())


def _rows(props: Sequence[Prop], count: int) -> list[Prop]:
    """So many of them, in two ranks with an aisle between, or in a ring."""
    if props[0].look in place_data().in_a_ring and count > 2:
        points = (cmath.rect(_RING, math.tau * (n + 0.5) / count) for n in range(count))
        return [props[0].shifted(round(each.real), round(each.imag)) for each in points]
    _, _, width, height = bounds(props)
    gap, across = 3 if props[0].look.endswith("column") else 1, 2 if count > 1 else 1
    offsets = (
        (n % across * (width + gap), n // across * (height + min(gap, 2))) for n in range(count)
    )
    return [each.shifted(*offset) for offset in offsets for each in props]


def _turns(props: Sequence[Prop]) -> list[Sequence[Prop]]:
    turns: list[Sequence[Prop]] = []
    for _ in range(4):
        corner = bounds(props)
        turns.append([each.shifted(-corner.x, -corner.y) for each in props])
        props = turned_together(props)
    return turns


def _against(props: Sequence[Prop], tile: Tile, back: Tile) -> _Spot:
    """With the middle of their back on a tile."""
    _, _, width, height = bounds(props)
    x, y = (width // 2, width - 1, 0)[back[0]], (height // 2, height - 1, 0)[back[1]]
    return props, (tile[0] - x, tile[1] - y)
