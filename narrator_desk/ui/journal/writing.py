"""From rich text back to Markdown. Qt's own writer drops pictures and lets text become markup."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote

from PySide6.QtGui import (
    QFont,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextListFormat,
    QTextTable,
)

from narrator_desk.model.journal import DOCUMENT, IMAGE, escaped

_ADDRESSES = DOCUMENT, "http://", "https://"
_STYLE = QTextListFormat.Style
_BULLETS = _STYLE.ListDisc, _STYLE.ListCircle, _STYLE.ListSquare
_OPENS, _CLOSES = "\ufdd0", "\ufdd1"
"""Never characters, so they can stand outside the marks of emphasis until a line is whole."""
_LETTER = rf"[^\s!-/:-@\[-`{{-~{_OPENS}{_CLOSES}]"
_TOUCHING = re.compile(rf"(?<={_CLOSES}){_LETTER}|{_LETTER}(?={_OPENS})")
_BLOCK_MARK = re.compile(r"^(\d*)((?<=\d)[.)](?= |$)|(?<!\d)[-+#>])", re.MULTILINE)
_PARAGRAPHS_KEPT = 8192
"""The whole page is written at each key, though only one paragraph is new."""
_escaped = lru_cache(_PARAGRAPHS_KEPT)(escaped)


class Run(NamedTuple):
    markdown: str
    address: str
    bold: bool
    italic: bool


def to_markdown(document: QTextDocument) -> str:
    parts: list[str] = []
    block, depth = document.begin(), 0
    while block.isValid():
        gap = "\n\n"
        if table := QTextCursor(block).currentTable():
            written, block, depth = _table(table), table.lastCursorPosition().block(), 0
        elif (written := _line(block)) and block.textList():
            # Markdown has no way to begin a list two levels down.
            gap, depth = "\n" if depth else gap, min(block.textList().format().indent(), depth + 1)
            written = _item(block, written, depth := max(depth, 1))
        elif written:
            written, depth = _paragraph(block, written), 0
        if written:
            parts += gap, written
        block = block.next()
    return "".join(parts[1:])


def is_numbered(block: QTextBlock) -> bool:
    return block.textList().format().style() not in _BULLETS


def is_quoted(block: QTextBlock) -> bool:
    return block.blockFormat().intProperty(QTextFormat.Property.BlockQuoteLevel) > 0


def _item(block: QTextBlock, line: str, depth: int) -> str:
    mark = f"{block.textList().itemNumber(block) + 1}. " if is_numbered(block) else "- "
    # Markdown takes a numbered list that interrupts a line only if it starts from one.
    mark = "1. " if is_numbered(block) and depth > 1 else mark
    lead = "    " * (depth - 1)
    return lead + mark + line.replace("\n", "\n" + lead + " " * len(mark))


def _paragraph(block: QTextBlock, line: str) -> str:
    if level := block.blockFormat().headingLevel():
        return "#" * level + " " + re.sub(r"#$", r"\\#", line.replace("\n", " "))
    return "> " + line.replace("\n", "\n> ") if is_quoted(block) else line


def _table(table: QTextTable) -> str:
    def cell(row: int, column: int) -> str:
        held = table.cellAt(row, column)
        block, lines = held.firstCursorPosition().block(), []
        while block.isValid() and block.position() <= held.lastPosition():
            lines += _line(block, plain=row == 0).split()
            block = block.next()
        return " ".join(lines)

    columns = range(table.columns())
    rows = [[cell(row, column) for column in columns] for row in range(table.rows())]
    rows.insert(1, ["---" for _ in columns])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _line(block: QTextBlock, plain: bool = False) -> str:
    """A heading is bold already, and so is the head of a table, which is `plain`."""
    return _joined(tuple(_runs(block, plain or block.blockFormat().headingLevel() > 0)))


@lru_cache(_PARAGRAPHS_KEPT)
def _joined(runs: tuple[Run, ...]) -> str:
    line = _marked(runs, "**", lambda run: run.bold, _italics)
    line = _TOUCHING.sub(lambda letter: f"&#{ord(letter[0])};", line)
    lines = re.sub(f"[{_OPENS}{_CLOSES}]", "", line).splitlines()
    return _BLOCK_MARK.sub(r"\1\\\2", "\n".join(filter(None, map(str.strip, lines))))


def _runs(block: QTextBlock, plain: bool) -> Iterator[Run]:
    place = block.begin()
    while not place.atEnd():
        fragment = place.fragment()
        look = fragment.charFormat()
        markdown = _escaped(fragment.text().replace("\ufffc", "").replace("\xa0", " "))
        if (name := look.stringProperty(QTextFormat.Property.ImageName)).startswith(IMAGE):
            markdown = f"![]({name})" * fragment.length()
        address = look.anchorHref() if look.anchorHref().startswith(_ADDRESSES) else ""
        bold = not plain and look.fontWeight() >= QFont.Weight.DemiBold.value
        yield Run(markdown, address, bold, look.fontItalic())
        place += 1


def _marked(
    runs: Iterable[Run],
    mark: str,
    wears: Callable[[Run], bool],
    inner: Callable[[Iterable[Run]], str],
) -> str:
    """Spaces go outside the marks, or Markdown would not take them for emphasis."""
    parts = ((on, inner(group)) for on, group in groupby(runs, wears))
    around = rf"{_OPENS}{mark}\g<0>{mark}{_CLOSES}"
    return "".join(
        re.sub(r"\S(?:[^\u2028]*\S)?", around, text) if on else text for on, text in parts
    )


def _italics(runs: Iterable[Run]) -> str:
    return _marked(runs, "_", lambda run: run.italic, _links)


def _links(runs: Iterable[Run]) -> str:
    line = ""
    for address, group in groupby(runs, lambda run: run.address):
        text = "".join(run.markdown for run in group)
        if address and text.strip():
            line = re.sub(r"!$", r"\\!", line)
            text = f"[{text}]({quote(address, safe=':/?#&=%+@,;')})"
        line += text
    return line
