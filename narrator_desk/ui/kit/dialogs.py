"""Dialogs: the few that stop the desk, none of them during play, and those that do not."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QDialog, QWidget

from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.item_list import ItemList
from narrator_desk.ui.kit.labels import Label
from narrator_desk.ui.kit.layout import STRETCH, column, row
from narrator_desk.ui.kit.theme import px

W = TypeVar("W", bound=QWidget)


def choose(
    parent: QWidget | None, message: str, choices: Sequence[str], cancel: str, *fields: QWidget
) -> str | None:
    """The way that the narrator picks, of which Enter is the first. Nothing for the way out."""
    dialog = QDialog(parent)
    dialog.setWindowTitle("Narrator Desk")
    buttons = [
        Button(choice, partial(dialog.done, number), "primary" if number == 1 else "plain")
        for number, choice in enumerate(choices, start=1)
    ]
    buttons.append(Button(cancel, dialog.reject))
    label = Label(message, wrap=True)
    dialog.setLayout(column(label, *fields, row(STRETCH, *buttons), gap=14, margin=16))
    width = max(px(460), dialog.minimumSizeHint().width())
    dialog.resize(width, dialog.heightForWidth(width))
    buttons[0].setDefault(True)
    lists: Iterable[ItemList[object]] = dialog.findChildren(ItemList)
    for each in lists:
        each.taken.connect(buttons[0].click)
    number = dialog.exec()
    dialog.deleteLater()
    return choices[number - 1] if number else None


def present(parent: QWidget, kind: type[W], make: Callable[[], W], reuse: Callable[[W], bool]) -> W:
    """Bring up a window that leaves the desk in play: one that there is already, or a new one."""
    made = (each for each in parent.children() if isinstance(each, kind) and reuse(each))
    window = next(made, None) or make()
    window.show()
    window.raise_()
    window.activateWindow()
    return window
