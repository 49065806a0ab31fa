"""Typing, deleting and pasting in Markdown whose marks cannot be seen.

Each edit is a function from one `Selection` to the next. None leaves half of a link or of an
emphasis behind, and none makes a secret public.
"""

import re
from collections.abc import Sequence

from narrator_desk.model.markdown_lines import (
    InlineStyle,
    MarkdownLine,
    Segment,
    SegmentKind,
    read_line,
    read_segments,
    text_segment,
)
from narrator_desk.model.markdown_outline import (
    PREFIX,
    TABLE,
    LineContext,
    LineRole,
    cell_count,
    outline,
)
from narrator_desk.model.markdown_secrets import MARK, marks, secret_spans, with_hidden_text_marked
from narrator_desk.ui.features.journal.cursor_positions import (
    Selection,
    TextPosition,
    next_cell,
    position_at,
)
from narrator_desk.ui.features.journal.segments_to_markdown import to_source

SECRET_MARK = Segment(SegmentKind.SECRET_MARK, MARK)
_MAY_CLOSE_A_MARK = frozenset("*_~`)>;%")
_COMMENT_START = re.compile(r"(?<!\\)<!--")
_MARK_BEFORE_PREFIX = re.compile(rf"%%(?<![^\n]%%)(?=[-+*>#\d ])(?P<prefix>{PREFIX.pattern})")


def normalised(text: str) -> str:
    """The same Markdown at the same length, with one kind of line end and each prefix first."""
    for end in "\r\n", "\r", "\u2028", "\u2029":
        text = text.replace(end, "\n".rjust(len(end)))
    for code in "\0\ufdd0\ufdd1\ufffc":
        text = text.replace(code, "\ufffd")

    def reordered(found: re.Match[str]) -> str:
        opens = found["prefix"] and not _is_open(text[: found.start()])
        return found["prefix"] + MARK if opens else found[0]

    return _MARK_BEFORE_PREFIX.sub(reordered, text)


def with_secrets_repaired(before: str, now: Selection) -> Selection:
    """One mark more or less would turn every later secret inside out, so it gets a partner.

    So does the start of a comment, and whatever else Obsidian would hide becomes a secret.
    """
    if _is_open(now.text) and not _is_open(before):
        now = now.spliced(now.end, now.end, "", MARK)
    elif _COMMENT_START.match(now.text, max(now.end - len("<!--"), 0)) and not now.first.secret:
        now = now.spliced(now.end - len("<!--"), now.end, MARK + "<!--", MARK)
    return Selection(*with_hidden_text_marked(*now))


def into_secret(selection: Selection) -> Selection:
    """Writing goes into a secret that begins the selection, or begins or ends the line or cell."""
    here = selection.first
    before, after = here.head[-1:], here.tail[:1]
    if here.secret:
        return selection
    if is_mark(after) and (not selection.empty or _is_edge(before)):
        start = here._replace(at=here.at + 1).offset
        return Selection(selection.text, start, max(start, selection.end))
    if is_mark(before) and selection.empty and _is_edge(after):
        return selection.moved_to(here._replace(at=here.at - 1).offset)
    return selection


def is_mark(segments: list[Segment]) -> bool:
    return any(segment.kind is SegmentKind.SECRET_MARK for segment in segments)


def _is_edge(segments: list[Segment]) -> bool:
    return all(segment.kind is SegmentKind.CELL_EDGE for segment in segments)


def typed(selection: Selection, text: str, style: InlineStyle | None = None) -> Selection:
    """`style` is one that was asked for, in place of the one at the cursor."""
    first, (page, start, end) = selection.first, selection
    wanted = selection.style if style is None else style
    closing = text == "%" and first.secret and page[start - 1 : end + 2] == "%%%"
    if closing and first.head and first.head[-1].kind is SegmentKind.TEXT:
        return selection.spliced(start - 1, end + 2, MARK)
    in_comment = first.secret and page[:start].rpartition(MARK)[2].startswith("<!--")
    if text == ">" and in_comment and page[start - 2 : end + 2] == "--%%":
        return selection.spliced(start, end + 2, text + MARK)
    segment = text_segment(text, wanted)
    in_table = first.line.context.role in (LineRole.TABLE_HEAD, LineRole.TABLE_ROW)
    if (text == "|" and in_table) or (text == "\\" and re.match(r"[!-~]", page[end : end + 1])):
        segment = Segment(SegmentKind.CHARACTER, "\\" + text, text, wanted)
    elif text in _MAY_CLOSE_A_MARK and selection.empty and not (wanted or selection.style):
        # It is for the parser to say whether this is Markdown that is being typed.
        at = max(start, first.offset)
        return selection.spliced(at, at, text)
    return replaced(selection, [segment])


