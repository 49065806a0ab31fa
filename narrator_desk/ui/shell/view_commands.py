"""The View and Help menus."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from narrator_desk.ui.core.command import Command
from narrator_desk.ui.kit.theme import TEXT_SCALES
from narrator_desk.ui.shell import help
from narrator_desk.ui.shell.feature_list import WORKSPACES

if TYPE_CHECKING:
    from narrator_desk.ui.shell.window import Window


def commands(window: "Window") -> Iterator[Command]:
    workspaces, shell = window.workspaces, window.shell
    row, light, scale = partial(Command, "View"), shell.settings.light, shell.settings.text_scale

    def showing(workspace: str) -> bool:
        return workspaces.current == workspace

    for number, name in enumerate(WORKSPACES, start=1):
        switch = partial(workspaces.switch, name)
        yield row(f"{name} workspace", switch, (f"Ctrl+{number}",), partial(showing, name))
    for title in workspaces.docks:
        yield Command("View/Panes", f"{title} pane", partial(window.go_to, title))
    yield row("Next pane", window.go_to_next, ("F6",))
    yield row("Dock all panes", workspaces.dock_all)
    yield row("Reset this workspace", workspaces.reset)
    other = "dark" if light else "light"
    yield row(f"{other.title()} theme", partial(shell.restyle, "theme", other), starts_group=True)
    for each in TEXT_SCALES:
        resize = partial(shell.restyle, "text_scale", str(each))
        yield Command("View/Text size", f"Text at {each}%", resize, (), partial(scale.__eq__, each))
    yield from help.commands(window)
