"""The forecast of the encounter at hand. It works only while it is in view."""

from PySide6.QtWidgets import QLayout, QStackedWidget

from narrator_desk.forecast.inputs import inputs_of
from narrator_desk.forecast.report import Report
from narrator_desk.forecast.sharpening import ROUGH_MARGIN, Forecast, Sharpener
from narrator_desk.forecast.worker_pool import WorkerPool
from narrator_desk.model.encounters import Encounter, current_encounter
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.core.worker_task import WorkerTask
from narrator_desk.ui.features.forecast.creatures_page import CreaturesPage
from narrator_desk.ui.features.forecast.replay_page import ReplayPage
from narrator_desk.ui.features.forecast.summary_page import SummaryPage
from narrator_desk.ui.features.forecast.tactics_page import TacticsPage
from narrator_desk.ui.features.forecast.tuning_page import TuningPage
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.empty_state import EmptyState
from narrator_desk.ui.kit.fields import Segments
from narrator_desk.ui.kit.labels import Label, hint
from narrator_desk.ui.kit.layout import STRETCH, column, framed, row, scrolled
from narrator_desk.ui.kit.theme import TextStyle, restyle
from narrator_desk.ui.kit.timers import single_shot

Page = SummaryPage | CreaturesPage | ReplayPage | TuningPage | TacticsPage

_DELAY_MS = 80
_PURPOSE = "The forecast plays an encounter hundreds of times, and says how it goes."


class ForecastPane(Pane):
    shows = (*Pane.shows, BattleMap)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._workers: WorkerPool | None = None
        self._delay = single_shot(self, self._update)
        self._in_view = self._finished = False
        self._known: Forecast | None = None
        self.report: Report | None = None
        self.forecasting = WorkerTask(self, self._show, self._fail)
        self.forecasting.finished.connect(self._finish)
        self.chance, self.margin = Label("", TextStyle.FIGURE), hint()
        self.sentence = Label("", TextStyle.STRONG, wrap=True)
        self.summary, self.creatures = SummaryPage(desk), CreaturesPage(desk.system)
        self.replay, self.tactics = ReplayPage(desk, self._worker_pool), TacticsPage(desk)
        self.tuning = TuningPage(desk, self._worker_pool, lambda: self._known)
        self.tuning.searching.connect(self._share_workers)
        self.again = Button("Try again", self.refresh)
        self.empty = EmptyState(_PURPOSE, self.again)
        self._body = framed(self._assemble())
        self.setLayout(column(self._body, self.empty))
        self.show_page(self.summary)

    def refresh(self) -> None:
        """Next turn's own frame has enough to do, and a run of edits needs only one restart."""
        self._delay.start(_DELAY_MS)

    def follow_view(self, in_view: bool) -> None:
        self._in_view = in_view
        if in_view:
            self._update()
        else:
            self._stop()

    def is_complete(self) -> bool:
        return not (self._delay.isActive() or self.forecasting.busy)

    def show_page(self, page: Page) -> None:
        self._page = page
        self._tabs.display(page)
        self._stack.setCurrentIndex(self._pages.index(page))
        if self.report:
            page.display(self.report)

    def _assemble(self) -> QLayout:
        self._pages: list[Page]
        self._pages = [self.summary, self.creatures, self.replay, self.tuning, self.tactics]
        titles = "Summary", "Creatures", "Replay", "Tuning", "Tactics"
        self._tabs = Segments(dict(zip(titles, self._pages, strict=True)))
        self._tabs.edited.connect(self.show_page)
        self._stack = QStackedWidget()
        for page in self._pages:
            self._stack.addWidget(scrolled(column(page)))
        head = row(self.chance, (column(self.sentence, self.margin, gap=0), 1), gap=14)
        return column(head, row(self._tabs, STRETCH), (self._stack, 1), gap=10, margin=10)

    def _update(self) -> None:
        if not (encounter := self._encounter()):
            self._show_empty("Put an encounter on the table, or open one in Prepare.")
            return
        self.captioned.emit(encounter.name)
        try:
            inputs = inputs_of(self.desk.documents, encounter.id)
        except Refusal as refusal:
            self._show_empty(str(refusal))
            return
        self.empty.show_if(False, self._body)
        if self._in_view and not (self._known and self._known.inputs == inputs):
            self._begin(Forecast(inputs))
        self._share_workers()
        if self._in_view:
            self.show_page(self._page)

    def _encounter(self) -> Encounter | None:
        desk = self.desk
        if desk.in_preparation:
            return desk.documents.find(desk.preparing, Encounter)
        return current_encounter(desk.documents)

    def _worker_pool(self) -> WorkerPool:
        self._workers = self._workers or WorkerPool()
        return self._workers

    def _begin(self, forecast: Forecast | None) -> None:
        """The old figures stay, dimmed, so that the pane does not flicker with every turn."""
        self.forecasting.drop()
        self._known, self.report, self._finished = forecast, None, False
        self._stack.setVisible(bool(self.chance.text()))  # Bare axes would mean nothing.
        self.tuning.dismiss()
        for label in self.chance, self.sentence:
            restyle(label, "ink", "dim")
        self.margin.setText("Playing the first fights…")

    def _share_workers(self) -> None:
        """Once it has a rough figure the forecast gives way to a tuning, and later goes on."""
        if self.tuning.task.busy and self.report and self.report.stats.is_within(ROUGH_MARGIN):
            self.forecasting.drop()
        elif self._known and self._in_view and not (self._finished or self.forecasting.busy):
            self.forecasting.stream(Sharpener(self._worker_pool(), self._known).rough_to_fine)

    def _stop(self) -> None:
        if self.tuning.task.busy:
            self.tuning.dismiss()
        self.forecasting.drop()
        self.replay.stop()
        if self._workers:
            self._workers.close()
            self._workers = None

    def _show_empty(self, reason: str) -> None:
        self._begin(None)
        self._stop()
        self.empty.words.setText(f"{_PURPOSE}\n{reason}")
        self.again.hide()
        self.empty.show_if(True, self._body)

    def _fail(self, reason: str) -> None:
        self._show_empty(reason)
        self.again.show()

    def _show(self, forecast: Forecast) -> None:
        self._known, self.report = forecast, (report := Report(forecast))
        for label, text in (self.chance, report.chance()), (self.sentence, report.sentence()):
            label.setText(text)
            restyle(label, "ink", "plain")
        self.margin.setText(report.margin() + (" · sharpening…" if self.forecasting.busy else ""))
        self._stack.show()
        self._page.display(report)
        if self.tuning.task.busy:
            self._share_workers()

    def _finish(self) -> None:
        self._finished = True
