"""The shapes that a paragraph can take, by a button or by typing its Markdown."""

import re
from collections.abc import Iterator
from enum import Enum

from PySide6.QtGui import (
    QFont,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
    QTextListFormat,
)

from narrator_desk.ui.journal.reading import HEADING_GAP, PARAGRAPH_GAP, QUOTE_INDENT
from narrator_desk.ui.journal.writing import is_numbered, is_quoted
from narrator_desk.ui.theme import px


class Shape(Enum):
    TEXT = ""
    TITLE = "#"
    HEADING = "##"
    SUBHEADING = "###"
    BULLETS = "-"
    NUMBERS = "1."
    QUOTE = ">"


_TYPED = {shape.value: shape for shape in Shape if shape.value} | {"*": Shape.BULLETS}
_LISTS = {
    Shape.BULLETS: QTextListFormat.Style.ListDisc,
    Shape.NUMBERS: QTextListFormat.Style.ListDecimal,
}
_EMPHASIS = re.compile(r"(?<![\w*])(\*\*|\*|_)([^\s*_](?:[^*_]*[^\s*_])?)\1$")


def shape_of(block: QTextBlock) -> Shape:
    if block.textList():
        return Shape.NUMBERS if is_numbered(block) else Shape.BULLETS
    level = min(block.blockFormat().headingLevel(), 3)
    return Shape.QUOTE if is_quoted(block) else Shape("#" * level)


def reshape(cursor: QTextCursor, shape: Shape) -> None:
    """Give a shape to every paragraph that the selection touches."""
    cursor.beginEditBlock()
    for block in _blocks(cursor):
        within = QTextCursor(block)
        if block.blockFormat().headingLevel():
            within.movePosition(QTextCursor.MoveOperation.EndOfBlock, within.MoveMode.KeepAnchor)
            within.mergeCharFormat(_unheaded())
            within.setBlockCharFormat(QTextCharFormat())
        if block.textList():
            block.textList().remove(block)
        within.setBlockFormat(_block_format(shape))
    if shape in _LISTS:
        cursor.createList(_LISTS[shape])
    cursor.endEditBlock()


def indent(cursor: QTextCursor, step: int) -> None:
    """Move an item of a list in or out."""
    style = cursor.currentList().format()
    style.setIndent(style.indent() + step)
    if style.indent() < 1:
        reshape(cursor, Shape.TEXT)
        return
    earlier = cursor.block().previous()
    while earlier.textList() and earlier.textList().format().indent() > style.indent():
        earlier = earlier.previous()
    if earlier.textList() and earlier.textList().format().indent() == style.indent():
        earlier.textList().add(cursor.block())
    else:
        cursor.createList(style)


def cleared(cursor: QTextCursor) -> QTextCursor:
    """Empty the cursor's paragraph, ready for plain text."""
    cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
    take_back(cursor, before(cursor))
    cursor.setBlockCharFormat(QTextCharFormat())
    cursor.setCharFormat(QTextCharFormat())
    return cursor


def before(cursor: QTextCursor) -> str:
    """The paragraph up to the cursor."""
    lead = QTextCursor(cursor)
    lead.setPosition(cursor.block().position(), QTextCursor.MoveMode.KeepAnchor)
    return lead.selectedText()


def take_back(cursor: QTextCursor, typed: str) -> None:
    """Remove what has just been typed. Qt counts a character such as an emoji as two."""
    length = len(typed.encode("utf-16-le")) // 2
    cursor.setPosition(cursor.position() - length, QTextCursor.MoveMode.KeepAnchor)
    cursor.removeSelectedText()


def obey_markdown(cursor: QTextCursor) -> bool:
    """Turn a mark that has just been typed into what it stands for."""
    typed, look = before(cursor), cursor.charFormat()
    if typed.endswith(" ") and typed[:-1] in _TYPED:
        take_back(cursor, typed)
        reshape(cursor, _TYPED[typed[:-1]])
    elif marked := _EMPHASIS.search(typed):
        take_back(cursor, marked[0])
        if marked[1] == "**":
            look.setFontWeight(QFont.Weight.Bold)
        else:
            look.setFontItalic(True)
        cursor.insertText(marked[2], look)
    else:
        return False
    return True


def _blocks(cursor: QTextCursor) -> Iterator[QTextBlock]:
    block = cursor.document().findBlock(cursor.selectionStart())
    while block.isValid() and block.position() <= cursor.selectionEnd():
        yield block
        block = block.next()


def _block_format(shape: Shape) -> QTextBlockFormat:
    look = QTextBlockFormat()
    look.setBottomMargin(0 if shape in _LISTS else px(PARAGRAPH_GAP))
    if level := shape.value.count("#"):
        look.setHeadingLevel(level)
        look.setTopMargin(px(HEADING_GAP))
    elif shape is Shape.QUOTE:
        look.setProperty(QTextFormat.Property.BlockQuoteLevel, 1)
        look.setLeftMargin(px(QUOTE_INDENT))
    return look


def _unheaded() -> QTextCharFormat:
    look = QTextCharFormat()
    look.setFontWeight(QFont.Weight.Normal)
    look.setProperty(QTextFormat.Property.FontSizeAdjustment, 0)
    return look
