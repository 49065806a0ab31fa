"""The floor of a map and the grid on it."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter

from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.ground import Footing, Ground
from narrator_desk.ui.drawing.map import palette, textures
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.drawing.map.tiles import DETAIL, draw_flat, edges, scale_of, strips

_FLAT = [palette.CLEAR, *(palette.GROUND[each] for each in list(Ground)[1:])]
_IMPASSABLE = np.array([each.footing is Footing.IMPASSABLE for each in Ground])
_OVER_A_PICTURE = 0.55


def draw_ground(painter: QPainter, map: BattleMap, box: Box, cliffs: Sequence[QLineF]) -> None:
    """Over a picture it is see-through, so that the art stays and the footing still reads."""
    values, scale = map.ground.array()[box.slices], scale_of(painter)
    painter.setOpacity(_OVER_A_PICTURE if map.background else 1)
    if scale < DETAIL:
        draw_flat(painter, values, box, _FLAT)
    else:
        for value, strip in strips(values, box):
            if 0 < value < len(Ground):
                painter.fillRect(strip, textures.brush(Ground(value), scale))
        _draw_cliffs(painter, map, box, cliffs)
    painter.setOpacity(1)


def draw_grid(painter: QPainter, map: BattleMap, box: Box) -> None:
    """Dark lines on the floor, and pale ones where there is nothing to darken."""
    if scale_of(painter) < DETAIL:
        return
    lines = [QLineF(x, box.y, x, box.bottom) for x in range(box.x, box.right + 1)]
    lines += [QLineF(box.x, y, box.right, y) for y in range(box.y, box.bottom + 1)]
    painter.setPen(pen(palette.GRID, 0))
    painter.drawLines(lines)
    if not map.background:
        bare = strips((map.ground.array()[box.slices] == 0).view(np.uint8), box)
        _draw_bare_grid(painter, [strip for is_bare, strip in bare if is_bare])


def _draw_bare_grid(painter: QPainter, bare: list[QRectF]) -> None:
    lines = [QLineF(strip.topLeft(), strip.topRight()) for strip in bare]
    for strip in bare:
        columns = range(round(strip.left()), round(strip.right()))
        lines += [QLineF(x, strip.top(), x, strip.bottom()) for x in columns]
    painter.setPen(pen(palette.BARE_GRID, 0))
    painter.drawLines(lines)


def _draw_cliffs(painter: QPainter, map: BattleMap, box: Box, more: Sequence[QLineF]) -> None:
    around = box.grown(1).overlap(map.box)
    barred = _IMPASSABLE.take(map.ground.array()[around.slices], mode="clip")
    if barred.any():
        painter.setPen(pen(palette.CLIFF, 0.08, Qt.PenCapStyle.SquareCap))
        painter.drawLines([*edges(Region(around, barred)), *more])
