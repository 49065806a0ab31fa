"""Menus that pop up, made from pairs of a text and a function."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from narrator_desk.ui.kit.labels import menu_text
from narrator_desk.ui.kit.search_popup import LONG_LIST, SearchPopup

MenuItem = tuple[str, Callable[[], object]] | None
"""A line of a menu, or a separator."""


def pop_up_centred(parent: QWidget, items: Iterable[MenuItem]) -> None:
    pop_up(parent, parent.mapToGlobal(parent.rect().center()), items)


def pop_up(parent: QWidget, at: QPoint, items: Iterable[MenuItem]) -> None:
    items = list(items)
    if len(lines := [*filter(None, items)]) > LONG_LIST:
        SearchPopup(parent, [text for text, _ in lines], lambda n: lines[n][1]()).open_at(at)
        return
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill_menu(menu, items)
    menu.popup(at)


def fill_menu(menu: QMenu, items: Iterable[MenuItem]) -> None:
    def add(text: str, run: Callable[[], object]) -> None:
        menu.addAction(menu_text(text)).triggered.connect(lambda: run())

    for item in items:
        if item:
            add(*item)
        else:
            menu.addSeparator()
