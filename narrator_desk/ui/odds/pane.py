"""Exact odds: two things side by side, and the party's chances at a check."""

from itertools import accumulate

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from narrator_desk.forecast.spreads import Spread
from narrator_desk.model.questions import Bar
from narrator_desk.ui import theme
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.odds.grid import CheckGrid
from narrator_desk.ui.odds.plot import Plot, pg
from narrator_desk.ui.odds.subject import Subject
from narrator_desk.ui.panes.pane import Pane
from narrator_desk.ui.widgets.fields import Number, Segments
from narrator_desk.ui.widgets.layout import STRETCH, column, framed, row, scrolled
from narrator_desk.ui.widgets.text import Line
from narrator_desk.ui.widgets.timing import once

_COMPARE, _GRID = "Compare", "The party’s checks"
_READINGS = {"Exactly": False, "At least": True}
_TOO_THIN = 0.0005
"""So much of each tail is left off the plot, or exploding dice would squash it."""


class OddsPane(Pane):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.comparison = Comparison(desk)
        self.grid = desk.system.checks and CheckGrid(desk, desk.system.checks)
        self._page = _COMPARE
        layout = column((self.comparison, 1), gap=0)
        if self.grid:
            pages = Segments((_COMPARE, _GRID))
            pages.load(self._page)
            pages.edited.connect(self._turn_to)
            layout.insertLayout(0, row(pages, STRETCH, margin=8))
            layout.addWidget(self.grid, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        self.comparison.setVisible(self._page == _COMPARE)
        if self.grid:
            self.grid.setVisible(self._page == _GRID)
        (self.grid if self.grid and self._page == _GRID else self.comparison).refresh()

    def _turn_to(self, page: str) -> None:
        self._page = page
        self.refresh()


class Comparison(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.subjects = (
            Subject(desk, "A", theme.colours.party, "2d6"),
            Subject(desk, "B", theme.colours.accent, ""),
        )
        self._cumulative, self._fitting = False, once(self, self._fit)
        self.plot = Plot("The chance of each total", lambda chance: f"{chance}%")
        self._bars = [self.plot.add(pg.BarGraphItem(x=[], height=[], width=1)) for _ in range(2)]
        self.total, self.reading = Number(-999_999, 999_999, 76), Line()
        self.total.setAccessibleName("Total")
        self.total.load(7)
        self.total.edited.connect(lambda: self._read())
        self.plot.pointed.connect(lambda at: self.total.setValue(round(max(min(at, 1e6), -1e6))))
        readings = Segments(_READINGS)
        readings.load(self._cumulative)
        readings.edited.connect(self._set_cumulative)
        for subject in self.subjects:
            subject.changed.connect(self._draw)
        self._asking = scrolled(row(*((each, 1) for each in self.subjects), gap=16, margin=8))
        below = row(readings, self.total, (self.reading, 1))
        chart = framed(column((self.plot, 1), below, margin=8))
        self.setLayout(column((self._asking, 1), (chart, 1), gap=0))

    def refresh(self) -> None:
        for subject in self.subjects:
            subject.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """The controls take what they need, up to a half. The plot has the rest."""
        self._asking.setMaximumHeight(self._asking.widget().layout().heightForWidth(self.width()))

    def _set_cumulative(self, cumulative: bool) -> None:
        self._cumulative = cumulative
        self._draw()

    def _draw(self) -> None:
        shown = [self._heights(subject.spread) for subject in self.subjects]
        both = all(shown)
        width = 0.42 if both else 0.84
        for side, item, subject, heights in zip(
            (-1, 1), self._bars, self.subjects, shown, strict=True
        ):
            item.setVisible(bool(heights))
            if heights:
                across = [total + both * side * width / 2 for total in heights]
                up, ink = list(heights.values()), subject.ink
                item.setOpts(x=across, height=up, width=width, brush=ink, pen=pg.mkPen(ink))
        totals = [total for heights in shown for total in heights] or [0]
        top = max((height for heights in shown for height in heights.values()), default=100)
        self.plot.frame(min(totals) - 0.6, max(totals) + 0.6, max(top, 1))
        self._read()
        self._fitting.start()

    def _heights(self, spread: Spread) -> dict[int, float]:
        below = list(accumulate(bar.chance for bar in spread.bars))
        kept: list[tuple[Bar, float]] = [
            (bar, 1 - upto + bar.chance)
            for bar, upto in zip(spread.bars, below, strict=True)
            if upto > _TOO_THIN and 1 - upto + bar.chance > _TOO_THIN
        ]
        return {bar.total: 100 * (more if self._cumulative else bar.chance) for bar, more in kept}

    def _read(self) -> None:
        chance = Spread.at_least if self._cumulative else Spread.exactly
        readings = (
            f"{each.letter} {chance(each.spread, self.total.value()) * 100:.4g}%"
            for each in self.subjects
            if each.spread.bars
        )
        self.reading.setText("   ·   ".join(readings))
