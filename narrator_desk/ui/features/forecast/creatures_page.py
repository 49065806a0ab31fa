"""How each creature fares, each side's Health by the round, and what was never used."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from narrator_desk.forecast.inputs import SIDES
from narrator_desk.forecast.report import Report, unused_by_owner
from narrator_desk.forecast.statistics import FightStatistics
from narrator_desk.model.encounters import Side
from narrator_desk.rules.system import RuleSystem
from narrator_desk.ui.core.widgets.avatar import side_colour
from narrator_desk.ui.features.forecast.plot import Plot, pg
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.labels import Label, hint
from narrator_desk.ui.kit.layout import STRETCH, column, row
from narrator_desk.ui.kit.read_only_grid import Cell, ReadOnlyGrid
from narrator_desk.ui.kit.theme import px

_SHARES = (0.05, 0.25, 0.5, 0.75, 0.95)


class CreaturesPage(QWidget):
    def __init__(self, system: RuleSystem) -> None:
        super().__init__()
        self.grid, self.unused = ReadOnlyGrid("How each fares", inline=True), Label(wrap=True)
        self.chart = HealthChart(system)
        words = column(self.grid, self.unused, STRETCH, gap=10)
        self._both = row(words, (column((self.chart, 99), STRETCH), 1), gap=10)
        self.setLayout(self._both)

    def display(self, report: Report) -> None:
        rows = [[Cell(e.name, _name_colour(e.side)), *map(Cell, e.cells)] for e in report.lines()]
        self.grid.display(report.headings(), rows)
        self.chart.display(report.stats)
        unused = "; ".join(unused_by_owner(report.inputs, report.stats))
        self.unused.set_or_hide(unused and f"Never used: {unused}.")

    def resizeEvent(self, event: QResizeEvent) -> None:
        across, way = self.width() >= px(680), QBoxLayout.Direction
        self._both.setDirection(way.LeftToRight if across else way.TopToBottom)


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
