"""The Help menu: the manual, the shortcut sheet, the tour and the credits."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QWidget

from narrator_desk import __version__
from narrator_desk.ui.core.command import Command
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.layout import column, scrolled
from narrator_desk.ui.kit.text_card import CardSection, TextCard
from narrator_desk.ui.kit.theme import px

if TYPE_CHECKING:
    from narrator_desk.ui.shell.window import Window

_AT_THE_TABLE = (
    ("Enter", "Aim at the nearest foe, roll, and then apply"),
    ("5, Enter", "Damage whoever is selected; +5 heals"),
    ("Ctrl+click", "Select several"),
    ("Esc", "Select nobody"),
)
_CREDITS = (
    (
        f"Narrator Desk {__version__}",
        "is free software under the MIT licence. It never goes online.",
    ),
    ("Mythlight", "is by Grinprim."),
    ("Simple Attack", "is by CobraToon."),
    ("Qt for Python", "draws the window, and is used under the LGPL."),
)


def commands(window: "Window") -> Iterator[Command]:
    row = partial(Command, "Help")
    sheet = row("Keyboard shortcuts", lambda: shortcuts(window, window.commands), ("F1",))
    yield row("Manual", partial(manual, window, sheet), ("Shift+F1",))
    yield sheet
    yield row("Tour of the desk", partial(tour, window))
    yield row("About Narrator Desk", partial(about, window), starts_group=True)


def manual(parent: QWidget, *offered: Command) -> None:
    """There is one for each window, which keeps its place while it is closed."""
    from narrator_desk.ui.shell.manual import Manual, shipped_pages

    buttons = (Button(command.title, command.run) for command in offered)
    made = next(iter(parent.findChildren(Manual)), None)
    book = made or Manual(parent, shipped_pages(), *buttons)
    book.show()
    book.raise_()
    book.activateWindow()


def tour(window: "Window") -> None:
    from narrator_desk.ui.shell.first_run.tour import begin

    begin(window)


def shown_keys(command: Command) -> str:
    native = QKeySequence.SequenceFormat.NativeText
    return (
        " or ".join(QKeySequence(key).toString(native) for key in command.keys) or command.pane_key
    )


def shortcuts(parent: QWidget, table: Sequence[Command]) -> None:
    """What a fight needs comes first."""
    menus = {"At the table": [*_AT_THE_TABLE], "Encounter": [], "Creature": []}
    for each in filter(shown_keys, table):
        menus.setdefault(each.menu.partition("/")[0], []).append((shown_keys(each), each.title))
    passages = [CardSection(menu, lines) for menu, lines in menus.items()]
    _show(parent, "Keyboard shortcuts", TextCard(aligned=True), passages, 600)


def about(parent: QWidget) -> None:
    _show(parent, "About Narrator Desk", TextCard(), [CardSection("", _CREDITS)], 170)


def _show(
    parent: QWidget, title: str, card: TextCard, passages: Sequence[CardSection], height: int
) -> None:
    sheet = QDialog(parent)
    card.load(passages)
    sheet.setWindowTitle(title)
    sheet.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    sheet.setLayout(column(scrolled(column(card, margin=14))))
    sheet.resize(px(480), min(px(height), parent.height()))
    sheet.show()
