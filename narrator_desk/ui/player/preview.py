"""The player screen, small, on the narrator's desk."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from narrator_desk.ui.player.remote import Remote
from narrator_desk.ui.theme import DARK, Type, px
from narrator_desk.ui.widgets.painting import CENTRE, write
from narrator_desk.ui.widgets.timing import once

_LAG_MS = 120
_WORDS = {"closed": "The player screen is closed", "blank": "Blank: players see nothing"}


class Preview(QWidget):
    """It shrinks the very image that the players have, a moment after the desk is drawn."""

    def __init__(self, remote: Remote) -> None:
        super().__init__()
        self._remote = remote
        self.image = QImage()
        self._lag = once(self, self._shrink)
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
            words = _WORDS.get(self._remote.state(), "")
            write(painter, self.rect(), words, Type.BODY, DARK.dim, CENTRE)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._shrink_soon()

    def showEvent(self, event: QShowEvent) -> None:
        self._shrink_soon()

    def _shrink_soon(self) -> None:
        if not self._lag.isActive():
            self._lag.start(_LAG_MS)

    def _shrink(self) -> None:
        projector, ratio = self._remote.projector, self.devicePixelRatioF()
        self.image = QImage()
        if projector and self.isVisible():
            fit, smooth = (
                Qt.AspectRatioMode.KeepAspectRatio,
                Qt.TransformationMode.SmoothTransformation,
            )
            self.image = projector.easel.image.scaled(self.size() * ratio, fit, smooth)
            self.image.setDevicePixelRatio(ratio)
        self.update()
