"""What the party sees of one map, now."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from narrator_desk.campaign.players.unseen_or_playing_dead import (
    PARTY,
    ViewerIds,
    is_character,
    is_concealed,
)
from narrator_desk.grid.barriers import Barriers
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.region import Mask
from narrator_desk.grid.sight import field_of_view
from narrator_desk.grid.tiles import Box, centre
from narrator_desk.model import places
from narrator_desk.model.documents import Documents
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield, PlacedCreature
from narrator_desk.model.map.fog import Fog, FogLevel, fog_of
from narrator_desk.model.map.illumination import Illumination, illuminate, within_range
from narrator_desk.rules.engine.dark_sight import dark_sight


@dataclass(frozen=True)
class Visibility:
    """A lit map and its fog, from where some viewers stand. Most edits leave it equal."""

    light: Illumination
    fog: Fog
    viewers: tuple[Box, ...]
    dark_sight: tuple[tuple[Box, int], ...] = ()
    """Those of them who see in the dark, and how far."""

    @property
    def light_levels(self) -> NDArray[np.uint8]:
        """Each tile's `LightLevel`. What is seen in the dark looks dim."""
        if not self.dark_sight:
            return self.light.levels
        pierced = seen_in_the_dark(self.light.lighting.barriers, self.dark_sight)
        return np.maximum(self.light.levels, pierced * np.uint8(LightLevel.DIM))

    @property
    def clear(self) -> Mask:
        """The tiles that are shown as they are, with their creatures."""
        return _clear(self)

    @property
    def fog_levels(self) -> NDArray[np.uint8]:
        """Each tile's `FogLevel`, indexed [y, x]."""
        return np.maximum(self.fog.tiles.array(), self.clear * np.uint8(FogLevel.CLEAR))


@dataclass(frozen=True, eq=False)
class PartySight:
    field: Battlefield
    """Without the hidden, the invisible and the waiting, and so without their lights."""
    visibility: Visibility

    @classmethod
    def of(cls, documents: Documents, map: BattleMap, eyes: ViewerIds = PARTY) -> "PartySight":
        field = Battlefield.of(documents, map).without_hidden()
        there = [p for p in field.creatures.values() if not is_concealed(documents, p.creature)]
        zones = tuple(z for z in field.zones if not places.is_waiting(documents, z.encounter))
        field = Battlefield(map, {placed.id: placed for placed in there}, zones)
        characters = (placed for placed in there if is_character(placed.creature))
        looking = [placed for placed in characters if not eyes or placed.id in eyes]
        ranges = ((placed.box, dark_sight(documents, placed.creature)) for placed in looking)
        viewers, keen = tuple(p.box for p in looking), tuple(each for each in ranges if each[1])
        return cls(field, Visibility(illuminate(field), fog_of(documents, map), viewers, keen))

    def visible_creatures(self) -> list[PlacedCreature]:
        """Those with any tile in the clear."""
        clear = self.visibility.clear
        return [each for each in self.field.creatures.values() if clear[each.box.slices].any()]


def party_sights(documents: Documents, eyes: ViewerIds = PARTY) -> Iterator[PartySight]:
    """One for each map that is in play."""
    for id in places.maps_in_play(documents):
        if map := documents.find(id, BattleMap):
            yield PartySight.of(documents, map, eyes)


@lru_cache(maxsize=8)
def _clear(visibility: Visibility) -> Mask:
    fog = visibility.fog
    opened: Mask = fog.tiles.array() == FogLevel.CLEAR
    if not fog.by_sight:
        return opened
    seen = opened | _seen(visibility.light, visibility.viewers)
    barriers, keen = visibility.light.lighting.barriers, visibility.dark_sight
    return seen | seen_in_the_dark(barriers, keen) if keen else seen


# Remembering what is seen changes the fog, and so the visibility, but not this.
@lru_cache(maxsize=4)
def _seen(light: Illumination, viewers: tuple[Box, ...]) -> Mask:
    return seen_by_light(light.lighting.barriers, light.levels > LightLevel.DARK, viewers)


def seen_by_light(barriers: Barriers, lit: Mask, viewers: tuple[Box, ...]) -> Mask:
    """Those who stand in the dark still know their own tiles."""
    area = barriers.box
    seen = np.zeros((area.height, area.width), bool)
    viewers = tuple(part for box in viewers for part in _split_at_walls(barriers, box))
    for viewer in viewers:
        view = _in_line_of_sight(barriers, viewer)
        seen[view.box.slices] |= view.mask
    seen &= lit
    for viewer in viewers:
        seen[viewer.overlap(area).slices] = True
    return seen


@lru_cache(maxsize=4)
def seen_in_the_dark(barriers: Barriers, viewers: tuple[tuple[Box, int], ...]) -> Mask:
    area = barriers.box
    seen = np.zeros((area.height, area.width), bool)
    for box, tiles in viewers:
        near = box.grown(tiles).overlap(area)
        for part in _split_at_walls(barriers, box):
            view = _in_line_of_sight(barriers, part).over(near)
            seen[near.slices] |= view & within_range(box, tiles, near)
    return seen


def _split_at_walls(barriers: Barriers, viewer: Box) -> list[Box]:
    """One who grows large beside a wall overlaps it, and has no eyes on its far side."""
    anchor, tiles = centre(viewer[:2]), list(viewer.tiles())
    near = [Box(*tile) for tile in tiles[1:] if barriers.clear(anchor, centre(tile))]
    return [viewer] if len(near) == len(tiles) - 1 else [Box(*tiles[0]), *near]


# One character's move leaves the others' lines of sight as they were.
_in_line_of_sight = lru_cache(maxsize=32)(field_of_view)
