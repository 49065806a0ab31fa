"""Tables that stand side by side, each with its own column of rolls."""

from itertools import pairwise

from narrator_desk.exchange.tables.column_roles import SAMPLE, is_roll_heading
from narrator_desk.exchange.tables.table_from_cells import CellBlock, Cells
from narrator_desk.model.tables.roll_ranges import read_range

_MOST_TITLES = 2


def split_side_by_side(grid: CellBlock) -> list[CellBlock]:
    """One long table that is printed in several columns stays whole, since its rolls run on."""
    for top in range(min(_MOST_TITLES + 1, len(grid.rows) - 1)):
        if len(starts := _starts(grid.rows[top], grid.rows[top + 1 : SAMPLE])) > 1:
            return [_part(grid, top, slice(*ends)) for ends in pairwise([*starts, None])]
    return [grid]


def _starts(header: Cells, body: list[Cells]) -> list[int]:
    """The columns in which rolls begin again, each with results to its right."""
    starts: list[int] = []
    taken: set[int | None] = set()
    for column in (n for n, heading in enumerate(header[:-1]) if is_roll_heading(heading)):
        spans = [read_range(cells[column]) for cells in body if len(cells) > column + 1]
        lows = {span[0] for span in spans if span}
        if len(lows) < 2 or (starts and column == starts[-1] + 1):
            continue
        if (lows & taken) if starts else column == 0:
            starts.append(column)
            taken = set()
        taken |= lows
    return starts


def _part(grid: CellBlock, top: int, columns: slice) -> CellBlock:
    cut = [cells[columns] for cells in grid.rows]
    for cells in cut:
        while cells and not cells[-1]:
            cells.pop()
    titles = [" ".join(filter(None, cells)) for cells in cut[:top] if cells]
    rows = {line: cells for line, cells in zip(grid.lines[top:], cut[top:], strict=True) if cells}
    titles += cut[top][1:2] + grid.titles
    return CellBlock(list(rows.values()), list(rows), grid.name, titles, grid.nearby, headed=True)
