"""The player screen, small, on the narrator's desk."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from narrator_desk.ui.core.player_remote import PlayerRemote
from narrator_desk.ui.kit.painting import CENTRE, draw_text
from narrator_desk.ui.kit.theme import DARK, TextStyle, px
from narrator_desk.ui.kit.timers import single_shot

_LAG_MS = 120
_WORDS = {"closed": "The player screen is closed", "blank": "Blank: players see nothing"}


class Thumbnail(QWidget):
    """It shrinks the very image that the players have, a moment after the desk is drawn."""

    def __init__(self, remote: PlayerRemote) -> None:
        super().__init__()
        self._remote = remote
        self.image = QImage()
        self._lag = single_shot(self, self._shrink)
        self.setAccessibleName("Preview of the player screen")
        # A height that followed the width would toggle the pane's scroll bar without end.
        self.setFixedHeight(px(190))
        remote.redrawn.connect(self._shrink_soon)
        remote.changed.connect(self._shrink_soon)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(DARK.field))
            place = QRect(self.rect().topLeft(), self.image.deviceIndependentSize().toSize())
            place.moveCenter(self.rect().center())
            painter.drawImage(place.topLeft(), self.image)
            words = _WORDS.get(self._remote.status(), "")
            draw_text(painter, self.rect(), words, TextStyle.BODY, DARK.dim, CENTRE)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._shrink_soon()

    def showEvent(self, event: QShowEvent) -> None:
        self._shrink_soon()

    def _shrink_soon(self) -> None:
        if not self._lag.isActive():
            self._lag.start(_LAG_MS)

    def _shrink(self) -> None:
        live_screen, ratio = self._remote.live_screen, self.devicePixelRatioF()
        self.image = QImage()
        if live_screen and self.isVisible():
            fit = Qt.AspectRatioMode.KeepAspectRatio
            smooth = Qt.TransformationMode.SmoothTransformation
            self.image = live_screen.image.scaled(self.size() * ratio, fit, smooth)
            self.image.setDevicePixelRatio(ratio)
        self.update()
