"""Who gets a key press: the control that has the keyboard, or the desk's shortcuts."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

_CHORDS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def is_chord(event: QKeyEvent) -> bool:
    return bool(event.modifiers() & _CHORDS)


def typed_digit(event: QKeyEvent) -> str:
    """Nothing for any other key."""
    return event.text() if event.text().isdecimal() and not is_chord(event) else ""


class KeyFilter(QObject):
    """Makes a field keep plain keys, leave Undo to the one history, and ignore a passing wheel."""

    def __init__(self, field: QWidget, wheel: bool = False, keys: str = "") -> None:
        """With `keys`, it keeps only those, and leaves the rest to the shortcuts."""
        super().__init__(field)
        self._wheel, self._keys = wheel, keys
        if field.focusPolicy() == Qt.FocusPolicy.WheelFocus:
            field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Wheel and isinstance(watched, QWidget):
            event.ignore()
            return not (self._wheel or watched.hasFocus())
        if kind == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if any(map(event.matches, _HISTORY)):
                return True
            typed = event.text()
            if typed and typed in (self._keys or typed) and not is_chord(event):
                event.accept()
                return True
        return False


_HISTORY = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo
