"""Rows of cells, as every source of tables gives them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from operator import itemgetter

from narrator_desk import limits
from narrator_desk.refusal import Refusal

Cells = list[str]
SAMPLE = 120
"""How many rows are enough to judge a column by."""
_TOO_LARGE = (
    f"A table holds at most {limits.TABLE_ROWS:,} rows, and a file of them "
    f"{limits.LINES_IN_FILE:,} lines and {limits.CELLS_IN_FILE:,} cells."
)


class HiddenCell(str):
    """A cell that its file does not show. It counts like any other, but as words it is secret."""

    __slots__ = ()


@dataclass
class Grid:
    rows: list[Cells]
    """None is blank, and none ends in a blank cell."""
    lines: list[int]
    """Where each row is in its file, from 1."""
    name: str
    """For a table that does not name itself."""
    titles: int = 0
    """How many of the first rows stand apart, above the rest."""
    headed: bool = False
    """Whether its file marks the first row as headings."""
    is_stacked: bool = False
    """Whether other tables share its page, and so its `name`."""
    caption: str = ""
    nearby: str = ""
    """Prose that may mention its dice."""
    legend: list[str] = field(default_factory=list)
    """The lines below it."""
    source: str = ""
    """What links call it."""
    notices: list[str] = field(default_factory=list)
    unwanted: str = ""
    """Why it is left out unless it is ticked, however it is read."""

    def turned(self) -> "Grid":
        """With its rows as columns, under the same titles."""
        top = next((n for n, cells in enumerate(self.rows) if filled(cells) > 1), 0)
        rows = self.rows[top:]
        check_extent(width(rows), width(rows) * len(rows))
        columns = [*filter(None, (trimmed(column(rows, n)) for n in range(width(rows))))]
        lines = self.lines[:top] + [self.lines[top]] * len(columns)
        return replace(self, rows=self.rows[:top] + columns, lines=lines)


def column(rows: Sequence[Cells], number: int) -> Cells:
    try:
        return list(map(itemgetter(number), rows))
    except IndexError:  # Most tables have no short row, and a long one is read often.
        return [cells[number] if number < len(cells) else "" for cells in rows]


def width(rows: Sequence[Cells]) -> int:
    return max(map(len, rows), default=0)


def filled(cells: Cells) -> int:
    return len(cells) - cells.count("")


def trimmed(cells: Cells) -> Cells:
    """The same list, with the blank cells at its end taken off."""
    while cells and not cells[-1]:
        cells.pop()
    return cells


def letter(number: int) -> str:
    """Of a column."""
    return (letter(number // 26 - 1) if number > 25 else "") + chr(ord("A") + number % 26)


def check_extent(lines: int, cells: int, advice: str = "") -> None:
    """For before a page is split up, which takes many times the memory of its file."""
    if lines > limits.LINES_IN_FILE or cells > limits.CELLS_IN_FILE:
        raise Refusal(f"{_TOO_LARGE} {advice}".strip())
