"""CSV, TSV and plain text with one result to a line."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from narrator_desk.exchange.tables import metadata_lines
from narrator_desk.exchange.tables.column_roles import SAMPLE, Cells, is_heading, is_roll
from narrator_desk.exchange.tables.table_detection import tables_on
from narrator_desk.exchange.tables.table_from_cells import FoundTable
from narrator_desk.model.tables.roll_ranges import read_range, write_range
from narrator_desk.model.tables.table import Table

SEPARATORS = "\t;,|"
_DECLARED = re.compile(r"sep=(.)\n")
_FORMULA = re.compile(r"'*[=+\-@]")
_NUMBERED = re.compile(
    r"([-−]?\d+(?:\s*(?:[-–—]|to)\s*[-−]?\d+|\+| or (?:less|more|lower|higher))?)"
    r"(?:[.):]\s*(?!\d)|[.):]?\s+(?:[-–—:]\s+)?)(\S.*)"
)
_BULLET = re.compile(r"[•*–-]\s+")


def read(text: str, name: str) -> list[FoundTable]:
    declared = _DECLARED.match(text)
    if declared:
        text = text[declared.end() - 1 :]
    separator = declared[1] if declared else _separator(text)
    page = _split(text, separator) if separator else _lines(text)
    if "'" in text:
        page = [[_unguarded(cell) for cell in cells] for cells in page]
    return tables_on(page, name)


def write(table: Table) -> bytes:
    """With a byte order mark, without which Excel misreads accents."""
    below = [[line] for line in metadata_lines.write(table)]
    page = [[table.name], *cells_of(table), *([[], *below] if below else [])]
    out = io.StringIO()
    guarded = ([f"'{cell}" if _FORMULA.match(cell) else cell for cell in cells] for cells in page)
    csv.writer(out).writerows(guarded)
    return out.getvalue().encode("utf-8-sig")


def cells_of(table: Table) -> list[Cells]:
    """A header and the rows, as any format with columns has them."""
    width = 3 if any(row.lethal for row in table.rows) else 2
    page = [[table.dice or "Weight", "Result", "Lethal"]]
    for row in table.rows:
        chance = write_range(row.low, row.high) if table.dice else str(row.weight)
        page.append([chance, row.text, "yes" if row.lethal else ""])
    return [cells[:width] for cells in page]


def _unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running text as a formula."""
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def _separator(text: str) -> str:
    """The separator that scores best, or nothing for text with one result to a line."""
    head = text[:30_000]
    scores = {each: _score(head, each) for each in SEPARATORS if each in head}
    best = max(scores, key=scores.__getitem__, default="")
    return best if best and any(scores[best]) else ""


def _score(text: str, separator: str) -> tuple[int, int]:
    """How many lines it splits after a roll, and how many into as many cells. 0 if too few."""
    rows = [cells for cells in islice(_reader(text, separator), SAMPLE) if "".join(cells).strip()]
    split = [cells for cells in rows if len(cells) > 1]
    if not split:
        return 0, 0
    if split[0][1] == "Result":
        return len(rows), len(rows)
    rolled = sum(is_roll(cells[0].strip()) for cells in split)
    mostly_rolls = rolled * 2 >= len(split) and rolled * 3 > len(rows)
    ((width, alike),) = Counter(map(len, split)).most_common(1)
    if _reads_as_prose(split, separator):
        in_columns = alike * 3 > len(rows) * 2 and width > 2
    else:
        in_columns = alike * 2 > len(rows)
    return rolled if mostly_rolls else 0, alike if in_columns else 0


def _reads_as_prose(split: list[Cells], separator: str) -> bool:
    """In a sentence a comma has a space after it, but no sentence is all headings."""
    spaced = separator in ",;" and all(cells[1].startswith(" ") for cells in split)
    return spaced and not all(is_heading(cell.strip()) for cell in split[0])


def _reader(text: str, separator: str, strict: bool = False) -> Iterator[Cells]:
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    return csv.reader(io.StringIO(text), delimiter=separator, strict=strict)


def _split(text: str, separator: str) -> list[Cells]:
    try:
        page = list(_reader(text, separator, strict=True))
    except csv.Error:
        page = _with_stray_quotes(text, separator)
    if separator in ",;" and f"{separator} " in text:
        page = _rejoined(page, separator)
    if not _is_padded(text, separator):
        return page
    return [[*map(str.strip, cells)] for cells in page]


def _is_padded(text: str, separator: str) -> bool:
    """Whether any cell may begin or end in a space, which is quicker to ask of the whole text."""
    spaces = [space for space in " \t" if space != separator and space in text]
    edges = [edge for edge in (separator, "\n", '"') if edge in text]
    padded = (space + edge in text or edge + space in text for space in spaces for edge in edges)
    return text[:1] in spaces or text[-1:] in spaces or any(padded)


def _with_stray_quotes(text: str, separator: str) -> list[Cells]:
    """The cells of a file in which some quotation marks are only punctuation."""
    lines = text.split("\n")
    if separator not in ",;":
        return [[*map(_unquoted, line.split(separator))] for line in lines]
    return [next(_reader(line, separator), []) for line in lines]


def _rejoined(page: list[Cells], separator: str) -> list[Cells]:
    """Put back together a last cell with a comma in it that nobody quoted."""
    widths = Counter(len(cells) for cells in page[:SAMPLE] if len(cells) > 1)
    last = min(widths, default=2) - 1
    return [
        [*cells[:last], separator.join(cells[last:])]
        if len(cells) > last + 1 and all(cell.startswith(" ") for cell in cells[last + 1 :])
        else cells
        for cells in page
    ]


def _lines(text: str) -> list[Cells]:
    lines = [_unquoted(line.strip()) for line in text.split("\n")]
    filled = list(islice(filter(None, lines), SAMPLE))
    if _are_numbered(filled):
        return [[*it.groups()] if (it := _NUMBERED.fullmatch(line)) else [line] for line in lines]
    if sum(bool(_BULLET.match(line)) for line in filled) * 2 > len(filled):
        lines = [line[found.end() :] if (found := _BULLET.match(line)) else line for line in lines]
    return [[line] for line in lines]


def _are_numbered(lines: list[str]) -> bool:
    """Unlike `3 wolves`, `2 bandits` and `10 gold`, rolls follow one another."""
    numbered = filter(None, map(_NUMBERED.fullmatch, lines))
    ranges = [each for found in numbered if (each := read_range(found[1]))]
    steps = [(other[0] or 0) - (one[1] or 0) for one, other in pairwise(ranges)]
    return len(ranges) * 2 > len(lines) and sum(step == 1 for step in steps) * 2 > len(steps)


def _unquoted(line: str) -> str:
    inner = line[1:-1]
    quoted = len(line) > 1 and line[0] == line[-1] == '"' and '"' not in inner.replace('""', "")
    return inner.replace('""', '"').strip() if quoted else line
