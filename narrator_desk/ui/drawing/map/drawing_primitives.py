"""What play draws on the map besides tokens: shaded tiles, lines and captions."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model.documents import Id
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.tactics.plans import Use
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.map.labels_pins_entrances import draw_caption
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.drawing.map.tile_primitives import edges, strips
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.right_to_left import left_to_right
from narrator_desk.ui.kit.theme import DARK, TextStyle, faded, px

WARNING = QColor(DARK.accent)
PROBLEM = QColor(DARK.bad)
Line = tuple[str, QColor]


def shade(
    painter: QPainter,
    camera: Camera,
    tiles: frozenset[Tile],
    colour: QColor = palette.AREA,
    opacity: float = 0.28,
    dashed: bool = False,
) -> None:
    """Tint some tiles, and draw a line round them."""
    rows, rim = _shape(tiles)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setTransform(camera.transform, combine=True)
    tint = faded(colour, opacity)
    for row in rows:
        painter.fillRect(row, tint)
    line = pen(faded(colour, 0.9), 2, Qt.PenCapStyle.SquareCap, dash=5 if dashed else 0)
    line.setCosmetic(True)
    painter.setPen(line)
    painter.drawLines(rim)
    painter.restore()


def name_area(painter: QPainter, camera: Camera, tiles: frozenset[Tile], name: str) -> None:
    if tiles:
        top = min(y for _, y in tiles)
        row = [x + 0.5 for x, y in tiles if y == top]
        painter.setFont(theme.font(TextStyle.SMALL))
        draw_caption(painter, camera.pixel((sum(row) / len(row), top)) - QPointF(0, px(12)), name)


def polyline(painter: QPainter, points: Sequence[QPointF], colour: QColor, dash: float = 0) -> None:
    """A line that shows on any ground."""
    for each in pen(faded(palette.SHADE, 0.45), 4.5), pen(colour, 2.2, dash=dash):
        painter.setPen(each)
        painter.drawPolyline(QPolygonF(points))


def line_between(painter: QPainter, near: QRectF, far: QRectF) -> QPointF:
    """Dashed, from the rim of one token to that of another. Its middle is returned."""
    line = QLineF(near.center(), far.center())
    start, stop = (box.width() * 0.55 / max(line.length(), 1) for box in (near, far))
    if start < 1 - stop:
        polyline(painter, (line.pointAt(start), line.pointAt(1 - stop)), palette.CHALK, 6)
    return line.pointAt((start + 1 - stop) / 2)


def aimed(
    painter: QPainter, camera: Camera, map: BattleMap, step: Use, boxes: Mapping[Id, Box]
) -> None:
    """A ring round each target, and its area or else a line from each who joins in."""
    if step.area:
        shade(painter, camera, step.area.tiles(map.sight_barriers()), opacity=0.2, dashed=True)
    for id in set(step.targets) & boxes.keys() - {step.creature}:
        ring = camera.rect(boxes[id])
        if not step.area:
            for user in (each for each in (step.creature, *step.gang) if each in boxes):
                line_between(painter, camera.rect(boxes[user]), ring)
        painter.setPen(pen(palette.AREA, 2.5, dash=5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(ring.adjusted(-2, -2, 2, 2))


def dot(painter: QPainter, middle: QPointF, colour: QColor, sign: str = "") -> None:
    radius = px(8 if sign else 4)
    painter.setPen(pen(palette.SHADE, 1.5))
    painter.setBrush(colour)
    painter.drawEllipse(middle, radius, radius)
    painter.setFont(theme.font(TextStyle.STRONG))
    box = QRectF(middle, middle).adjusted(-radius, -radius, radius, radius)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, sign)


def caption(painter: QPainter, beside: QRectF, *words: str | Line, below: bool = False) -> None:
    """A plate of words above or below something, kept inside the view."""
    lines = [(each, palette.CHALK) if isinstance(each, str) else each for each in words]
    painter.setFont(theme.font(TextStyle.BODY))
    metrics, view, pad = painter.fontMetrics(), QRectF(painter.window()), px(4)
    most, elide = max(int(view.width()) - 6 * pad, 0), Qt.TextElideMode.ElideRight
    texts = [metrics.elidedText(left_to_right(text), elide, most) for text, _ in lines]
    wide, high = max(map(metrics.horizontalAdvance, texts)), metrics.height()
    plate = QRectF(0, 0, wide + 4 * pad, high * len(lines) + 2 * pad)
    above, under = beside.top() - pad - plate.height(), beside.bottom() + pad
    lower = above < 0 or (below and under + plate.height() <= view.height())
    left = min(beside.center().x() - plate.width() / 2, view.width() - plate.width() - pad)
    plate.moveTo(max(left, pad), under if lower else above)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(DARK.pane, 0.92))
    painter.drawRoundedRect(plate, px(5), px(5))
    for number, (text, (_, colour)) in enumerate(zip(texts, lines, strict=True)):
        painter.setPen(colour)
        baseline = QPointF(2 * pad, pad + number * high + metrics.ascent())
        painter.drawText(plate.topLeft() + baseline, text)


@lru_cache(maxsize=64)
def _shape(tiles: frozenset[Tile]) -> tuple[list[QRectF], list[QLineF]]:
    region = Region.of(tiles)
    runs = strips(region.mask.view("uint8"), region.box) if tiles else ()
    return [run for inside, run in runs if inside], edges(region)
