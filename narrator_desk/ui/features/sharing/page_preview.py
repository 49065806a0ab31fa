"""The pages as they will print. Only those in view are drawn."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from narrator_desk.ui.drawing.paper.pages import PrintedPage
from narrator_desk.ui.kit import theme

_GAP, _LARGEST = 16, 1.0


class PagePreview(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.pages: Sequence[PrintedPage] = ()
        self._scale = 1.0
        self._tops = [0.0]
        self._drawn: dict[int, QImage] = {}

    def display(self, pages: Sequence[PrintedPage]) -> None:
        self.pages = pages
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        view, scrolled = self.viewport(), self.verticalScrollBar().value()
        first = max(bisect(self._tops, scrolled) - 1, 0)
        last = min(bisect(self._tops, scrolled + view.height()), len(self.pages))
        self._drawn = {n: self._drawn.get(n) or self._picture(n) for n in range(first, last)}
        with QPainter(view) as painter:
            painter.fillRect(view.rect(), QColor(theme.colours.line))
            for number, image in self._drawn.items():
                left = (view.width() - image.deviceIndependentSize().width()) // 2
                painter.drawImage(QPointF(left, round(self._tops[number]) - scrolled), image)

    def _picture(self, number: int) -> QImage:
        image = self.pages[number].picture(self._scale * self.devicePixelRatioF())
        image.setDevicePixelRatio(self.devicePixelRatioF())
        return image

    def _lay_out(self) -> None:
        view, sizes = self.viewport(), [page.size for page in self.pages]
        widest = max((size.width() for size in sizes), default=1)
        self._scale = min(max(view.width() - 2 * _GAP, 50) / widest, _LARGEST)
        heights = (size.height() * self._scale + _GAP for size in sizes)
        self._tops, self._drawn = list(accumulate(heights, initial=_GAP)), {}
        bar = self.verticalScrollBar()
        bar.setRange(0, max(round(self._tops[-1]) - view.height(), 0))
        bar.setPageStep(view.height())
        bar.setSingleStep(40)
        view.update()
