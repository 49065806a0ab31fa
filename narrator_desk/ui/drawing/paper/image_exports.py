"""Cards and maps as PNG, and the floor of a map for another tabletop."""

import dataclasses
from collections.abc import Iterator

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect, QSizeF
from PySide6.QtGui import QPainter

from narrator_desk.campaign.players.secret_doors import is_set_in_rock, sides
from narrator_desk.exchange import uvtt_export
from narrator_desk.grid.barriers import barriers_of
from narrator_desk.grid.flood_fill import flooded
from narrator_desk.grid.region import Region
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box, tile_at
from narrator_desk.grid.walls import Wall, WallKind, Walls
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.ground import Ground
from narrator_desk.ui.core.exports import PrintJob, Version
from narrator_desk.ui.core.picture_files import png_of
from narrator_desk.ui.core.widgets.avatar import Avatar
from narrator_desk.ui.drawing.paper import cards_and_rosters
from narrator_desk.ui.drawing.paper.map_image import MapImage
from narrator_desk.ui.drawing.paper.pages import render_image
from narrator_desk.ui.drawing.paper.text_blocks import LaidOutBlock
from narrator_desk.ui.drawing.tokens import TokenPicture

_CARD_WIDTH, _CARD_EDGE, _CARD_SCALE = 380, 6, 3
_TALLEST_CARD = 16_000
_SEALED = 3
"""How many tiles from a secret door the rock can look different for its being there."""


def card_png(job: PrintJob, creature: Creature) -> bytes:
    laid_out = LaidOutBlock(next(cards_and_rosters.card(job, creature)), _CARD_WIDTH)
    size = QSizeF(_CARD_WIDTH, laid_out.height + 2 * laid_out.padding) + QSizeF(2, 2) * _CARD_EDGE

    def draw(painter: QPainter) -> None:
        painter.translate(_CARD_EDGE, _CARD_EDGE)
        laid_out.draw(painter, 0, laid_out.height)

    return png_of(render_image(size, min(_CARD_SCALE, _TALLEST_CARD / size.height()), draw))


def map_png(job: PrintJob, map: BattleMap) -> bytes:
    tokens = _tokens(job.documents, map) if job.version is Version.NARRATOR else ()
    return png_of(MapImage.of(job, map).labelled_image(tokens, job.images))


def _tokens(documents: Documents, map: BattleMap) -> Iterator[tuple[Box, TokenPicture]]:
    """Everyone who is there, with riders over what they ride."""
    for each in sorted(Battlefield.of(documents, map).creatures.values(), key=lambda e: -e.area):
        avatar = Avatar.of(documents, each.creature, each.member.side)
        yield each.box, TokenPicture(avatar=avatar, hidden=each.member.hidden)


def universal_vtt(job: PrintJob, map: BattleMap) -> bytes:
    """The other tabletop shows the picture to its players, and draws doors and light itself.

    So it holds no pin, hazard, door or hidden prop, and a secret door looks like what
    is beside it.
    """
    background, props = map.background, tuple(each for each in map.props if not each.hidden)
    if background and not (props or map.ground.array().any()):
        (width, height), (across, down) = background.pixels, background.pixels_per_tile
        if background.corner == (0, 0) and (width / across, height / down) == map.box[2:]:
            return uvtt_export.write(map, job.image(background.asset), round(across))
    masonry = () if background else (WallKind.WALL, WallKind.SECRET)
    in_rock = [wall for wall in map.walls if is_set_in_rock(map, wall)]
    built = Walls().changed(Wall.between(*e.ends) for e in map.walls if e.kind in masonry)
    walls = built.changed((), in_rock)
    bare = replace(map, walls=walls, lamps=(), props=props, hazards=(), notes=())
    map_image = MapImage.of(job, bare)
    scale = map_image.pixels_per_tile
    image = map_image.image(map.box, scale)
    with QPainter(image) as painter:
        for side, ground in _as_if_rock(map, in_rock):
            sealed = dataclasses.replace(map_image.scenery, map=replace(bare, ground=ground))
            rows = side.box._replace(x=0, width=map.box.width)
            part = dataclasses.replace(map_image, scenery=sealed).image(rows, scale)
            for x, y in side:
                tile = QRect(x * scale, (y - rows.y) * scale, scale, scale)
                painter.drawImage(QPoint(x * scale, y * scale), part, tile)
    return uvtt_export.write(map, png_of(image), scale)


def _as_if_rock(map: BattleMap, doors: list[Wall]) -> Iterator[tuple[Region, Layer]]:
    """The floor on each side of each door, and the ground as it seems from there."""
    barriers = barriers_of(tuple(Wall.between(*door.ends) for door in doors), map.box)
    for door in doors:
        around = Box.between(*(tile_at(end) for end in door.ends)).grown(_SEALED).overlap(map.box)
        floor = Region.filling(around.grown(_SEALED)).over(map.box) & ~map.solid()
        for x, y in filter(map.box.holds, sides(door)):
            if floor[y, x]:
                near = flooded([(x, y)], floor, barriers)
                rock = Region(map.box, floor & ~near).trimmed()
                yield Region(around, near[around.slices]), map.ground.painted(rock, Ground.ROCK)
