"""Every tool and every overlay. A new one is a line here."""

from narrator_desk.ui.features.map import overlays
from narrator_desk.ui.features.map.board_and_tool_base import Overlay, Tool
from narrator_desk.ui.features.map.play.aim_line import AimLine
from narrator_desk.ui.features.map.play.area_tool import AreaTool
from narrator_desk.ui.features.map.play.auras_and_zones import AuraNames, AurasAndZones
from narrator_desk.ui.features.map.play.dropped_tokens import DroppedTokens
from narrator_desk.ui.features.map.play.pending_result import PendingResult
from narrator_desk.ui.features.map.play.place_tokens_tool import PlacementTool
from narrator_desk.ui.features.map.play.ruler import Ruler
from narrator_desk.ui.features.map.play.select_tool import SelectTool
from narrator_desk.ui.features.map.play.suggested_turn import SuggestedTurnOverlay
from narrator_desk.ui.features.map.play.token_layer import TokenLayer
from narrator_desk.ui.features.map.play.token_tray import TokenTray
from narrator_desk.ui.features.map.props.tools import PropEraser, PropTool, ScatterTool
from narrator_desk.ui.features.map.tools.align_picture import Align
from narrator_desk.ui.features.map.tools.brush import Brush, Eraser
from narrator_desk.ui.features.map.tools.door import Door
from narrator_desk.ui.features.map.tools.entrance import EntranceTool
from narrator_desk.ui.features.map.tools.eyedropper import Eyedropper
from narrator_desk.ui.features.map.tools.fill import Fill
from narrator_desk.ui.features.map.tools.fog import FogBrush, FogRectangle, FogRoom
from narrator_desk.ui.features.map.tools.hazard import HazardTool
from narrator_desk.ui.features.map.tools.label import LabelTool
from narrator_desk.ui.features.map.tools.lamp import LampTool
from narrator_desk.ui.features.map.tools.line_rectangle_ellipse import Ellipse, Line, Rectangle
from narrator_desk.ui.features.map.tools.marquee import Marquee
from narrator_desk.ui.features.map.tools.player_view_and_pings import (
    FrameTool,
    PingTool,
    PlayersFrame,
    PlayersSight,
)
from narrator_desk.ui.features.map.tools.resize_and_rename import Resize
from narrator_desk.ui.features.map.tools.room import Room
from narrator_desk.ui.features.map.tools.room_key import RoomKeyTool
from narrator_desk.ui.features.map.tools.wall import WallTool
from narrator_desk.ui.features.map.tools.wall_eraser import WallEraser

TOOLS: tuple[type[Tool], ...] = (
    *(SelectTool, AreaTool, Ruler),
    *(LampTool, HazardTool, WallTool, Door, PropTool, ScatterTool, LabelTool),
    *(Brush, Line, Rectangle, Ellipse, Fill, Room, Eraser, WallEraser, Eyedropper, Marquee),
    *(EntranceTool, PropEraser, RoomKeyTool),
    *(FogRoom, FogBrush, FogRectangle, FrameTool, PingTool),
    *(Resize, Align, PlacementTool),
)
"""In the order of their buttons. The first is active when the pane opens."""
OVERLAYS: tuple[type[Overlay], ...] = (
    overlays.LightContours,
    *(PlayersSight, overlays.LabelsOverlay, AurasAndZones),
    *(PlayersFrame, AuraNames),
    *(TokenLayer, SuggestedTurnOverlay, AimLine, PendingResult, TokenTray, DroppedTokens),
    overlays.UnseenOverlay,
    overlays.PinText,
)
"""From the bottom up."""
