"""Ways to tell the narrator something without stopping play."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from narrator_desk.ui.kit.buttons import Button, ButtonPool
from narrator_desk.ui.kit.labels import Label
from narrator_desk.ui.kit.layout import STRETCH, column, framed, row
from narrator_desk.ui.kit.theme import TextStyle, px
from narrator_desk.ui.kit.timers import single_shot


class Toast(QWidget):
    """A sentence that lies over the status bar for as long as it takes to read.

    It sits in a clear strip of its own, so that its size never makes the window lay out anew.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.words = Label(wrap=True)
        self._bubble = framed(row(self.words, margin=4), "toast")
        self.words.setContentsMargins(px(8), 0, px(8), 0)
        self._bubble.setParent(self)
        self._timer = single_shot(self, self.hide)
        self.hide()

    def say(self, message: str) -> None:
        window, bubble = self.window(), self._bubble
        self.setFixedSize(min(px(900), window.width()), px(160))
        self.move((window.width() - self.width()) // 2, window.height() - self.height() - px(2))
        self.words.setText(message)
        width = min(self.fontMetrics().horizontalAdvance(message) + px(32), self.width())
        height = min(bubble.heightForWidth(width), self.height())
        bubble.setGeometry((self.width() - width) // 2, self.height() - height, width, height)
        if self.isHidden():
            self.show()
            self.raise_()
        self._timer.start(2500 + 50 * len(message))

    def stay_on_top(self) -> None:
        """A pane that comes forward would cover it."""
        if not self.isHidden():
            self.raise_()


class Banner(QFrame):
    """A sentence that stays until it is dealt with, and the ways to deal with it."""

    def __init__(
        self, message: str, steps: Sequence[tuple[str, Callable[[], object]]], urgent: bool = False
    ) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.setProperty("urgent", urgent)
        self.words = Label(message, TextStyle.STRONG if urgent else TextStyle.BODY, wrap=True)
        self.buttons = [Button(label, step) for label, step in steps]
        self.setLayout(row((self.words, 1), *self.buttons, margin=6))


class FloatingBanner(QFrame):
    """A banner that lies over the foot of the window, above where a toast comes."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setObjectName("banner")
        self.words, steps = Label("", TextStyle.STRONG, wrap=True), row()
        self.buttons = ButtonPool(steps)
        self.setLayout(column(self.words, row(steps, STRETCH), margin=8))
        self.hide()

    def display(self, message: str, steps: Sequence[tuple[str, Callable[[], object]]]) -> None:
        """With no message it goes away."""
        self.words.setText(message)
        self.buttons.display((label, "", step) for label, step in steps)
        self.setVisible(bool(message))
        self.place()

    def place(self) -> None:
        if not self.isHidden():
            window = self.window()
            width = min(px(520), window.width())
            height = self.heightForWidth(width)
            top = window.height() - height - px(36)
            self.setGeometry((window.width() - width) // 2, top, width, height)
            self.raise_()
