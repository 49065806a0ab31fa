"""Editors of a date, and of a date with a time of day, in the campaign's calendar."""

import re

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from narrator_desk import limits
from narrator_desk.model.calendar import DAY, HOUR, MINUTE, Calendar, Date, time_of_day
from narrator_desk.model.clock import clock_of
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.fields import Choice, Number, ParsedText
from narrator_desk.ui.kit.form import Form, labelled
from narrator_desk.ui.kit.layout import row
from narrator_desk.ui.kit.theme import px

_TIME = re.compile(r"([01]?[0-9]|2[0-3])(?:[:.]([0-5][0-9]))? ?(?:([ap])m?)?")


def month_choice(desk: Desk) -> Choice:
    def months() -> dict[str, object]:
        return {f"{n + 1}. {month.name}": n for n, month in enumerate(_calendar(desk).months)}

    return Choice(months, name="Month")


def year_field() -> Number:
    return Number(-limits.YEAR, limits.YEAR, width=84)


def date_form(desk: Desk, whose: str) -> Form:
    form, day = Form(), Number(1, 9_999_999)
    fields = (
        form.field("Month", month_choice(desk), "month"),
        form.field("Year", year_field(), "year"),
    )
    dated = (form.when(each, lambda _: _calendar(desk).has_months) for each in fields)
    form.with_row(form.field("Day", day, "day"), *dated)
    day.setAccessibleName(f"{whose} day")
    return form


class DateTimeField(QWidget):
    """Edits a time."""

    edited = Signal(object)
    dated = Signal(object)
    timed = Signal(object)

    def __init__(self, desk: Desk, whose: str) -> None:
        super().__init__()
        self._desk, self._time = desk, 0
        self._date, self._hour = date_form(desk, whose), ParsedText(_read_time, time_of_day)
        self._hour.setFixedWidth(px(64))
        self.setLayout(row(self._date, labelled("Time", self._hour)))
        self._date.edited.connect(self._on_date)
        self._hour.edited.connect(self._on_hour)

    def display(self, value: int) -> None:
        self._time = value
        self._date.display(_calendar(self._desk).date(value))
        self._hour.display(value % DAY)

    def _on_date(self, date: Date) -> None:
        self.edited.emit(_calendar(self._desk).midnight(date) + self._time % DAY)
        self.dated.emit(date)

    def _on_hour(self, seconds: int) -> None:
        time = self._time // DAY * DAY + seconds
        self.edited.emit(time)
        self.timed.emit(time)


def _calendar(desk: Desk) -> Calendar:
    return clock_of(desk.documents).calendar


def _read_time(text: str) -> int:
    found = _TIME.fullmatch(text.strip().lower())
    if not found:
        raise Refusal("Type a time, such as 21:40 or 9 pm.")
    hour = int(found[1]) % 12 + 12 * (found[3] == "p") if found[3] else int(found[1])
    return hour * HOUR + int(found[2] or 0) * MINUTE
