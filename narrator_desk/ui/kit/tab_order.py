"""Which field gets the keyboard first, and where Tab takes it from there."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget


def focus_first(parent: QWidget) -> None:
    """Give the keyboard to the first field inside a widget, ready to be typed over."""
    fields = (w for w in _tab_stops(parent) if w.focusPolicy() & Qt.FocusPolicy.ClickFocus)
    if first := next(fields, None):
        first.setFocus(Qt.FocusReason.TabFocusReason)


def fix_tab_order(parent: QWidget) -> None:
    """Make Tab follow the layout, whatever order the widgets were made in."""
    for one, other in pairwise(_tab_stops(parent)):
        QWidget.setTabOrder(one, other)


def _tab_stops(part: QWidget | QLayout) -> Iterator[QWidget]:
    """What can take the keyboard, as it is laid out."""
    if isinstance(part, QLayout):
        for item in map(part.itemAt, range(part.count())):
            if inner := item.widget() or item.layout():
                yield from _tab_stops(inner)
    elif part.isHidden() and part.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide):
        return
    elif isinstance(part, QScrollArea):
        yield from _tab_stops(part.widget())
    elif part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    elif layout := part.layout():
        yield from _tab_stops(layout)
