"""All the props of a map, for the narrator, the players and paper alike. Units are tiles."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPaintEngine, QPainter

from narrator_desk.grid.tiles import Box
from narrator_desk.model.map.prop_kinds import kind_of, stacking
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
        draw_prop(painter, prop, assets, ink, box)


def draw_prop(
    painter: QPainter, prop: Prop, assets: Assets, ink: bool = False, within: Box | None = None
) -> None:
    """A hidden one is faint, in violet dashes, as a secret door is."""
    painter.save()
    if prop.hidden:
        painter.setPen(palette.pen(palette.SECRET, 0.05, dash=0.125))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(QRectF(*prop.box))
        painter.setOpacity(painter.opacity() * _HIDDEN)
    in_lines = ink and painter.paintEngine().type() != QPaintEngine.Type.Raster
    for piece in _pieces(prop, (within or prop.box).grown(1)):
        shown = Appearance.of(piece, ink)
        if in_lines:
            _draw_in_lines(painter, shown, piece.box, assets)
        else:
            _copy_sprite(painter, shown, QPointF(piece.x - MARGIN, piece.y - MARGIN), assets)
    painter.restore()


def changed_props(now: tuple[Prop, ...], before: tuple[Prop, ...]) -> Iterator[Box]:
    """Their neighbouring tiles change too, and are left out."""
    if now is not before and now != before:
        yield from (each.box for each in set(now) ^ set(before))


def _pieces(prop: Prop, within: Box) -> list[Prop]:
    """A long fence is a row of short ones."""
    kind = kind_of(prop)
    if prop.picture or not kind.repeats or prop.width * prop.height == 1:
        return [prop]

    def spans(start: int, length: int, each: int, low: int, high: int) -> list[tuple[int, int]]:
        count = max(length // each, 1)
        edges = (start + length * n // count for n in range(count + 1))
        return [(a, b - a) for a, b in pairwise(edges) if a < high and b > low]

    across, down = kind.size[::-1] if prop.is_sideways else kind.size
    columns = spans(prop.x, prop.width, across, within.x, within.right)
    rows = spans(prop.y, prop.height, down, within.y, within.bottom)
    return [prop.on(Box(x, y, width, height)) for y, height in rows for x, width in columns]


def _draw_in_lines(painter: QPainter, shown: Appearance, box: Box, assets: Assets) -> None:
    """For a PDF, which stays sharp at any size."""
    painter.save()
    painter.translate(*box.centre)
    with suppress(Refusal):
        draw_body(painter, shown, assets)
    painter.restore()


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
