"""Reading back a range that a spreadsheet has taken for a date, as it does `1-3`."""

import re
from datetime import date, timedelta

from narrator_desk.model.tables.roll_ranges import RollRange

# In English, and where they differ in the other languages that spreadsheets are often set to.
_NAMES = (
    "jan ene gen|feb fév fev|mar mär mrz mrt|apr avr abr|may mai mei mag|jun juin giu"
    "|jul juil lug|aug aoû ago|sep set|oct okt ott out|nov|dec dez déc dic"
)
_MONTHS = {name: n for n, names in enumerate(_NAMES.split("|"), 1) for name in names.split()}
_WORD, _GAP = r"(?P<word>[^\W\d]{3,9})\.?", r"\.?[-/ ]?"
_NUMBER, _TWO = r"(?P<number>\d\d?)", r"(?P<one>\d\d?)[-/.](?P<other>\d\d?)"
_DAY_FIRST = re.compile(rf"{_NUMBER}{_GAP}{_WORD}(?:[-/ ]\d{{2,4}})?")
_MONTH_FIRST = re.compile(rf"{_WORD}{_GAP}{_NUMBER}(?:,? \d{{4}})?")
_YEAR_FIRST = re.compile(rf"(?P<year>\d{{4}})[-/.]{_TWO}(?:[ t]00:00.*)?")
_YEAR_LAST = re.compile(rf"{_TWO}[-/.](?P<year>\d\d|\d{{4}})(?: 0?0:00.*)?")
_SERIAL = re.compile(r"[345]\d{4}")
_DAY_ZERO = date(1899, 12, 30)
_FEW = 100


def with_serials_as_dates(rolls: list[str]) -> list[str]:
    """Formatting such a cell as text turns its date into a count of days, such as 46390."""
    if len(rolls) > _FEW or any(re.search(r"\d{4}\D+\d{4}", roll) for roll in rolls):
        return rolls
    return [
        str(_DAY_ZERO + timedelta(int(roll))) if _SERIAL.fullmatch(roll) else roll for roll in rolls
    ]


def ranges_from_date(cell: str) -> list[RollRange]:
    """Each range that could have become this date. A range rises, so day and month may swap."""
    cell = cell.lower()
    pairs: list[tuple[int, int]] = []
    if found := _DAY_FIRST.fullmatch(cell) or _MONTH_FIRST.fullmatch(cell):
        month = _MONTHS.get(found["word"][:4]) or _MONTHS.get(found["word"][:3])
        pairs = [(month, int(found["number"]) or 100)] if month else []
    elif found := _YEAR_FIRST.fullmatch(cell) or _YEAR_LAST.fullmatch(cell):
        pairs = _of_date(*map(int, found.group("one", "other", "year")))
    return list(dict.fromkeys((min(pair), max(pair)) for pair in pairs))


def _of_date(one: int, other: int, year: int) -> list[tuple[int, int]]:
    """`4-50` has no day in it, so it becomes the first of April 1950."""
    month, end = max(one, other), year % 100 or 100
    as_month_and_year = [(month, end)] if min(one, other) == 1 and month <= 12 < end else []
    return as_month_and_year if 100 <= year <= 2000 else [(one, other), *as_month_and_year]
