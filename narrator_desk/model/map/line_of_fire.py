"""What lies between two creatures on one map."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec import Struct

from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.sight import sight_lines, tiles_between
from narrator_desk.grid.tiles import Box, Tile, king_distance, straight_distance
from narrator_desk.model.documents import Id
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield, PlacedCreature
from narrator_desk.model.map.illumination import illuminate
from narrator_desk.model.map.props import COVER_RANKS, CoverGrade, index_of
from narrator_desk.model.rule_language.rules import Terrain

CoverOf = Callable[[PlacedCreature], CoverGrade | None]
"""What cover, if any, a third creature gives by standing in the line."""
_MOST_KEPT, _MOST_MAPS = 100_000, 16
_kept: "dict[tuple[int, Box, Box], tuple[SightLine, ...]]" = {}
_maps: dict[int, BattleMap] = {}
"""So that no other takes the id of one whose lines are kept."""


class CoverSource(Struct, frozen=True):
    """An object or a creature in the line of fire."""

    name: str
    grade: CoverGrade


class LineOfFire(Struct, frozen=True):
    distance: int
    """In a straight line between the nearest tiles."""
    steps: int
    """The same when a diagonal counts 1."""
    in_sight: bool
    """Whether no wall is in the way, however dark it is."""
    cover: CoverSource | None
    """The best cover on the clearest line."""
    own_light: LightLevel
    their_light: LightLevel


class SightLine(NamedTuple):
    """From a tile of one footprint to a tile of another that it sees."""

    ends: tuple[Tile, Tile]
    between: frozenset[Tile]
    cover: CoverSource | None
    """The best that objects give."""


def line_of_fire(field: Battlefield, viewer: Id, target: Id, cover_of: CoverOf) -> LineOfFire:
    near, far = field.creatures[viewer], field.creatures[target]
    own, theirs = near.box, far.box
    lines, span = lines_between(field.map, own, theirs), own.joined(theirs)
    smoke = field.zones_of(Terrain.OBSCURED) if field.zones else {}

    def along(line: SightLine) -> Iterator[CoverSource | None]:
        """Smoke hides those who are in it, as well as those behind it."""
        yield line.cover
        for placed in field.creatures.values() if line.between else ():
            in_line = placed.box.meets(span) and not line.between.isdisjoint(placed.box.tiles())
            third = in_line and placed is not far and not placed.linked_to(near)
            if third and (grade := cover_of(placed)):
                yield CoverSource(placed.creature.name, grade)
        hidden = (smoke[tile] for tile in (*line.ends, *line.between) if tile in smoke)
        yield from (CoverSource(zone.name, CoverGrade.HALF) for zone in hidden) if smoke else ()

    light = illuminate(field)
    return LineOfFire(
        straight_distance(own, theirs),
        king_distance(own, theirs),
        bool(lines),
        min((max(along(line), key=rank) for line in lines), key=rank, default=None),
        light.on(own),
        light.on(theirs),
    )


def lines_between(map: BattleMap, one: Box, other: Box) -> tuple[SightLine, ...]:
    """The nearest first. They are kept, as a forecast asks for each thousands of times."""
    key = id(map), one, other
    if key not in _kept:
        if len(_kept) > _MOST_KEPT or (id(map) not in _maps and len(_maps) > _MOST_MAPS):
            _kept.clear()
            _maps.clear()
        _maps[id(map)] = map
        found = sight_lines(map.sight_barriers(), one, other)
        _kept[key] = tuple([_line(map, *ends) for ends in found])
    return _kept[key]


def _line(map: BattleMap, start: Tile, end: Tile) -> SightLine:
    between, props = tiles_between(start, end), index_of(map.props).cover
    met = (
        CoverSource(e.name, e.grade)
        for e in filter(None, (props.get(t) for t in between))
        if e.grade
    )
    return SightLine((start, end), frozenset(between), max(met, key=rank, default=None))


def rank(cover: CoverSource | None) -> int:
    return COVER_RANKS[cover.grade] if cover else 0