def replaced(selection: Selection, segments: Sequence[Segment]) -> Selection:
    """With these segments in place of what is selected, and the cursor after them."""
    first, last = selection.first, selection.last
    head, tail = [*first.head, *segments], last.tail
    start = max(selection.start, first.offset) if selection.empty else first.offset
    end = start if selection.empty else last.offset
    kept = _structure(first, last)
    prefix = first.line.prefix
    if first.row != last.row and not head and tail:
        prefix = last.line.prefix
    elif selection.start == first.line_start and not (selection.empty or segments or tail):
        prefix = ""
    text = selection.text
    before = text[first.line_start + len(first.line.prefix) : start]
    before += "".join(segment.source for segment in segments)
    after = "".join(segment.source for segment in kept) + text[end : last.line_end]
    whole, context = [*head, *kept, *tail], first.line.context
    emphasised = any(each.style for each in (*whole, *first.line.segments, *last.line.segments))
    body = to_source(whole, context, before + after) if emphasised else before + after
    if body != before + after:
        line = MarkdownLine(body, context, "", tuple(read_segments(body, context)))
        at = line.offset_at(sum(segment.length for segment in head))
        before, after = body[:at], body[at:]
    return selection.spliced(first.line_start, last.line_end, prefix + before, after)


def erased(selection: Selection, forward: bool) -> Selection:
    """What Delete does, or Backspace. They pass over the edge of a secret or of a cell."""
    if not selection.empty:
        within_line = selection.first.row == selection.last.row
        return replaced(into_secret(selection) if within_line else selection, [])
    text, here = selection.text, selection.first
    if beside := here.tail[:1] if forward else here.head[-1:]:
        other = here._replace(at=here.at + (1 if forward else -1))
        if beside[0].kind is SegmentKind.SECRET_MARK:
            return _past_secret_mark(selection, here.line_start + beside[0].start, other.offset)
        if beside[0].kind is SegmentKind.CELL_EDGE:
            return _past_cell_edge(selection, other)
        return replaced(Selection(text, *sorted((here.offset, other.offset))), [])
    if not forward and here.line.prefix:
        return selection.spliced(here.line_start, here.offset, "")
    edge = here.line_end if forward else here.line_start - 1
    if not 0 <= edge < len(text):
        return selection
    above, below = position_at(text, edge), position_at(text, edge + 1)
    if not above.line.text or not below.line.text:
        return selection.spliced(edge, edge + 1, "")
    if above.line.context.role in TABLE or below.line.context.role in TABLE:
        return selection
    return replaced(Selection(text, edge, below.offset), [])


def new_line(selection: Selection) -> Selection:
    """A list, a quote, a table or a secret goes on. On an empty line, all but the secret end."""
    selection = selection if selection.empty else replaced(selection, [])
    here = selection.first
    line, start, end = here.line, here.line_start, here.line_end
    if line.context.role in TABLE:
        return _new_row(selection)
    if line.prefix and not line.text[len(line.prefix) :].replace(MARK, ""):
        return _emptied(selection)
    if not here.at and line.part("heading"):
        return selection.spliced(start, start + len(line.prefix), "\n" + line.prefix)
    if here.at == 1 and here.secret and is_mark(here.head) and len(here.tail) > 1:
        return new_line(selection.moved_to(start))
    above, below = _halves(selection)
    prefix = re.sub(r"\[.\]", "[ ]", re.sub("#+ ", "", line.prefix))
    return renumbered(selection.spliced(start, end, f"{line.prefix}{above}\n{prefix}", below))


def tabbed(selection: Selection, forward: bool) -> Selection:
    """Select the next cell of a table, or the one before. After the last comes a new row."""
    if cell := next_cell(selection, forward):
        return Selection(selection.text, *cell)
    words = [each for each in selection.first.line.segments if each.is_text and each.shown.strip()]
    secret = bool(words) and all(each.secret for each in words)
    return _with_row_below(selection, secret) if forward else selection


def pasted(selection: Selection, markdown: str) -> Selection:
    """A heading, an item or a table starts a line. What is pasted into a secret is all secret."""
    markdown = normalised(markdown.replace("\r\n", "\n").replace("\ufffc", ""))
    if selection.first.secret:
        for start, end in reversed([*marks(markdown)]):
            markdown = markdown[:start] + markdown[end:]
    else:
        markdown = with_hidden_text_marked(markdown + MARK * _is_open(markdown))[0]
    if selection.first.line.context.role in TABLE and selection.first.row == selection.last.row:
        markdown = re.sub(r"(?<!\\)\|", r"\\|", " ".join(markdown.split("\n")))
    lines, contexts = outline(markdown)
    opening = read_line(lines[0], contexts[0])
    shaped = bool(opening.prefix) or opening.context.role is not LineRole.PROSE
    if len(lines) == 1 and not (shaped and not selection.first.at):
        return _pasted_in_line(selection, markdown)
    selection = selection if selection.empty else replaced(selection, [])
    here, (before, after) = selection.first, _halves(selection)
    before = "" if shaped and not before else here.line.prefix + before + "\n" * shaped
    after = "\n" + after if after and contexts[-1].role is not LineRole.PROSE else after
    return selection.spliced(here.line_start, here.line_end, before + markdown, after)


