"""A map with everything taken off it that the players have not seen."""

from collections.abc import Collection, Iterable
from functools import lru_cache

import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray

from narrator_desk.campaign.players import rock_faces
from narrator_desk.campaign.players.known_walls import public_walls
from narrator_desk.campaign.players.party_sight import PartySight, Visibility
from narrator_desk.campaign.players.public_types import (
    PublicCreature,
    PublicMap,
    PublicProp,
    PublicTerrain,
    PublicToken,
)
from narrator_desk.campaign.players.remembered_map import current_memory, touches
from narrator_desk.campaign.players.unseen_or_playing_dead import ViewerIds
from narrator_desk.campaign.players.visible_creatures import PublicCreatures, evident_statuses
from narrator_desk.grid.lighting import Lighting
from narrator_desk.grid.region import Region, reframed
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Tile, tile_at
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.encounters import Side
from narrator_desk.model.faces import status_face
from narrator_desk.model.map.battle_map import BattleMap, Hazard
from narrator_desk.model.map.battlefield import PlacedCreature
from narrator_desk.model.markdown_secrets import without_secrets
from narrator_desk.rules.engine.auras import auras_of
from narrator_desk.rules.registry import system_of

_MOST_COLOURS = 255


def public_map(
    documents: Documents,
    map: BattleMap,
    eyes: ViewerIds,
    visible: PublicCreatures,
    up: Collection[Id],
) -> PublicMap | None:
    """Nothing while the whole map is covered."""
    sight = PartySight.of(documents, map, eyes)
    if not (terrain := public_terrain(sight.visibility)):
        return None
    seen = [placed for placed in sight.visible_creatures() if placed.id in visible]
    tokens = [public_token(documents, sight, p, visible[p.id], p.id in up) for p in seen]
    tokens.sort(
        key=lambda c: (-c.box.width * c.box.height, c.riding, not c.creature.down, c.creature.name)
    )
    clear = Region(map.box, sight.visibility.clear)
    owners = {None, *(placed.id for placed in seen)}
    laid = zip(sight.field.zones, sight.field.zone_hazards, strict=True)
    revealed = (hazard for zone, hazard in laid if zone.revealed and zone.follows in owners)
    # Another's aura is a line of its statblock, and one that plays dead would give itself away.
    awake = (e for e in seen if e.member.side is Side.PARTY and not visible[e.id].down)
    auras = (aura.tiles for placed in awake for aura in auras_of(documents, sight.field, placed))
    rings = {tuple(sorted(tile for tile in tiles if tile in clear)) for tiles in auras}
    zones = {tile for tiles in _tiles_within(revealed, clear) for tile in tiles}
    x, y = np.mean([box.centre for box in sight.visibility.viewers or [terrain.known]], axis=0)
    return PublicMap(
        terrain, tuple(tokens), tuple(sorted(zones)), (float(x), float(y)), tuple(sorted(rings))
    )


def public_token(
    documents: Documents, sight: PartySight, placed: PlacedCreature, who: PublicCreature, up: bool
) -> PublicToken:
    conditions = tuple(map(status_face, evident_statuses(documents, placed.creature)))
    vitals = system_of(documents).creatures.vitals(documents, placed.id) if who.character else None
    health = (vitals.health, vitals.maximum) if vitals else None
    return PublicToken(who, placed.box, up, sight.field.is_riding(placed), conditions, health)


@lru_cache(maxsize=2)
def public_terrain(visibility: Visibility) -> PublicTerrain | None:
    map, fog_levels = visibility.light.map, visibility.fog_levels
    known = Region(map.box, fog_levels > 0).trimmed()
    clear = Region(map.box, visibility.clear).trimmed()
    if not len(known):
        return None
    hues, colours = _hues(visibility.light.lighting, clear)
    memory = current_memory(visibility)
    lit = (lamp for lamp in map.lamps if lamp.lit and not lamp.shine.baked)
    lights = (e for e in visibility.light.lights if not e.baked and tile_at((e.x, e.y)) in clear)
    zones, recalled = map.zones.array(), reframed(memory.ground.array(), memory.ground.box, map.box)
    # Rock over a picture is see-through, and would show the art of a passage behind it.
    faces = rock_faces.shown(recalled, fog_levels > 0) & (not memory.pictures)
    labels = sorted(((each.x, each.y), without_secrets(each.text)) for each in memory.labels)
    return PublicTerrain(
        known=known.box,
        fog_levels=_only(fog_levels, known),
        ground=_only(recalled, known),
        faces=Layer.blank(*map.box[2:]).painted(Region(map.box, faces).trimmed(), 1),
        levels=_only(visibility.light_levels, clear),
        hues=_only(hues, clear),
        colours=colours,
        unlit=_only(np.where(zones, zones, np.uint8(map.ambient)), clear),
        lights=tuple(sorted(lights, key=astuple)),
        time=map.time,
        style=map.style,
        walls=public_walls(memory.walls),
        props=tuple(PublicProp.of(e) for e in memory.props if touches(e.box, known)),
        hazards=_tiles_within(memory.hazards, known),
        lamps=tuple(((e.x, e.y), e.shine.colour) for e in lit if tile_at((e.x, e.y)) in clear),
        labels=tuple((spot, text) for spot, text in labels if text and tile_at(spot) in known),
        pictures=memory.pictures,
        pictured=_only(reframed(memory.pictured.array(), memory.pictured.box, map.box), known),
    )


def _only(values: NDArray[np.uint8], region: Region) -> Layer:
    return Layer.blank(*values.shape[::-1]).painted(region, values[region.box.slices])


def _tiles_within(hazards: Iterable[Hazard], region: Region) -> tuple[tuple[Tile, ...], ...]:
    parts = (tuple(sorted(tile for tile in each.tiles if tile in region)) for each in hazards)
    return tuple(filter(None, parts))


def _hues(lighting: Lighting, clear: Region) -> tuple[NDArray[np.uint8], tuple[str, ...]]:
    """The colour of the best light on each tile. Where the light itself stands may be a secret."""
    hues, mask = np.zeros_like(lighting.shine), clear.over(lighting.barriers.box)
    colours: list[str] = []
    near = (glow for glow in lighting.glows.values() if glow.box.meets(clear.box))
    for glow in sorted(near, key=lambda glow: glow.light.colour):
        at, colour = glow.box.slices, glow.light.colour
        best = mask[at] & (glow.levels > 0) & (glow.levels == lighting.shine[at]) & (hues[at] == 0)
        if best.any() and not glow.light.baked:
            if colour not in colours and len(colours) < _MOST_COLOURS:
                colours.append(colour)
            hues[at][best] = len(colours)
    return hues, tuple(colours)
