"""The edits on fog: by the party's sight, and by the narrator's hand."""

from functools import lru_cache

from msgspec.structs import replace

from narrator_desk.campaign.players import remembered_map
from narrator_desk.campaign.players.party_sight import Visibility, sights
from narrator_desk.campaign.players.reachable_tiles import (
    barriers_of,
    flooded,
    reachable,
    starts_on,
)
from narrator_desk.grid.barriers import Barriers
from narrator_desk.grid.paint_shapes import flood
from narrator_desk.grid.region import Region
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.fog import Fog, FogLevel, fog_id, fog_of
from narrator_desk.model.map.ground import SOLID


def explore(draft: Draft, fight: Encounter) -> None:
    """Remember whatever is in the clear, on every map that the encounter is on."""
    for sight in sights(draft, fight):
        if (fog := _remembering(sight.outlook)) != sight.outlook.fog:
            draft.put(fog)


def paint(draft: Draft, map: Id, region: Region, veil: FogLevel) -> None:
    """A place that is dim already stays as it was last seen."""
    whole = draft.get(map, BattleMap)
    _paint(draft, whole, region if veil is FogLevel.COVERED else _meant(draft, whole, region), veil)


def paint_all(draft: Draft, map: Id, veil: FogLevel) -> None:
    whole = draft.get(map, BattleMap)
    _paint(draft, whole, Region.filling(whole.box), veil)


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
        recalled = remembered_map.carried(fog.memory, box)
        draft.put(replace(fog, tiles=fog.tiles.reframed(box), memory=recalled))


def _remembering(outlook: Visibility) -> Fog:
    fog, map = outlook.fog, outlook.light.map
    new = outlook.clear & (fog.tiles.array() == FogLevel.COVERED)
    if new.any():
        fog = replace(
            fog, tiles=fog.tiles.painted(Region(map.box, new).trimmed(), FogLevel.REMEMBERED)
        )
    return replace(fog, memory=remembered_map.at_present(outlook))


def _meant(draft: Draft, map: BattleMap, stroke: Region) -> Region:
    """A stroke over floor that the party can reach leaves out whatever it strays onto.

    It does so on any map, or a secret room would be a notch in what is revealed. Only a boulder
    that lies wholly inside the stroke goes with the floor.
    """
    box = stroke.box.grown(1)
    reached = _open_floor(map, starts_on(draft, map), fog_of(draft, map).tiles).over(box)
    tiles, rock = stroke.over(box), Region(map.box, map.solid()).over(box)
    if not (tiles & reached).any():
        return stroke
    if (tiles & ~reached & Region(map.box, map.ground.array() > 0).over(box) & ~rock).any():
        draft.flag("What the party cannot walk to stays covered, unless you reveal it by itself.")
    local = Box(0, 0, box.width, box.height)
    beyond = Region(local, ~reached & ~(tiles & rock))
    return Region(box, tiles & ~flooded(beyond, ~reached, barriers_of((), local)))


@lru_cache(maxsize=1)
def _open_floor(map: BattleMap, starts: tuple[Tile, ...], veils: Layer) -> Region:
    """From any place that they know, too. It is kept for the length of a stroke."""
    known = Region(map.box, (veils.array() > 0) & ~map.solid())
    return Region(map.box, reachable(map, [*starts, *known]))


def _paint(draft: Draft, whole: BattleMap, region: Region, veil: FogLevel) -> None:
    fog = fog_of(draft, whole)
    tiles = fog.tiles.painted(region, veil)
    known = tiles.array() > 0
    if veil is FogLevel.COVERED:
        recalled = remembered_map.forgotten(fog.memory, whole, region, known)
    else:
        shown = Region(whole.box, tiles.array() != fog.tiles.array()).trimmed()
        recalled = remembered_map.refreshed(fog.memory, whole, shown, known)
    draft.put(replace(fog, tiles=tiles, memory=recalled))
