"""Play on the map: tokens, movement, targets, areas and the ruler."""

from collections.abc import Callable, Iterator

from narrator_desk.ui.commands.command import Command
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.map.board import Board
from narrator_desk.ui.map.play.select import Select
from narrator_desk.ui.map.tool import Overlay, Tool

TOOLS: tuple[type[Tool], ...] = (Select,)
"""The first is in hand when the pane opens."""
OVERLAYS: tuple[type[Overlay], ...] = ()
"""From the bottom up."""


def commands(desk: Desk, board: Callable[[], Board]) -> Iterator[Command]:
    """Rows of the Map menu. Calling `board` brings the pane forward."""
    yield from ()
