"""Placing labels for everyone, and pins for the narrator alone."""

import math
from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from narrator_desk.model.map.maps import Note
from narrator_desk.ui.map.tool import Mode, Pointer
from narrator_desk.ui.map.tools import marks
from narrator_desk.ui.map.tools.controls import words
from narrator_desk.ui.map.tools.placing import PlacingTool
from narrator_desk.ui.theme import px
from narrator_desk.ui.widgets.fields import Segments
from narrator_desk.ui.widgets.form import Form

_KINDS = {"Pin, for you alone": True, "Label, for everyone": False}


class LabelTool(PlacingTool[Note]):
    name, modes, key, noun = "Label", (Mode.LABELS,), "N", "label"
    hint = "Click to place a label or a pin, and type its words."
    pattern = Note(x=0, y=0, text="")

    def placed(self) -> Sequence[Note]:
        return self.board.map.notes

    def is_at(self, feature: Note, at: Pointer) -> bool:
        return math.dist((feature.x, feature.y), at.point) * self.board.camera.scale < px(18)

    def made(self, start: Pointer, at: Pointer) -> Note:
        return replace(self.pattern, x=at.point[0], y=at.point[1])

    def moved(self, feature: Note, start: Pointer, at: Pointer) -> Note:
        dx, dy = at.point[0] - start.point[0], at.point[1] - start.point[1]
        return replace(feature, x=feature.x + dx, y=feature.y + dy)

    def release(self, at: Pointer) -> None:
        new = not self.selected
        super().release(at)
        if new and (note := self.under(at)):
            self.select(note)
            self._text.setFocus()

    def fields(self, form: Form) -> list[QWidget]:
        self._text = form.bind(words("Words", 330), "text")
        self._text.returnPressed.connect(self.board.focus_wanted)
        return [form.bind(Segments(_KINDS, "segment"), "secret"), self._text]

    def paint(self, painter: QPainter) -> None:
        at = self.board.pointer
        if note := self.dragged or self.selected or (self.under(at) if at else None):
            marks.ring(painter, self.board, (note.x, note.y), px(18))
