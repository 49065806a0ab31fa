"""What the brush and the shape tools lay down: ground, a zone of light or a hazard, by the mode."""

from functools import cached_property, partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign.map import editing
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Tile
from narrator_desk.model.draft import Draft
from narrator_desk.model.map.ground import Ground
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.ground import textures
from narrator_desk.ui.features.map.board_and_tool_base import Board, BoardPart, Mode
from narrator_desk.ui.features.map.tools.hazard import HazardTool
from narrator_desk.ui.features.map.tools.lamp import LEVELS, LampTool
from narrator_desk.ui.features.map.tools.option_fields import choice, with_label, with_tooltip
from narrator_desk.ui.kit.fields import Choice
from narrator_desk.ui.kit.theme import px


class Paint(BoardPart):
    noun: str
    fills_rooms = True
    """Whether a fill runs as far as the walls, whatever ground it crosses."""

    def lay(self, draft: Draft, region: Region) -> None:
        raise NotImplementedError

    def erase(self, draft: Draft, region: Region) -> None:
        raise NotImplementedError

    def pick(self, tile: Tile) -> None:
        raise NotImplementedError

    def options(self) -> list[QWidget]:
        raise NotImplementedError


class GroundPaint(Paint):
    noun, fills_rooms = "ground", False
    ground = Ground.STONE

    def lay(self, draft: Draft, region: Region) -> None:
        editing.paint(draft, self.board.map.id, region, self.ground)

    def erase(self, draft: Draft, region: Region) -> None:
        editing.paint(draft, self.board.map.id, region, Ground.NOTHING)

    def pick(self, tile: Tile) -> None:
        self.ground = self.board.map.ground_at(tile) or self.ground
        self._swatches.display(self.ground)

    def options(self) -> list[QWidget]:
        return [with_tooltip("Ground", self._swatches)]

    @cached_property
    def _swatches(self) -> Choice:
        named = {f"{each.label} · {each.footing}": each for each in palette.GROUND}
        box = choice(named, self.ground, partial(setattr, self, "ground"))
        box.setIconSize(QSize(px(18), px(18)))
        for number, ground in enumerate(named.values()):
            box.setItemIcon(number, _swatch(ground))
        return box


class ZonePaint(Paint):
    noun = "a zone of light"

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._level = Choice(LEVELS)
        self._level.display(LightLevel.DARK)
        self._field = with_label("Zone", self._level)

    def lay(self, draft: Draft, region: Region) -> None:
        editing.paint_light(draft, self.board.map.id, region, self._level.value())

    def erase(self, draft: Draft, region: Region) -> None:
        editing.paint_light(draft, self.board.map.id, region, None)

    def pick(self, tile: Tile) -> None:
        self._level.display(LightLevel(self.board.map.zones.at(tile) or self.board.map.ambient))

    def options(self) -> list[QWidget]:
        lamps = self.board.part(LampTool)
        return [lamps.times, lamps.ambient, self._field]


class HazardPaint(Paint):
    noun, fills_rooms = "a hazard", False

    def lay(self, draft: Draft, region: Region) -> None:
        self.board.part(HazardTool).spread(draft, region)

    def erase(self, draft: Draft, region: Region) -> None:
        editing.erase_hazards(draft, self.board.map.id, region)

    def pick(self, tile: Tile) -> None:
        self.board.part(HazardTool).imitate(tile)

    def options(self) -> list[QWidget]:
        *of_the_next, _reveal = self.board.part(HazardTool).options()  # Nothing is selected.
        return of_the_next


PAINTS = {Mode.TERRAIN: GroundPaint, Mode.LIGHT: ZonePaint, Mode.HAZARDS: HazardPaint}


def paint_of(board: Board) -> Paint:
    return board.part(PAINTS.get(board.mode, GroundPaint))


def _swatch(ground: Ground) -> QIcon:
    side = 36
    picture = QPixmap(side, side)
    with QPainter(picture) as painter:
        painter.scale(side, side)
        painter.fillRect(QRectF(0, 0, 1, 1), textures.brush(ground, side))
    return QIcon(picture)
