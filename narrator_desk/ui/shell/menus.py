"""The whole command table, and the menus made from it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from narrator_desk.ui.core import tags_and_pins
from narrator_desk.ui.core.command import Command
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.forms import forms_of
from narrator_desk.ui.features.downtime import commands as time_commands
from narrator_desk.ui.features.fight import creature_commands, encounter_commands
from narrator_desk.ui.features.forecast import commands as forecast_commands
from narrator_desk.ui.features.journal import commands as journal_commands
from narrator_desk.ui.features.map import commands as map_commands
from narrator_desk.ui.features.player_screen import commands as player_commands
from narrator_desk.ui.features.tables import commands as table_commands
from narrator_desk.ui.kit.labels import literal
from narrator_desk.ui.shell import campaign_commands, view_commands

if TYPE_CHECKING:
    from narrator_desk.ui.shell.window import Window


def commands(window: "Window") -> list[Command]:
    desk = window.desk
    return [
        *campaign_commands.commands(window),
        Command("Edit", "Undo", desk.undo, ("Ctrl+Z",)),
        Command("Edit", "Redo", desk.redo, ("Ctrl+Shift+Z", "Ctrl+Y")),
        Command("Edit", "Command bar", window.bar.begin, ("Ctrl+K", "/"), starts_group=True),
        *tags_and_pins.commands(desk),
        *encounter_commands.commands(desk),
        *forecast_commands.commands(window),
        *creature_commands.commands(desk),
        *forms_of(desk).commands(desk, window),
        *time_commands.commands(window),
        *journal_commands.commands(window),
        *table_commands.commands(window),
        *map_commands.commands(window),
        *player_commands.commands(window),
        *view_commands.commands(window),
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
