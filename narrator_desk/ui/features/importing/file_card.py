"""One file in the import preview."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QProgressBar

from narrator_desk.model.questions import Answer
from narrator_desk.ui.core.widgets.question_list import QuestionList
from narrator_desk.ui.features.importing.import_job import ImportJob
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.labels import ElidedLabel, Label, hint
from narrator_desk.ui.kit.layout import column, row
from narrator_desk.ui.kit.theme import TextStyle


class FileCard(QFrame):
    answered = Signal()

    def __init__(self, arrival: ImportJob, leave_out: Callable[["FileCard"], object]) -> None:
        super().__init__()
        self.setObjectName("box")
        self.arrival = arrival
        self._name, self._file = (
            ElidedLabel(type=TextStyle.STRONG),
            ElidedLabel("", TextStyle.SMALL, "dim"),
        )
        self._bar = QProgressBar()
        self._bar.setTextVisible(False)
        self._bar.setAccessibleName(f"Reading {arrival.label}")
        self._brings, self._notices = Label(wrap=True), hint()
        self._trouble = Label(ink="bad", wrap=True)
        self._questions = QuestionList()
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
