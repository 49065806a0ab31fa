"""What the lines of a page make of each other: its lists, tables, code and open secrets."""

import re
from collections.abc import Sequence
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from narrator_desk.model.markdown_secrets import MARK

PREFIX = re.compile(
    r"(?P<quote>(?:> ?)*)"
    r"(?:(?P<indent>[ \t]*)(?:[-+*]|(?P<number>[0-9]{1,9})[.)]) (?:\[(?P<task>[^\]\n\\%\d])\] )?)?"
    r"(?:(?P<heading>#{1,6}) )?"
)
"""The marks that give a line its shape. It matches every line, if only with nothing."""
_DIVIDER = re.compile(r" {0,3}([-*_])(?: *\1){2,} *")
FENCE = re.compile(r" {0,3}(`{3,}(?!.*`)|~{3,})")
_UNDER_HEAD = re.compile(r"(?=.*\|)(?!- ) *\|? *:?-+:? *(?:\| *:?-+:? *)*\|? *")
_WORDS = re.compile(r"[^\W\d_][^|%\\`]*")
LINES_KEPT = 16384


class LineRole(IntEnum):
    PROSE = auto()
    CODE = auto()
    DIVIDER = auto()
    TABLE_HEAD = auto()
    UNDER_HEAD = auto()
    TABLE_ROW = auto()


TABLE = LineRole.TABLE_HEAD, LineRole.UNDER_HEAD, LineRole.TABLE_ROW


class LineContext(NamedTuple):
    """What the other lines make of a line."""

    role: LineRole = LineRole.PROSE
    secret: bool = False
    """Whether it starts inside a secret."""
    depth: int = 0
    """From one, for an item of a list."""
    number: int | None = None


@lru_cache(4)
def outline(text: str) -> tuple[list[str], list[LineContext]]:
    """The lines, and the context of each."""
    lines = text.split("\n")
    return lines, _contexts(tuple(map(_without_words, lines)))


def cell_count(row: str) -> int:
    inner = row.strip().removeprefix("|").replace("\\|", "").removesuffix("|")
    return inner.count("|") + 1


@lru_cache(LINES_KEPT)
def _without_words(line: str) -> str:
    """All of a line that matters to other lines. Most keys leave it as it was."""
    return _WORDS.sub("x", line)


@lru_cache(4)
def _contexts(lines: tuple[str, ...]) -> list[LineContext]:
    contexts: list[LineContext] = []
    inside, lists, prose = False, _Lists(), LineRole.PROSE
    for line, role in zip(lines, _roles(lines), strict=True):
        depth, number = lists.place(line if role is prose else "|") if line else (0, None)
        contexts.append(LineContext(role, inside, depth, number))
        if MARK in line:
            inside ^= line.count(MARK) % 2 == 1
    return contexts


class _Lists:
    """The lists that are open, each as its indent and its latest number."""

    def __init__(self) -> None:
        self._open: list[tuple[int, int | None]] = []

    def place(self, line: str) -> tuple[int, int | None]:
        """A line's depth, and its number, which follows the one before whatever is written."""
        found = PREFIX.match(line) if line[0] in "> \t-+*0123456789" else None
        if not found or found["indent"] is None:
            if self._open and not line.lstrip(">").startswith(("  ", "\t")) and line.strip("> %"):
                self._open = []
            return 0, None
        indent, before = len(found["indent"].expandtabs(4)), None
        while self._open and indent < self._open[-1][0] + 2:
            before = self._open.pop()[1]
        number = int(found["number"]) if found["number"] else None
        number = number if number is None or before is None else before + 1
        self._open.append((indent, number))
        return len(self._open), number


def prefix_of(line: str) -> str:
    found = None if line.startswith("|") else PREFIX.match(line)
    return found[0] if found else ""


def _roles(lines: Sequence[str]) -> list[LineRole]:
    roles, fence, in_table = [LineRole.PROSE] * len(lines), "", False
    for number, line in enumerate(lines):
        in_table = in_table and "|" in line and not prefix_of(line)
        if fence:
            roles[number] = LineRole.CODE
            fence = "" if line.strip().startswith(fence) and not line.strip(" `~") else fence
        elif in_table:
            roles[number] = LineRole.TABLE_ROW
        elif not line or line[0] not in " `~-*_|:":
            continue
        elif opening := FENCE.match(line):
            roles[number], fence = LineRole.CODE, opening[1]
        elif _DIVIDER.fullmatch(line):
            roles[number] = LineRole.DIVIDER
        elif number and _UNDER_HEAD.fullmatch(line) and _heads_table(lines[number - 1], line):
            roles[number - 1], roles[number] = LineRole.TABLE_HEAD, LineRole.UNDER_HEAD
            in_table = True
    return roles


def _heads_table(line: str, under: str) -> bool:
    return "|" in line and not prefix_of(line) and cell_count(line) == cell_count(under)
