"""Copying, moving and pasting parts of a map, and changing its size."""

from msgspec.structs import replace

from narrator_desk.campaign.map.editing import save_map, set_background
from narrator_desk.campaign.map.tokens_after_map_change import shift_tokens
from narrator_desk.campaign.players.fog_edits import shift_fog
from narrator_desk.grid.region import Region
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.grid.walls import Walls
from narrator_desk.model import places
from narrator_desk.model.documents import Id, new_id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.map.battle_map import Background, BattleMap, Hazard, check_size
from narrator_desk.model.map.map_object import MapObject


def copy_region(map: BattleMap, box: Box) -> BattleMap:
    """The part under a box as a map of its own, for the clipboard. The box may overhang."""
    check_size(box.width, box.height)
    walls = filter(None, (wall.clipped(box) for wall in map.walls.near(box)))
    features = [each.shifted(-box.x, -box.y) for each in _features(map, box, inside=True)]
    return replace(
        map.with_features(features),
        ground=map.ground.reframed(box),
        zones=map.zones.reframed(box),
        walls=Walls().changed(wall.shifted(-box.x, -box.y) for wall in walls),
    )


def clear(draft: Draft, id: Id, box: Box) -> None:
    """Erase everything in a box and on its rim."""
    map, region = draft.get(id, BattleMap), Region.filling(box)
    cut = {wall: part for wall in map.walls.near(box) if (part := wall.clipped(box))}
    stubs = [stub for wall, part in cut.items() for stub in wall.beside(part) if stub != part]
    cleared = replace(
        map.with_features(_features(map, box, inside=False)),
        ground=map.ground.painted(region, 0),
        zones=map.zones.painted(region, 0),
        walls=map.walls.changed(stubs, cut),
    )
    save_map(draft, cleared)


def paste(draft: Draft, id: Id, clip: BattleMap, at: Tile) -> None:
    """Lay a copy down with its top left on a tile. Its unpainted tiles leave the map as it is."""
    map = draft.get(id, BattleMap)
    clip = copy_region(clip, map.box.shifted(-at[0], -at[1]))
    pasted = replace(
        map.with_features([*map.features, *(replace(f, id=new_id()) for f in clip.features)]),
        ground=_overlaid(map.ground, clip.ground),
        zones=_overlaid(map.zones, clip.zones),
        walls=map.walls.changed(clip.walls),
    )
    save_map(draft, pasted)


def move(draft: Draft, id: Id, box: Box, to: Tile) -> None:
    clip = copy_region(draft.get(id, BattleMap), box)
    clear(draft, id, box)
    paste(draft, id, clip, to)


def resize(draft: Draft, id: Id, box: Box) -> None:
    """Make a box, in the map's present tiles, the whole map. Tokens left outside come off it."""
    map = copy_region(draft.get(id, BattleMap), box)
    if picture := map.background:
        map = replace(map, background=picture.shifted(-box.x, -box.y))
    save_map(draft, map)
    shift_tokens(draft, id, box)
    shift_fog(draft, id, box)


def align_picture(draft: Draft, id: Id, picture: Background) -> None:
    """Lay the picture anew. The map grows to hold it, and shrinks to it while nothing is on it."""
    map = draft.get(id, BattleMap)
    spots = (spot for fight in draft.all(Encounter) for spot in fight.setup.tokens)
    stood_on = places.occupants_of(draft, id).tokens or any(spot.map == id for spot in spots)
    used = stood_on or map.features or map.walls or any(map.ground.chunks + map.zones.chunks)
    set_background(draft, id, picture)
    resize(draft, id, picture.box.joined(map.box) if used else picture.box)


def _features(map: BattleMap, box: Box, *, inside: bool) -> list[MapObject]:
    found: list[MapObject] = []
    for each in map.features:
        if isinstance(each, Hazard):
            if tiles := frozenset(tile for tile in each.tiles if box.holds(tile) == inside):
                found.append(each.covering(tiles))
        elif box.holds((each.x, each.y)) == inside:
            found.append(each)
    return found


def _overlaid(under: Layer, over: Layer) -> Layer:
    return under.painted(Region(over.box, over.array() > 0), over.array())
