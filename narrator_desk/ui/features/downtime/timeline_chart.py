"""The timeline: a lane for each character, and a bar in it for each project."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from narrator_desk.model.calendar import DAY
from narrator_desk.model.clock import Clock
from narrator_desk.model.documents import Document
from narrator_desk.model.projects import Project
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.item_list import ItemList
from narrator_desk.ui.kit.labels import tooltip
from narrator_desk.ui.kit.painting import RIGHT, draw_text, fill_rounded
from narrator_desk.ui.kit.theme import TextStyle, px

_STEPS = (1, 2, 7, 14, 30, 90, 180, 360, 1800)
"""The days from one mark of the axis to the next."""


class TimelineRow(Struct, frozen=True):
    """A character, or one of their projects."""

    subject: Document
    state: str
    date: str = ""
    span: tuple[int, int] | None = None
    troubled: bool = False

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.subject.name, self.state, self.date)))


class TimelineChart(ItemList[Document]):
    def __init__(self) -> None:
        super().__init__("Timeline")
        self.setUniformItemSizes(False)
        self.shown: Sequence[TimelineRow] = ()
        self.clock = Clock()
        self._first, self._last = 0, 1
        self.axis = _Axis(self)

    def draw(self, rows: Sequence[TimelineRow], clock: Clock) -> None:
        chosen, self.shown, self.clock = self.current(), rows, clock
        times = [time for row in rows for time in row.span or ()]
        self._first = min((*times, clock.now)) // DAY * DAY
        self._last = (max((*times, clock.now + 6 * DAY)) // DAY + 1) * DAY
        self.display([(str(row), "", row.subject) for row in rows])
        for number, row in enumerate(rows):
            self.item(number).setToolTip(tooltip(str(row)))
            if chosen and chosen.id == row.subject.id:
                self.setCurrentRow(number)
        self.axis.update()

    def track(self) -> tuple[int, int]:
        """The pixels between which time runs."""
        width = self.viewport().width()
        return min(width * 38 // 100, px(320)), width - min(width // 4, px(124))

    def x_of(self, time: int) -> int:
        left, right = self.track()
        return left + (right - left) * (time - self._first) // (self._last - self._first)

    def ticks(self) -> range:
        left, right = self.track()
        days = (self._last - self._first) / DAY * px(84) / max(right - left, 1)
        step = next((step for step in _STEPS if step >= days), round(days))
        return range(self._first, self._last, step * DAY)

    def row_height(self, number: int = 0) -> int:
        # Qt also measures the old rows while it clears them, and an error here would end the desk.
        rows = self.shown[number : number + 1]
        is_project = any(isinstance(row.subject, Project) for row in rows)
        return px(38 if is_project else 28)

    def _paint_row(self, painter: QPainter, number: int) -> None:
        colours = theme.colours
        row, box = self.shown[number], self.visualItemRect(self.item(number))
        if number == self.currentRow():
            painter.fillRect(box, QColor(colours.selected))
        elif not isinstance(row.subject, Project):
            painter.fillRect(box.adjusted(0, 1, 0, -1), QColor(colours.raised))
        line, ink = box.adjusted(px(8), 0, -px(8), 0), colours.bad if row.troubled else colours.dim
        if isinstance(row.subject, Project):
            self._paint_project(painter, line, row, row.subject, ink)
        else:
            line = draw_text(painter, line, row.subject.name, TextStyle.STRONG, colours.text)
            draw_text(painter, line, row.state, TextStyle.SMALL, ink)

    def _paint_project(
        self, painter: QPainter, box: QRect, row: TimelineRow, project: Project, ink: str
    ) -> None:
        colours = theme.colours
        left, right = self.track()
        for time in self.ticks():
            painter.fillRect(self.x_of(time), box.y(), 1, box.height(), QColor(colours.raised))
        if row.span:
            self._draw_bar(painter, box, row.span, project)
        now = self.x_of(self.clock.now)
        painter.fillRect(now, box.y(), max(px(1), 1), box.height(), QColor(colours.accent))
        name = QRect(box.x() + px(8), box.y() + px(2), left - box.x() - px(14), px(18))
        draw_text(painter, name, project.name, TextStyle.BODY, colours.text)
        state = name.translated(0, px(17))
        state.setRight(name.right() if row.span else right)
        draw_text(painter, state, row.state, TextStyle.SMALL, ink)
        date = box.adjusted(right - box.x() + px(4), 0, 0, 0)
        fits = painter.fontMetrics().horizontalAdvance(row.date) <= date.width()
        shown = row.date if fits else row.date.rpartition(",")[0]
        draw_text(painter, date, shown, TextStyle.SMALL, colours.text, RIGHT)

    def _draw_bar(
        self, painter: QPainter, box: QRect, span: tuple[int, int], project: Project
    ) -> None:
        start, end = map(self.x_of, span)
        bar = QRect(start, box.center().y() - px(6), max(end - start, px(6)), px(14))
        colours = theme.colours
        colour = colours.good if project.is_finished else colours.party
        done = QRect(bar.x(), bar.y(), round(bar.width() * project.fraction_done), bar.height())
        painter.save()
        fill_rounded(painter, bar, theme.faded(colour, 0.3), px(4))
        painter.setClipRect(done)
        fill_rounded(painter, bar, colour, px(4))
        painter.restore()


class _Axis(QWidget):
    def __init__(self, chart: TimelineChart) -> None:
        super().__init__()
        self._chart = chart
        self.setFixedHeight(px(20))

    def paintEvent(self, event: QPaintEvent) -> None:
        chart, dim = self._chart, theme.colours.dim
        with QPainter(self) as painter:
            whole = QRect(0, 0, chart.viewport().width() - px(8), self.height())
            room = draw_text(painter, whole, "Finishes", TextStyle.SMALL, dim, RIGHT)
            for time in chart.ticks():
                line = QRect(chart.x_of(time), 0, px(80), self.height())
                if line.right() < room.right():
                    date = chart.clock.calendar.short_date(time)
                    draw_text(painter, line, date, TextStyle.SMALL, dim)
