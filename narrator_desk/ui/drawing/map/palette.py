"""The colours of a map. They are the world's, and so the same in both themes and on paper."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen

from narrator_desk.model.map.ground import Ground
from narrator_desk.ui.kit import theme

VOID = QColor("#131827")
SHADE = QColor("#0a0b10")
WALL = QColor("#9b948f")
MORTAR = QColor("#221e21")
DOOR = QColor("#c4833a")
IRON = QColor("#aab2c0")
GLASS = QColor("#9fdcf0")
SECRET = QColor("#c39bf0")
ENTRANCE = QColor("#8fe3a0")
HAZARD = QColor("#ff7a4d")
TIMBER = QColor("#6b4626")
MASONRY = QColor("#a9a8a4")
CHALK = QColor("#f6f2e8")
CLIFF = QColor("#15151a")
GRID, BARE_GRID = QColor(0, 0, 0, 46), QColor(190, 200, 255, 24)
CLEAR = QColor(0, 0, 0, 0)

TURN, AREA, BAD_CONDITION = QColor("#ffd866"), QColor("#ff8a3d"), QColor("#ffc2a8")
AURA = QColor("#8fd0ff")
FALLS = QColor("#ff2d55")
"""Where creatures go down in a forecast."""
MOVE_BANDS = QColor("#8fe3a0"), TURN, QColor("#ffa566")
FOG = QColor("#0a0d1c")
"""Over what the players do not see, on the narrator's map."""


def _colours(*names: str) -> tuple[QColor, ...]:
    return tuple(map(QColor, names))


GROUND_TONES = {
    Ground.STONE: _colours("#807b75", "#a09a90"),
    Ground.COBBLES: _colours("#453f39", "#5a5249"),
    Ground.WOOD: _colours("#8c5f36", "#ab7a48"),
    Ground.CARPET: _colours("#7c2226", "#9c3030"),
    Ground.GRASS: _colours("#456f35", "#709648"),
    Ground.SAND: _colours("#c2a970", "#dcc892"),
    Ground.EARTH: _colours("#7c6243", "#9f835d"),
    Ground.CAVE_FLOOR: _colours("#675e54", "#8b8072"),
    Ground.RUBBLE: _colours("#5f574b", "#80766a"),
    Ground.MUD: _colours("#443324", "#614a33"),
    Ground.UNDERGROWTH: _colours("#233f24", "#375a2f"),
    Ground.SNOW: _colours("#c6d4e6", "#f6f9fc"),
    Ground.WATER: _colours("#357595", "#468ca8"),
    Ground.ICE: _colours("#8dbbd9", "#c0e0ef"),
    Ground.OIL: _colours("#17151d", "#2e2a3a"),
    Ground.ROCK: _colours("#29282e", "#424047"),
    Ground.CHASM: _colours("#040407", "#0e0e16"),
    Ground.DEEP_WATER: _colours("#1a4570", "#225682"),
    Ground.LAVA: _colours("#7a1608", "#e2490f"),
}
"""The dark and the light tone of each ground, in the order in which they are offered."""
GROUND = {
    ground: QColor(*((a + b) // 2 for a, b in zip(dark.getRgb(), light.getRgb(), strict=True)))  # type: ignore[call-overload]
    for ground, (dark, light) in GROUND_TONES.items()
} | {Ground.COBBLES: QColor("#7d776f")}
VEINS = {
    Ground.WATER: QColor("#7dbace"),
    Ground.DEEP_WATER: QColor("#3f77a0"),
    Ground.OIL: QColor("#4f5f7c"),
    Ground.LAVA: QColor("#ffd84a"),
}
FACES = {
    Ground.ROCK: _colours("#3c393e", "#4e4a4d", "#625d5d", "#79736f", "#8f8881"),
    Ground.CHASM: _colours("#5a524b", "#463f3a", "#35302e", "#262324"),
}
"""Of a cliff, from the side that looks south-east to the side that looks north-west."""
GRASS_BLADES = QColor(20, 55, 15, 105), QColor(185, 215, 120, 105)
FLOWERS = _colours("#e9e6d2", "#e6c552", "#b69ade")
COBBLES = _colours("#8d8880", "#948a7c", "#82817f")
PEBBLE, BUSH, GOLD_THREAD = QColor("#928a7d"), QColor("#437a3a"), QColor(226, 180, 90, 150)
BANK, SHALLOWS = QColor(168, 148, 108, 225), QColor("#8fd0cc")
EMBER, CRUST = QColor("#ff8a1e"), QColor("#2a1512")

INK, PAPER, INK_ACCENT = _colours(theme.PAPER_INK, theme.PAPER, theme.PAPER_ACCENT)
INK_GRID = QColor(20, 22, 30, 64)
INK_FAINT, INK_MARKS = _colours(theme.PAPER_GRID, "#6a6d75")

# On a sheet of light, mid grey leaves the floor as it is.
READABLE_DARK, MOONLIGHT = QColor(46, 48, 62), QColor(34, 50, 86)
"""Dark as the narrator sees it, under a roof and under the sky."""
GLOOM, DUSK = QColor(85, 87, 96), QColor(89, 85, 101)
DAYLIGHT, GLARE = QColor(128, 128, 128), QColor(205, 205, 205)
TRUE_DARK = QColor(7, 8, 13)
UNSEEN = QColor("#07080c")
"""What the players have not seen, and their screen when it is blank."""
REMEMBERED = QColor(35, 39, 52)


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
