"""The colours of a map. They are the world's, and so the same in both themes and on paper."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen

from narrator_desk.grid.light_types import LightLevel
from narrator_desk.model.map.ground import Ground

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
CLIFF = QColor("#15151a")
GRID, BARE_GRID = QColor(0, 0, 0, 44), QColor(190, 200, 255, 24)
CLEAR = QColor(0, 0, 0, 0)

TURN, AREA, BAD_CONDITION = QColor("#ffd866"), QColor("#ff8a3d"), QColor("#ffc2a8")
AURA = QColor("#8fd0ff")
MOVE_BANDS = QColor("#8fe3a0"), TURN, QColor("#ffa566")
FOG = QColor("#0a0d1c")
"""Over what the players do not see, on the narrator's map."""

GROUND = {
    Ground.STONE: QColor("#9d978c"),
    Ground.WOOD: QColor("#9c7448"),
    Ground.GRASS: QColor("#6f9653"),
    Ground.SAND: QColor("#cdb780"),
    Ground.EARTH: QColor("#8a7052"),
    Ground.RUBBLE: QColor("#8c8068"),
    Ground.MUD: QColor("#66513a"),
    Ground.UNDERGROWTH: QColor("#4f7541"),
    Ground.WATER: QColor("#4a90b8"),
    Ground.ICE: QColor("#86bce6"),
    Ground.OIL: QColor("#3d3849"),
    Ground.ROCK: QColor("#3c3b42"),
    Ground.CHASM: QColor("#08080c"),
    Ground.DEEP_WATER: QColor("#22507e"),
}
GRASS_BLADE, SAND_GRAIN = QColor(10, 40, 0, 90), QColor(60, 35, 0, 90)
PEBBLE, BUSH = QColor("#4d4538"), QColor("#3f7038")
OIL_SHEEN = QColor(130, 230, 210, 130), QColor(210, 160, 255, 120)

READABLE_DARK = QColor(46, 48, 62)
"""Dark as the narrator sees it."""
TRUE_DARK = QColor(7, 8, 13)
UNSEEN = QColor("#07080c")
"""What the players have not seen, and their screen when it is blank."""
REMEMBERED = QColor(12, 16, 32, 178)
PLAYER_SHADES = {
    LightLevel.DARK: QColor(8, 9, 16, 140),
    LightLevel.DIM: QColor(10, 11, 22, 100),
    LightLevel.VISIBLE: CLEAR,
    LightLevel.BLINDING: QColor(255, 255, 245, 130),
}


def black(alpha: int = 255) -> QColor:
    return QColor(0, 0, 0, alpha)


def white(alpha: int = 255) -> QColor:
    return QColor(255, 255, 255, alpha)


def pen(
    colour: QColor, width: float, cap: Qt.PenCapStyle = Qt.PenCapStyle.RoundCap, dash: float = 0
) -> QPen:
    """Solid, or in dashes of a length."""
    made = QPen(colour, width, Qt.PenStyle.SolidLine, cap, Qt.PenJoinStyle.RoundJoin)
    if dash:
        made.setCapStyle(Qt.PenCapStyle.FlatCap)
        made.setDashPattern([dash / width] * 2)
    return made
