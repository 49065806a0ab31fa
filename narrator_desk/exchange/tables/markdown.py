"""Markdown: tables of pipes, and lists.

It is scanned by the line, because a strict parser drops the cells that people's tables have too
many of, and takes several times as long as an import may.
"""

import re
from itertools import pairwise, takewhile

from msgspec.structs import replace

from narrator_desk.exchange.tables import dice_detection, metadata_lines
from narrator_desk.exchange.tables.cell_markup import from_markdown, source_key, to_markdown
from narrator_desk.exchange.tables.column_roles import Cells, HiddenCell
from narrator_desk.exchange.tables.delimited import cells_of
from narrator_desk.exchange.tables.table_detection import split_side_by_side
from narrator_desk.exchange.tables.table_from_cells import CellBlock, FoundTable, table_in, trimmed
from narrator_desk.model.tables.mentions import BRACKETED
from narrator_desk.model.tables.secret_text import MARK
from narrator_desk.model.tables.table import Table

_RULE = r"(?=.*\|)\|? *:?-+:? *(?:\| *:?-+:? *)*\|?"
_DIVIDER = re.compile(_RULE)
_PIPES = re.compile(rf"(?m)^[ >]*{_RULE} *$|^\|.*\| *\n\|")
_HEADED = re.compile(r"(?m)^#{1,6} +\S")
_LISTED = re.compile(r"(?m)^ *(?:\d+[.)]|[-*+]) ")
_FRONT_MATTER = re.compile(r"---\n(?s:.*?)\n---\n")
_HEADING = re.compile(r"#{1,6} +(.*?)(?:(?<! ) +#+)?")
_CAPTION = re.compile(r"(?i)[*_]*table ?[-:–—] *(.+?)[*_]*|\*\*([^*]{1,80}?):?\*\*:?")
_ITEM = re.compile(r"(?:(\d{1,9}(?: ?[-–] ?\d{1,9})?)[.)]|[-*+])\s+(.*)")
_MENTION_OR_PIPE = re.compile(rf"{BRACKETED.pattern}|(?<!\\)\|")
_BLOCK_ID = re.compile(r"\^([\w-]+)")
_COMMENT_MARK, _CLOSING = re.compile(f"{MARK}|<!--|-->"), {MARK: MARK, "<!--": "-->"}
_FENCES = "```", "~~~"


def recognises(text: str) -> bool:
    head = text[:200_000]
    pipes = "|" in head and _PIPES.search(head)
    return bool(pipes or ("# " in head and _HEADED.search(head) and _LISTED.search(head)))


def read(text: str, name: str) -> list[FoundTable]:
    scan = _Scan(text, name)
    found = scan.found
    if not scan.has_pipes:
        for each in scan.numbered:
            each.likely = True
    if scan.has_pipes or scan.numbered:
        found = [each for each in found if each.likely or id(each) not in scan.bulleted]
    if len(found) == 1 and not found[0].table.source:
        found[0].table = replace(found[0].table, source=source_key(name))
    return found


def write(table: Table) -> bytes:
    header, *rows = ([to_markdown(cell) for cell in cells] for cells in cells_of(table))
    lines = [f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows)]
    below = [f"- {to_markdown(line)}" for line in metadata_lines.write(table)]
    parts = f"# {to_markdown(table.name)}", "\n".join(lines), "\n".join(below)
    return ("\n\n".join(filter(None, parts)) + "\n").encode()


