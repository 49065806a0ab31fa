"""How far each light reaches, and the level that all of them give each tile."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from narrator_desk.grid.barriers import Barriers
from narrator_desk.grid.light_types import Light, LightLevel
from narrator_desk.grid.segments import Floats, Segments, exact
from narrator_desk.grid.shadows import unshadowed
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.visibility_polygons import visible_polygon

Levels = NDArray[np.uint8]

# Lights are cast together in batches of about this many tiles, whose arrays fit the CPU's cache.
_BATCH_TILES = 16_000
_BAND = 40
FRINGE = 0.3
"""How far past its radius a light is drawn, as it fades out."""


@dataclass(eq=False)
class Glow:
    """What one light does. It stays the same object until the light or a wall near it changes."""

    light: Light
    box: Box
    levels: Levels
    """The level that it gives each tile of `box`, or 0 where it does not reach."""
    _walls: Segments

    @cached_property
    def polygon(self) -> Floats:
        """The outline of its light, as rows of (x, y), with the shadows cut out."""
        light, reach = self.light, self.light.radius + FRINGE
        return visible_polygon(self._walls, (light.x, light.y), reach, light.facing, light.spread)


@dataclass(frozen=True, eq=False)
class Lighting:
    """The lights of a map, cast among its barriers."""

    barriers: Barriers
    glows: Mapping[Light, Glow]
    shine: Levels
    """The best level that any light gives each tile, [y, x], or 0 where none reaches."""

    @classmethod
    def of(cls, barriers: Barriers, lights: Iterable[Light]) -> "Lighting":
        """Cast every light."""
        glows = {glow.light: glow for glow in _cast(barriers, set(lights))}
        shine = np.zeros((barriers.box.height, barriers.box.width), np.uint8)
        return cls(barriers, glows, _shine(shine, glows.values()))

    def updated(self, barriers: Barriers, lights: Iterable[Light]) -> "Lighting":
        """The same result as `of`, casting only the lights that a change can have touched."""
        if barriers.box != self.barriers.box:
            return Lighting.of(barriers, lights)
        wanted, had = set(lights), set(self.glows)
        stale = (had - wanted) | self._touched_by(barriers)
        glows = dict(self.glows)
        dirty = [glows.pop(light).box for light in stale]
        fresh = list(_cast(barriers, (wanted - had) | (wanted & stale)))
        shine = self.shine.copy()
        for box in dirty:
            shine[box.slices] = 0
        repaint = [*fresh, *_overlapping(glows.values(), dirty)]
        glows.update((glow.light, glow) for glow in fresh)
        return Lighting(barriers, glows, _shine(shine, repaint))

    def levels(self, ambient: LightLevel, zones: Layer) -> Levels:
        """Each tile's `LightLevel`: a painted zone replaces the ambient, and lights raise both."""
        painted = zones.array()
        levels: Levels = painted + (painted == 0) * np.uint8(ambient)
        return np.maximum(levels, self.shine)

    def near(self, box: Box) -> list[Glow]:
        """The glows that may reach a box."""
        return _overlapping(self.glows.values(), [box])

    def changed_from(self, other: "Lighting") -> Iterator[Box]:
        """Where the light may differ from that of another version of the same map."""
        walls = self.barriers.changed_from(other.barriers)
        for glow in set(self.glows.values()) ^ set(other.glows.values()):
            if not (glow.light in self.glows and glow.light in other.glows):
                yield glow.box
            elif walls.size:
                yield _beyond(_enclosing(walls), glow)

    def _touched_by(self, barriers: Barriers) -> set[Light]:
        if barriers is self.barriers:
            return set()
        changed = barriers.changed_from(self.barriers)
        if not changed.size:
            return set()
        near = [glow.light for glow in self.near(_enclosing(changed).grown(2))]
        figures = np.array([(light.x, light.y, light.radius) for light in near]).reshape(-1, 3, 1)
        spots, radii = exact(figures[:, :2]), figures[:, 2] + FRINGE
        gaps = np.maximum(np.maximum(changed[:2] - spots, spots - changed[2:]), 0)
        return set(compress(near, ((gaps * gaps).sum(axis=1) <= radii * radii).any(axis=1)))


