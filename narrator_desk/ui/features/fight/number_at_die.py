"""A number that is typed while an empty die shows, and the ways to make it damage after all."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from narrator_desk.campaign import outcome_edits
from narrator_desk.model.effects import Damage
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.question_controls import QuestionList, TextControl
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Choice
from narrator_desk.ui.kit.shortcut_key_filter import is_chord, is_enter, typed_digit

_MOST_DIGITS = 4


class NumberAtDie(Button):
    """Shift+Enter deals it as damage. A word after it, as in `5 fire`, makes it an order."""

    def __init__(self, desk: Desk, questions: QuestionList, dismiss: Callable[[], None]) -> None:
        super().__init__("", self._deal, "snug")
        self._desk, self._questions, self._dismiss = desk, questions, dismiss
        self._typed = ""
        self.hide()

    def watch_keys(self) -> None:
        """Of the fields that are on show now."""
        for control in self._questions.controls.values():
            if isinstance(control, Choice | TextControl):
                control.installEventFilter(self)
        for dice in self._questions.dice_controls():
            for box in dice.fields():
                box.installEventFilter(self)

    def remember(self, typed: str) -> None:
        self._typed = typed
        self.set_text(f"Deal {typed.strip()} damage instead · Shift+Enter")
        self.setVisible(bool(self._amount()))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if isinstance(watched, Choice | TextControl):
            digit = typed_digit(event) if self._desk.awaits_dice and _wants_a_name(watched) else ""
            if digit:
                self._desk.die_typed.emit(digit)
            return bool(digit)
        return bool(self._typed) and not is_chord(event) and self._follow(event)

    def _follow(self, event: QKeyEvent) -> bool:
        """Whether the key is taken from the die."""
        typed, key = self._typed, event.text()
        if is_enter(event) and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._deal()
            return True
        if key.isalpha():
            self._dismiss()
            self._desk.order_begun.emit(typed + key)
            return True
        if key.isdecimal() or key == " ":
            self.remember(typed + key)
        elif event.key() == Qt.Key.Key_Backspace:
            self.remember(typed[:-1])
        elif key:
            self.remember("")
        return False

    def _amount(self) -> int:
        number = self._typed.strip()
        return int(number) if number.isdecimal() and len(number) <= _MOST_DIGITS else 0

    def _deal(self) -> None:
        if amount := self._amount():
            targets = self._desk.subjects()
            self._dismiss()
            step = f"Deal {amount} damage"
            self._desk.do(step, lambda draft: outcome_edits.apply(draft, targets, Damage(amount)))


def _wants_a_name(field: Choice | TextControl) -> bool:
    """Whether a digit can mean nothing to it, as to a list of feats or a blank for a skill."""
    if isinstance(field, Choice):
        return not any(field.itemText(row)[:1].isdecimal() for row in range(field.count()))
    return bool(field.completer()) and field.selectedText() == field.text()
