"""The keys that work wherever creatures are selected: the turn order, the party and the map."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from narrator_desk.ui.core.desk import ActionKey, Desk
from narrator_desk.ui.kit.shortcut_key_filter import is_chord, is_enter, typed_digit


def handle(desk: Desk, event: QKeyEvent) -> None:
    """Enter rolls or applies, Escape lets go, and a number is a die, damage or healing."""
    event.accept()
    if is_enter(event):
        desk.press(ActionKey.CONFIRM)
    elif event.key() == Qt.Key.Key_Escape:
        desk.press(ActionKey.CANCEL)
        desk.select(())
    elif typed_digit(event) and desk.awaits_dice:
        desk.die_typed.emit(event.text())
    elif typed_digit(event) or (event.text() == "+" and not is_chord(event)):
        desk.order_begun.emit(event.text())
    else:
        event.ignore()
