"""Ground in lines and pale washes, as a pen would draw it and as it prints. Units are tiles."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from narrator_desk.grid.region import Mask, Region, reframed
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.model.map.ground import Footing, Ground
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.ground import outlines
from narrator_desk.ui.drawing.map.ground.outlines import Outline, scatter
from narrator_desk.ui.drawing.map.palette import INK, PAPER, pen
from narrator_desk.ui.drawing.map.tile_primitives import (
    draw_flat,
    lines_of,
    path_of,
    scale_of,
    strips,
)

_CELLS = 3
"""Patches of hatching to a tile's side."""
_FLAT = Qt.PenCapStyle.FlatCap
_Figure = tuple[tuple[float, float], ...]
_WAVE = (-0.15, 0), (-0.075, -0.04), (0, 0), (0.075, -0.04), (0.15, 0)
_PEBBLE = (-0.08, 0.04), (-0.05, -0.06), (0.06, -0.05), (0.09, 0.05), (-0.08, 0.04)
_FERN = (-0.1, -0.07), (-0.04, 0.06), (0, -0.1), (0.04, 0.06), (0.1, -0.07)
# How many times a figure is scattered over a tile, and the line that draws it.
_MARKS: dict[Ground, tuple[int, _Figure]] = {
    Ground.WOOD: (2, ((-0.2, 0), (0.2, 0))),
    Ground.GRASS: (1, ((-0.05, -0.06), (0, 0.04), (0.05, -0.06))),
    Ground.SAND: (4, ((0, 0), (0.025, 0))),
    Ground.EARTH: (2, ((-0.04, 0), (0.04, 0))),
    Ground.RUBBLE: (4, _PEBBLE),
    Ground.MUD: (3, ((-0.12, 0), (-0.05, 0.03), (0.05, 0.03), (0.12, 0))),
    Ground.UNDERGROWTH: (4, _FERN),
    Ground.WATER: (2, _WAVE),
    Ground.ICE: (2, ((-0.1, 0.1), (0.1, -0.1))),
    Ground.OIL: (2, ((-0.1, 0.02), (0, -0.04), (0.1, 0.02), (0, 0.05))),
    Ground.CHASM: (2, ((-0.1, -0.05), (0, 0.07), (0.1, -0.05))),
    Ground.DEEP_WATER: (4, _WAVE),
    Ground.SNOW: (2, ((-0.14, 0.03), (-0.04, -0.04), (0.05, -0.03), (0.14, 0.03))),
    Ground.LAVA: (3, ((-0.12, 0.06), (-0.06, -0.06), (0, 0.04), (0.06, -0.09), (0.12, 0.06))),
    Ground.COBBLES: (3, ((-0.11, 0.03), (-0.07, -0.04), (0.07, -0.04), (0.11, 0.03))),
    Ground.CARPET: (2, ((-0.06, 0), (0, -0.06), (0.06, 0), (0, 0.06), (-0.06, 0))),
    Ground.CAVE_FLOOR: (1, ((-0.07, -0.03), (0, 0), (0.03, 0.06))),
}
_QUARTERS = np.array([(0.3, 0.3), (0.7, 0.7), (0.7, 0.3), (0.3, 0.7)])


def draw_ground(
    painter: QPainter, ground: Layer, walls: Iterable[Wall], box: Box, detailed: bool
) -> None:
    """On white. Rock, and the bare side of a wall, are hatched along the floor's edge."""
    values = ground.array()[box.slices]
    if not detailed:
        draw_flat(
            painter,
            values,
            box,
            [palette.INK_FAINT if e is Ground.ROCK else _wash(e) for e in Ground],
        )
        return
    around = box.grown(2)
    near = reframed(ground.array(), ground.box, around)
    rock, bare = _in_cells(near == Ground.ROCK), _in_cells(near == Ground.NOTHING)
    rim = _grown(_grown(~(rock | bare)))
    hatching = _hatching(rim & rock, around)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for patch in outlines.patches(painter, ground, box):
        _draw_patch(painter, patch, box.overlap(patch.box), hatching)
    _draw_marks(painter, box, values)
    if not values.all():
        outside = path_of(Region(box, values == 0))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
        painter.fillPath(outside, PAPER)
        painter.setClipPath(outside, Qt.ClipOperation.IntersectClip)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _hatch(painter, _hatching(rim & bare & _grown(_grown(_walled(walls, around))), around))
    painter.restore()


def draw_grid(painter: QPainter, ruled: Region, on_paper: bool) -> None:
    box, padded, lines = ruled.box, np.pad(ruled.mask, 1), list[QLineF]()
    level, upright = (padded[1:] | padded[:-1])[:, 1:-1], (padded[:, 1:] | padded[:, :-1])[1:-1]
    for here, run in strips(level.astype(np.uint8), box):
        if here:
            lines.append(QLineF(run.topLeft(), run.topRight()))
    for here, run in strips(upright.T.astype(np.uint8), Box(box.y, box.x, box.height, box.width)):
        if here:
            lines.append(QLineF(run.y(), run.left(), run.y(), run.right()))
    width = min(max(1.6 / scale_of(painter), 0.01), 0.03)
    painter.setPen(pen(palette.INK_FAINT, width, _FLAT) if on_paper else pen(palette.INK_GRID, 0))
    painter.drawLines(lines)


