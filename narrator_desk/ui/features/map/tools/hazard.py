"""Laying hazards, and saying what they do."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QLayout, QWidget

from narrator_desk.campaign.map import editing
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model.documents import new_id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Damage
from narrator_desk.model.map.battle_map import Hazard
from narrator_desk.ui.core.widgets.outcome_form import outcome_editor
from narrator_desk.ui.features.map.board_and_tool_base import Mode, Pointer
from narrator_desk.ui.features.map.tools import preview_outlines
from narrator_desk.ui.features.map.tools.object_tool_base import ObjectTool
from narrator_desk.ui.features.map.tools.option_fields import text_field
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Checkbox
from narrator_desk.ui.kit.form import Form, ListEditor
from narrator_desk.ui.kit.layout import column, framed


class HazardTool(ObjectTool[Hazard]):
    modes, noun = (Mode.HAZARDS,), "hazard"
    hint = "Drag to lay a hazard. Click one to change, move or reveal it."
    pattern = Hazard(name="Spikes", outcomes=(Damage(1),))

    def placed(self) -> Sequence[Hazard]:
        return self.board.map.hazards

    def is_at(self, feature: Hazard, at: Pointer) -> bool:
        return feature.holds(at.tile)

    def made(self, start: Pointer, at: Pointer) -> Hazard:
        box = Box.between(start.tile, at.tile).overlap(self.board.map.box)
        return self.pattern.covering(frozenset(box.tiles()) or frozenset([at.tile]))

    def spread(self, draft: Draft, region: Region) -> None:
        """Paint with the pattern. A stroke that touches a hazard just like it adds to that one."""
        alike = (each for each in self.placed() if self._as_pattern(each) == self.pattern)
        touched = (each for each in alike if any(tile in region for tile in each.tiles))
        hazard = next(touched, None) or replace(self.pattern, id=new_id())
        editing.paint_hazard(draft, self.board.map.id, hazard, region)

    def imitate(self, tile: Tile) -> None:
        for hazard in self.placed():
            if hazard.holds(tile):
                self.change(replace(self._as_pattern(hazard), revealed=self.pattern.revealed))

    def switched(self, feature: Hazard) -> tuple[str, Hazard]:
        words = "Hide it" if feature.revealed else "Reveal it"
        return words, replace(feature, revealed=not feature.revealed)

    def fields(self, form: Form) -> list[QWidget]:
        rows = ListEditor("effect", lambda: outcome_editor(self.desk), lambda: Damage(1))
        effects: Button = Button("", lambda: _drop_down(panel, effects))
        panel = framed(layout := column(form.bind(rows, "outcomes"), margin=8), "box")
        panel.setParent(effects, Qt.WindowType.Popup)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        known = Checkbox("Lay revealed", "Whether the players can see the next one that you lay")
        return [
            form.bind(text_field("Name of the hazard", 84), "name"),
            form.watch(effects, _summarise),
            self.for_the_next(form, known, "revealed"),
            self.switch_button(form, "Reveal it"),
        ]

    def paint(self, painter: QPainter) -> None:
        if hazard := self.highlighted():
            preview_outlines.outline(painter, self.board, Region.of(hazard.tiles))

    def _as_pattern(self, hazard: Hazard) -> Hazard:
        return replace(hazard, id=self.pattern.id, x=0, y=0, shape=())


def _summarise(button: Button, hazard: Hazard) -> None:
    effects = ", ".join(map(str, hazard.outcomes)) or "No effect"
    button.set_text(f"{effects} ▾", "What it does to those who cross it")


def _drop_down(panel: QWidget, button: Button) -> None:
    panel.move(button.corner())
    panel.show()
