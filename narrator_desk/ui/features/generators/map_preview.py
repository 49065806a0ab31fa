"""A map that is not in the campaign yet, with its creatures and room numbers."""

import math

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from narrator_desk.grid.tiles import Box
from narrator_desk.model.documents import Documents
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.avatar import Avatar
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.map.labels_pins_entrances import draw_room_pins
from narrator_desk.ui.drawing.map.thumbnails import Thumbnails
from narrator_desk.ui.kit import theme


class MapPreview(QWidget):
    room_clicked = Signal(int)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setAccessibleName("Map")
        self._asset = desk.store.asset
        self._pictures = Thumbnails(self, self._asset, most=1)
        self._pictures.pictures.loaded.connect(self.update)
        self._map: BattleMap | None = None
        self._tokens: list[tuple[Box, Avatar]] = []

    def display(self, documents: Documents, map: BattleMap | None) -> None:
        """With no map, it takes no room."""
        placed = Battlefield.of(documents, map).creatures.values() if map else ()
        self._tokens = [(e.box, Avatar.of(documents, e.creature, e.member.side)) for e in placed]
        self._map = map
        self.setVisible(bool(map))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._map:
            return
        camera = self._camera(self._map)
        with QPainter(self) as painter:
            self._pictures.paint(painter, QRectF(self.rect()), self._map)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for box, avatar in self._tokens:
                avatar.paint(painter, camera.rect(box), self._asset)
            draw_room_pins(painter, self._map.rooms, camera, theme.font(theme.TextStyle.SMALL))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._map and self._map.rooms:
            point = self._camera(self._map).point(event.position())
            nearest = min(self._map.rooms, key=lambda pin: math.dist((pin.x, pin.y), point))
            self.room_clicked.emit(nearest.number)

    def _camera(self, map: BattleMap) -> Camera:
        scale = min(self.width() / map.box.width, self.height() / map.box.height)
        return Camera(scale).centred(map.box.centre, self.size())
