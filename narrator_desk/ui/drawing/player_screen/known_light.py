"""The light on the players' map.

A light whose source they see casts true shadows among the walls that they know. Any other light
shows tile by tile, since its shadows would tell where it stands.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QTransform

from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.lighting import Lighting
from narrator_desk.grid.region import Region, T, moved, reframed
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box
from narrator_desk.model.map.looks import TimeOfDay
from narrator_desk.ui.drawing.map import light, palette
from narrator_desk.ui.drawing.map.sight import SightShapes, outside
from narrator_desk.ui.drawing.map.tile_primitives import path_of, scale_of

_MOST_STEPS = 12
"""Pixels of light to a tile. Lighting every pixel of a 4K screen is slow, and looks no better."""
_FADES = 3
"""One blend leaves the edge of a tile half lit, and rock must fade right out."""
_Pixels = NDArray[np.uint32]


@dataclass(frozen=True, eq=False)
class KnownLight:
    shapes: SightShapes
    lighting: Lighting

    @classmethod
    def of(cls, shapes: SightShapes, old: Self | None) -> Self:
        cast = old.lighting.updated if old else Lighting.of
        return cls(shapes, cast(shapes.barriers, shapes.terrain.lights))

    def draw(self, painter: QPainter, box: Box, rim: QPainterPath) -> None:
        """Up to the rim of what is known. The outermost tiles of the box only blend inward."""
        under, over, depths = (reframed(each, self._framed, box) for each in self._sheets)
        shapes, glows = self.shapes, self.lighting.near(box)
        edged = ~shapes.clear.tiles.over(box)
        shaded = _spread(edged | (over > 0) | (under != palette.DAYLIGHT.rgba()))
        for glow in glows:
            shaded[glow.box.grown(1).overlap(box).shifted(-box.x, -box.y).slices] = True
        shaded &= self.shown.over(box)
        if not shaded.any():
            return
        steps = min(math.ceil(scale_of(painter) / 2), _MOST_STEPS)
        sheet = QImage(box.width * steps, box.height * steps, QImage.Format.Format_RGB32)
        sheet.fill(palette.UNSEEN)
        with QPainter(sheet) as lamp:
            lamp.setTransform(QTransform.fromScale(steps, steps).translate(-box.x, -box.y))
            _blend(lamp, under, box)
            light.draw_glows(lamp, glows, shapes.ground, box, shapes.terrain.time)
            _blend(lamp, over, box)
            self._draw_edges(lamp, box, rim)
            for _ in range(_FADES if depths.any() else 0):
                _blend(lamp, depths, box)
        painter.save()
        painter.setClipPath(path_of(Region(box, shaded)), Qt.ClipOperation.IntersectClip)
        inside = QPainterPath(rim)
        inside.addRect(QRectF(*box))
        painter.setClipPath(inside, Qt.ClipOperation.IntersectClip)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_HardLight)
        painter.drawImage(QRectF(*box), sheet)
        painter.restore()

    def _draw_edges(self, lamp: QPainter, box: Box, rim: QPainterPath) -> None:
        """Where sight gives way to what is remembered, and that to what is not."""
        lamp.setRenderHint(QPainter.RenderHint.Antialiasing)
        lamp.setCompositionMode(QPainter.CompositionMode.CompositionMode_Darken)
        known, clear = self.shapes.known, self.shapes.clear
        if clear is not known:
            faces = reframed(self.shapes.terrain.faces.array(), self.shapes.ground.box, box)
            lamp.fillPath(outside(clear, Region(box, faces == 0)), palette.REMEMBERED)
        lamp.fillPath(rim, palette.UNSEEN)

    def changed_from(self, old: "KnownLight") -> Iterator[Box]:
        yield from self.shapes.known.changed_from(old.shapes.known)
        yield from self.shapes.clear.changed_from(old.shapes.clear)
        for mine, theirs in zip(self._sheets, old._sheets, strict=True):
            if len(reshaded := Region(self._framed, mine != theirs).trimmed()):
                yield reshaded.box.grown(1)
        lit = (
            box.overlap(self.shapes.terrain.known.grown(1))
            for box in self.lighting.changed_from(old.lighting)
        )
        yield from (box for box in lit if box.width and box.height)

    @cached_property
    def shown(self) -> Region:
        """The tiles that the wedges reach, and the faces of rock beside them."""
        box, faces = self._framed, self.shapes.terrain.faces
        return Region(box, self.shapes.known.reach.over(box) | np.pad(faces.array() > 0, 1))

    @property
    def _framed(self) -> Box:
        return self.shapes.ground.box.grown(1)

    @cached_property
    def _sheets(self) -> list[_Pixels]:
        """A pixel for each tile: under the lights, over them where they err, and deep in rock."""
        terrain, covered, shine = self.shapes.terrain, ~self.shown.mask, self.lighting.shine
        table = _shades(terrain.colours, terrain.time)
        levels, unlit, hues = map(self._on_faces, (terrain.levels, terrain.unlit, terrain.hues))
        faces = terrain.faces.array() > 0
        levels = np.where(faces, np.minimum(levels, np.maximum(unlit, LightLevel.DIM)), levels)
        true, drawn = table[hues, levels], np.maximum(unlit, shine)
        under = np.where((levels > drawn) | (shine == 0), true, table[0, unlit])
        over = np.where((levels < drawn) | (levels == 0), true, np.uint32(0))
        known, clear, box = self.shapes.known, self.shapes.clear, self._framed
        under, over = (np.pad(each, 1, constant_values=table[0, 0]) for each in (under, over))
        under, over = (clear.carried_on(known.carried_on(e, box), box) for e in (under, over))
        under[covered] = over[covered] = unseen = np.uint32(palette.UNSEEN.rgba())
        depths = np.pad(_spread(faces) & ~_spread(terrain.fog_levels.array() > 0), 1) & covered
        return [under, over, depths * unseen]

    def _on_faces(self, layer: Layer) -> NDArray[np.uint8]:
        """A face of rock is lit as the floor before it is."""
        values, faces = layer.array(), self.shapes.terrain.faces
        return np.where(faces.array(), _spread(values), values) if any(faces.chunks) else values


def _spread(tiles: NDArray[T]) -> NDArray[T]:
    """The greatest of each tile and its neighbours."""
    for x, y in (1, 0), (0, 1):
        tiles = np.maximum(tiles, np.maximum(moved(tiles, x, y), moved(tiles, -x, -y)))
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
