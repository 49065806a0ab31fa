"""The known part of a map, under its light and its fog."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QRegion

from narrator_desk.campaign.players.public_types import PublicTerrain
from narrator_desk.campaign.players.secret_doors import sides
from narrator_desk.grid.light_types import Light
from narrator_desk.grid.lighting import Lighting
from narrator_desk.grid.region import Mask, Region, reframed
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box, tile_at
from narrator_desk.grid.walls import Wall, Walls
from narrator_desk.grid.wedges import LONGEST_GAP
from narrator_desk.model.map.battle_map import BattleMap, Hazard, Lamp
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.map.image_pyramid import ImagePyramid
from narrator_desk.ui.drawing.map.palette import UNSEEN
from narrator_desk.ui.drawing.map.props.sprites import Assets
from narrator_desk.ui.drawing.map.scenery import Scenery
from narrator_desk.ui.drawing.map.sight import SightShapes, rim_of
from narrator_desk.ui.drawing.map.tile_primitives import path_of, strips
from narrator_desk.ui.drawing.player_screen.known_light import KnownLight

_PAST_A_WALL, _SAMPLES = 0.75, 8


@dataclass(frozen=True, eq=False, kw_only=True)
class FoggedScenery(Scenery):
    """Its `map` is made from a `PublicTerrain`, evenly lit. The walls are kept for over the fog."""

    terrain: PublicTerrain
    walls: Walls
    light: KnownLight
    decoded: Mapping[str, ImagePyramid | None]
    """The terrain's pictures, by their assets."""

    @classmethod
    def of(
        cls,
        terrain: PublicTerrain,
        decoded: Mapping[str, ImagePyramid | None],
        before: Self | None,
        assets: Assets,
    ) -> Self:
        shapes = SightShapes.of(terrain)
        map = _public_map(shapes)
        unlit = _unlit(terrain.fog_levels.box)
        last = decoded.get(terrain.background.asset) if terrain.background else None
        return cls(
            map,
            unlit,
            last,
            assets=assets,
            terrain=terrain,
            walls=shapes.walls,
            light=KnownLight.of(shapes, before.light if before else None),
            decoded=decoded,
        )

    def draw(self, image: QImage, camera: Camera, within: QRect | None = None) -> None:
        within, known = within or image.rect(), camera.rect(self.terrain.known.grown(1))
        with QPainter(image) as painter:
            painter.setClipRegion(QRegion(within) - (known & camera.rect(self.map.box)).toRect())
            painter.fillRect(within, UNSEEN)
        within &= known.toAlignedRect()
        if within.isEmpty():
            return
        super().draw(image, camera, within)
        box = camera.box(within).grown(1)
        walls = self.walls.near(box)
        with QPainter(image) as painter:
            painter.setClipRect(within)
            painter.setTransform(camera.transform)
            self._draw_fog(painter, box, walls)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for slender, some in self._by_thickness(walls).items():
                self._draw_walls(painter, some, box, slender)

    def changed_from(self, old: Scenery) -> Iterator[Box]:
        assert isinstance(old, FoggedScenery)
        yield from super().changed_from(old)
        for wall in self.walls.changed_from(old.walls):
            yield Box.between(*map(tile_at, wall.ends)).grown(1)
        if old.map.box == self.map.box:
            yield from self.light.changed_from(old.light)
            yield from self._other_floors.changed_from(old._other_floors)

    def _setting(self) -> object:
        return super()._setting(), self.terrain.time, self.terrain.pictures, self.decoded

    def _clear(self, painter: QPainter, box: Box) -> None:
        """The fog and the ground leave little else, and a 4K screen is slow to fill."""
        if self.inked or self.terrain.pictures:
            super()._clear(painter, box)
        else:
            painter.fillPath(path_of(Region(box, self._bare(box))), palette.VOID)

    def _bare(self, box: Box) -> Mask:
        return super()._bare(box) & self.light.shown.over(box)

    def _walls_near(self, box: Box) -> list[Wall]:
        return self.walls.near(box)

    @cached_property
    def _other_floors(self) -> Layer:
        """1 for each known tile that was not seen with the last of the pictures."""
        terrain, numbers = self.terrain, self.terrain.pictured.array()
        other = (terrain.fog_levels.array() > 0) & (numbers != len(terrain.pictures))
        blank = Layer.blank(*self.map.box[2:])
        return blank.painted(Region(self.map.box, other).trimmed(), 1)

    def draw_floor(self, painter: QPainter, box: Box) -> None:
        """Each place over the picture that it was seen with, or over none."""
        super().draw_floor(painter, box)
        if not any(self._other_floors.chunks):
            return
        other = self._other_floors.array()[box.slices] > 0
        numbers = self.terrain.pictured.array()[box.slices]
        for number in np.unique(numbers[other]).tolist():
            tiles = path_of(Region(box, other & (numbers == number)))
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
            painter.setClipPath(tiles, Qt.ClipOperation.IntersectClip)
            painter.fillRect(QRectF(*box), palette.VOID)
            self._scenery_with_picture(number).draw_floor(painter, box)
            painter.restore()

    def _scenery_with_picture(self, number: int) -> Scenery:
        pictures = self.terrain.pictures
        background = pictures[number - 1] if 0 < number <= len(pictures) else None
        picture = self.decoded.get(background.asset) if background else None
        map = replace(self.map, background=background)
        return Scenery(map, self.lighting, picture, assets=self.assets)

    def _by_thickness(self, walls: list[Wall]) -> dict[bool, list[Wall]]:
        """Those that stand on a picture are slender."""
        if not any(self._other_floors.chunks):
            return {bool(self.map.background): walls}
        found: dict[bool, list[Wall]] = {False: [], True: []}
        for wall in walls:
            found[any(map(self.terrain.pictured.at, sides(wall)))].append(wall)
        return found

    def _draw_fog(self, painter: QPainter, box: Box, walls: list[Wall]) -> None:
        """Shade blends from tile to tile, but what is covered is then painted out to its edge."""
        if self.terrain.pictures:
            self._blur_unknown_tiles(painter, box)
        self.light.draw(painter, box, rim := rim_of(self.light.shapes.known, box))
        painter.fillPath(rim, UNSEEN)
        for shown, strip in strips(self.light.shown.over(box).view(np.uint8), box):
            if not shown:
                painter.fillRect(strip, UNSEEN)
        painter.setPen(Qt.PenStyle.NoPen)
        self._draw_unknown_sides(painter, walls)

    def _blur_unknown_tiles(self, painter: QPainter, box: Box) -> None:
        """Where a wedge crosses one, its part of a picture gives way to the colours nearby."""
        wedges, fog_levels = self.light.shapes.known, self.terrain.fog_levels
        unknown = wedges.reach.over(box) & (reframed(fog_levels.array(), self.map.box, box) == 0)
        if not unknown.any():
            return
        box, unknown_tiles = box.grown(LONGEST_GAP), path_of(Region(box, unknown))
        colours = self._tile_colours(box)
        colours[reframed(fog_levels.array(), self.map.box, box) == 0] = UNSEEN.rgba()
        colours = wedges.carried_on(colours, box)
        painter.save()
        painter.setClipPath(unknown_tiles, Qt.ClipOperation.IntersectClip)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(*box), QImage(colours.data, *box[2:], QImage.Format.Format_RGB32))
        painter.restore()

    def _tile_colours(self, box: Box) -> NDArray[np.uint32]:
        """That of the middle of each, with nothing of its neighbours or from behind a wall."""
        size, format = (
            (box.width * _SAMPLES, box.height * _SAMPLES),
            QImage.Format.Format_ARGB32_Premultiplied,
        )
        sheet = QImage(*size, format)
        sheet.fill(palette.VOID)
        with QPainter(sheet) as painter:
            painter.setClipRect(sheet.rect())
            painter.setTransform(Camera(_SAMPLES, -box.x * _SAMPLES, -box.y * _SAMPLES).transform)
            self.draw_floor(painter, box.overlap(self.map.box))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
            painter.setPen(palette.pen(UNSEEN, 4 / _SAMPLES))
            self._draw_unknown_sides(painter, self.walls.near(box))
        pixels = np.frombuffer(sheet.constBits(), np.uint8)
        middles = pixels.reshape(box.height, _SAMPLES, box.width, _SAMPLES, 4)[:, 2:-2, :, 2:-2]
        sums = middles.sum(axis=(1, 3))
        means: NDArray[np.uint8] = (sums * 255 // np.maximum(sums[..., 3:], 1)).astype(np.uint8)
        return means.view(np.uint32)[..., 0] | np.uint32(palette.black().rgba())

    def _draw_unknown_sides(self, painter: QPainter, walls: list[Wall]) -> None:
        painter.setBrush(UNSEEN)
        for wall in walls:
            for far_side in self._unknown_sides(wall):
                painter.drawPolygon(far_side)

    def _unknown_sides(self, wall: Wall) -> Iterator[list[QPointF]]:
        """A wall off the grid's lines cuts a known tile, whose other part is not known."""
        on_grid = any(a == b and a % 1 == 0 for a, b in zip(*wall.ends, strict=True))
        if on_grid or not wall.stops_sight or not wall.length:
            return
        start, stop = (QPointF(*end) for end in wall.ends)
        out = QPointF(wall.y1 - wall.y2, wall.x2 - wall.x1) * (_PAST_A_WALL / wall.length)
        # They fan out, or a sliver would show between two walls of a curve.
        along = QPointF(out.y(), -out.x()) * 0.4
        for way in out, -out:
            beyond = QPointF(*wall.middle) + way
            if not self.terrain.fog_levels.at(tile_at((beyond.x(), beyond.y()))):
                yield [start, stop, stop + way + along, start + way - along]


def _public_map(shapes: SightShapes) -> BattleMap:
    """Where a wedge crosses a tile that is not known, the ground beside it runs on."""
    terrain, reach = shapes.terrain, shapes.known.reach
    ground = reframed(shapes.ground.array(), shapes.ground.box, reach.box)
    hazard = Hazard(id="", name="", revealed=True)
    return replace(
        BattleMap.blank("", terrain.fog_levels.width, terrain.fog_levels.height),
        id="",
        ground=shapes.ground.painted(reach, shapes.known.carried_on(ground, reach.box)),
        style=terrain.style,
        props=tuple(each.as_prop() for each in terrain.props),
        hazards=tuple(hazard.covering(frozenset(tiles)) for tiles in terrain.hazards),
        lamps=tuple(
            Lamp(id="", x=x, y=y, shine=Light(0, 0, 0, 0, colour))
            for (x, y), colour in terrain.lamps
        ),
        background=terrain.background,
    )


@lru_cache(maxsize=2)
def _unlit(area: Box) -> Lighting:
    return Lighting.of(BattleMap.blank("", area.width, area.height).sight_barriers(), ())
