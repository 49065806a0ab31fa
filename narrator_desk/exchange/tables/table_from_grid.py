"""Making the tables that a reading finds in a grid, whichever kind of file it came from."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import filterfalse, pairwise, repeat
from math import lcm

from msgspec.structs import replace

from narrator_desk.campaign.tables.editing import check_size, spread_totals, totals_of
from narrator_desk.dice.in_text import SUM
from narrator_desk.exchange.tables import headings, metadata_lines
from narrator_desk.exchange.tables.grid import Grid, HiddenCell, column, filled, letter
from narrator_desk.exchange.tables.proposal import propose
from narrator_desk.exchange.tables.ranges_from_dates import ranges_from_date, with_serials_as_dates
from narrator_desk.exchange.tables.reading import ColumnUse, Reading, RowUse
from narrator_desk.exchange.tables.rolls import NO_ROLL, between, choose_dice, dice_named
from narrator_desk.model.tables.chances import dice_range, range_warnings
from narrator_desk.model.tables.roll_ranges import RollRange, read_plain_ranges, read_range
from narrator_desk.model.tables.secret_text import BETWEEN_CELLS, MARK, closed, secret
from narrator_desk.model.tables.table import Row, Table
from narrator_desk.model.wording import pluralised, short_list
from narrator_desk.refusal import Refusal

_MOST_NAMED = 10
_FINEST = 12 * 10_000
"""Weights count to four decimals, and in thirds."""
_DICE = rf"(?=\d*d[\d%]){SUM}"
_DICE_IN_TITLE = re.compile(
    rf"(?i)^(?:roll |dice: ?|\[\[)?{_DICE}(?:\]\])?(?:[\s:–—-]+|$)|(?<!\s)\s*[(\[]{_DICE}[)\]]:?$"
)
_SHARE = re.compile(r"(?i)(\d{1,9}(?:\.\d{1,20})?(?:e[-+]?0?\d)?|\d{1,6}/[1-9]\d{0,5})\s?%?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[,.'’\s]\d{3}")
"""Or it may have decimals."""
NOT_FOR_ROLLING = "It does not look like a table to roll on"


@dataclass
class FoundTable:
    table: Table
    notices: list[str] = field(default_factory=list)
    unwanted: str = ""
    """Why it is left out unless it is ticked, as a price list or a list of steps is."""

    @cached_property
    def sentences(self) -> list[str]:
        """All that there is to say of it."""
        texts = [row.text for row in self.table.rows]
        hidden = sum(MARK in text for text in texts) if "%" in "".join(texts) else 0
        secrets = (
            f"What is hidden in the file, in {pluralised(hidden, 'row')}, is marked Secret: "
            "you see it, and the players never do."
        )
        blank = (
            [] if all(texts) else [f"It has {pluralised(texts.count(''), 'row')} with no result."]
        )
        return [*([secrets] if hidden else []), *self.notices, *blank, *range_warnings(self.table)]


class ReadGrid:
    """A grid, as it is read once the narrator has `chosen` some of the reading."""

    def __init__(self, grid: Grid, chosen: Reading | None = None) -> None:
        self.given, self.chosen = grid, chosen or Reading()
        self.grid, self.reading = grid, reading = propose(grid, self.chosen)
        above = [grid.rows[n] for n in reading.rows_for(RowUse.HEADING)]
        self._titles = [cells[0] for cells in above if len(cells) == 1]
        self._headings = [cells for cells in above if len(cells) > 1]
        self._header = max(self._headings, key=filled, default=[])
        apart = reading.rows_for(RowUse.HEADING, RowUse.LEFT_OUT)
        self._rows, self._lines = [*grid.rows], [*grid.lines]
        for n in reversed(apart):  # They are few, however long the table is.
            del self._rows[n : n + 1], self._lines[n : n + 1]
        self._joined = {n - bisect_left(apart, n) for n in reading.rows_for(RowUse.JOINED)}
        check_size(len(self._rows) - len(self._joined))
        self._notices = [*grid.notices, *reading.notices]
        self._rolls = reading.used_for(ColumnUse.ROLL)
        self._results = reading.used_for(ColumnUse.RESULT, ColumnUse.AMOUNT)
        self.found = self._ranged() if self._rolls else [self._weighted(self._results)]

    def _ranged(self) -> list[FoundTable]:
        """A table for each column of rolls, unless they run on, as in one printed in columns."""
        tables: list[tuple[int, list[int], list[Row]]] = []
        for roll, results in self._groups():
            rows = self._ranged_rows(roll, results)
            _, others, before = tables[-1] if tables else (0, results, [])
            if others != results and not {row.low for row in before} & {row.low for row in rows}:
                before += rows
            else:
                tables.append((roll, results, rows))
        found = []
        for roll, results, rows in tables:
            own = self._own_name(roll, results) if len(tables) > 1 else ""
            name, stated = self._name_and_dice(roll, results)
            dice, notices = choose_dice(rows, stated, self.grid.nearby) if rows else ("", [])
            heading = self._heading(roll)
            meant = stated or not heading or headings.ROLL.fullmatch(heading)
            likely = bool(meant) or any(row.low != row.high for row in rows)
            table = Table(name=own or name, dice=dice, rows=tuple(rows))
            found.append(self._finished(table, notices, likely))
        return found

    def _groups(self) -> list[tuple[int, list[int]]]:
        """Each column of rolls has the next results to its right, or else those just before it."""
        rolls, results = self._rolls, self._results
        leading, groups = [n for n in results if n < rolls[0]], []
        if leading and all(roll - 1 in results for roll in rolls) and results[-1] < rolls[-1]:
            return [
                (end, [n for n in results if at < n < end]) for at, end in pairwise([-1, *rolls])
            ]
        for roll in rolls:
            start = next((n for n in results if n > roll), roll)
            end = next((n for n in rolls if n > start), len(self.reading.columns))
            groups.append((roll, leading + [n for n in results if start <= n < end]))
        return groups

    def _ranged_rows(self, roll: int, results: list[int]) -> list[Row]:
        rolls, texts, lethal = column(self._rows, roll), self._texts(results), self._lethal()
        later = self.reading.used_for(ColumnUse.ROLL, ColumnUse.ROLL_END)
        end = next((n for n in later if n > roll), roll)
        if self.reading.columns[end] is ColumnUse.ROLL_END:
            rolls = between(rolls, column(self._rows, end))
        rolls = with_serials_as_dates(rolls)
        if not self._joined and (ends := read_plain_ranges(rolls)):
            return list(map(Row, texts, *ends, repeat(1), lethal))
        rows, dates, unread = list[Row](), [], []
        for number, (cell, line) in enumerate(zip(rolls, self._lines, strict=True)):
            place, due = f"{letter(roll)}{line}", (rows[-1].high or 0) + 1 if rows else 1
            if number in self._joined or (len(self._rolls) > 1 and cell in NO_ROLL):
                continue
            if not (totals := read_range(cell)) and (totals := _from_date(cell, due, place)):
                dates.append(f"{place} as {totals[0]}–{totals[1]}")
            if totals == (0, 0) and due in (10, 100):  # As the die itself shows them.
                totals = due, due
            if totals:
                rows.append(Row(texts[number], *totals, lethal=lethal[number]))
            else:
                unread.append(f"Line {line} is left out: “{cell[:60]}” in {place} is not a roll.")
        if dates:
            listed = short_list(dates, _MOST_NAMED)
            unread.insert(0, f"Dates were read back as the ranges they were typed as: {listed}.")
        self._notices += unread
        return rows

    def _weighted(self, results: list[int]) -> FoundTable:
        weight = next(iter(self.reading.used_for(ColumnUse.WEIGHT)), None)
        weights = [1] * len(self._rows) if weight is None else self._weights(weight)
        every = map(Row, self._texts(results), repeat(None), repeat(None), weights, self._lethal())
        rows = [row for n, row in enumerate(every) if row.weight and n not in self._joined]
        name, stated = self._name_and_dice(0, results)
        table, notices = Table(name=name, rows=tuple(rows)), []
        if stated and weight is None:
            if None not in dice_range(stated[0]) and len(totals_of(stated[0])) == len(rows):
                table = spread_totals(replace(table, dice=stated[0]))
            else:
                notices = [f"{stated[0]} does not fit its rows, so they are all equally likely."]
        likely = bool(stated) or weight is not None or len(self.reading.columns) == 1
        return self._finished(table, notices, likely)

    def _weights(self, number: int) -> list[int]:
        """Whole numbers in the same proportions."""
        cells = column(self._rows, number)
        shares = {cell: _share(cell) for cell in set(cells)}
        for cell in [*filter(_THOUSANDS.fullmatch, cells)][:1]:
            self._notices.append(f"The weight {cell} is taken for {float(shares[cell] or 0):g}.")
        scale = lcm(*(share.denominator for share in shares.values() if share))
        whole = {cell: 1 if it is None else int(it * scale) for cell, it in shares.items()}
        self._notices += [
            f"{letter(number)}{line} holds no weight, so its row has a weight of 1."
            if shares[cell] is None
            else f"Line {line} is left out: its weight is 0."
            for n, (cell, line) in enumerate(zip(cells, self._lines, strict=True))
            if not shares[cell] and n not in self._joined
        ]
        return [whole[cell] for cell in cells]

    def _texts(self, results: list[int]) -> list[str]:
        kept = [self._words(n) for n in results] or [[""] * len(self._rows)]
        if len(kept) == 1:
            return kept[0]
        return [BETWEEN_CELLS.join(filter(None, cells)) for cells in zip(*kept, strict=True)]

    def _words(self, number: int) -> list[str]:
        words = cells = column(self._rows, number)
        if self.reading.columns[number] is ColumnUse.AMOUNT:
            words = [_amount(cell, self._heading(number)) for cell in cells]
        if HiddenCell in map(type, cells):
            words = [*map(_as_hidden_as, cells, words)]
        first = self.reading.used_for(ColumnUse.RESULT)[:1] == [number]
        for n in sorted(self._joined - {0}, reverse=True):
            lone = self._rows[n][0] if first and len(self._rows[n]) == 1 else ""
            rest = words[n] or _as_hidden_as(lone, lone)
            words[n - 1] = f"{closed(words[n - 1])} {rest}".strip() if rest else words[n - 1]
        return words

    def _lethal(self) -> list[bool]:
        for number in self.reading.used_for(ColumnUse.LETHAL):
            return [it.lower() not in ("", "no", "false", "0") for it in column(self._rows, number)]
        return [False] * len(self._rows)

    def _heading(self, number: int) -> str:
        return column([self._header], number)[0]

    def _name_and_dice(self, roll: int, results: list[int]) -> tuple[str, list[str]]:
        """What the titles, or else the headings, call the table, and the dice that they state."""
        titles = [*self._titles, self.grid.caption]
        own = [dice for cell in column(self._headings, roll) for dice in dice_named(cell)]
        stated = own or [dice for title in titles for dice in dice_named(title)][:1]
        names = titles if own else [_DICE_IN_TITLE.sub("", title) for title in titles]
        if not self._headings:
            names = [*filterfalse(headings.PLAIN.fullmatch, names[:-1]), names[-1]]
        over = [*filter(None, map(self._heading, results))]
        if (self.grid.headed or self.grid.is_stacked) and len(over) == 1:
            names += filterfalse(headings.PLAIN.fullmatch, over)
        return next(filter(None, names), self.grid.name).rstrip(": ") or self.grid.name, stated

    def _own_name(self, roll: int, results: list[int]) -> str:
        """Of one table among several in a grid."""
        above = column([it for it in self._headings if it is not self._header], roll)
        rolled = re.sub(rf"(?i)\(?{_DICE}\)?|\broll\b|dice:", "", self._heading(roll)).strip()
        names = *above, rolled, *map(self._heading, results[:1])
        return next(filterfalse(headings.PLAIN.fullmatch, names), "")

    def _finished(self, table: Table, notices: list[str], likely: bool) -> FoundTable:
        grid, notices, self._notices = self.grid, [*self._notices, *notices], []
        if self._joined and RowUse.JOINED not in self.chosen.rows.values():
            lines = short_list([self._lines[n] for n in sorted(self._joined)], _MOST_NAMED)
            notices.append(f"A line with no roll is joined to the row above: {lines}.")
        if others := sum(not metadata_lines.FIELD_LINE.match(line) for line in grid.legend):
            notices.append(f"Kept in its notes: {pluralised(others, 'line')} from below the table.")
        table = metadata_lines.read(replace(table, source=grid.source), grid.legend)
        likely = likely or "^" in grid.source
        return FoundTable(table, notices, grid.unwanted or ("" if likely else NOT_FOR_ROLLING))


def _as_hidden_as(cell: str, words: str) -> str:
    return secret(words).strip() if type(cell) is HiddenCell else words


def _amount(cell: str, heading: str) -> str:
    """`5d6 (17)` under `cp` is `5d6 cp (17)`."""
    number, bracket, average = cell.partition(" (")
    return "" if cell in NO_ROLL else f"{number} {heading}{bracket}{average}".strip()


def _share(cell: str) -> Fraction | None:
    whole = _THOUSANDS.fullmatch(cell) and "." not in cell
    found = _SHARE.fullmatch(re.sub(r"\D", "", cell) if whole else cell.replace(",", "."))
    return round(Fraction(found[1]) * _FINEST) / Fraction(_FINEST) if found else None


def _from_date(cell: str, due: int, place: str) -> RollRange | None:
    ranges = ranges_from_date(cell)
    if len(ranges) > 1:
        ranges = [(low, high) for low, high in ranges if low == due != high]
        if len(ranges) != 1:
            raise Refusal(
                f"Cell {place} holds the date {cell}, which could have been more than one "
                "range. Format that column as text, and type the range again."
            )
    return ranges[0] if ranges else None
