"""Every tool and every overlay. A new one is a line here."""

from narrator_desk.ui.map.overlays import LightContours, Notes, PinText, Veil
from narrator_desk.ui.map.play.aim import AimLine
from narrator_desk.ui.map.play.areas import Areas
from narrator_desk.ui.map.play.arrival import Arrival
from narrator_desk.ui.map.play.pieces import Pieces
from narrator_desk.ui.map.play.ruler import Ruler
from narrator_desk.ui.map.play.select import Select
from narrator_desk.ui.map.play.tray import Tray
from narrator_desk.ui.map.tool import Overlay, Tool
from narrator_desk.ui.map.tools.align import Align
from narrator_desk.ui.map.tools.brush import Brush, Eraser
from narrator_desk.ui.map.tools.cover import Cover
from narrator_desk.ui.map.tools.door import Door
from narrator_desk.ui.map.tools.entrance import EntranceTool
from narrator_desk.ui.map.tools.figures import Ellipse, Line, Rectangle
from narrator_desk.ui.map.tools.fill import Fill
from narrator_desk.ui.map.tools.hazard import HazardTool
from narrator_desk.ui.map.tools.label import LabelTool
from narrator_desk.ui.map.tools.lamp import LampTool
from narrator_desk.ui.map.tools.marquee import Marquee
from narrator_desk.ui.map.tools.picker import Picker
from narrator_desk.ui.map.tools.resize import Resize
from narrator_desk.ui.map.tools.room import Room
from narrator_desk.ui.map.tools.wall import WallTool
from narrator_desk.ui.map.tools.wall_eraser import WallEraser
from narrator_desk.ui.player.fog_tools import FogBrush, FogRectangle, FogRoom
from narrator_desk.ui.player.map_parts import FrameTool, PingTool, PlayersSight

TOOLS: tuple[type[Tool], ...] = (
    *(Select, Areas, Ruler),
    *(LampTool, HazardTool, WallTool, Door, Cover, LabelTool),
    *(Brush, Line, Rectangle, Ellipse, Fill, Room, Eraser, WallEraser, Picker, Marquee),
    EntranceTool,
    *(FogRoom, FogBrush, FogRectangle, FrameTool, PingTool),
    *(Resize, Align, Arrival),
)
"""In the order of their buttons. The first is in hand when the pane opens."""
OVERLAYS: tuple[type[Overlay], ...] = (
    LightContours,
    Notes,
    PlayersSight,
    *(Pieces, AimLine, Tray),
    Veil,
    PinText,
)
"""From the bottom up."""
