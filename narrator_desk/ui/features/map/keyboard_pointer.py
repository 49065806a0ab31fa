"""A pointer that the arrow keys move, so that every tool works without a mouse."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QPainter

from narrator_desk.grid.tiles import Box, Point, Tile, tile_at
from narrator_desk.ui.features.map.board_and_tool_base import ARROWS, Board, Keys, Pointer
from narrator_desk.ui.features.map.hover_text import describe_point
from narrator_desk.ui.features.map.tools import preview_outlines

_HELP = "Enter clicks. Space starts a drag, and ends it."


class KeyboardPointer:
    def __init__(self, board: Board, point: Callable[[Point, bool], Pointer]) -> None:
        """`point` puts the board's pointer somewhere, with its button down or up."""
        self._board, self._point = board, point
        self._at: Point | None = None
        """Nothing until an arrow is pressed, so that Space goes on meaning Next turn."""
        self.held = False

    def keys(self) -> Keys:
        tool = self._board.tool
        if not tool.key_grid or ARROWS.keys() & tool.keys():
            return {}
        steps = {key: partial(self._step, way) for key, way in ARROWS.items()}
        return {**steps, "Return": self._click, "Space": self._toggle} if self._at else steps

    def stop(self) -> None:
        """The mouse has taken over, or another tool is active."""
        if self._at:
            self._at = None
            self._board.desk.hovered.emit("")

    def paint(self, painter: QPainter) -> None:
        if self._at:
            preview_outlines.ring(painter, self._board, self._at, 9 if self.held else 6)

    def _step(self, way: Tile) -> None:
        board, box = self._board, self._board.map.box
        assert board.tool.key_grid
        first, stride = board.tool.key_grid
        start = self._at or (board.pointer.point if board.pointer else board.in_view().centre)

        def stepped(place: float, by: int, side: int) -> float:
            stop = round((place - first) / stride) + (by if self._at else 0)
            return min(max(first + stop * stride, first), side - first)

        self._at = stepped(start[0], way[0], box.width), stepped(start[1], way[1], box.height)
        board.bring_into_view(Box(*tile_at(self._at)))
        board.tool.move(self._point(self._at, self.held))
        board.desk.hovered.emit(f"{describe_point(board.illumination, self._at)} · {_HELP}")
        board.update()

    def _click(self) -> None:
        if not self.held:
            self._toggle()
        self._toggle()

    def _toggle(self) -> None:
        if self._at:
            self.held, tool = not self.held, self._board.tool
            (tool.press if self.held else tool.release)(self._point(self._at, self.held))
            self._board.update()
