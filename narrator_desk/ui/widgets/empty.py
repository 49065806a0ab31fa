"""What a pane shows while it has nothing: what it is for, and the first step."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from narrator_desk.ui.widgets.layout import STRETCH, column, row
from narrator_desk.ui.widgets.text import Label


class Empty(QWidget):
    def __init__(self, purpose: str, *steps: QWidget) -> None:
        super().__init__()
        self.words = Label(purpose, ink="dim", wrap=True)
        self.words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        offered = (row(STRETCH, step, STRETCH) for step in steps)
        self.setLayout(column(STRETCH, self.words, *offered, STRETCH, gap=8, margin=12))

    def stand_in(self, empty: bool, *content: QWidget) -> None:
        self.setVisible(empty)
        for widget in content:
            widget.setVisible(not empty)
