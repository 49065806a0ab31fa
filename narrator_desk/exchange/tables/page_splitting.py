"""Splitting a page of cells into a grid for each table, with its titles and its legend."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from narrator_desk.exchange.tables import headings
from narrator_desk.exchange.tables.grid import SAMPLE, Cells, Grid, column, filled, trimmed, width
from narrator_desk.exchange.tables.metadata_lines import FIELD_LINE
from narrator_desk.exchange.tables.rolls import dice_named, is_roll, ranges_in, unnumbered

_MOST_TITLES = 4


def grids_on(page: list[Cells], name: str) -> list[Grid]:
    """The cells are already stripped of spaces."""
    grids: list[Grid] = []
    runs = list(_runs(page, name))
    for run, following in zip(runs, [*runs[1:], None], strict=False):
        if grids and _continues(grids[-1], run):
            if width(run.rows) == 1 < len(run.rows) and not grids[-1].notices:
                grids[-1].notices += [
                    f"The list is read on past the gap at line {run.lines[0] - 1}."
                ]
            grids[-1].rows += run.rows
            grids[-1].lines += run.lines
        elif following and _is_title(run, following):
            following.rows[:0], following.lines[:0] = run.rows, run.lines
            following.titles = len(run.rows)
        elif grids and _is_legend(grids[-1], run):
            grids[-1].legend += map(" ".join, run.rows)
        else:
            grids.append(run)
    return [replace(grid, is_stacked=len(grids) > 1) for grid in grids]


def _runs(page: list[Cells], name: str) -> Iterator[Grid]:
    """The lines between blank ones. A heading between rolls begins a run too."""
    page = [cells if cells and cells[-1] else trimmed(cells) for cells in page]
    if not any(cells[0] for cells in page if cells):
        margin = min((cells.index(next(filter(None, cells))) for cells in page if cells), default=0)
        page = [cells[margin:] for cells in page]
    line = 1
    for kept, group in groupby(page, bool):
        rows = list(group)
        worded = [n for n in unnumbered(column(rows, 0)) if n and rows[n][0]] if kept else []
        cuts = [n for n in worded if _has_rolls(rows[n - 1 : n]) and _starts_table(rows, n)]
        for start, end in pairwise([0, *cuts, len(rows)] if kept else []):
            yield Grid(rows[start:end], [*range(line + start, line + end)], name)
        line += len(rows)


def _starts_table(rows: list[Cells], number: int) -> bool:
    top, *below = column(rows[number : number + 3], 0)
    return any(low == 1 for low, _ in ranges_in(below)[:1]) or bool(headings.DICE_TITLE.match(top))


def _has_rolls(rows: list[Cells]) -> bool:
    return any(len(cells) > 1 and is_roll(cells[0]) for cells in rows[:SAMPLE])


def _continues(above: Grid, run: Grid) -> bool:
    """Whether a blank line is only a blank line, and not the end of a table."""
    first = run.rows[run.titles]
    if _has_rolls(above.rows):
        if not _has_rolls(run.rows):
            return False
        begun = next((cells[0] for cells in above.rows if is_roll(cells[0])), "")
        if is_roll(run.rows[0][0]):
            return run.rows[0][0] != begun
        ended, goes_on = ranges_in(column(above.rows[-9:], 0)), ranges_in(column(run.rows[:9], 0))
        return bool(ended and goes_on) and goes_on[0][0] == (ended[-1][1] or 0) + 1
    if len(above.rows) == above.titles + 1 and len(above.rows[-1]) > 1:
        return len(first) > 1
    heads = len(first) > 1 and headings.heading_share(run.rows[:SAMPLE], []) == 1
    anew = heads or FIELD_LINE.match(first[0]) or headings.is_title_of_list(first[0], run.rows[1:])
    alike = len(first) <= width(above.rows[:SAMPLE]) < filled(first) * 2
    alike |= filled(first) == filled(above.rows[-1])
    return alike and not (anew or run.titles or _has_rolls(run.rows))


def _is_title(run: Grid, following: Grid) -> bool:
    if len(run.rows) > _MOST_TITLES or _has_rolls(run.rows) or FIELD_LINE.match(run.rows[0][0]):
        return False
    if all(headings.REMARK.match(cells[0]) for cells in run.rows):
        return True
    wider = max(map(filled, following.rows[:SAMPLE])) > 1
    return width(run.rows) == 1 and (wider or (len(run.rows) == 1 and len(following.rows) > 2))


def _is_legend(above: Grid, run: Grid) -> bool:
    if _has_rolls(run.rows) or (dice_named(run.rows[0][0]) and len(run.rows) > 2):
        return False
    narrower = width(run.rows[:SAMPLE]) < filled(above.rows[-1])
    return narrower or len(run.rows) == 1 or bool(FIELD_LINE.match(run.rows[0][0]))
