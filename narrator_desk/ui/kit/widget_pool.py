"""Like widgets in a layout, kept for reuse because making them is what slows a redraw."""

from collections.abc import Callable, Collection, Iterator
from typing import Generic, TypeVar

from PySide6.QtWidgets import (
    QLayout,
    QWidget,
)

from narrator_desk.ui.kit.layout import show_only

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)


class WidgetPool(Generic[W]):
    def __init__(self, layout: QLayout, make: Callable[[int], W]) -> None:
        self.layout = layout
        self._make = make
        self._made: list[W] = []
        self.shown: list[W] = []

    def take(self, count: int) -> list[W]:
        """Show this many, and hide the rest."""
        while len(self._made) < count:
            self._made.append(self._make(len(self._made)))
            self.layout.addWidget(self._made[-1])
        if count != len(self.shown):
            show_only(self.layout, {widget: n < count for n, widget in enumerate(self._made)})
        self.shown = self._made[:count]
        return self.shown

    def paired(self, values: Collection[T]) -> Iterator[tuple[W, T]]:
        """Show one for each value."""
        return zip(self.take(len(values)), values, strict=True)
