"""Markdown line by line, as an editor needs it: what each stretch of a line is, and where.

An *offset* counts the characters that are stored. An *index* counts what is seen, in which a
link or a picture is one thing and the marks of emphasis are nothing.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, Flag, IntEnum, auto
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from narrator_desk.model.journal_links import PICTURE, ROLL
from narrator_desk.model.markdown import parser
from narrator_desk.model.markdown_secrets import MARK, excerpt, marks
from narrator_desk.model.tables.dice_roller import ROLLER, roller_words

if TYPE_CHECKING:
    from markdown_it.token import Token

PREFIX = re.compile(
    r"(?P<quote>(?:> ?)*)"
    r"(?:(?P<indent>[ \t]*)(?:[-+*]|(?P<number>[0-9]{1,9})[.)]) (?:\[(?P<task>[^\]\n\\%\d])\] )?)?"
    r"(?:(?P<heading>#{1,6}) )?"
)
"""The marks that give a line its shape. It matches every line, if only with nothing."""

_DIVIDER = re.compile(r" {0,3}([-*_])(?: *\1){2,} *")
_FENCE = re.compile(r" {0,3}(`{3,}(?!.*`)|~{3,})")
_UNDER_HEAD = re.compile(r"(?=.*\|)(?!- ) *\|? *:?-+:? *(?:\| *:?-+:? *)*\|? *")
_INLINE_MARK = re.compile(r"[\\`*_\[<~&]")
_WORDS = re.compile(r"[^\W\d_][^|%\\`]*")
_MASK = "\0\0"
_PUNCTUATION = "\u2e04"
"""What the parser gets for each half of a secret's mark, so that emphasis beside it holds."""
_LINES_KEPT = 16384


class InlineStyle(Flag):
    PLAIN = 0
    BOLD = auto()
    ITALIC = auto()
    STRIKE = auto()


class SegmentKind(Enum):
    TEXT = auto()
    CODE = auto()
    CHARACTER = auto()
    """One that is written with a backslash, or as an entity."""
    EMPHASIS_MARK = auto()
    SECRET_MARK = auto()
    CELL_EDGE = auto()
    LINK = auto()
    PICTURE = auto()


class LineRole(IntEnum):
    PROSE = auto()
    CODE = auto()
    DIVIDER = auto()
    TABLE_HEAD = auto()
    UNDER_HEAD = auto()
    TABLE_ROW = auto()


TABLE = LineRole.TABLE_HEAD, LineRole.UNDER_HEAD, LineRole.TABLE_ROW
_STYLES = {"strong": InlineStyle.BOLD, "em": InlineStyle.ITALIC, "s": InlineStyle.STRIKE}


class Segment(NamedTuple):
    kind: SegmentKind
    source: str
    shown: str = ""
    style: InlineStyle = InlineStyle.PLAIN
    """For a mark of emphasis, the style after it."""
    address: str = ""
    start: int = 0
    secret: bool = False
    """For a secret's mark, whether it opens one."""

    @property
    def end(self) -> int:
        return self.start + len(self.source)

    @property
    def is_text(self) -> bool:
        return self.kind is SegmentKind.TEXT or self.kind is SegmentKind.CODE

    @property
    def length(self) -> int:
        return len(self.source) if self.is_text else int(self.kind is not SegmentKind.EMPHASIS_MARK)


class LineContext(NamedTuple):
    """What the other lines make of a line."""

    role: LineRole = LineRole.PROSE
    secret: bool = False
    """Whether it starts inside a secret."""
    depth: int = 0
    """From one, for an item of a list."""
    number: int | None = None


