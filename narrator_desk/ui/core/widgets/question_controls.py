"""The questions that an edit has asked, each as a control."""

from collections.abc import Sequence
from functools import partial
from textwrap import fill
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractSpinBox, QSizePolicy, QWidget

from narrator_desk.model.figures import Figure, Term
from narrator_desk.model.questions import (
    ChoiceQuestion,
    DiceQuestion,
    FigureOverride,
    FigureQuestion,
    NumberQuestion,
    Question,
    SpotQuestion,
    TextQuestion,
    YesNoQuestion,
)
from narrator_desk.ui.core.widgets.dice_control import DiceControl, DiceLine
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Checkbox, Choice, Number, Segments, Text
from narrator_desk.ui.kit.labels import ElidedLabel, caption, hint, menu_text, tooltip
from narrator_desk.ui.kit.layout import STRETCH, Flow, column, row
from narrator_desk.ui.kit.painting import RIGHT, draw_text, fill_rounded
from narrator_desk.ui.kit.tab_order import fix_tab_order
from narrator_desk.ui.kit.theme import TextStyle, px
from narrator_desk.ui.kit.widget_pool import WidgetPool

_WIDE = QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred
_PILL = 25
_LETTERS_A_LINE = 44


class ChoiceControl(Choice):
    """Reads `Cover None`, and opens a list."""

    def __init__(self) -> None:
        super().__init__()
        self._label = ""
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def ask(self, question: ChoiceQuestion) -> None:
        self._label, self.options = question.label, question.options
        self.display(question.answer)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        width = QFontMetrics(theme.font(TextStyle.SMALL)).horizontalAdvance
        return QSize(width(self._label) + width(self.currentText()) + px(36), px(_PILL))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(40), px(_PILL))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + px(30))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours
        with QPainter(self) as painter:
            rim = colours.accent if self.hasFocus() else colours.raised
            box = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            fill_rounded(painter, box, colours.raised, px(6), rim)
            line = self.rect().adjusted(px(7), 0, -px(6), 0)
            line = draw_text(painter, line, "▾", TextStyle.SMALL, colours.faint, RIGHT)
            line.adjust(0, 0, px(4), 0)
            line = draw_text(painter, line, self._label, TextStyle.SMALL, colours.dim)
            draw_text(painter, line, self.currentText(), TextStyle.SMALL, colours.text)


