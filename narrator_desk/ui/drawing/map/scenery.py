"""A whole map as it is drawn, and what must be drawn again when it changes."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QRect, QRectF
from PySide6.QtGui import QImage, QPainter

from narrator_desk.grid.lighting import Lighting
from narrator_desk.grid.region import Mask, Region
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box, tile_at
from narrator_desk.grid.walls import Wall
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.looks import MapStyle
from narrator_desk.ui.drawing.map import cover_hazards_lamps, inked_walls, light, palette, walls
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.map.ground import footing, inked, outlines, painted
from narrator_desk.ui.drawing.map.image_pyramid import ImagePyramid, draw_picture
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.drawing.map.props.layer import changed_props, draw_props
from narrator_desk.ui.drawing.map.props.sprites import Assets, no_assets
from narrator_desk.ui.drawing.map.tile_primitives import DETAIL, scale_of, strips

_BOLD_GRID = 72
"""Past this many pixels to a tile, as on a TV, a hairline would be lost."""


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
    printed: Region | None = None
    """On paper, the tiles that get a grid."""

    @property
    def inked(self) -> bool:
        """A picture has a style of its own."""
        return self.map.style is MapStyle.INK and not self.map.background

    def draw(self, image: QImage, camera: Camera, within: QRect | None = None) -> None:
        """Draw on all of an image or on part of it. Only the walls on its rim overhang the map."""
        map, pixels = self.map, within or image.rect()
        box, near = camera.box(pixels).overlap(map.box), camera.box(pixels).grown(1)
        with QPainter(image) as painter:
            if box.width and box.height:
                painter.setClipRect(pixels & camera.rect(map.box).toRect())
                painter.setTransform(camera.transform)
                self._clear(painter, box)
                self.draw_floor(painter, box)
                painter.resetTransform()
            painter.setClipRect(pixels)
            painter.setTransform(camera.transform)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, camera.scale >= DETAIL)
            self.draw_walls_and_lamps(painter, near)

    def draw_walls_and_lamps(self, painter: QPainter, box: Box) -> None:
        self._draw_walls(painter, self.map.walls.near(box), box, bool(self.map.background))
        left, top, right, bottom = box.x, box.y, box.right, box.bottom
        for lamp in self.map.lamps:
            if left <= lamp.x < right and top <= lamp.y < bottom and not lamp.shine.baked:
                cover_hazards_lamps.draw_lamp(painter, lamp, self.inked)

    def changed_from(self, old: "Scenery") -> Iterator[Box]:
        """The tiles that look different. A tile's neighbours may too, and are left out."""
        now, before = self.map, old.map
        if self._setting() != old._setting():
            yield now.box
            return
        yield from (box.grown(outlines.REACH) for box in _repainted(now.ground, before.ground))
        yield from _repainted(now.zones, before.zones)
        for wall in now.walls.changed_from(before.walls):
            yield Box.between(*map(tile_at, wall.ends)).grown(self.inked)
        yield from changed_props(now.props, before.props)
        if now.lamps != before.lamps:
            yield from (Box(*tile_at((e.x, e.y))) for e in set(now.lamps) ^ set(before.lamps))
        for mine, theirs in (now.hazards, before.hazards), (before.hazards, now.hazards):
            yield from (Region.of(each.tiles).box for each in mine if each not in theirs)
        if self.lighting is not old.lighting:
            yield from self.lighting.changed_from(old.lighting)

    def draw_floor(self, painter: QPainter, box: Box) -> None:
        """All that lies under the walls, with a painter that works in tiles."""
        map, detailed = self.map, scale_of(painter) >= DETAIL and not self.flat
        if self.inked:
            self._draw_inked(painter, box, detailed)
        else:
            if self.picture and map.background:
                draw_picture(painter, self.picture, map.background, box)
            paint = painted.draw_over_picture if map.background else painted.draw_ground
            paint(painter, map.ground, box, detailed)
            _draw_grid(painter, box, None if map.background else self._bare(box))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_props(painter, map.props, box, self.assets, self.inked)
        light.draw_light(painter, map, self.lighting, box, self.true_dark)
        if self.signs and not self.inked:
            footing.draw_footing(painter, map.ground, box)
        for hazard in map.hazards:
            cover_hazards_lamps.draw_hazard(painter, hazard, box)

    def _draw_inked(self, painter: QPainter, box: Box, detailed: bool) -> None:
        ground = self.map.ground
        inked.draw_ground(painter, ground, self._walls_near(box.grown(2)), box, detailed)
        ruled = ground.array()[box.slices] != Ground.ROCK
        if self.printed:
            inked.draw_grid(painter, Region(box, ruled & self.printed.over(box)), on_paper=True)
        elif scale_of(painter) >= DETAIL:
            inked.draw_grid(painter, Region(box, ruled), on_paper=False)

    def _clear(self, painter: QPainter, box: Box) -> None:
        painter.fillRect(QRectF(*box.grown(1)), palette.PAPER if self.inked else palette.VOID)

    def _bare(self, box: Box) -> Mask:
        bare: Mask = self.map.ground.array()[box.slices] == 0
        return bare

    def _walls_near(self, box: Box) -> list[Wall]:
        return self.map.walls.near(box)

    def _draw_walls(self, painter: QPainter, some: list[Wall], box: Box, slender: bool) -> None:
        if self.inked:
            inked_walls.draw_walls(painter, some)
        else:
            walls.draw_walls(painter, some, box, slender, self.flat)

    def _setting(self) -> object:
        map = self.map
        return (
            map.box,
            map.ambient,
            map.time,
            map.style,
            map.background,
            self.picture,
            self.true_dark,
        )


def _repainted(now: Layer, before: Layer) -> Iterator[Box]:
    for chunk in now.changed_from(before):
        box = chunk.overlap(now.box)
        yield Region(box, now.array()[box.slices] != before.array()[box.slices]).trimmed().box


def _draw_grid(painter: QPainter, box: Box, bare: Mask | None) -> None:
    """Dark lines on the floor, and pale ones where there is nothing to darken."""
    if scale_of(painter) < DETAIL:
        return
    lines = [QLineF(x, box.y, x, box.bottom) for x in range(box.x, box.right + 1)]
    lines += [QLineF(box.x, y, box.right, y) for y in range(box.y, box.bottom + 1)]
    painter.setPen(
        pen(palette.GRID, 2 / scale_of(painter) if scale_of(painter) > _BOLD_GRID else 0)
    )
    painter.drawLines(lines)
    if bare is not None and bare.any():
        _draw_bare_grid(painter, [run for here, run in strips(bare.view(np.uint8), box) if here])


def _draw_bare_grid(painter: QPainter, bare: list[QRectF]) -> None:
    lines = [QLineF(strip.topLeft(), strip.topRight()) for strip in bare]
    for strip in bare:
        columns = range(round(strip.left()), round(strip.right()))
        lines += [QLineF(x, strip.top(), x, strip.bottom()) for x in columns]
    painter.setPen(pen(palette.BARE_GRID, 0))
    painter.drawLines(lines)
