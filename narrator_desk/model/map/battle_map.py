"""A battle map and the things on it. Tokens are not here: they belong to encounters."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar

from msgspec.structs import replace

from narrator_desk import limits
from narrator_desk.grid.light_types import Light, LightLevel
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box, Point, Tile, tile_at
from narrator_desk.grid.walls import Walls
from narrator_desk.model.documents import Document, Documents, Id, Value, by_name
from narrator_desk.model.effects import Outcome
from narrator_desk.model.map.ground import SOLID, Ground
from narrator_desk.model.map.looks import MapStyle, TimeOfDay
from narrator_desk.model.map.map_object import MapObject
from narrator_desk.model.map.props import Prop, index_of, pictures_of
from narrator_desk.refusal import Refusal

if TYPE_CHECKING:
    from narrator_desk.grid.barriers import Barriers
    from narrator_desk.grid.region import Mask

_SLIVER = 0.2
REACH = 16
_MOST_LAVA_LIGHTS, _LAVA_LIGHT = 400, "#ff9a5c"


class Lamp(MapObject, frozen=True, kw_only=True):
    """A placed light. The position inside `shine` is ignored, as with a carried one."""

    shine: Light = Light(0, 0, bright=3, dim=6)
    lit: bool = True

    @property
    def light(self) -> Light:
        return replace(self.shine, x=self.x, y=self.y)


class MapLabel(MapObject, frozen=True, kw_only=True):
    """A label for all to read or, when `secret`, a pin for the narrator alone."""

    text: str
    secret: bool = True
    unpublished: str | None = None
    """A label's words as they are being typed. Players go on reading `text`."""

    @property
    def words(self) -> str:
        """What the narrator reads."""
        return self.text if self.unpublished is None else self.unpublished


class RoomPin(MapObject, frozen=True, kw_only=True):
    """A room's number, for the narrator alone. Its key is the section of `page` that has it."""

    number: int
    page: Id
    reach: int = REACH
    """The most steps from the pin that still count as its room."""


class Entrance(MapObject, frozen=True, kw_only=True):
    """A tile on which the party comes in. The players' whole map is what can be reached from it."""

    x: int
    y: int


class Hazard(MapObject, frozen=True, kw_only=True):
    """Floor that does something to those who cross it. `shape` counts from its x and y."""

    x: int = 0
    y: int = 0
    name: str
    outcomes: tuple[Outcome, ...] = ()
    revealed: bool = False
    shape: tuple[Tile, ...] = ()

    @property
    def tiles(self) -> frozenset[Tile]:
        return frozenset((self.x + dx, self.y + dy) for dx, dy in self.shape)

    def holds(self, tile: Tile) -> bool:
        return (tile[0] - self.x, tile[1] - self.y) in self.shape

    def covering(self, tiles: frozenset[Tile]) -> Hazard:
        """The same hazard on exactly these tiles."""
        x, y = min(tiles, default=(0, 0))
        return replace(self, x=x, y=y, shape=tuple(sorted((a - x, b - y) for a, b in tiles)))


class Background(Value, frozen=True):
    """A picture under the map: its size in pixels, and where it lies in tiles."""

    asset: str
    pixels: tuple[int, int]
    pixels_per_tile: Point
    corner: Point = (0, 0)
    baked: bool = False
    """Whether the picture is already lit."""

    def shifted(self, dx: int, dy: int) -> Background:
        return replace(self, corner=(self.corner[0] + dx, self.corner[1] + dy))

    @property
    def box(self) -> Box:
        """The tiles that it covers, leaving out any that it only overlaps by a sliver."""
        (x, y), (across, down) = self.corner, self.pixels_per_tile
        far = x + self.pixels[0] / across - _SLIVER, y + self.pixels[1] / down - _SLIVER
        return Box.between(tile_at((x + _SLIVER, y + _SLIVER)), tile_at(far))


