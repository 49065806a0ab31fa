"""The Map menu."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from narrator_desk.ui.core.command import Command
from narrator_desk.ui.features.map import maps_menu
from narrator_desk.ui.features.map.board import Board
from narrator_desk.ui.features.map.canvas import ZOOM_STEP
from narrator_desk.ui.features.map.play import commands as play_commands
from narrator_desk.ui.features.map.reaching import map_pane, on_map
from narrator_desk.ui.features.map.tool_list import TOOLS
from narrator_desk.ui.features.map.tools.lamp import LEVELS, set_ambient
from narrator_desk.ui.features.map.tools.marquee import Marquee

if TYPE_CHECKING:
    from narrator_desk.ui.shell.window import Window


def commands(window: "Window") -> Iterator[Command]:
    pane = partial(map_pane, window)

    def with_keyboard(step: Callable[[Board], object], board: Board) -> None:
        pane().canvas.setFocus()
        step(board)

    def row(
        menu: str, title: str, step: Callable[[Board], object], key: str = "", first: bool = False
    ) -> Command:
        run = partial(on_map, window, partial(with_keyboard, step))
        return Command(menu, title, run, starts_group=first, pane_key=key)

    yield Command("Map", "New map", lambda: maps_menu.new_map(pane().board))
    yield row("Map", "Open another map…", lambda _: pane().toolbar.menu.click())
    for kind in TOOLS:
        if kind.modes[0].is_listed:
            yield row("Map/Tools", f"{kind.name} tool", partial(Board.use, kind=kind), kind.key)
    part = partial(row, "Map/Selected part")
    yield part("Copy part of the map", lambda board: board.part(Marquee).copy(), "Ctrl+C")
    yield part("Cut part of the map", lambda board: board.part(Marquee).cut(), "Ctrl+X")
    yield part("Paste on the map", lambda board: board.part(Marquee).paste(), "Ctrl+V")
    for name, level in LEVELS.items():
        yield row("Map/Ambient light", f"Ambient light: {name}", partial(set_ambient, level=level))
    yield row("Map/Zoom", "Zoom in", lambda _: pane().canvas.zoom(ZOOM_STEP), "=")
    yield row("Map/Zoom", "Zoom out", lambda _: pane().canvas.zoom(1 / ZOOM_STEP), "-")
    yield row("Map/Zoom", "Show the whole map", Board.fit, "Home")
    for group in maps_menu.GROUPS:
        for number, (title, step) in enumerate(group):
            yield row("Map", title, step, first=number == 0)
    yield row("Creature", "See the map through its eyes", maps_menu.see_as_creature)
    yield from play_commands.commands(window.desk, lambda: pane().board)
