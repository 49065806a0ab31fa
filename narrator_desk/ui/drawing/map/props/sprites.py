"""The picture of a prop with its shadow, drawn once for each size and then kept."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from narrator_desk.model.map.prop_kinds import kind_of, look_of, prop_kinds
from narrator_desk.model.map.props import Prop
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.picture_files import shrunk
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.props.shapes import Shapes

Assets = Callable[[str], bytes]
MARGIN = 0.6
"""How far a sprite reaches past its tiles, for boughs and shadows."""
PICTURE_SIDE = 1024
_LONGEST_SIDE, _MOST_BYTES = 1600, 48_000_000
_VARIANTS, _LEAST_DRAWN = 3, 32
_SMOOTH = Qt.TransformationMode.SmoothTransformation
_SHADOWS = {"floor": (0, 0), "low": (0.06, 0.5), "tall": (0.16, 0.45), "top": (0.03, 0.35)}
"""How far each level's shadow falls, and how dark it is."""
_FORMAT = QImage.Format.Format_ARGB32_Premultiplied


class Appearance(NamedTuple):
    """All that a prop's picture depends on."""

    look: str
    picture: str | None
    width: int
    height: int
    turn: int
    sideways: bool
    lit: bool
    variant: int
    ink: bool

    @classmethod
    def of(cls, prop: Prop, ink: bool = False) -> "Appearance":
        """No two trees of a wood should be twins, so they vary with where they stand."""
        varies = kind_of(prop).group == "Outdoors" and not prop.picture
        variant = (prop.x + prop.y * 2 + prop.x * prop.y // 3) % _VARIANTS if varies else 0
        turned = prop.turn, prop.is_sideways
        return cls(look_of(prop), prop.picture, *prop.box[2:], *turned, prop.lit, variant, ink)


class _Images:
    """Forgets those that were used longest ago. Files are exported from another thread."""

    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, QImage] = OrderedDict()
        self._bytes, self._lock = 0, Lock()

    def get(self, key: Hashable, make: Callable[[], QImage]) -> QImage:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
                return self._kept[key]
        image = make()
        with self._lock:
            if self._kept.setdefault(key, image) is image:
                self._bytes += image.sizeInBytes()
            while self._bytes > _MOST_BYTES:
                self._bytes -= self._kept.popitem(last=False)[1].sizeInBytes()
        return image


_images = _Images()


def no_assets(name: str) -> bytes:
    raise Refusal("That picture is missing.")


def sprite(shown: Appearance, scale: float, assets: Assets) -> tuple[QImage, float]:
    """With `MARGIN` all round, and its pixels to a tile: fewer than asked for, if it is vast."""
    most = _LONGEST_SIDE / (max(shown.width, shown.height) + 2 * MARGIN)
    scale = round(min(scale, most), 4)
    drawn_at = round(min(max(2 ** math.ceil(math.log2(scale)), _LEAST_DRAWN), most), 4)

    def drawn() -> QImage:
        return _images.get((shown, drawn_at), lambda: _drawn(shown, drawn_at, assets))

    def reduced() -> QImage:
        """Far quicker than drawing it again for each notch of the wheel."""
        size = (drawn().size().toSizeF() * (scale / drawn_at)).toSize().expandedTo(QSize(1, 1))
        return drawn().scaled(size, Qt.AspectRatioMode.IgnoreAspectRatio, _SMOOTH)

    try:
        return drawn() if scale == drawn_at else _images.get((shown, scale), reduced), scale
    except Refusal:  # The check of the campaign tells of a lost picture, which may yet come back.
        return sprite(shown._replace(picture=None), scale, assets)


def draw_body(painter: QPainter, shown: Appearance, assets: Assets) -> None:
    """With no shadow, about the painter's origin. Its units are tiles."""
    width, height = (shown.height, shown.width) if shown.sideways else (shown.width, shown.height)
    area, turn = QRectF(-width / 2, -height / 2, width, height), QTransform().rotate(shown.turn)
    reach = turn.mapRect(area)
    fit = min((shown.width + 0.4) / reach.width(), (shown.height + 0.4) / reach.height(), 1)
    turn.scale(fit, fit)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if name := shown.picture:
        picture = _images.get(name, lambda: shrunk(assets(name), PICTURE_SIDE, PICTURE_SIDE))
        _draw_picture(painter, picture, area, turn)
        return
    Shapes(painter, shown.variant, lit=shown.lit, ink=shown.ink).draw(shown.look, area, turn)


def _draw_picture(painter: QPainter, picture: QImage, area: QRectF, turn: QTransform) -> None:
    """As large as fits, and never out of shape."""
    painter.setTransform(turn, combine=True)
    size = picture.size().toSizeF().scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio)
    place = QRectF(QPointF(size.width(), size.height()) * -0.5, size)
    pixels = math.ceil(size.width() * math.sqrt(abs(painter.deviceTransform().determinant())))
    if pixels < picture.width():
        picture = picture.scaledToWidth(pixels, _SMOOTH)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(place, picture)


def _drawn(shown: Appearance, scale: float, assets: Assets) -> QImage:
    across, down = shown.width + 2 * MARGIN, shown.height + 2 * MARGIN
    image = QImage(math.ceil(across * scale), math.ceil(down * scale), _FORMAT)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        painter.translate(across / 2, down / 2)
        draw_body(painter, shown, assets)
    fall, darkness = _SHADOWS["top" if shown.picture else prop_kinds()[shown.look].level]
    if fall and not shown.ink:
        _add_shadow(image, fall * scale, darkness)
    return image


def _add_shadow(image: QImage, fall: float, darkness: float) -> None:
    """Its own outline, blurred by being shrunk and enlarged again."""
    shadow = image.scaledToWidth(max(round(image.width() / max(fall * 0.8, 1.5)), 1), _SMOOTH)
    with QPainter(shadow) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(shadow.rect(), palette.black(round(255 * darkness)))
    with QPainter(image) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(image.rect()).translated(fall, fall * 1.15), shadow)
