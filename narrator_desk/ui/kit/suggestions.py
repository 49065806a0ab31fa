"""A list that hangs below what is being typed, and leaves the keyboard there."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from narrator_desk.ui.kit.item_list import ItemList, T

_STEPS: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}


class Suggestions(ItemList[T]):
    def __init__(self, name: str, over: QWidget) -> None:
        super().__init__(name, inline=True)
        self.setParent(over)
        self.setObjectName("results")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.hide()

    def follows_arrow(self, event: QKeyEvent) -> bool:
        """Move up or down, round the ends, and say whether the key was for that."""
        if not (event.key() in _STEPS and self.count()):
            return False
        self.setCurrentRow((self.currentRow() + _STEPS[event.key()]) % self.count())
        return True