class MarkdownLine(NamedTuple):
    text: str
    context: LineContext
    prefix: str
    segments: tuple[Segment, ...]

    @property
    def shown(self) -> str:
        return "".join(segment.shown for segment in self.segments)

    @property
    def length(self) -> int:
        return sum(segment.length for segment in self.segments)

    def part(self, name: str) -> str | None:
        """One of the groups of `PREFIX`."""
        found = PREFIX.match(self.prefix)
        return found[name] if found else None

    def index_at(self, offset: int, round_up: bool = False) -> int:
        index = 0
        for segment in self.segments:
            if offset < segment.end:
                into = max(offset - segment.start, 0)
                passed = into if segment.is_text else segment.length * (round_up and into > 0)
                return index + passed
            index += segment.length
        return index

    def offset_at(self, index: int) -> int:
        """Just after the last thing that is seen, and so within its emphasis."""
        offset = len(self.prefix)
        for segment in self.segments:
            if index <= 0:
                break
            offset = segment.start + min(index, segment.length) if segment.is_text else segment.end
            index -= segment.length
        return offset

    def between(self, first: int, last: int | None = None) -> list[Segment]:
        """What is seen from one index to another."""
        found, index = [], 0
        for segment in self.segments:
            start = max(first - index, 0)
            end = segment.length if last is None else min(last - index, segment.length)
            if start < end and segment.is_text:
                text = segment.source[start:end]
                found.append(segment._replace(source=text, shown=text, start=segment.start + start))
            elif start < end:
                found.append(segment)
            index += segment.length
        return found


def text_segment(text: str, style: InlineStyle = InlineStyle.PLAIN) -> Segment:
    return Segment(SegmentKind.TEXT, text, text, style)


@lru_cache(_LINES_KEPT)
def read_line(text: str, context: LineContext) -> MarkdownLine:
    prefix = _prefix(text) if context.role is LineRole.PROSE else ""
    segments = read_segments(text[len(prefix) :], context, len(prefix))
    return MarkdownLine(text, context, prefix, tuple(segments))


def read_segments(text: str, context: LineContext, start: int = 0) -> Iterator[Segment]:
    """The part of a line that follows its prefix."""
    masked, inside = text, context.secret
    for first, last in marks(text, inside):
        masked = masked[:first] + _MASK + masked[last:]
    if context.role in (LineRole.CODE, LineRole.DIVIDER) or not _INLINE_MARK.search(text):
        kind = SegmentKind.CODE if context.role is LineRole.CODE else SegmentKind.TEXT
        parsed: Iterator[Segment] = iter([Segment(kind, masked, masked)])
    else:
        parsed = _parsed(masked)
    for whole in parsed:
        for segment in _divided(whole, context.role in TABLE):
            inside ^= segment.kind is SegmentKind.SECRET_MARK
            yield segment._replace(start=start, secret=inside)
            start += len(segment.source)


@lru_cache(4)
def outline(text: str) -> tuple[list[str], list[LineContext]]:
    """The lines, and the context of each."""
    lines = text.split("\n")
    return lines, _contexts(tuple(map(_without_words, lines)))


def cell_count(row: str) -> int:
    inner = row.strip().removeprefix("|").replace("\\|", "").removesuffix("|")
    return inner.count("|") + 1


def public_selection(text: str, start: int, end: int) -> str:
    """An `excerpt` that keeps the emphasis which it cuts through, or the fence of its code."""
    (lines, contexts), row = outline(text), text.count("\n", 0, start)
    if contexts[row].role is LineRole.CODE and not _FENCE.match(lines[row]):
        fence = next(found[1] for line in lines[row::-1] if (found := _FENCE.match(line)))
        return excerpt(f"{text[:start]}{fence}\n{text[start:]}", start, end + len(fence) + 1)
    start += len(text[start:end]) - len(text[start:end].lstrip(" "))
    end = start + len(text[start:end].rstrip(" "))
    (start, opened), (end, unclosed) = _emphasis_at(text, start, 1), _emphasis_at(text, end, -1)
    if start >= end:
        return ""
    whole = "".join((*opened, text[start:end], *reversed(unclosed)))
    return excerpt(text[:start] + whole + text[end:], start, start + len(whole))


def _emphasis_at(text: str, offset: int, inward: int) -> tuple[int, list[str]]:
    """The nearest offset that is beside no mark on its inner side, and the marks open there."""
    lines, contexts = outline(text)
    row, line_start = text.count("\n", 0, offset), text.rfind("\n", 0, offset) + 1
    at, segments = offset - line_start, read_line(lines[row], contexts[row]).segments
    for segment in segments[::inward]:
        if segment.start <= at - (inward < 0) < segment.end and not segment.is_text:
            passed = segment.kind is SegmentKind.EMPHASIS_MARK
            at = segment.end if passed == (inward > 0) else segment.start
    opened: list[str] = []
    for segment in segments:
        if segment.kind is SegmentKind.EMPHASIS_MARK and segment.end <= at:
            opened = opened[:-1] if opened[-1:] == [segment.source] else [*opened, segment.source]
    return line_start + at, opened


