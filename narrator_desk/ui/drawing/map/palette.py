"""The colours of a map. They are the world's, and so the same in both themes and on paper."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen

VOID = QColor("#131827")
SHADE = QColor("#0a0b10")
WALL = QColor("#dcd2b6")
DOOR = QColor("#d08f38")
IRON = QColor("#aab2c0")
GLASS = QColor("#9fdcf0")
SECRET = QColor("#c39bf0")
ENTRANCE = QColor("#8fe3a0")
HAZARD = QColor("#ff7a4d")
TIMBER = QColor("#6b4626")
MASONRY = QColor("#a9a8a4")
CHALK = QColor("#f6f2e8")


def pen(
    colour: QColor, width: float, cap: Qt.PenCapStyle = Qt.PenCapStyle.RoundCap, dash: float = 0
) -> QPen:
    """Solid, or in dashes of a length."""
    made = QPen(colour, width, Qt.PenStyle.SolidLine, cap, Qt.PenJoinStyle.RoundJoin)
    if dash:
        made.setCapStyle(Qt.PenCapStyle.FlatCap)
        made.setDashPattern([dash / width] * 2)
    return made
