"""Text for the widgets that paint themselves."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter

from narrator_desk.ui import theme
from narrator_desk.ui.theme import Type, px

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def write(
    painter: QPainter, line: QRect, text: str, type: Type, colour: str, side: Qt.AlignmentFlag
) -> QRect:
    """Write on a line, with an ellipsis if need be, and return what is left of the line."""
    painter.setFont(theme.font(type))
    painter.setPen(QColor(colour))
    metrics = painter.fontMetrics()
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, line.width())
    painter.drawText(line, side, text)
    used = metrics.horizontalAdvance(text) + px(6)
    return line.adjusted(used, 0, 0, 0) if side == LEFT else line.adjusted(0, 0, -used, 0)
