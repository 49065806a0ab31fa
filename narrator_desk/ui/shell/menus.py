"""The menu bar, made from the commands."""

from collections.abc import Iterable

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from narrator_desk.ui.core.command import Command, Menu
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.labels import menu_text


def in_menu_order(commands: Iterable[Command]) -> list[Command]:
    ranks: dict[str, float] = {menu: rank for rank, menu in enumerate(Menu)}
    game = ranks[Menu.CREATURE] + 0.5
    return sorted(commands, key=lambda each: ranks.get(each.top_menu, game))


def shown_shortcuts(command: Command) -> str:
    native = QKeySequence.SequenceFormat.NativeText
    keys = (QKeySequence(each).toString(native) for each in command.shortcuts)
    return " or ".join(keys) or command.pane_shortcut


def build_menus(desk: Desk, bar: QMenuBar, commands: Iterable[Command]) -> dict[str, QMenu]:
    menus: dict[str, QMenu] = {}

    def menu(path: str) -> QMenu:
        if path not in menus:
            parent, _, title = path.rpartition("/")
            menus[path] = (menu(parent) if parent else bar).addMenu(menu_text(title))
        return menus[path]

    for command in commands:
        _add(desk, menu(command.menu), command)
    return menus


def _add(desk: Desk, menu: QMenu, command: Command) -> None:
    if command.starts_group:
        menu.addSeparator()
    action = menu.addAction(menu_text(command.title) + f"\t{command.pane_shortcut}".rstrip())
    if command.shortcuts:
        action.setShortcuts([QKeySequence(key) for key in command.shortcuts])

    def run() -> None:
        desk.typing_ended.emit()  # Neither a menu nor a shortcut takes the keyboard from a cell.
        command.run()

    action.triggered.connect(run)
    if checked := command.checked:
        action.setCheckable(True)
        menu.aboutToShow.connect(lambda: action.setChecked(checked()))
