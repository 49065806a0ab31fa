"""What the columns of a table are for, judged by their headings and what is under them."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise
from math import lcm
from operator import itemgetter

from narrator_desk.exchange.tables import dice_detection
from narrator_desk.exchange.tables.ranges_from_dates import ranges_from_date
from narrator_desk.model.tables.roll_ranges import RollRange, read_range
from narrator_desk.model.tables.secret_text import BETWEEN_CELLS, secret
from narrator_desk.model.tables.table import Table

Cells = list[str]
Lines = Sequence[int]
"""Where each row is in its file, from 1."""
CellRows = Sequence[Sequence[str]]
SAMPLE = 60
"""How many rows are enough to judge a column by."""
_ROLL = re.compile(r"(?i)#|no\.?|(?:di[c]?e )?rolls?|die|dice|ranges?|number|total|d\w?")
_LOW, _HIGH = (re.compile(f"(?i){words}") for words in ("min|low|from", "max|high|to"))
_WEIGHT = re.compile(r"(?i)weights?|chance|odds|frequency|probability|%")
_HEADING = re.compile(
    r"(?i)(?:name|result|item|text|entry|event|encounter|description|outcome|effect|type|loot)s?"
)
_COLUMN_NAME = re.compile(
    r"(?i)(?:who|what|where|when|why|how|trade|job|occupation|role|quirk|trait|goal|motive|secret"
    r"|note|remark|comment|detail|region|terrain|place|location|creature|monster|npc|rumou?r"
    r"|weather|treasure|reward|price|cost|worth|value|size|rank|level|kind|category|rarity|title"
    r"|quantity|amount|appearance|personality|species|race|theme|source|surname)s?"
)
"""Words that could be results too, unless a whole line is made of them."""
_OUTCOME = re.compile(r"(?i)(?:result|event|encounter|outcome|entry|text)s?")
_SHARE = re.compile(r"(?i)(\d{1,6}(?:[.,]\d{1,20})?(?:e[-+]?0?\d)?)\s?%?")
_LIKELIHOODS = "chance", "odds", "probability"
_DASHES = {"", "-", "–", "—", "to"}
_NO = "", "no", "false", "0"


class HiddenCell(str):
    """A cell that its file does not show. It counts like any other, but as words it is secret."""

    __slots__ = ()


def is_roll(cell: str) -> bool:
    return bool(read_range(cell) or ranges_from_date(cell))


def is_heading(cell: str) -> bool:
    return any(words.fullmatch(cell) for words in (_HEADING, _WEIGHT, _ROLL))


def are_headings(cells: Sequence[str]) -> bool:
    """`First name` and `Cost (gp)` are known by their last word outside the brackets."""
    phrases = [cell.partition("(")[0].split() for cell in cells]
    return len(cells) > 1 and all(
        0 < len(words) < 3 and (is_heading(words[-1]) or _COLUMN_NAME.fullmatch(words[-1]))
        for words in phrases
    )


def is_roll_heading(heading: str) -> bool:
    return bool(dice_detection.DICE.search(heading) or re.fullmatch(r"(?i)roll|range", heading))


def are_rolls(cells: Sequence[str]) -> bool:
    return _mostly(is_roll, cells)


def _mostly(test: Callable[[str], bool], cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return sum(map(test, filled)) * 2 > len(filled)


def _is_number(cell: str) -> bool:
    return is_roll(cell) or bool(_SHARE.fullmatch(cell))


def is_sideways(rows: CellRows) -> bool:
    top = rows[0]
    return (
        len(rows) > 1
        and len(top) > 2
        and all(map(is_roll, top[1:]))
        and not any(is_roll(cells[0]) for cells in rows[1:SAMPLE])
    )


def is_header(rows: CellRows, sure: bool) -> bool:
    top, body = rows[0], rows[1:SAMPLE]
    if not body:
        heads = sure or dice_detection.DICE.fullmatch(top[0]) or are_headings(top)
        return bool(heads) and not is_roll(top[0])
    if len(top) > 1 and is_roll(top[0]):
        return False
    if sure or _HEADING.fullmatch(top[0]) or dice_detection.DICE.fullmatch(top[0]):
        return True
    if len(top) == 1:
        return _is_title_of_list(rows)
    words_over_numbers = (
        cell and not _is_number(cell) and _mostly(_is_number, _column(body, n))
        for n, cell in enumerate(top)
    )
    return any(words_over_numbers) or any(map(_HEADING.fullmatch, top)) or are_headings(top)


def _is_title_of_list(rows: CellRows) -> bool:
    """Whether the first of some single cells names dice or ends in a colon, as the rest do not."""
    first = rows[0][0]
    plain_list = not any(dice_detection.DICE.match(cells[0]) for cells in rows[1:SAMPLE])
    titled = dice_detection.DICE.match(first) or re.search(r"(?i)(?::|\(\d*d\d+\))$", first)
    # `1d4 wolves` is a result, unless there is a row for each side of the die.
    counts = re.match(r"\d+d(\d+) [a-z]", first)
    return bool(titled) and plain_list and not (counts and int(counts[1]) != len(rows) - 1)


class ColumnRoles:
    def __init__(self, header: Sequence[str], rows: CellRows) -> None:
        self._header, self._sample = header, rows[:SAMPLE]
        self._width = max(len(header), max(map(len, rows), default=0))
        self.lethal = next((n for n, cell in enumerate(header) if cell.lower() == "lethal"), None)
        self.weight = self._find_weight()
        self.roll = self._find_roll() if self.weight is None and self._width > 1 else None
        self._high = self._find_high() if self.weight is None else None
        if self._high:
            self.roll = 0
        heading = header[self.roll or 0] if len(header) > (self.roll or 0) else ""
        self.dice = list(dice_detection.named_in(heading))
        repeated = self.roll == 0 and heading and heading in header[2:]
        self._period = header.index(heading, 2) if repeated else 0

    def restacked(self, rows: list[Cells], lines: Lines) -> tuple[list[Cells], Lines]:
        """A long table that is printed in several columns, put back into one."""
        if not self._period:
            return rows, lines
        parts = [
            (cells[start : start + self._period], line)
            for start in range(0, self._width, self._period)
            for cells, line in zip(rows, lines, strict=True)
            if any(cells[start : start + self._period])
        ]
        self._width = self._period
        return [cells for cells, _ in parts], [line for _, line in parts]

    def rolls(self, rows: CellRows) -> list[str]:
        lows = _column(rows, self.roll or 0)
        return _between(lows, _column(rows, self._high)) if self._high else lows

    def texts(self, rows: CellRows) -> list[str]:
        taken = self.roll, *range(1, (self._high or 0) + 1), self.weight, self.lethal
        kept = [_hidden_as_secret(_column(rows, n)) for n in range(self._width) if n not in taken]
        if len(kept) == 1:
            return kept[0]
        joined = [BETWEEN_CELLS.join(filter(None, cells)) for cells in zip(*kept, strict=True)]
        return joined or [""] * len(rows)

    def weights(self, rows: CellRows) -> list[int | None]:
        """Whole numbers in the same proportions. Nothing for a cell that holds no number."""
        if self.weight is None:
            return [1] * len(rows)
        cells = _column(rows, self.weight)
        shares = {cell: _share(cell) for cell in set(cells)}
        scale = lcm(*(share.denominator for share in shares.values() if share))
        whole = {cell: None if it is None else int(it * scale) for cell, it in shares.items()}
        return [whole[cell] for cell in cells]

    def lethal_flags(self, rows: CellRows) -> list[bool]:
        if self.lethal is None:
            return [False] * len(rows)
        return [cell.lower() not in _NO for cell in _column(rows, self.lethal)]

    def cell(self, line: int) -> str:
        """A line's roll or weight, as a spreadsheet names it."""
        return f"{chr(ord('A') + min(self.roll or self.weight or 0, 25))}{line}"

    def looks_random(self, table: Table) -> bool:
        if self.roll is None:
            return self._width == 1 or self.weight is not None
        heading = _column([self._header], self.roll)[0]
        ranged = any(row.low != row.high for row in table.rows)
        return ranged or not heading or bool(_ROLL.fullmatch(heading))

    def unused_weights(self) -> list[str]:
        """The headings of columns that might have told how likely each row is."""
        headed = ((n, cell) for n, cell in enumerate(self._header) if _WEIGHT.fullmatch(cell))
        return [cell for n, cell in headed if any(map(_share, _column(self._sample, n)))]

    def _find_weight(self) -> int | None:
        """Beside other facts about a thing, a weight is more likely to be in pounds."""
        alone = self._width - (self.lethal is not None) == 2
        weightless = any(map(_OUTCOME.fullmatch, self._header))
        for n, cell in enumerate(self._header):
            cells = _column(self._sample, n) if _WEIGHT.fullmatch(cell) else []
            likelihood = n == 0 or alone or weightless or cell.lower() in _LIKELIHOODS
            if likelihood and any(map(_share, cells)) and not _are_consecutive(cells):
                return None if n and are_rolls(_column(self._sample, 0)) else n
        return None

    def _find_high(self) -> int | None:
        """The column where ranges end, if they are typed in two cells, or three with a dash."""
        header, lows, second = self._header, _column(self._sample, 0), _column(self._sample, 1)
        if len(header) > 2 and _LOW.fullmatch(header[0]) and _HIGH.fullmatch(header[1]):
            return 1
        high = 2 if set(second) <= _DASHES else 1
        highs = _column(self._sample, high)
        ranges = [each for each in map(read_range, _between(lows, highs)) if each]
        fits = self._width > high + 1 and any(highs) and len(ranges) == len(lows) > 1
        joined = all((one[1] or 0) + 1 == other[0] for one, other in pairwise(ranges))
        return high if fits and joined and any(low != end for low, end in ranges) else None

    def _find_roll(self) -> int | None:
        for n in range(self._width):
            cells, heading = _column(self._sample, n), _column([self._header], n)[0]
            # Ranks and prices repeat themselves, as rolls seldom do.
            varied = len(set(cells)) * 2 > len(cells) and (not heading or _count_up(cells))
            leads = n == 0 and (_ROLL.fullmatch(heading) or varied)
            if are_rolls(cells) and (leads or is_roll_heading(heading) or _are_consecutive(cells)):
                return n
        return None


