"""Draws the lines of a prop's `shapes`, such as `box 10 10 80 80 5 oak`.

A line is a method of `Shapes`, its numbers in hundredths of a tile, and its colours, which are
named in `colours.json`. A closing `flat` leaves out the outline and the shading.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from random import Random

import msgspec
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QRadialGradient,
    QTransform,
)

from narrator_desk.grid.tiles import Point
from narrator_desk.model.map.prop_kinds import prop_kinds
from narrator_desk.resource_paths import resource
from narrator_desk.ui.drawing.map.palette import black, pen, white
from narrator_desk.ui.kit.theme import faded

_OUTLINE, _FINE = 0.03, 0.013


@cache
def colours() -> Mapping[str, QColor]:
    data = resource("props", "colours.json").read_bytes()
    named = msgspec.json.decode(data, type=dict[str, str])
    return {name: QColor(code) for name, code in named.items()}


class Shapes:
    """The painter is in tiles and never turned, so that light always comes from the north-west."""

    def __init__(self, painter: QPainter, variant: int, *, lit: bool, ink: bool) -> None:
        self._painter, self._chance, self._lit, self._ink = painter, Random(variant), lit, ink
        self._to_tiles = QTransform()
        self._colours: list[QColor] = []
        self._flat = False

    def draw(self, look: str, area: QRectF, to_tiles: QTransform) -> None:
        """Stretch a look over an area."""
        kind = prop_kinds()[look]
        own = QTransform(to_tiles).translate(area.x(), area.y())
        own.scale(area.width() / kind.size[0] / 100, area.height() / kind.size[1] / 100)
        for line in kind.shapes:
            verb, *words = line.split()
            numbers = [float(word) for word in words if not word[0].isalpha()]
            names = [word for word in words if word[0].isalpha()]
            if verb == "use":
                self.draw(" ".join(names), QRectF(*numbers), own)
                continue
            self._to_tiles, self._flat = own, "flat" in names
            self._colours = [colours()[name] for name in names if name != "flat"]
            getattr(self, verb)(*numbers)

    def box(self, x: float, y: float, width: float, height: float, corner: float = 2) -> None:
        self._fill(_box(x, y, width, height, corner))

    def disc(self, x: float, y: float, across: float, down: float = 0) -> None:
        self._fill(_disc(x, y, across, down))

    def polygon(self, *numbers: float) -> None:
        self._fill(_through(zip(numbers[::2], numbers[1::2], strict=True)))

    def line(self, width: float, *numbers: float) -> None:
        self._stroke(_through(zip(numbers[::2], numbers[1::2], strict=True), closed=False), width)

    def ring(self, x: float, y: float, radius: float, width: float) -> None:
        self._stroke(_disc(x, y, radius), width)

    def frame(self, x: float, y: float, width: float, height: float, thickness: float) -> None:
        self._stroke(_box(x, y, width, height, 0), thickness)

    def spokes(self, x: float, y: float, inner: float, outer: float, count: float) -> None:
        path = QPainterPath()
        for ends in zip(_around(x, y, inner, count), _around(x, y, outer, count), strict=True):
            path.addPath(_through(ends, closed=False))
        self._stroke(path, 1.6)

    def planks(self, x: float, y: float, width: float, height: float, each: float) -> None:
        """Side by side from left to right. A stretched prop has more of them."""
        count = self._count(width, 0, each)
        for n in range(count):
            self._plank(_box(x + width * n / count, y, width / count, height, 0))
        self._outline(_box(x, y, width, height, 0))

    def boards(self, x: float, y: float, width: float, height: float, each: float) -> None:
        """Planks that run the other way."""
        count = self._count(0, height, each)
        for n in range(count):
            self._plank(_box(x, y + height * n / count, width, height / count, 0))
        self._outline(_box(x, y, width, height, 0))

    def staves(self, x: float, y: float, radius: float, count: float) -> None:
        """A disc made of planks."""
        self.disc(x, y, radius)
        seams = QPainterPath()
        for n in range(1, int(count)):
            across = radius * (2 * n / count - 1)
            half = math.sqrt(radius**2 - across**2)
            seams.addPath(_through([(x + across, y - half), (x + across, y + half)], closed=False))
        self._painter.strokePath(self._to_tiles.map(seams), pen(black(80), _FINE))

    def steps(self, x: float, y: float, width: float, height: float, last: float) -> None:
        """From left to right, until they are `last` per cent as bright."""
        count = self._count(width, 0, 22)
        for n in range(count):
            shade = round(1e4 / (100 + (last - 100) * n / max(count - 1, 1)))
            tread = _box(x + width * n / count, y, width / count, height, 0)
            self._fill(tread, self._colours[0].darker(shade))

    def books(self, x: float, y: float, width: float, height: float) -> None:
        count = self._count(width, 0, 9)
        for n in range(count):
            book = _box(x + width * n / count, y, width / count, height * self._about(0.2), 0)
            self._fill(book, self._chance.choice(self._colours), _FINE)

    def beads(self, x: float, y: float, to_x: float, to_y: float, count: float, r: float) -> None:
        for n in range(int(count)):
            along = n / (count - 1)
            bead = _disc(x + (to_x - x) * along, y + (to_y - y) * along, r)
            self._fill(bead, self._colours[n % len(self._colours)], _FINE)

    def dots(self, x: float, y: float, radius: float, count: float, size: float) -> None:
        for spot in self._strewn(x, y, radius, count):
            dot = _disc(*spot, size * self._about(0.25))
            self._fill(dot, self._chance.choice(self._colours), _FINE)

    def straws(self, x: float, y: float, radius: float, count: float, length: float) -> None:
        for spot in self._strewn(x, y, radius, count):
            ends = _around(*spot, length / 2, 2, self._chance.random())
            self._stroke(_through(ends, closed=False), 2.2, self._chance.choice(self._colours))

    def blot(self, x: float, y: float, radius: float) -> None:
        """A soft, uneven patch."""
        points = [QPointF(*each) for each in self._uneven(x, y, radius, 11, 0.17)]
        path = QPainterPath((points[-1] + points[0]) * 0.5)
        for here, following in zip(points, [*points[1:], points[0]], strict=True):
            path.quadTo(here, (here + following) * 0.5)
        self._fill(path)

    def rock(self, x: float, y: float, radius: float) -> None:
        """Facets round a flat top."""
        colour, rim = self._colours[0], self._uneven(x, y, radius, 8, 0.12)
        top = [(x + (a - x) * self._about(0.2) * 0.58, y + (b - y) * 0.58) for a, b in rim]
        self._fill(_through(rim))
        middle = self._to_tiles.map(QPointF(x, y))
        for n in () if self._ink else range(len(rim)):
            facet = self._to_tiles.map(_through([rim[n - 1], rim[n], top[n], top[n - 1]]))
            way = facet.boundingRect().center() - middle
            away = math.cos(math.atan2(way.y(), way.x()) - math.pi / 4)
            self._painter.fillPath(facet, colour.darker(round(112 + 30 * away)))
        self._fill(_through(top), colour.lighter(110), _FINE if self._ink else 0)
        self._outline(_through(rim))

    def stones(self, x: float, y: float, radius: float, count: float, size: float) -> None:
        for spot in self._strewn(x, y, radius, count):
            stone = _through(self._uneven(*spot, size * self._about(0.4), 6, 0.2))
            self._fill(stone, self._chance.choice(self._colours), _FINE)

    def kerb(self, x: float, y: float, radius: float, count: float, size: float) -> None:
        """A ring of stones."""
        for spot in _around(x, y, radius, count):
            stone = _through(self._uneven(*spot, size, 7, 0.12))
            self._fill(stone, self._colours[0].lighter(round(100 * self._about(0.12))), _FINE)

    def leaves(self, x: float, y: float, radius: float) -> None:
        """Rings of leafy clumps, which are lighter toward the top."""
        colour = self._colours[0]
        self._fill(_disc(x, y, radius * 0.8), colour.darker(190), 0)
        rings = (0.76, 15, 58), (0.58, 12, 73), (0.38, 9, 89), (0.18, 5, 104), (0, 1, 116)
        for height, (out, count, light) in enumerate(rings[: 2 if self._ink else None]):
            lean = radius * 0.025 * height
            for spot in self._uneven(x - lean, y - lean, radius * out, count, 0.07):
                clump = _scalloped(spot, self._uneven(*spot, radius * 0.22, 7, 0.14))
                tone = colour.lighter(round(light * self._about(0.07)))
                self._fill(clump, tone, _FINE if height else _OUTLINE, 135 if height else 200)
        if self._ink:
            self._fill(_disc(x, y, radius * 0.55), colour, 0)

    def needles(self, x: float, y: float, radius: float, points: float = 15) -> None:
        """Stars on stars, as a conifer is from above."""
        for height in range(5):
            size, count = radius * (1 - 0.19 * height), max(int(points) - 2 * height, 5)
            star = self._star(x - 1.2 * height, y - 1.2 * height, size, count, 0.66)
            tone = self._colours[0].lighter(66 + 18 * height)
            self._fill(star, tone, _FINE if height else _OUTLINE, 160)

    def fronds(self, x: float, y: float, radius: float, count: float) -> None:
        """Long leaves from one root."""
        for size, light in (radius, 80), (radius * 0.68, 115):
            for a, b in self._uneven(x, y, size, int(count), 0.12):
                middle, out = QPointF(x + a, y + b) * 0.5, QPointF(b - y, x - a) * 0.28
                leaf = QPainterPath(QPointF(x, y))
                leaf.quadTo(middle + out, QPointF(a, b))
                leaf.quadTo(middle - out, QPointF(x, y))
                leaf.lineTo(a, b)
                self._fill(leaf, self._colours[0].lighter(light), _FINE, 170)

    def branches(self, x: float, y: float, radius: float) -> None:
        def grow(start: Point, angle: float, length: float, width: float) -> None:
            end = start[0] + length * math.cos(angle), start[1] + length * math.sin(angle)
            for side in (-0.5, 0.45) if width > 4 else ():
                grow(end, angle + side * self._about(0.5), length * 0.68, width * 0.58)
            self._stroke(_through([start, end], closed=False), width)

        for n in range(5):
            grow((x, y), (n + self._about(0.25)) * math.tau / 5, radius * 0.46, 10)

    def flame(self, x: float, y: float, radius: float) -> None:
        if self._lit:
            self.glow(x, y, radius * 2, colours()["flame"])
            for size, name in (1, "ember"), (0.72, "flame"), (0.42, "spark"):
                star = self._star(x, y, radius * size, 7, 0.62)
                self._fill(star, colours()[name], _FINE if self._ink else 0)

    def glow(self, x: float, y: float, radius: float, colour: QColor | None = None) -> None:
        if self._lit and not self._ink:
            path, colour = self._to_tiles.map(_disc(x, y, radius)), colour or self._colours[0]
            area = path.boundingRect()
            halo = QRadialGradient(area.center(), min(area.width(), area.height()) / 2)
            halo.setStops([(0, faded(colour, 0.8)), (1, faded(colour, 0))])
            self._painter.fillPath(path, halo)

    def _fill(
        self,
        shape: QPainterPath,
        colour: QColor | None = None,
        outline: float = _OUTLINE,
        darkness: int = 290,
    ) -> None:
        path, colour = self._to_tiles.map(shape), colour or self._colours[0]
        brush, edge = QBrush(colour), pen(colour.darker(darkness), outline)
        if self._ink:
            brush, edge = QBrush(white()), pen(black(), _FINE if self._flat else outline)
        elif not self._flat:
            area = path.boundingRect()
            shading = QLinearGradient(area.topLeft(), area.bottomRight())
            shading.setStops([(0, colour.lighter(116)), (1, colour.darker(118))])
            brush = QBrush(shading)
        self._painter.setBrush(brush)
        self._painter.setPen(
            edge if outline and (self._ink or not self._flat) else Qt.PenStyle.NoPen
        )
        self._painter.drawPath(path)

    def _stroke(self, shape: QPainterPath, width: float, colour: QColor | None = None) -> None:
        path, colour = self._to_tiles.map(shape), colour or self._colours[0]
        width *= math.sqrt(abs(self._to_tiles.determinant()))
        if not self._flat:
            edge = black() if self._ink else colour.darker(290)
            self._painter.strokePath(path, pen(edge, width + 2 * _FINE))
        if self._ink:
            colour, width = (black(), _FINE) if self._flat else (white(), width)
        self._painter.strokePath(path, pen(colour, width))

    def _plank(self, shape: QPainterPath) -> None:
        self._fill(shape, self._colours[0].lighter(round(100 * self._about(0.08))), _FINE, 170)

    def _outline(self, shape: QPainterPath) -> None:
        edge = black() if self._ink else self._colours[0].darker(290)
        self._painter.strokePath(self._to_tiles.map(shape), pen(edge, _OUTLINE))

    def _count(self, across: float, down: float, each: float) -> int:
        span = self._to_tiles.map(QPointF(across, down)) - self._to_tiles.map(QPointF())
        return max(round(math.hypot(span.x(), span.y()) * 100 / each), 1)

    def _about(self, spread: float) -> float:
        return self._chance.uniform(1 - spread, 1 + spread)

    def _uneven(self, x: float, y: float, radius: float, count: int, by: float) -> list[Point]:
        start = self._chance.random()
        angles = ((start + (n + self._about(by)) / count) * math.tau for n in range(count))
        reaches = ((angle, radius * self._about(by)) for angle in angles)
        return [(x + out * math.cos(angle), y + out * math.sin(angle)) for angle, out in reaches]

    def _strewn(self, x: float, y: float, radius: float, count: float) -> list[Point]:
        """As a sunflower's seeds are, so that they neither pile up nor line up."""
        start = self._chance.random() * math.tau
        seeds = (
            (start + 2.4 * n + self._about(0.4), radius * math.sqrt((n + 0.4) / count))
            for n in reversed(range(int(count)))
        )
        return [(x + out * math.cos(angle), y + out * math.sin(angle)) for angle, out in seeds]

    def _star(self, x: float, y: float, radius: float, count: int, inner: float) -> QPainterPath:
        points = self._uneven(x, y, radius, 2 * count, 0.1)
        points[::2] = [(x + (a - x) * inner, y + (b - y) * inner) for a, b in points[::2]]
        return _through(points)


def _box(x: float, y: float, width: float, height: float, corner: float) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(x, y, width, height, corner, corner)
    return path


def _disc(x: float, y: float, across: float, down: float = 0) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(x, y), across, down or across)
    return path


def _through(points: Iterable[Point], closed: bool = True) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon([QPointF(*point) for point in points])
    if closed:
        path.closeSubpath()
    return path


def _scalloped(middle: Point, rim: Sequence[Point]) -> QPainterPath:
    points, centre = [QPointF(*each) for each in rim], QPointF(*middle)
    path = QPainterPath(points[-1])
    for n, point in enumerate(points):
        path.quadTo(centre + ((points[n - 1] + point) * 0.5 - centre) * 1.45, point)
    return path


def _around(x: float, y: float, radius: float, count: float, start: float = 0) -> list[Point]:
    angles = ((start + n / count) * math.tau for n in range(int(count)))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
