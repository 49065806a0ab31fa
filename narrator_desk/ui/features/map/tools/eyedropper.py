"""Taking up the paint that is on a tile."""

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from narrator_desk.grid.tiles import Box
from narrator_desk.ui.features.map.board_and_tool_base import Pointer, Tool
from narrator_desk.ui.features.map.tools import preview_outlines
from narrator_desk.ui.features.map.tools.brush_contents import PAINTS, paint_of


class Eyedropper(Tool):
    modes = tuple(PAINTS)
    hint = "Click a tile to paint with what is on it."
    icon = "M2 14l.7-3 6-6L11 7.3l-6 6zM7.5 3.8l4.7 4.7M9.5 4.5l2-2a1.4 1.4 0 0 1 2 2l-2 2"

    def release(self, at: Pointer) -> None:
        board = self.board
        paint_of(board).pick(at.tile)
        if board.mode in board.last_tool.modes:
            board.use(board.last_tool)

    def options(self) -> list[QWidget]:
        return paint_of(self.board).options()

    def paint(self, painter: QPainter) -> None:
        if at := self.board.pointer:
            preview_outlines.frame(painter, self.board, Box(*at.tile))
