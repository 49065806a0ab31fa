"""Markdown line by line, as an editor needs it: what each stretch of a line is, and where.

An *offset* counts the characters that are stored. An *index* counts what is seen, in which a
link or a picture is one thing and the marks of emphasis are nothing.
"""

import re
from collections.abc import Iterator
from enum import Enum, Flag, auto
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from narrator_desk.model.journal_links import PICTURE, ROLL
from narrator_desk.model.markdown import parser
from narrator_desk.model.markdown_outline import (
    LINES_KEPT,
    PREFIX,
    TABLE,
    LineContext,
    LineRole,
    prefix_of,
)
from narrator_desk.model.markdown_secrets import MARK, marks
from narrator_desk.model.tables.dice_roller import ROLLER, roller_words

if TYPE_CHECKING:
    from markdown_it.token import Token


_INLINE_MARK = re.compile(r"[\\`*_\[<~&]")
_MASK = "\0\0"
_PUNCTUATION = "\u2e04"
"""What the parser gets for each half of a secret's mark, so that emphasis beside it holds."""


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


@lru_cache(LINES_KEPT)
def read_line(text: str, context: LineContext) -> MarkdownLine:
    prefix = prefix_of(text) if context.role is LineRole.PROSE else ""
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
