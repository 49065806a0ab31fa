"""A small box that hangs under a word. Its answer is one step, taken as it closes."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame

from narrator_desk.campaign.rule_writing.offers import AskText
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Text
from narrator_desk.ui.kit.labels import Label, hint
from narrator_desk.ui.kit.layout import STRETCH, LayoutItem, column, row
from narrator_desk.ui.kit.shortcut_key_filter import is_enter
from narrator_desk.ui.kit.tab_order import fix_tab_order, focus_first
from narrator_desk.ui.kit.theme import TextStyle, px


class QuestionBox(QFrame):
    """Enter, Done or a click elsewhere keeps the answer, and Esc drops it."""

    def __init__(self, under: Button, title: str, answered: Callable[[Any], object]) -> None:
        super().__init__(under, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        self.setObjectName("chooser")
        self.setFixedWidth(px(340))
        self._corner, self._answered, self._title = under.corner(), answered, title.rstrip("…")
        self._keeps = True

    def answer(self) -> object:
        """None while there is none that can be kept."""
        raise NotImplementedError

    def fill(self, *items: LayoutItem) -> None:
        done = Button("Done", self._finish, "primary", "Enter")
        title = Label(self._title, TextStyle.STRONG, wrap=True)
        self.setLayout(column(title, *items, row(STRETCH, done), gap=8, margin=8))

    def open(self) -> None:
        self.show()
        self._fit()
        focus_first(self)

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return handled

    def _fit(self) -> None:
        """As tall as what is in it, and wholly on the screen."""
        fix_tab_order(self)
        self.setFixedHeight(self.layout().totalHeightForWidth(self.width()))
        at = self._corner
        room = (QApplication.screenAt(at) or self.screen()).availableGeometry()
        x, y = min(at.x(), room.right() - self.width()), min(at.y(), room.bottom() - self.height())
        self.move(QPoint(max(x, room.left()), max(y, room.top())))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self._finish()
        elif event.key() == Qt.Key.Key_Escape:
            self._keeps = False
            self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        keeps, self._keeps = self._keeps, False
        if keeps and (answer := self.answer()) is not None:
            self._answered(answer)

    def _finish(self) -> None:
        if self.answer() is not None:
            self.close()


class TextBox(QuestionBox):
    def __init__(self, under: Button, ask: AskText, answered: Callable[[str], object]) -> None:
        super().__init__(under, ask.label, answered)
        self._field, self._optional = Text(), ask.optional
        self._field.setAccessibleName(self._title)
        self._field.display(ask.text)
        self._field.edited.connect(self._field.display)
        self.fill(self._field, *([hint(ask.hint)] if ask.hint else ()))

    def answer(self) -> str | None:
        text = " ".join(self._field.text().split())
        return text if text or self._optional else None
