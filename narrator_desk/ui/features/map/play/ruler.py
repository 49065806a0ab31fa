"""The Ruler: drag from tile to tile, round corners if need be."""

from PySide6.QtGui import QPainter

from narrator_desk.grid.sight import sees
from narrator_desk.grid.tiles import Box
from narrator_desk.ui.drawing.map import drawing_primitives, palette
from narrator_desk.ui.features.map.board_and_tool_base import Keys, Mode, Pointer, Tool


class Ruler(Tool):
    modes = (Mode.RULER,)
    hint = "Drag to measure. Space or a right click adds a corner."
    stops: tuple[Box, ...] = ()

    def words(self) -> str:
        stops = self.stops
        far = self.desk.system.maps.measure(self.desk.documents, stops)
        in_sight = sees(self.board.map.sight_barriers(), stops[0], stops[-1])
        return far if in_sight else f"{far} · out of sight"

    def press(self, at: Pointer) -> None:
        self.stops = (self._end(at),) * 2
        self.board.update()

    def move(self, at: Pointer) -> None:
        if at.held and self.stops and self.stops[-1] != (end := self._end(at)):
            self.stops = *self.stops[:-1], end
            self.board.update()

    def right_click(self, at: Pointer) -> None:
        self._add_corner()

    def keys(self) -> Keys:
        held = self.board.pointer and self.board.pointer.held
        return {"Space": self._add_corner} if held else {}

    def cancel(self) -> bool:
        was, self.stops = bool(self.stops), ()
        return was

    def paint(self, painter: QPainter) -> None:
        if self.stops:
            boxes = [self.board.camera.rect(stop) for stop in self.stops]
            drawing_primitives.polyline(painter, [box.center() for box in boxes], palette.TURN)
            for box in boxes:
                drawing_primitives.dot(painter, box.center(), palette.TURN)
            drawing_primitives.caption(painter, boxes[-1], self.words())

    def _add_corner(self) -> None:
        self.stops += self.stops[-1:]

    def _end(self, at: Pointer) -> Box:
        """A creature is measured from its nearest tile, as the rules do."""
        placed = self.board.field.at(at.point)
        return placed.box if placed else Box(*at.tile)
