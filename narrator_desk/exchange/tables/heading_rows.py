"""Rows that are not results although they are not the header: group names, units, a total."""

import re
from collections.abc import Collection, Sequence

from narrator_desk.exchange.tables.column_roles import (
    SAMPLE,
    CellRows,
    ColumnRoles,
    are_headings,
    is_header,
    is_heading,
    is_roll,
    is_roll_heading,
)

_DIGIT, _LETTER = re.compile(r"\d"), re.compile(r"[^\W\d]")
_TOTAL = re.compile(r"(?i)(?:grand )?(?:totals?|sum):?")
_NO_FIGURE = re.compile(r"(?i)n/?a|nan|inf|#.*|none|nil|free|varies|unknown|priceless|special")
_BRACKETED = re.compile(r"\(.*\)|\[[^\[\]]*\]")


def non_result_rows(rows: CellRows, sure: bool) -> dict[int, str]:
    """The places of the rows to leave out, each with the reason."""
    top = int(not sure and _has_groups(rows))
    spare = {0: "it stands above the headings"} if top else {}
    header, body = rows[top], rows[top + 1 : SAMPLE]
    if len(header) > 1 and is_header(rows[top:SAMPLE], sure):
        if body and _is_units(body):
            spare[top + 1] = "it holds units, and no result"
        again = (n for n, cells in enumerate(rows) if cells == header and n > top)
        spare |= dict.fromkeys(again, "it repeats the headings")
        if len(body) > 2 and _is_total(rows[-1]) and not is_roll(rows[-1][0]):
            spare[len(rows) - 1] = "it is a total"
    return spare


def second_header(rows: CellRows, spare: Collection[int], sure: bool) -> int | None:
    """The place of a line under the header that is most likely more of it, but may be a result."""
    places = [n for n in range(min(len(rows), SAMPLE)) if n not in spare]
    kept = [rows[n] for n in places]
    if len(kept) < 4 or len(kept[0]) < 2 or not is_header(kept, sure):
        return None
    header, second, *_ = kept
    if any(map(_is_figure, second)) or is_roll_heading(header[0]):
        return None
    if (weight := ColumnRoles(header, kept[2:]).weight) is not None:
        weights = [cells[weight : weight + 1] for cells in kept[1:]]
        return places[1] if _heads_figures(weights) else None
    if sure or _has_figures(second):
        return None
    pairs = [(a.casefold(), b.casefold()) for a, b in zip(header, second, strict=False) if a and b]
    restated = len(pairs) > 1 and all(above in below.split() for above, below in pairs)
    return places[1] if restated or are_headings(second) or _heads_figures(kept[1:]) else None


def heading_warnings(rows: CellRows, lines: Sequence[int], headed: bool) -> list[str]:
    """A notice for what may be more headings, but may as well be a result, and so is kept."""
    place = int(not headed)
    below = rows[place:SAMPLE]
    if len(below) < 2 or len(below[0]) < 2 or any(map(_is_figure, below[0])):
        return []
    if not (_heads_figures(below) or any(map(is_heading, below[0]))):
        return []
    return [f"Line {lines[place]} looks like headings or units. If it is, delete its row."]


def _has_groups(rows: CellRows) -> bool:
    if len(rows) < 3 or len(rows[1]) < 2 or is_roll(rows[0][0]) or rows[0] == rows[1]:
        return False
    groups, names = rows[0], rows[1]
    if all(map(is_heading, names)):
        return not any(map(is_heading, groups))
    if not all(names) or _has_figures(groups) or _has_figures(names):
        return False
    spanning = sum(map(bool, groups)) < len(names)
    signs = spanning, _heads_figures(rows[1:SAMPLE]), any(map(is_heading, names))
    return sum(signs) > 1 and not any(map(is_heading, groups))


def _is_units(rows: CellRows) -> bool:
    """It says nothing where the rows below have their words."""
    said = [(n, cell) for n, cell in enumerate(rows[0]) if cell.strip("-–—")]
    return not _has_figures(rows[0]) and all(
        _BRACKETED.fullmatch(cell) or _are_figures(rows[1:], n) for n, cell in said
    )


def _is_total(cells: Sequence[str]) -> bool:
    words = [cell for cell in cells if _LETTER.match(cell)]
    return len(words) == 1 and bool(_TOTAL.fullmatch(words[0])) and _has_figures(cells)


def _heads_figures(rows: CellRows) -> bool:
    words = (n for n, c in enumerate(rows[0]) if _LETTER.search(c) and not _NO_FIGURE.fullmatch(c))
    return any(_are_figures(rows[1:], n) for n in words)


def _are_figures(rows: CellRows, column: int) -> bool:
    cells = [row[column] for row in rows if column < len(row) and row[column]]
    return len(cells) > 1 and all(map(_is_figure, cells))


def _is_figure(cell: str) -> bool:
    return bool(_DIGIT.match(cell.lstrip("+-−$£€")))


def _has_figures(cells: Sequence[str]) -> bool:
    return any(map(_DIGIT.search, cells))
