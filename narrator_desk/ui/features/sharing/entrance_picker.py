"""Asks where the party comes in, for a map that cannot be handed out until that is known."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from narrator_desk.grid.tiles import Box, Tile, tile_at
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.drawing.paper.map_image import MapImage
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.shortcut_key_filter import is_enter

_ARROWS: dict[int, Tile] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class EntrancePicker(QWidget):
    """The narrator's map, on which a click or the arrows and Enter pick a tile."""

    picked = Signal(object, object)
    """The map's id, and the tile."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Where the party comes in")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMouseTracking(True)
        self._map_image: MapImage | None = None
        self._image = QImage()
        self._tile: Tile | None = None

    def display(self, map_image: MapImage) -> None:
        self._map_image, self._image, self._tile = map_image, QImage(), None
        self.update()

    @property
    def camera(self) -> Camera:
        return Camera.fitting(self._map_image.map.box, self.size()) if self._map_image else Camera()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._map_image and self._image.size() != self.size():
            self._image = QImage(self.size(), QImage.Format.Format_RGB32)
            self._image.fill(QColor(theme.colours.field))
            self._map_image.scenery.draw(self._image, self.camera)
        with QPainter(self) as painter:
            painter.drawImage(QPointF(), self._image)
            if self._tile:
                painter.setPen(pen(QColor(theme.colours.accent), 2))
                painter.drawRect(QRectF(self.camera.rect(Box(*self._tile))))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(tile_at(self.camera.point(event.position())))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self._pick()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._map_image and (way := _ARROWS.get(event.key())):
            x, y = self._tile or tile_at(self._map_image.map.box.centre)
            if self._map_image.map.box.holds(tile := (x + way[0], y + way[1])):
                self._point_at(tile)
        elif is_enter(event):
            self._pick()
        else:
            super().keyPressEvent(event)

    def _point_at(self, tile: Tile) -> None:
        self._tile = tile if self._map_image and self._map_image.map.box.holds(tile) else None
        self.update()

    def _pick(self) -> None:
        if self._map_image and self._tile:
            self.picked.emit(self._map_image.map.id, self._tile)
