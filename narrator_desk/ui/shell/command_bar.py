"""The one field that searches, rolls and takes orders, and shows its reading before Enter."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from narrator_desk.ui.core.command import Command
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.item_list import Suggestions
from narrator_desk.ui.kit.labels import Label, Warnings
from narrator_desk.ui.kit.layout import column, framed
from narrator_desk.ui.kit.painting import RIGHT
from narrator_desk.ui.kit.shortcut_key_filter import KeyFilter, is_enter
from narrator_desk.ui.kit.theme import TextStyle, px

if TYPE_CHECKING:
    from narrator_desk.ui.shell.order_results import SearchResult
    from narrator_desk.ui.shell.search import Search

_UNSENT = "command bar"
_HOW_TO_WRITE = "Type a name to find it, or an order like these. Tab finishes a name."


class CommandBar(QLineEdit):
    def __init__(
        self, desk: Desk, window: QWidget, commands: Callable[[], Sequence[Command]]
    ) -> None:
        super().__init__()
        KeyFilter(self)
        self._desk, self._commands = desk, commands
        self._search: Search | None = None
        self._prompted = False
        """Whether a command began what is here. It then leaves the narrator's own words waiting."""
        self.results: Suggestions[SearchResult] = Suggestions("Results", window)
        self.results.clicked.connect(self._run)
        self.outcome, self.warnings = Label("", ink="dim", wrap=True), Warnings()
        self._lines = column(self.warnings, self.outcome, gap=2, margin=8)
        self._preview = framed(self._lines)
        self._preview.setParent(self.results)
        self.setProperty("look", "bar")
        self.setObjectName("command bar")
        self.setAccessibleName("Command bar")
        self.setPlaceholderText("Search, roll, or type “ghoul 2 takes 3 fire”")
        self.textChanged.connect(self._read)
        self.textEdited.connect(self._remember)
        desk.order_begun.connect(self.begin)
        desk.changed.connect(self._forget)

    def begin(self, text: str = "") -> None:
        self.activateWindow()
        self.setFocus()
        self._prompted = bool(text)
        self.setText(text or self._desk.unsent.get(_UNSENT))
        # An old search is typed over, but a note is there to be finished.
        if not (text or self.text().lower().startswith("note")):
            self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self._run()
        elif event.key() == Qt.Key.Key_Escape:
            self._finish()
        elif self.results.handle_arrow(event):
            self._show_results()
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, next: bool) -> bool:
        """Tab finishes the name that is being typed, if there is one."""
        from narrator_desk.ui.shell.order_results import completed

        text = completed(self._desk, self.text(), self.results.current()) if next else ""
        if text and text != self.text():
            self._fill(text)
            return True
        return super().focusNextPrevChild(next)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if not self.text():
            self._prompted = False
            self.setText(self._desk.unsent.get(_UNSENT))
        self._read()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.results.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.text() and self.width() > px(400):
            with QPainter(self) as painter:
                painter.setFont(theme.font(TextStyle.SMALL))
                painter.setPen(QColor(theme.colours.dim))
                painter.drawText(self.rect().adjusted(0, 0, -px(10), 0), RIGHT, "Ctrl+K")

    def _remember(self, text: str) -> None:
        if not self._prompted:
            self._desk.unsent.put(_UNSENT, text)

    def _forget(self) -> None:
        if self._search:
            self._search.forget()
        if self.results.isVisible():
            self._read()

    def _read(self) -> None:
        from narrator_desk.ui.shell.search import Search  # Not needed for the first frame.

        self._search = self._search or Search(self._desk, self._commands())
        found = self._search.results(self.text())
        self.results.display([(each.text, each.aside, each) for each in found])
        self.results.setCurrentRow(0 if self.text() else -1)
        self.results.setVisible(bool(found) and (self.hasFocus() or bool(self.text())))
        self._show_results()

    def _show_results(self) -> None:
        """Under the bar, and under them what the chosen one would do."""
        found = self.results.current()
        outcome, warnings = found.preview() if found else (_HOW_TO_WRITE, ())
        self.outcome.set_or_hide(outcome)
        self.warnings.display(warnings)
        width, edge = min(max(self.width(), px(640)), self.window().width()), px(5)
        rows = self.results.row_height() * self.results.count() + px(12)
        self._lines.invalidate()
        foot = self._lines.heightForWidth(width - 2 * edge) if outcome or warnings else 0
        self._preview.setGeometry(edge, rows - px(5), width - 2 * edge, foot)
        corner = self.mapTo(self.window(), QPointF(0, self.height() + px(4))).toPoint()
        self.results.move(min(corner.x(), self.window().width() - width), corner.y())
        self.results.resize(width, rows + foot)
        self.results.raise_()

    def _run(self) -> None:
        found = self.results.current()
        if found and found.run:
            self._finish()
            found.run()
        elif found and found.fills:
            self._fill(found.fills)

    def _fill(self, text: str) -> None:
        self.setText(text)
        self._remember(text)

    def _finish(self) -> None:
        self._remember("")
        self.clear()
        self.clearFocus()
        self._desk.finished.emit()
