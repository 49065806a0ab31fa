"""The brush, and the eraser that works as it does."""

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from narrator_desk.grid import paint_shapes
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Tile
from narrator_desk.model.draft import Draft
from narrator_desk.ui.features.map.board_and_tool_base import Board, BoardPart, Keys
from narrator_desk.ui.features.map.tools import preview_outlines
from narrator_desk.ui.features.map.tools.brush_contents import paint_of
from narrator_desk.ui.features.map.tools.option_fields import bind_field, with_label
from narrator_desk.ui.features.map.tools.shape_tool_base import ShapeTool
from narrator_desk.ui.kit.fields import Number


class BrushSize(BoardPart):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.number = Number(1, 25, 56)
        bind_field(self.number, 1, board.update)
        self.field = with_label("Size", self.number)


class WideTool(ShapeTool):
    """The brush, the eraser and the line, which share one width."""

    def stroke(self, a: Tile, b: Tile) -> Region:
        return paint_shapes.line(a, b, self.board.part(BrushSize).number.value())

    def keys(self) -> Keys:
        number = self.board.part(BrushSize).number
        return {"[": number.stepDown, "]": number.stepUp}

    def options(self) -> list[QWidget]:
        return [*super().options(), self.board.part(BrushSize).field]


class Brush(WideTool):
    hint = "Drag to paint. [ and ] change its size."
    icon = "M14 2 7.5 8.5M7.5 8.5c-2-1-4 .5-4 2.5 0 1.5-.5 2-1.5 2.5 3 1 7-.5 5.5-5"
    _reached: Tile = (0, 0)

    def cover(self, start: Tile, tile: Tile, shift: bool) -> Region:
        before = start if self.region is None else self._reached
        self._reached, dab = tile, self.stroke(before, tile)
        return dab if self.region is None else self.region | dab

    def paint(self, painter: QPainter) -> None:
        if at := self.board.pointer:
            preview_outlines.outline(painter, self.board, self.stroke(at.tile, at.tile))


class Eraser(Brush):
    hint = "Drag to erase what this mode paints. [ and ] change its size."
    icon = "M6 13.5 2 9.5 9.5 2 14 6.5 7 13.5zM5 6.5 9.5 11M7 13.5h7"

    def apply(self, draft: Draft, region: Region) -> None:
        paint_of(self.board).erase(draft, region)

    def step(self) -> str:
        return f"Erase {paint_of(self.board).noun}"
