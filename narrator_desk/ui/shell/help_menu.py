"""The Help menu: the manual, the shortcut sheet, the first steps and the credits."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from narrator_desk import __version__
from narrator_desk.ui.core.command import Command, Menu
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.dialogs import present
from narrator_desk.ui.kit.layout import column, scrolled
from narrator_desk.ui.kit.text_card import CardSection, TextCard
from narrator_desk.ui.kit.theme import px
from narrator_desk.ui.shell.menus import shown_shortcuts

_AT_THE_TABLE = (
    ("Enter", "Aim at the nearest foe, roll, and then apply"),
    ("A number", "The die, while an empty one shows"),
    ("5, Shift+Enter", "Damage whoever is selected; +5 heals"),
    ("Ctrl+click", "Select several"),
    ("Esc", "Select nobody"),
)
_LICENCE = "is free software under the MIT licence. It never goes online."
_CREDITS = (
    (f"Narrator Desk {__version__}", _LICENCE),
    ("Mythlight", "is by Grinprim."),
    ("Simple Attack", "is by CobraToon."),
    ("Qt for Python", "draws the window, and is used under the LGPL."),
)


def commands(desk: Desk, all: Callable[[], Sequence[Command]]) -> Iterator[Command]:
    def first_steps() -> None:
        from narrator_desk.ui.shell.first_run.first_steps import begin

        begin(desk)

    row, window = partial(Command, Menu.HELP), desk.window
    sheet = row("shortcuts", "Keyboard shortcuts", lambda: shortcuts(window, all()), ("F1",))
    yield row("manual", "Manual", partial(manual, window, sheet), ("Shift+F1",))
    yield sheet
    yield row("first steps", "Guide me to a first fight", first_steps)
    about = partial(_show, window, "About Narrator Desk", [CardSection("", _CREDITS)], 170)
    yield row("about", "About Narrator Desk", about, starts_group=True)


def manual(parent: QWidget, *offered: Command) -> None:
    """There is one for each window, which keeps its place while it is closed."""
    from narrator_desk.ui.shell.manual import Manual, bundled_pages

    buttons = (Button(command.title, command.run) for command in offered)
    present(parent, Manual, lambda: Manual(parent, bundled_pages(), *buttons), lambda _: True)


def shortcuts(parent: QWidget, commands: Sequence[Command]) -> None:
    """What a fight needs comes first."""
    menus = {"At the table": [*_AT_THE_TABLE], Menu.ENCOUNTER: [], Menu.CREATURE: []}
    for each in filter(shown_shortcuts, commands):
        menus.setdefault(each.top_menu, []).append((shown_shortcuts(each), each.title))
    sections = [CardSection(menu, lines) for menu, lines in menus.items()]
    _show(parent, "Keyboard shortcuts", sections, 600, aligned=True)


def _show(
    parent: QWidget, title: str, sections: Sequence[CardSection], height: int, aligned: bool = False
) -> None:
    sheet, card = QDialog(parent), TextCard(aligned=aligned)
    card.display(sections)
    sheet.setWindowTitle(title)
    sheet.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    sheet.setLayout(column(scrolled(column(card, margin=14))))
    sheet.resize(px(480), min(px(height), parent.height()))
    sheet.show()
