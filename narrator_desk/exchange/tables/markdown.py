"""Markdown: tables of pipes, and lists.

It is scanned by the line, because a strict parser drops the cells that people's tables have too
many of, and takes several times as long as an import may.
"""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from narrator_desk.exchange.tables import headings, metadata_lines
from narrator_desk.exchange.tables.cell_markup import from_markdown, to_markdown
from narrator_desk.exchange.tables.delimited import cells_of, numbered
from narrator_desk.exchange.tables.grid import Cells, Grid, HiddenCell, column, trimmed
from narrator_desk.exchange.tables.rolls import USUAL_SIDES, covers, dice_named, ranges_in
from narrator_desk.exchange.tables.table_from_grid import NOT_FOR_ROLLING, ReadGrid
from narrator_desk.model.markdown_secrets import MARK, marks, with_asides_marked
from narrator_desk.model.tables.dice_roller import ROLLER, block_key, file_key
from narrator_desk.model.tables.mentions import BRACKETED, Mention, replace_mentions
from narrator_desk.model.tables.table import Table

Kind = Literal["pipes", "numbers", "bullets"]
_RULE = r"(?=.*\|)\|? *:?-+:? *(?:\| *:?-+:? *)*\|?"
_DIVIDER = re.compile(_RULE)
_PIPES = re.compile(rf"(?m)^[ >]*{_RULE} *$|^\|.*\| *\n\|")
_HEADED = re.compile(r"(?m)^#{1,6} +\S")
_LISTED = re.compile(r"(?m)^ *(?:\d+[.)]|[-*+]) ")
_FRONT_MATTER = re.compile(r"---\n(?s:.*?)\n---\n")
_HEADING = re.compile(r"#{1,6} +(.*?)(?:(?<! ) +#+)?")
_CAPTION = re.compile(r"(?i)[*_]*table ?[-:–—] *(.+?)[*_]*|\*\*([^*]{1,80}?):?\*\*:?")
_ITEM = re.compile(r"(?:(\d{1,9}(?: ?[-–] ?\d{1,9})?)[.)]|[-*+])\s+(.*)")
_MENTION_OR_PIPE = re.compile(rf"{BRACKETED.pattern}|{ROLLER.pattern}|(?<!\\)\|")
_BLOCK_ID = re.compile(r"\^([\w-]+)")
_COMMENT_MARK = re.compile(rf"(?<!\\)<!-- ?|(?<!%) ?-->(?={MARK})")
_OPENS_TABLE = re.compile(rf"^([ \t>]*){MARK} *(?=\||{_ITEM.pattern})")
_CLOSES_TABLE = re.compile(rf"(\||\^[\w-]+) *{MARK}\s*$")
_BY_CHANCE = 2
"""How many block ids two notes may well have in common."""
_ONLY_A_LIST = re.compile(r"\s*#.*(?:\s*\n *(?:[-*+]|\d+[.)]) (?!\[.\] ).*)+\s*")
_PROSE = re.compile(r"(?m)^[^|#^\s]")
_FENCES = "```", "~~~"


@dataclass
class MarkdownTable:
    """A table of pipes or a list, where it stands in a note."""

    grid: Grid
    lines: range
    """From 0. Its block id comes after them."""
    kind: Kind
    block_id: str = ""
    """As written, without its `^`."""

    def read(self) -> list[Table]:
        """One, unless it has several columns of rolls. None if it is not meant for rolling on."""
        found = ReadGrid(self.grid).found
        return [each.table for each in found if each.table.rows and not each.unwanted]


def recognises(text: str) -> bool:
    head = text[:200_000]
    pipes = "|" in head and _PIPES.search(head)
    return bool(pipes or ("# " in head and _HEADED.search(head) and _LISTED.search(head)))


def tables_in(text: str, note: str) -> list[MarkdownTable]:
    """Every table and list in a note, in order. Its lines end in a line feed alone."""
    scan = _Scan(text, note)
    captions = Counter(each.grid.caption for each in scan.found if each.kind == "pipes")
    for each, grid in ((each, each.grid) for each in scan.found):
        grid.source = each.block_id and block_key(note, each.block_id)
        grid.name = each.block_id if each.block_id and len(grid.rows[0]) > 1 else note
        if each.kind == "pipes" and grid.caption and captions[grid.caption] > 1:
            grid.name = each.block_id or grid.caption  # One heading cannot name them all.
            grid.caption, grid.nearby = "", f"{grid.caption}\n{grid.nearby}"
        elif each.kind != "pipes" and not (each.block_id or dice_named(grid.caption)):
            fits = len(grid.rows[0]) > 1 and (len(grid.rows) in USUAL_SIDES or not scan.has_prose)
            grid.unwanted = "" if fits and not captions else NOT_FOR_ROLLING
    return scan.found


