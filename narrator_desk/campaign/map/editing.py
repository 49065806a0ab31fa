"""Painting and furnishing a map. New, copied and deleted maps go through the library."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec.structs import replace

from narrator_desk.grid import paint_shapes
from narrator_desk.grid.flood_fill import flood
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box, Point, Tile, tile_at
from narrator_desk.grid.walls import Wall, WallKind, Walls
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.events import Narrated, Noted, ref
from narrator_desk.model.map import battle_map
from narrator_desk.model.map.battle_map import Background, BattleMap, Entrance, Hazard
from narrator_desk.model.map.ground import SOLID, Ground
from narrator_desk.model.map.looks import MapStyle, TimeOfDay
from narrator_desk.model.map.map_object import MapObject
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of

_DRAG_TOLERANCE = 0.1
"""How far a hand misses a corner by, in squares. Squares that differ by no more are square."""


def save_map(draft: Draft, map: BattleMap) -> None:
    """Put a changed map in the campaign, if it is within the limits."""
    battle_map.check_contents(len(map.walls), len(map.lamps), map.props)
    if map != draft.lookup(map.id):
        draft.put(map)


def paint(draft: Draft, id: Id, region: Region, ground: Ground) -> None:
    """Lay ground, or erase it with `Ground.NOTHING`."""
    map = draft.get(id, BattleMap)
    save_map(draft, replace(map, ground=map.ground.painted(region, ground)))


def fill_region(map: BattleMap, start: Tile, *, any_ground: bool = False) -> Region:
    """What the fill tool covers: like ground, or else the whole room, as far as the walls."""
    alike = (map.ground.array() == map.ground.at(start)) | any_ground
    return flood(start, alike, map.movement_barriers())


def paint_light(draft: Draft, id: Id, region: Region, level: LightLevel | None) -> None:
    """Paint a zone of light, or give tiles back to the ambient level."""
    map = draft.get(id, BattleMap)
    save_map(draft, replace(map, zones=map.zones.painted(region, level or 0)))


def set_ambient(draft: Draft, id: Id, level: LightLevel) -> None:
    save_map(draft, replace(draft.get(id, BattleMap), ambient=level))


def set_time(draft: Draft, id: Id, time: TimeOfDay) -> None:
    map = draft.get(id, BattleMap)
    save_map(draft, replace(map, ambient=time.ambient, moonlit=time is TimeOfDay.NIGHT))


def set_style(draft: Draft, id: Id, style: MapStyle) -> None:
    save_map(draft, replace(draft.get(id, BattleMap), style=style))


def lay_room(draft: Draft, id: Id, region: Region, ground: Ground) -> None:
    """Lay floor and wall it in. Laid across a wall, it joins the rooms that it reaches into.

    Walls inside it go, and doors already on its rim stay.
    """
    map = draft.get(id, BattleMap)
    floor = Region(map.box, region.over(map.box)).trimmed()
    near = map.walls.near(floor.box)
    rim = paint_shapes.outline(floor)
    for door in (wall for wall in near if wall.kind is not WallKind.WALL):
        rim = [piece for wall in rim for piece in wall.beside(door)]
    inner = [wall for wall in near if all(tile in floor for tile in _tiles_at(wall))]
    if inner:
        rim = _outside_rooms(map, rim)
    laid = map.ground.painted(region, ground)
    save_map(draft, replace(map, ground=laid, walls=map.walls.changed(rim, inner)))


def build_walls(
    draft: Draft, id: Id, points: Sequence[Point], kind: WallKind = WallKind.WALL
) -> None:
    """Build through some points, in place of whatever ran along the same line."""
    map = draft.get(id, BattleMap)
    walls = map.walls
    for a, b in pairwise(points):
        if wall := Wall.between(a, b, kind).clipped(map.box):
            walls = _with_wall(walls, wall)
    save_map(draft, replace(map, walls=walls))


def remove_walls(draft: Draft, id: Id, walls: Iterable[Wall]) -> None:
    map = draft.get(id, BattleMap)
    save_map(draft, replace(map, walls=map.walls.changed(remove=walls)))


def set_door(draft: Draft, id: Id, wall: Wall, kind: WallKind, *, open: bool) -> None:
    """Open, close, lock or reveal a door, or turn a wall into one."""
    map = draft.get(id, BattleMap)
    if wall.kind is WallKind.LOCKED and kind is WallKind.LOCKED and open:
        draft.flag("That door is locked.")
    door = replace(wall, kind=kind, open=open and kind is not WallKind.WALL)
    save_map(draft, replace(map, walls=map.walls.changed([door])))


def place_feature(draft: Draft, id: Id, feature: MapObject) -> None:
    """Add a lamp, prop, hazard, note or entrance, or change the one that has its id."""
    map = draft.get(id, BattleMap)
    if not map.box.holds((feature.x, feature.y)):
        raise Refusal("That is off the map.")
    if isinstance(feature, Entrance) and map.ground.at((feature.x, feature.y)) in SOLID:
        raise Refusal("An entrance goes on the floor, and that is solid rock.")
    features = {each.id: each for each in (*map.features, feature)}
    save_map(draft, map.with_features(list(features.values())))


def remove_feature(draft: Draft, id: Id, feature: Id) -> None:
    map = draft.get(id, BattleMap)
    save_map(draft, map.with_features([each for each in map.features if each.id != feature]))


def paint_hazard(draft: Draft, id: Id, hazard: Hazard, region: Region) -> None:
    """Spread a hazard over more tiles, adding it to the map if it is new."""
    map = draft.get(id, BattleMap)
    before = next((each.tiles for each in map.hazards if each.id == hazard.id), frozenset())
    if tiles := before.union(filter(map.box.holds, region)):
        place_feature(draft, id, hazard.covering(tiles))


def erase_hazards(draft: Draft, id: Id, region: Region) -> None:
    map, erased = draft.get(id, BattleMap), set(region)
    left = (each.covering(each.tiles - erased) for each in map.hazards)
    save_map(draft, replace(map, hazards=tuple(each for each in left if each.shape)))


def damage_cover(draft: Draft, id: Id, obstacle: Id, damage: int) -> None:
    """Take from a cover object's durability. With none left, it is gone."""
    for each in draft.get(id, BattleMap).obstacles:
        if each.id == obstacle and each.durability is not None:
            if each.durability > damage:
                place_feature(draft, id, replace(each, durability=each.durability - damage))
            else:
                remove_feature(draft, id, obstacle)


