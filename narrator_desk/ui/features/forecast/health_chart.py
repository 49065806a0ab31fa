"""Each side's Health as the rounds go by, in bands."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from narrator_desk.forecast.inputs import SIDES
from narrator_desk.forecast.statistics import FightStatistics
from narrator_desk.model.encounters import Side
from narrator_desk.rules.system import RuleSystem
from narrator_desk.ui.core.widgets.avatar import side_colour
from narrator_desk.ui.features.forecast.plot import Plot, pg
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.labels import hint
from narrator_desk.ui.kit.layout import column
from narrator_desk.ui.kit.theme import px

_SHARES = (0.05, 0.25, 0.5, 0.75, 0.95)


class HealthChart(QWidget):
    def __init__(self, system: RuleSystem) -> None:
        super().__init__()
        title = f"{system.health_word} after each {system.round_word.lower()}"
        self.plot = Plot(title)
        self.plot.setMinimumHeight(px(160))
        self.setMaximumHeight(px(620))
        self._curves = {side: self._draw(side) for side in SIDES}
        key = "The party’s line is solid and the enemy’s dashed. The bands hold half of the fights"
        self.setLayout(column((self.plot, 1), hint(f"{title}. {key}, and 9 in 10."), gap=2))

    def load(self, record: FightStatistics) -> None:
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
