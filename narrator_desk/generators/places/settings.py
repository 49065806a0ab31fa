"""The sorts of place that can be made, and the shape that every layout takes."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cache
from typing import NamedTuple

import msgspec

from narrator_desk.grid.tiles import Tile
from narrator_desk.model.documents import Value
from narrator_desk.model.map.battle_map import BattleMap, RoomPin
from narrator_desk.model.map.ground import Ground
from narrator_desk.resource_paths import resource


class Kind(StrEnum):
    DUNGEON = "dungeon"
    CAVE = "cave"
    BUILDING = "building"
    WILDS = "wilds"

    @property
    def is_built(self) -> bool:
        return self in (Kind.DUNGEON, Kind.BUILDING)


class Use(StrEnum):
    """A room's part in the adventure. A row of a table names one after `Use:`."""

    ENTRANCE = "entrance"
    ORDINARY = "ordinary"
    LAIR = "lair"
    SECRET = "secret"


class Setting(Value, frozen=True):
    """What a place was before its present occupants came."""

    kind: Kind
    nouns: tuple[str, ...]
    floor: str
    tables: tuple[str, ...]
    """Of rooms, each without its `Rooms: `. The first has the entrances and lairs."""
    great_hall: bool = False
    """Whether the way in leads straight to its largest room."""
    beyond: str = "rock"
    growth: tuple[str, ...] = ()
    pools: int = 0
    """For each room."""


class PlaceData(Value, frozen=True):
    settings: Mapping[str, Setting]
    placing: Mapping[str, frozenset[str]]
    """The props and sets that go somewhere other than along a wall."""
    end_on: frozenset[str]
    """Those that have their short side to the wall."""
    in_a_ring: frozenset[str]
    surfaces: frozenset[str]
    tableware: frozenset[str]
    """What stands on one of the `surfaces`, if there is one."""
    litter: Mapping[Kind, tuple[str, ...]]
    """What lies about in any room."""
    containers: tuple[str, ...]
    """Where loot is kept, the likeliest first."""
    skills: Mapping[str, Mapping[str, str]]
    """For each game that has no feats or difficulties, what it calls those that the tables name."""


class Area(NamedTuple):
    """The floor of one room."""

    tiles: frozenset[Tile]
    use: Use = Use.ORDINARY
    pin: RoomPin | None = None
    """If the narrator has keyed it already."""


class Layout(NamedTuple):
    map: BattleMap
    areas: list[Area]


@cache
def place_data() -> PlaceData:
    return msgspec.json.decode(resource("generators", "places.json").read_bytes(), type=PlaceData)


def ground_named(name: str) -> Ground | None:
    return Ground.__members__.get(name.upper().replace(" ", "_"))


def uses_of(rooms: int) -> list[Use]:
    """The entrance first, then the ordinary rooms, the lair and the secret rooms."""
    if rooms == 1:
        return [Use.LAIR]
    secret = 0 if rooms < 4 else 1 + (rooms + 3) // 12
    return [Use.ENTRANCE, *[Use.ORDINARY] * (rooms - 2 - secret), Use.LAIR, *[Use.SECRET] * secret]


def is_shortcut(uses: list[Use], a: int, b: int) -> bool:
    """Whether joining two rooms would lead from the way in to the lair, past the adventure."""
    return (uses[a], uses[b]) == (Use.ENTRANCE, Use.LAIR) and uses.count(Use.ORDINARY) > 1


def areas_of(floors: Iterable[Iterable[Tile]], uses: list[Use]) -> list[Area]:
    return [Area(frozenset(floor), use) for floor, use in zip(floors, uses, strict=True)]
