"""The map's name and size."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from narrator_desk import limits
from narrator_desk.campaign.map import copy_paste_resize, editing
from narrator_desk.grid.tiles import Box
from narrator_desk.ui.features.map.board_and_tool_base import Board, Keys, Mode, Pointer, Tool
from narrator_desk.ui.features.map.tools import preview_outlines
from narrator_desk.ui.features.map.tools.option_fields import text_field, with_label
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Number

_SIDES = "Left", "Top", "Right", "Bottom"


class Resize(Tool):
    modes = (Mode.SETUP,)
    hint = "Drag an edge or a corner of the map, or type the tiles to add on each side."
    cursor, key_grid = Qt.CursorShape.SizeAllCursor, None
    _pressed: Pointer | None = None

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._name = text_field("Name of the map", 200)
        self._name.edited.connect(self._rename)
        self._name.returnPressed.connect(board.focus_wanted)
        self._margins = [Number(-limits.MAP_SIDE, limits.MAP_SIDE) for _ in _SIDES]
        for margin in self._margins:
            margin.edited.connect(board.update)
            margin.lineEdit().returnPressed.connect(self._apply)

    def begin_naming(self) -> None:
        self._name.setFocus()
        self._name.selectAll()

    def refresh(self) -> None:
        self._name.display(self.board.map.name)

    def press(self, at: Pointer) -> None:
        self._pressed = at

    def move(self, at: Pointer) -> None:
        """A drag moves the edges of the outer third in which it began."""
        if not self._pressed:
            return
        box = self.board.map.box
        for axis, length in enumerate((box.width, box.height)):
            start = self._pressed.point[axis]
            by = round(at.point[axis] - start)
            self._margins[axis].display(-by if start < length / 3 else 0)
            self._margins[axis + 2].display(by if start > length * 2 / 3 else 0)

    def release(self, at: Pointer) -> None:
        self._apply()

    def cancel(self) -> bool:
        busy, self._pressed = self._wanted() != self.board.map.box, None
        for margin in self._margins:
            margin.display(0)
        return busy

    def keys(self) -> Keys:
        return {"Return": self._apply}

    def options(self) -> list[QWidget]:
        margins = map(with_label, _SIDES, self._margins)
        return [self._name, *margins, Button("Resize", self._apply, "primary")]

    def paint(self, painter: QPainter) -> None:
        preview_outlines.frame(painter, self.board, box := self._wanted())
        for x in box.x, box.centre[0], box.right:
            for y in box.y, box.centre[1], box.bottom:
                if (x, y) != box.centre:
                    preview_outlines.ring(painter, self.board, (x, y), 5)
        preview_outlines.pointer_text(painter, self.board, preview_outlines.size_of(box))

    def _rename(self, name: str) -> None:
        map = self.board.map
        edit = partial(editing.save_map, map=replace(map, name=name))
        self.desk.do("Rename the map", edit, run=(map.id, "name"))

    def _wanted(self) -> Box:
        left, top, right, bottom = (margin.value() for margin in self._margins)
        box = self.board.map.box
        return Box(-left, -top, box.width + left + right, box.height + top + bottom)

    def _apply(self) -> None:
        board, box = self.board, self._wanted()
        edit = partial(copy_paste_resize.resize, id=board.map.id, box=box)
        if self.cancel() and self.desk.do("Resize the map", edit) and not board.fitted:
            board.look(board.camera.panned(QPointF(box.x, box.y) * board.camera.scale))
