"""A pyqtgraph plot in the desk's theme. Only panes import it, since pyqtgraph is slow to load."""

from math import floor, log10
from typing import Any

import pyqtgraph as pg  # type: ignore[import-untyped]
from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from narrator_desk.model.wording import unicode_minus
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.layout import column
from narrator_desk.ui.kit.theme import TextStyle, px

__all__ = ["Plot", "pg"]

# Its clean-up reaches for widgets that Qt has already destroyed.
pg.setConfigOptions(exitCleanup=False)

_STEPS = (1, 2, 5)


class Plot(QWidget):
    """It stays where it is put: the mouse neither pans nor zooms it."""

    pointed = Signal(float)
    """Where along the bottom the mouse is."""

    def __init__(self, name: str, unit: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._unit = unit
        self._view: Any = pg.PlotWidget(background=theme.colours.pane, enableMenu=False)
        self._view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._view.setAntialiasing(True)
        self._view.wheelEvent = lambda event: event.ignore()
        self._view.scene().sigMouseMoved.connect(self._point)
        self._plot: Any = self._view.getPlotItem()
        self._plot.setMouseEnabled(False, False)
        self._plot.hideButtons()
        self._plot.disableAutoRange()
        for side in "left", "bottom":
            axis = self._plot.getAxis(side)
            axis.setPen(theme.colours.line)
            axis.setTextPen(theme.colours.dim)
            axis.setZValue(-1000)
            axis.setTickFont(theme.font(TextStyle.SMALL))
        self._plot.getAxis("bottom").setHeight(px(20))
        self._plot.showGrid(y=True, alpha=0.5)
        self.setMinimumSize(px(200), px(130))
        self._view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setLayout(column(self._view))

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def add(self, item: Any) -> Any:
        self._plot.addItem(item, ignoreBounds=True)
        return item

    def frame(self, left: float, right: float, top: float) -> None:
        self._plot.setRange(xRange=(left, right), yRange=(-top * 0.04, top * 1.06), padding=0)
        room = px(max(44, 16 + 8 * len(str(round(max(-left, right))))))
        across = [(n, unicode_minus(n)) for n in _ticks(left, right, max(self.width() // room, 4))]
        self._plot.getAxis("bottom").setTicks([across])
        places = 1 - floor(log10(top)) if 0 < top < 1 else 0
        heights = (n / 10**places for n in _ticks(0, top * 10**places, 5))
        up = [(height, f"{height:.{places}f}{self._unit}") for height in heights]
        self._plot.getAxis("left").setTicks([up])
        self._plot.getAxis("left").setWidth(px(38 + 7 * places))

    def _point(self, at: QPointF) -> None:
        self.pointed.emit(self._plot.getViewBox().mapSceneToView(at).x())


def _ticks(low: float, high: float, most: int) -> range:
    """Round whole numbers."""
    steps = (step * 10**power for power in range(20) for step in _STEPS)
    step = next(step for step in steps if (high - low) / step <= most)
    return range(-int(-low // step) * step, int(high // 1) + 1, step)
