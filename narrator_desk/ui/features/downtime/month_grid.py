"""A month as a grid of days, with what falls on each."""

import math
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign.downtime.agenda import AgendaItem, Sort
from narrator_desk.model import moons
from narrator_desk.model.calendar import DAY, Calendar
from narrator_desk.model.clock import Clock
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.icons import paint_icon
from narrator_desk.ui.kit.painting import CENTRE, draw_text, fill_rounded
from narrator_desk.ui.kit.theme import TextStyle, px

_HEADING, _LINE, _LEAST_HIGH = 22, 16, 42
_PLAIN_WEEK, _PLAIN_PAGE, _MOST_MOONS = 7, 4, 3
_ICONS = {
    Sort.REMINDER: "mdi6.bell",
    Sort.RESTOCKING: "mdi6.storefront",
    Sort.PROJECT: "mdi6.hammer",
    Sort.EVENING: "mdi6.dice-multiple",
}


def page_of(calendar: Calendar, day: int) -> range:
    """The days of its month, or of four weeks where there are no months."""
    date = calendar.date(day * DAY)
    if calendar.has_months:
        first = day - date.day + 1
        return range(first, first + calendar.days_in(date.year)[date.month])
    length = _PLAIN_PAGE * (len(calendar.weekdays) or _PLAIN_WEEK)
    first = day - (date.day - 1) % length
    return range(first, first + length)


class MonthGrid(QWidget):
    picked = Signal(object)
    """The number of a day."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Month")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.days, self.chosen, self._clock = range(1), 0, Clock()
        self.agenda: Mapping[int, Sequence[AgendaItem]] = {}

    def display(self, clock: Clock, day: int, agenda: Mapping[int, Sequence[AgendaItem]]) -> None:
        self._clock, self.chosen, self.agenda = clock, day, agenda
        self.days = page_of(clock.calendar, day)
        self.setMinimumHeight(self._top() + self._rows() * px(_LEAST_HIGH))
        self.update()

    def cell(self, day: int) -> QRect:
        row, column = divmod(day - self.days.start + self._blanks(), self._columns())
        wide = self.width() // self._columns()
        high = min((self.height() - self._top()) // self._rows(), px(120))
        return QRect(column * wide, self._top() + row * high, wide, high).adjusted(1, 1, -1, -1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        for day in (each for each in self.days if self.cell(each).contains(point)):
            self.picked.emit(day)
            break

    def keyPressEvent(self, event: QKeyEvent) -> None:
        week, key = self._columns(), Qt.Key
        steps: dict[int, int] = {
            key.Key_Left: -1,
            key.Key_Right: 1,
            key.Key_Up: -week,
            key.Key_Down: week,
        }
        steps |= {
            key.Key_PageUp: self.days.start - 1 - self.chosen,
            key.Key_PageDown: self.days.stop - self.chosen,
        }
        if event.key() in steps:
            self.picked.emit(self.chosen + steps[event.key()])
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            wide = self.width() // self._columns()
            for column, name in enumerate(self._weekdays()):
                box = QRect(column * wide, 0, wide, px(_HEADING))
                draw_text(painter, box, name, TextStyle.SMALL, theme.colours.dim, CENTRE)
            for day in (each for each in self.days if self.cell(each).intersects(event.rect())):
                self._paint_day(painter, day, self.cell(day))

    def _weekdays(self) -> Sequence[str]:
        """A festival has none."""
        calendar = self._clock.calendar
        return calendar.weekdays if calendar.weekday(self.days.start * DAY) else ()

    def _columns(self) -> int:
        return len(self._weekdays()) or _PLAIN_WEEK

    def _blanks(self) -> int:
        counted = self._clock.calendar.week_count(self.days.start * DAY)
        return counted % self._columns() if self._weekdays() else 0

    def _rows(self) -> int:
        return math.ceil((self._blanks() + len(self.days)) / self._columns())

    def _top(self) -> int:
        return px(_HEADING) if self._weekdays() else 0

    def _paint_day(self, painter: QPainter, day: int, box: QRect) -> None:
        colours, calendar, today = theme.colours, self._clock.calendar, self._clock.now // DAY
        ground = (
            colours.active if day == today else colours.field if day < today else colours.raised
        )
        rim = (colours.accent if self.hasFocus() else colours.dim) if day == self.chosen else ""
        fill_rounded(painter, box, ground, px(5), rim)
        line = QRect(box.x() + px(6), box.y() + px(3), box.width() - px(10), px(_LINE + 2))
        for moon in calendar.moons[: min(_MOST_MOONS, line.width() // px(34))]:
            disc = QRectF(line.right() - px(11), line.y() + px(3), px(11), px(11))
            _paint_moon(painter, disc, moons.phase(calendar, moon, day * DAY))
            line.adjust(0, 0, -px(14), 0)
        ink = colours.dim if day < today else colours.text
        rest = draw_text(painter, line, str(calendar.date(day * DAY).day), TextStyle.STRONG, ink)
        if day == today and rest.width() > px(34):
            draw_text(painter, rest, "today", TextStyle.SMALL, colours.accent_text)
        items = box.adjusted(px(5), px(_LINE + 6), -px(2), 0)
        _paint_items(painter, items, self.agenda.get(day, ()), ink)


def _paint_items(painter: QPainter, box: QRect, items: Sequence[AgendaItem], ink: str) -> None:
    room = max(box.height() // px(_LINE), 1)
    for number, item in enumerate(items[:room]):
        line = QRect(box.x(), box.y() + number * px(_LINE), box.width(), px(_LINE))
        icon = QRectF(line.x(), line.y() + px(3), px(10), px(10))
        paint_icon(painter, icon, _ICONS[item.sort], theme.colours.accent_text)
        left = len(items) - number
        text = f"{left} things" if number == room - 1 and left > 1 else item.text
        draw_text(painter, line.adjusted(px(14), 0, 0, 0), text, TextStyle.SMALL, ink)


def _paint_moon(painter: QPainter, disc: QRectF, phase: float) -> None:
    """The lit part lies between one limb and an ellipse that swings across to the other."""
    painter.setPen(QColor(theme.colours.faint))
    painter.setBrush(QColor(theme.DARK.field))
    painter.drawEllipse(disc)
    limb = -180 if phase < 0.5 else 180
    swing = math.cos(math.tau * phase)
    inset = disc.width() / 2 * (1 - abs(swing))
    lit = QPainterPath()
    lit.arcMoveTo(disc, 90)
    lit.arcTo(disc, 90, limb)
    lit.arcTo(disc.adjusted(inset, 0, -inset, 0), 270, -limb if swing > 0 else limb)
    painter.fillPath(lit, QColor(theme.GLYPH))
