"""The light on the players' map.

A light whose source they see casts true shadows among the walls that they know. Any other light
shows tile by tile, since its shadows would tell where it stands.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from narrator_desk.campaign.players.public_types import PublicTerrain
from narrator_desk.grid.barriers import Barriers
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.lighting import Lighting
from narrator_desk.grid.region import Region, reframed
from narrator_desk.grid.tiles import Box
from narrator_desk.model.map.fog import FogLevel
from narrator_desk.model.map.looks import TimeOfDay
from narrator_desk.ui.drawing.map import light, palette
from narrator_desk.ui.drawing.map.tile_primitives import path_of, scale_of

_MOST_STEPS = 24
"""Pixels of light to a tile. Lighting every pixel of a 4K screen is slow, and looks no better."""
_Pixels = NDArray[np.uint32]


@dataclass(frozen=True, eq=False)
class KnownLight:
    terrain: PublicTerrain
    lighting: Lighting

    @classmethod
    def of(cls, terrain: PublicTerrain, walls: Barriers, old: "KnownLight | None") -> "KnownLight":
        cast = old.lighting.updated if old else Lighting.of
        return cls(terrain, cast(walls, terrain.lights))

    def draw(self, painter: QPainter, box: Box) -> None:
        """The outermost tiles of the box only blend into the rest."""
        under, over = (reframed(each, self._framed, box) for each in self._sheets)
        glows = self.lighting.near(box)
        shaded = _with_neighbours((over > 0) | (under != palette.DAYLIGHT.rgba()))
        for glow in glows:
            shaded[glow.box.grown(1).overlap(box).shifted(-box.x, -box.y).slices] = True
        shaded &= reframed(self.terrain.fog_levels.array(), self.terrain.ground.box, box) > 0
        if not shaded.any():
            return
        steps = min(math.ceil(scale_of(painter) / 2), _MOST_STEPS)
        sheet = QImage(box.width * steps, box.height * steps, QImage.Format.Format_RGB32)
        sheet.fill(palette.UNSEEN)
        with QPainter(sheet) as lamp:
            lamp.setTransform(QTransform.fromScale(steps, steps).translate(-box.x, -box.y))
            _blend(lamp, under, box)
            light.draw_glows(lamp, glows, QRectF(*box), self.terrain.time)
            _blend(lamp, over, box)
        painter.save()
        painter.setClipPath(path_of(Region(box, shaded)), Qt.ClipOperation.IntersectClip)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_HardLight)
        painter.drawImage(QRectF(*box), sheet)
        painter.restore()

    def changed_from(self, old: "KnownLight") -> Iterator[Box]:
        for mine, theirs in zip(self._sheets, old._sheets, strict=True):
            if len(reshaded := Region(self._framed, mine != theirs).trimmed()):
                yield reshaded.box.grown(1)
        lit = (box.overlap(self.terrain.known) for box in self.lighting.changed_from(old.lighting))
        yield from (box for box in lit if box.width and box.height)

    @property
    def _framed(self) -> Box:
        return self.terrain.ground.box.grown(1)

    @cached_property
    def _sheets(self) -> tuple[_Pixels, _Pixels]:
        """A pixel for each tile under the lights, and one over them wherever they are not all."""
        terrain, fog = self.terrain, self.terrain.fog_levels.array()
        table = _shades(terrain.colours, terrain.time)
        levels, unlit, shine = terrain.levels.array(), terrain.unlit.array(), self.lighting.shine
        true, drawn = table[terrain.hues.array(), levels], np.maximum(unlit, shine)
        under = np.where((levels > drawn) | (shine == 0), true, table[0, unlit])
        over = np.where((levels < drawn) | (levels == 0), true, np.uint32(0))
        under[fog == FogLevel.COVERED] = over[fog == FogLevel.COVERED] = palette.UNSEEN.rgba()
        edge = palette.UNSEEN.rgba()
        return np.pad(under, 1, constant_values=edge), np.pad(over, 1, constant_values=edge)


def _with_neighbours(tiles: NDArray[np.bool_]) -> NDArray[np.bool_]:
    for axis in 0, 1:
        tiles = tiles | np.roll(tiles, 1, axis) | np.roll(tiles, -1, axis)
    return tiles


def _blend(painter: QPainter, tiles: _Pixels, box: Box) -> None:
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    format = QImage.Format.Format_ARGB32_Premultiplied
    painter.drawImage(QRectF(*box), QImage(tiles.data, box.width, box.height, format))


@lru_cache(maxsize=8)
def _shades(colours: tuple[str, ...], time: TimeOfDay) -> _Pixels:
    """A pixel for each hue and level. A tile with no level is one that is only remembered."""
    plain = light.ambient_colours(time)
    rows = [[palette.REMEMBERED, *plain.values()]]
    for colour in colours:
        lit = (light.shone_on(QColor(colour), level, time) for level in list(LightLevel)[1:])
        rows.append([*rows[0][:2], *lit])
    return np.array([[each.rgba() for each in row] for row in rows], np.uint32)
