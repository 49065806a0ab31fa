"""Play on the map: tokens, movement, targets, areas and the ruler."""

from narrator_desk.ui.map.play.aim import AimLine
from narrator_desk.ui.map.play.areas import Areas
from narrator_desk.ui.map.play.commands import commands as commands
from narrator_desk.ui.map.play.pieces import Pieces
from narrator_desk.ui.map.play.ruler import Ruler
from narrator_desk.ui.map.play.select import Select
from narrator_desk.ui.map.play.tray import Tray
from narrator_desk.ui.map.tool import Overlay, Tool

TOOLS: tuple[type[Tool], ...] = (Select, Areas, Ruler)
"""The first is in hand when the pane opens."""
OVERLAYS: tuple[type[Overlay], ...] = (Pieces, AimLine, Tray)
"""From the bottom up."""