def set_background(draft: Draft, id: Id, background: Background | None) -> None:
    save_map(draft, replace(draft.get(id, BattleMap), background=background))


def fitted_picture(picture: Background, map: BattleMap) -> Background:
    """As large as fits or, lest other rooms slide into view, over an old one of the same shape."""
    (width, height), old = picture.pixels, map.background
    if old and math.isclose(width / height, old.pixels[0] / old.pixels[1], rel_tol=0.01):
        across, down = (side * width / old.pixels[0] for side in old.pixels_per_tile)
        return replace(picture, corner=old.corner, pixels_per_tile=(across, down))
    scale = max(width / map.box.width, height / map.box.height)
    return replace(picture, pixels_per_tile=(scale, scale))


def aligned_picture(
    background: Background, a: Point, b: Point, across: int, down: int
) -> Background:
    """Scale and shift a picture so that a drag over some of its squares lands on whole tiles."""
    (left, width), (top, height) = (
        ((min(a[i], b[i]) - background.corner[i]) * scale, abs(a[i] - b[i]) * scale)
        for i, scale in enumerate(background.pixels_per_tile)
    )
    if min(across, down) < 1 or min(width / across, height / down) < 4:
        raise Refusal("Drag from corner to corner across whole squares of the picture.")
    wide, high = width / across, height / down
    if abs(wide - high) * min(across, down) <= _DRAG_TOLERANCE * wide:
        wide = high = (width + height) / (across + down)
    corner = -(round(left / wide, 6) % 1), -(round(top / high, 6) % 1)
    return replace(background, corner=corner, pixels_per_tile=(wide, high))


def _with_wall(walls: Walls, new: Wall) -> Walls:
    near = walls.near(Box.between(*map(tile_at, new.ends)).grown(1))
    cut = {wall: left for wall in near if (left := wall.beside(new)) != [wall]}
    pieces = new.by_edge() if new.kind is WallKind.WALL else [new]
    return walls.changed([*(stub for left in cut.values() for stub in left), *pieces], cut)


def _outside_rooms(map: BattleMap, walls: list[Wall]) -> list[Wall]:
    """Those that would not cut through a room. Floor that spans the map is open ground."""
    floor, areas, kept = map.ground.array() > 0, list[Region](), []
    for wall in walls:
        tiles = _tiles_at(wall)
        area = next((each for each in areas if tiles[0] in each), None)
        if area is None and all(map.ground.at(tile) for tile in tiles):
            areas.append(area := flood(tiles[0], floor, map.movement_barriers()))
        if area is None or area.box == map.box or not all(tile in area for tile in tiles):
            kept.append(wall)
    return kept


def _tiles_at(wall: Wall) -> list[Tile]:
    """The tiles on both sides of a wall, close to each of its ends."""
    spots = wall.point_at(0.05), wall.point_at(0.95)
    return [tile_at((x + nudge, y + nudge)) for x, y in spots for nudge in (-0.01, 0.01)]


def strike_cover(draft: Draft, map: Id, obstacle: Id, actor: Id | None = None) -> None:
    """By a creature's attack or, with no actor, by an amount that the narrator gives."""
    found = (each for each in draft.get(map, BattleMap).obstacles if each.id == obstacle)
    cover = next(found, None)
    if not cover or cover.durability is None:
        raise Refusal("That cover has no durability to lose.")
    if actor:
        amount = system_of(draft).maps.attack_cover(draft, actor)
        draft.tell(Narrated(ref(draft.get(actor, Creature)), f"strikes {cover.name}"))
    else:
        amount = draft.ask.amount("damage", "Damage", 1)
    left = cover.durability - amount
    damage_cover(draft, map, obstacle, amount)
    result = f": Durability {cover.durability} → {left}" if left > 0 else ", and is destroyed"
    draft.tell(Noted(f"{cover.name} takes {amount} damage{result}."))
