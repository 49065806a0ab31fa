"""Cards and maps as PNG, and the floor of a map for another tabletop."""

import dataclasses

from msgspec.structs import replace
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter

from narrator_desk.campaign.players.secret_doors import is_set_in_rock
from narrator_desk.exchange import uvtt_export
from narrator_desk.grid.walls import Wall, WallKind, Walls
from narrator_desk.model.creatures import Creature
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.ui.core.exports import PrintJob
from narrator_desk.ui.core.picture_files import png_of
from narrator_desk.ui.drawing.map.walls import line
from narrator_desk.ui.drawing.paper import cards_and_rosters
from narrator_desk.ui.drawing.paper.map_image import MapImage
from narrator_desk.ui.drawing.paper.pages import render_image
from narrator_desk.ui.drawing.paper.text_blocks import LaidOutBlock

_CARD_WIDTH, _CARD_EDGE, _CARD_SCALE = 380, 6, 3
_TALLEST_CARD = 16_000


def card_png(job: PrintJob, creature: Creature) -> bytes:
    laid_out = LaidOutBlock(next(cards_and_rosters.card(job, creature)), _CARD_WIDTH)
    size = QSizeF(_CARD_WIDTH, laid_out.height + 2 * laid_out.padding) + QSizeF(2, 2) * _CARD_EDGE

    def draw(painter: QPainter) -> None:
        painter.translate(_CARD_EDGE, _CARD_EDGE)
        laid_out.draw(painter, 0, laid_out.height)

    return png_of(render_image(size, min(_CARD_SCALE, _TALLEST_CARD / size.height()), draw))


def map_png(job: PrintJob, map: BattleMap) -> bytes:
    return png_of(MapImage.of(job, map).labelled_image())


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
    scenery = dataclasses.replace(map_image.scenery, cliffs=[line(door) for door in in_rock])
    scale = map_image.pixels_per_tile
    image = dataclasses.replace(map_image, scenery=scenery).image(map.box, scale)
    return uvtt_export.write(map, png_of(image), scale)
