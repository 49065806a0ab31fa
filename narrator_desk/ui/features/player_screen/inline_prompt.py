"""A question that lies over the desk without stopping it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QLayout, QWidget
from shiboken6 import isValid

from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.labels import Label
from narrator_desk.ui.kit.layout import STRETCH, column, row
from narrator_desk.ui.kit.shortcut_key_filter import is_chord, is_enter
from narrator_desk.ui.kit.theme import TextStyle
from narrator_desk.ui.kit.timers import single_shot


class Prompt(QFrame):
    """Enter agrees and Esc cancels. Being inside the window, it cannot stray to the players' TV."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setObjectName("banner")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._had_focus = window.focusWidget()
        self.is_open = True
        window.installEventFilter(self)

    def ask(
        self, heading: str, body: QLayout, verb: str, agree: Callable[[], object], *extra: QWidget
    ) -> None:
        def agreed() -> None:
            self.dismiss()
            agree()

        self.agree = Button(f"{verb} (Enter)", agreed, "primary")
        foot = row(*extra, STRETCH, Button("Cancel (Esc)", self.dismiss), self.agree)
        self.setAccessibleName(heading)
        self.setLayout(column(Label(heading, TextStyle.TITLE), body, foot, gap=10, margin=14))
        self.show()
        self.place()
        # Whatever asked for it, such as the command bar, is yet to hand the keyboard back.
        single_shot(self, self._take_keyboard).start(0)

    def place(self) -> None:
        self.adjustSize()
        self.move(self.window().rect().center() - self.rect().center())
        self.raise_()

    def dismiss(self) -> None:
        if not self.is_open:
            return
        self.is_open, held = False, self.isAncestorOf(self.window().focusWidget() or self)
        if held and self._had_focus and isValid(self._had_focus):
            self._had_focus.setFocus()
        self.hide()
        self.deleteLater()

    def event(self, event: QEvent) -> bool:
        """Space, Enter and Esc mean other things to the desk beneath."""
        asked = event.type() == QEvent.Type.ShortcutOverride
        if asked and isinstance(event, QKeyEvent) and _is_plain(event):
            event.accept()
            return True
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.isVisible():
            self.place()
        elif event.type() == QEvent.Type.LayoutRequest:
            self.raise_()  # A pane that comes forward would cover it.
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif is_enter(event) and not event.isAutoRepeat():
            self.agree.click()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.raise_()

    def _take_keyboard(self) -> None:
        if self.is_open:
            self.activateWindow()
            self.raise_()
            self.setFocus()


def _is_plain(event: QKeyEvent) -> bool:
    return not (is_chord(event) or Qt.Key.Key_F1 <= event.key() <= Qt.Key.Key_F35)
