"""The words, plates and faces of the player screen, in units that grow with it."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from narrator_desk.campaign.players.public_types import PublicCreature
from narrator_desk.ui.core.widgets.avatar import Assets, Avatar
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.drawing.tokens import TokenPicture
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.painting import LEFT, fitted
from narrator_desk.ui.kit.right_to_left import left_to_right
from narrator_desk.ui.kit.theme import DARK


def font_of(pixels: float, bold: bool = False) -> QFont:
    font = QFont(theme.font())
    font.setPixelSize(max(round(pixels), 1))
    font.setWeight(QFont.Weight.Bold if bold else QFont.Weight.Medium)
    return font


class ScreenPainter:
    """Always in the dark theme, which does not light up the room."""

    def __init__(self, painter: QPainter, assets: Assets) -> None:
        self.painter, self.assets = painter, assets

    def write(
        self,
        line: QRectF,
        text: str,
        size: float,
        colour: str = DARK.text,
        side: Qt.AlignmentFlag = LEFT,
        bold: bool = False,
    ) -> float:
        """Write on one line, smaller and then cut short if need be, and return the width used."""
        if line.width() <= 0:
            return 0
        painter, font = self.painter, font_of(size, bold)
        text = left_to_right(" ".join(text.split()))
        if (wide := fitted(text, font)[1]) > line.width():
            font = font_of(size * max(line.width() / wide - 0.03, 0.75), bold)
        text, wide = fitted(text, font, int(line.width()) + 1)
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(line, side | Qt.TextFlag.TextDontClip, text)
        return wide

    def plate(
        self, box: QRectF, radius: float, fill: QColor | str | None, rim: str = "", width: float = 2
    ) -> None:
        painter = self.painter
        painter.setPen(pen(QColor(rim), width) if rim else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(box, radius, radius)

    def face(self, box: QRectF, creature: PublicCreature, ringed: bool = False) -> None:
        avatar = Avatar.public(creature)
        picture = TokenPicture(avatar=avatar, inset=0, down=creature.down, active=ringed)
        picture.paint(self.painter, box, box.width(), self.assets)
