"""Filling like ground, or a whole room."""

from PySide6.QtGui import QPainter

from narrator_desk.campaign.map import editing
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Tile
from narrator_desk.ui.features.map.tools import preview_outlines
from narrator_desk.ui.features.map.tools.brush_contents import paint_of
from narrator_desk.ui.features.map.tools.shape_tool_base import ShapeTool


class Fill(ShapeTool):
    hint = "Click to fill like ground as far as the walls. Shift fills the whole room."
    icon = "M7 2.5 12 7.5 7 12.5 2 7.5zM2 7.5h10M14 10c1.5 2.5 1 3.5 0 3.5s-1.5-1 0-3.5"
    _found: tuple[bool, Region] | None = None

    def refresh(self) -> None:
        self._found = None

    def cover(self, start: Tile, tile: Tile, shift: bool) -> Region:
        whole = shift or paint_of(self.board).fills_rooms
        if not (self._found and self._found[0] == whole and tile in self._found[1]):
            self._found = whole, editing.fill_region(self.board.map, tile, any_ground=whole)
        return self._found[1]

    def paint(self, painter: QPainter) -> None:
        if (at := self.board.pointer) and self.board.map.box.holds(at.tile):
            preview_outlines.outline(painter, self.board, self.cover(at.tile, at.tile, at.shift))
