"""Matching a picture's own squares to the tiles."""

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign.map import copy_paste_resize, editing
from narrator_desk.model.draft import Draft
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.refusal import Refusal
from narrator_desk.ui.features.map.board_and_tool_base import Board, Mode, Pointer, Tool
from narrator_desk.ui.features.map.tools import preview_outlines
from narrator_desk.ui.features.map.tools.option_fields import bind_field, with_label
from narrator_desk.ui.kit.fields import Number


class Align(Tool):
    modes = (Mode.SETUP,)
    hint = "Drag from corner to corner over some of the picture’s own squares."
    _start: Pointer | None = None

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._across, self._down = Number(1, 500), Number(1, 500)
        for squares in self._across, self._down:
            bind_field(squares, 3, board.update)

    def press(self, at: Pointer) -> None:
        self._start = at

    def release(self, at: Pointer) -> None:
        start, id, self._start = self._start or at, self.board.map.id, None

        def edit(draft: Draft) -> None:
            if not (picture := draft.get(id, BattleMap).background):
                raise Refusal("This map has no picture. Choose one in the Maps menu.")
            squares = self._across.value(), self._down.value()
            aligned = editing.aligned_picture(picture, start.point, at.point, *squares)
            copy_paste_resize.align_picture(draft, id, aligned)

        if self.desk.do("Align the picture", edit):
            self.board.fit()

    def cancel(self) -> bool:
        busy, self._start = bool(self._start), None
        return busy

    def options(self) -> list[QWidget]:
        across = with_label("Drag over squares: across", self._across)
        return [across, with_label("down", self._down)]

    def paint(self, painter: QPainter) -> None:
        """The drag, divided into the squares that it is taken to cover."""
        if not (self._start and self.board.pointer):
            return
        box = QRectF(QPointF(*self._start.point), QPointF(*self.board.pointer.point))
        across, down = self._across.value(), self._down.value()
        columns = (box.left() + box.width() * n / across for n in range(across + 1))
        rows = (box.top() + box.height() * n / down for n in range(down + 1))
        upright = [QLineF(x, box.top(), x, box.bottom()) for x in columns]
        level = [QLineF(box.left(), y, box.right(), y) for y in rows]
        preview_outlines.lines(painter, self.board, upright + level, 1)