class ChoiceButtons(Segments):
    """The last word before the dice, such as Hit or Miss, with each answer one click away."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(*_WIDE)

    def ask(self, question: ChoiceQuestion) -> None:
        self.options = question.options
        self.display(question.answer)


class NumberControl(Number):
    def __init__(self) -> None:
        super().__init__(width=None)
        self.setProperty("look", "pill")
        self.setFont(theme.font(TextStyle.SMALL))
        self.setFixedHeight(px(_PILL))

    def ask(self, question: NumberQuestion) -> None:
        if (self.prefix(), self.minimum(), self.maximum()) != _shape(question):
            with QSignalBlocker(self):
                self.setPrefix(_shape(question)[0])
                self.setRange(question.low, question.high)
        self.display(question.answer)


class YesNoControl(Checkbox):
    def __init__(self) -> None:
        super().__init__("")
        self.setFont(theme.font(TextStyle.SMALL))
        self.setMinimumHeight(px(_PILL))
        self.setProperty("look", "pill")

    def ask(self, question: YesNoQuestion) -> None:
        """A tick box does not wrap by itself, and nothing is to be agreed to half read."""
        self.setText(menu_text(fill(question.label, _LETTERS_A_LINE)))
        self.display(question.answer)


class YesNoButton(Button):
    """Something to take up once the dice have fallen, such as Grace."""

    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__("", lambda: self.edited.emit(self.isChecked()))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def ask(self, question: YesNoQuestion) -> None:
        self.set_text(("✓ " if question.answer else "") + question.label)
        self.set_checked(question.answer)


class TextControl(Text):
    """Once there are words in it, its label moves to the right-hand end."""

    def __init__(self) -> None:
        super().__init__()
        self._label = caption()
        self.setLayout(row(STRETCH, self._label, margin=6))

    def ask(self, question: TextQuestion) -> None:
        self._label.set_or_hide(question.label if question.answer else "")
        self.setTextMargins(0, 0, self._label.sizeHint().width(), 0)
        self.setPlaceholderText(question.label)
        self.suggest(question.suggestions)
        self.display(question.answer)


class FigureControl(QWidget):
    """A figure to raise or lower, over its terms, each of which a click strikes out."""

    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(*_WIDE)
        self.name, self.value = ElidedLabel(), Number(-999, 999, 40)
        self.value.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.value.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.value.setProperty("look", "pill")
        self.value.setFont(theme.font(TextStyle.STRONG))
        self.value.edited.connect(self._set)
        self.setFocusProxy(self.value)
        self.less = Button("−", self.value.stepDown, "flat", "One less")
        self.more = Button("+", self.value.stepUp, "flat", "One more")
        for button in self.less, self.more:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.terms, self.remark = WidgetPool(Flow(gap=1), self._term), hint()
        head = row((self.name, 1), self.less, self.value, self.more, gap=0)
        self.setLayout(column(head, self.terms.layout, self.remark, gap=0))
        self.question = FigureQuestion("", "", Figure("", 0, ()), FigureOverride())

    def ask(self, question: FigureQuestion) -> None:
        if question == self.question:
            return
        self.question = question
        amended = question.answer.of(question.figure)
        self.name.setText(question.label)
        self.name.setToolTip(tooltip(f"{amended.explain()}\nRight-click for the rule."))
        self.value.display(amended.value)
        self.remark.set_or_hide(question.remark)
        terms = self._strikable()
        for button, (key, term) in zip(self.terms.take(len(terms)), terms.items(), strict=True):
            why = "Click to strike it out, or to put it back"
            button.set_text(f"{term.label} {term.shown()}", why)
            button.set_checked(key in question.answer.struck)

    def _strikable(self) -> dict[str, Term]:
        """A figure that is no more than its base needs no second line."""
        return {} if self.question.figure.is_plain() else self.question.figure.keyed()

    def _term(self, number: int) -> Button:
        button = Button("", partial(self._strike, number), "term")
        button.setFont(theme.font(TextStyle.SMALL))
        return button

    def _strike(self, number: int) -> None:
        answer = self.question.answer
        self.edited.emit(replace(answer, struck=answer.struck ^ {list(self._strikable())[number]}))

    def _set(self, value: int) -> None:
        plain = replace(self.question.answer, added=0)
        self.edited.emit(replace(plain, added=value - plain.of(self.question.figure).value))


def _shape(question: NumberQuestion) -> tuple[str, int, int]:
    return f"{question.label}  ", question.low, question.high


_CONTROLS: dict[type[Question], type[QWidget]] = {
    ChoiceQuestion: ChoiceControl,
    SpotQuestion: ChoiceControl,
    NumberQuestion: NumberControl,
    YesNoQuestion: YesNoControl,
    TextQuestion: TextControl,
    FigureQuestion: FigureControl,
    DiceQuestion: DiceControl,
}


class QuestionList(QWidget):
    answered = Signal(str, object)
    """A question's key, and its new answer or `None`."""
    queried = Signal(object, object)
    """A figure's control has been right-clicked: the control, and its `FigureQuestion`."""

    def __init__(self) -> None:
        super().__init__()
        self._flow = Flow(gap=4)
        self.setLayout(self._flow)
        self.controls: dict[str, Any] = {}
        """Those on show, by the key of their question."""
        self._spare: list[Any] = []

    def display(self, asked: Sequence[Question]) -> None:
        """A control stays with its question, so that it keeps the keyboard while it is typed in."""
        kinds = {question.key: _kind(asked, number) for number, question in enumerate(asked)}
        before = self.controls
        kept = {key: each for key, each in before.items() if type(each) is kinds.get(key)}
        gone = [each for key, each in before.items() if key not in kept]
        if any(each.isAncestorOf(self.window().focusWidget() or self) for each in gone):
            self.setFocus()  # Or Qt hands the keyboard to some other field.
        self._spare += gone
        self.controls = {key: kept.get(key) or self._control(kinds[key]) for key in kinds}
        for question in asked:
            control = self.controls[question.key]
            (control.focusProxy() or control).setAccessibleName(question.label)
            control.ask(question)
        dice_controls = self.dice_controls()
        missing = [control for control in dice_controls if not control.question.answer]
        for control in dice_controls:
            control.show_strip(control is (missing[0] if missing else dice_controls[-1]))
        if list(before.values()) != list(self.controls.values()):
            self._flow.arrange(list(self.controls.values()))
            fix_tab_order(self)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        for control in self.controls.values():
            if isinstance(control, FigureControl) and control.geometry().contains(event.pos()):
                self.queried.emit(control, control.question)

    def focus_first_text(self) -> None:
        """If a blank for words comes first, it takes the keys, which would else be shortcuts."""
        first = next(iter(self.controls.values()), None)
        if self.isVisible() and isinstance(first, TextControl):
            first.setFocus()

    def dice_controls(self) -> list[DiceControl]:
        return [control for control in self.controls.values() if isinstance(control, DiceControl)]

    def next_dice(self) -> DiceControl | None:
        """The first that is still to be thrown, counting from where the keyboard is."""
        controls = self.dice_controls()
        here = next((number for number, each in enumerate(controls) if each.has_keyboard()), 0)
        return next((e for e in controls[here:] + controls[:here] if not e.question.answer), None)

    def _control(self, kind: type[QWidget]) -> Any:
        control: Any = next((control for control in self._spare if type(control) is kind), None)
        if control:
            self._spare.remove(control)
        else:
            control = kind()
            control.edited.connect(partial(self._answer, control))
        return control

    def _answer(self, control: QWidget, answer: object) -> None:
        for key in [key for key, shown in self.controls.items() if shown is control]:
            self.answered.emit(key, answer)


def _kind(asked: Sequence[Question], number: int) -> type[QWidget]:
    """What decides the action, just before the dice or after them, gets buttons."""
    question, later = asked[number], asked[number + 1 : number + 2]
    earlier = asked[number - 1] if number else None
    if isinstance(question, DiceQuestion) and question.roll_target:
        return DiceControl if question.roll_target.bars() else DiceLine
    if isinstance(question, YesNoQuestion) and isinstance(earlier, DiceQuestion):
        return YesNoButton
    if isinstance(question, ChoiceQuestion) and all(isinstance(q, DiceQuestion) for q in later):
        brief = 1 < len(question.options) <= 4 and sum(map(len, question.options)) <= 30
        if brief and (later or isinstance(earlier, FigureQuestion)):
            return ChoiceButtons
    return _CONTROLS[type(question)]
