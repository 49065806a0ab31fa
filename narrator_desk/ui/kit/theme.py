"""All colours, spacing and type. A window is built for one theme, and rebuilt for another."""

import re
from enum import Enum
from functools import cache
from string import Template

from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QPalette,
    QTextCharFormat,
)
from PySide6.QtWidgets import QApplication, QWidget

from narrator_desk.resource_paths import resource


class Colours(Struct, frozen=True):
    window: str
    pane: str
    raised: str
    field: str
    line: str
    selected: str
    active: str
    text: str
    dim: str
    faint: str
    accent_text: str
    good: str
    bad: str
    shield: str
    accent: str = "#e2b55a"
    ink: str = "#16171b"
    """Text on the accent, on a die or on a token."""
    die: str = "#ece8df"
    party: str = "#6cb4e4"
    enemy: str = "#ea7a6e"
    neutral: str = "#b9b2d6"


# fmt: off
DARK = Colours(
    window="#15161a", pane="#1d1f26", raised="#282b35", field="#17181d", line="#363a47",
    selected="#303543", active="#363124", text="#e9e7e2", dim="#a0a5b3", faint="#6d7280",
    accent_text="#e2b55a", good="#7fc58b", bad="#f08d82", shield="#6cb4e4",
)
LIGHT = Colours(
    window="#e3e0d8", pane="#faf8f4", raised="#eeebe3", field="#ffffff", line="#d2cec3",
    selected="#dde4ee", active="#f8ecca", text="#22232a", dim="#5a5d68", faint="#94969e",
    accent_text="#86600c", good="#25753a", bad="#b3362a", shield="#22689c",
)
# fmt: on
# What is printed, and a handout on the players' screen, look the same in both themes.
PAPER, PAPER_INK, PAPER_DIM, PAPER_ACCENT = "#ffffff", "#1c1c1f", "#62626a", "#8a3a1c"
PAPER_RULE, PAPER_ROW_LINE, PAPER_SECRET = "#bdbdc2", "#d9d9dd", "#e6e6ea"
PAPER_GRID, PAPER_OUTLINE = "#a4a4aa", "#2f6ea5"
HANDOUT, HANDOUT_INK, HANDOUT_HEADING, HANDOUT_DIM = "#efe6d0", "#2b2419", "#7a3420", "#8a7c62"
FACE_COLOURS = {
    "blue": ("#74b9ee", "#23486b"),
    "green": ("#86d39a", "#27543a"),
    "gold": ("#ecc45e", "#5d4a1c"),
    "purple": ("#b9a0f2", "#43336e"),
    "teal": ("#66d4cf", "#1c5356"),
    "orange": ("#ffa257", "#6b3a1a"),
    "pink": ("#f59ac8", "#68294c"),
    "red": ("#f4796d", "#5e2226"),
    "grey": ("#c9ccd4", "#3d4048"),
}
"""Light for a rim or a badge, and dark to lie under a glyph."""
GLYPH, NEUTRAL_RIM = "#f6f0e2", "#c9ccd4"
TEXT_SCALES = (100, 115, 130, 150, 175, 200)


class TextStyle(Enum):
    """Pixel size and weight."""

    SMALL = 12, QFont.Weight.Normal
    BODY = 14, QFont.Weight.Normal
    STRONG = 14, QFont.Weight.DemiBold
    TITLE = 17, QFont.Weight.Bold
    FIGURE = 20, QFont.Weight.Bold


colours = DARK
_scale = 1.0


def px(size: float) -> int:
    """A length that grows with the text."""
    return round(size * _scale)


@cache
def font(type: TextStyle = TextStyle.BODY) -> QFont:
    system = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    chosen = QFont(["Inter", system.family()])
    size, weight = type.value
    chosen.setPixelSize(px(size))
    chosen.setWeight(weight)
    return chosen


def faded(colour: QColor | str, opacity: float) -> QColor:
    see_through = QColor(colour)
    see_through.setAlphaF(opacity)
    return see_through


def apply(app: QApplication, light: bool, text_scale: int) -> None:
    global colours, _scale
    colours, _scale = LIGHT if light else DARK, text_scale / 100
    font.cache_clear()
    sheet = resource("theme", "desk.qss").read_text(encoding="utf-8")
    sheet = re.sub(r"(\d+)px", lambda size: f"{px(int(size[1]))}px", sheet)
    sheet = Template(sheet).substitute(asdict(colours), images=resource("theme").as_posix())
    if sheet != app.styleSheet():
        # Qt takes twice as long to replace a sheet as to remove it and set another.
        app.setStyleSheet("")
        app.setStyle("Fusion")
        app.setPalette(_palette())
        app.setFont(font())
        app.setStyleSheet(sheet)


def _palette() -> QPalette:
    palette = QPalette(QColor(colours.raised), QColor(colours.pane))
    role = QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), colours.text),
        ((role.Base, role.AlternateBase), colours.pane),
        ((role.PlaceholderText,), colours.faint),
        ((role.Highlight,), colours.accent),
        ((role.HighlightedText,), colours.ink),
        ((role.Link,), colours.accent_text),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    return palette


def char_format(type: TextStyle, colour: str) -> QTextCharFormat:
    """For words that a cursor writes."""
    style = QTextCharFormat()
    style.setFont(font(type))
    style.setForeground(QColor(colour))
    return style


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Change a property that the style sheet reads."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)
