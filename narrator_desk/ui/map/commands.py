"""The Map menu."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from narrator_desk.ui.commands.command import Command
from narrator_desk.ui.map import play
from narrator_desk.ui.map.kit import TOOLS
from narrator_desk.ui.map.pane import MapPane
from narrator_desk.ui.map.tool import Tool

if TYPE_CHECKING:
    from narrator_desk.ui.window import Window


def commands(window: "Window") -> Iterator[Command]:
    def pane() -> MapPane:
        window.workspaces.reveal("Map")
        found = window.workspaces.docks["Map"].pane
        assert isinstance(found, MapPane)
        return found

    def use(kind: type[Tool]) -> None:
        pane().board.use(kind)
        pane().canvas.setFocus()

    yield Command("Map", "New map", lambda: pane().new_map())
    for kind in TOOLS:
        yield Command("Map/Tools", f"{kind.name} tool", partial(use, kind))
    yield from play.commands(window.desk, lambda: pane().board)
