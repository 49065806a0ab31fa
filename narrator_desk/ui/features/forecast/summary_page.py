"""What the forecast has found, beside a map of where creatures fall."""

from collections import Counter

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from narrator_desk.forecast.inputs import ForecastInputs
from narrator_desk.forecast.report import WHAT_MATTERS, Report
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model.encounters import Side
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.features.forecast.fight_map import FightMap
from narrator_desk.ui.features.forecast.tactics_page import StartingDistance
from narrator_desk.ui.kit.fields import Segments
from narrator_desk.ui.kit.labels import Label, caption
from narrator_desk.ui.kit.layout import STRETCH, column, framed, row
from narrator_desk.ui.kit.theme import faded
from narrator_desk.ui.kit.widget_pool import WidgetPool

_WHOSE = {"Where the party falls": Side.PARTY, "Where enemies fall": Side.ENEMY}
_OFTEN = 0.25
"""The share of fights that a tile needs for the largest spot."""
_RARE = 0.08
"""Beside the commonest tile. The view is not widened for one that is rarer."""


class SummaryPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._report: Report | None = None
        self._inputs: ForecastInputs | None = None
        self._side = Side.PARTY
        self.falls = Counter[Tile]()
        self.map = FightMap(desk, "Where creatures fall", self._paint_falls)
        self.distance, whose = StartingDistance(desk), Segments(_WHOSE, "snug")
        whose.display(self._side)
        whose.edited.connect(self._choose)
        self._findings = WidgetPool(listed := column(gap=12), lambda _: _Finding())
        place = column(self.distance, (self.map, 1), row(whose, STRETCH))
        self.setLayout(row((framed(column(listed, STRETCH)), 4), (place, 6), gap=14))

    def display(self, report: Report) -> None:
        self._report, inputs = report, report.inputs
        pending = {} if report.forecast.compared else {WHAT_MATTERS: "Still to be worked out…"}
        found = [each for each in (report.findings() | pending).items() if each[1]]
        for finding, (heading, words) in self._findings.paired(found):
            finding.heading.setText(heading)
            finding.words.setText(words)
        old, self._inputs = self._inputs, inputs
        if inputs is not old:
            self.map.display(inputs.index(), inputs.map)
            self.distance.display(inputs)
        ours, self.falls = {each.id for each in inputs.side(self._side)}, Counter()
        for (id, tile), count in report.stats.fall_tiles.items():
            if id in ours:
                self.falls[tile] += count
        most = max(self.falls.values(), default=0)
        common = (Box(*tile) for tile, count in self.falls.items() if count >= _RARE * most)
        place = inputs.encounter, inputs.map, inputs.apart
        self.map.keep_in_view(common, not old or place != (old.encounter, old.map, old.apart))

    def _choose(self, side: Side) -> None:
        self._side = side
        if self._report:
            self.display(self._report)

    def _paint_falls(self, painter: QPainter, camera: Camera) -> None:
        """The largest spot is a little wider than a token, so that it shows round one."""
        fights = self._report.stats.fights if self._report else 1
        most = max([_OFTEN * fights, *self.falls.values()])
        for tile, count in self.falls.most_common():
            share = count / most
            radius = camera.scale * (0.08 + 0.6 * share**0.5)
            painter.setPen(pen(faded(palette.CHALK, 0.4 + 0.5 * share), 1))
            painter.setBrush(faded(palette.FALLS, 0.55 + 0.3 * share))
            painter.drawEllipse(camera.pixel(Box(*tile).centre), radius, radius)


class _Finding(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.heading, self.words = caption(), Label(wrap=True)
        self.setLayout(column(self.heading, self.words, gap=1))
