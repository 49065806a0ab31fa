"""The formats of one line in the editor, which paint, hide or replace parts of its text.

Marks are made invisible and of no width. Where something else belongs in their place, such as
a bullet, a picture or a link's new name, one of them is widened, and a `StandIn` is painted there.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontInfo,
    QFontMetricsF,
    QImage,
    QTextBlockFormat,
    QTextCharFormat,
    QTextLayout,
)

from narrator_desk.model.markdown_lines import MarkdownLine, SegmentKind
from narrator_desk.ui.kit.theme import px


class StandIn(NamedTuple):
    offset: int
    width: float
    kind: SegmentKind
    text: str = ""
    format: QTextCharFormat | None = None
    image: QImage | None = None
    indent: float = 0
    """How much of its width is left empty before its text."""


@dataclass
class LineStyle:
    line: MarkdownLine
    block: QTextBlockFormat = field(default_factory=QTextBlockFormat)
    ranges: list[QTextLayout.FormatRange] = field(default_factory=list)
    stand_ins: list[StandIn] = field(default_factory=list)

    def paint(self, start: int, end: int, format: QTextCharFormat) -> None:
        if start < end:
            stretch, text = QTextLayout.FormatRange(), self.line.text
            stretch.start, stretch.length = qt_length(text[:start]), qt_length(text[start:end])  # type: ignore[attr-defined]
            stretch.format = format  # type: ignore[attr-defined]
            self.ranges.append(stretch)

    def hide(self, start: int, end: int, format: QTextCharFormat) -> None:
        self.paint(start, end, invisible(format, QFont.SpacingType.PercentageSpacing, 0.1))

    def replace(self, end: int, stand_in: StandIn, format: QTextCharFormat) -> None:
        """Hide the text from the stand-in's offset on, and leave room for the stand-in."""
        start, holder = stand_in.offset, QTextCharFormat(format)
        if image := stand_in.image:
            font, height = holder.font(), stand_in.width * (image.height() / image.width()) + px(6)
            size = QFontInfo(font).pixelSize()
            font.setPixelSize(max(round(size * height / QFontMetricsF(font).height()), size))
            holder.setFont(font)
        extra = stand_in.width - advance(holder, self.line.text[start])
        self.paint(start, start + 1, invisible(holder, QFont.SpacingType.AbsoluteSpacing, extra))
        self.hide(start + 1, end, format)
        self.stand_ins.append(stand_in)


def qt_length(text: str) -> int:
    """Qt counts a character such as an emoji as two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def advance(format: QTextCharFormat, text: str) -> float:
    return QFontMetricsF(format.font()).horizontalAdvance(text)


def invisible(format: QTextCharFormat, kind: QFont.SpacingType, spacing: float) -> QTextCharFormat:
    made = QTextCharFormat(format)
    made.setForeground(QColor(Qt.GlobalColor.transparent))
    made.setFontLetterSpacingType(kind)
    made.setFontLetterSpacing(spacing)
    return made
