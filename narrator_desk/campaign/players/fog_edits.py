"""The edits on fog: by the party's sight, and by the narrator's hand."""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from narrator_desk.campaign.players import reachable_tiles, remembered_map
from narrator_desk.campaign.players.party_sight import Visibility, party_sights
from narrator_desk.campaign.players.sight_on_the_way import seen_on_the_way
from narrator_desk.grid.barriers import STEPS, Barriers, barriers_of
from narrator_desk.grid.flood_fill import flood, flooded
from narrator_desk.grid.region import Mask, Region
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.fog import Fog, FogLevel, fog_id, fog_of
from narrator_desk.model.map.ground import SOLID
from narrator_desk.refusal import Refusal

_LEFT_COVERED = "Secret and closed-off rooms stay covered. To show one, click it with Fog room."


def explore(draft: Draft) -> None:
    """Remember whatever is in the clear, or was during a move, on every map that is in play."""
    for sight in party_sights(draft):
        now = sight.visibility
        passed = seen_on_the_way(draft, sight.field) if now.fog.by_sight else Region.of(())
        if (fog := _updated_fog(now, passed)) != now.fog:
            draft.put(fog)


def paint(draft: Draft, map: Id, region: Region, fog_level: FogLevel) -> None:
    """A place that is dim already stays as it was last seen."""
    battle_map = draft.get(map, BattleMap)
    if fog_level is not FogLevel.COVERED:
        region = _without_strays(draft, _as_known(draft, battle_map), region)
    _paint(draft, battle_map, region, fog_level)


def paint_all(draft: Draft, map: Id, fog_level: FogLevel) -> None:
    """Secret rooms stay covered, and so does the rock that would outline them."""
    battle_map = draft.get(map, BattleMap)
    region = Region.filling(battle_map.box)
    if fog_level is not FogLevel.COVERED and reachable_tiles.can_hide_rooms(battle_map):
        known = fog_of(draft, battle_map).tiles.array() > 0
        floor = reachable_tiles.public_floor(draft, _as_known(draft, battle_map), known)
        region = Region(battle_map.box, known | floor)
        if (_floor(battle_map) & ~region.mask).any():
            draft.flag(_LEFT_COVERED)
    _paint(draft, battle_map, region, fog_level)


def room(map: BattleMap, tile: Tile) -> Region:
    """The tiles round one as far as rock, walls and doors, whether or not those are open."""
    shut = map.walls.changed(replace(wall, open=False) for wall in map.walls if wall.open)
    alike = map.solid() == (map.ground.at(tile) in SOLID)
    return flood(tile, alike, Barriers.to_movement(shut, map.box))


def set_by_sight(draft: Draft, map: Id, by_sight: bool) -> None:
    draft.put(replace(fog_of(draft, draft.get(map, BattleMap)), by_sight=by_sight))


def shift_fog(draft: Draft, map: Id, box: Box) -> None:
    """Count a map's fog from the corner of the box that the map has been cut to."""
    if fog := draft.find(fog_id(map), Fog):
        remembered = remembered_map.cropped(fog.memory, box)
        draft.put(replace(fog, tiles=fog.tiles.reframed(box), memory=remembered))


def _updated_fog(visibility: Visibility, passed: Region) -> Fog:
    fog, map = visibility.fog, visibility.light.map
    seen = Region(map.box, visibility.clear | passed.over(map.box))
    new = seen.mask & (fog.tiles.array() == FogLevel.COVERED)
    if new.any():
        tiles = fog.tiles.painted(Region(map.box, new).trimmed(), FogLevel.REMEMBERED)
        fog = replace(fog, tiles=tiles)
    if not len(passed):
        return replace(fog, memory=remembered_map.current_memory(visibility))
    known = fog.tiles.array() > 0
    return replace(fog, memory=remembered_map.refreshed(fog.memory, map, seen.trimmed(), known))


def _as_known(draft: Draft, map: BattleMap) -> BattleMap:
    """A secret door that stands open where nobody has looked is still a secret."""
    return reachable_tiles.with_doors_as_known(map, fog_of(draft, map).open_doors)


def _without_strays(draft: Draft, map: BattleMap, stroke: Region) -> Region:
    """A stroke is meant for the floor that the party can reach, or else for one other area.

    It leaves out whatever it strays onto, or a secret room would be a notch in what is revealed.
    Only a boulder that lies wholly inside the stroke goes with the floor.
    """
    if not reachable_tiles.can_hide_rooms(map):
        return stroke
    box = stroke.box.grown(1)
    starts = reachable_tiles.start_tiles(draft, map)
    reached = _open_floor(map, starts, fog_of(draft, map).tiles).over(box)
    tiles, rock = stroke.over(box), Region(map.box, map.solid()).over(box)
    if not (tiles & reached).any():
        reached = reached | Region(map.box, _area_under(map, stroke)).over(box)
    if (tiles & ~reached & Region(map.box, _floor(map)).over(box)).any():
        draft.flag(_LEFT_COVERED)
    elif not (tiles & reached).any():
        draft.flag("Rock and bare ground stay covered, since they would outline what they hide.")
    local = Box(0, 0, box.width, box.height)
    beyond = Region(local, ~reached & ~(tiles & rock))
    return Region(box, tiles & ~flooded(beyond, ~reached, barriers_of((), local)))


def _area_under(map: BattleMap, stroke: Region) -> Mask:
    """The one that it is all in, but for its rim."""
    tiles = stroke.over(map.box)
    sides = (stroke.over(map.box.shifted(*step)) for step in STEPS[:4])
    inside = np.all([tiles, *sides], axis=0)
    found = reachable_tiles.separate_areas(map, tiles)
    if len(found) > 1 and len(found := [each for each in found if (each & inside).any()]) != 1:
        raise Refusal("That takes in rooms with no open way between. Reveal one at a time.")
    meant = found[0] & tiles if found else np.zeros_like(tiles)
    starts = list(Region(map.box, meant & inside)) or list(Region(map.box, meant))
    return reachable_tiles.reachable(map, starts)


def _floor(map: BattleMap) -> Mask:
    """What may be a room. Any tile of a picture may."""
    return ~map.solid() & ((map.ground.array() > 0) | bool(map.background))


@lru_cache(maxsize=1)
def _open_floor(map: BattleMap, starts: tuple[Tile, ...], fog_levels: Layer) -> Region:
    """From any place that they know, too. It is kept for the length of a stroke."""
    known = Region(map.box, (fog_levels.array() > 0) & ~map.solid())
    return Region(map.box, reachable_tiles.reachable(map, [*starts, *known]))


def _paint(draft: Draft, battle_map: BattleMap, region: Region, fog_level: FogLevel) -> None:
    fog = fog_of(draft, battle_map)
    tiles = fog.tiles.painted(region, fog_level)
    known = tiles.array() > 0
    if fog_level is FogLevel.COVERED:
        remembered = remembered_map.forgotten(fog.memory, battle_map, region, known)
    else:
        shown = Region(battle_map.box, tiles.array() != fog.tiles.array()).trimmed()
        remembered = remembered_map.refreshed(fog.memory, battle_map, shown, known)
    draft.put(replace(fog, tiles=tiles, memory=remembered))
