"""Exact odds: two things side by side, and the party's chances at a check."""

from math import prod

import numpy as np
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from narrator_desk.dice.distribution import Distribution, Floats, Totals
from narrator_desk.model.creatures import party
from narrator_desk.model.wording import percent
from narrator_desk.rules.tactics import Checks
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.features.forecast.odds_input import OddsInput
from narrator_desk.ui.features.forecast.plot import Plot, pg
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.fields import Choice, Number, Segments
from narrator_desk.ui.kit.form import labelled
from narrator_desk.ui.kit.labels import ElidedLabel, caption, hint
from narrator_desk.ui.kit.layout import STRETCH, column, framed, row, scrolled
from narrator_desk.ui.kit.read_only_grid import Cell, ReadOnlyGrid
from narrator_desk.ui.kit.timers import single_shot

_COMPARE, _GRID = "Compare", "The party’s checks"
_READINGS = {"Exactly": False, "At least": True}
_MOST_BARS, _SCORES = 400, 11
_FURTHEST = 2_000_000_000
_TOO_THIN = 0.0005
"""So much of each tail is left off the plot, or exploding dice would squash it."""


class OddsPane(Pane):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.comparison = Comparison(desk)
        self.checks = desk.system.checks and CheckGrid(desk, desk.system.checks)
        self._page = _COMPARE
        layout = column((self.comparison, 1), gap=0)
        if self.checks:
            pages = Segments((_COMPARE, _GRID))
            pages.display(self._page)
            pages.edited.connect(self._show_page)
            layout.insertLayout(0, row(pages, STRETCH, margin=8))
            layout.addWidget(self.checks, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        self.comparison.setVisible(self._page == _COMPARE)
        if self.checks:
            self.checks.setVisible(self._page == _GRID)
        (self.checks if self.checks and self._page == _GRID else self.comparison).refresh()

    def _show_page(self, page: str) -> None:
        self._page = page
        self.refresh()


class Comparison(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.inputs = (
            OddsInput(desk, "A", theme.colours.party, "2d6"),
            OddsInput(desk, "B", theme.colours.accent, ""),
        )
        self._cumulative, self._fitting = False, single_shot(self, self._fit)
        self.plot = Plot("The chance of each total", "%")
        self._bars = [self.plot.add(pg.BarGraphItem(x=[], height=[], width=1)) for _ in range(2)]
        self.total, self.reading = Number(-_FURTHEST, _FURTHEST, 96, name="Total"), ElidedLabel()
        self.total.display(7)
        self.total.edited.connect(lambda: self._read())
        self.plot.pointed.connect(
            lambda at: self.total.setValue(round(np.clip(at, -_FURTHEST, _FURTHEST)))
        )
        readings = Segments(_READINGS)
        readings.display(self._cumulative)
        readings.edited.connect(self._set_cumulative)
        for each in self.inputs:
            each.changed.connect(self._draw)
        self._controls = scrolled(row(*((each, 1) for each in self.inputs), gap=16, margin=8))
        below = row(readings, self.total, (self.reading, 1))
        chart = framed(column((self.plot, 1), below, margin=8))
        self.setLayout(column((self._controls, 1), (chart, 1), gap=0))

    def refresh(self) -> None:
        for each in self.inputs:
            each.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """The controls take what they need, up to a half. The plot has the rest."""
        needed = self._controls.widget().layout().heightForWidth(self.width())
        self._controls.setMaximumHeight(needed)

    def _set_cumulative(self, cumulative: bool) -> None:
        self._cumulative = cumulative
        self._draw()

    def _draw(self) -> None:
        trimmed = [_Trimmed(e.distribution) if e.distribution else None for e in self.inputs]
        drawn = [one for one in trimmed if one]
        low = min((one.low for one in drawn), default=0)
        high = max((one.high for one in drawn), default=0)
        run = (high - low) // _MOST_BARS + 1
        both, top = len(drawn) > 1, 0.0
        width = run * (0.42 if both else 0.84)
        for side, item, each, one in zip((-1, 1), self._bars, self.inputs, trimmed, strict=True):
            item.setVisible(bool(one))
            if one:
                totals, up = one.bars(run, self._cumulative)
                across, ink, top = totals + both * side * width / 2, each.ink, max(top, up.max())
                item.setOpts(x=across, height=up, width=width, brush=ink, pen=pg.mkPen(ink))
        self.plot.frame(low - 0.6 * run, high + 0.6 * run, top or 100)
        self._read()
        self._fitting.start()

    def _read(self) -> None:
        chance = Distribution.at_least if self._cumulative else Distribution.exactly
        readings = (
            f"{each.letter} {chance(each.distribution, self.total.value()) * 100:.4g}%"
            for each in self.inputs
            if each.distribution
        )
        self.reading.setText("   ·   ".join(readings))


class _Trimmed:
    """A tally without its thin tails."""

    def __init__(self, distribution: Distribution) -> None:
        thick = (distribution.tails[:-1] > _TOO_THIN) & (1 - distribution.tails[1:] > _TOO_THIN)
        self._totals = distribution.totals[thick]
        self._chances, self._tails = distribution.chances[thick], distribution.tails[:-1][thick]
        self.low, self.high = int(self._totals[0]), int(self._totals[-1])

    def bars(self, run: int, cumulative: bool) -> tuple[Totals, Floats]:
        """One for each `run` of totals, as many percent tall as the likeliest of them."""
        _, firsts = np.unique((self._totals - self.low) // run, return_index=True)
        heights = np.maximum.reduceat(self._tails if cumulative else self._chances, firsts)
        return self._totals[firsts], 100 * heights


class CheckGrid(QWidget):
    """Each character's chance at each Challenge Score."""

    def __init__(self, desk: Desk, checks: Checks) -> None:
        super().__init__()
        self._desk, self._checks = desk, checks
        self.feat, self.note = Choice(), hint()
        self.grid = ReadOnlyGrid("Chances", inline=True)
        self.advantage, self.grace, self.first = Number(-9, 9), Number(0, 6), Number(0, 99)
        self.first.display(4)
        fields = self.feat, self.advantage, self.grace, self.first
        for field in fields:
            field.edited.connect(self.refresh)
        self._feat_word = caption("")
        feat = column(self._feat_word, self.feat, STRETCH, gap=2)
        asking = row(feat, *map(labelled, ("Advantage", "Grace", "From CS"), fields[1:]), STRETCH)
        page = column(asking, self.grid, self.note, STRETCH, margin=8)
        self.setLayout(column(scrolled(page)))

    def _offer_feats(self) -> str:
        """Those of the rules now in force. Returns the one that is chosen."""
        word, feats = self._checks.rolled(self._desk.documents)
        chosen = feats.get(self.feat.currentText()) or next(iter(feats.values()))
        self._feat_word.setText(word)
        self.feat.setAccessibleName(word)
        self.feat.options = feats
        self.feat.display(chosen)
        return chosen

    def refresh(self) -> None:
        documents, first = self._desk.documents, self.first.value()
        scores, feat = range(first, first + _SCORES), self._offer_feats()
        aids = self.advantage.value(), self.grace.value()
        rows = [
            (each.name, self._checks.chances(documents, each.id, feat, scores, *aids))
            for each in party(documents)
        ]
        counted = "Conditions and Fatigue are counted. Grace is spent whenever it would help."
        self.note.setText(counted if rows else "Nobody in the party is present.")
        if len(rows) > 1:
            columns = list(zip(*(chances for _, chances in rows), strict=True))
            rows.append(("Anyone", [1 - prod(1 - p for p in each) for each in columns]))
            rows.append(("Everyone", [prod(each) for each in columns]))
        entries = [[Cell(name), *(Cell(percent(p), heat=p) for p in each)] for name, each in rows]
        self.grid.display([f"CS {score}" for score in scores], entries)
