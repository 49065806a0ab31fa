"""Marking where the party comes in."""

from collections.abc import Sequence

from PySide6.QtGui import QPainter

from narrator_desk.grid.tiles import Box
from narrator_desk.model.map.battle_map import Entrance
from narrator_desk.ui.features.map.board_and_tool_base import Mode, Pointer
from narrator_desk.ui.features.map.tools import preview_outlines
from narrator_desk.ui.features.map.tools.object_tool_base import ObjectTool


class EntranceTool(ObjectTool[Entrance]):
    modes, noun = (Mode.WALLS,), "way in"
    hint = "Click where the party comes in. The players’ printed map is all that it leads to."
    pattern = Entrance(x=0, y=0)

    def placed(self) -> Sequence[Entrance]:
        return self.board.map.entrances

    def is_at(self, feature: Entrance, at: Pointer) -> bool:
        return (feature.x, feature.y) == at.tile

    def paint(self, painter: QPainter) -> None:
        if entrance := self.highlighted():
            preview_outlines.frame(painter, self.board, Box(entrance.x, entrance.y))
