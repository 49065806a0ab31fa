"""Placing labels for everyone, and pins for the narrator alone."""

import math
from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from narrator_desk.model.map.battle_map import MapLabel
from narrator_desk.ui.features.map.board_and_tool_base import Mode, Pointer
from narrator_desk.ui.features.map.tools import preview_outlines
from narrator_desk.ui.features.map.tools.object_tool_base import ObjectTool
from narrator_desk.ui.features.map.tools.option_fields import text_field
from narrator_desk.ui.kit.fields import Segments
from narrator_desk.ui.kit.form import Form
from narrator_desk.ui.kit.theme import px

_KINDS = {"Pin, for you alone": True, "Label, for everyone": False}


class LabelTool(ObjectTool[MapLabel]):
    modes, noun = (Mode.LABELS,), "label"
    hint = "Click to place a label or a pin, type its words, and press Enter."
    pattern = MapLabel(x=0, y=0, text="")

    def placed(self) -> Sequence[MapLabel]:
        return self.board.map.notes

    def is_at(self, feature: MapLabel, at: Pointer) -> bool:
        return math.dist((feature.x, feature.y), at.point) * self.board.camera.scale < px(18)

    def made(self, start: Pointer, at: Pointer) -> MapLabel:
        note = replace(self.pattern, x=at.point[0], y=at.point[1])
        return note if note.secret else replace(note, text="", unpublished=note.text)

    def moved(self, feature: MapLabel, start: Pointer, at: Pointer) -> MapLabel:
        dx, dy = at.point[0] - start.point[0], at.point[1] - start.point[1]
        return replace(feature, x=feature.x + dx, y=feature.y + dy)

    def release(self, at: Pointer) -> None:
        new = not self.selected
        super().release(at)
        if new and (note := self.under(at)):
            self.pattern = replace(self.pattern, text="")
            self.select(note)
            self._text.setFocus()

    def switched(self, feature: MapLabel) -> tuple[str, MapLabel]:
        hiding = not feature.secret and feature.unpublished is None
        words = "Hide it from players" if hiding else "Show it to players"
        return words, replace(feature, text=feature.words, unpublished=None, secret=hiding)

    def fields(self, form: Form) -> list[QWidget]:
        self._text, kind = text_field("Words", 240), Segments(_KINDS, "segment")
        form.watch(self._text, lambda field, note: field.display(note.words))
        form.watch(kind, lambda field, _: field.display(self.pattern.secret))
        self._text.edited.connect(self._type)
        self._text.returnPressed.connect(self._finish)
        kind.edited.connect(self._choose_kind)
        return [kind, self._text, self.switch_button(form, "Show it to players")]

    def _choose_kind(self, secret: bool) -> None:
        """It is for the next one, or for one that has just been placed and has no words yet."""
        self.pattern = replace(self.pattern, secret=secret)
        if (note := self.selected) and not (note.text or note.words):
            self.change(replace(note, secret=secret, unpublished=None if secret else ""))
        else:
            self.select(None)

    def _type(self, text: str) -> None:
        note = self.selected
        if note and not note.secret:
            self.change(replace(note, unpublished=None if text == note.text else text))
        else:
            self.change(replace(note or self.pattern, text=text))

    def _finish(self) -> None:
        if (note := self.selected) and note.unpublished is not None:
            self.switch()
        self.select(None)
        self.board.focus_wanted.emit()

    def paint(self, painter: QPainter) -> None:
        at = self.board.pointer
        if note := self.dragged or self.selected or (self.under(at) if at else None):
            preview_outlines.ring(painter, self.board, (note.x, note.y), px(18))