@lru_cache
def _wash(ground: Ground) -> QColor:
    if ground in (Ground.NOTHING, Ground.STONE, Ground.CAVE_FLOOR):
        return PAPER
    colour = palette.GROUND[ground]
    depth = 0.86 if ground.footing is Footing.IMPASSABLE else 0.94
    depth = {Ground.ROCK: 0.93, Ground.SNOW: 0.98}.get(ground, depth)
    saturation = 0 if ground is Ground.CHASM else min(colour.hslSaturationF() * 1.3, 0.55)
    return QColor.fromHslF(colour.hslHueF(), saturation, depth)


def _draw_patch(painter: QPainter, patch: outlines.Patch, box: Box, hatching: list[QLineF]) -> None:
    """What cannot be crossed has a firm edge, and other hard going a fine one."""
    under: dict[Ground, QPainterPath] = {}
    wanted = QRectF(*box)
    for kind, strip in (each for each in patch.under if each[1].intersects(wanted)):
        under.setdefault(kind, QPainterPath()).addRect(strip.adjusted(-0.05, -0.05, 0.05, 0.05))
    for kind, tiles in under.items():
        tiles.setFillRule(Qt.FillRule.WindingFill)
        painter.fillPath(tiles, _wash(kind))
    for kind, shape in patch.layers:
        if not isinstance(shape, Outline):
            painter.setPen(_edge(palette.INK_MARKS, 0.02))
            painter.setBrush(_wash(kind))
            painter.drawPath(shape.simplified())
            continue
        near = shape.within(box)
        inside = near.path()
        if kind is Ground.ROCK:
            painter.fillPath(inside, _wash(kind))
            painter.save()
            painter.setClipPath(inside, Qt.ClipOperation.IntersectClip)
            _hatch(painter, hatching)
            painter.restore()
        width = (
            0.1 if kind is Ground.ROCK else 0.044 if kind.footing is Footing.IMPASSABLE else 0.022
        )
        painter.setPen(_edge(palette.INK_FAINT if kind.footing is Footing.FIRM else INK, width))
        painter.setBrush(palette.CLEAR if kind is Ground.ROCK else _wash(kind))
        painter.drawPath(inside)
        if kind is Ground.WATER:
            painter.strokePath(near.path(-0.118), _edge(palette.INK_MARKS, 0.015))


def _edge(colour: QColor, width: float) -> QPen:
    return QPen(colour, width, Qt.PenStyle.SolidLine, _FLAT, Qt.PenJoinStyle.BevelJoin)


def _draw_marks(painter: QPainter, box: Box, values: NDArray[np.uint8]) -> None:
    for kind in sorted(_MARKS.keys() & set(values.tobytes())):
        count, figure = _MARKS[Ground(kind)]
        tiles = np.argwhere(values == kind)[:, ::-1] + box[:2]
        first = (scatter(tiles) * 4).astype(int)
        spots = np.concatenate([tiles + _QUARTERS[first ^ n] for n in range(count)])
        spots += (np.stack([scatter(spots), scatter(spots + 0.5)], axis=1) - 0.5) * 0.16
        strokes = np.hstack([figure[:-1], figure[1:]])
        firm = Ground(kind).footing is Footing.FIRM
        painter.setPen(pen(palette.INK_FAINT if firm else palette.INK_MARKS, 0.022, _FLAT))
        painter.drawLines(lines_of(np.tile(spots, 2)[:, None] + strokes))


def _in_cells(tiles: Mask) -> Mask:
    return tiles.repeat(_CELLS, axis=0).repeat(_CELLS, axis=1)


def _grown(cells: Mask) -> Mask:
    grown = cells.copy()
    grown[1:] |= cells[:-1]
    grown[:-1] |= cells[1:]
    grown[:, 1:] |= cells[:, :-1]
    grown[:, :-1] |= cells[:, 1:]
    return grown


def _walled(walls: Iterable[Wall], box: Box) -> Mask:
    """The cells on both sides of each wall. A secret door is hatched as a wall is."""
    cells = np.zeros((box.height * _CELLS + 2, box.width * _CELLS + 2), bool)
    for wall in walls:
        if wall.kind in (WallKind.WALL, WallKind.SECRET) and (part := wall.clipped(box)):
            along = np.linspace(*part.ends, int(part.length * _CELLS) + 2)
            xs, ys = ((along - box[:2]) * _CELLS).round().astype(int).T
            cells[ys, xs] = cells[ys + 1, xs] = cells[ys, xs + 1] = cells[ys + 1, xs + 1] = True
    return cells[1:-1, 1:-1]


def _hatching(cells: Mask, box: Box) -> list[QLineF]:
    """Three strokes side by side in each cell, turned any way."""
    middles = (np.argwhere(cells)[:, ::-1] + np.multiply(box[:2], _CELLS) + 0.5) / _CELLS
    angles = scatter(middles) * np.pi
    along = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    aside = along[:, ::-1] * (-1, 1)
    strokes = [
        np.hstack([middles + aside * off - along * half, middles + aside * off + along * half])
        for off, half in ((-0.105, 0.15), (0, 0.18), (0.105, 0.15))
    ]
    return lines_of(np.array(strokes))


def _hatch(painter: QPainter, lines: list[QLineF]) -> None:
    painter.setPen(pen(INK, 0.022, _FLAT))
    painter.drawLines(lines)
