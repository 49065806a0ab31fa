"""Buttons and menus."""

from collections.abc import Callable, Iterable
from typing import Literal

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QMenu, QPushButton, QStyle, QStyleOptionButton, QWidget

from narrator_desk.ui.kit.keys import KeyFilter, is_enter
from narrator_desk.ui.kit.labels import literal, tip
from narrator_desk.ui.kit.layout import WidgetPool
from narrator_desk.ui.kit.search_popup import LONG, SearchPopup

Look = Literal["plain", "snug", "primary", "flat", "segment", "term", "pill"]
MenuItem = tuple[str, Callable[[], object]] | None
"""A line of a menu, or a separator."""


class Button(QPushButton):
    """A click leaves the keyboard where it was, so that Space still means Next turn."""

    def __init__(
        self,
        text: str,
        on_click: Callable[[], object] | None = None,
        look: Look = "plain",
        hint: str = "",
    ) -> None:
        super().__init__()
        self.setProperty("look", look)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        self._put = "", ""
        self._manners: KeyFilter | None = None
        self.put(text, hint)
        if on_click:
            self.clicked.connect(lambda: on_click())

    def put(self, text: str, hint: str = "") -> None:
        if (text, hint) == self._put:
            return
        self._put = text, hint
        self.setText(literal(text))
        self.setToolTip(tip(hint))
        self.setAccessibleName(text if any(map(str.isalnum, text)) else hint)

    def mark(self, on: bool) -> None:
        self.setCheckable(True)
        self.setChecked(on)

    def corner(self) -> QPoint:
        """Where on the screen its menu hangs from."""
        return self.mapToGlobal(self.rect().bottomLeft())

    def pop(self, entries: Iterable[MenuItem]) -> None:
        pop_up(self, self.corner(), entries)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Short of room, it drops what follows a `·`, and then ends in an ellipsis."""
        lacking = self.sizeHint().width() - self.width()
        if lacking <= 0:
            super().paintEvent(event)
            return
        metrics, option = self.fontMetrics(), QStyleOptionButton()
        room = max(metrics.horizontalAdvance(self.text()) - lacking, 0)
        self.initStyleOption(option)
        label = metrics.elidedText(self.text().split(" · ")[0], Qt.TextElideMode.ElideRight, room)
        option.text = label  # type: ignore[attr-defined]
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, option, painter, self)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Space presses a button that Tab has reached."""
        self._manners = self._manners or KeyFilter(self, wheel=True, keys=" ")
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.click()
        else:
            super().keyPressEvent(event)


class MenuButton(Button):
    def __init__(
        self,
        text: str,
        entries: Callable[[], Iterable[MenuItem]],
        look: Look = "plain",
        hint: str = "",
    ) -> None:
        super().__init__(text, lambda: self.pop(entries()), look, hint)


def pop_up_centred(parent: QWidget, entries: Iterable[MenuItem]) -> None:
    pop_up(parent, parent.mapToGlobal(parent.rect().center()), entries)


ButtonSpec = tuple[str, str, Callable[[], object]]
"""Its text, its hint, and what a click does."""


class ButtonPool(WidgetPool[Button]):
    """Buttons that change with the campaign."""

    def __init__(self, layout: QLayout, look: Look = "plain") -> None:
        super().__init__(layout, lambda n: Button("", lambda: self._specs[n][2](), look))
        self._specs: list[ButtonSpec] = []

    def load(self, specs: Iterable[ButtonSpec]) -> None:
        self._specs = list(specs)
        for button, (text, hint, _) in self.paired(self._specs):
            button.put(text, hint)


def pop_up(parent: QWidget, at: QPoint, entries: Iterable[MenuItem]) -> None:
    entries = list(entries)
    if len(lines := [*filter(None, entries)]) > LONG:
        SearchPopup(parent, [text for text, _ in lines], lambda n: lines[n][1]()).open_at(at)
        return
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu, entries)
    menu.popup(at)


def fill(menu: QMenu, entries: Iterable[MenuItem]) -> None:
    def add(text: str, run: Callable[[], object]) -> None:
        menu.addAction(literal(text)).triggered.connect(lambda: run())

    for entry in entries:
        if entry:
            add(*entry)
        else:
            menu.addSeparator()
