"""The maps that players are handed: what they have seen, or all that they could walk to."""

from msgspec.structs import replace

from narrator_desk.campaign.players import rock_faces
from narrator_desk.campaign.players.party_sight import PartySight
from narrator_desk.campaign.players.public_map import public_terrain
from narrator_desk.campaign.players.public_types import PublicTerrain
from narrator_desk.campaign.players.reachable_tiles import (
    public_floor,
    walk_barriers,
    with_doors_as_known,
)
from narrator_desk.grid.barriers import barriers_of
from narrator_desk.grid.flood_fill import flooded
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.region import Mask, Region
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box
from narrator_desk.model.documents import Documents
from narrator_desk.model.draft import scratch
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.fog import FogLevel, fog_of
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.looks import TimeOfDay
from narrator_desk.model.places import occupants_id
from narrator_desk.refusal import Refusal


def seen_map(documents: Documents, map: BattleMap) -> PublicTerrain:
    """As much as the player screen shows now, evenly lit."""
    sight = PartySight.of(documents, map)
    if not (terrain := public_terrain(sight.visibility)):
        raise Refusal(f"The players have seen nothing of {map.name} yet.")
    return _evenly_lit(terrain)


def whole_map(documents: Documents, map: BattleMap) -> PublicTerrain:
    """What they have seen, and all that can be reached without finding a secret door."""
    fog = fog_of(documents, map)
    map = with_doors_as_known(map, fog.open_doors)
    reached = public_floor(documents, map, fog.tiles.array() > 0)
    draft = scratch(documents)
    draft.remove(occupants_id(map.id))
    lifted = fog.tiles.painted(Region(map.box, reached), FogLevel.CLEAR)
    draft.put(replace(fog, tiles=lifted, by_sight=False))
    if not (terrain := public_terrain(PartySight.of(draft, map).visibility)):
        raise Refusal(f"{map.name} has no floor to show.")
    terrain = replace(terrain, faces=Layer.blank(*map.box[2:]))
    # Rock over a picture is see-through, and would show the art of a passage behind it.
    edged = terrain if map.background else _edged_with_rock(terrain, map, reached)
    return _evenly_lit(_without_holes(edged, map, reached))


def _without_holes(terrain: PublicTerrain, map: BattleMap, floor: Mask) -> PublicTerrain:
    """Whatever is walled in amid the known floor is solid rock, be it that or a secret room."""
    box = terrain.known.grown(1)
    unknown = ~Region(map.box, terrain.fog_levels.array() > 0).over(box)
    unknown &= ~flooded([(0, 0)], unknown, barriers_of((), Box(0, 0, box.width, box.height)))
    open_ground = flooded(Region(map.box, floor), ~map.solid(), walk_barriers(map))
    holes = Region(map.box, Region(box, unknown).over(map.box) & ~open_ground)
    return _with_rock(terrain, holes)


def _edged_with_rock(terrain: PublicTerrain, map: BattleMap, floor: Mask) -> PublicTerrain:
    """One tile of rock wherever the floor ends at no wall, be it true rock or a door in it."""
    box, unknown = map.box, terrain.fog_levels.array() == FogLevel.COVERED
    rock, _ = rock_faces.beyond(map, floor, barriers_of(terrain.walls, box).closed_steps)
    edged = _with_rock(
        terrain, Region(box, unknown & rock_faces.with_corners(rock & unknown, floor))
    )
    return replace(edged, known=Region(box, edged.fog_levels.array() > 0).trimmed().box)


def _with_rock(terrain: PublicTerrain, rock: Region) -> PublicTerrain:
    fog_levels = terrain.fog_levels.painted(rock, FogLevel.CLEAR)
    return replace(terrain, fog_levels=fog_levels, ground=terrain.ground.painted(rock, Ground.ROCK))


def _evenly_lit(terrain: PublicTerrain) -> PublicTerrain:
    fog_levels = terrain.fog_levels
    blank = Layer.blank(fog_levels.width, fog_levels.height)
    known = Region(fog_levels.box, fog_levels.array() > 0)
    even, day = blank.painted(known, LightLevel.VISIBLE), TimeOfDay.DAY
    return replace(terrain, hues=blank, colours=(), levels=even, unlit=even, lights=(), time=day)
