"""Rolling one table's dice until they give a row that is not used up."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import accumulate

from msgspec.structs import replace

from narrator_desk.dice.notation import parse
from narrator_desk.model.questions import Answers
from narrator_desk.model.tables.chances import Chances
from narrator_desk.model.tables.table import Row, Table
from narrator_desk.model.wording import addend, unicode_minus

_MOST_THROWS = 12
_FINE_DIE = 10**9


class RowPicker:
    """A table in the course of one draw."""

    def __init__(self, table: Table, ask: Answers, notice: Callable[[str], object]) -> None:
        self.table = table
        self._ask, self._notice = ask, notice
        self._chances: dict[int, Chances] = {}
        self._left = {n for n, row in enumerate(table.rows) if not table.is_used_up(row)}

    def pick(self, modifier: int = 0) -> tuple[str, list[Row]]:
        """The roll in words, and the rows that it gives: none, when none is left to give."""
        if modifier not in self._chances:
            self._chances[modifier] = Chances(self.table, modifier)
        chances = self._chances[modifier]
        for throws in range(_MOST_THROWS if self._left else 0):
            if throws == 1 and not self._can_give_a_row(chances):
                break
            total, shown = self._throw(chances)
            hit = chances.rows_at(total)
            if rows := self._take(chances, total):
                sum_shown = f"{shown}{addend(modifier)} = {unicode_minus(total + modifier)}"
                certain = len(self.table.rows) == 1 and self.table.dice in ("", "1d1")
                return "its only row" if certain else sum_shown, rows
            if not hit:
                self._notice(
                    f"{self.table.name} has no row for {unicode_minus(total + modifier)}, "
                    "so it was rolled again."
                )
        return "among the rows left", self._pick_among_left(chances)

    def with_used_rows(self) -> Table:
        """The table, with the rows that have been drawn marked as used."""
        rows = (replace(row, used=n not in self._left) for n, row in enumerate(self.table.rows))
        return self.table.with_rows(rows)

    def _throw(self, chances: Chances) -> tuple[int, str]:
        if self.table.dice:
            rolled = self._ask.roll(self.table.id, self.table.name, parse(self.table.dice))
            lone = len(rolled.pools) == 1 and rolled.pools[0].faces == (rolled.total,)
            return rolled.total, self.table.dice if lone else rolled.shown()
        (face,) = self._ask.dice(self.table.id, self.table.name, 1, chances.sides).values
        return face, f"1d{chances.sides}"

    def _take(self, chances: Chances, total: int) -> list[Row]:
        numbers = [number for number in chances.rows_at(total) if number in self._left]
        if not self.table.repeats:
            self._left.difference_update(numbers)
        return [self.table.rows[number] for number in numbers]

    def _can_give_a_row(self, chances: Chances) -> bool:
        return any(chances.of_range(chances.ranges[number]) for number in self._left)

    def _pick_among_left(self, chances: Chances) -> list[Row]:
        """What rolling on would come to, with the same odds, when few totals still give a row."""
        segments = ((each, chances.of_range(each)) for each in chances.segments(self._left))
        live = [(each, float(chance)) for each, chance in segments if chance]
        if not live:
            why = "Refresh it to draw again" if not self.table.repeats else "Check its rows"
            self._notice(f"{self.table.name} has nothing left to give. {why}.")
            return []
        ends = list(accumulate(chance for _, chance in live))
        label = f"{self.table.name}, among the rows left"
        (face,) = self._ask.dice("rows left", label, 1, _FINE_DIE).values
        segment, _ = live[bisect_left(ends, ends[-1] * (face / _FINE_DIE))]
        return self._take(chances, segment.low)
