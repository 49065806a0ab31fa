"""Asking for a chance, and applying what the search proposes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from narrator_desk.forecast.difficulty_tuning import WIN_CHANCES, TuneBy, TuningResult, tune
from narrator_desk.forecast.inputs import ForecastInputs
from narrator_desk.forecast.report import SEED
from narrator_desk.forecast.worker_pool import WorkerPool
from narrator_desk.model.wording import percent
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.features.forecast.worker_task import WorkerTask
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Choice, Number
from narrator_desk.ui.kit.labels import Label
from narrator_desk.ui.kit.layout import Flow, column, framed, row


class Tuner(QWidget):
    def __init__(self, desk: Desk, workers: Callable[[], WorkerPool]) -> None:
        super().__init__()
        self._desk, self._workers = desk, workers
        self._inputs: ForecastInputs | None = None
        self.result: TuningResult | None = None
        self._wanted = 0.0
        self.task = WorkerTask(self, self._show, self._show_text)
        self._options = {f"by {desk.system.health_word}": TuneBy.HEALTH, "by number": TuneBy.NUMBER}
        self.tune_by = Choice(self._options, "What to change")
        self.chance = Number(1, 99, 64, "Chance of victory")
        self.tune_by.display(TuneBy.HEALTH)
        self.chance.setSuffix("%")
        self.chance.display(50)
        self.words, self.apply = Label(wrap=True), Button("Apply", self._apply, "primary")
        offer = row((self.words, 1), self.apply, Button("Cancel", self.dismiss), margin=8)
        self.box = framed(offer, "box")
        self.box.hide()
        aims = (
            Button(key.label, partial(self.aim, chance), hint=f"The party wins {percent(chance)}")
            for key, chance in WIN_CHANCES.items()
        )
        own = Button("This chance", lambda: self.aim(self.chance.value() / 100))
        asking = framed(row(Label("Make it", ink="dim"), *aims, gap=4))
        choices = Flow(asking, framed(row(own, self.chance, gap=4)), self.tune_by)
        self.setLayout(column(choices, self.box))

    def set_inputs(self, situation: ForecastInputs | None) -> None:
        """A result holds only for the fight that it was worked out for."""
        self._inputs = situation
        self.dismiss()

    def aim(self, wanted: float) -> None:
        if self._inputs:
            self._show_text(f"Looking for {percent(wanted)}…")
            tune_by = self._options[self.tune_by.currentText()]
            self._wanted = wanted
            self.task.stream(partial(tune, self._workers(), self._inputs, tune_by, wanted, SEED))

    def dismiss(self) -> None:
        self.task.drop()
        self.result = None
        self.box.hide()

    def _show(self, found: int | TuningResult) -> None:
        if isinstance(found, int):
            self._show_text(f"Looking for {percent(self._wanted)}: trying {found}…")
        else:
            self._show_text(" ".join(found.summary(self._desk.documents)))
            self.result = found
            self.apply.setVisible(found.value != found.tuning.now)

    def _show_text(self, words: str) -> None:
        self.result = None
        self.words.setText(words)
        self.apply.hide()
        self.box.show()

    def _apply(self) -> None:
        if result := self.result:
            self.dismiss()
            self._desk.do("Tune the encounter", result.edit)