class _Scan:
    def __init__(self, text: str, name: str) -> None:
        self.found: list[FoundTable] = []
        self.numbered: list[FoundTable] = []
        self.bulleted: set[int] = set()
        self.has_pipes = False
        self._name = name
        self._raw = text.split("\n")
        self._lines = [line.lstrip(" \t>").rstrip() for line in self._raw]
        self._commented = _commented(self._raw) if MARK in text or "<!--" in text else set()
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
            self._heading, self._caption, self._text_above = from_markdown(heading[1]), "", ""
            return at + 1 + bool(underlined)
        caption = _CAPTION.fullmatch(line)
        self._caption = from_markdown(caption[1] or caption[2]) if caption else ""
        self._text_above = line
        return at + 1

    def _annotate(self, line: str) -> bool:
        """Whether the line says something of the table above it."""
        found, field = self.found[-1], line.removeprefix("- ")
        if block := _BLOCK_ID.fullmatch(line):
            found.table = replace(found.table, source=block[1])
        elif metadata_lines.FIELD_LINE.match(field):
            found.table = metadata_lines.read(found.table, [from_markdown(field)])
        else:
            return False
        return True

    def _read_pipes(self, at: int) -> int:
        lines, end = self._lines, at + 2
        while end < len(lines) and "|" in lines[end]:
            end += 1
        divider = at + 1 if _DIVIDER.fullmatch(lines[at + 1]) else None
        rows = {n + 1: row for n in range(at, end) if n != divider and (row := _cells(lines[n]))}
        if rows:
            one_column = all(len(cells) == 1 for cells in rows.values())
            self._add(rows, headed=at + 1 in rows or not one_column)
            self.has_pipes = True
        return end

    def _read_list(self, at: int) -> int:
        """A line that is indented under an item, or wraps from it, is part of that item."""
        items: dict[int, Cells] = {}
        first, margin = _ITEM.fullmatch(self._lines[at]), _indent(self._raw[at])
        numbered, end, last = bool(first and first[1]), at, at
        while end < len(self._lines):
            line, inner = self._lines[end], _indent(self._raw[end]) > margin + 1
            item = None if inner else _ITEM.fullmatch(line)
            if item and bool(item[1]) == numbered and not self._restarts(item[1], items, end):
                items[(last := end) + 1] = [item[1] or "", item[2]]
            elif line and (inner or not (item or _starts_anew(line) or not self._lines[end - 1])):
                items[last + 1][1] += f" {line}"
            elif line:
                break
            end += 1
        if len(items) > 1:
            self._add_list(items, numbered)
        else:
            self._text_above = self._lines[at]
        return end

    def _restarts(self, number: str | None, items: dict[int, Cells], at: int) -> bool:
        return number == "1" and len(items) > 1 and not self._lines[at - 1]

    def _add_list(self, items: dict[int, Cells], numbered: bool) -> None:
        rolls = [roll for roll, _ in items.values()]
        # Markdown numbers a list by itself, so some write `1.` before every item.
        start = 0 if len(set(rolls)) == len(rolls) else 1
        stated = dice_detection.DICE.search(self._caption or self._heading)
        rows = {n: [roll, from_markdown(text)][start:] for n, (roll, text) in items.items()}
        found = self._add(rows, headed=False)
        found.likely = bool(stated)
        if numbered:
            self.numbered.append(found)
        else:
            self.bulleted.add(id(found))
            self._text_above = " ".join(text for _, text in items.values())

    def _add(self, rows: dict[int, Cells], headed: bool) -> FoundTable:
        titles = [title] if (title := self._caption or self._heading) else []
        rows |= {n: [*map(HiddenCell, rows[n])] for n in self._commented.intersection(rows)}
        block = CellBlock([*rows.values()], [*rows], self._name, titles, self._text_above, headed)
        self.found += map(table_in, split_side_by_side(block))
        self._caption, self._just_read = "", True
        return self.found[-1]


def _commented(lines: list[str]) -> set[int]:
    """The lines, from 1, that begin inside a comment of Obsidian's or of HTML's."""
    found, closing = set(), ""
    for number, line in enumerate(lines, 1):
        found |= {number} if closing else set()
        for mark in _COMMENT_MARK.findall(line):
            closing = "" if mark == closing else closing or _CLOSING.get(mark, "")
    return found


def _cells(line: str) -> Cells:
    inner = line.removeprefix("|")
    parts = _split_at_pipes(inner) if "\\" in inner or "[[" in inner else inner.split("|")
    return trimmed([from_markdown(part.strip()) for part in parts])


def _split_at_pipes(text: str) -> list[str]:
    """Not at one that is escaped, or inside a mention."""
    pipes = (found.start() for found in _MENTION_OR_PIPE.finditer(text) if found[0] == "|")
    return [text[start + 1 : end] for start, end in pairwise((-1, *pipes, len(text)))]


def _indent(line: str) -> int:
    return len(list(takewhile(str.isspace, line.expandtabs(4))))


def _starts_anew(line: str) -> bool:
    return line.startswith(("#", "|", "^", "---", *_FENCES))
