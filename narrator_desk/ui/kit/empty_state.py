"""What a pane shows while it has nothing: what it is for, and the first step."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from narrator_desk.ui.kit.labels import Label
from narrator_desk.ui.kit.layout import STRETCH, Flow, column
from narrator_desk.ui.kit.theme import px, restyle

_WIDEST_TEXT = 420
"""Longer lines are hard to read."""


class EmptyState(QWidget):
    """The first of the steps stands out."""

    def __init__(self, purpose: str, *steps: QWidget) -> None:
        super().__init__()
        self.words = Label(purpose, ink="dim", wrap=True)
        self.words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for first in steps[:1]:
            restyle(first, "look", "primary")
        buttons = Flow(*steps, centred=True)
        self.setLayout(column(STRETCH, self.words, buttons, STRETCH, gap=10, margin=4))

    def show_if(self, empty: bool, *content: QWidget) -> None:
        self.setVisible(empty)
        for widget in content:
            widget.setVisible(not empty)

    def resizeEvent(self, event: QResizeEvent) -> None:
        side = max((self.width() - px(_WIDEST_TEXT)) // 2, px(12))
        self.layout().setContentsMargins(side, px(4), side, px(4))
