"""What opens in the place of a menu or a drop-down that is too long to read through."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QWidget

from narrator_desk.model.name_search import NameFinder
from narrator_desk.ui.kit.item_list import Detail, ItemList
from narrator_desk.ui.kit.layout import column
from narrator_desk.ui.kit.shortcut_key_filter import is_enter
from narrator_desk.ui.kit.theme import px

LONG_LIST = 20
"""A list with more lines than this is chosen from by typing."""
_ROWS = 10
_MOVES = Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown


def move_onto_screen(popup: QWidget, at: QPoint) -> None:
    room = (QApplication.screenAt(at) or popup.screen()).availableGeometry()
    popup.move(
        max(min(at.x(), room.right() - popup.width()), room.left()),
        max(min(at.y(), room.bottom() - popup.height()), room.top()),
    )


class SearchPopup(QFrame):
    """`chosen` hears the place of a label, from 0."""

    def __init__(
        self, parent: QWidget, labels: Sequence[str], chosen: Callable[[int], object]
    ) -> None:
        # Qt leaves a frame unstyled if its parent is a drop-down.
        super().__init__(parent.window(), Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        self.setObjectName("chooser")
        self._labels, self._chosen = labels, chosen
        self._finder = NameFinder((label, number) for number, label in enumerate(labels))
        self.search = QLineEdit()
        self.search.setPlaceholderText(f"Search these {len(labels)}")
        self.search.setAccessibleName("Search")
        self.search.textChanged.connect(self._filter)
        self.list: ItemList[int] = ItemList("Choices", inline=True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setFixedHeight(self.list.row_height() * _ROWS)
        self.list.clicked.connect(self._choose)
        self.setLayout(column(self.search, self.list, gap=4, margin=6))
        self._filter("")

    def open_at(self, at: QPoint, current: int = 0) -> None:
        """Wholly on the screen, and as wide as its longest labels need."""
        widest = self.fontMetrics().horizontalAdvance(max(self._labels, key=len, default=""))
        self.resize(min(max(widest + px(60), px(240)), px(460)), self.sizeHint().height())
        move_onto_screen(self, at)
        self.show()
        self.list.setCurrentRow(max(current, 0))
        self.search.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self._choose()
        elif event.key() in _MOVES:
            self.list.keyPressEvent(event)
            event.accept()
        else:
            super().keyPressEvent(event)

    def rows(self, text: str) -> list[tuple[str, Detail, int]]:
        return [(self._labels[number], "", number) for number in self._finder.find(text)]

    def _filter(self, text: str) -> None:
        self.list.display(self.rows(text))
        self.list.setCurrentRow(0)

    def _choose(self) -> None:
        if (number := self.list.current()) is not None:
            self.close()
            self._chosen(number)
