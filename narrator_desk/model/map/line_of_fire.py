"""What lies between two creatures on one map."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.sight import sight_lines, tiles_between
from narrator_desk.grid.tiles import Tile, king_distance, straight_distance
from narrator_desk.model.documents import Id
from narrator_desk.model.map.battlefield import Battlefield, PlacedCreature
from narrator_desk.model.map.illumination import illuminate
from narrator_desk.model.map.props import CoverGrade, index_of
from narrator_desk.model.rule_language.rules import Terrain

CoverOf = Callable[[PlacedCreature], CoverGrade | None]
"""What cover, if any, a third creature gives by standing in the line."""
_GRADES = (None, *CoverGrade)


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


def line_of_fire(field: Battlefield, viewer: Id, target: Id, cover_of: CoverOf) -> LineOfFire:
    near, far = field.creatures[viewer], field.creatures[target]
    lines = sight_lines(field.map.sight_barriers(), near.box, far.box)
    cover = _cover_by_tile(field, near, far, cover_of)
    smoke = field.zones_of(Terrain.OBSCURED)

    def along(start: Tile, end: Tile) -> Iterator[CoverSource | None]:
        """Smoke hides those who are in it, as well as those behind it."""
        between = tuple(tiles_between(start, end))
        yield from map(cover.get, between)
        hidden = (smoke[tile] for tile in (start, *between, end) if tile in smoke)
        yield from (CoverSource(zone.name, CoverGrade.HALF) for zone in hidden)

    on_each_line = (max(along(*line), key=_rank, default=None) for line in lines)
    light = illuminate(field)
    return LineOfFire(
        straight_distance(near.box, far.box),
        king_distance(near.box, far.box),
        bool(lines),
        min(on_each_line, key=_rank, default=None),
        light.on(near.box),
        light.on(far.box),
    )


def _cover_by_tile(
    field: Battlefield, near: PlacedCreature, far: PlacedCreature, cover_of: CoverOf
) -> dict[Tile, CoverSource]:
    between = near.box.joined(far.box)
    props = index_of(field.map.props).meeting(between)
    found = [(each.box, CoverSource(each.name, each.grade)) for each in props if each.grade]
    for placed in field.creatures.values():
        third = placed.box.meets(between) and not placed.linked_to(near) and placed is not far
        if third and (grade := cover_of(placed)):
            found.append((placed.box, CoverSource(placed.creature.name, grade)))
    found.sort(key=lambda each: _rank(each[1]))
    return {tile: cover for box, cover in found for tile in box.overlap(between).tiles()}


def _rank(cover: CoverSource | None) -> int:
    return _GRADES.index(cover.grade if cover else None)
