"""A map in one of its versions, evenly lit, and pictures of it in the colours of the screen."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from msgspec.structs import replace
from PySide6.QtGui import QImage, QPainter

from narrator_desk.campaign.players import printable_maps
from narrator_desk.campaign.players.public_types import PublicTerrain
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.lighting import Lighting
from narrator_desk.grid.region import Mask, Region
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box, Point
from narrator_desk.grid.wedges import Wedges
from narrator_desk.model.map.battle_map import Background, BattleMap, MapLabel
from narrator_desk.ui.core.exports import PrintJob, Version
from narrator_desk.ui.core.widgets.avatar import Assets
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.map.image_pyramid import ImagePyramid, decode
from narrator_desk.ui.drawing.map.labels_pins_entrances import draw_notes, draw_room_pins
from narrator_desk.ui.drawing.map.scenery import Scenery
from narrator_desk.ui.drawing.paper.pages import font
from narrator_desk.ui.drawing.player_screen.terrain import FoggedScenery
from narrator_desk.ui.drawing.tokens import TokenPicture

_USUAL_TILE, _LONGEST_SIDE = 100, 8000


@dataclass(frozen=True, eq=False)
class MapImage:
    """The players' is made from their `PublicTerrain` alone, and has not even the map's name."""

    map: BattleMap
    scenery: Scenery
    known: Region
    frame: Box
    """What a picture of it holds. The players' tells nothing of the size of the map."""
    wedges: Wedges | None = None
    """The shape of what the players know."""

    @classmethod
    def of(cls, job: PrintJob, map: BattleMap) -> "MapImage":
        if job.version is Version.NARRATOR:
            even = replace(map, ambient=LightLevel.VISIBLE, zones=Layer.blank(*map.box[2:]))
            dark = Lighting.of(BattleMap.blank("", *map.box[2:]).sight_barriers(), ())
            scenery = Scenery(even, dark, _picture(job, map.background), assets=job.image)
            return cls(map, scenery, Region.filling(map.box), map.box)
        shown = printable_maps.seen_map if job.version is Version.SEEN else printable_maps.whole_map
        if (key := (map, job.version)) not in job.terrains:
            job.terrains[key] = shown(job.documents, map)
        return cls._of_players(job, job.terrains[key])

    @classmethod
    def _of_players(cls, job: PrintJob, terrain: PublicTerrain) -> "MapImage":
        laid = {each.asset: each for each in terrain.pictures}
        decoded = {asset: _picture(job, each) for asset, each in laid.items()}
        scenery = FoggedScenery.of(terrain, decoded, None, job.image)
        labels = tuple(
            MapLabel(x=x, y=y, text=text, secret=False) for (x, y), text in terrain.labels
        )
        map = replace(scenery.map, walls=scenery.walls, notes=labels)
        wedges = scenery.light.shapes.known
        return cls(map, scenery, wedges.tiles.trimmed(), terrain.known.grown(1), wedges)

    @cached_property
    def drawn(self) -> Region:
        """The tiles that are worth paper: those that are painted, or all where none are."""
        map, known = self.map, self.known.over(self.map.box)
        painted: Mask = map.ground.array() > 0
        if map.background or not painted.any():
            return self.known
        points = [(e.x, e.y) for e in map.features] + [wall.middle for wall in map.walls]
        tiles = _apart(points, painted)
        tiles += [tile for each in map.hazards for tile in each.tiles]
        tiles += [tile for each in map.props for tile in each.box.tiles()]
        if tiles:
            xs, ys = np.clip(tiles, 0, np.subtract(map.box[2:], 1)).round().astype(int).T
            painted[ys, xs] = True
        return Region(map.box, painted & known).trimmed()

    def with_rim(self, tiles: Region) -> Region:
        """Also those that a wedge only clips."""
        return tiles | self.wedges.rim if self.wedges else tiles

    @property
    def pixels_per_tile(self) -> int:
        """As sharp as its picture, unless that would be too large for other programs."""
        background = self.map.background
        wanted = round(max(background.pixels_per_tile)) if background else _USUAL_TILE
        return max(min(wanted, _LONGEST_SIDE // max(self.frame[2:])), 1)

    def image(self, box: Box, scale: int) -> QImage:
        image = QImage(box.width * scale, box.height * scale, QImage.Format.Format_RGB32)
        image.fill(palette.VOID)
        self.scenery.draw(image, _camera(box, scale))
        return image

    def labelled_image(self, tokens: Iterable[tuple[Box, TokenPicture]], assets: Assets) -> QImage:
        box, scale = self.frame, self.pixels_per_tile
        image = self.image(box, scale)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for footprint, token in tokens:
                token.paint(painter, _camera(box, scale).rect(footprint), scale, assets)
            lettering = font(max(scale // 3, 12), words="".join(n.text for n in self.map.notes))
            draw_notes(painter, self.map.notes, _camera(box, scale), lettering)
            draw_room_pins(painter, self.map.rooms, _camera(box, scale), lettering)
        return image


def _apart(points: list[Point], painted: Mask) -> list[Point]:
    """The tiles of those that no painted tile touches."""
    spots, last = np.reshape(points, (-1, 2)), np.subtract(painted.shape[::-1], 1)
    (left, top), (right, bottom) = (np.clip(spots + d, 0, last).astype(int).T for d in (-0.5, 0.5))
    touched = painted[[top, top, bottom, bottom], [left, right, left, right]].any(axis=0)
    return [(x, y) for x, y in spots[~touched] - 0.5]


def _camera(box: Box, scale: int) -> Camera:
    return Camera(scale, -box.x * scale, -box.y * scale)


def _picture(job: PrintJob, background: Background | None) -> ImagePyramid | None:
    return decode(job.image(background.asset)) if background else None
