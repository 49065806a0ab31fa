"""Ways to tell the narrator something without stopping play."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from narrator_desk.ui.theme import px
from narrator_desk.ui.widgets.buttons import Button
from narrator_desk.ui.widgets.layout import row
from narrator_desk.ui.widgets.text import Label
from narrator_desk.ui.widgets.timing import once


class Toast(QFrame):
    """A sentence that lies over the foot of the window for as long as it takes to read."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setObjectName("toast")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.words = Label(wrap=True)
        self.setLayout(row(self.words, margin=9))
        self._timer = once(self, self.hide)
        self.hide()

    def say(self, message: str) -> None:
        window = self.window()
        self.words.setText(message)
        width = self.fontMetrics().horizontalAdvance(message) + px(28)
        width = min(width, px(640), window.width())
        self.resize(width, self.heightForWidth(width))
        self.move((window.width() - width) // 2, window.height() - self.height() - px(36))
        self.show()
        self.raise_()
        self._timer.start(2500 + 50 * len(message))


class Banner(QFrame):
    """A sentence that stays until it is dealt with, and the ways to deal with it."""

    def __init__(self, message: str, steps: Sequence[tuple[str, Callable[[], object]]]) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.words = Label(message, wrap=True)
        self.buttons = [Button(label, step) for label, step in steps]
        self.setLayout(row((self.words, 1), *self.buttons, margin=6))