def grids_in(text: str, note: str) -> list[Grid]:
    """For a note that is imported for its tables alone."""
    found = tables_in(text, note)
    if any(not each.grid.unwanted for each in found):
        found = [each for each in found if each.kind != "bullets" or not each.grid.unwanted]
    if len(found) == 1 and not found[0].block_id:
        found[0].grid.source = file_key(note)
    return _linked_within([each.grid for each in found])


def has_nothing_else(text: str) -> bool:
    """Whether a note is only a table or a list, with its heading."""
    text = _with_secrets_marked(text).replace(MARK, "")
    return is_one_table(text) or bool(_ONLY_A_LIST.fullmatch(text))


def is_one_table(text: str) -> bool:
    return not _PROSE.search(text) and len(tables_in(text, "")) == 1


def column_of(grid: Grid, heading: str) -> Grid | None:
    """One column with its rolls, for a link that names it. `heading` is as in a `block_key`."""
    header = [file_key(cell).casefold() for cell in grid.rows[0]]
    if not heading or heading not in header:
        return None
    kept = sorted({header.index(heading), *([0] if dice_named(grid.rows[0][0]) else [])})
    rows = [[column([cells], n)[0] for n in kept] for cells in grid.rows]
    return Grid(rows, grid.lines, rows[0][-1], headed=True, source=f"{grid.source}^{heading}")


def _linked_within(grids: list[Grid]) -> list[Grid]:
    """A note may have been renamed, so its own blocks stand in for others of the same id.

    A column that is linked to by its heading becomes a table too.
    """
    blocks = {grid.source.partition("^")[2]: grid for grid in grids if "^" in grid.source}
    columns, unsure = dict[str, Grid](), dict[str, None]()

    def link(mention: Mention) -> Mention:
        note, block, heading, *_ = *mention.key.partition("/")[0].split("^"), "", ""
        if not (grid := blocks.get(block)):
            return mention
        key = grid.source
        if part := column_of(grid, heading):
            columns[key := part.source] = part
        if key.startswith(f"{note}^"):
            return mention
        unsure[f"“{mention.name}” is taken from this file, until the note “{note}” arrives."] = None
        return replace(mention, key=f"{mention.key}/{key}")

    for cells in (cells for grid in grids for cells in grid.rows if "^" in "".join(cells)):
        cells[:] = (type(cell)(replace_mentions(cell, link)) for cell in cells)
    if 0 < len(unsure) <= _BY_CHANCE:
        grids[0].notices += unsure
    return [*grids, *columns.values()]


def write(table: Table) -> bytes:
    header, *rows = ([to_markdown(cell) for cell in cells] for cells in cells_of(table))
    lines = [f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows)]
    below = [f"- {to_markdown(line)}" for line in metadata_lines.write(table)]
    parts = f"# {to_markdown(table.name)}", "\n".join(lines), "\n".join(below)
    return ("\n\n".join(filter(None, parts)) + "\n").encode()


