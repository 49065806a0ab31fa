"""From pasted rich text to Markdown. Qt's own writer drops pictures and lets text become markup."""

import re
from collections.abc import Iterator
from functools import reduce
from itertools import groupby
from operator import or_
from urllib.parse import quote

from PySide6.QtGui import (
    QFont,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextListFormat,
    QTextTable,
)

from narrator_desk.model.journal import DOCUMENT, IMAGE
from narrator_desk.model.markdown import escaped
from narrator_desk.model.markdown_lines import (
    InlineStyle,
    LineContext,
    Segment,
    SegmentKind,
    text_segment,
)
from narrator_desk.ui.features.journal.emphasis import to_source

_ADDRESSES = DOCUMENT, "http://", "https://"
_STYLE = QTextListFormat.Style
_BULLETS = _STYLE.ListDisc, _STYLE.ListCircle, _STYLE.ListSquare
_BLOCK_MARK = re.compile(
    r"^(\d*)((?<=\d)[.)](?= |$)|(?<!\d)(?:[-+*](?= |$)|[-*_](?=[-*_ ]+$)|#(?=[# ]|$)|>))",
    re.MULTILINE,
)
_NEVER_BARE = re.compile(r"([|`~]|(?<=%)%|%(?=%))")
"""These may mean something because of what is in another cell, line or fragment."""


def to_markdown(document: QTextDocument) -> str:
    parts: list[str] = []
    block, depth = document.begin(), 0
    while block.isValid():
        gap = "\n\n"
        if table := QTextCursor(block).currentTable():
            text, block, depth = _table(table), table.lastCursorPosition().block(), 0
        elif (text := _line(block)) and block.textList():
            # Markdown has no way to begin a list two levels down.
            gap, depth = "\n" if depth else gap, min(block.textList().format().indent(), depth + 1)
            text = _item(block, text, depth := max(depth, 1))
        elif text:
            text, depth = _paragraph(block, text), 0
        if text:
            parts += gap, text
        block = block.next()
    return "".join(parts[1:])


def _is_numbered(block: QTextBlock) -> bool:
    return block.textList().format().style() not in _BULLETS


def _is_quoted(block: QTextBlock) -> bool:
    return block.blockFormat().intProperty(QTextFormat.Property.BlockQuoteLevel) > 0


def _item(block: QTextBlock, line: str, depth: int) -> str:
    start = max(block.textList().format().start(), 0)
    mark = f"{start + block.textList().itemNumber(block)}. " if _is_numbered(block) else "- "
    lead = "    " * (depth - 1)
    return lead + mark + line.replace("\n", "\n" + lead + " " * len(mark))


def _paragraph(block: QTextBlock, line: str) -> str:
    if level := block.blockFormat().headingLevel():
        return "#" * level + " " + re.sub(r"#$", r"\\#", line.replace("\n", " "))
    return "> " + line.replace("\n", "\n> ") if _is_quoted(block) else line


def _table(table: QTextTable) -> str:
    def cell(row: int, column: int) -> str:
        held = table.cellAt(row, column)
        if (held.row(), held.column()) != (row, column):
            return ""
        block, lines = held.firstCursorPosition().block(), []
        while block.isValid() and block.position() <= held.lastPosition():
            lines += _line(block, plain=row == 0).splitlines()
            block = block.next()
        return " ".join(lines)

    columns = range(table.columns())
    rows = [[cell(row, column) for column in columns] for row in range(table.rows())]
    rows.insert(1, ["---" for _ in columns])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _line(block: QTextBlock, plain: bool = False) -> str:
    """A heading is bold already, and so is the head of a table, which is `plain`."""
    lines: list[list[Segment]] = [[]]
    for line_style, text in _fragments(block):
        style = _style(line_style, plain or block.blockFormat().headingLevel() > 0)
        for number, part in enumerate(text.split("\u2028")):
            lines += [[]] * bool(number)
            lines[-1] += _segments(line_style, part, style)
    texts = (to_source(_links_joined(segments), LineContext()).strip() for segments in lines)
    return _BLOCK_MARK.sub(r"\1\\\2", "\n".join(filter(None, texts)))


def _fragments(block: QTextBlock) -> Iterator[tuple[QTextCharFormat, str]]:
    place = block.begin()
    while not place.atEnd():
        yield place.fragment().charFormat(), place.fragment().text()
        place += 1


def _style(line_style: QTextCharFormat, plain: bool) -> InlineStyle:
    worn = {
        InlineStyle.BOLD: not plain and line_style.fontWeight() >= QFont.Weight.DemiBold.value,
        InlineStyle.ITALIC: line_style.fontItalic(),
        InlineStyle.STRIKE: line_style.fontStrikeOut(),
    }
    return reduce(or_, (style for style, on in worn.items() if on), InlineStyle.PLAIN)


def _segments(line_style: QTextCharFormat, text: str, style: InlineStyle) -> list[Segment]:
    if (name := line_style.stringProperty(QTextFormat.Property.ImageName)).startswith(IMAGE):
        return [Segment(SegmentKind.PICTURE, f"![]({name})", address=name)] * text.count("\ufffc")
    text = text.replace("\ufffc", "")
    if line_style.anchorHref().startswith(_ADDRESSES) and text.strip():
        address = quote(line_style.anchorHref(), safe=":/?#&=%+@,;")
        return [Segment(SegmentKind.LINK, "", text, style, address)]
    return [
        Segment(SegmentKind.CHARACTER, "\\" + part, part, style)
        if number % 2
        else text_segment(part, style)
        for number, part in enumerate(_NEVER_BARE.split(text))
        if part
    ]


def _links_joined(segments: list[Segment]) -> list[Segment]:
    """A link is one segment, however many fonts its words were in."""
    joined: list[Segment] = []
    for address, group in groupby(
        segments, lambda each: each.kind is SegmentKind.LINK and each.address
    ):
        run = list(group)
        if address:
            label = "".join(each.shown for each in run)
            run = [run[0]._replace(source=f"[{escaped(label)}]({address})", shown=label)]
        joined += run
    return joined
