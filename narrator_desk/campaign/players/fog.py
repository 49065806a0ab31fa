"""The edits on fog: by the party's sight, and by the narrator's hand."""

from msgspec.structs import replace

from narrator_desk.campaign.players import memory
from narrator_desk.campaign.players.reach import (
    barriers_of,
    behind_secret_doors,
    flooded,
    starts_on,
)
from narrator_desk.campaign.players.sight import Outlook, sights
from narrator_desk.grid.barriers import Barriers
from narrator_desk.grid.region import Region
from narrator_desk.grid.shapes import flood
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.map.fog import Fog, Veil, fog_id, fog_of
from narrator_desk.model.map.ground import SOLID
from narrator_desk.model.map.maps import BattleMap


def explore(draft: Draft, fight: Encounter) -> None:
    """Remember whatever is in the clear, on every map that the encounter is on."""
    for sight in sights(draft, fight):
        if (fog := _remembering(sight.outlook)) != sight.outlook.fog:
            draft.put(fog)


def paint(draft: Draft, map: Id, region: Region, veil: Veil) -> None:
    """A place that is dim already stays as it was last seen."""
    whole = draft.get(map, BattleMap)
    _paint(draft, whole, region if veil is Veil.COVERED else _meant(draft, whole, region), veil)


def paint_all(draft: Draft, map: Id, veil: Veil) -> None:
    whole = draft.get(map, BattleMap)
    _paint(draft, whole, Region.filling(whole.box), veil)


def room(map: BattleMap, tile: Tile) -> Region:
    """The tiles round one as far as rock, walls and doors, whether or not those are open."""
    shut = map.walls.changed(replace(wall, open=False) for wall in map.walls if wall.open)
    alike = map.solid() == (map.ground.at(tile) in SOLID)
    return flood(tile, alike, Barriers.to_movement(shut, map.box))


def set_by_sight(draft: Draft, map: Id, by_sight: bool) -> None:
    draft.put(replace(fog_of(draft, draft.get(map, BattleMap)), by_sight=by_sight))


def carry_fog(draft: Draft, map: Id, box: Box) -> None:
    """Count a map's fog from the corner of the box that the map has been cut to."""
    if fog := draft.find(fog_id(map), Fog):
        recalled = memory.carried(fog.memory, box)
        draft.put(replace(fog, tiles=fog.tiles.reframed(box), memory=recalled))


def _remembering(outlook: Outlook) -> Fog:
    fog, map = outlook.fog, outlook.light.map
    new = outlook.clear & (fog.tiles.array() == Veil.COVERED)
    if new.any():
        fog = replace(fog, tiles=fog.tiles.painted(Region(map.box, new).trimmed(), Veil.REMEMBERED))
    return replace(fog, memory=memory.at_present(outlook))


def _meant(draft: Draft, map: BattleMap, stroke: Region) -> Region:
    """Without what a stroke over open floor strays onto: a secret room, or the rock round a cave.

    Rock stays covered in any cave, or a passage that is held back would be a notch in it.
    """
    veils, box = fog_of(draft, map).tiles, stroke.box.grown(1)
    secret = Region(map.box, behind_secret_doors(map, starts_on(draft, map), veils)).over(box)
    tiles = stroke.over(box) & Region.filling(map.box).over(box)
    floor = Region(map.box, ~map.solid()).over(box) & ~secret
    if not (tiles & floor).any():
        return stroke
    if (tiles & secret).any():
        draft.flag("What is behind a secret door stays covered, unless you reveal it by itself.")
    local = Box(0, 0, box.width, box.height)
    beyond = Region(local, ~floor & (secret | ~tiles))
    return Region(box, tiles & ~flooded(beyond, ~floor, barriers_of((), local)))


def _paint(draft: Draft, whole: BattleMap, region: Region, veil: Veil) -> None:
    fog = fog_of(draft, whole)
    tiles = fog.tiles.painted(region, veil)
    known = tiles.array() > 0
    if veil is Veil.COVERED:
        recalled = memory.forgotten(fog.memory, whole, region, known)
    else:
        shown = Region(whole.box, tiles.array() != fog.tiles.array()).trimmed()
        recalled = memory.refreshed(fog.memory, whole, shown, known)
    draft.put(replace(fog, tiles=tiles, memory=recalled))
