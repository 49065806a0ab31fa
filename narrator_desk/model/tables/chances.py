"""Which rows a total gives, how likely each row is, and where a table has gaps or overlaps."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from operator import lt
from typing import NamedTuple

from msgspec.structs import replace

from narrator_desk.dice.notation import parse
from narrator_desk.dice.odds import Odds, odds
from narrator_desk.dice.rolling import TENS_AND_UNITS
from narrator_desk.limits import DICE_TOTAL
from narrator_desk.model.tables.roll_ranges import RollRange, write_range
from narrator_desk.model.tables.table import Table
from narrator_desk.model.wording import short_list

_FAR = DICE_TOTAL * 10
_MOST_NAMED = 6


class TotalRange(NamedTuple):
    """A run of totals. An open end is further than any dice reach."""

    low: int
    high: int

    def __str__(self) -> str:
        return write_range(*(None if abs(end) > DICE_TOTAL else end for end in self))


def row_ranges(table: Table) -> list[RollRange]:
    """Each row's totals. Rows that go by weight share out one die, in order."""
    if table.dice:
        return [(row.low, row.high) for row in table.rows]
    return list(zip(*_ends(table), strict=True))


def total_weight(table: Table) -> int:
    return sum(row.weight for row in table.rows)


def dice_of(table: Table) -> str:
    return table.dice or plain_die(total_weight(table))


def plain_die(sides: int) -> str:
    """Dice with an even chance of each total from 1 up, which a d66 does not give."""
    return "6 x (1d11 - 1) + 1d6" if sides == TENS_AND_UNITS else f"1d{sides}"


def dice_range(dice: str) -> RollRange:
    found = _odds(dice)
    return found.min, found.max


def same_chances(table: Table, other: Table) -> bool:
    """Far quicker to see than the chances are to work out again, in a long table."""
    if (table.dice, table.repeats, len(table.rows)) != (other.dice, other.repeats, len(other.rows)):
        return False
    return all(
        row is was or replace(row, text=was.text, lethal=was.lethal) == was
        for row, was in zip(table.rows, other.rows, strict=True)
    )


def range_warnings(table: Table) -> list[str]:
    """What the narrator should know about the way that the rows fit the dice."""
    if not (table.dice and table.rows) or _fits_end_to_end(table):
        return []
    chances = Chances(table)
    low, high = chances.reach
    beyond = [totals for totals in chances.ranges if totals.low > high or totals.high < low]
    warnings = (
        (chances.gaps(), "Gap: no row for {}, which is rolled again."),
        (chances.overlaps(), "Overlap: several rows for {}, and all of them apply."),
        (beyond, f"Only a modifier takes {table.dice} to {{}}."),
    )
    return [text.format(short_list(ranges, _MOST_NAMED)) for ranges, text in warnings if ranges]


def _fits_end_to_end(table: Table) -> bool:
    """As most tables do, which is quick to see however long they are."""
    low, high = dice_range(table.dice)
    following = [_FAR if row.high is None else row.high + 1 for row in table.rows[:-1]]
    return [low, *following] == [row.low for row in table.rows] and table.rows[-1].high == high


