"""Asking for a chance, applying what is proposed, and the single changes that were tried."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from narrator_desk.forecast.difficulty_tuning import (
    PLAYABLE_ROUNDS,
    WIN_CHANCES,
    Goal,
    Proposal,
    TuneBy,
)
from narrator_desk.forecast.report import Report
from narrator_desk.forecast.sharpening import ROUGH_MARGIN, Forecast
from narrator_desk.forecast.tuning_search import tune
from narrator_desk.forecast.worker_pool import WorkerPool
from narrator_desk.model.wording import percent
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.worker_task import WorkerTask
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Choice, Number
from narrator_desk.ui.kit.labels import Label, caption, hint
from narrator_desk.ui.kit.layout import STRETCH, Flow, column, framed, row
from narrator_desk.ui.kit.read_only_grid import Cell, ReadOnlyGrid
from narrator_desk.ui.kit.theme import TextStyle


class TuningPage(QWidget):
    searching = Signal()
    """A search has begun or ended."""

    def __init__(
        self, desk: Desk, workers: Callable[[], WorkerPool], known: Callable[[], Forecast | None]
    ) -> None:
        super().__init__()
        self._desk, self._workers, self._known = desk, workers, known
        self.proposal: Proposal | None = None
        self.task = WorkerTask(self, self._show, self._show_text)
        self.task.ended.connect(self.searching)
        self.change, self.result = Label("", TextStyle.STRONG, wrap=True), Label(wrap=True)
        self.book, self.apply = hint(), Button("Apply", self._apply, "primary")
        words = column(self.change, self.result, self.book, gap=2)
        offer = row((words, 1), self.apply, Button("Cancel", self.dismiss), margin=10)
        self.box = framed(offer, "box")
        self.box.hide()
        self.variations = ReadOnlyGrid("One change at a time", inline=True)
        self.variations.widest_name = 340
        self._tried = framed(column(caption("One change at a time"), self.variations, gap=0))
        self._tried.hide()
        self.setLayout(column(*self._controls(), self.box, self._tried, STRETCH, gap=10))

    def display(self, report: Report) -> None:
        rows = [[Cell(each.name), *map(Cell, each.cells)] for each in report.variations()]
        self.variations.display(report.variation_headings(), rows)
        self._tried.setVisible(len(rows) > 1)

    def aim(self, wanted: float) -> None:
        if known := self._known():
            self._show_text(f"Looking for {percent(wanted)}…")
            goal = Goal(wanted, self.tune_by.value(), self.longest.value())
            self.task.stream(partial(tune, self._workers(), known, goal))
            self.searching.emit()

    def dismiss(self) -> None:
        self.task.drop()
        self.proposal = None
        self.box.hide()
        self.searching.emit()

    def _controls(self) -> tuple[Flow, Flow]:
        health, rounds = self._desk.system.health_word, f"{self._desk.system.round_word.lower()}s"
        ways = f"{health}, then number", f"{health} only", "Number only"
        self.tune_by = Choice(dict(zip(ways, TuneBy, strict=True)), "What to change")
        self.tune_by.display(TuneBy.EITHER)
        self.chance = Number(1, 99, 72, "Chance of victory")
        self.chance.setSuffix("%")
        self.chance.display(50)
        self.longest = Number(1, 99, name=f"Most {rounds}")
        self.longest.display(PLAYABLE_ROUNDS)
        aims = (
            Button(key.label, partial(self.aim, chance), hint=f"The party wins {percent(chance)}")
            for key, chance in WIN_CHANCES.items()
        )
        own = Button("This chance", lambda: self.aim(self.chance.value() / 100))
        asking = row(Label("Make it", ink="dim"), *aims), row(own, self.chance)
        length = row(Label("in at most", ink="dim"), self.longest, Label(rounds, ink="dim"))
        how = row(Label("Change", ink="dim"), self.tune_by), length
        return Flow(*map(framed, asking), gap=12), Flow(*map(framed, how), gap=12)

    def _show(self, found: Proposal) -> None:
        change, result, book = found.summary(self._desk.documents)
        near = found.reached and found.stats.margin <= ROUGH_MARGIN
        if found.final or near:
            self._show_text(change, result, book if found.final else "Sharpening…")
            self.proposal = found
            self.apply.setVisible(found.setting != found.tuning.now)
        else:
            trying = "the fight as it is." if found.setting == found.tuning.now else change
            self._show_text(f"Looking for {percent(found.goal.chance)}…", f"Trying {trying}")

    def _show_text(self, change: str, result: str = "", book: str = "") -> None:
        self.proposal = None
        for label, words in (self.change, change), (self.result, result), (self.book, book):
            label.set_or_hide(words)
        self.apply.hide()
        self.box.show()

    def _apply(self) -> None:
        if proposal := self.proposal:
            self.dismiss()
            self._desk.do("Tune the encounter", proposal.edit)
