"""What the buttons above a page do to its Markdown: emphasis, shapes and secrets."""

import re
from collections.abc import Callable, Iterator
from enum import Enum

from narrator_desk.model.markdown_lines import (
    InlineStyle,
    MarkdownLine,
    Segment,
    SegmentKind,
    read_line,
)
from narrator_desk.model.markdown_outline import LineRole, outline
from narrator_desk.model.markdown_secrets import (
    LINE_START,
    MARK,
    hidden_spans,
    inserted,
    secret_spans,
)
from narrator_desk.ui.features.journal.cursor_positions import Selection, position_at
from narrator_desk.ui.features.journal.segments_to_markdown import to_source
from narrator_desk.ui.features.journal.text_edits import SECRET_MARK, is_mark, renumbered

_INDENT = "    "
_BLANK_END = re.compile(rf"(?<=\n){LINE_START}\n*%%$", re.MULTILINE)
"""The empty lines that end a secret."""


class Shape(Enum):
    """The value is the line's prefix."""

    TEXT = ""
    TITLE = "# "
    HEADING = "## "
    SUBHEADING = "### "
    BULLETS = "- "
    NUMBERS = "1. "
    QUOTE = "> "


def shape_of(line: MarkdownLine) -> Shape:
    if line.context.depth:
        return Shape.BULLETS if line.context.number is None else Shape.NUMBERS
    if heading := line.part("heading"):
        return Shape(heading[:3] + " ")
    return Shape.QUOTE if line.prefix else Shape.TEXT


def reshaped(selection: Selection, shape: Shape) -> Selection:
    """Asking again for the shape that a paragraph has takes it away."""
    shape = Shape.TEXT if shape_of(selection.first.line) is shape else shape
    several = selection.first.row != selection.last.row

    def reshape(line: MarkdownLine, first: int, last: int) -> str:
        if line.context.role is not LineRole.PROSE or (several and first == last):
            return ">" if shape is Shape.QUOTE and not line.text else _unless_bare(line, shape)
        indent = line.part("indent") if shape in (Shape.BULLETS, Shape.NUMBERS) else ""
        return (indent or "") + shape.value + line.text[len(line.prefix) :]

    return _numbered(_rewritten(selection, reshape))


def indented(selection: Selection, inward: bool) -> Selection:
    """An item goes no deeper than one level below the one above it."""
    above = outline(selection.text)[1][: selection.first.row]
    deepest = next((each.depth for each in reversed(above[-2:]) if each.depth), 0) + 1
    if inward and selection.first.line.context.depth >= deepest:
        return selection

    def indent(line: MarkdownLine, first: int, last: int) -> str:
        if not line.context.depth:
            return line.text
        depth, quote = line.context.depth + (1 if inward else -1), line.part("quote") or ""
        mark = re.sub("[0-9]+", "1", line.prefix[len(quote) :].lstrip())
        lead = _INDENT * (depth - 1) + mark if depth else ""
        return quote + lead + line.text[len(line.prefix) :]

    return _numbered(_rewritten(selection, indent))


def emphasised(selection: Selection, style: InlineStyle) -> Selection:
    """With the style on all that is selected, or off it if it all has it already."""
    on = any(style not in each.style for each in _selected(selection) if each.shown.strip())

    def emphasise(line: MarkdownLine, first: int, last: int) -> str:
        if line.context.role not in (LineRole.PROSE, LineRole.TABLE_HEAD, LineRole.TABLE_ROW):
            return line.text
        middle = [
            segment._replace(style=segment.style | style if on else segment.style & ~style)
            for segment in line.between(first, last)
        ]
        segments = [*line.between(0, first), *middle, *line.between(last)]
        return line.prefix + to_source(segments, line.context, line.text[len(line.prefix) :])

    return _rewritten(selection, emphasise)


def is_secret(selection: Selection) -> bool:
    """Whether the cursor is in a secret, or all that is selected is."""
    if selection.empty:
        return selection.first.secret
    seen = [each for each in _selected(selection) if each.shown.strip() or each.address]
    return all(segment.secret for segment in seen) if seen else selection.first.secret


def secret_toggled(selection: Selection) -> Selection:
    """It acts on the selection, or else on the paragraph or the secret that the cursor is in.

    At the very start or end of a secret it only steps out, or back in, for what is typed next.
    """
    text, here = selection.text, selection.first
    inside = selection.empty and here.secret
    if inside and (blank := _BLANK_END.match(text, here.line_start)):
        # The line is given to the public words, and the mark goes up if the line above can hold it.
        above = position_at(text, here.line_start - 1).line
        start = here.line_start - (above.context.role is LineRole.PROSE)
        return selection.spliced(start, blank.end(), f"{MARK}\n{here.line.prefix}")
    if inside and not here.tail and (blank := _BLANK_END.match(text, here.line_end + 1)):
        return secret_toggled(selection.moved_to(blank.end() - len(MARK)))
    for step, beside in (1, here.tail[:1]), (-1, here.head[-1:]):
        if selection.empty and is_mark(beside):
            return selection.moved_to(here._replace(at=here.at + step).offset)
    return with_secrecy(selection, not is_secret(selection))


