"""Rows that are not results although they are not the header: group names, units, a total."""

import re
from collections.abc import Collection, Sequence

from narrator_desk.exchange.tables import column_roles
from narrator_desk.exchange.tables.column_roles import SAMPLE, CellRows, is_heading, is_roll

_DIGIT, _LETTER = re.compile(r"\d"), re.compile(r"[^\W\d]")
_TOTAL = re.compile(r"(?i)(?:grand )?(?:totals?|sum):?")
_NO_NUMBER = re.compile(r"(?i)n/?a|nan|inf|#.*|none|nil|free|varies|unknown|priceless|special")
_BRACKETED = re.compile(r"\(.*\)|\[[^\[\]]*\]")


def non_result_rows(rows: CellRows, sure: bool) -> dict[int, str]:
    """The indexes of the rows to leave out, each with the reason."""
    top = int(not sure and _has_groups(rows))
    skipped = {0: "it stands above the headings"} if top else {}
    header, body = rows[top], rows[top + 1 : SAMPLE]
    if len(header) > 1 and column_roles.is_header(rows[top:SAMPLE], sure):
        if body and _is_units(body):
            skipped[top + 1] = "it holds units, and no result"
        if rows.count(header) > 1:  # Far quicker than looking for where, in a long table.
            again = (n for n, cells in enumerate(rows) if cells == header and n > top)
            skipped |= dict.fromkeys(again, "it repeats the headings")
        if len(body) > 2 and _is_total(rows[-1]) and not is_roll(rows[-1][0]):
            skipped[len(rows) - 1] = "it is a total"
    return skipped


def second_header(rows: CellRows, skipped: Collection[int], sure: bool) -> int | None:
    """The index of a line under the header that is most likely more of it, but may be a result."""
    indexes = [n for n in range(min(len(rows), SAMPLE)) if n not in skipped]
    kept = [rows[n] for n in indexes]
    if len(kept) < 4 or len(kept[0]) < 2 or not column_roles.is_header(kept, sure):
        return None
    header, second, *_ = kept
    if any(map(_is_number, second)) or column_roles.is_roll_heading(header[0]):
        return None
    if (weight := column_roles.ColumnRoles(header, kept[2:]).weight) is not None:
        weights = [cells[weight : weight + 1] for cells in kept[1:]]
        return indexes[1] if _heads_numbers(weights) else None
    if sure or _has_numbers(second):
        return None
    pairs = [(a.casefold(), b.casefold()) for a, b in zip(header, second, strict=False) if a and b]
    restated = len(pairs) > 1 and all(above in below.split() for above, below in pairs)
    heads = restated or column_roles.are_headings(second) or _heads_numbers(kept[1:])
    return indexes[1] if heads else None


def heading_warnings(rows: CellRows, lines: Sequence[int], headed: bool) -> list[str]:
    """A notice for what may be more headings, but may as well be a result, and so is kept."""
    index = int(not headed)
    below = rows[index:SAMPLE]
    if len(below) < 2 or len(below[0]) < 2 or any(map(_is_number, below[0])):
        return []
    if not (_heads_numbers(below) or any(map(is_heading, below[0]))):
        return []
    return [f"Line {lines[index]} looks like headings or units. If it is, delete its row."]


def _has_groups(rows: CellRows) -> bool:
    if len(rows) < 3 or len(rows[1]) < 2 or is_roll(rows[0][0]) or rows[0] == rows[1]:
        return False
    groups, names = rows[0], rows[1]
    if all(map(is_heading, names)):
        return not any(map(is_heading, groups))
    if not all(names) or _has_numbers(groups) or _has_numbers(names):
        return False
    spanning = sum(map(bool, groups)) < len(names)
    signs = spanning, _heads_numbers(rows[1:SAMPLE]), any(map(is_heading, names))
    return sum(signs) > 1 and not any(map(is_heading, groups))


def _is_units(rows: CellRows) -> bool:
    """It says nothing where the rows below have their words."""
    filled = [(n, cell) for n, cell in enumerate(rows[0]) if cell.strip("-–—")]
    return not _has_numbers(rows[0]) and all(
        _BRACKETED.fullmatch(cell) or _are_numbers(rows[1:], n) for n, cell in filled
    )


def _is_total(cells: Sequence[str]) -> bool:
    words = [cell for cell in cells if _LETTER.match(cell)]
    return len(words) == 1 and bool(_TOTAL.fullmatch(words[0])) and _has_numbers(cells)


def _heads_numbers(rows: CellRows) -> bool:
    words = (n for n, c in enumerate(rows[0]) if _LETTER.search(c) and not _NO_NUMBER.fullmatch(c))
    return any(_are_numbers(rows[1:], n) for n in words)


def _are_numbers(rows: CellRows, column: int) -> bool:
    cells = [row[column] for row in rows if column < len(row) and row[column]]
    return len(cells) > 1 and all(map(_is_number, cells))


def _is_number(cell: str) -> bool:
    return bool(_DIGIT.match(cell.lstrip("+-−$£€")))


def _has_numbers(cells: Sequence[str]) -> bool:
    return any(map(_DIGIT.search, cells))
