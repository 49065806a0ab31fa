"""From square tiles to ground with natural edges. Units are tiles.

Kinds of ground lie on one another in a fixed order. The edge of each is traced along the tiles,
rounded, and nudged by a wobble that depends on position alone. So a tile's centre keeps its kind,
and a place looks the same in whatever pieces it is drawn.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from narrator_desk.grid.region import Mask, Region, T, reframed
from narrator_desk.grid.segments import Floats
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model.map.ground import Ground
from narrator_desk.ui.drawing.map.tile_primitives import path_of, polygon_of, strips

REACH = 2
"""How many tiles away a change of ground can show, not counting its neighbours."""
FACE_DEPTH = 0.3
_LOWEST_FIRST = (
    *(Ground.GRASS, Ground.SAND, Ground.CAVE_FLOOR, Ground.EARTH, Ground.COBBLES, Ground.SNOW),
    *(Ground.STONE, Ground.MUD, Ground.UNDERGROWTH, Ground.WATER, Ground.DEEP_WATER, Ground.ICE),
    *(Ground.LAVA, Ground.CHASM, Ground.WOOD, Ground.CARPET, Ground.RUBBLE, Ground.OIL),
    *(Ground.ROCK, Ground.NOTHING),
)
_RANKS = np.array([_LOWEST_FIRST.index(each) for each in Ground], np.uint8)
_BARE = len(_LOWEST_FIRST) - 1
BUILT = frozenset({Ground.STONE, Ground.WOOD, Ground.CARPET})
"""These keep straight edges."""
_CRAGGY = frozenset({Ground.ROCK, Ground.CHASM})
_SIDE, _MARGIN = 16, 4
_Loop = tuple[Floats, Floats]
"""Points, and the way outward from each."""
_INSIDE = 4
"""The middle one of the nine sectors in and round a box."""
_SIDES = (0, -1), (-1, 0), (1, 0), (0, 1)
_CORNERS = (-1, -1), (1, -1), (-1, 1), (1, 1)
# Waves, as radians to a tile across and down, and how far each pushes across and down.
_WAVES = np.array(
    [
        (0.9, 1.3, 0.05, -0.03),
        (-1.7, 0.8, 0.035, 0.05),
        (2.9, 1.9, -0.02, 0.03),
        (-1.3, 3.7, 0.03, 0.012),
        (6.1, -4.3, 0.01, 0.014),
        (5.3, 8.9, 0.012, -0.008),
    ]
)


class Outline:
    """The edge of one kind of ground, as closed loops."""

    def __init__(self, loops: Iterable[_Loop], box: Box) -> None:
        """It is right only in and beside a box. Qt works on every point, seen or not."""
        self._loops = [each for loop in loops if len((each := _cropped(loop, box.grown(1)))[0])]
        self._paths: dict[tuple[float, float | None], QPainterPath] = {}
        self._facets: dict[tuple[float, float, int], list[QPainterPath]] = {}

    def within(self, box: Box) -> "Outline":
        return Outline(self._loops, box)

    @cached_property
    def _tiles(self) -> set[Tile]:
        spots = (np.floor(points[::2]).astype(int).tolist() for points, _ in self._loops)
        return {(x, y) for loop in spots for x, y in loop}

    def passes(self, box: Box) -> bool:
        """Whether the edge comes within a tile of a box."""
        return not self._tiles.isdisjoint(box.grown(1).tiles())

    def path(self, outer: float = 0, inner: float | None = None) -> QPainterPath:
        """The ground grown by a distance, or only the band between two distances from its edge."""
        if (outer, inner) not in self._paths:
            path = self._paths[outer, inner] = QPainterPath()
            path.setFillRule(Qt.FillRule.WindingFill)
            for points, outward in self._loops:
                path.addPolygon(polygon_of(points + outward * outer))
                path.closeSubpath()
                if inner is not None:
                    path.addPolygon(polygon_of((points + outward * inner)[::-1]))
                    path.closeSubpath()
        return self._paths[outer, inner]

    def facets(self, outer: float, inner: float, tones: int) -> list[QPainterPath]:
        """A band cut into faces, from those that look south-east to those that look north-west."""
        if (key := (outer, inner, tones)) not in self._facets:
            paths = self._facets[key] = [QPainterPath() for _ in range(tones)]
            for points, outward in self._loops:
                chance = scatter(points)
                foot = points + outward * outer
                top = points + outward * inner * (0.7 + 0.5 * chance[:, None])
                faces = np.stack([foot, _next(foot), _next(top), top], axis=1)
                lit = 0.25 - outward.sum(axis=1) * 0.2 + _next(chance) * 0.5
                shades = (lit * tones).astype(int).clip(0, tones - 1).tolist()
                for face, tone in zip(faces, shades, strict=True):
                    paths[tone].addPolygon(polygon_of(face))
        return self._facets[key]


@dataclass(frozen=True, eq=False)
class Patch:
    """A square of a map, as it is to be painted."""

    box: Box
    under: list[tuple[Ground, QRectF]]
    """What shows wherever nothing lies on top."""
    layers: list[tuple[Ground, Outline | QPainterPath]]
    """From the lowest up. They overhang the box, and are right only inside it."""


def patches(painter: QPainter, ground: Layer, box: Box) -> Iterator[Patch]:
    """Those that meet a box. The painter is clipped to each in turn."""
    columns = range(box.x // _SIDE * _SIDE, box.right, _SIDE)
    for x, y in product(columns, range(box.y // _SIDE * _SIDE, box.bottom, _SIDE)):
        square = Box(x, y, _SIDE, _SIDE)
        values = reframed(ground.array(), ground.box, square.grown(_MARGIN))
        if values.any():
            painter.save()
            _clip(painter, square.overlap(box))
            yield _patch(square, values.tobytes())
            painter.restore()


def rock_faces(painter: QPainter, ground: Layer, box: Box) -> Iterator[None]:
    """Clip the painter to the tiles of rock but for its flat top, a patch at a time."""
    rock = Region(box, reframed(ground.array(), ground.box, box) == Ground.ROCK)
    for patch in patches(painter, ground, box) if rock.mask.any() else ():
        for kind, shape in patch.layers:
            if (
                kind is Ground.ROCK
                and isinstance(shape, Outline)
                and shape.passes(box.overlap(patch.box))
            ):
                painter.setClipPath(path_of(rock), Qt.ClipOperation.IntersectClip)
                painter.setClipPath(shape.path(0.5, -FACE_DEPTH), Qt.ClipOperation.IntersectClip)
                yield


def scatter(points: Floats) -> Floats:
    """For each point a number from 0 to 1, which looks random and is always the same."""
    mixed: Floats = np.sin(points[:, 0] * 12.9898 + points[:, 1] * 78.233) * 437.585 % 1
    return mixed


def _clip(painter: QPainter, box: Box) -> None:
    """To whole pixels, so that two patches neither overlap nor leave a gap."""
    transform = painter.transform()
    edges = transform.mapRect(QRectF(*box)).getCoords()
    left, top, right, bottom = (math.floor(edge + 0.5) for edge in edges)  # type: ignore[attr-defined]
    painter.resetTransform()
    painter.setClipRect(
        QRect(left, top, right - left, bottom - top), Qt.ClipOperation.IntersectClip
    )
    painter.setTransform(transform)


@lru_cache(maxsize=160)
def _patch(square: Box, values: bytes) -> Patch:
    window = square.grown(_MARGIN)
    ranks = _RANKS.take(np.frombuffer(values, np.uint8), mode="clip").reshape(window.height, -1)
    ranks = _spread(_spread(ranks))
    lowest = np.minimum.reduce([ranks, *_neighbours(ranks, _SIDES + _CORNERS)])
    inside = lowest[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]
    under = [(_LOWEST_FIRST[rank], strip) for rank, strip in strips(inside, square) if rank < _BARE]
    present = {_LOWEST_FIRST[rank] for rank in set(ranks.tobytes())} - {Ground.NOTHING}
    if Ground.DEEP_WATER in present:
        present.add(Ground.WATER)
    kinds = sorted(present, key=_LOWEST_FIRST.index)
    return Patch(square, under, [(kind, _layer(kind, ranks, window)) for kind in kinds[1:]])


def _neighbours(
    ranks: NDArray[np.uint8], steps: Sequence[tuple[int, int]]
) -> list[NDArray[np.uint8]]:
    side = len(ranks)
    padded = np.full((side + 2, side + 2), _BARE, np.uint8)
    padded[1:-1, 1:-1] = ranks
    return [padded[1 + y : 1 + y + side, 1 + x : 1 + x + side] for x, y in steps]


def _spread(ranks: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Ground runs on into bare tiles, so that a river has no bank where the known map ends."""
    if ranks.max() == _BARE:
        for beside in _neighbours(ranks, _SIDES + _CORNERS):
            ranks = np.where(ranks == _BARE, beside, ranks)
    return ranks


