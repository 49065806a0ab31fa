"""Editors of single values. Each can `display` one, and emits `edited` with a new one."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QRegularExpression, QSignalBlocker, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QRegularExpressionValidator, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QCompleter,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from narrator_desk.refusal import Refusal
from narrator_desk.ui.kit import unsent_text
from narrator_desk.ui.kit.buttons import ButtonPool, ButtonStyle, MenuButton
from narrator_desk.ui.kit.deferred_save import typing_in
from narrator_desk.ui.kit.labels import menu_text, tooltip
from narrator_desk.ui.kit.layout import row
from narrator_desk.ui.kit.popup_menus import MenuItem
from narrator_desk.ui.kit.search_popup import LONG_LIST, SearchPopup
from narrator_desk.ui.kit.shortcut_key_filter import KeyFilter
from narrator_desk.ui.kit.theme import px, restyle
from narrator_desk.ui.kit.timers import single_shot

_MOST_LINES = 4
Options = Mapping[str, object] | Iterable[str]
"""Values by their labels, or values that are their own labels."""


def completer(words: QStringListModel, field: QLineEdit) -> QCompleter:
    made = QCompleter(words, field)
    made.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    made.setFilterMode(Qt.MatchFlag.MatchContains)
    made.popup().setObjectName("suggestions")
    return made


class Text(QLineEdit):
    """One that is never given a value has no value to save, and so keeps whatever is left in it."""

    edited = Signal(object)

    def __init__(self, placeholder: str = "", suggestions: Iterable[str] = ()) -> None:
        super().__init__()
        KeyFilter(self)
        self.setPlaceholderText(placeholder)
        self.setAccessibleName(placeholder)
        self.textEdited.connect(self._typed)
        self.textChanged.connect(self._remember)
        self._has_value = False
        self._suggested: QStringListModel | None = None
        self.suggest(suggestions)

    def suggest(self, suggestions: Iterable[str]) -> None:
        words = list(suggestions)
        if words and not self._suggested:
            self._suggested = QStringListModel(self)
            completing = completer(self._suggested, self)
            completing.activated.connect(self._typed)
            self.setCompleter(completing)
        if self._suggested and self._suggested.stringList() != words:
            self._suggested.setStringList(words)

    def on_chosen(self, take: Callable[[], None]) -> None:
        """Once, when a suggestion is picked or Enter is pressed, and the words are in the field."""
        later = single_shot(self, take)
        self.returnPressed.connect(later.start)
        self.completer().activated.connect(lambda _text: later.start())

    def display(self, value: Any) -> None:
        self._has_value = True
        self._set_text(value)

    def restore_unsent(self) -> None:
        """Show what was left unfinished here, for the document that is on show now."""
        if not self._has_value:
            self._set_text(unsent_text.recall(self, default=self.text()))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.restore_unsent()

    def _set_text(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(len(text) if self.hasFocus() else 0)

    def _remember(self, text: str) -> None:
        if not self._has_value:
            unsent_text.remember(self, text)

    def _typed(self, text: str) -> None:
        with typing_in(self):
            self.edited.emit(text)


class ParsedText(Text):
    """A value with a written form. What cannot be read is marked, and waits to be mended."""

    def __init__(
        self, read: Callable[[str], object], write: Callable[[Any], str], placeholder: str = ""
    ) -> None:
        super().__init__(placeholder)
        self._read, self._write = read, write
        self._value: object = None

    def display(self, value: Any) -> None:
        if value != self._value or not (self._has_value and self.hasFocus()):
            self._value, self._has_value = value, True
            self.restore_unsent()

    def restore_unsent(self) -> None:
        if self._has_value:
            written = self._write(self._value)
            left = unsent_text.recall(self, written)
            self._set_text(left or written)
            self._show_error(self._error_in(left) if left else "")
        else:
            super().restore_unsent()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.property("wrong") and self._has_value:
            self._remember_invalid("")
            self.restore_unsent()
        else:
            super().keyPressEvent(event)

    def _typed(self, text: str) -> None:
        self._show_error(error := self._error_in(text))
        self._remember_invalid(text if error else "")
        if not error:
            self._value = self._read(text)
            with typing_in(self):
                self.edited.emit(self._value)

    def _remember_invalid(self, text: str) -> None:
        """It belongs with the value that it was typed over, so Undo takes both away."""
        if self._has_value:
            unsent_text.remember(self, text, self._write(self._value))

    def _error_in(self, text: str) -> str:
        try:
            self._read(text)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def _show_error(self, reason: str) -> None:
        if bool(reason) != bool(self.property("wrong")) or reason:
            restyle(self, "wrong", bool(reason))
            self.setToolTip(tooltip(reason))


class OptionalNumber(ParsedText):
    """A whole number, or `None` when left blank."""

    def __init__(self, placeholder: str = "") -> None:
        super().__init__(_whole_number, lambda n: "" if n is None else str(n), placeholder)
        self.setValidator(QRegularExpressionValidator(QRegularExpression(r"[+-]?[0-9]{0,6}")))
        self.setFixedWidth(px(64))

    def number(self) -> int | None:
        return _whole_number(self.text())


class MultilineText(QPlainTextEdit):
    edited = Signal(object)

    def __init__(self, placeholder: str = "", lines: int = 3) -> None:
        super().__init__()
        KeyFilter(self, wheel=True)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setFixedHeight(px(18 * lines + 20))
        self.textChanged.connect(lambda: self.edited.emit(self.toPlainText()))

    def display(self, value: str) -> None:
        if value != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(value)


class NotesField(MultilineText):
    """Takes no more of a crowded pane than its words need, and scrolls past a few lines."""

    def __init__(self) -> None:
        super().__init__(lines=1)
        self.setAccessibleName("Notes")
        # Not at once, since the text is still being laid out when it tells of its size.
        fit = single_shot(self, self._fit)
        self.document().documentLayout().documentSizeChanged.connect(lambda: fit.start())

    def _fit(self) -> None:
        lines = min(self.document().lineCount(), _MOST_LINES)
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + px(20))


class Number(QSpinBox):
    edited = Signal(object)

    def __init__(
        self, low: int = 0, high: int = 9999, width: int | None = 64, name: str = ""
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        KeyFilter(self)
        self.setRange(low, high)
        if width:
            self.setFixedWidth(px(width))
        self.valueChanged.connect(self._changed)

    def _changed(self, number: int) -> None:
        if not self.keyboardTracking():
            self.lineEdit().setModified(False)  # It tells only of a number that is finished.
        with typing_in(self.lineEdit()):
            self.edited.emit(number)

    def display(self, value: int | None) -> None:
        if (value or 0) != self.value():
            with QSignalBlocker(self):
                self.setValue(min(max(value or 0, self.minimum()), self.maximum()))


class Checkbox(QCheckBox):
    edited = Signal(object)

    def __init__(self, text: str, hint: str = "") -> None:
        super().__init__(menu_text(text))
        KeyFilter(self, wheel=True, keys=" ")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip(tooltip(hint))
        self.clicked.connect(lambda: self.edited.emit(self.isChecked()))

    def display(self, value: object) -> None:
        self.setChecked(bool(value))


class Choice(QComboBox):
    """One of several values. Give a function for options that change with the campaign."""

    edited = Signal(object)
    list_closed = Signal()

    def __init__(self, options: Options | Callable[[], Options] = (), name: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        KeyFilter(self)
        self.options = options
        self._labelled: dict[str, object] = {}
        self.setMaxVisibleItems(LONG_LIST)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.activated.connect(lambda: self.edited.emit(self.value()))

    def value(self) -> Any:
        return self._labelled[self.currentText()]

    def minimumSizeHint(self) -> QSize:
        return super().minimumSizeHint().boundedTo(QSize(px(110), px(40)))

    def showPopup(self) -> None:
        if self.count() <= LONG_LIST:
            super().showPopup()
            return
        labels = list(self._labelled)
        chooser = SearchPopup(self, labels, lambda place: self._choose(labels[place]))
        chooser.open_at(self.mapToGlobal(self.rect().bottomLeft()), self.currentIndex())

    def hidePopup(self) -> None:
        was_open = self.view().isVisible()
        super().hidePopup()
        if was_open:
            self.list_closed.emit()

    def _choose(self, label: str) -> None:
        self.list_closed.emit()
        if label in self._labelled:
            self.setCurrentText(label)
            self.edited.emit(self._labelled[label])

    def display(self, value: object) -> None:
        labelled = _labelled(self.options if isinstance(self.options, Iterable) else self.options())
        if value is not None and value not in labelled.values():
            labelled[str(value)] = value
        if labelled != self._labelled:
            self._labelled = labelled
            self.clear()
            self.addItems(list(labelled))
        values = list(labelled.values())
        self.setCurrentIndex(values.index(value) if value in values else -1)


class Segments(QWidget):
    """One of a few values, each a click away."""

    edited = Signal(object)

    def __init__(self, options: Options = (), look: ButtonStyle = "plain") -> None:
        super().__init__()
        self.options = options
        self.setLayout(line := row(gap=0 if look == "segment" else 4))
        self.buttons = ButtonPool(line, look)

    def display(self, value: object) -> None:
        labelled = _labelled(self.options)
        self.buttons.display((text, "", partial(self._choose, v)) for text, v in labelled.items())
        for button, each in self.buttons.paired(labelled.values()):
            button.set_checked(each == value)

    def _choose(self, value: object) -> None:
        self.display(value)
        self.edited.emit(value)


class MultiChoice(MenuButton):
    """Any number of words from a list."""

    edited = Signal(object)

    def __init__(self, options: Callable[[], Options]) -> None:
        super().__init__("", self._menu_items)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._options = options
        self._chosen: tuple[str, ...] = ()

    def display(self, value: tuple[str, ...]) -> None:
        self._chosen = value
        labels = self._labels()
        shown = ", ".join(labels[key] for key in value)
        self.setText(menu_text(shown or "None") + " ▾")
        self.setToolTip(tooltip(shown))

    def _labels(self) -> dict[object, str]:
        """By key, with any chosen one that is no longer on offer."""
        offered = _labelled(self._options()).items()
        return {key: key for key in self._chosen} | {key: label for label, key in offered}

    def _menu_items(self) -> list[MenuItem]:
        chosen, labels = self._chosen, self._labels()
        drop = [(f"✓ {labels[key]}", tuple(k for k in chosen if k != key)) for key in chosen]
        add = [(label, (*chosen, key)) for key, label in labels.items() if key not in chosen]
        return [(label, partial(self.edited.emit, words)) for label, words in drop + add]


def _labelled(options: Options) -> dict[str, object]:
    return dict(options) if isinstance(options, Mapping) else {str(each): each for each in options}


def _whole_number(text: str) -> int | None:
    return int(text) if text.strip("+-") else None
