"""Places in a page's Markdown: what is selected, and where a cursor may rest."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from narrator_desk.model.markdown_lines import (
    InlineStyle,
    MarkdownLine,
    Segment,
    SegmentKind,
    read_line,
)
from narrator_desk.model.markdown_outline import TABLE, LineRole, outline


class TextPosition(NamedTuple):
    """A place in a page."""

    row: int
    line: MarkdownLine
    line_start: int
    at: int
    """The index in the line."""

    @property
    def line_end(self) -> int:
        return self.line_start + len(self.line.text)

    @property
    def offset(self) -> int:
        return self.line_start + self.line.offset_at(self.at)

    @property
    def head(self) -> list[Segment]:
        return self.line.between(0, self.at)

    @property
    def tail(self) -> list[Segment]:
        return self.line.between(self.at)

    @property
    def secret(self) -> bool:
        return head[-1].secret if (head := self.head) else self.line.context.secret


class Selection(NamedTuple):
    """A page's text, and the offsets of what is selected in it. They are equal for a cursor."""

    text: str
    start: int
    end: int

    @property
    def empty(self) -> bool:
        return self.start == self.end

    @property
    def first(self) -> TextPosition:
        return position_at(self.text, self.start)

    @property
    def last(self) -> TextPosition:
        return position_at(self.text, self.end, round_up=not self.empty)

    @property
    def style(self) -> InlineStyle:
        """Of the first thing that is selected, or else of what is before the cursor."""
        first = self.first
        if not self.empty and first.tail:
            return first.tail[0].style
        cursor = self.start - first.line_start
        before = [each for each in first.line.segments if each.start < cursor]
        return before[-1].style if before else InlineStyle.PLAIN

    def spliced(self, start: int, end: int, before: str, after: str = "") -> "Selection":
        """With other text from one offset to another, and the cursor between its two parts."""
        at = start + len(before)
        return Selection(self.text[:start] + before + after + self.text[end:], at, at)

    def moved_to(self, offset: int) -> "Selection":
        return Selection(self.text, offset, offset)


TextEdit = Callable[[Selection], Selection]


@lru_cache(8)
def position_at(text: str, offset: int, round_up: bool = False) -> TextPosition:
    row, start = text.count("\n", 0, offset), text.rfind("\n", 0, offset) + 1
    lines, contexts = outline(text)
    line = read_line(lines[row], contexts[row])
    return TextPosition(row, line, start, line.index_at(offset - start, round_up))


def cursor_stop(text: str, offset: int, came_from: int, stepped: bool) -> int:
    """Where a cursor that has come to an offset may stay. A step passes something that is seen."""
    forward = offset > came_from
    here = position_at(text, offset, round_up=forward or not stepped)
    if stepped and here.offset == position_at(text, came_from).offset:
        here = here._replace(at=here.at + (1 if forward else -1))
    hidden = here.line.context.role is LineRole.UNDER_HEAD
    if forward and (hidden or here.at > here.line.length) and here.line_end < len(text):
        return cursor_stop(text, here.line_end + 1, here.line_end, False)
    if (hidden or here.at < 0) and here.row:
        return cursor_stop(text, here.line_start - 1, here.line_start, False)
    if here.line.context.role in TABLE and here.line.text.endswith("|"):
        here = here._replace(at=min(here.at, here.line.length - 1))
        if stepped and forward and here.offset <= came_from and here.line_end < len(text):
            return cursor_stop(text, here.line_end + 1, here.line_end, False)
    return here.offset


def next_cell(selection: Selection, forward: bool) -> tuple[int, int] | None:
    """Where the next cell of a table starts and ends, or the one before."""
    text, here = selection.text, selection.first
    rows = [here]
    for _ in range(2):
        edge = rows[-1].line_end + 1 if forward else rows[-1].line_start - 1
        if 0 <= edge <= len(text) and (row := position_at(text, edge)).line.context.role in TABLE:
            rows.append(row)
    shown = (row for row in rows if row.line.context.role is not LineRole.UNDER_HEAD)
    cells = sorted(cell for row in shown for cell in _cells(row))
    current = max(bisect_right(cells, selection.start, key=lambda cell: cell[0]) - 1, 0)
    wanted = current + (1 if forward else -1)
    return cells[wanted] if 0 <= wanted < len(cells) else None


def _cells(row: TextPosition) -> Iterator[tuple[int, int]]:
    start = row.line_start
    for segment in row.line.segments:
        if segment.kind is SegmentKind.CELL_EDGE:
            if segment.start:
                yield start, row.line_start + segment.start
            start = row.line_start + segment.end
    if start < row.line_end:
        yield start, row.line_end
