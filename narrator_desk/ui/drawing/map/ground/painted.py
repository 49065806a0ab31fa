"""Ground in full colour, with banks, shallows, shadows and faces of rock. Units are tiles."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from narrator_desk.grid.region import Region
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box
from narrator_desk.model.map.ground import Ground
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.ground import outlines, textures
from narrator_desk.ui.drawing.map.ground.outlines import Outline
from narrator_desk.ui.drawing.map.palette import black, white
from narrator_desk.ui.drawing.map.tile_primitives import draw_flat, path_of, scale_of
from narrator_desk.ui.kit.theme import faded

_FLAT = [palette.CLEAR, *(palette.GROUND[each] for each in list(Ground)[1:])]
_OVER_A_PICTURE = 0.55
_Hint = QPainter.RenderHint
_GROWN = {Ground.WATER: 0, Ground.DEEP_WATER: -0.16, Ground.UNDERGROWTH: 0.07}
"""How far past its outline a texture goes, where that is not `_USUALLY_GROWN`."""
_USUALLY_GROWN = 0.03


def _fringe(ground: Ground, *reaches: float) -> list[tuple[float, float, QColor]]:
    inner = _GROWN.get(ground, _USUALLY_GROWN) - 0.02
    return [(reach, inner, faded(palette.GROUND[ground], 0.3)) for reach in reaches]


# Bands laid over each texture, from one distance outside its edge to another.
_BANDS: dict[Ground, list[tuple[float, float, QColor]]] = {
    Ground.SAND: _fringe(Ground.SAND, 0.16, 0.09),
    Ground.CAVE_FLOOR: _fringe(Ground.CAVE_FLOOR, 0.16, 0.09),
    Ground.EARTH: [*_fringe(Ground.EARTH, 0.1), (0.04, -0.06, black(16)), (0.04, -0.2, black(12))],
    Ground.COBBLES: [(0.09, -0.01, faded(palette.GROUND[Ground.EARTH], 0.7))],
    Ground.SNOW: [*_fringe(Ground.SNOW, 0.14), (0.04, -0.05, white(130))],
    Ground.MUD: [*_fringe(Ground.MUD, 0.16, 0.08), (0.03, -0.05, black(25))],
    Ground.UNDERGROWTH: [(0.2, 0.06, black(20)), (0.13, 0.04, black(34))],
    Ground.RUBBLE: _fringe(Ground.RUBBLE, 0.14, 0.08),
    Ground.WATER: [
        (0.21, 0.12, black(36)),
        (0.15, 0, palette.BANK),
        (0.05, 0, black(75)),
        (0, -0.28, faded(palette.SHALLOWS, 0.16)),
        (0, -0.15, faded(palette.SHALLOWS, 0.24)),
        (0, -0.04, white(135)),
    ],
    Ground.DEEP_WATER: _fringe(Ground.DEEP_WATER, 0.04, -0.03, -0.08, -0.12),
    Ground.ICE: [(0.07, 0.03, black(30)), (0.04, -0.14, white(60)), (0.04, -0.02, white(150))],
    Ground.OIL: [(0.08, 0, black(60)), (0.01, -0.02, white(36))],
    Ground.LAVA: [
        (0.3, 0, faded(palette.EMBER, 0.14)),
        (0.2, 0, faded(palette.EMBER, 0.18)),
        (0.12, -0.01, palette.CRUST),
        (0, -0.06, faded(palette.EMBER, 0.8)),
    ],
    Ground.CHASM: [(0.1, 0.03, white(34))],
    Ground.ROCK: [(0.3, 0, black(22)), (0.21, 0, black(28)), (0.13, 0, black(40))],
}


def draw_ground(painter: QPainter, ground: Layer, box: Box, detailed: bool) -> None:
    """Bare tiles are left as they are."""
    values = ground.array()[box.slices]
    if not detailed:
        draw_flat(painter, values, box, _FLAT)
    elif len(laid := Region(box, values > 0).trimmed()):
        painter.save()
        if not laid.mask.all():
            painter.setClipPath(path_of(laid), Qt.ClipOperation.IntersectClip)
        _draw_patches(painter, ground, laid.box)
        painter.restore()


def draw_over_picture(painter: QPainter, ground: Layer, box: Box, detailed: bool) -> None:
    """See-through, so that the art stays and the footing still reads."""
    if not ground.array()[box.slices].any():
        return
    shown = painter.clipBoundingRect() & QRectF(*box)
    if (pixels := painter.transform().mapRect(shown).toAlignedRect()).isEmpty():
        return
    sheet = QImage(pixels.size(), QImage.Format.Format_ARGB32_Premultiplied)
    sheet.fill(palette.CLEAR)
    with QPainter(sheet) as own:
        own.translate(-pixels.topLeft())
        own.setTransform(painter.transform(), combine=True)
        draw_ground(own, ground, box, detailed)
    painter.save()
    painter.resetTransform()
    painter.setOpacity(_OVER_A_PICTURE)
    painter.drawImage(pixels.topLeft(), sheet)
    painter.restore()


def _draw_patches(painter: QPainter, ground: Layer, box: Box) -> None:
    scale = scale_of(painter)
    for patch in outlines.patches(painter, ground, box):
        wanted = QRectF(*(part := box.overlap(patch.box)))
        painter.setRenderHint(_Hint.SmoothPixmapTransform)
        for kind, strip in patch.under:
            if strip.intersects(wanted):
                painter.fillRect(strip, textures.brush(kind, scale))
        for kind, shape in patch.layers:
            painter.setRenderHint(_Hint.Antialiasing, isinstance(shape, Outline))
            if not isinstance(shape, Outline):
                _draw_built(painter, kind, shape)
            elif shape.passes(part):
                _draw_natural(painter, kind, shape)
            elif shape.path(_GROWN.get(kind, _USUALLY_GROWN)).contains(wanted.center()):
                painter.setRenderHint(_Hint.Antialiasing, on=False)
                painter.fillRect(wanted.adjusted(-1, -1, 1, 1), textures.brush(kind, scale))


def _draw_built(painter: QPainter, kind: Ground, floor: QPainterPath) -> None:
    if floor.intersects(painter.clipBoundingRect().adjusted(-0.2, -0.2, 0.2, 0.2)):
        for shift in (-0.025, 0.04, 0.1) if kind is Ground.WOOD else (-0.02, 0.03):
            painter.fillPath(floor.translated(shift, shift), black(55))
        painter.fillPath(floor, textures.brush(kind, scale_of(painter)))


def _draw_natural(painter: QPainter, kind: Ground, outline: Outline) -> None:
    grown = _GROWN.get(kind, _USUALLY_GROWN)
    painter.fillPath(outline.path(grown), textures.brush(kind, scale_of(painter)))
    for outer, inner, colour in _BANDS.get(kind, ()):
        painter.fillPath(outline.path(outer, inner), colour)
    if tones := palette.FACES.get(kind):
        facets = outline.facets(grown, -outlines.FACE_DEPTH, len(tones))
        for faces, tone in zip(facets, tones, strict=True):
            painter.fillPath(faces, tone)
        painter.fillPath(outline.path(grown + 0.03, grown - 0.01), palette.CLIFF)
