"""Text and kept pictures, for the widgets that paint themselves."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPixmap

from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.right_to_left import left_to_right
from narrator_desk.ui.kit.theme import TextStyle, px

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def draw_text(
    painter: QPainter,
    line: QRect,
    text: str,
    type: TextStyle,
    colour: str,
    align: Qt.AlignmentFlag = LEFT,
) -> QRect:
    """Write on a line, with an ellipsis if need be, and return what is left of the line."""
    text, wide = fitted(text, font := theme.font(type), line.width())
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(line, align, text)
    used = wide + px(6)
    return line.adjusted(used, 0, 0, 0) if align == LEFT else line.adjusted(0, 0, -used, 0)


def fill_rounded(
    painter: QPainter, box: QRect | QRectF, fill: QColor | str, radius: float, outline: str = ""
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(outline) if outline else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(box, radius, radius)


@lru_cache(maxsize=2048)
def fitted(text: str, font: QFont, width: int = 1_000_000) -> tuple[str, int]:
    """As much of a text as there is room for, and how wide that is."""
    metrics = QFontMetrics(font)
    text = metrics.elidedText(left_to_right(text), Qt.TextElideMode.ElideRight, width)
    return text, metrics.horizontalAdvance(text)


class CachedPixmap:
    """A picture that is painted again only when it has something else to show."""

    def __init__(self, background: QColor | Qt.GlobalColor = Qt.GlobalColor.transparent) -> None:
        self._background, self._picture = background, QPixmap()
        self._key: object = None

    def draw(
        self, painter: QPainter, box: QRectF, key: object, paint: Callable[[QPainter], None]
    ) -> None:
        """`paint` has its origin at the corner of the box."""
        ratio = painter.device().devicePixelRatioF()
        pixels = (box.size() * ratio).toSize()
        if self._key != (key, pixels, ratio):
            if self._picture.size() != pixels:
                self._picture = QPixmap(pixels)
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(self._background)
            with QPainter(self._picture) as own:
                paint(own)
            self._key = key, pixels, ratio
        painter.drawPixmap(box.topLeft(), self._picture)