class BattleMap(Document, frozen=True, kw_only=True, tag="map"):
    has_own_file: ClassVar[bool] = True

    ground: Layer
    """Each tile's `Ground`."""
    zones: Layer
    """Each tile's painted `LightLevel`, or 0 where the ambient level holds."""
    ambient: LightLevel = LightLevel.VISIBLE
    walls: Walls = Walls()
    lamps: tuple[Lamp, ...] = ()
    props: tuple[Prop, ...] = ()
    hazards: tuple[Hazard, ...] = ()
    notes: tuple[MapLabel, ...] = ()
    rooms: tuple[RoomPin, ...] = ()
    background: Background | None = None
    entrances: tuple[Entrance, ...] = ()
    moonlit: bool = False
    """Whether its dark is that of the night sky."""
    style: MapStyle = MapStyle.PAINTED

    kind_name = "map"

    @classmethod
    def blank(cls, name: str, width: int, height: int) -> BattleMap:
        check_size(width, height)
        return cls(name=name, ground=Layer.blank(width, height), zones=Layer.blank(width, height))

    @property
    def box(self) -> Box:
        return self.ground.box

    @property
    def time(self) -> TimeOfDay:
        if self.ambient is LightLevel.DARK:
            return TimeOfDay.NIGHT if self.moonlit else TimeOfDay.UNDERGROUND
        return TimeOfDay.DUSK if self.ambient is LightLevel.DIM else TimeOfDay.DAY

    @property
    def features(self) -> tuple[MapObject, ...]:
        return (*self.lamps, *self.props, *self.hazards, *self.notes, *self.rooms, *self.entrances)

    def with_features(self, features: list[MapObject]) -> BattleMap:
        return replace(
            self,
            lamps=tuple(each for each in features if isinstance(each, Lamp)),
            props=tuple(each for each in features if isinstance(each, Prop)),
            hazards=tuple(each for each in features if isinstance(each, Hazard)),
            notes=tuple(each for each in features if isinstance(each, MapLabel)),
            rooms=tuple(each for each in features if isinstance(each, RoomPin)),
            entrances=tuple(each for each in features if isinstance(each, Entrance)),
        )

    @property
    def obstacles(self) -> tuple[Prop, ...]:
        """The props that give cover, and stand in the way."""
        return index_of(self.props).obstacles

    def ground_at(self, tile: Tile) -> Ground:
        """What is underfoot: a prop such as a bridge, or else the paint. Nothing bridges rock."""
        painted = Ground(self.ground.at(tile))
        laid = index_of(self.props).ground.get(tile)
        return laid if laid and painted not in SOLID else painted

    def prop_ground(self) -> dict[Tile, Ground]:
        """What is underfoot on each tile that a prop may have changed."""
        tiles = filter(self.box.holds, index_of(self.props).ground)
        return {tile: self.ground_at(tile) for tile in tiles}

    def solid(self) -> Mask:
        """The tiles that are rock, indexed [y, x] and read-only."""
        return _solid(self.ground)

    def lights(self) -> tuple[Light, ...]:
        return _lights(self.lamps) + index_of(self.props).lights + _lava_glow(self.ground)

    def sight_barriers(self) -> Barriers:
        from narrator_desk.grid.barriers import Barriers  # Keeps numpy out of loading.

        return Barriers.to_sight(self.walls, self.ground, SOLID)

    def movement_barriers(self) -> Barriers:
        from narrator_desk.grid.barriers import Barriers

        return Barriers.to_movement(self.walls, self.box)

    def assets(self) -> tuple[str, ...]:
        under = (self.background.asset,) if self.background else ()
        return under + pictures_of(self.props)


def maps_keyed_by(documents: Documents, page: Id) -> list[BattleMap]:
    maps = documents.all(BattleMap)
    return by_name(map for map in maps if any(pin.page == page for pin in map.rooms))


@lru_cache(maxsize=4)
def _solid(ground: Layer) -> Mask:
    import numpy as np

    solid = np.isin(ground.array(), list(SOLID))
    solid.flags.writeable = False
    return solid


@lru_cache(maxsize=4)
def _lights(lamps: tuple[Lamp, ...]) -> tuple[Light, ...]:
    return tuple(lamp.light for lamp in lamps if lamp.lit)


@lru_cache(maxsize=4)
def _lava_glow(ground: Layer) -> tuple[Light, ...]:
    """A light on each tile of lava. A sea of it has fewer, which reach further."""
    if not any(Ground.LAVA in chunk for chunk in ground.chunks):
        return ()
    lava, step = ground.array() == Ground.LAVA, 1
    while lava[::step, ::step].sum() > _MOST_LAVA_LIGHTS:
        step += 1
    ys, xs = (each.tolist() for each in lava[::step, ::step].nonzero())
    return tuple(
        Light(x * step + 0.5, y * step + 0.5, step * 1.5, step * 1.5 + 2, _LAVA_LIGHT)
        for x, y in zip(xs, ys, strict=True)
    )


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= limits.MAP_SIDE and 1 <= height <= limits.MAP_SIDE):
        raise Refusal(
            f"A map is from 1 to {limits.MAP_SIDE} tiles a side, and this is {width}×{height}."
        )


def check_contents(walls: int, lights: int, props: tuple[Prop, ...] = ()) -> None:
    lights += len(index_of(props).lights)
    for count, limit, name in (
        (walls, limits.WALLS, "walls"),
        (lights, limits.LIGHTS, "lights"),
        (len(props), limits.PROPS, "props"),
    ):
        if count > limit:
            raise Refusal(f"A map holds up to {limit:,} {name}, and this has {count:,}.")
