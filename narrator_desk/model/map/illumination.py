"""How a battlefield is lit."""

from collections import deque
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from narrator_desk.grid.light_types import Light, LightLevel
from narrator_desk.grid.lighting import Levels, Lighting
from narrator_desk.grid.region import Mask
from narrator_desk.grid.tiles import Box
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield


@dataclass(frozen=True, eq=False)
class Illumination:
    map: BattleMap
    lights: frozenset[Light]
    lighting: Lighting

    @cached_property
    def levels(self) -> Levels:
        """Each tile's `LightLevel`, indexed [y, x]."""
        return self.lighting.levels(self.map.ambient, self.map.zones)

    def on(self, footprint: Box) -> LightLevel:
        """The brightest light on any tile of a footprint."""
        if footprint not in self._on:
            under = self.levels[footprint.overlap(self.map.box).slices]
            self._on[footprint] = LightLevel(under.max(initial=LightLevel.DARK))
        return self._on[footprint]

    @cached_property
    def _on(self) -> dict[Box, LightLevel]:
        return {}


def within_range(viewer: Box, tiles: int, area: Box) -> Mask:
    """The tiles of an area whose `straight_distance` from a footprint is no greater."""
    xs, ys = np.arange(area.x, area.right), np.arange(area.y, area.bottom)[:, None]
    across = np.maximum(np.maximum(viewer.x - xs, xs - viewer.right + 1), 0)
    down = np.maximum(np.maximum(viewer.y - ys, ys - viewer.bottom + 1), 0)
    near: Mask = across**2 + down**2 <= tiles * (tiles + 1)
    return near


# Only speed depends on what is here. Recent are the narrator's and the players' versions of two
# maps, and a small map also keeps the light of each place that a torch has been carried to.
_recent: deque[Illumination] = deque(maxlen=4)
_kept: dict[tuple[int, frozenset[Light]], Illumination] = {}
_TILES_KEPT = 250_000


def illuminate(field: Battlefield) -> Illumination:
    """The same object while the map and lights stay as they are, and after that a quick relight."""
    map, lights = field.map, field.light_set
    if found := _kept.get((id(map), lights)):
        return found
    barriers, earlier = map.sight_barriers(), (each for each in _recent if each.map.id == map.id)
    nearest = min(earlier, key=lambda each: len(each.lights ^ lights), default=None)
    cast = nearest.lighting.updated if nearest else Lighting.of
    _recent.appendleft(Illumination(map, lights, cast(barriers, lights)))
    while len(_kept) >= max(_TILES_KEPT // (map.box.width * map.box.height), len(_recent)):
        _kept.pop(next(iter(_kept)), None)
    return _kept.setdefault((id(map), lights), _recent[0])
