"""One file in the import preview."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QProgressBar

from narrator_desk.model.questions import Answer
from narrator_desk.ui.action.questions import Questions
from narrator_desk.ui.importing.arrival import Arrival
from narrator_desk.ui.theme import Type
from narrator_desk.ui.widgets.buttons import Button
from narrator_desk.ui.widgets.layout import column, row
from narrator_desk.ui.widgets.text import Label, Line, hint


class ArrivalCard(QFrame):
    answered = Signal()

    def __init__(self, arrival: Arrival, leave_out: Callable[["ArrivalCard"], object]) -> None:
        super().__init__()
        self.setObjectName("box")
        self.arrival = arrival
        self._name, self._file = Line(type=Type.STRONG), Line("", Type.SMALL, "dim")
        self._bar = QProgressBar()
        self._bar.setTextVisible(False)
        self._bar.setAccessibleName(f"Reading {arrival.label}")
        self._brings, self._notices = Label(wrap=True), hint()
        self._trouble = Label(ink="bad", wrap=True)
        self._questions = Questions()
        self._questions.answered.connect(self._answer)
        remove = Button("✕", lambda: leave_out(self), "flat", f"Leave out {arrival.label}")
        head = row(self._name, (self._file, 1), remove, gap=10)
        body = self._bar, self._trouble, self._brings, self._notices, self._questions
        self.setLayout(column(head, *body, gap=4, margin=9))

    def refresh(self) -> None:
        arrival, found = self.arrival, self.arrival.found
        usable = None if arrival.trouble else found
        self._name.setText(found.name if found else arrival.label)
        self._file.setText(arrival.label if found else "")
        self._bar.setVisible(arrival.waiting)
        self._trouble.put(arrival.trouble and f"Left out. {arrival.trouble}")
        self._brings.put("\n".join(usable.preview()) if usable else "")
        self._notices.put("\n".join(f"• {notice}" for notice in usable.notices) if usable else "")
        self._questions.load(arrival.asked)
        self._questions.setVisible(bool(arrival.asked))

    def show_progress(self) -> None:
        self._bar.setValue(round(self.arrival.progress * 100))

    def _answer(self, key: str, answer: Answer) -> None:
        self.arrival.given[key] = answer
        self.answered.emit()
