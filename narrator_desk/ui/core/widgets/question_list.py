"""The questions that an edit has asked, each as a control."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QWidget

from narrator_desk.model.questions import (
    ChoiceQuestion,
    DiceQuestion,
    FigureQuestion,
    NumberQuestion,
    Question,
    TextQuestion,
    YesNoQuestion,
)
from narrator_desk.ui.core.widgets import question_controls
from narrator_desk.ui.core.widgets.dice_control import DiceControl
from narrator_desk.ui.kit.form import in_tab_order
from narrator_desk.ui.kit.layout import Flow

_DIALS: dict[type[Question], type[QWidget]] = {
    ChoiceQuestion: question_controls.ChoiceControl,
    NumberQuestion: question_controls.NumberControl,
    YesNoQuestion: question_controls.YesNoControl,
    TextQuestion: question_controls.TextControl,
    FigureQuestion: question_controls.FigureControl,
    DiceQuestion: DiceControl,
}


class QuestionList(QWidget):
    answered = Signal(str, object)
    """A question's key, and its new answer or `None`."""
    queried = Signal(object, object)
    """A figure's dial has been right-clicked: the dial, and its `FigureQuestion`."""

    def __init__(self) -> None:
        super().__init__()
        self._flow = Flow(gap=4)
        self.setLayout(self._flow)
        self.dials: dict[str, Any] = {}
        """Those on show, by the key of their question."""
        self._spare: list[Any] = []

    def load(self, asked: Sequence[Question]) -> None:
        """A dial stays with its question, so that it keeps the keyboard while it is typed in."""
        kinds = {question.key: _kind(asked, number) for number, question in enumerate(asked)}
        kept = {key: dial for key, dial in self.dials.items() if type(dial) is kinds.get(key)}
        self._spare += [dial for key, dial in self.dials.items() if key not in kept]
        before, self.dials = (
            self.dials,
            {key: kept.get(key) or self._dial(kinds[key]) for key in kinds},
        )
        for question in asked:
            dial = self.dials[question.key]
            (dial.focusProxy() or dial).setAccessibleName(question.label)
            dial.ask(question)
        throws = self.throws()
        for dial in throws:
            dial.histogram.setVisible(dial is throws[-1] and dial.histogram.has_bars())
        if list(before.values()) != list(self.dials.values()):
            self._flow.arrange(list(self.dials.values()))
            in_tab_order(self)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        for dial in self.dials.values():
            if isinstance(dial, question_controls.FigureControl) and dial.geometry().contains(
                event.pos()
            ):
                self.queried.emit(dial, dial.question)

    def await_words(self) -> None:
        """If a blank for words comes first, it takes the keys, which would else be shortcuts."""
        first = next(iter(self.dials.values()), None)
        if self.isVisible() and isinstance(first, question_controls.TextControl):
            first.setFocus()

    def throws(self) -> list[DiceControl]:
        return [dial for dial in self.dials.values() if isinstance(dial, DiceControl)]

    def _dial(self, kind: type[QWidget]) -> Any:
        dial: Any = next((dial for dial in self._spare if type(dial) is kind), None)
        if dial:
            self._spare.remove(dial)
        else:
            dial = kind()
            dial.edited.connect(partial(self._answer, dial))
        return dial

    def _answer(self, dial: QWidget, answer: object) -> None:
        for key in [key for key, shown in self.dials.items() if shown is dial]:
            self.answered.emit(key, answer)


def _kind(asked: Sequence[Question], number: int) -> type[QWidget]:
    """What decides the deed, just before the dice or after them, gets buttons."""
    question, later = asked[number], asked[number + 1 : number + 2]
    if (
        isinstance(question, YesNoQuestion)
        and number
        and isinstance(asked[number - 1], DiceQuestion)
    ):
        return question_controls.OfferControl
    if isinstance(question, ChoiceQuestion) and all(
        isinstance(each, DiceQuestion) for each in later
    ):
        brief = 1 < len(question.options) <= 4 and sum(map(len, question.options)) <= 30
        if brief and (later or (number and isinstance(asked[number - 1], FigureQuestion))):
            return question_controls.VerdictControl
    return _DIALS[type(question)]
