"""Rubbing out walls and doors."""

import math
from functools import partial

from PySide6.QtGui import QPainter

from narrator_desk.campaign.map import editing
from narrator_desk.grid.walls import Wall
from narrator_desk.model.draft import Edit
from narrator_desk.ui.drawing.map.walls import line
from narrator_desk.ui.features.map.board_and_tool_base import Mode, Pointer, Tool
from narrator_desk.ui.features.map.door_commands import REACH
from narrator_desk.ui.features.map.tools import preview_outlines


class WallEraser(Tool):
    modes = (Mode.WALLS,)
    hint = "Click a wall or a door, or drag over several."
    key_grid = 0, 0.5
    _last: Pointer | None = None
    _erased: frozenset[Wall] = frozenset()

    def press(self, at: Pointer) -> None:
        self._last = at
        self.move(at)

    def move(self, at: Pointer) -> None:
        if not self._last:
            return
        # A quick hand skips, so the whole way since the last point is tried.
        way, self._last = Wall(*self._last.point, *at.point), at
        steps = min(math.ceil(way.length / REACH), 200) + 1
        points = (way.point_at((step + 1) / steps) for step in range(steps))
        found = {wall for point in points if (wall := self.board.map.walls.nearest(point, REACH))}
        if found - self._erased:
            self._erased |= found
            self.board.sketch(self._removal())

    def release(self, at: Pointer) -> None:
        self.board.commit("Erase walls", self._removal())
        self.cancel()

    def cancel(self) -> bool:
        busy, self._last, self._erased = bool(self._last), None, frozenset()
        return busy

    def paint(self, painter: QPainter) -> None:
        at = self.board.pointer
        if at and (wall := self.board.shown.walls.nearest(at.point, REACH)):
            preview_outlines.lines(painter, self.board, [line(wall)], 4)

    def _removal(self) -> Edit:
        return partial(editing.remove_walls, id=self.board.map.id, walls=self._erased)