@lru_cache(_LINES_KEPT)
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


def _prefix(line: str) -> str:
    found = None if line.startswith("|") else PREFIX.match(line)
    return found[0] if found else ""


def _roles(lines: Sequence[str]) -> list[LineRole]:
    roles, fence, in_table = [LineRole.PROSE] * len(lines), "", False
    for number, line in enumerate(lines):
        in_table = in_table and "|" in line and not _prefix(line)
        if fence:
            roles[number] = LineRole.CODE
            fence = "" if line.strip().startswith(fence) and not line.strip(" `~") else fence
        elif in_table:
            roles[number] = LineRole.TABLE_ROW
        elif not line or line[0] not in " `~-*_|:":
            continue
        elif opening := _FENCE.match(line):
            roles[number], fence = LineRole.CODE, opening[1]
        elif _DIVIDER.fullmatch(line):
            roles[number] = LineRole.DIVIDER
        elif number and _UNDER_HEAD.fullmatch(line) and _heads_table(lines[number - 1], line):
            roles[number - 1], roles[number] = LineRole.TABLE_HEAD, LineRole.UNDER_HEAD
            in_table = True
    return roles


def _heads_table(line: str, under: str) -> bool:
    return "|" in line and not _prefix(line) and cell_count(line) == cell_count(under)


def _parsed(text: str) -> Iterator[Segment]:
    source = text.replace("\0", _PUNCTUATION)
    # A backslash before a mark is only text, and must not take half of the mark with it.
    source = re.sub(
        r"\\(.)", lambda pair: "/" + pair[1] if pair[1] == _PUNCTUATION else pair[0], source
    )
    tokens = iter(parser().inline.parse(source, parser(), {}, []))
    at, styles = 0, [InlineStyle.PLAIN]
    for token in tokens:
        kind, shown, address = SegmentKind.TEXT, "", ""
        if token.tag in _STYLES:
            kind, end = SegmentKind.EMPHASIS_MARK, at + len(token.markup)
            opens = token.nesting > 0
            styles = [*styles, styles[-1] | _STYLES[token.tag]] if opens else styles[:-1]
        elif token.type == "link_open":
            kind, address = SegmentKind.LINK, str(token.attrs["href"])
            shown, end = _rest_of_link(tokens)
        elif token.type == "image":
            address, end = str(token.attrs["src"]), token.meta["end"]
            kind = SegmentKind.PICTURE if PICTURE.fullmatch(text[at:end]) else SegmentKind.TEXT
        elif token.type == "code_inline" and (roller := ROLLER.fullmatch(f"`{token.content}`")):
            kind, end = SegmentKind.LINK, token.meta["end"]
            address, shown = ROLL + roller[1], roller_words(roller[1])
        elif token.type == "code_inline":
            kind, end = SegmentKind.CODE, token.meta["end"]
        elif token.type == "text_special" and token.content != token.markup:
            kind, shown, end = SegmentKind.CHARACTER, token.content, at + len(token.markup)
        else:
            end = at + len(token.content)
        if _MASK in text[at:end] and kind is SegmentKind.LINK:
            kind, address = SegmentKind.TEXT, ""
        yield Segment(kind, text[at:end], shown, styles[-1], address)
        at = end


def _rest_of_link(tokens: Iterator["Token"]) -> tuple[str, int]:
    label, depth = "", 1
    while True:
        token = next(tokens)
        depth += token.nesting
        if not depth:
            return label, token.meta["end"]
        label += token.content


def _divided(segment: Segment, in_table: bool) -> Iterator[Segment]:
    """Text, parted at the marks of secrets and the edges of cells."""
    if not segment.is_text:
        yield segment
        return
    parts = re.split(r"(\0\0| ?\| ?)" if in_table else "(\0\0)", segment.source)
    for number, part in enumerate(parts):
        if part == _MASK:
            yield Segment(SegmentKind.SECRET_MARK, MARK, "", segment.style)
        elif number % 2:
            yield Segment(SegmentKind.CELL_EDGE, part, "\t")
        elif part:
            yield Segment(segment.kind, part, part, segment.style, segment.address)