class _Scan:
    def __init__(self, text: str, name: str) -> None:
        self.found: list[MarkdownTable] = []
        self.has_prose = False
        self._name = name
        self._raw, self._secret = _lines_and_secrets(_with_secrets_marked(text))
        self._lines = [line.lstrip(" \t>").rstrip() for line in self._raw]
        self._heading = self._caption = self._text_above = ""
        self._just_read = False
        matter = _FRONT_MATTER.match(text)
        at = matter[0].count("\n") if matter else 0
        while at < len(self._lines):
            at = self._read_from(at)

    def _read_from(self, at: int) -> int:
        """Take in whatever starts on this line, and say which line follows it."""
        lines, line = self._lines, self._lines[at]
        if not line or (self._just_read and self._annotate(line)):
            return at + 1
        self._just_read = False
        following = lines[at + 1] if at + 1 < len(lines) else ""
        if line.startswith(_FENCES):
            closing = (n for n in range(at + 1, len(lines)) if lines[n].startswith(_FENCES))
            return next(closing, at) + 1
        if "|" in line and (_DIVIDER.fullmatch(following) or line[0] == following[:1] == "|"):
            return self._read_pipes(at)
        if _ITEM.fullmatch(line):
            return self._read_list(at)
        underlined = re.fullmatch(r"={3,}|-{3,}", following) and not line.startswith("#")
        if heading := _HEADING.fullmatch(f"# {line}" if underlined else line):
            self._heading = "" if headings.REMARK.match(it := from_markdown(heading[1])) else it
            self._caption = self._text_above = ""
            return at + 1 + bool(underlined)
        caption = _CAPTION.fullmatch(line)
        self._caption = from_markdown(caption[1] or caption[2]) if caption else ""
        self._text_above, self.has_prose = line, self.has_prose or not caption
        return at + 1

    def _annotate(self, line: str) -> bool:
        """Whether the line says something of the table above it."""
        found, field = self.found[-1], line.removeprefix("- ")
        if block := _BLOCK_ID.fullmatch(line):
            found.block_id = block[1]
        elif metadata_lines.FIELD_LINE.match(field):
            found.grid.legend.append(from_markdown(field))
        else:
            return False
        return True

    def _read_pipes(self, at: int) -> int:
        lines, end = self._lines, at + 2
        while end < len(lines) and "|" in lines[end]:
            end += 1
        divider = at + 1 if _DIVIDER.fullmatch(lines[at + 1]) else None
        numbers = (n for n in range(at, end) if n != divider)
        rows = {n + 1: row for n in numbers if (row := _cells(lines[n], self._name))}
        if rows:
            one_column = all(len(cells) == 1 for cells in rows.values())
            self._add(rows, range(at, end), "pipes").headed = at + 1 in rows or not one_column
        return end

    def _read_list(self, at: int) -> int:
        """A line that is indented under an item, or wraps from it, is part of that item."""
        items: dict[int, Cells] = {}
        first, margin = _ITEM.fullmatch(self._lines[at]), _indent(self._raw[at])
        counted, end, last = bool(first and first[1]), at, at
        while end < len(self._lines):
            line, inner = self._lines[end], _indent(self._raw[end]) > margin + 1
            item = None if inner else _ITEM.fullmatch(line)
            wraps = self._lines[end - 1] and not line.startswith(("#", "|", "^", "---", *_FENCES))
            restarts = item and item[1] == "1" and len(items) > 1 and not self._lines[end - 1]
            if item and bool(item[1]) == counted and not restarts:
                items[(last := end) + 1] = [item[1] or "", item[2]]
            elif line and (inner or (wraps and not item)):
                items[last + 1][1] += f" {line}"
            elif line:
                break
            end += 1
        if len(items) > 1:
            self._add_list(items, range(at, end))
        else:
            self._text_above = self._lines[at]
        return end

    def _add_list(self, items: dict[int, Cells], lines: range) -> None:
        rolls = [roll for roll, _ in items.values()]
        rows = [[roll, from_markdown(text, self._name)] for roll, text in items.values()]
        texts = column(rows, 1)
        if len(set(rolls)) < len(rolls):  # Markdown numbers a list by itself, or it has bullets.
            rows = numbered(texts)
            if not (all(map(any, rows)) and covers(ranges_in(column(rows, 0)))):
                rows = [[text] for text in texts]
        while not self._lines[lines.stop - 1]:
            lines = lines[:-1]
        self._add(dict(zip(items, rows, strict=True)), lines, "numbers" if rolls[0] else "bullets")
        if not rolls[0]:
            self._text_above = " ".join(texts)

    def _add(self, rows: dict[int, Cells], lines: range, kind: Kind) -> Grid:
        rows |= {n: [*map(HiddenCell, rows[n])] for n in self._secret.intersection(rows)}
        grid = Grid([*rows.values()], [*rows], self._name, nearby=self._text_above)
        grid.caption = self._caption or self._heading
        self.found.append(MarkdownTable(grid, lines, kind))
        self._caption, self._just_read = "", True
        return grid


def _with_secrets_marked(text: str) -> str:
    """Each way of hiding text becomes the one mark. Two around the same words would cancel out."""
    text = with_asides_marked(text)
    return _COMMENT_MARK.sub("", text) if "<!--" in text else text


def _lines_and_secrets(text: str) -> tuple[list[str], set[int]]:
    """The lines, less the marks around a whole table, and which of them, from 1, are secret."""
    lines, secret, inside = text.split("\n"), set[int](), False
    for n, line in enumerate(lines if MARK in text else ()):
        before, count = inside, len([*marks(line, inside)])
        inside ^= count % 2 == 1
        if count == 1:
            lines[n] = (_OPENS_TABLE if inside else _CLOSES_TABLE).sub(r"\1", line)
        if before or lines[n] != line:
            secret.add(n + 1)
    return lines, secret


def _cells(line: str, note: str) -> Cells:
    inner = line.removeprefix("|")
    parts = inner.split("|")
    if "\\" in inner or "[[" in inner or "`" in inner:  # Not at a bar inside these.
        bars = (found.start() for found in _MENTION_OR_PIPE.finditer(inner) if found[0] == "|")
        parts = [inner[start + 1 : end] for start, end in pairwise((-1, *bars, len(inner)))]
    return trimmed([from_markdown(part.strip(), note) for part in parts])


def _indent(line: str) -> int:
    return len(spaced := line.expandtabs(4)) - len(spaced.lstrip())
