"""How headings, links and dice look, worked out from the text so that none of it is stored."""

import re
from collections.abc import Iterator

from PySide6.QtGui import (
    QColor,
    QFont,
    QSyntaxHighlighter,
    QTextBlock,
    QTextCharFormat,
    QTextDocument,
    QTextFormat,
)

from narrator_desk.model.journal import addressed
from narrator_desk.ui import theme
from narrator_desk.ui.journal.reading import Lookup
from narrator_desk.ui.journal.writing import is_quoted

_DIE = r"\d*d(?:\d+|%)(?:!|k[hl]\d+)*"
_DICE = re.compile(rf"(?<![\w.]){_DIE}(?: ?[-−+×*] ?(?:{_DIE}|\d+))*(?!\w)")
_HEADING_SIZES = {1: 2, 2: 1}

Span = tuple[int, int, str]
"""Where something starts and ends in its paragraph, and its dice or its address."""


def dice_in(block: QTextBlock) -> Iterator[Span]:
    # Qt counts a character such as an emoji as two.
    text = re.sub("[\U00010000-\U0010ffff]", "  ", block.text())
    return ((found.start(), found.end(), found[0]) for found in _DICE.finditer(text))


def links_in(block: QTextBlock) -> Iterator[Span]:
    for run in block.textFormats():
        if address := run.format.anchorHref():  # type: ignore[attr-defined]
            yield run.start, run.start + run.length, address  # type: ignore[attr-defined]


class Highlights(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument, lookup: Lookup) -> None:
        super().__init__(document)
        self._lookup = lookup

    def highlightBlock(self, text: str) -> None:  # noqa: N802
        block, colours = self.currentBlock(), theme.colours
        base = QTextCharFormat()
        if level := block.blockFormat().headingLevel():
            base.setFontWeight(QFont.Weight.Bold)
            base.setProperty(QTextFormat.Property.FontSizeAdjustment, _HEADING_SIZES.get(level, 0))
        elif is_quoted(block):
            # It is read aloud, often in a dark room.
            base.setProperty(QTextFormat.Property.FontSizeAdjustment, 1)
            base.setBackground(QColor(colours.active))
        self.setFormat(0, block.length(), base)
        for start, end, _ in dice_in(block):
            look = QTextCharFormat(base)
            look.setForeground(QColor(colours.shield))
            look.setBackground(QColor(colours.selected))
            self.setFormat(start, end - start, look)
        for start, end, address in links_in(block):
            gone = (id := addressed(address)) is not None and not self._lookup(id)
            look = QTextCharFormat(base)
            look.setForeground(QColor(colours.dim if gone else colours.accent_text))
            look.setFontUnderline(not gone)
            look.setFontStrikeOut(gone)
            self.setFormat(start, end - start, look)
