"""Building walls from corner to corner, or from anywhere to anywhere."""

import math
from functools import partial
from typing import ClassVar

from PySide6.QtGui import QPainter

from narrator_desk.campaign.map import editing
from narrator_desk.grid.tiles import Point, snapped
from narrator_desk.grid.walls import WallKind
from narrator_desk.model.draft import Edit
from narrator_desk.ui.features.map import door_commands
from narrator_desk.ui.features.map.board_and_tool_base import Keys, Mode, Pointer, Tool
from narrator_desk.ui.features.map.tools import preview_outlines

_MAGNET_PIXELS = 10


class WallTool(Tool):
    modes = (Mode.WALLS,)
    hint = (
        "Drag a wall at any angle, or click from corner to corner and end with Enter.\n"
        "With Ctrl its ends leave the grid."
    )
    key_grid: ClassVar[tuple[float, float]] = 0, 1
    kind = WallKind.WALL
    start: Point | None = None
    _end: Point | None = None
    _chained = False

    def press(self, at: Pointer) -> None:
        self.start = self.start or self.snap(at)

    def move(self, at: Pointer) -> None:
        if self.start and (end := self.snap(at)) != self._end:
            self._end = end
            self.board.sketch(self.building(self.start, end))

    def release(self, at: Pointer) -> None:
        start, end, chained = self.start, self.snap(at), self._chained
        self.cancel()
        if start and start != end:
            self.build(start, end)
        if chained != (start == end):
            self.start, self._chained = end, True

    def right_click(self, at: Pointer) -> None:
        board = self.board
        if not board.cancel() and (wall := board.map.walls.nearest(at.point, door_commands.REACH)):
            board.menu_wanted.emit(at.point, door_commands.door_menu_items(board, wall))

    def cancel(self) -> bool:
        busy, self.start, self._end, self._chained = bool(self.start), None, None, False
        return busy

    def keys(self) -> Keys:
        return {"Return": self.board.cancel} if self.start else {}

    def paint(self, painter: QPainter) -> None:
        if at := self.board.pointer:
            preview_outlines.ring(painter, self.board, end := self.snap(at), 5)
            if self.start and self.start != end:
                length = round(math.dist(self.start, end), 1)
                preview_outlines.pointer_text(painter, self.board, f"{length:g}")

    def build(self, a: Point, b: Point) -> None:
        self.board.commit(f"Build a {door_commands.NAMES[self.kind].lower()}", self.building(a, b))

    def building(self, a: Point, b: Point) -> Edit:
        return partial(editing.build_walls, id=self.board.map.id, points=(a, b), kind=self.kind)

    def snap(self, at: Pointer) -> Point:
        """The end of a wall that is close by, so that no gap is left, or else a tile's corner."""
        reach = min(_MAGNET_PIXELS / self.board.camera.scale, 0.4)
        wall = self.board.map.walls.nearest(at.point, reach)
        for end in sorted(wall.ends if wall else (), key=partial(math.dist, at.point)):
            if math.dist(end, at.point) <= reach:
                return end
        return snapped(at.point) if at.ctrl else (round(at.point[0]), round(at.point[1]))
