"""A whole map as it is drawn, and what must be drawn again when it changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QRect
from PySide6.QtGui import QImage, QPainter

from narrator_desk.grid.lighting import Lighting
from narrator_desk.grid.region import Region
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box, tile_at
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.ui.drawing.map import ground, light, objects, palette, walls
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.map.image_pyramid import ImagePyramid, draw_picture
from narrator_desk.ui.drawing.map.tiles import DETAIL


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
                    objects.draw_lamp(painter, lamp)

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
        if now.obstacles != before.obstacles:
            yield from (each.box for each in set(now.obstacles) ^ set(before.obstacles))
        if now.lamps != before.lamps:
            yield from (Box(*tile_at((e.x, e.y))) for e in set(now.lamps) ^ set(before.lamps))
        for mine, theirs in (now.hazards, before.hazards), (before.hazards, now.hazards):
            yield from (Region.of(each.tiles).box for each in mine if each not in theirs)
        if self.lighting is not old.lighting:
            yield from self.lighting.changed_from(old.lighting)

    def _draw_floor(self, painter: QPainter, box: Box) -> None:
        map, near = self.map, box.grown(1)
        self._draw_picture(painter, box)
        ground.draw_ground(painter, map, box, self.cliffs)
        ground.draw_grid(painter, map, box)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for obstacle in (each for each in map.obstacles if each.box.meets(near)):
            objects.draw_obstacle(painter, obstacle)
        dark = palette.TRUE_DARK if self.true_dark else palette.READABLE_DARK
        light.draw_light(painter, map, self.lighting, box, dark)
        for hazard in map.hazards:
            objects.draw_hazard(painter, hazard, box)

    def _draw_picture(self, painter: QPainter, box: Box) -> None:
        if self.picture and self.map.background:
            draw_picture(painter, self.picture, self.map.background, box)

    def _setting(self) -> object:
        map = self.map
        return map.box, map.ambient, map.background, self.picture, self.true_dark


def _repainted(now: Layer, before: Layer) -> Iterator[Box]:
    for chunk in now.changed_from(before):
        box = chunk.overlap(now.box)
        yield Region(box, now.array()[box.slices] != before.array()[box.slices]).trimmed().box
