"""A whole map as it is drawn, and what must be drawn again when it changes."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QRect, QRectF
from PySide6.QtGui import QImage, QPainter

from narrator_desk.grid.lighting import Lighting
from narrator_desk.grid.region import Region
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box, tile_at
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.ui.drawing.map import cover_hazards_lamps, light, palette, walls
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.map.ground import footing, outlines, painted
from narrator_desk.ui.drawing.map.image_pyramid import ImagePyramid, draw_picture
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.drawing.map.props.layer import changed_props, draw_props
from narrator_desk.ui.drawing.map.props.sprites import Assets, no_assets
from narrator_desk.ui.drawing.map.tile_primitives import DETAIL, scale_of, strips


@dataclass(frozen=True, eq=False)
class Scenery:
    """Everything on `map` is drawn, so secrets must be taken off it first for the players."""

    map: BattleMap
    lighting: Lighting
    picture: ImagePyramid | None = None
    true_dark: bool = False
    """Whether Dark is black, and not the gloom that the narrator can still read."""
    assets: Assets = no_assets
    """For props that are the narrator's own pictures."""
    signs: bool = False
    """Whether each tile shows its footing."""
    flat: bool = False
    """Whether ground and walls go without their detail, for a frame that must not wait."""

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
            walls.draw_walls(painter, map.walls.near(near), near, bool(map.background), self.flat)
            left, top, right, bottom = near.x, near.y, near.right, near.bottom
            for lamp in map.lamps:
                if left <= lamp.x < right and top <= lamp.y < bottom and not lamp.shine.baked:
                    cover_hazards_lamps.draw_lamp(painter, lamp)

    def changed_from(self, old: "Scenery") -> Iterator[Box]:
        """The tiles that look different. A tile's neighbours may too, and are left out."""
        now, before = self.map, old.map
        if self._setting() != old._setting():
            yield now.box
            return
        yield from (box.grown(outlines.REACH) for box in _repainted(now.ground, before.ground))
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
        detailed = scale_of(painter) >= DETAIL and not self.flat
        if map.background:
            painted.draw_over_picture(painter, map.ground, box, detailed)
        else:
            painted.draw_ground(painter, map.ground, box, detailed)
        _draw_grid(painter, map, box)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_props(painter, map.props, box, self.assets)
        dark = palette.TRUE_DARK if self.true_dark else palette.READABLE_DARK
        light.draw_light(painter, map, self.lighting, box, dark)
        if self.signs:
            footing.draw_footing(painter, map.ground, box)
        for hazard in map.hazards:
            cover_hazards_lamps.draw_hazard(painter, hazard, box)

    def _setting(self) -> object:
        map = self.map
        return map.box, map.ambient, map.background, self.picture, self.true_dark


def _repainted(now: Layer, before: Layer) -> Iterator[Box]:
    for chunk in now.changed_from(before):
        box = chunk.overlap(now.box)
        yield Region(box, now.array()[box.slices] != before.array()[box.slices]).trimmed().box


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
