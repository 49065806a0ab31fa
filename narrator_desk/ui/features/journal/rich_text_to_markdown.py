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

from narrator_desk.model.journal_links import DOCUMENT, IMAGE
from narrator_desk.model.markdown import escaped
from narrator_desk.model.markdown_lines import InlineStyle, Segment, SegmentKind, text_segment
from narrator_desk.model.markdown_outline import LineContext
from narrator_desk.ui.features.journal.segments_to_markdown import to_source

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


def _item(block: QTextBlock, line: str, depth: int) -> str:
    items = block.textList()
    number = max(items.format().start(), 0) + items.itemNumber(block)
    mark = "- " if items.format().style() in _BULLETS else f"{number}. "
    lead = "    " * (depth - 1)
    return lead + mark + line.replace("\n", "\n" + lead + " " * len(mark))


def _paragraph(block: QTextBlock, line: str) -> str:
    if level := block.blockFormat().headingLevel():
        return "#" * level + " " + re.sub(r"#$", r"\\#", line.replace("\n", " "))
    quoted = block.blockFormat().intProperty(QTextFormat.Property.BlockQuoteLevel) > 0
    return "> " + line.replace("\n", "\n> ") if quoted else line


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
    for format, text in _fragments(block):
        style = _style(format, plain or block.blockFormat().headingLevel() > 0)
        for number, part in enumerate(text.split("\u2028")):
            lines += [[]] * bool(number)
            lines[-1] += _segments(format, part, style)
    texts = (to_source(_links_joined(segments), LineContext()).strip() for segments in lines)
    return _BLOCK_MARK.sub(r"\1\\\2", "\n".join(filter(None, texts)))


def _fragments(block: QTextBlock) -> Iterator[tuple[QTextCharFormat, str]]:
    place = block.begin()
    while not place.atEnd():
        yield place.fragment().charFormat(), place.fragment().text()
        place += 1


def _style(format: QTextCharFormat, plain: bool) -> InlineStyle:
    worn = {
        InlineStyle.BOLD: not plain and format.fontWeight() >= QFont.Weight.DemiBold.value,
        InlineStyle.ITALIC: format.fontItalic(),
        InlineStyle.STRIKE: format.fontStrikeOut(),
    }
    return reduce(or_, (style for style, on in worn.items() if on), InlineStyle.PLAIN)


def _segments(format: QTextCharFormat, text: str, style: InlineStyle) -> list[Segment]:
    if (name := format.stringProperty(QTextFormat.Property.ImageName)).startswith(IMAGE):
        return [Segment(SegmentKind.PICTURE, f"![]({name})", address=name)] * text.count("\ufffc")
    text = text.replace("\ufffc", "")
    if format.anchorHref().startswith(_ADDRESSES) and text.strip():
        address = quote(format.anchorHref(), safe=":/?#&=%+@,;")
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
    for address, group in groupby(segments, lambda e: e.kind is SegmentKind.LINK and e.address):
        run = list(group)
        if address:
            label = "".join(each.shown for each in run)
            run = [run[0]._replace(source=f"[{escaped(label)}]({address})", shown=label)]
        joined += run
    return joined
