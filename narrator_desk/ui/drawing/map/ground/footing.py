"""A small sign in the corner of each tile that is not firm, for the narrator."""

import numpy as np
from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QPainter

from narrator_desk.grid.region import Region
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box
from narrator_desk.model.map.ground import SOLID, Footing, Ground
from narrator_desk.ui.drawing.map.palette import black, pen, white
from narrator_desk.ui.drawing.map.tile_primitives import scale_of

_LEGIBLE = 18
_SIGNS = {
    Footing.ROUGH: ((0.1, 0.24, 0.18, 0.11), (0.18, 0.11, 0.26, 0.24)),
    Footing.SLIPPERY: ((0.1, 0.13, 0.26, 0.13), (0.1, 0.23, 0.26, 0.23)),
    Footing.IMPASSABLE: ((0.11, 0.11, 0.24, 0.24), (0.24, 0.11, 0.11, 0.24)),
}
# Rock is told by its face, and a cross on every tile of a mountain would help nobody.
_SIGNED = {
    footing: np.array([each.footing is footing and each not in SOLID for each in Ground])
    for footing in _SIGNS
}


def draw_footing(painter: QPainter, ground: Layer, box: Box) -> None:
    if (scale := scale_of(painter)) < _LEGIBLE:
        return
    values = ground.array()[box.slices]
    lines = [
        QLineF(x + a, y + b, x + c, y + d)
        for footing, sign in _SIGNS.items()
        for x, y in Region(box, _SIGNED[footing].take(values, mode="clip"))
        for a, b, c, d in sign
    ]
    for colour, pixels in (black(60), 2.8), (white(150), 1.1):
        painter.setPen(pen(colour, max(pixels / scale, pixels / 55), Qt.PenCapStyle.FlatCap))
        painter.drawLines(lines)
