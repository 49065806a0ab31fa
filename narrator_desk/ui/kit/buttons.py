"""Buttons."""

from collections.abc import Callable, Iterable
from typing import Literal

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QPushButton, QStyle, QStyleOptionButton

from narrator_desk.ui.kit.labels import menu_text, tooltip
from narrator_desk.ui.kit.popup_menus import MenuItem, pop_up
from narrator_desk.ui.kit.shortcut_key_filter import KeyFilter, is_enter
from narrator_desk.ui.kit.widget_pool import WidgetPool

ButtonStyle = Literal[
    "plain", "snug", "primary", "flat", "segment", "term", "pill", "reaction", "word"
]


class Button(QPushButton):
    """A click leaves the keyboard where it was, so that Space still means Next turn."""

    def __init__(
        self,
        text: str,
        on_click: Callable[[], object] | None = None,
        look: ButtonStyle = "plain",
        hint: str = "",
    ) -> None:
        super().__init__()
        self.setProperty("look", look)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        self._shown = "", ""
        self._key_filter: KeyFilter | None = None
        self.set_text(text, hint)
        if on_click:
            self.clicked.connect(lambda: on_click())

    def set_text(self, text: str, hint: str = "") -> None:
        if (text, hint) == self._shown:
            return
        self._shown = text, hint
        self.setText(menu_text(text))
        self.setToolTip(tooltip(hint))
        self.setAccessibleName(text if any(map(str.isalnum, text)) else hint)

    def set_checked(self, on: bool) -> None:
        self.setCheckable(True)
        self.setChecked(on)

    def corner(self) -> QPoint:
        """Where on the screen its menu hangs from."""
        return self.mapToGlobal(self.rect().bottomLeft())

    def pop(self, items: Iterable[MenuItem]) -> None:
        pop_up(self, self.corner(), items)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Short of room, it drops what follows a `·`, and then ends in an ellipsis."""
        overflow = self.sizeHint().width() - self.width()
        if overflow <= 0:
            super().paintEvent(event)
            return
        metrics, option = self.fontMetrics(), QStyleOptionButton()
        room = max(metrics.horizontalAdvance(self.text()) - overflow, 0)
        self.initStyleOption(option)
        label = metrics.elidedText(self.text().split(" · ")[0], Qt.TextElideMode.ElideRight, room)
        option.text = label  # type: ignore[attr-defined]
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, option, painter, self)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Space presses a button that Tab has reached."""
        self._key_filter = self._key_filter or KeyFilter(self, wheel=True, keys=" ")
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
        items: Callable[[], Iterable[MenuItem]],
        look: ButtonStyle = "plain",
        hint: str = "",
    ) -> None:
        super().__init__(text, lambda: self.pop(items()), look, hint)


ButtonSpec = tuple[str, str, Callable[[], object]]
"""Its text, its hint, and what a click does."""


class ButtonPool(WidgetPool[Button]):
    """Buttons that change with the campaign."""

    def __init__(self, layout: QLayout, look: ButtonStyle = "plain") -> None:
        super().__init__(layout, lambda n: Button("", lambda: self._specs[n][2](), look))
        self._specs: list[ButtonSpec] = []

    def display(self, specs: Iterable[ButtonSpec]) -> None:
        self._specs = list(specs)
        for button, (text, hint, _) in self.paired(self._specs):
            button.set_text(text, hint)
