"""Proposing how to read a grid: the rolls are the columns that cover a die, and the rest follows.

Whatever the narrator has chosen is kept. Wherever the proposal is a guess, a notice says so.
"""

import re
from collections.abc import Iterator
from itertools import filterfalse, islice, takewhile

from narrator_desk.dice.in_text import SUM
from narrator_desk.exchange.tables import headings, rolls
from narrator_desk.exchange.tables.grid import (
    SAMPLE,
    Cells,
    Grid,
    HiddenCell,
    column,
    filled,
    letter,
    width,
)
from narrator_desk.exchange.tables.reading import ColumnUse, Reading, RowUse
from narrator_desk.exchange.tables.rolls import coverage, covers, is_roll, ranges_in
from narrator_desk.model.money import METALS
from narrator_desk.model.tables.roll_ranges import RollRange

_MOST_HEADINGS = 8
_AMOUNT = re.compile(rf"{SUM}(?: \([\d,]+\))?")
_COIN = re.compile("(?i)" + "|".join(f"{metal}|{metal[0]}p" for metal in METALS))
_TOTAL = re.compile(r"(?i)(?:grand )?(?:totals?|sum):?")
_WEIGHTLESS = re.compile(r"(?i)(?:result|event|encounter|outcome|entry|text)s?|chance|odds|prob.*")
_SHARE = re.compile(r"\d+|[\d.,]+ ?%")


def propose(given: Grid, chosen: Reading) -> tuple[Grid, Reading]:
    """The grid the right way up, and its reading."""
    sideways = _is_sideways(given.rows[:SAMPLE]) if chosen.sideways is None else chosen.sideways
    proposal = _Proposal(grid := given.turned() if sideways else given, chosen)
    return grid, Reading(proposal.columns, proposal.rows, sideways, proposal.notices)


def _is_sideways(rows: list[Cells]) -> bool:
    rows = [cells for cells in rows if filled(cells) > 1]
    if len(rows) < 2 or len(rows[0]) < 3 or not all(map(is_roll, rows[0][1:])):
        return False
    return covers(ranges_in(rows[0])) and not any(is_roll(cells[0]) for cells in rows[1:])


def _is_ranged(ranges: list[RollRange]) -> bool:
    return any(low != high for low, high in ranges)