def _count_up(cells: Sequence[str]) -> bool:
    """Whether most begin where another ends, as rolls do and prices do not."""
    ranges = [each for each in map(read_range, cells) if each]
    return _count_adjoining(ranges) * 2 >= len(ranges) - 1


def _count_adjoining(ranges: Sequence[RollRange]) -> int:
    """How many end just before another begins."""
    starts = {low for low, _ in ranges}
    return sum(high is not None and high + 1 in starts for _, high in ranges)


def _between(lows: Sequence[str], highs: Sequence[str]) -> list[str]:
    return [f"{low} to {high}" if high else low for low, high in zip(lows, highs, strict=True)]


def _are_consecutive(cells: Sequence[str]) -> bool:
    """Whether they are ranges that mostly follow one another."""
    ranges = [each for each in map(read_range, cells) if each]
    distinct = len({low for low, _ in ranges}) == len(ranges) > 1
    ranged = any(low != high for low, high in ranges)
    return distinct and ranged and _count_adjoining(ranges) * 2 >= len(ranges)


def _hidden_as_secret(cells: list[str]) -> list[str]:
    return [secret(cell) if type(cell) is HiddenCell else cell for cell in cells]


def _share(cell: str) -> Fraction | None:
    found = _SHARE.fullmatch(cell)
    return round(Fraction(found[1].replace(",", ".")), 4) if found else None


def _column(rows: CellRows, number: int) -> list[str]:
    try:
        return list(map(itemgetter(number), rows))
    except IndexError:  # Most tables have no short row, and a long one is read often.
        return [cells[number] if number < len(cells) else "" for cells in rows]
