"""Setting doors and windows in walls."""

import math
from functools import partial

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from narrator_desk.grid.tiles import Box, Point, tile_at
from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.ui.drawing.map.walls import line
from narrator_desk.ui.features.map import door_commands
from narrator_desk.ui.features.map.board_and_tool_base import Pointer
from narrator_desk.ui.features.map.tools import preview_outlines
from narrator_desk.ui.features.map.tools.option_fields import choice, with_tooltip
from narrator_desk.ui.features.map.tools.wall import WallTool

_A_DRAG = 0.6


class Door(WallTool):
    hint = (
        "Click a wall or a tile’s edge, or drag for a wider one. Right-click a door to change it."
    )
    key_grid = 0, 0.5
    kind = WallKind.DOOR
    _pressed: Point = (0, 0)

    def press(self, at: Pointer) -> None:
        self._pressed = at.point
        super().press(at)

    def move(self, at: Pointer) -> None:
        if self.start:
            self.board.sketch(self.building(*self._span(at).ends))

    def release(self, at: Pointer) -> None:
        span = self._span(at)
        self.board.cancel()
        near = self.board.map.walls.near(Box.between(*map(tile_at, span.ends)).grown(1))
        replaced = (wall for wall in near if wall.beside(span) != [wall])
        if self.kind is not WallKind.SECRET and any(w.kind is WallKind.SECRET for w in replaced):
            self.desk.say("There is a secret door here. To show it, right-click it.")
        else:
            self.build(*span.ends)

    def options(self) -> list[QWidget]:
        kinds = {
            name: kind for kind, name in door_commands.NAMES.items() if kind is not WallKind.WALL
        }
        field = choice(kinds, self.kind, partial(setattr, self, "kind"))
        return [with_tooltip("Kind of door", field)]

    def paint(self, painter: QPainter) -> None:
        if (at := self.board.pointer) and not self.start:
            preview_outlines.lines(painter, self.board, [line(self._span(at))], 4)

    def _span(self, at: Pointer) -> Wall:
        dragged = math.dist(self._pressed, at.point) > _A_DRAG
        if self.start and dragged and self.start != self.snap(at):
            return Wall.between(self.start, self.snap(at))
        if wall := self.board.map.walls.nearest(at.point, door_commands.REACH):
            return _piece(wall, at.point)
        (x, y), (column, row) = at.point, at.tile
        if abs(x - round(x)) < abs(y - round(y)):
            return Wall.between((round(x), row), (round(x), row + 1))
        return Wall.between((column, round(y)), (column + 1, round(y)))


def _piece(wall: Wall, point: Point) -> Wall:
    """About a tile's length of a long wall, or the whole of a door."""
    pieces = max(round(wall.length), 1) if wall.kind is WallKind.WALL else 1
    number = min(max(math.floor(wall.share_at(point) * pieces), 0), pieces - 1)
    return wall.part(number / pieces, (number + 1) / pieces)
