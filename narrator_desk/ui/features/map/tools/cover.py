"""Placing objects that give cover."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign.map import editing
from narrator_desk.grid.tiles import Box
from narrator_desk.model.map.props import CoverGrade, Prop
from narrator_desk.ui.features.map.board_and_tool_base import Mode, Pointer
from narrator_desk.ui.features.map.tools import preview_outlines
from narrator_desk.ui.features.map.tools.object_tool_base import ObjectTool
from narrator_desk.ui.features.map.tools.option_fields import text_field, with_label
from narrator_desk.ui.kit.fields import OptionalNumber, Segments
from narrator_desk.ui.kit.form import Form
from narrator_desk.ui.kit.popup_menus import MenuItem

_SUGGESTIONS = "Barrel", "Barricade", "Boulder", "Cart", "Column", "Crate", "Pew", "Table", "Tree"


class Cover(ObjectTool[Prop]):
    name, modes, shortcut, noun = "Cover", (Mode.COVER,), "X", "cover object"
    hint = "Click to place an object, or drag for a larger one. Right-click one to wear it down."
    pattern = Prop(x=0, y=0, name="Crate", grade=CoverGrade.STURDY)

    def placed(self) -> Sequence[Prop]:
        return self.board.map.props

    def is_at(self, feature: Prop, at: Pointer) -> bool:
        return feature.box.holds(at.point)

    def made(self, start: Pointer, at: Pointer) -> Prop:
        x, y, width, height = Box.between(start.tile, at.tile).overlap(self.board.map.box)
        if not (width and height):
            return self.pattern.shifted(*at.tile)
        return replace(self.pattern, x=x, y=y, width=width, height=height)

    def menu_items(self, feature: Prop) -> list[MenuItem]:
        def wear(damage: int) -> MenuItem:
            id = self.board.map.id
            edit = partial(editing.damage_cover, id=id, obstacle=feature.id, damage=damage)
            step = partial(self.board.commit, f"Wear down {feature.name}", edit)
            return f"Take {damage} from its durability", step

        amounts = range(1, min(feature.durability or 0, 6) + 1)
        return [*map(wear, amounts), *super().menu_items(feature)]

    def fields(self, form: Form) -> list[QWidget]:
        durability = form.bind(OptionalNumber("None"), "durability")
        return [
            form.bind(text_field("Name of the object", 110, _SUGGESTIONS), "name"),
            form.bind(Segments(tuple(CoverGrade), "segment"), "grade"),
            with_label("Durability", durability),
        ]

    def paint(self, painter: QPainter) -> None:
        if obstacle := self.highlighted():
            preview_outlines.frame(painter, self.board, obstacle.box)
