"""Finding the tables on a page of cells, among titles, blank lines and legends."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from narrator_desk import limits
from narrator_desk.exchange.tables import dice_detection, metadata_lines
from narrator_desk.exchange.tables.column_roles import (
    SAMPLE,
    Cells,
    are_rolls,
    is_roll,
    is_roll_heading,
)
from narrator_desk.exchange.tables.table_from_cells import CellBlock, FoundTable, table_in, trimmed
from narrator_desk.model.tables.roll_ranges import read_range
from narrator_desk.model.wording import pluralised
from narrator_desk.refusal import Refusal

_MOST_TITLES = 4
_TOO_LARGE = (
    f"A table holds at most {limits.TABLE_ROWS:,} rows, and a file of them "
    f"{limits.LINES_IN_FILE:,} lines and {limits.CELLS_IN_FILE:,} cells."
)
_MOST_SHARED_TITLES = 2


def check_extent(lines: int, cells: int, advice: str = "") -> None:
    """For before a page is split up, which takes many times the memory of its file."""
    if lines > limits.LINES_IN_FILE or cells > limits.CELLS_IN_FILE:
        raise Refusal(f"{_TOO_LARGE} {advice}".strip())


def tables_on(page: list[Cells], name: str) -> list[FoundTable]:
    """The cells are already stripped of spaces."""
    kept: list[CellBlock] = []
    legends: dict[int, list[str]] = {}
    blocks = list(_blocks(page, name))
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if kept and _continues(kept[-1], block):
            kept[-1].rows += block.rows
            kept[-1].lines += block.lines
        elif following and _is_title(block, following):
            following.titles = [*block.titles, *(" ".join(cells) for cells in block.rows)]
        elif kept and _is_legend(kept[-1], block):
            lines = [*block.titles, *(" ".join(cells) for cells in block.rows)]
            legends.setdefault(len(kept) - 1, []).extend(lines)
        else:
            kept.append(block)
    return [
        _with_legend(table_in(_titled(part)), legends.get(number, []))
        for number, block in enumerate(kept)
        for part in split_side_by_side(block)
    ]


def _blocks(page: list[Cells], name: str) -> Iterator[CellBlock]:
    """Each run of lines between blank ones."""
    page = [cells if cells and cells[-1] else trimmed(cells) for cells in page]
    if not any(cells[0] for cells in page if cells):
        indents = (next(n for n, cell in enumerate(cells) if cell) for cells in page if cells)
        margin = min(indents, default=0)
        page = [cells[margin:] for cells in page]
    line = 1
    for filled, run in groupby(page, bool):
        rows = list(run)
        if filled:
            yield CellBlock(rows, [*range(line, line + len(rows))], name)
        line += len(rows)


def _width(block: CellBlock) -> int:
    return max(map(len, block.rows[:SAMPLE]))


def _filled(cells: Cells) -> int:
    return sum(map(bool, cells))


def _has_rolls(block: CellBlock) -> bool:
    return any(len(cells) > 1 and is_roll(cells[0]) for cells in block.rows[:SAMPLE])


def _continues(above: CellBlock, block: CellBlock) -> bool:
    """Whether a blank line is only a blank line, and not the end of a table."""
    first = block.rows[0]
    if _has_rolls(above):
        start, begun = read_range(first[0]), (read_range(cells[0]) for cells in above.rows[:3])
        restarts = start and start[0] == next((each[0] for each in begun if each), None)
        return len(first) > 1 and is_roll(first[0]) and not restarts
    if len(above.rows) == 1 and len(above.rows[0]) > 1:
        return len(first) > 1
    anew = dice_detection.DICE.match(first[0]) or metadata_lines.FIELD_LINE.match(first[0])
    filled = _filled(first)
    alike = len(first) <= _width(above) < filled * 2 or filled == _filled(above.rows[-1])
    return alike and not (anew or block.titles or _has_rolls(block))


def _is_title(block: CellBlock, following: CellBlock) -> bool:
    if len(block.rows) > _MOST_TITLES or _has_rolls(block):
        return False
    if metadata_lines.FIELD_LINE.match(block.rows[0][0]):
        return False
    wider = max(map(_filled, following.rows[:SAMPLE])) > _width(block) == 1
    return wider or (len(block.rows) == _width(block) == 1 and len(following.rows) > 2)


def _is_legend(above: CellBlock, block: CellBlock) -> bool:
    top = block.rows[0][0]
    if _has_rolls(block) or dice_detection.DICE.match(top):
        return False
    narrower = _filled(block.rows[0]) < _filled(above.rows[-1])
    return narrower or _has_rolls(above) or len(block.rows) == 1


def _titled(block: CellBlock) -> CellBlock:
    """The block with the lone cells above its columns taken for titles."""
    rows, count = block.rows, 0
    if _width(block) > 1:
        while count < min(_MOST_TITLES, len(rows) - 2) and _stands_alone(rows[count:SAMPLE]):
            count += 1
    block.titles += [cells[-1] for cells in rows[:count]]
    block.rows, block.lines = rows[count:], block.lines[count:]
    return block


def _stands_alone(rows: Sequence[Cells]) -> bool:
    top, *rest = rows
    if _filled(top) > 1:
        return False
    if is_roll(top[0]):
        return not is_roll(rest[0][0])
    return are_rolls([cells[0] for cells in rest]) or sum(len(c) > 1 for c in rest) * 2 > len(rest)


def _with_legend(found: FoundTable, lines: list[str]) -> FoundTable:
    found.table = metadata_lines.read(found.table, lines)
    if others := sum(not metadata_lines.FIELD_LINE.match(line) for line in lines):
        count = pluralised(others, "line")
        found.notices.append(f"Kept in its notes: {count} from below the table.")
    return found


def split_side_by_side(block: CellBlock) -> list[CellBlock]:
    """One long table that is printed in several columns stays whole, since its rolls run on."""
    for top in range(min(_MOST_SHARED_TITLES + 1, len(block.rows) - 1)):
        if len(starts := _roll_columns(block.rows[top], block.rows[top + 1 : SAMPLE])) > 1:
            return [_columns_of(block, top, slice(*ends)) for ends in pairwise([*starts, None])]
    return [block]


def _roll_columns(header: Cells, body: list[Cells]) -> list[int]:
    """The columns in which rolls begin again, each with results to its right."""
    starts: list[int] = []
    taken: set[int | None] = set()
    for column in (n for n, heading in enumerate(header[:-1]) if is_roll_heading(heading)):
        ranges = [read_range(cells[column]) for cells in body if len(cells) > column + 1]
        lows = {each[0] for each in ranges if each}
        if len(lows) < 2 or (starts and column == starts[-1] + 1):
            continue
        if (lows & taken) if starts else column == 0:
            starts.append(column)
            taken = set()
        taken |= lows
    return starts


def _columns_of(block: CellBlock, top: int, columns: slice) -> CellBlock:
    cut = [trimmed(cells[columns]) for cells in block.rows]
    titles = [" ".join(filter(None, cells)) for cells in cut[:top] if cells]
    rows = {line: cells for line, cells in zip(block.lines[top:], cut[top:], strict=True) if cells}
    titles += cut[top][1:2] + block.titles
    return CellBlock(list(rows.values()), list(rows), block.name, titles, block.nearby, headed=True)
