"""Every tool and every overlay. A new one is a line here."""

from narrator_desk.ui.map import play
from narrator_desk.ui.map.tool import Overlay, Tool

TOOLS: tuple[type[Tool], ...] = (*play.TOOLS,)
"""In the order of their buttons. The first is in hand when the pane opens."""
OVERLAYS: tuple[type[Overlay], ...] = (*play.OVERLAYS,)
"""From the bottom up."""
