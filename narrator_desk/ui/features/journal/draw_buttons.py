"""A Draw button on each table of a page that is for rolling on."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import QObject, QPoint
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QTextEdit

from narrator_desk.exchange.vault.page_tables import Standing
from narrator_desk.model.tables.table import Table
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.theme import px
from narrator_desk.ui.kit.timers import single_shot

_PAUSE_MS = 400
"""In typing, after which the tables are looked for again."""


class DrawButtons(QObject):
    """Only the tables in view have buttons, since a page may hold hundreds."""

    def __init__(
        self,
        view: QTextEdit,
        standing: Callable[[], Sequence[Standing]],
        draw: Callable[[Table], None],
    ) -> None:
        super().__init__(view)
        self._view, self._standing, self._draw = view, standing, draw
        self._anchors: list[QTextCursor] = []
        """At the first line of each. They move with the text."""
        self.buttons: list[Button] = []
        self._shown: list[QTextCursor] = []
        self._after_typing = single_shot(self, self.find)
        self._after_typing.setInterval(_PAUSE_MS)
        self._after_layout = single_shot(self, self._arrange)
        view.textChanged.connect(self._after_typing.start)
        view.verticalScrollBar().valueChanged.connect(self._arrange)
        view.document().documentLayout().update.connect(lambda: self._after_layout.start())

    def find(self) -> None:
        self._after_typing.stop()
        rows = (row for row, _ in groupby(each.lines.start for each in self._standing()))
        blocks = map(self._view.document().findBlockByNumber, rows)
        self._anchors = [QTextCursor(block) for block in blocks if block.isValid()]
        self._arrange()

    def tables_at(self, row: int) -> list[Table]:
        """Several, if it has several columns of rolls."""
        return [each.table for each in self._standing() if row in each.lines]

    def _arrange(self) -> None:
        port = self._view.viewport()
        first, last = (
            (self._view.cursorForPosition(QPoint(0, y)).blockNumber() for y in (0, port.height()))
            if self._anchors
            else (0, 0)
        )
        self._shown = [each for each in self._anchors if first <= each.blockNumber() <= last]
        while len(self.buttons) < len(self._shown):
            self.buttons.append(self._new_button(len(self.buttons)))
        for button, anchor in zip(self.buttons, self._shown, strict=False):
            line = self._view.cursorRect(QTextCursor(anchor.block()))
            # A list has no headings for it to stand beside, so it stands above.
            y = line.center().y() if "|" in anchor.block().text() else line.top() - px(9)
            button.move(port.width() - button.width() - px(14), max(y - button.height() // 2, 0))
        for number, button in enumerate(self.buttons):
            button.setVisible(number < len(self._shown))

    def _new_button(self, number: int) -> Button:
        button = Button("Draw", partial(self._press, number), hint="Draw on this table · Alt+Enter")
        button.setParent(self._view.viewport())
        button.setStyleSheet(
            f"* {{ padding: 0 {px(8)}px; min-height: 0; color: {theme.colours.accent_text} }}"
        )
        button.setFixedSize(button.sizeHint().width(), px(20))
        return button

    def _press(self, number: int) -> None:
        tables = self.tables_at(self._shown[number].blockNumber())
        if len(tables) > 1:
            self.buttons[number].pop([(it.name, partial(self._draw, it)) for it in tables])
        elif tables:
            self._draw(tables[0])
