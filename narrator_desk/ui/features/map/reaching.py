"""How a menu command gets at the map, which may not be in view or even built."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from narrator_desk.ui.features.map.board import NO_MAP, Board
from narrator_desk.ui.features.map.pane import MapPane

if TYPE_CHECKING:
    from narrator_desk.ui.shell.window import Window


def map_pane(window: "Window") -> MapPane:
    window.workspaces.reveal("Map")
    pane = window.workspaces.docks["Map"].pane
    assert isinstance(pane, MapPane)
    return pane


def on_map(window: "Window", step: Callable[[Board], object]) -> None:
    board = map_pane(window).board
    if board.map is NO_MAP:
        window.desk.say("Make or import a map first.")
    else:
        step(board)
