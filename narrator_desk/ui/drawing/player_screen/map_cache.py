"""The players' map as pixels, before it is turned. A move redraws only round what it changed."""

from functools import reduce

from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QImage

from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.player_screen.terrain import FoggedScenery


class MapCache:
    """One large piece, since at 4K the cost of drawing is in the number of pieces."""

    def __init__(self) -> None:
        self.image = QImage()
        self.scenery: FoggedScenery | None = None
        self._camera = Camera()

    def show(self, scenery: FoggedScenery, camera: Camera, size: QSize) -> list[QRect]:
        """Say which parts were drawn anew."""
        old, was = self.scenery, self._camera
        self.scenery, self._camera = scenery, camera
        if self.image.size() != size:
            self.image, old = QImage(size, QImage.Format.Format_RGB32), None
        stale = [self.image.rect()]
        if old and old.map.box == scenery.map.box and was.scale == camera.scale:
            stale = self._scroll(QPoint(round(camera.x - was.x), round(camera.y - was.y)))
            if scenery is not old:
                boxes = (camera.rect(box.grown(1)) for box in scenery.changed_from(old))
                stale.append(reduce(QRectF.united, boxes, QRectF()).toAlignedRect())
        for part in stale:
            if not (part := part & self.image.rect()).isEmpty():
                scenery.draw(self.image, camera, part)
        return stale

    def _scroll(self, by: QPoint) -> list[QRect]:
        """Shift what is drawn, and say which strips that leaves bare."""
        if by.isNull():
            return []
        whole = self.image.rect()
        _slide(self.image, by)
        x, y = by.x(), by.y()
        return [
            QRect(0 if x > 0 else whole.width() + x, 0, abs(x), whole.height()),
            QRect(0, 0 if y > 0 else whole.height() + y, whole.width(), abs(y)),
        ]


def _slide(image: QImage, by: QPoint) -> None:
    """In place, which at 4K is several times faster than a copy. Rows wrap into the bare strips."""
    pixels, shift = memoryview(image.bits()), by.y() * image.bytesPerLine() + by.x() * 4
    if 0 < shift < len(pixels):
        pixels[shift:] = pixels[:-shift]
    elif 0 < -shift < len(pixels):
        pixels[:shift] = pixels[-shift:]