def _enclosing(bounds: NDArray[np.int16]) -> Box:
    left, top = bounds[:2].min(axis=1).tolist()
    right, bottom = bounds[2:].max(axis=1).tolist()
    return Box(left, top, right - left, bottom - top)


def _beyond(walls: Box, glow: Glow) -> Box:
    """The part of a glow in which some walls can cast shadows, since those fall outward."""
    light, box = glow.light, glow.box
    left, top = walls.x if walls.x > light.x else box.x, walls.y if walls.y > light.y else box.y
    right = walls.right if walls.right < light.x else box.right
    bottom = walls.bottom if walls.bottom < light.y else box.bottom
    return Box(left, top, right - left, bottom - top).overlap(box)


def _overlapping(glows: Iterable[Glow], boxes: Sequence[Box]) -> list[Glow]:
    """The glows that meet the bounds of some boxes."""
    if not boxes:
        return []
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    right, bottom = max(box.right for box in boxes), max(box.bottom for box in boxes)
    return [
        glow
        for glow in glows
        if left - (box := glow.box).width < box.x < right and top - box.height < box.y < bottom
    ]


def _shine(shine: Levels, glows: Iterable[Glow]) -> Levels:
    for glow in glows:
        part = shine[glow.box.slices]
        np.maximum(part, glow.levels, out=part)
    return shine


def _cast(barriers: Barriers, lights: Iterable[Light]) -> Iterator[Glow]:
    """Cast lights in batches of neighbours with the same reach."""
    by_reach: dict[int, list[Light]] = defaultdict(list)
    for light in lights:
        by_reach[math.ceil(light.radius)].append(light)
    for reach, alike in by_reach.items():
        alike.sort(key=lambda light: (light.y // _BAND, light.x))
        size = _BATCH_TILES // (2 * reach + 1) ** 2 + 1
        for start in range(0, len(alike), size):
            yield from _cast_batch(barriers, alike[start : start + size], reach)


def _cast_batch(barriers: Barriers, lights: Sequence[Light], reach: int) -> Iterator[Glow]:
    figures = np.array([(li.x, li.y, li.bright, li.dim, li.level) for li in lights]).T
    origins = exact(figures[:2])
    # Every window has one size and lies on the map, so those near an edge slide inward.
    area = barriers.box
    width, height = min(2 * reach + 1, area.width), min(2 * reach + 1, area.height)
    tiles = np.floor(origins).astype(np.intp)
    furthest = [[area.width - width], [area.height - height]]
    corners = np.minimum(np.maximum(tiles - reach, 0), furthest)
    around = Box.between(tiles.min(axis=1).tolist(), tiles.max(axis=1).tolist()).grown(reach)
    walls = barriers.near(around.grown(1))
    dx = (corners[0] + 0.5 - origins[0])[:, None, None] + np.arange(width)
    dy = (corners[1] + 0.5 - origins[1])[:, None, None] + np.arange(height)[:, None]
    squared = dx * dx + dy * dy
    bright, dim, level = figures[2:, :, None, None]
    levels = np.maximum(
        (squared <= bright * bright) * level.astype(np.uint8),
        (squared <= dim * dim) * np.uint8(LightLevel.DIM),
    )
    levels *= unshadowed(walls, origins, corners, (height, width), reach)
    for i, (light, (x, y)) in enumerate(zip(lights, corners.T.tolist(), strict=True)):
        if light.spread < 360:
            levels[i] *= _in_beam(light, dx[i], dy[i])
        yield Glow(light, Box(x, y, width, height), levels[i], walls)


def _in_beam(light: Light, dx: Floats, dy: Floats) -> NDArray[np.bool_]:
    facing, half = math.radians(light.facing), math.radians(light.spread / 2)
    ahead = dx * math.cos(facing) + dy * math.sin(facing)
    # The slack keeps a tile that is exactly on the beam's edge inside it.
    inside: NDArray[np.bool_] = ahead >= np.hypot(dx, dy) * math.cos(half) - 1e-9
    return inside
