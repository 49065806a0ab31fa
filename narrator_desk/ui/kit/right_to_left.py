"""Keeping an English sentence in order round a Hebrew or Arabic name."""

import re

from PySide6.QtGui import (
    QTextCursor,
    QTextDocument,
)

_LTR_MARK = "\N{LEFT-TO-RIGHT MARK}"
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_TURNING_POINTS = re.compile("(?m)^(?=.*[a-z→])|(?= [→·])")


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and bool(_RIGHT_TO_LEFT.search(text))


def left_to_right(text: str) -> str:
    """Marked so that a Hebrew or Arabic name turns neither its sentence nor an arrow round."""
    if not has_right_to_left(text):
        return text
    return _TURNING_POINTS.sub(_LTR_MARK, text)


def keep_left_to_right(document: QTextDocument) -> None:
    """The same marks in rich text, where a sentence may be made of several pieces."""
    if not has_right_to_left(document.toRawText()):
        return
    paragraph, cursor = document.begin(), QTextCursor(document)
    while paragraph.isValid():
        if has_right_to_left(text := paragraph.text().replace("\u2028", "\n")):
            for point in reversed([*_TURNING_POINTS.finditer(text)]):
                before = len(text[: point.start()].encode("utf-16-le")) // 2
                cursor.setPosition(paragraph.position() + before)
                cursor.insertText(_LTR_MARK)
        paragraph = paragraph.next()
