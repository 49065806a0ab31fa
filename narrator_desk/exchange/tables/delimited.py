"""CSV, TSV and plain text with one result to a line."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from narrator_desk.exchange.tables import metadata_lines
from narrator_desk.exchange.tables.grid import SAMPLE, Cells, Grid
from narrator_desk.exchange.tables.headings import DICE_TITLE, is_heading
from narrator_desk.exchange.tables.page_splitting import grids_on
from narrator_desk.exchange.tables.rolls import coverage, covers, ranges_in
from narrator_desk.model.tables.roll_ranges import read_range, split_roll, write_range
from narrator_desk.model.tables.table import Table

SEPARATORS = {"\t": "Tabs", ";": "Semicolons", ",": "Commas", "|": "Bars"}
NUMBERED, WHOLE = "The roll that begins a line", "Nothing"
_DECLARED = re.compile(r"sep=([\t;,|])\n")
_FORMULA = re.compile(r"'*[=+\-@]")
_FOLD = re.compile(r"(?<![-–—, ])(?<! to| or) +(?=\d+(?:[-–]\d+)?[.:]? +[A-Z])")
_BULLET = re.compile(r"[•*–-]\s+")


def splits(text: str) -> list[str]:
    """What its lines could be split at, the likeliest first."""
    if declared := _DECLARED.match(text):
        return [SEPARATORS[declared[1]]]
    head = text[:30_000]
    scores = {name: _score(head, each) for each, name in SEPARATORS.items() if each in head}
    lines = [*islice(filter(None, map(str.strip, head.split("\n"))), SAMPLE)]
    scores |= {NUMBERED: (_roll_score(numbered(_unfolded(lines)), slips=False), 0), WHOLE: (0, 1)}
    return sorted(scores, key=scores.__getitem__, reverse=True)


def read(text: str, name: str, split: str) -> list[Grid]:
    if declared := _DECLARED.match(text):
        text = text[declared.end() - 1 :]
    if separator := next((each for each in SEPARATORS if SEPARATORS[each] == split), ""):
        page = _split(text, separator)
    else:
        lines = [_unquoted(line.strip()) for line in text.split("\n")]
        if len([*filter(_BULLET.match, lines)]) * 2 > len(lines) - lines.count(""):
            lines = [line[it.end() :] if (it := _BULLET.match(line)) else line for line in lines]
        page = numbered(_unfolded(lines)) if split == NUMBERED else [[line] for line in lines]
    if "'" in text:
        page = [[_unguarded(cell) for cell in cells] for cells in page]
    return grids_on(page, name)


def numbered(lines: list[str]) -> list[Cells]:
    """Each line as its roll and the rest. Those that wrap from it have a blank for a roll."""
    page = [[*split_roll(line)] for line in lines]
    rolled = {n: it for n, cells in enumerate(page) if (it := read_range(cells[0]))}
    due = None
    for n, following in pairwise([*rolled, -1]):
        # A wrapped line may begin with a number too. It takes two signs to say so.
        runs_on = rolled.get(following, (0,))[0] == due
        if due and (rolled[n][0] not in (due, 1)) + page[n][1][:1].islower() + runs_on > 1:
            page[n] = ["", lines[n]]
        else:
            due = (rolled[n][1] or 0) + 1
    wraps, waiting = False, ""
    for n, (roll, words) in enumerate(page):
        # A roll on a line of its own, as some PDFs give it, goes to the next words.
        roll, waiting = (roll or waiting, "") if words else ("", roll or waiting)
        titles = DICE_TITLE.match(words) or (
            words[:1].isupper() and rolled.get(n + 1, (0,))[0] == 1
        )
        wraps = bool(roll or (wraps and words and not titles))
        page[n] = [roll, words] if wraps else [words]
    return page


def _unfolded(lines: list[str]) -> list[str]:
    """A table that is printed in columns can be copied as `1 Wolf 4 Rat`, `2 Bear 5 Bat`."""
    if len(lines) > SAMPLE:
        return lines
    parts = [part for line in lines if line[:1].isdigit() for part in _FOLD.split(line)]
    rolls = {part: it for part in parts if (it := read_range(split_roll(part)[0]))}
    others = [line for line in lines if not line[:1].isdigit()]
    folded = len(rolls) == len(parts) > 1.3 * (len(lines) - len(others)) and len({*others}) < 4
    if not folded or coverage([*rolls.values()]) < 1:
        return lines
    return [*filter(None, others), *sorted(rolls, key=lambda part: rolls[part][0] or 0)]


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


def _score(text: str, separator: str) -> tuple[float, int]:
    """How well it splits lines after a roll, and how many into as many cells. 0 if too few."""
    rows = [cells for cells in islice(_reader(text, separator), SAMPLE) if "".join(cells).strip()]
    split = [cells for cells in rows if len(cells) > 1]
    if not split:
        return 0, 0
    if split[0][1] == "Result":
        return 2 * SAMPLE, SAMPLE
    ((width, alike),) = Counter(map(len, split)).most_common(1)
    if _reads_as_prose(split, separator):
        in_columns = alike * 3 > len(rows) * 2 and width > 2
    else:
        in_columns = alike * 2 > len(rows) or (separator == "\t" and alike > 1)
    return _roll_score(rows, slips=True), alike + 1 if in_columns else 0


def _roll_score(page: list[Cells], slips: bool) -> float:
    """Higher the more lines begin with a roll, and the better those cover a die.

    Without `slips` they must cover one, as those of `3 wolves` and `10 gold` do not.
    """
    ranges = ranges_in(cells[0].strip() for cells in page if len(cells) > 1)
    distinct, many = [*set(ranges)], len(ranges) * 3 > len(page)
    fits = (many and (slips or covers(distinct))) or (len(ranges) > 2 and coverage(distinct) == 1)
    return len(ranges) * (1 + coverage(distinct)) if fits else 0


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
    # Whether any cell begins or ends in a space is quicker to ask of the whole text.
    edged = f"\n{text}\n".replace(separator, "\n").replace('"', "\n")
    padded = "\t" in edged or " \n" in edged or "\n " in edged
    return [[*map(str.strip, cells)] for cells in page] if padded else page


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


def _unquoted(line: str) -> str:
    inner = line[1:-1]
    quoted = len(line) > 1 and line[0] == line[-1] == '"' and '"' not in inner.replace('""', "")
    return inner.replace('""', '"').strip() if quoted else line
