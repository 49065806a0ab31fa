"""A place that the players have left stays as they last saw it, whatever is done to it."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from narrator_desk.campaign.players import known_walls, rock_faces
from narrator_desk.campaign.players.party_sight import Visibility
from narrator_desk.grid.region import Mask, Region
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box, Tile, centre, tile_at
from narrator_desk.grid.walls import Walls
from narrator_desk.model.map.battle_map import Background, BattleMap, Hazard, MapLabel
from narrator_desk.model.map.fog import RememberedMap
from narrator_desk.model.map.props import Prop, index_of

_MOST_PICTURES = 255


@lru_cache(maxsize=4)
def current_memory(visibility: Visibility) -> RememberedMap:
    map = visibility.light.map
    watched = Region(map.box, visibility.clear).trimmed()
    return refreshed(visibility.fog.memory, map, watched, visibility.fog_levels > 0)


def refreshed(memory: RememberedMap, map: BattleMap, watched: Region, known: Mask) -> RememberedMap:
    """With some of the known tiles as they are now."""
    if not len(watched):
        return memory
    props = [each for each in memory.props if not touches(each.box, watched)]
    near = index_of(map.props).meeting(watched.box)
    props += (each for each in near if not each.hidden and touches(each.box, watched))
    labels = [each for each in memory.labels if tile_at((each.x, each.y)) not in watched]
    public = (each for each in map.notes if not each.secret and each.text.strip())
    labels += (replace(e, unpublished=None) for e in public if _is_in_view(e, map, watched))
    ground = _resized(memory.ground, map).painted(watched, map.ground.array()[watched.box.slices])
    walls = known_walls.as_seen(memory.walls, map, watched, known)
    return RememberedMap(
        rock_faces.remembered(ground, walls, map, watched, known),
        walls,
        tuple(sorted(props, key=_in_public_order)),
        _hazards(memory.hazards, (each for each in map.hazards if each.revealed), watched),
        tuple(sorted(labels, key=lambda each: (each.x, each.y, each.text))),
        *_pictures(memory, map, watched, map.background),
    )


def forgotten(memory: RememberedMap, map: BattleMap, covered: Region, known: Mask) -> RememberedMap:
    """Without the walls and the pictures of a place that has been covered again."""
    pictures, pictured = _pictures(memory, map, covered, None)
    kept = known_walls.after_covering(memory.walls, map, known, covered.box)
    return replace(memory, walls=kept, pictures=pictures, pictured=pictured)


def cropped(memory: RememberedMap, box: Box) -> RememberedMap:
    """Counted from the corner of the box that its map has been cut to."""
    dx, dy = -box.x, -box.y
    inside = filter(None, (wall.clipped(box) for wall in memory.walls))
    return RememberedMap(
        memory.ground.reframed(box),
        Walls().changed(wall.shifted(dx, dy) for wall in inside),
        tuple(each.shifted(dx, dy) for each in memory.props),
        tuple(each.shifted(dx, dy) for each in memory.hazards),
        tuple(each.shifted(dx, dy) for each in memory.labels),
        tuple(each.shifted(dx, dy) for each in memory.pictures),
        memory.pictured.reframed(box),
    )


def touches(box: Box, region: Region) -> bool:
    return box.meets(region.box) and any(tile in region for tile in box.tiles())


def _in_public_order(prop: Prop) -> tuple[object, ...]:
    return prop.box, prop.grade or "", prop.look, prop.picture or "", prop.turn, prop.lit


def _is_in_view(label: MapLabel, map: BattleMap, watched: Region) -> bool:
    """A wall off the grid's lines may cut its tile, and leave it on the far side."""
    tile = tile_at(spot := (label.x, label.y))
    near = (each for each in (tile, *Box(*tile).grown(1).tiles()) if each in watched)
    return tile in watched and any(map.sight_barriers().clear(centre(e), spot) for e in near)


def _resized(layer: Layer, map: BattleMap) -> Layer:
    return layer if layer.box == map.box else layer.reframed(map.box)


def _pictures(
    memory: RememberedMap, map: BattleMap, tiles: Region, picture: Background | None
) -> tuple[tuple[Background, ...], Layer]:
    """With some tiles seen over a picture or none. One that no tile shows any more is dropped."""
    pictures, pictured = memory.pictures, _resized(memory.pictured, map)
    if not (pictures or picture):
        return (), RememberedMap().pictured
    if pictures == (picture,):
        return pictures, pictured.painted(tiles, 1)
    numbers = pictured.painted(tiles, 0).array()
    used = [each for n, each in enumerate(pictures, 1) if each != picture and (numbers == n).any()]
    kept = (*used, *filter(None, [picture]))[-_MOST_PICTURES:]
    renumbered = np.zeros(_MOST_PICTURES + 1, np.uint8)
    for number, each in enumerate(pictures[:_MOST_PICTURES], 1):
        renumbered[number] = kept.index(each) + 1 if each in kept else 0
    pictured = pictured.painted(Region.filling(map.box), renumbered[numbers])
    return kept, pictured.painted(tiles, len(kept)) if picture else pictured


def _hazards(old: Iterable[Hazard], now: Iterable[Hazard], watched: Region) -> tuple[Hazard, ...]:
    """Only their tiles are kept."""
    tiles: dict[str, set[Tile]] = {e.id: {t for t in e.tiles if t not in watched} for e in old}
    for hazard in now:
        tiles.setdefault(hazard.id, set()).update(t for t in hazard.tiles if t in watched)
    found = (Hazard(id=id, name="").covering(frozenset(each)) for id, each in tiles.items() if each)
    return tuple(sorted(found, key=lambda each: (each.x, each.y, each.shape)))
