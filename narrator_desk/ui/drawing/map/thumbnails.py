"""Whole maps in a small space, as the narrator sees them."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from narrator_desk.grid.lighting import Lighting
from narrator_desk.model.documents import Id
from narrator_desk.model.map.battle_map import Background, BattleMap
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.background_loader import BackgroundLoader
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.map.image_pyramid import ImagePyramid
from narrator_desk.ui.drawing.map.scenery import Scenery
from narrator_desk.ui.drawing.map.tile_primitives import DETAIL

_MOST_PIXELS = 700
"""A small map is drawn in detail and then shrunk, but no wider than this."""


class Thumbnails(QObject):
    """Each is drawn once for a version of its map. `pictures.loaded` says when to paint again."""

    def __init__(self, owner: QObject, asset: Callable[[str], bytes], most: int = 200) -> None:
        """It keeps the `most` that were drawn last."""
        super().__init__(owner)
        self._asset, self._most = asset, most
        self.pictures = BackgroundLoader(self, asset, lambda _trouble: None)
        self._drawn: dict[Id, tuple[BattleMap, QSize, QImage]] = {}
        self._waiting: dict[Id, Background] = {}

    def paint(self, painter: QPainter, box: QRectF, map: BattleMap) -> None:
        painter.fillRect(box, palette.VOID)
        if image := self.image(map, (box.size() * painter.device().devicePixelRatioF()).toSize()):
            size = QSizeF(image.size()).scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio)
            place = QRectF(box.topLeft(), size)
            place.moveCenter(box.center())
            painter.drawImage(place, image)

    def image(self, map: BattleMap, size: QSize) -> QImage | None:
        """As large as fits, or nothing while its background picture is being decoded."""
        drawn = self._drawn.get(map.id)
        if drawn and drawn[0] is map and drawn[1] == size:
            return drawn[2]
        picture = None
        if map.background:
            self._waiting[map.id] = map.background
            picture = self.pictures.all_of(self._waiting.values())[map.background.asset]
            if self.pictures.waiting and not picture:
                return None
            del self._waiting[map.id]
            self.pictures.all_of(self._waiting.values())  # Lets go of the full-sized picture.
        self._drawn[map.id] = map, size, self._draw(map, size, picture)
        if len(self._drawn) > self._most:
            del self._drawn[next(iter(self._drawn))]
        return self._drawn[map.id][2]

    def _draw(self, map: BattleMap, size: QSize, picture: ImagePyramid | None) -> QImage:
        box = map.box
        fitted = min(size.width() / box.width, size.height() / box.height)
        scale = max(fitted, min(DETAIL, _MOST_PIXELS / max(box[2:])))
        width, height = (max(round(side * scale), 1) for side in box[2:])
        image = QImage(width, height, QImage.Format.Format_RGB32)
        image.fill(palette.VOID)
        lighting = Lighting.of(map.sight_barriers(), map.lights())
        Scenery(map, lighting, picture, assets=self._asset).draw(image, Camera(scale))
        smooth = Qt.TransformationMode.SmoothTransformation
        return image.scaled(size, Qt.AspectRatioMode.KeepAspectRatio, smooth)
