"""All the props of a map, for the narrator, the players and paper alike. Units are tiles."""

import math
from collections.abc import Iterator
from contextlib import suppress

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPaintEngine, QPainter

from narrator_desk.grid.tiles import Box
from narrator_desk.model.map.prop_kinds import stacking
from narrator_desk.model.map.props import Prop, index_of
from narrator_desk.refusal import Refusal
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.props.sprites import MARGIN, Appearance, Assets, draw_body, sprite
from narrator_desk.ui.drawing.map.tile_primitives import scale_of

_HIDDEN = 0.55


def draw_props(
    painter: QPainter, props: tuple[Prop, ...], box: Box, assets: Assets, ink: bool = False
) -> None:
    """Those that show on some tiles."""
    for prop in sorted(index_of(props).meeting(box.grown(1)), key=stacking):
        draw_prop(painter, prop, assets, ink)


def draw_prop(painter: QPainter, prop: Prop, assets: Assets, ink: bool = False) -> None:
    """A hidden one is faint, in violet dashes, as a secret door is."""
    shown = Appearance.of(prop, ink)
    painter.save()
    if prop.hidden:
        painter.setPen(palette.pen(palette.SECRET, 0.05, dash=0.125))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(QRectF(*prop.box))
        painter.setOpacity(painter.opacity() * _HIDDEN)
    if ink and painter.paintEngine().type() != QPaintEngine.Type.Raster:
        painter.translate(*prop.box.centre)
        with suppress(Refusal):
            draw_body(painter, shown, assets)
    else:
        _copy_sprite(painter, shown, QPointF(prop.x - MARGIN, prop.y - MARGIN), assets)
    painter.restore()


def changed_props(now: tuple[Prop, ...], before: tuple[Prop, ...]) -> Iterator[Box]:
    """Their neighbouring tiles change too, and are left out."""
    if now is not before and now != before:
        yield from (each.box for each in set(now) ^ set(before))


def _copy_sprite(painter: QPainter, shown: Appearance, corner: QPointF, assets: Assets) -> None:
    """Onto whole pixels, which is quick and keeps it sharp."""
    wanted, to_pixels = scale_of(painter), painter.deviceTransform()
    image, scale = sprite(shown, wanted, assets)
    exact, pixel = math.isclose(scale, wanted, abs_tol=1e-3), to_pixels.map(corner)
    whole = QPointF(math.floor(pixel.x() + 0.5001), math.floor(pixel.y() + 0.5001))
    size = image.size().toSizeF() * (1 / (wanted if exact else scale))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not exact)
    painter.drawImage(QRectF(to_pixels.inverted()[0].map(whole), size), image)
