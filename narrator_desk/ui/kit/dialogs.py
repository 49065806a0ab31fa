"""The few questions that must be answered before going on. None is asked during play."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtWidgets import QDialog, QWidget

from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.item_list import ItemList
from narrator_desk.ui.kit.labels import Label
from narrator_desk.ui.kit.layout import STRETCH, column, row
from narrator_desk.ui.kit.theme import px


def choose(
    parent: QWidget | None, message: str, ways: Sequence[str], way_out: str, *fields: QWidget
) -> str | None:
    """The way that the narrator picks, of which Enter is the first. Nothing for the way out."""
    dialog = QDialog(parent)
    dialog.setWindowTitle("Narrator Desk")
    dialog.setMinimumWidth(px(460))
    buttons = [
        Button(way, partial(dialog.done, number), "primary" if number == 1 else "plain")
        for number, way in enumerate(ways, start=1)
    ]
    buttons.append(Button(way_out, dialog.reject))
    words = Label(message, wrap=True)
    dialog.setLayout(column(words, *fields, row(STRETCH, *buttons), gap=14, margin=16))
    buttons[0].setDefault(True)
    listings: Iterable[ItemList[object]] = dialog.findChildren(ItemList)
    for listing in listings:
        listing.taken.connect(buttons[0].click)
    number = dialog.exec()
    dialog.deleteLater()
    return ways[number - 1] if number else None