def _layer(kind: Ground, ranks: NDArray[np.uint8], window: Box) -> Outline | QPainterPath:
    """It runs on for a tile under whatever lies higher, or there would be gaps between them."""
    rank = _RANKS[kind]
    if kind is Ground.WATER:
        ranks = np.where(ranks == _RANKS[Ground.DEEP_WATER], rank, ranks)
    beside = np.any([each == rank for each in _neighbours(ranks, _SIDES)], axis=0)
    mask = (ranks == rank) | beside & (ranks > rank)
    if kind not in BUILT:
        loops = (_rounded(loop + window[:2], kind in _CRAGGY) for loop in _loops(mask))
        return Outline(loops, window.grown(-_MARGIN))
    return path_of(Region(window, mask))


def _loops(mask: Mask) -> Iterator[Floats]:
    """The middles of the edges round some tiles. Tiles that touch at a corner are joined."""
    side = len(mask)
    padded = np.zeros((side + 2, side + 2), bool)
    padded[1:-1, 1:-1] = mask
    # Each edge is its middle and its heading, in half tiles, with the ground on its right.
    edges: dict[tuple[int, int], tuple[int, int]] = {}
    for dx, dy in _SIDES:
        ys, xs = (mask & ~padded[1 + dy : 1 + dy + side, 1 + dx : 1 + dx + side]).nonzero()
        middles = zip((2 * xs + 1 + dx).tolist(), (2 * ys + 1 + dy).tolist(), strict=True)
        edges.update(dict.fromkeys(middles, (-dy, dx)))
    left = set(edges)
    while left:
        (x, y), loop = next(iter(left)), []
        while (x, y) in left:
            left.remove((x, y))
            loop.append((x, y))
            dx, dy = edges[x, y]
            for u, v in (dy, -dx), (dx, dy), (-dy, dx):
                if edges.get((x + dx + u, y + dy + v)) == (u, v):
                    x, y = x + dx + u, y + dy + v
                    break
        yield np.array(loop) / 2


