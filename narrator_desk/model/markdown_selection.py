"""What the players may read of a selected part of a page."""

from narrator_desk.model.markdown_lines import SegmentKind, read_line
from narrator_desk.model.markdown_outline import FENCE, LineRole, outline
from narrator_desk.model.markdown_secrets import excerpt


def public_selection(text: str, start: int, end: int) -> str:
    """An `excerpt` that keeps the emphasis which it cuts through, or the fence of its code."""
    (lines, contexts), row = outline(text), text.count("\n", 0, start)
    if contexts[row].role is LineRole.CODE and not FENCE.match(lines[row]):
        fence = next(found[1] for line in lines[row::-1] if (found := FENCE.match(line)))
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
