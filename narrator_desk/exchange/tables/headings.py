"""Rows that are not results although they are not the header: group names, units, a total."""

import re
from collections.abc import Sequence

from narrator_desk.exchange.tables.columns import SAMPLE, Rows, is_header, is_heading, is_roll

_DIGIT, _LETTER = re.compile(r"\d"), re.compile(r"[^\W\d]")
_TOTAL = re.compile(r"(?i)(?:grand )?(?:totals?|sum):?")
_BRACKETED = re.compile(r"\(.*\)|\[[^\[\]]*\]")


def spare_rows(rows: Rows, sure: bool) -> dict[int, str]:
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


def doubts(rows: Rows, lines: Sequence[int], headed: bool) -> list[str]:
    """A notice for what may be more headings, but may as well be a result, and so is kept."""
    place = int(not headed)
    below = rows[place:SAMPLE]
    if len(below) < 2 or len(below[0]) < 2 or _has_figures(below[0]):
        return []
    if not (_heads_figures(below) or any(map(is_heading, below[0]))):
        return []
    return [f"Line {lines[place]} looks like headings or units. If it is, delete its row."]


def _has_groups(rows: Rows) -> bool:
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


def _is_units(rows: Rows) -> bool:
    """It says nothing where the rows below have their words."""
    said = [(n, cell) for n, cell in enumerate(rows[0]) if cell.strip("-–—")]
    return not _has_figures(rows[0]) and all(
        _BRACKETED.fullmatch(cell) or _are_figures(rows[1:], n) for n, cell in said
    )


def _is_total(cells: Sequence[str]) -> bool:
    words = [cell for cell in cells if _LETTER.match(cell)]
    return len(words) == 1 and bool(_TOTAL.fullmatch(words[0])) and _has_figures(cells)


def _heads_figures(rows: Rows) -> bool:
    return any(_LETTER.search(c) and _are_figures(rows[1:], n) for n, c in enumerate(rows[0]))


def _are_figures(rows: Rows, column: int) -> bool:
    cells = [row[column] for row in rows if column < len(row) and row[column]]
    return len(cells) > 1 and all(_DIGIT.match(cell.lstrip("+-−$£€")) for cell in cells)


def _has_figures(cells: Sequence[str]) -> bool:
    return any(map(_DIGIT.search, cells))
