"""Rows, columns and flows, written as nested calls."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QSizePolicy,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from narrator_desk.ui.kit.theme import px

WidgetOrLayout = QWidget | QLayout
LayoutItem = WidgetOrLayout | tuple[WidgetOrLayout, int] | None
"""A piece, a piece with its stretch, or `STRETCH`."""
STRETCH = None


def row(*items: LayoutItem, gap: int = 6, margin: int = 0) -> QBoxLayout:
    return _fill(QHBoxLayout(), items, gap, margin)


def column(*items: LayoutItem, gap: int = 6, margin: int = 0) -> QBoxLayout:
    return _fill(QVBoxLayout(), items, gap, margin)


def framed(layout: QLayout, name: str = "") -> QFrame:
    """A widget round a layout, which the style sheet may know by name."""
    frame = QFrame()
    frame.setObjectName(name)
    frame.setLayout(layout)
    return frame


def divider() -> QFrame:
    line = QFrame()
    line.setObjectName("rule")
    line.setFixedHeight(1)
    return line


def scrolled(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(framed(layout, "scrolled"))
    return area


def fill_width(table: QTableView, main: int, least: int, most: int = 99_999) -> None:
    """Give a column the room that the others leave. Below `least`, the table scrolls instead."""
    others = table.horizontalHeader().length() - table.columnWidth(main)
    table.setColumnWidth(main, min(max(table.viewport().width() - others, px(least)), px(most)))


def show_only(layout: QLayout, wanted: Mapping[QWidget, bool]) -> None:
    """Show and hide widgets, without the whole window being laid out again for each."""
    parent = layout.parentWidget()
    with paused(parent.layout() if parent else layout):
        for widget, visible in wanted.items():
            widget.setVisible(visible)


@contextmanager
def paused(layout: QLayout) -> Iterator[None]:
    enabled = layout.isEnabled()
    layout.setEnabled(False)
    yield
    layout.setEnabled(enabled)
    layout.update()


def _fill(box: QBoxLayout, items: tuple[LayoutItem, ...], gap: int, margin: int) -> QBoxLayout:
    box.setSpacing(px(gap))
    box.setContentsMargins(*[px(margin)] * 4)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is STRETCH:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, stretch)
        else:
            box.addWidget(part, stretch)
    return box


class Flow(QLayout):
    """Lays widgets out like words. One that wants to expand has a line to itself."""

    def __init__(self, *widgets: QWidget, gap: int = 6, centred: bool = False) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap, self._centred = px(gap), centred
        self._rects: dict[int, list[tuple[QLayoutItem, QRect]]] = {}
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def arrange(self, widgets: list[QWidget]) -> None:
        """Show just these, in this order."""
        for widget in widgets:
            if self.indexOf(widget) < 0:
                self.addWidget(widget)
        boxes = {widget: box for box, widget in enumerate(widgets)}
        self._items.sort(key=lambda item: boxes.get(item.widget(), len(boxes)))
        show_only(self, {item.widget(): item.widget() in boxes for item in self._items})
        self.invalidate()

    def invalidate(self) -> None:
        self._rects = {}
        super().invalidate()

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:  # type: ignore[override]
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:  # type: ignore[override]
        self._rects = {}
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((box.bottom() + 1 for _, box in self._cached_rects(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(px(80), 0)

    def minimumSize(self) -> QSize:
        return self.sizeHint()

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, box in self._cached_rects(rect.width()):
            item.setGeometry(box.translated(rect.topLeft()))

    def _cached_rects(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        if width not in self._rects:
            self._rects[width] = self._lay_out(width)
        return self._rects[width]

    def _lay_out(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        boxes = []
        x = y = tallest = 0
        for item in self._items:
            if item.isEmpty():
                continue
            size = item.sizeHint()
            wide = item.widget().sizePolicy().horizontalPolicy() is QSizePolicy.Policy.Expanding
            size.setWidth(min(item.maximumSize().width() if wide else size.width(), width))
            if item.hasHeightForWidth():
                size.setHeight(item.heightForWidth(size.width()))
            if x and x + size.width() > width:
                x, y, tallest = 0, y + tallest + self._gap, 0
            boxes.append((item, QRect(QPoint(x, y), size)))
            x, tallest = x + size.width() + self._gap, max(tallest, size.height())
        if self._centred:
            spare = {box.top(): width - box.right() - 1 for _, box in boxes}
            return [(item, box.translated(spare[box.top()] // 2, 0)) for item, box in boxes]
        return boxes