class Chances:
    """Totals are those of the dice alone: a modifier moves the rows instead."""

    def __init__(self, table: Table, modifier: int = 0) -> None:
        self.table = table
        self.sides = 0 if table.dice else total_weight(table)
        lows, highs = _ends(table)
        if modifier and lows:
            lows, highs = _modified(lows, highs, modifier)
        self._lows, self._highs = lows, highs
        self._in_order = all(map(lt, highs, lows[1:]))

    @cached_property
    def ranges(self) -> list[TotalRange]:
        """Each row's. They take long to make for a long table, and a draw seldom needs them."""
        return list(map(TotalRange, self._lows, self._highs))

    def rows_at(self, total: int) -> Sequence[int]:
        """The numbers of all the rows that a total gives."""
        if not self._in_order:
            return [n for n, (low, high) in enumerate(self.ranges) if low <= total <= high]
        number = bisect_right(self._lows, total) - 1
        return [number] if number >= 0 and total <= self._highs[number] else []

    def of_range(self, totals: TotalRange) -> Fraction:
        """The chance that one throw lands in it."""
        return self._at_least(totals.low) - self._at_least(totals.high + 1)

    def of_row(self, number: int) -> Fraction:
        """The chance that a draw gives the row, since a throw that gives none is made again."""
        if self.table.is_used_up(self.table.rows[number]) or not self._covered:
            return Fraction(0)
        return self.of_range(self.ranges[number]) / self._covered

    def gaps(self) -> list[TotalRange]:
        edges = [TotalRange(-_FAR, -_FAR - 1), *_merged(self.ranges), TotalRange(_FAR + 1, _FAR)]
        between = (TotalRange(one.high + 1, other.low - 1) for one, other in pairwise(edges))
        return self._possible(between)

    def overlaps(self) -> list[TotalRange]:
        return [] if self._in_order else self._possible(_merged(_overlapping(self.ranges)))

    def segments(self, rows: Iterable[int]) -> list[TotalRange]:
        """The totals that give any of these rows, cut wherever the rows that they give change."""
        ranges = [self.ranges[number] for number in rows]
        cuts = sorted({end for low, high in ranges for end in (low, high + 1)})
        merged = _merged(ranges)
        return [
            TotalRange(low, after - 1)
            for low, after in pairwise(cuts)
            if low <= merged[bisect_right(merged, (low, _FAR * 2)) - 1].high
        ]

    @cached_property
    def reach(self) -> TotalRange:
        if not self.table.dice:
            return TotalRange(1, self.sides)
        return _closed(*dice_range(self.table.dice))

    @cached_property
    def _covered(self) -> Fraction:
        rows = zip(self.ranges, self.table.rows, strict=True)
        left = (totals for totals, row in rows if not self.table.is_used_up(row))
        return sum(map(self.of_range, _merged(left)), Fraction(0))

    def _at_least(self, total: int) -> Fraction:
        if total <= max(self.reach.low, -DICE_TOTAL):
            return Fraction(1)
        if total > min(self.reach.high, DICE_TOTAL):
            return Fraction(0)
        if self.table.dice:
            return _at_least(self.table.dice, total)
        return Fraction(self.sides - total + 1, self.sides)

    def _possible(self, ranges: Iterable[TotalRange]) -> list[TotalRange]:
        low, high = self.reach
        within = (TotalRange(max(totals.low, low), min(totals.high, high)) for totals in ranges)
        return [totals for totals in within if totals.low <= totals.high and self.of_range(totals)]


@lru_cache(maxsize=256)
def _odds(dice: str) -> Odds:
    return odds(parse(dice))


@lru_cache(maxsize=20_000)
def _at_least(dice: str, total: int) -> Fraction:
    return _odds(dice).at_least(total)


def _closed(low: int | None, high: int | None) -> TotalRange:
    return TotalRange(-_FAR if low is None else low, _FAR if high is None else high)


def _ends(table: Table) -> tuple[list[int], list[int]]:
    """The lowest total of each row, and the highest."""
    if table.dice:
        lows = [-_FAR if row.low is None else row.low for row in table.rows]
        return lows, [_FAR if row.high is None else row.high for row in table.rows]
    weights = [row.weight for row in table.rows]
    return [*accumulate(weights, initial=1)][:-1], [*accumulate(weights)]


def _modified(lows: list[int], highs: list[int], modifier: int) -> tuple[list[int], list[int]]:
    """A total that the modifier carries past the last row, or the first, gives that row."""
    bottom, top = min(lows), max(highs)
    return (
        [-_FAR if modifier < 0 and low == bottom else low - modifier for low in lows],
        [_FAR if modifier > 0 and high == top else high - modifier for high in highs],
    )


def _merged(ranges: Iterable[TotalRange]) -> list[TotalRange]:
    lows: list[int] = []
    highs: list[int] = []
    for low, high in sorted(ranges):
        if highs and low <= highs[-1] + 1:
            if high > highs[-1]:
                highs[-1] = high
        elif low <= high:
            lows.append(low)
            highs.append(high)
    return list(map(TotalRange, lows, highs))


def _overlapping(ranges: Iterable[TotalRange]) -> Iterator[TotalRange]:
    reached = -_FAR * 2
    for low, high in sorted(ranges):
        if low <= reached:
            yield TotalRange(low, min(high, reached))
        reached = max(reached, high)