def with_secrecy(selection: Selection, secret: bool) -> Selection:
    text, here = selection.text, selection.first
    if not selection.empty:
        return _with_secrecy(selection, secret)
    if secret:
        made = _with_secrecy(Selection(text, here.line_start, here.line_end), secret)
        seen = sum(each.length for each in here.head if each.kind is not SegmentKind.SECRET_MARK)
        return made.moved_to(made.first._replace(at=seen + (not here.line.context.secret)).offset)
    span = next(span for span in secret_spans(text) if span[0] < here.offset <= span[1])
    made = _with_secrecy(Selection(text, *span), secret)
    return made.moved_to(min(max(selection.start - len(MARK), made.start), made.end))


def _with_secrecy(selection: Selection, secret: bool) -> Selection:
    selection = _among_words(selection)
    start, end = selection.first, selection.last
    rows = iter(range(start.row, end.row + 1))

    def mark(line: MarkdownLine, first: int, last: int) -> str:
        row = next(rows)
        head, inside, tail = line.between(0, first), line.between(first, last), line.between(last)
        middle = [each for each in inside if each.kind is not SegmentKind.SECRET_MARK]
        if row == start.row and start.secret != secret:
            head = head[:-1] if is_mark(head[-1:]) else [*head, SECRET_MARK]
        if row == end.row and end.secret != secret:
            tail = tail[1:] if is_mark(tail[:1]) else [SECRET_MARK, *tail]
        segments = [*head, *middle, *tail]
        if [each.source for each in segments] == [each.source for each in line.between(0)]:
            return line.text
        context = line.context if row == start.row else line.context._replace(secret=secret)
        return line.prefix + to_source(segments, context)

    made = _rewritten(selection, mark)
    if secret:
        return made
    # A comment or a callout would be made secret again, unless it is escaped.
    starts = [start for start, _ in hidden_spans(made.text)]
    return Selection(*inserted(made.text, "\\", starts, made.start, made.end))


def _among_words(selection: Selection) -> Selection:
    """Narrowed until its ends are where a mark would spoil no table, and no following line."""
    text, start, end = selection.text, selection.first, selection.last
    if end.row > start.row and (not end.at or end.line.context.role is LineRole.UNDER_HEAD):
        return _among_words(Selection(text, selection.start, end.line_start - 1))
    if start.line.context.role is LineRole.UNDER_HEAD:
        if end.row > start.row:
            return _among_words(Selection(text, start.line_end + 1, selection.end))
        return _among_words(Selection(text, start.line_start - 1, start.line_start - 1))
    if not start.at and start.tail and start.tail[0].kind is SegmentKind.CELL_EDGE:
        selection = selection._replace(start=min(start._replace(at=1).offset, selection.end))
    if not end.tail and end.head and end.head[-1].kind is SegmentKind.CELL_EDGE:
        selection = selection._replace(end=max(end._replace(at=end.at - 1).offset, selection.start))
    return selection


def _unless_bare(line: MarkdownLine, shape: Shape) -> str:
    """An empty line between quoted ones is quoted too, until they no longer are."""
    return "" if line.text.strip() == ">" and shape is not Shape.QUOTE else line.text


def _numbered(selection: Selection) -> Selection:
    return renumbered(selection) if selection.empty else selection


def _selected_lines(selection: Selection) -> Iterator[tuple[MarkdownLine, int, int]]:
    """Each line that the selection touches, and from which index to which."""
    first, last, (lines, contexts) = selection.first, selection.last, outline(selection.text)
    for row in range(first.row, last.row + 1):
        line = read_line(lines[row], contexts[row])
        yield line, first.at if row == first.row else 0, last.at if row == last.row else line.length


def _selected(selection: Selection) -> list[Segment]:
    return [each for line, *ends in _selected_lines(selection) for each in line.between(*ends)]


def _rewritten(selection: Selection, rewrite: Callable[[MarkdownLine, int, int], str]) -> Selection:
    """Rewrite each line that is touched. What is outside the selection stays outside it."""
    first, last = selection.first, selection.last
    lines = "\n".join(rewrite(*stretch) for stretch in _selected_lines(selection))
    text = selection.text[: first.line_start] + lines + selection.text[last.line_end :]
    bottom = position_at(text, first.line_start + len(lines))
    end = bottom._replace(at=bottom.line.length - (last.line.length - last.at)).offset
    start = position_at(text, first.line_start)._replace(at=first.at).offset
    return Selection(text, end if selection.empty else min(start, end), end)


def ticked(selection: Selection, at: int) -> Selection:
    """Tick the task whose box is at an offset, or untick it."""
    text = selection.text
    state = "x" if text[at] == " " else " "
    return Selection(text[:at] + state + text[at + 1 :], selection.start, selection.end)
