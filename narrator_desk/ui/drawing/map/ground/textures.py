"""The texture of each ground: two tones mixed by noise, under marks that tell it apart.

Each repeats without a seam, and is made when first needed, at one of a few sizes.
"""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise, product
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPolygonF, QTransform

from narrator_desk.model.map.ground import Ground
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.palette import black, pen, white

_SHARPNESS = 16, 32, 48, 80, 128
"""Pixels to a tile."""
_FINEST_NOISE = 48
_NO_PEN, _FLAT = Qt.PenStyle.NoPen, Qt.PenCapStyle.FlatCap


class _Marker:
    """Draws the marks of one texture, in tiles. What runs off one side comes in at the other."""

    def __init__(self, painter: QPainter, random: Random, side: int) -> None:
        self.painter, self.random, self.side = painter, random, side

    def spots(self, per_tile: float) -> Iterator[QPointF]:
        """Scattered, and never in a heap."""
        across = max(round(self.side * math.sqrt(per_tile)), 1)
        for cell in product(range(across), repeat=2):
            yield QPointF(*((n + self.random.random()) * self.side / across for n in cell))

    def courses(self, height: float, lengths: tuple[float, ...]) -> Iterator[QRectF]:
        """Rows of blocks, with their joints staggered."""
        for row in range(round(self.side / height)):
            cuts = [0.0]
            while cuts[-1] < self.side - min(lengths) / 2:
                cuts.append(cuts[-1] + self.random.choice(lengths))
            start, fit = -self.random.random() * 0.9, self.side / cuts[-1]
            for left, right in pairwise(cuts):
                yield QRectF(start + left * fit, row * height, (right - left) * fit, height)

    def tone(self, most: int) -> QColor:
        amount = self.random.randint(-most, most)
        return black(-amount) if amount < 0 else white(amount * 2 // 3)

    def stones(self, per_tile: float, small: float, large: float, colour: QColor) -> None:
        painter, random = self.painter, self.random
        painter.setPen(_NO_PEN)
        for spot in self.spots(per_tile):
            size, turn = small + (large - small) * random.random() ** 2, random.uniform(0, 60)
            rim = [_towards(turn + 60 * n, size * random.uniform(0.7, 1.1)) for n in range(6)]
            fill = colour.lighter(random.randrange(75, 125))
            for paint, shift, share in (
                (black(85), 0.22, 1.1),
                (fill, 0, 1),
                (fill.lighter(120), -0.2, 0.6),
            ):
                at = spot + QPointF(size, size) * shift
                painter.setBrush(paint)
                painter.drawConvexPolygon(QPolygonF([at + corner * share for corner in rim]))

    def specks(self, per_tile: float, size: float, colour: QColor) -> None:
        self.painter.setPen(pen(colour, size, Qt.PenCapStyle.SquareCap))
        self.painter.drawPoints(list(self.spots(per_tile)))

    def cracks(self, per_tile: float, step: float, colour: QColor) -> None:
        self.painter.setPen(pen(colour, 0.02, _FLAT))
        for spot in self.spots(per_tile):
            angle, points = self.random.uniform(0, 360), [spot]
            for _ in range(4):
                points.append(points[-1] + _towards(angle + self.random.uniform(-50, 50), step))
            self.painter.drawPolyline(points)


def _towards(angle: float, length: float) -> QPointF:
    return QLineF.fromPolar(length, angle).p2()


def _flagstones(marker: _Marker) -> None:
    for slab in marker.courses(0.5, (0.5, 0.7, 0.9)):
        marker.painter.fillRect(slab, marker.tone(26))
        _joints(marker.painter, slab, 0.035, 105)
    marker.cracks(0.25, 0.08, black(60))


def _planks(marker: _Marker) -> None:
    painter, random = marker.painter, marker.random
    for plank in marker.courses(1 / 3, (1.6, 2.2, 2.9)):
        painter.fillRect(plank, marker.tone(26))
        for _ in range(4):
            x, y = plank.x() + random.random() * plank.width() / 2, random.uniform(0.05, 0.3)
            grain = QRectF(x, plank.y() + y, plank.width() * random.uniform(0.2, 0.5), 0.014)
            painter.fillRect(grain, black(26))
        _joints(painter, plank, 0.022, 120)


def _joints(painter: QPainter, block: QRectF, width: float, depth: int) -> None:
    """Dark along the top and the left, with a lit edge just inside."""
    for inset, colour in (0, black(depth)), (width, white(depth // 4)):
        x, y = block.x() + inset, block.y() + inset
        painter.fillRect(QRectF(x, y, block.width() - inset, width), colour)
        painter.fillRect(QRectF(x, y + width, width, block.height() - width - inset), colour)


def _cobbles(marker: _Marker) -> None:
    painter, random = marker.painter, marker.random
    painter.setPen(_NO_PEN)
    for block in marker.courses(0.25, (0.24, 0.3, 0.36)):
        stone = block.adjusted(0.018, 0.018, -0.018, -0.018).translated(0, random.gauss(0, 0.01))
        colour = random.choice(palette.COBBLES).lighter(random.randrange(88, 112))
        for paint, rect in (
            (colour.darker(118), stone),
            (colour, stone.adjusted(0, 0, -0.03, -0.035)),
        ):
            painter.setBrush(paint)
            painter.drawRoundedRect(rect, 0.085, 0.085)


def _weave(marker: _Marker) -> None:
    for x, y in product(range(marker.side), repeat=2):
        for size, width in (0.5, 0.016), (0.13, 0.035):
            marker.painter.setPen(pen(palette.GOLD_THREAD, width))
            middle = QPointF(x + 0.5, y + 0.5)
            marker.painter.drawPolygon([middle + _towards(90 * n, size) for n in range(4)])


def _meadow(marker: _Marker) -> None:
    painter, random = marker.painter, marker.random
    for colour in palette.GRASS_BLADES:
        painter.setPen(pen(colour, 0.022, _FLAT))
        blades = (
            QLineF(root := spot + QPointF(lean * 0.035, 0), root + _towards(90 - lean * 22, tall))
            for spot in marker.spots(0.7)
            for lean, tall in ((-1, 0.11), (0, random.uniform(0.12, 0.19)), (1, 0.1))
        )
        painter.drawLines(list(blades))
    for spot in marker.spots(0.11):
        painter.setPen(pen(random.choice(palette.FLOWERS), 0.055))
        painter.drawPoints([spot + QPointF(*(random.gauss(0, 0.12) for _ in "xy")) for _ in "1234"])


def _thicket(marker: _Marker) -> None:
    painter, random = marker.painter, marker.random
    for spot in marker.spots(4):
        turn, size = random.uniform(0, 60), random.uniform(0.15, 0.27)
        fronds = [QLineF(spot, spot + _towards(turn + n * 51, size)) for n in range(7)]
        painter.setPen(pen(black(60), 0.08, _FLAT))
        painter.drawLines([frond.translated(0.025, 0.035) for frond in fronds])
        painter.setPen(pen(palette.BUSH.lighter(random.randrange(75, 145)), 0.06, _FLAT))
        painter.drawLines(fronds)


def _puddles(marker: _Marker) -> None:
    painter, random = marker.painter, marker.random
    painter.setPen(_NO_PEN)
    for spot in marker.spots(1.6):
        across, down = random.uniform(0.08, 0.22), random.uniform(0.04, 0.09)
        for colour, drop in (white(26), 0.02), (black(70), 0):
            painter.setBrush(colour)
            painter.drawEllipse(spot + QPointF(0, drop), across, down)


def _dirt(marker: _Marker) -> None:
    marker.specks(4, 0.03, black(40))
    marker.specks(3, 0.03, white(40))
    marker.stones(0.6, 0.025, 0.06, palette.PEBBLE)


def _cave(marker: _Marker) -> None:
    marker.cracks(0.5, 0.17, black(60))
    marker.stones(0.7, 0.025, 0.07, palette.PEBBLE.darker(115))


def _rubble(marker: _Marker) -> None:
    marker.specks(10, 0.04, black(70))
    marker.stones(9, 0.07, 0.19, palette.PEBBLE)


class _Recipe(NamedTuple):
    side: int
    """Tiles before it repeats."""
    marks: Callable[[_Marker], None] | None = None
    grain: float = 0.2
    veins: float = 0
    """The width of the winding lines in its third colour."""


_RECIPES = {
    Ground.STONE: _Recipe(6, _flagstones),
    Ground.WOOD: _Recipe(7, _planks, 0.08),
    Ground.GRASS: _Recipe(11, _meadow),
    Ground.SAND: _Recipe(7, lambda marker: marker.specks(6, 0.025, black(45)), 0.25),
    Ground.EARTH: _Recipe(8, _dirt),
    Ground.RUBBLE: _Recipe(4, _rubble),
    Ground.MUD: _Recipe(5, _puddles),
    Ground.UNDERGROWTH: _Recipe(4, _thicket),
    Ground.WATER: _Recipe(7, None, 0.02, 0.028),
    Ground.ICE: _Recipe(6, lambda marker: marker.cracks(0.9, 0.22, white(190)), 0.04),
    Ground.OIL: _Recipe(4, None, 0, 0.09),
    Ground.ROCK: _Recipe(8, lambda marker: marker.cracks(0.8, 0.2, black(90)), 0.3),
    Ground.CHASM: _Recipe(6, lambda marker: marker.specks(1.2, 0.03, white(45)), 0.02),
    Ground.DEEP_WATER: _Recipe(8, None, 0.02, 0.03),
    Ground.SNOW: _Recipe(8, lambda marker: marker.specks(3, 0.03, white()), 0.12),
    Ground.LAVA: _Recipe(6, None, 0.15, 0.17),
    Ground.COBBLES: _Recipe(4, _cobbles),
    Ground.CARPET: _Recipe(2, _weave, 0.5),
    Ground.CAVE_FLOOR: _Recipe(8, _cave, 0.25),
}


def brush(ground: Ground, scale: float) -> QBrush:
    """For a painter that works in tiles, at this many pixels to each."""
    sharpness = next((n for n in _SHARPNESS if n >= scale * 0.9), _SHARPNESS[-1])
    exact = scale % 1 == 0 and scale <= _SHARPNESS[-1]
    return _fitted(ground, sharpness, int(scale)) if exact else _brush(ground, sharpness)


@lru_cache(maxsize=len(_RECIPES))
def _fitted(ground: Ground, sharpness: int, scale: int) -> QBrush:
    """Qt copies a texture several times faster than it stretches one."""
    pixels, smoothly = _RECIPES[ground].side * scale, Qt.TransformationMode.SmoothTransformation
    made = QBrush(_brush(ground, sharpness).textureImage().scaledToWidth(pixels, smoothly))
    made.setTransform(QTransform.fromScale(1 / scale, 1 / scale))
    return made


@lru_cache(maxsize=2 * len(_RECIPES))
def _brush(ground: Ground, sharpness: int) -> QBrush:
    recipe = _RECIPES[ground]
    pixels, tones = recipe.side * sharpness, _tones(ground, min(sharpness, _FINEST_NOISE))
    image = QImage(pixels, pixels, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(image.rect(), tones)
        if recipe.marks:
            room = pixels + 2 * sharpness
            marks = QImage(room, room, QImage.Format.Format_ARGB32_Premultiplied)
            marks.fill(Qt.GlobalColor.transparent)
            with QPainter(marks) as marking:
                marking.setRenderHint(QPainter.RenderHint.Antialiasing)
                marking.setTransform(QTransform.fromScale(sharpness, sharpness).translate(1, 1))
                recipe.marks(_Marker(marking, Random(ground.value), recipe.side))
            for x, y in product((-pixels, 0, pixels), repeat=2):
                painter.drawImage(x - sharpness, y - sharpness, marks)
    made = QBrush(image)
    made.setTransform(QTransform.fromScale(1 / sharpness, 1 / sharpness))
    return made


def _tones(ground: Ground, sharpness: int) -> QImage:
    (side, _, grain, veins), random = _RECIPES[ground], Random(ground.value)

    def noise(*octaves: tuple[float, float]) -> NDArray[np.float32]:
        layers = [_noise(random, side, size, sharpness) * share for size, share in octaves]
        return sum(layers[1:], layers[0])

    mix = 0.5 + noise((2.2, 0.55), (0.8, 0.4), (0.28, 0.1 + grain), (0.07, grain * 1.6))
    shades = (mix.clip(0, 1) * 31).astype(np.uint8)
    if veins:
        nearness = 1 - np.abs(noise((0.7, 1), (0.3, 0.35))) / veins
        strength = (nearness.clip(0, 1) * (0.6 + noise((1.1, 1.3)))).clip(0, 1)
        shades += (strength * 7.9).astype(np.uint8) * np.uint8(32)
    pixels = _colours(ground).take(shades)
    return QImage(pixels.data, len(pixels), len(pixels), QImage.Format.Format_RGB32).copy()


def _colours(ground: Ground) -> NDArray[np.uint32]:
    """32 steps from its dark tone to its light one, for each of 8 strengths of vein."""
    colours = *palette.GROUND_TONES[ground], palette.VEINS.get(ground, palette.CLEAR)
    dark, light, vein = (np.array([c.blue(), c.green(), c.red(), 255]) for c in colours)
    plain = np.linspace(dark, light, 32)
    return np.linspace(plain, vein + 0 * plain, 8).astype(np.uint8).view(np.uint32).ravel()


def _noise(random: Random, side: int, size: float, sharpness: int) -> NDArray[np.float32]:
    """From -0.5 to 0.5, in blotches of about a size, and without a seam."""
    knots = max(round(side / size), 2)
    values = np.frombuffer(random.randbytes(knots * knots), np.uint8).reshape(knots, knots)
    field: NDArray[np.float32] = values.astype(np.float32) / np.float32(255) - np.float32(0.5)
    whole, part = np.divmod(np.linspace(0, knots, side * sharpness, False, dtype=np.float32), 1)
    index, ease = whole.astype(int), (part * part * (3 - 2 * part))[:, None]
    for _ in "xy":
        field = np.ascontiguousarray(field.T)
        field = field[index] + (np.roll(field, -1, axis=0) - field)[index] * ease
    return field