class _Proposal:
    def __init__(self, grid: Grid, chosen: Reading) -> None:
        self._grid, self._chosen, self._sample = grid, chosen, grid.rows[:SAMPLE]
        self._width = width(grid.rows)
        self.notices: list[str] = []
        self.rows = dict(chosen.rows)
        self.columns = dict(chosen.columns)
        if not chosen.used_for(ColumnUse.WEIGHT) and self._width > 1:
            self._find_rolls()
        rolled = Reading(self.columns).used_for(ColumnUse.ROLL)
        self._top = min(map(self._first_roll, rolled)) if rolled else self._count_headings()
        self._mark_headings(len(rolled))
        self._find_other_columns(bool(rolled))
        self._mark_other_rows(rolled)

    def _find_rolls(self) -> None:
        """The likeliest column, and each other that is as plainly made of rolls."""
        found = {n: rolled for n in range(self._width) if (rolled := self._rolls(n))}
        named = [n for n, (ranges, _) in found.items() if self._is_named(n, ranges)]
        taken: list[RollRange] = []
        for n, (ranges, end) in ((n, it) for n, it in found.items() if n not in self.columns):
            runs_on = taken and coverage(taken + ranges) == 1 and n + 1 < self._width
            whole = covers(ranges) and _is_ranged(ranges)
            if n in named or runs_on or (not named and (whole or self._leads(n, ranges))):
                between = dict.fromkeys(range(n, end), ColumnUse.LEFT_OUT)
                self.columns = between | {end: ColumnUse.ROLL_END, n: ColumnUse.ROLL} | self.columns
                taken += ranges
            elif coverage(ranges) == 1 and (whole or (len(ranges) > 3 and not taken)):
                self.notices.append(f"Column {letter(n)} is not taken for rolls, but may be.")

    def _rolls(self, n: int) -> tuple[list[RollRange], int] | None:
        """A column's rolls, if it is mostly rolls, and the column in which they end."""
        top = self._first_roll(n)
        body = [cells for cells in self._sample[top:] if len(cells) > 1 or is_roll(cells[0])]
        cells = column(body, n)
        ranges = ranges_in(cells)
        if len(ranges) * 2 <= sum(cell not in rolls.NO_ROLL for cell in cells):
            return None
        weighs = any(map(headings.WEIGHT.fullmatch, self._above(n, top))) or "%" in "".join(cells)
        if (weighs and not _is_ranged(ranges)) or (n and "Result" in self._above(n, top)):
            return None
        end = n + 1 + (set(column(body, n + 1)) <= {*rolls.NO_ROLL, "to"})
        pairs = ranges_in(rolls.between(cells, column(body, end)))
        ends = any(re.fullmatch("(?i)max|high|to", cell) for cell in self._above(end, top))
        better = coverage(pairs) > max(coverage(ranges), 0.5) and len(pairs) >= len(ranges)
        return (pairs, end) if (better or ends) and self._width > end - n + 1 else (ranges, n)

    def _first_roll(self, n: int) -> int:
        """A number that stands alone above other words is a title."""
        cells = column(self._sample, n)
        written = [number for number, cell in enumerate(cells) if cell not in rolls.NO_ROLL]
        for at in written[: _MOST_HEADINGS + 1]:
            below = "".join(cells[at + 1 : at + 2])
            if is_roll(cells[at]) and (filled(self._sample[at]) > 1 or not below or is_roll(below)):
                return at
        return 1 if n in self.columns else len(cells)

    def _above(self, n: int, top: int) -> Cells:
        """A column's headings."""
        rows = [cells for cells in self._sample[:top] if len(cells) > 1]
        return [cell for cell in column(rows, n) if cell not in rolls.NO_ROLL]

    def _is_named(self, n: int, ranges: list[RollRange]) -> bool:
        above = self._above(n, self._first_roll(n))
        by_word = any(map(headings.ROLL.fullmatch, above))
        by_word &= n == 0 or (covers(ranges) and bool(re.search("(?i)roll|range", str(above))))
        return by_word or any(map(rolls.dice_named, above))

    def _leads(self, n: int, ranges: list[RollRange]) -> bool:
        """Whether numbers that nothing calls rolls stand as rolls do."""
        lows, bare = [low or 0 for low, _ in ranges], not self._above(n, self._first_roll(n))
        rising, ranged = lows == sorted(set(lows)), _is_ranged(ranges)
        if n:
            return bare and rising and coverage(ranges) == 1 and len(ranges) in rolls.USUAL_SIDES
        return covers(ranges) or rising + bare + ranged > 1

    def _count_headings(self) -> int:
        """Titles, then the rows that look like headings."""
        rows, grid = self._sample, self._grid
        remarks = len([*takewhile(lambda cells: headings.REMARK.match(cells[0]), rows[:-1])])
        top = max(grid.titles, remarks)
        if self._width == 1:
            return top + self._has_title(top)
        wide = sum(filled(cells) > 1 for cells in rows[-4:]) > 1
        while wide and top < min(_MOST_HEADINGS, len(rows) - 2) and filled(rows[top]) == 1:
            top += 1
        first = top
        while top < min(len(rows), _MOST_HEADINGS) and self._is_heading(top, top == first):
            top += 1
        return top

    def _has_title(self, top: int) -> bool:
        (cell,), below = self._sample[top], self._grid.rows[top + 1 : top + SAMPLE]
        plain = headings.is_heading(cell) and " " not in cell
        if self._grid.headed or plain or headings.is_title_of_list(cell, below):
            return True
        if not (top or self._grid.caption) and len(below) in rolls.USUAL_SIDES[1:]:
            self._doubt(top, f"is taken for a row, but may be the title of a d{len(below)} table")
        return False

    def _is_heading(self, number: int, first: bool) -> bool:
        rows = self._sample[number:]
        above = [] if first else self._sample[number - 1]
        share = headings.heading_share(rows, above) if len(rows) > 1 or first else 0
        if not first:
            weights = [n for n, cell in enumerate(above) if headings.WEIGHT.fullmatch(cell)]
            weightless = any(headings.heads_numbers(rows, n) for n in weights)
            weak = share <= 0.5 or self._grid.headed or re.search(r"\d", "".join(rows[0]))
            if share and weak and not weightless:
                self._doubt(number, "looks like headings or units. If it is, delete its row")
                return False
            return bool(share)
        if self._grid.headed or share == 1 or headings.DICE_TITLE.match(rows[0][0]):
            return True
        if not any(map(headings.is_number, rows[0])):
            taken, other = ("headings", "a row") if share else ("a row", "headings")
            self._doubt(number, f"is taken for {taken}, but may be {other}")
        return bool(share)

    def _mark_headings(self, tables: int) -> None:
        wide: dict[int, int] = {}
        for number, cells in enumerate(self._sample[: self._top]):
            if subheading := wide and len(cells) == 1:
                self._doubt(number, "is left out: it looks like a subheading")
            use = (
                RowUse.LEFT_OUT if subheading or headings.REMARK.match(cells[0]) else RowUse.HEADING
            )
            if self.rows.setdefault(number, use) is RowUse.HEADING and len(cells) > 1:
                wide[number] = filled(cells)
        for number in wide:
            if re.fullmatch(r"\d[\W\d_]+", cell := self._sample[number][0]):
                self._doubt(number, f"is taken for headings: “{cell}” is not a roll")
            elif number != max(wide, key=wide.__getitem__) and not wide[number] == tables > 1:
                self._doubt(number, "is left out: it looks like more headings")

    def _find_other_columns(self, rolled: bool) -> None:
        uses = [(self.rows.get(n, RowUse.ROW), cells) for n, cells in enumerate(self._sample)]
        header = [cells for use, cells in uses if use is RowUse.HEADING and len(cells) > 1]
        body = [cells for use, cells in uses if use is RowUse.ROW]
        left = {n: column(header, n) for n in range(self._width) if n not in self.columns}
        for n in [n for n in left if "lethal" in map(str.lower, left[n])][:1]:
            self.columns[n], _ = ColumnUse.LETHAL, left.pop(n)
        weighed = rolled or len(left) < 2 or ColumnUse.WEIGHT in self.columns.values()
        for n in [] if weighed else [*islice(self._weights(left, body), 1)]:
            self.columns[n], _ = ColumnUse.WEIGHT, left.pop(n)
        if covers(ranges_in(above[0] for above in left.values() if above)):
            self.notices.append("Rolls run along its top too. The results of each row are joined.")
        amounts = {
            n: above
            for n, above in left.items()
            if not (all(map(headings.PLAIN.fullmatch, above)) or HiddenCell in map(type, above))
            and all(cell in rolls.NO_ROLL or _AMOUNT.fullmatch(cell) for cell in column(body, n))
        }
        for n in left:
            # Beside words, a number is a fact about them. Alone, it is nothing without its heading.
            says = n in amounts and (amounts == left or any(map(_COIN.fullmatch, amounts[n][:1])))
            self.columns[n] = ColumnUse.AMOUNT if says else ColumnUse.RESULT

    def _weights(self, left: dict[int, Cells], body: list[Cells]) -> Iterator[int]:
        """Beside other facts about a thing, a weight is more likely to be in pounds."""
        weightless = any(_WEIGHTLESS.fullmatch(cell) for above in left.values() for cell in above)
        for n, above in left.items():
            cells, heading = column(body, n), next(filter(headings.WEIGHT.fullmatch, above), "")
            unheaded = not above and len(left) == 2 and all(map(_SHARE.fullmatch, cells))
            if unheaded or (heading and any(map(headings.is_number, cells))):
                which = f"“{heading}”" if heading else f"Column {letter(n)}"
                if n == 0 or len(left) == 2 or weightless:
                    self.notices.append(f"{which} is taken for how likely each row is.")
                    yield n
                else:
                    self.notices.append(f"{which} is kept as text. It may be how likely rows are.")

    def _mark_other_rows(self, rolled: list[int]) -> None:
        """A line with no roll is the rest of the one above, unless it could be a subheading."""
        rows, top = self._grid.rows, self._top
        header = [cells for cells in rows[:top] if len(cells) > 1]
        if rolled:
            odd = rolls.unnumbered(column(rows, rolled[0]))
        else:
            odd = [n for n, cells in enumerate(rows) if cells in header] + [len(rows) - 1]
        for number in (n for n in odd if n >= top and n not in self.rows):
            row, why = rows[number], ""
            words = "".join(filterfalse(headings.is_number, row))
            cells = [column([row], n)[0] for n in rolled]
            if row in header:
                why = "it repeats the headings"
            elif any(map(is_roll, cells or row[:1])):
                continue
            elif _TOTAL.fullmatch(words) and len(row) > 1 and number > top + 1:
                why = "it is a total"
            elif cells and (not any(cells) or (len(row) == 1 and not row[0][0].isupper())):
                self.rows[number] = RowUse.JOINED
            elif cells:
                place = f"{letter(rolled[0])}{self._grid.lines[number]}"
                why = f"“{cells[0][:60]}” in {place} is not a roll"
            if why:
                self._doubt(number, f"is left out: {why}")
                self.rows[number] = RowUse.LEFT_OUT

    def _doubt(self, number: int, words: str) -> None:
        if number not in self._chosen.rows:
            self.notices.append(f"Line {self._grid.lines[number]} {words}.")
