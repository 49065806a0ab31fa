"""A mouse and a keyboard. Qt routes what they do, as it would a narrator's: past no dialog."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputMethodEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from tests.ui.narrator import LEFT, PLAIN

RIGHT, MIDDLE = Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
_TAKES_INPUT = Qt.WidgetAttribute.WA_InputMethodEnabled


class Hands:
    """Points are on the screen, since a widget may move or vanish in the middle of a gesture."""

    def __init__(self):
        self._window, self._at = None, QPoint()
        self._held, self._modifier = None, PLAIN

    def point(self, widget, at):
        self._window = widget.window()
        if not (self._window.isActiveWindow() or QApplication.activePopupWidget()):
            self._window.activateWindow()
        self.move(widget.mapToGlobal(at))

    def move(self, to):
        self._at = to
        if window := self._under():
            QTest.mouseMove(window, self._within(window))

    def press(self, button=LEFT, modifier=PLAIN):
        if window := self._under():
            self._held, self._modifier = button, modifier
            QTest.mousePress(window, button, modifier, self._within(window))

    def release(self):
        button, self._held = self._held, None
        if button and (window := self._under() or QApplication.focusWindow()):
            QTest.mouseRelease(window, button, self._modifier, self._within(window))

    def click(self, widget, at, button=LEFT, modifier=PLAIN):
        self.point(widget, at)
        self.press(button, modifier)
        self.release()

    def double_click(self, widget, at):
        self.point(widget, at)
        if window := self._under():
            QTest.mouseDClick(window, LEFT, PLAIN, self._within(window))

    def drag(self, widget, start, path, button=LEFT, modifier=PLAIN, still_typing=()):
        """`midway` are keys that are pressed while the button is still down."""
        *first, last = map(widget.mapToGlobal, path)
        self.point(widget, start)
        self.press(button, modifier)
        for point in first:
            self.move(point)
        self.keys(*still_typing)
        self.move(last)
        self.release()

    def wheel(self, widget, at, turn, modifier=PLAIN):
        self.point(widget, at)
        if window := self._under():
            QTest.wheelEvent(window, self._within(window), turn, QPoint(), modifier)

    def keys(self, *keys):
        """Such as `Space` or `Ctrl+Z`."""
        for key in keys:
            chord = QKeySequence(key)[0]
            if window := QApplication.focusWindow():
                QTest.keyClick(window, chord.key(), chord.keyboardModifiers())

    def write(self, text):
        """A few letters are keys. More come at once, as from an input method, which is quicker."""
        if not QApplication.focusWindow():
            return  # The keys before these were lost too, so they would go to the wrong field.
        if len(text) < 5 and text.isascii():
            self.keys(*("Space" if letter == " " else letter for letter in text))
        elif (field := QApplication.focusWidget()) and field.testAttribute(_TAKES_INPUT):
            event = QInputMethodEvent()
            event.setCommitString(text)
            QApplication.sendEvent(field, event)

    def _under(self):
        window = self._window
        return window.windowHandle() if window and isValid(window) and window.isVisible() else None

    def _within(self, window):
        at = window.mapFromGlobal(self._at)
        return QPoint(
            min(max(at.x(), 1), window.width() - 1), min(max(at.y(), 1), window.height() - 1)
        )
