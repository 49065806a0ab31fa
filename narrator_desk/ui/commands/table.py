"""The whole command table, and the menus made from it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from narrator_desk.ui import filing
from narrator_desk.ui.commands import campaign, creature, encounter, view
from narrator_desk.ui.commands.command import Command
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.downtime import commands as time_commands
from narrator_desk.ui.forecast import commands as forecast_commands
from narrator_desk.ui.forms import forms_of
from narrator_desk.ui.journal import commands as journal_commands
from narrator_desk.ui.map import commands as map_commands
from narrator_desk.ui.player import commands as player_commands
from narrator_desk.ui.tables import commands as table_commands
from narrator_desk.ui.widgets.text import literal

if TYPE_CHECKING:
    from narrator_desk.ui.window import Window


def commands(window: "Window") -> list[Command]:
    desk = window.desk
    return [
        *campaign.commands(window),
        Command("Edit", "Undo", desk.undo, ("Ctrl+Z",)),
        Command("Edit", "Redo", desk.redo, ("Ctrl+Shift+Z", "Ctrl+Y")),
        Command("Edit", "Command bar", window.bar.begin, ("Ctrl+K", "/"), starts_group=True),
        *filing.commands(desk),
        *encounter.commands(desk),
        *forecast_commands.commands(window),
        *creature.commands(desk),
        *forms_of(desk).commands(desk, window),
        *time_commands.commands(window),
        *journal_commands.commands(window),
        *table_commands.commands(window),
        *map_commands.commands(window),
        *player_commands.commands(window),
        *view.commands(window),
    ]


def build_menus(desk: Desk, bar: QMenuBar, table: Iterable[Command]) -> dict[str, QMenu]:
    menus: dict[str, QMenu] = {}

    def menu(path: str) -> QMenu:
        if path not in menus:
            parent, _, title = path.rpartition("/")
            menus[path] = (menu(parent) if parent else bar).addMenu(literal(title))
        return menus[path]

    for command in table:
        _add(desk, menu(command.menu), command)
    return menus


def _add(desk: Desk, menu: QMenu, command: Command) -> None:
    if command.starts_group:
        menu.addSeparator()
    action = menu.addAction(literal(command.title) + f"\t{command.pane_key}".rstrip())
    action.setShortcuts([QKeySequence(key) for key in command.keys])
    # Neither a menu nor a shortcut takes the keyboard from a cell.
    action.triggered.connect(desk.moving_on)
    action.triggered.connect(lambda: command.run())
    if checked := command.checked:
        action.setCheckable(True)
        menu.aboutToShow.connect(lambda: action.setChecked(checked()))
