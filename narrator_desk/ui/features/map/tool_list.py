"""Every tool, named so that the menus can list it before any is loaded. A new one is a line."""

from typing import NamedTuple

from narrator_desk.model.map.fog import FogLevel
from narrator_desk.rules.moves import MoveType


class ListedTool(NamedTuple):
    path: str
    """Its class, as `feature.module:Name`."""
    name: str
    shortcut: str = ""
    in_menu: bool = True

    @property
    def class_name(self) -> str:
        return self.path.partition(":")[2]


TOOLS = (
    ListedTool("map.play.select_tool:SelectTool", "Select", "V"),
    ListedTool("map.play.area_tool:AreaTool", "Areas", "S"),
    ListedTool("map.play.ruler:Ruler", "Ruler", "U"),
    ListedTool("map.tools.lamp:LampTool", "Lamp", "P"),
    ListedTool("map.tools.hazard:HazardTool", "Hazard", "G"),
    ListedTool("map.tools.wall:WallTool", "Wall", "W"),
    ListedTool("map.tools.door:Door", "Door", "J"),
    ListedTool("map.props.tools:PropTool", "Place props", "X"),
    ListedTool("map.props.tools:ScatterTool", "Scatter props", "Shift+X"),
    ListedTool("map.tools.label:LabelTool", "Label", "N"),
    ListedTool("map.tools.brush:Brush", "Brush", "B"),
    ListedTool("map.tools.line_rectangle_ellipse:Line", "Line", "L"),
    ListedTool("map.tools.line_rectangle_ellipse:Rectangle", "Rectangle", "R"),
    ListedTool("map.tools.line_rectangle_ellipse:Ellipse", "Ellipse", "O"),
    ListedTool("map.tools.fill:Fill", "Fill", "F"),
    ListedTool("map.tools.room:Room", "Room", "Q"),
    ListedTool("map.tools.brush:Eraser", "Eraser", "E"),
    ListedTool("map.tools.wall_eraser:WallEraser", "Erase walls", "E"),
    ListedTool("map.tools.eyedropper:Eyedropper", "Picker", "Shift+I"),
    ListedTool("map.tools.marquee:Marquee", "Select part", "M"),
    ListedTool("map.tools.entrance:EntranceTool", "Entrance"),
    ListedTool("map.props.tools:PropEraser", "Erase props", "E"),
    ListedTool("map.tools.room_key:RoomKeyTool", "Room key", "Shift+N"),
    ListedTool("map.tools.fog:FogRoom", "Fog room", "Shift+F"),
    ListedTool("map.tools.fog:FogBrush", "Fog brush", "Shift+B"),
    ListedTool("map.tools.fog:FogRectangle", "Fog rectangle", "Shift+R"),
    ListedTool("map.tools.player_view_and_pings:FrameTool", "Players’ frame", "Shift+P"),
    ListedTool("map.tools.player_view_and_pings:PingTool", "Ping"),
    ListedTool("map.tools.resize_and_rename:Resize", "Name and size", in_menu=False),
    ListedTool("map.tools.align_picture:Align", "Align picture", in_menu=False),
    ListedTool("map.play.place_tokens_tool:PlacementTool", "Place tokens", in_menu=False),
)
"""In the order of their buttons. The first is active when the pane opens."""
MOVE_KEYS = {MoveType.JUMP: "Z", MoveType.FORCED: "Shift+Z", MoveType.FREE: "Shift+Y"}
FOG_VERBS = {FogLevel.CLEAR: "Reveal", FogLevel.REMEMBERED: "Dim", FogLevel.COVERED: "Cover"}
