"""The texture of each ground: marks that tell it apart without its colour."""

from functools import lru_cache
from itertools import product
from random import Random

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QPainterPath, QPolygonF, QTransform

from narrator_desk.model.map.ground import Ground
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.palette import black, pen, white

_REPEAT = 4
_DARK, _LIGHT = black(95), white(120)


def _spots(random: Random, across: int, margin: float = 0.16) -> list[QPointF]:
    """Points that are scattered over a tile, and never in a heap."""
    step = (1 - 2 * margin) / across
    cells = product(range(across), repeat=2)
    return [QPointF(*(margin + (n + random.uniform(0.1, 0.9)) * step for n in c)) for c in cells]


def _flagstones(painter: QPainter, random: Random) -> None:
    painter.fillRect(QRectF(0, 0, 1, 1), black(random.randrange(13)))
    painter.setPen(pen(white(16), 0.04, Qt.PenCapStyle.FlatCap))
    painter.drawPolyline([QPointF(0.05, 0.95), QPointF(0.05, 0.05), QPointF(0.95, 0.05)])


def _planks(painter: QPainter, random: Random) -> None:
    painter.setPen(pen(black(70), 0.025, Qt.PenCapStyle.FlatCap))
    for y in 0, 1 / 3, 2 / 3:
        painter.drawLine(QLineF(0, y, 1, y))
        if (x := random.uniform(0.1, 2)) < 0.9:
            painter.drawLine(QLineF(x, y, x, y + 1 / 3))


def _tufts(painter: QPainter, random: Random) -> None:
    painter.setPen(pen(palette.GRASS_BLADE, 0.03))
    for spot in random.sample(_spots(random, 2), 2):
        for lean in -0.08, 0, 0.08:
            painter.drawLine(spot + QPointF(lean / 3, 0.05), spot + QPointF(lean, -0.1))


def _grains(painter: QPainter, random: Random) -> None:
    painter.setPen(pen(palette.SAND_GRAIN, 0.045))
    painter.drawPoints(_spots(random, 3, 0.03))


def _scuffs(painter: QPainter, random: Random) -> None:
    painter.setPen(pen(black(60), 0.035))
    for spot in random.sample(_spots(random, 2), 3):
        painter.drawLine(spot - QPointF(0.06, 0), spot + QPointF(0.06, 0))


def _stones(painter: QPainter, random: Random) -> None:
    painter.setPen(pen(_DARK, 0.02))
    for spot in random.sample(_spots(random, 3, 0.1), 6):
        size, turn = random.uniform(0.07, 0.13), random.uniform(0, 72)
        angles = (turn + 72 * n for n in range(5))
        spokes = (QLineF.fromPolar(size * random.uniform(0.7, 1.1), angle) for angle in angles)
        painter.setBrush(palette.PEBBLE.lighter(random.randrange(90, 150)))
        painter.drawPolygon(QPolygonF([spot + spoke.p2() for spoke in spokes]))


def _puddles(painter: QPainter, random: Random) -> None:
    painter.setPen(pen(white(45), 0.02))
    painter.setBrush(_DARK)
    for spot in random.sample(_spots(random, 2, 0.18), 3):
        painter.drawEllipse(spot, random.uniform(0.1, 0.17), random.uniform(0.04, 0.07))


def _bushes(painter: QPainter, random: Random) -> None:
    painter.setPen(pen(_DARK, 0.03))
    for spot in _spots(random, 2, 0.16):
        painter.setBrush(palette.BUSH.lighter(random.randrange(85, 130)))
        painter.drawEllipse(spot, *[random.uniform(0.12, 0.17)] * 2)


def _wave(start: QPointF, crests: int, length: float) -> QPainterPath:
    wave = QPainterPath(start)
    for crest in range(crests):
        dip = start + QPointF((crest + 0.5) * length, length * 0.7)
        wave.quadTo(dip, start + QPointF((crest + 1) * length, 0))
    return wave


def _ripples(painter: QPainter, random: Random) -> None:
    painter.setPen(pen(_LIGHT, 0.035))
    for y in 0.27, 0.67:
        painter.drawPath(_wave(QPointF(random.uniform(0.08, 0.55), y), 2, 0.18))


def _swell(painter: QPainter, random: Random) -> None:
    painter.setPen(pen(white(70), 0.04))
    for y in 0.1, 0.43, 0.76:
        painter.drawPath(_wave(QPointF(0, y), 3, 1 / 3))


def _glints(painter: QPainter, random: Random) -> None:
    painter.setPen(pen(white(190), 0.035))
    for x, y, length in (0.18, 0.55, 0.3), (0.52, 0.8, 0.22):
        x += random.uniform(-0.05, 0.1)
        painter.drawLine(QLineF(x, y, x + length, y - length))


def _sheen(painter: QPainter, random: Random) -> None:
    middle = _spots(random, 1, 0.38)[0]
    for radius, colour in zip((0.14, 0.3), palette.OIL_SHEEN, strict=True):
        painter.setPen(pen(colour, 0.035))
        box = QRectF(middle.x() - radius, middle.y() - radius * 0.7, radius * 2, radius * 1.4)
        painter.drawArc(box, random.randrange(360) * 16, 250 * 16)


def _hatching(painter: QPainter, random: Random) -> None:
    painter.setPen(pen(white(48), 0.03))
    for x, y in product((0.25, 0.75), repeat=2):
        turned = QTransform().translate(x, y).rotate(random.uniform(0, 180))
        painter.drawLines([turned.map(QLineF(-0.16, n, 0.16, n)) for n in (-0.12, 0, 0.12)])


def _depths(painter: QPainter, random: Random) -> None:
    painter.setPen(pen(white(50), 0.03))
    for y in 0.36, 0.54:
        painter.drawPolyline([QPointF(0.36, y), QPointF(0.5, y + 0.12), QPointF(0.64, y)])


_MARKS = {
    Ground.STONE: _flagstones,
    Ground.WOOD: _planks,
    Ground.GRASS: _tufts,
    Ground.SAND: _grains,
    Ground.EARTH: _scuffs,
    Ground.RUBBLE: _stones,
    Ground.MUD: _puddles,
    Ground.UNDERGROWTH: _bushes,
    Ground.WATER: _ripples,
    Ground.ICE: _glints,
    Ground.OIL: _sheen,
    Ground.ROCK: _hatching,
    Ground.CHASM: _depths,
    Ground.DEEP_WATER: _swell,
}


def brush(ground: Ground, scale: float) -> QBrush:
    """For a painter that works in tiles, at this many pixels to each."""
    return _brush(ground, round(scale * _REPEAT))


@lru_cache(maxsize=2 * len(_MARKS))
def _brush(ground: Ground, side: int) -> QBrush:
    random = Random(ground.value)
    image = QImage(side, side, QImage.Format.Format_RGB32)
    image.fill(palette.GROUND[ground])
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for x, y in product(range(_REPEAT), repeat=2):
            painter.setTransform(QTransform.fromScale(*[side / _REPEAT] * 2).translate(x, y))
            _MARKS[ground](painter, random)
    made = QBrush(image)
    made.setTransform(QTransform.fromScale(*[_REPEAT / side] * 2))
    return made
