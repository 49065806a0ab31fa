"""A whole map as it is drawn, and what must be drawn again when it changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from narrator_desk.grid.lighting import Lighting
from narrator_desk.grid.region import Region
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box, tile_at
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.ground import Footing, Ground
from narrator_desk.ui.drawing.map import cover_hazards_lamps, light, palette, textures, walls
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.map.image_pyramid import ImagePyramid, draw_picture
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.drawing.map.props.layer import changed_props, draw_props
from narrator_desk.ui.drawing.map.props.sprites import Assets, no_assets
from narrator_desk.ui.drawing.map.tile_primitives import DETAIL, draw_flat, edges, scale_of, strips

_FLAT = [palette.CLEAR, *(palette.GROUND[each] for each in list(Ground)[1:])]
_IMPASSABLE = np.array([each.footing is Footing.IMPASSABLE for each in Ground])
_OVER_A_PICTURE = 0.55


@dataclass(frozen=True, eq=False)
class Scenery:
    """Everything on `map` is drawn, so secrets must be taken off it first for the players."""

    map: BattleMap
    lighting: Lighting
    picture: ImagePyramid | None = None
    true_dark: bool = False
    """Whether Dark is black, and not the gloom that the narrator can still read."""
    cliffs: Sequence[QLineF] = ()
    """More lines to draw as the edge of rock is drawn."""
    assets: Assets = no_assets
    """For props that are the narrator's own pictures."""

    def draw(self, image: QImage, camera: Camera, within: QRect | None = None) -> None:
        """Draw on all of an image or on part of it. Only the walls on its rim overhang the map."""
        map, pixels = self.map, within or image.rect()
        box, near = camera.box(pixels).overlap(map.box), camera.box(pixels).grown(1)
        with QPainter(image) as painter:
            if box.width and box.height:
                painter.setClipRect(pixels & camera.rect(map.box).toRect())
                painter.fillRect(pixels, palette.VOID)
                painter.setTransform(camera.transform)
                self._draw_floor(painter, box)
                painter.resetTransform()
            painter.setClipRect(pixels)
            painter.setTransform(camera.transform)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, camera.scale >= DETAIL)
            walls.draw_walls(painter, map.walls.near(near), slender=bool(map.background))
            for lamp in map.lamps:
                if near.holds((lamp.x, lamp.y)) and not lamp.shine.baked:
                    cover_hazards_lamps.draw_lamp(painter, lamp)

    def changed_from(self, old: "Scenery") -> Iterator[Box]:
        """The tiles that look different. A tile's neighbours may too, and are left out."""
        now, before = self.map, old.map
        if self._setting() != old._setting():
            yield now.box
            return
        yield from _repainted(now.ground, before.ground)
        yield from _repainted(now.zones, before.zones)
        for wall in now.walls.changed_from(before.walls):
            yield Box.between(*map(tile_at, wall.ends))
        yield from changed_props(now.props, before.props)
        if now.lamps != before.lamps:
            yield from (Box(*tile_at((e.x, e.y))) for e in set(now.lamps) ^ set(before.lamps))
        for mine, theirs in (now.hazards, before.hazards), (before.hazards, now.hazards):
            yield from (Region.of(each.tiles).box for each in mine if each not in theirs)
        if self.lighting is not old.lighting:
            yield from self.lighting.changed_from(old.lighting)

    def _draw_floor(self, painter: QPainter, box: Box) -> None:
        map = self.map
        if self.picture and map.background:
            draw_picture(painter, self.picture, map.background, box)
        _draw_ground(painter, map, box, self.cliffs)
        _draw_grid(painter, map, box)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_props(painter, map.props, box, self.assets)
        dark = palette.TRUE_DARK if self.true_dark else palette.READABLE_DARK
        light.draw_light(painter, map, self.lighting, box, dark)
        for hazard in map.hazards:
            cover_hazards_lamps.draw_hazard(painter, hazard, box)

    def _setting(self) -> object:
        map = self.map
        return map.box, map.ambient, map.background, self.picture, self.true_dark


def _repainted(now: Layer, before: Layer) -> Iterator[Box]:
    for chunk in now.changed_from(before):
        box = chunk.overlap(now.box)
        yield Region(box, now.array()[box.slices] != before.array()[box.slices]).trimmed().box


def _draw_ground(painter: QPainter, map: BattleMap, box: Box, cliffs: Sequence[QLineF]) -> None:
    """Over a picture it is see-through, so that the art stays and the footing still reads."""
    values, scale = map.ground.array()[box.slices], scale_of(painter)
    painter.setOpacity(_OVER_A_PICTURE if map.background else 1)
    if scale < DETAIL:
        draw_flat(painter, values, box, _FLAT)
    else:
        for value, strip in strips(values, box):
            if 0 < value < len(Ground):
                painter.fillRect(strip, textures.brush(Ground(value), scale))
        _draw_cliffs(painter, map, box, cliffs)
    painter.setOpacity(1)


def _draw_grid(painter: QPainter, map: BattleMap, box: Box) -> None:
    """Dark lines on the floor, and pale ones where there is nothing to darken."""
    if scale_of(painter) < DETAIL:
        return
    lines = [QLineF(x, box.y, x, box.bottom) for x in range(box.x, box.right + 1)]
    lines += [QLineF(box.x, y, box.right, y) for y in range(box.y, box.bottom + 1)]
    painter.setPen(pen(palette.GRID, 0))
    painter.drawLines(lines)
    if not map.background:
        bare = strips((map.ground.array()[box.slices] == 0).view(np.uint8), box)
        _draw_bare_grid(painter, [strip for is_bare, strip in bare if is_bare])


def _draw_bare_grid(painter: QPainter, bare: list[QRectF]) -> None:
    lines = [QLineF(strip.topLeft(), strip.topRight()) for strip in bare]
    for strip in bare:
        columns = range(round(strip.left()), round(strip.right()))
        lines += [QLineF(x, strip.top(), x, strip.bottom()) for x in columns]
    painter.setPen(pen(palette.BARE_GRID, 0))
    painter.drawLines(lines)


def _draw_cliffs(painter: QPainter, map: BattleMap, box: Box, more: Sequence[QLineF]) -> None:
    around = box.grown(1).overlap(map.box)
    barred = _IMPASSABLE.take(map.ground.array()[around.slices], mode="clip")
    if barred.any():
        painter.setPen(pen(palette.CLIFF, 0.08, Qt.PenCapStyle.SquareCap))
        painter.drawLines([*edges(Region(around, barred)), *more])
