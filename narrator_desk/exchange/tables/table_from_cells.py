"""Making a table of rows and columns of text, whichever kind of file they came from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import repeat, zip_longest

from msgspec.structs import replace

from narrator_desk.campaign.tables.editing import check_size, spread_totals, totals_of
from narrator_desk.exchange.tables import dice_detection, subheading_rows
from narrator_desk.exchange.tables.column_roles import (
    Cells,
    ColumnRoles,
    Lines,
    is_header,
    is_sideways,
)
from narrator_desk.exchange.tables.ranges_from_dates import ranges_from_date, with_serials_as_dates
from narrator_desk.model.tables.chances import dice_range
from narrator_desk.model.tables.roll_ranges import RollRange, read_plain_ranges, read_range
from narrator_desk.model.tables.secret_text import BETWEEN_CELLS, closed
from narrator_desk.model.tables.table import Row, Table
from narrator_desk.model.wording import pluralised
from narrator_desk.refusal import Refusal

_MOST_NAMED = 10
_MISTYPED_ROLL = re.compile(r"\d[\W\d_]+")
_PLAIN_HEADS = re.compile(r"(?i)(?:results?|text|entry|names?|items?|outcomes?|description)?")
_DICE_IN_TITLE = re.compile(
    rf"(?i)^(?:roll |dice: ?)?{dice_detection.DICE.pattern}(?:[\s:–—-]+|$)"
    rf"|(?<!\s)\s*[(\[]{dice_detection.DICE.pattern}[)\]]$"
)


@dataclass
class FoundTable:
    """One table as a reader found it."""

    table: Table
    notices: list[str] = field(default_factory=list)
    likely: bool = True
    """Whether it looks meant for rolling on, as a price list or a list of steps does not."""
    alternative: tuple[str, Table] | None = None
    """Another way to read it, for the narrator to tick."""
    doubt: str = "It does not look like a table to roll on, so it is left out unless it is ticked."
    """What to say of it when it is not `likely`."""


@dataclass
class CellBlock:
    rows: list[Cells]
    """None is blank, and none ends in a blank cell."""
    lines: list[int]
    """Where each row is in its file, from 1."""
    name: str
    """For a table that does not name itself."""
    titles: list[str] = field(default_factory=list)
    """What stands above it, the likeliest name first."""
    nearby: str = ""
    """Prose that may mention its dice."""
    headed: bool = False
    """Whether the first row is sure to be a header, unless it has a roll in it."""


def trimmed(cells: Cells) -> Cells:
    """The same list, with the blank cells at its end taken off."""
    while cells and not cells[-1]:
        cells.pop()
    return cells


def table_in(block: CellBlock) -> FoundTable:
    rows, lines = _upright(block)
    skipped = subheading_rows.non_result_rows(rows, block.headed)
    found = _read(block, rows, lines, skipped)
    if (doubted := subheading_rows.second_header(rows, skipped, block.headed)) is None:
        return found
    shorter = _read(block, rows, lines, {**skipped, doubted: "it looks like more headings"})
    words = BETWEEN_CELLS.join(rows[doubted])[:60]
    shorter.alternative = f"Keep line {lines[doubted]} as a row: {words}", found.table
    return shorter


def _read(block: CellBlock, rows: list[Cells], lines: Lines, skipped: dict[int, str]) -> FoundTable:
    """`skipped` has the reason for each row that is to be left out."""
    notices = [f"Line {lines[n]} is left out: {why}." for n, why in skipped.items()][:_MOST_NAMED]
    if skipped:
        rows = [cells for n, cells in enumerate(rows) if n not in skipped]
        lines = [line for n, line in enumerate(lines) if n not in skipped]
    header: Cells = []
    if is_header(rows, block.headed):
        header = rows[0]
        if _MISTYPED_ROLL.fullmatch(header[0]):
            notices.append(f"Line {lines[0]} is taken for headings: “{header[0]}” is not a roll.")
        rows, lines = rows[1:], lines[1:]
    check_size(len(rows))
    columns = ColumnRoles(header, rows)
    rows, lines = columns.restacked(rows, lines)
    name, stated = _name_and_dice(block, header, columns)
    table = Table(name=name)
    if columns.roll is None:
        weights = columns.weights(rows)
        table = table.with_rows(_weighted_rows(rows, weights, columns))
        if stated and columns.weight is None and _has_a_total_each(stated[0], rows):
            table = spread_totals(replace(table, dice=stated[0]))
        notices += subheading_rows.heading_warnings(rows, lines, bool(header))
        if columns.weight is not None:
            notices.append(f"“{header[columns.weight]}” is taken for how likely each row is.")
            notices += _weight_warnings(weights, lines, columns)
        else:
            notices += _unused_chances(table, columns, stated)
    else:
        ranged = _RangedRows(rows, lines, columns)
        notices += ranged.notices()
        if ranged.rows:
            dice, about_dice = dice_detection.choose_dice(ranged.rows, stated, block.nearby)
            table = replace(table, dice=dice, rows=tuple(ranged.rows))
            notices += about_dice
    if blank := [row.text for row in table.rows].count(""):
        notices.append(f"It has {pluralised(blank, 'row')} with no result.")
    return FoundTable(table, notices, bool(stated) or columns.looks_random(table))


def _upright(block: CellBlock) -> tuple[list[Cells], Lines]:
    """The rows and their lines, turned if the rolls run along the top."""
    if not is_sideways(block.rows):
        return block.rows, block.lines
    rows = [list(cells) for cells in zip_longest(*block.rows, fillvalue="")]
    return rows, [block.lines[0]] * len(rows)


def _name_and_dice(block: CellBlock, header: Cells, columns: ColumnRoles) -> tuple[str, list[str]]:
    """What the header and the titles call the table, and the dice that they state."""
    titles = [*header, *block.titles] if _names_table(header) else block.titles
    if not titles and block.headed and columns.roll == 0 and _names_table(header[1:]):
        titles = header[1:]
    title = titles[0] if titles else ""
    stated = columns.dice or [each for text in titles for each in dice_detection.named_in(text)][:1]
    name = title if columns.dice and title not in header else _DICE_IN_TITLE.sub("", title)
    return name.rstrip(": ") or block.name, stated


def _unused_chances(table: Table, columns: ColumnRoles, stated: Sequence[str]) -> list[str]:
    """Notices of dice or weights that were passed over, leaving the rows equally likely."""
    if stated and not table.dice:
        return [f"{stated[0]} does not fit its rows, so they are all equally likely."]
    return [
        f"“{heading}” is kept as text. To have it say how likely each row is, make it the "
        "first column."
        for heading in columns.unused_weights()
    ]


def _names_table(header: Cells) -> bool:
    return len(header) == 1 and not _PLAIN_HEADS.fullmatch(_DICE_IN_TITLE.sub("", header[0]))


def _weight_warnings(weights: list[int | None], lines: Lines, columns: ColumnRoles) -> list[str]:
    return [
        f"{columns.cell(line)} holds no weight, so its row has a weight of 1."
        if weight is None
        else f"Line {line} is left out: its weight is 0."
        for weight, line in zip(weights, lines, strict=True)
        if not weight
    ]


def _weighted_rows(rows: list[Cells], weights: list[int | None], columns: ColumnRoles) -> list[Row]:
    every = zip(columns.texts(rows), weights, columns.lethal_flags(rows), strict=True)
    return [Row(text, None, None, n or 1, lethal) for text, n, lethal in every if n != 0]


def _has_a_total_each(dice: str, rows: list[Cells]) -> bool:
    """Rows without rolls go by weight, unless the dice that are named have a total for each."""
    return None not in dice_range(dice) and len(totals_of(dice)) == len(rows)


class _RangedRows:
    """Reads the rows of a table that has a column of rolls."""

    def __init__(self, rows: list[Cells], lines: Lines, columns: ColumnRoles) -> None:
        self.rows: list[Row] = []
        self._columns = columns
        self._dates: list[str] = []
        self._unread: list[str] = []
        rolls = with_serials_as_dates(columns.rolls(rows))
        texts, lethal_flags = columns.texts(rows), columns.lethal_flags(rows)
        if ends := read_plain_ranges(rolls):
            self.rows += map(Row, texts, *ends, repeat(1), lethal_flags)
            return
        for roll, text, lethal, line in zip(rolls, texts, lethal_flags, lines, strict=True):
            if totals := read_range(roll) or self._from_date(roll, line):
                self.rows.append(Row(text, *totals, lethal=lethal))
            else:
                self._skip(roll, text, line)

    def notices(self) -> list[str]:
        more = len(self._unread) - _MOST_NAMED
        dates = f"Dates were read back as the ranges they were typed as: {', '.join(self._dates)}."
        return [
            *([dates] if self._dates else []),
            *self._unread[:_MOST_NAMED],
            *([f"So are {more:,} more lines."] if more > 0 else []),
        ]

    def _from_date(self, roll: str, line: int) -> RollRange | None:
        ranges, cell = ranges_from_date(roll), self._columns.cell(line)
        if len(ranges) > 1:
            follows = (self.rows[-1].high or 0) + 1 if self.rows else 1
            ranges = [totals for totals in ranges if totals[0] == follows and totals[1] != follows]
            if len(ranges) != 1:
                raise Refusal(
                    f"Cell {cell} holds the date {roll}, which could have been more than one "
                    "range. Format that column as text, and type the range again."
                )
        if ranges and len(self._dates) < _MOST_NAMED:
            self._dates.append(f"{cell} as {ranges[0][0]}–{ranges[0][1]}")
        return ranges[0] if ranges else None

    def _skip(self, roll: str, text: str, line: int) -> None:
        if not roll and self.rows:
            above = self.rows[-1]
            self.rows[-1] = replace(above, text=f"{closed(above.text)} {text}".strip())
            self._unread.append(f"Line {line} has no roll, so it is joined to the row above.")
        elif not dice_detection.DICE.fullmatch(roll):
            cell = self._columns.cell(line)
            self._unread.append(f"Line {line} is left out: “{roll[:60]}” in {cell} is not a roll.")