def copied(selection: Selection) -> str:
    """What is selected, as Markdown that stands by itself. What was secret still is."""
    text, first, last = selection.text, selection.first, selection.last
    if first.row == last.row:
        segments = first.line.between(first.at, last.at)
        whole = selection.start == first.line_start and not last.tail
        inner = first.line.text if whole else to_source(segments, first.line.context)
    else:
        top = _halves(selection.moved_to(selection.start))[1] if first.at else first.line.text
        bottom = last.line.prefix + _halves(selection.moved_to(last.offset))[0] if last.at else ""
        inner = top + text[first.line_end : last.line_start] + bottom
    return MARK * first.secret + inner + MARK * last.secret


def moved(selection: Selection, target: int) -> Selection:
    """With what is selected dragged to an offset."""
    if selection.start <= target <= selection.end:
        return selection
    rest = replaced(selection, [])
    there, row = position_at(selection.text, target), selection.first.row
    if target > selection.end:
        # Count from the end, since what came before it has changed.
        now = position_at(rest.text, there.line_end + len(rest.text) - len(selection.text))
        target = now._replace(at=now.line.length - there.line.length + there.at).offset
    elif there.row == row:
        target = rest.first._replace(at=there.at).offset
    return pasted(rest.moved_to(target), copied(selection))


def renumbered(selection: Selection) -> Selection:
    """Write the numbers of the list at the cursor as they are shown."""
    (lines, contexts), row = outline(selection.text), selection.first.row
    lines, shift, first, last = list(lines), 0, row, row
    while first and contexts[first - 1].depth:
        first -= 1
    while last + 1 < len(lines) and contexts[last + 1].depth:
        last += 1
    for each in range(first, last + 1):
        if (number := contexts[each].number) is not None:
            old, lines[each] = lines[each], re.sub("[0-9]+", str(number), lines[each], count=1)
            shift += (len(lines[each]) - len(old)) * (each <= row)
    text = "\n".join(lines)
    return Selection(text, *(min(max(at + shift, 0), len(text)) for at in selection[1:]))


def _is_open(text: str) -> bool:
    return text.count(MARK) % 2 == 1


def _structure(first: TextPosition, last: TextPosition) -> list[Segment]:
    """What outlives its deletion: the edge of a secret that goes on, and of cells in a row."""
    kept = [SECRET_MARK] * (first.secret != last.secret)
    if first.row == last.row and (first.at or last.tail):
        between = first.line.between(first.at, last.at)
        kept += (segment for segment in between if segment.kind is SegmentKind.CELL_EDGE)
    return kept


def _halves(selection: Selection) -> tuple[str, str]:
    """The cursor's line without its prefix, cut at the cursor, each half with its own emphasis."""
    here = selection.first
    line, cut = here.line, here.offset - here.line_start
    before, after = line.text[len(line.prefix) : cut], line.text[cut:]
    if not any(segment.style for segment in line.segments):
        return before, after
    above = to_source(here.head, line.context, before, before + after)
    return above, to_source(here.tail, line.context._replace(secret=here.secret), after)


def _pasted_in_line(selection: Selection, markdown: str) -> Selection:
    style, segments = selection.style, read_segments(markdown, LineContext())
    return replaced(selection, [each._replace(style=each.style | style) for each in segments])


def _past_secret_mark(selection: Selection, mark: int, beyond: int) -> Selection:
    """An empty secret goes."""
    for start, end in secret_spans(selection.text):
        if start <= mark < end and not selection.text[start:end].strip("% \n"):
            return selection.spliced(start, end, "")
    return selection.moved_to(beyond)


def _past_cell_edge(selection: Selection, beyond: TextPosition) -> Selection:
    """An empty row goes."""
    if beyond.line.context.role is LineRole.TABLE_ROW and not beyond.line.text.strip("| "):
        return selection.spliced(beyond.line_start - 1, beyond.line_end, "")
    return selection.moved_to(beyond.offset)


def _emptied(selection: Selection) -> Selection:
    """A blank line follows a list, a quote or a table, as other programs expect."""
    here = selection.first
    gap = "\n" if selection.text[: here.line_start - 1].rpartition("\n")[2] and here.row else ""
    before = MARK * (here.secret != here.line.context.secret)
    after = MARK * (here.secret != _is_open(selection.text[: here.line_end]))
    return selection.spliced(here.line_start, here.line_end, gap + before, after)


def _new_row(selection: Selection) -> Selection:
    here = selection.first
    role = here.line.context.role
    if role is LineRole.TABLE_HEAD and not here.at:
        return selection.spliced(here.line_start, here.line_start, "", "\n")
    if role is LineRole.TABLE_ROW and not here.line.text.replace(MARK, "").strip("| "):
        return _emptied(selection)
    return _with_row_below(selection, here.secret)


def _with_row_below(selection: Selection, secret: bool) -> Selection:
    here, end = selection.first, selection.first.line_end
    if here.line.context.role is LineRole.TABLE_HEAD:
        end = position_at(selection.text, end + 1).line_end
    mark = MARK * (secret and not _is_open(selection.text[:end]))
    edges = " | " * (cell_count(here.line.text) - 1)
    return selection.spliced(end, end, f"\n| {mark}", f"{edges}{mark} |")
