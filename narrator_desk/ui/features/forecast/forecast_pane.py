"""The forecast of the encounter at hand. It works only while it is in view."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLayout, QPlainTextEdit, QWidget

from narrator_desk.forecast import report
from narrator_desk.forecast.inputs import SIDES, ForecastInputs, inputs_of
from narrator_desk.forecast.report import Report
from narrator_desk.forecast.statistics import FightStatistics
from narrator_desk.forecast.worker_pool import WorkerPool
from narrator_desk.model.encounters import Encounter, Side, current_encounter
from narrator_desk.model.events import Emphasis, Event
from narrator_desk.refusal import Refusal
from narrator_desk.rules.system import RuleSystem
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.core.widgets.avatar import side_colour
from narrator_desk.ui.features.forecast.difficulty_tuner import Tuner
from narrator_desk.ui.features.forecast.plot import Plot, pg
from narrator_desk.ui.features.forecast.worker_task import WorkerTask
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.empty_state import EmptyState
from narrator_desk.ui.kit.fields import Segments
from narrator_desk.ui.kit.labels import Label, hint
from narrator_desk.ui.kit.layout import STRETCH, column, framed, row, scrolled
from narrator_desk.ui.kit.read_only_grid import Cell, ReadOnlyGrid
from narrator_desk.ui.kit.theme import TextStyle, px, restyle
from narrator_desk.ui.kit.timers import single_shot

FIGURES, _TACTICS = "Figures", "Tactics"
_LOGS = {"Typical fight": report.TYPICAL, "Bad fight": report.BAD}
_DELAY_MS = 80
_SHARES = (0.05, 0.25, 0.5, 0.75, 0.95)
_PURPOSE = "The forecast plays an encounter thousands of times, and says how it goes."


class ForecastPane(Pane):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._workers: WorkerPool | None = None
        self._delay = single_shot(self, self._update)
        self._in_view, self._page = False, FIGURES
        self._inputs: ForecastInputs | None = None
        self.report: Report | None = None
        self.forecasting = WorkerTask(self, self._show, self._fail)
        self.replaying = WorkerTask(self, self._show_log, self._fail)
        self.chance = Label("", TextStyle.FIGURE)
        self.sentence = Label("", TextStyle.STRONG, wrap=True)
        self.margin, self.unused, self.method = hint(), hint(), Label(ink="dim", wrap=True)
        self.grid = ReadOnlyGrid("How each fares", inline=True)
        self.chart = HealthChart(desk.system)
        self.tuner, self.log = Tuner(desk, self._worker_pool), QPlainTextEdit()
        self.log.setAccessibleName("The log of a forecast fight")
        self.log.setReadOnly(True)
        self.pages = Segments((FIGURES, *_LOGS, _TACTICS))
        self.pages.edited.connect(self.show_page)
        self.again = Button("Try again", self.refresh)
        self.empty = EmptyState(_PURPOSE, self.again)
        self._body = scrolled(self._assemble())
        self.setLayout(column(self._body, self.empty))
        self.show_page(FIGURES)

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

    def resizeEvent(self, event: QResizeEvent) -> None:
        across, way = self.width() >= max(px(640), 1.5 * self.height()), QBoxLayout.Direction
        self._figures.setDirection(way.LeftToRight if across else way.TopToBottom)

    def show_page(self, page: str) -> None:
        self._page = page
        self.pages.display(page)
        self._pages[FIGURES].setVisible(page == FIGURES)
        self._pages[_TACTICS].setVisible(page == _TACTICS)
        self.log.setVisible(page in _LOGS)
        self._replay()

    def _assemble(self) -> QLayout:
        words = column(self.sentence, self.margin, gap=0)
        self._figures = row(column(self.grid, STRETCH), (column((self.chart, 99), STRETCH), 1))
        self._pages = {
            FIGURES: framed(column(self.tuner, (self._figures, 1), self.unused, gap=8)),
            _TACTICS: framed(column(self.method, STRETCH)),
        }
        self.log.setMinimumHeight(px(200))
        pages = ((each, 1) for each in (*self._pages.values(), self.log))
        head = row(self.chance, (words, 1), gap=12)
        return column(head, row(self.pages, STRETCH), *pages, gap=8, margin=8)

    def _update(self) -> None:
        if not (encounter := self._encounter()):
            self._show_empty("Put an encounter on the table, or open one in Prepare.")
            return
        self.captioned.emit(encounter.name)
        try:
            situation = inputs_of(self.desk.documents, encounter.id)
        except Refusal as refusal:
            self._show_empty(str(refusal))
            return
        self.empty.show_if(False, self._body)
        if self._in_view and situation != self._inputs:
            self._begin(situation)

    def _encounter(self) -> Encounter | None:
        desk = self.desk
        if desk.in_preparation:
            return desk.documents.find(desk.preparing, Encounter)
        return current_encounter(desk.documents)

    def _worker_pool(self) -> WorkerPool:
        self._workers = self._workers or WorkerPool()
        return self._workers

    def _begin(self, situation: ForecastInputs) -> None:
        """The old figures stay, dimmed, so that the pane does not flicker with every turn."""
        self._inputs, self.report = situation, None
        self.tuner.set_inputs(situation)
        self.replaying.drop()
        for label in self.chance, self.sentence:
            restyle(label, "ink", "dim")
        self.margin.setText("Playing the first fights…")
        self.chart.setVisible(bool(self.chance.text()))  # Bare axes would mean nothing.
        self.method.setText("\n\n".join(report.assumptions(situation)))
        forecast = self._worker_pool().forecast
        self.forecasting.stream(partial(forecast, situation, report.FIGHTS, report.SEED))

    def _stop(self) -> None:
        """What was left unfinished is begun again when the pane is next in view."""
        if self.forecasting.busy or self.replaying.busy:
            self._inputs = None
        if self.tuner.task.busy:
            self.tuner.dismiss()
        self.forecasting.drop()
        self.replaying.drop()
        if self._workers:
            self._workers.close()
            self._workers = None

    def _show_empty(self, reason: str) -> None:
        self._stop()
        self._inputs = self.report = None
        self.tuner.set_inputs(None)
        self.empty.words.setText(f"{_PURPOSE}\n{reason}")
        self.again.hide()
        self.empty.show_if(True, self._body)

    def _fail(self, reason: str) -> None:
        self._show_empty(reason)
        self.again.show()

    def _show(self, record: FightStatistics) -> None:
        self.chart.show()
        assert self._inputs
        first, found = not self.report, Report(self._inputs, record)
        self.report = found
        for label, text in (self.chance, found.chance()), (self.sentence, found.sentence()):
            label.setText(text)
            restyle(label, "ink", "plain")
        sharpening = " · sharpening…" if record.fights < report.FIGHTS else ""
        self.margin.setText(f"{found.margin()} · {found.length()}{sharpening}")
        entries = [[Cell(e.name, _name_colour(e.side)), *map(Cell, e.cells)] for e in found.lines()]
        self.grid.display(found.headings(), entries)
        self.chart.display(record)
        unused = "; ".join(report.unused_by_owner(self._inputs, record))
        self.unused.set_or_hide(unused and f"Not used: {unused}.")
        if first or not sharpening:
            self._replay()

    def _replay(self) -> None:
        if self._page in _LOGS and self.report:
            workers, situation = self._worker_pool(), self.report.inputs
            number = self.report.stats.example(_LOGS[self._page])
            self.replaying.stream(lambda: [workers.log(situation, report.SEED, number)])

    def _show_log(self, events: list[Event]) -> None:
        """Each round is set apart. Whose turn it is can be told from what they do."""
        shown = (each for each in events if each.emphasis is not Emphasis.QUIET)
        lines = ("\n" * (each.emphasis is Emphasis.HEADING) + each.line() for each in shown)
        self.log.setPlainText("\n".join(lines).strip())


def _name_colour(side: Side | None) -> str:
    return "bad" if side is Side.ENEMY else "" if side else "dim"


class HealthChart(QWidget):
    """Each side's Health as the rounds go by, in bands."""

    def __init__(self, system: RuleSystem) -> None:
        super().__init__()
        title = f"{system.health_word} after each {system.round_word.lower()}"
        self.plot = Plot(title)
        self.plot.setMinimumHeight(px(160))
        self.setMaximumHeight(px(620))
        self._curves = {side: self._draw(side) for side in SIDES}
        key = "The party’s line is solid and the enemy’s dashed. The bands hold half of the fights"
        self.setLayout(column((self.plot, 1), hint(f"{title}. {key}, and 9 in 10."), gap=2))

    def display(self, record: FightStatistics) -> None:
        (rounds,) = record.rounds(0.95)
        top = 1
        for side, curves in self._curves.items():
            bands = record.bands(side, rounds, _SHARES)
            top = max(top, *map(max, bands))
            for curve, heights in zip(curves, zip(*bands, strict=True), strict=True):
                curve.setData(list(range(rounds + 1)), list(heights))
        self.plot.frame(-rounds * 0.02, rounds * 1.03, top)

    def _draw(self, side: Side) -> list[pg.PlotCurveItem]:
        ink = side_colour(side)
        line = Qt.PenStyle.SolidLine if side is Side.PARTY else Qt.PenStyle.DashLine
        least, low, middle, high, most = curves = [pg.PlotCurveItem() for _ in _SHARES]
        middle.setPen(pg.mkPen(ink, width=px(2), style=line))
        for edges in (least, most), (low, high):
            self.plot.add(pg.FillBetweenItem(*edges, brush=theme.faded(ink, 0.17)))
        self.plot.add(middle)
        return curves