def _next(values: NDArray[T], step: int = 1) -> NDArray[T]:
    return np.concatenate([values[step:], values[:step]])


def _cropped(loop: _Loop, box: Box) -> _Loop:
    """Outside a box, it goes straight from one side or corner to the next."""
    points, outward = loop
    sector = np.add(points > (box.right, box.bottom), points >= box[:2], dtype=int) @ (1, 3)
    kept = (sector == _INSIDE) | (sector != _next(sector)) | (sector != _next(sector, -1))
    return points[kept], outward[kept]


def _rounded(loop: Floats, craggy: bool) -> _Loop:
    """A quadratic B-spline through the middles of tile edges, which run clockwise."""
    t = np.linspace(0, 1, 3 if craggy else 6, endpoint=False)[:, None]
    before, here, after = _next(loop, -1)[:, None], loop[:, None], _next(loop)[:, None]
    points = here + (before - here) * (1 - t) ** 2 / 2 + (after - here) * t**2 / 2
    heading = ((here - before) * (1 - t) + (after - here) * t).reshape(-1, 2)
    outward = heading[:, ::-1] * (1, -1) / np.maximum(np.hypot(*heading.T), 1e-6)[:, None]
    points = points.reshape(-1, 2)
    if craggy:
        points = points + outward * (scatter(points)[:, None] - 0.5) * 0.14
    wobble = np.sin(points @ _WAVES[:, :2].T) @ _WAVES[:, 2:]
    return points + wobble * (0.5 if craggy else 1), outward
