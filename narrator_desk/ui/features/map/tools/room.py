"""Floor and walls in one drag."""

from narrator_desk.campaign.map import editing
from narrator_desk.grid.region import Region
from narrator_desk.model.draft import Draft
from narrator_desk.ui.features.map.board_and_tool_base import Mode
from narrator_desk.ui.features.map.tools.brush_contents import GroundPaint
from narrator_desk.ui.features.map.tools.line_rectangle_ellipse import Rectangle


class Room(Rectangle):
    modes, icon = (Mode.TERRAIN, Mode.WALLS), ""
    hint = (
        "Drag to lay a floor and wall it in. Drawn across another room’s wall, it joins that room."
    )

    def apply(self, draft: Draft, region: Region) -> None:
        editing.lay_room(draft, self.board.map.id, region, self.board.part(GroundPaint).ground)

    def step(self) -> str:
        return "Lay a room"
