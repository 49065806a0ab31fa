"""Furniture, trees, stairs and all else that stands or lies on a map."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import product

from msgspec.structs import replace

from narrator_desk.grid.light_types import Light
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model.documents import Id, Value
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.map_object import MapObject

_CELL = 16


class CoverGrade(Labelled):
    """From the least protection to the most."""

    FLIMSY = "flimsy", "Flimsy"
    STURDY = "sturdy", "Sturdy"
    REINFORCED = "reinforced", "Reinforced"
    HALF = "half", "Half"
    FULL = "full", "Full"


COVER_RANKS: dict[CoverGrade | None, int] = {e: n for n, e in enumerate((None, *CoverGrade))}


class MapLink(Value, frozen=True):
    """Where stairs lead. Both of their ends have the same `pair`."""

    map: Id
    pair: Id


class Prop(MapObject, frozen=True, kw_only=True, omit_defaults=True):
    """Its width and height are those of its tiles on the map, however it is turned."""

    x: int
    y: int
    name: str
    """For the narrator alone, so nothing that is drawn may depend on it."""
    grade: CoverGrade | None = None
    """One that gives cover also stands in the way."""
    width: int = 1
    height: int = 1
    durability: int | None = None
    look: str = ""
    """The key of the `PropKind` that it is drawn as."""
    picture: str | None = None
    """The narrator's own, in the place of a look."""
    turn: int = 0
    """In degrees, clockwise."""
    underfoot: Ground | None = None
    """The ground that it goes like, whatever it lies on: a bridge is wood."""
    shine: Light | None = None
    lit: bool = True
    hidden: bool = False
    """Players do not see it, and it sheds no light."""
    link: MapLink | None = None

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.width, self.height)

    @property
    def is_sideways(self) -> bool:
        return (self.turn + 45) // 90 % 2 == 1

    def on(self, box: Box) -> "Prop":
        return replace(self, x=box.x, y=box.y, width=box.width, height=box.height)

    def turned(self, degrees: int) -> "Prop":
        """About its middle. Its tiles are those of the nearest quarter turn."""
        turned = replace(self, turn=(self.turn + degrees) % 360)
        if turned.is_sideways == self.is_sideways:
            return turned
        shift = int((self.width - self.height) / 2)
        return turned.on(Box(self.x + shift, self.y - shift, self.height, self.width))


def pictures_of(props: Iterable[Prop]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.picture for each in props if each.picture))


class PropIndex:
    """What is asked of a map's props again and again. Get one from `index_of`."""

    def __init__(self, props: tuple[Prop, ...]) -> None:
        self._props = props

    def __hash__(self) -> int:
        return id(self._props)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PropIndex) and other._props is self._props

    @cached_property
    def obstacles(self) -> tuple[Prop, ...]:
        return tuple(each for each in self._props if each.grade)

    @cached_property
    def cover(self) -> Mapping[Tile, Prop]:
        """What gives the best on each tile."""
        ranked = sorted(self.obstacles, key=lambda each: COVER_RANKS[each.grade])
        return {tile: each for each in ranked for tile in each.box.tiles()}

    @cached_property
    def lights(self) -> tuple[Light, ...]:
        return tuple(
            replace(each.shine, x=each.box.centre[0], y=each.box.centre[1])
            for each in self._props
            if each.shine and each.lit and not each.hidden
        )

    @cached_property
    def ground(self) -> Mapping[Tile, Ground]:
        """Where two overlap, the one that was placed later counts."""
        return {t: e.underfoot for e in self._props if e.underfoot for t in e.box.tiles()}

    def meeting(self, box: Box) -> list[Prop]:
        """In the order that they were placed."""
        near = {number for cell in _cells(box) for number in self._by_cell.get(cell, ())}
        return [each for n in sorted(near) if (each := self._props[n]).box.meets(box)]

    @cached_property
    def _by_cell(self) -> Mapping[Tile, list[int]]:
        """Made anew at each step of a drag, so it builds no boxes."""
        found = defaultdict(list)
        for number, each in enumerate(self._props):
            for cell in _cells(each):
                found[cell].append(number)
        return found


def index_of(props: tuple[Prop, ...]) -> PropIndex:
    """Shared by every version of a map that has these very props, without comparing them."""
    return _first_equal(PropIndex(props))


@lru_cache(maxsize=8)
def _first_equal(index: PropIndex) -> PropIndex:
    return index


def _cells(area: Box | Prop) -> Iterator[Tile]:
    columns = range(area.x // _CELL, (area.x + area.width) // _CELL + 1)
    return product(columns, range(area.y // _CELL, (area.y + area.height) // _CELL + 1))
