"""Light and shadow, laid over the floor so that every tile's centre shows its level.

A sheet of light is drawn first, on which the brightest source wins, as it does in the rules. Mid
grey on it leaves the floor as it is; darker shades the floor, and paler makes it glow.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPolygonF, QRadialGradient

from narrator_desk.grid.light_types import Light, LightLevel
from narrator_desk.grid.lighting import FRINGE, Glow, Lighting
from narrator_desk.grid.segments import Floats
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box, centre
from narrator_desk.grid.visibility_polygons import sight_polygon
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.illumination import Illumination, within_range
from narrator_desk.model.map.looks import TimeOfDay
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.map.ground import outlines
from narrator_desk.ui.drawing.map.tile_primitives import (
    DETAIL,
    draw_flat,
    polygon_of,
    scale_of,
)
from narrator_desk.ui.kit.theme import faded

_GREYS = {LightLevel.DIM: 88, LightLevel.VISIBLE: 128, LightLevel.BLINDING: 205}
_SOURCE_BOOST = 1.14
"""How much brighter a light is at its source than at the end of its bright radius."""
_LUMINANCE = 0.3, 0.59, 0.11
_LIGHTEN, _COARSE = QPainter.CompositionMode.CompositionMode_Lighten, 6
_WALL_FACE = 0.14
"""Sight is widened by this much, or the walls that stop it would be cut down the middle."""
_outlines: WeakKeyDictionary[Glow, QPolygonF] = WeakKeyDictionary()


def draw_light(
    painter: QPainter, map: BattleMap, lighting: Lighting, box: Box, true_dark: bool = False
) -> None:
    zones = map.zones.array()[box.slices]
    levels = np.where(zones, zones, np.uint8(map.ambient))
    glows = []
    if scale_of(painter) < DETAIL:
        levels = np.maximum(levels, lighting.shine[box.slices])
    else:
        glows = lighting.near(box.grown(1))
    if (levels == LightLevel.VISIBLE).all() and all(glow.light.baked for glow in glows):
        return
    colours = ambient_colours(map.time) | (
        {LightLevel.DARK: palette.TRUE_DARK} if true_dark else {}
    )
    device = painter.device()
    light_map = QImage(device.width(), device.height(), QImage.Format.Format_RGB32)
    with QPainter(light_map) as lamp:
        lamp.setTransform(painter.deviceTransform())
        draw_flat(lamp, levels, box, [palette.CLEAR, *colours.values()])
        draw_glows(lamp, glows, map.ground, box, map.time)
    painter.save()
    painter.resetTransform()
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_HardLight)
    painter.drawImage(0, 0, light_map)
    painter.restore()


def ambient_colours(time: TimeOfDay) -> dict[LightLevel, QColor]:
    """Each level on the sheet, where no lamp gives it a hue."""
    return {
        LightLevel.DARK: palette.MOONLIGHT if time is TimeOfDay.NIGHT else palette.READABLE_DARK,
        LightLevel.DIM: palette.DUSK if time is TimeOfDay.DUSK else palette.GLOOM,
        LightLevel.VISIBLE: palette.DAYLIGHT,
        LightLevel.BLINDING: palette.GLARE,
    }


def shone_on(colour: QColor, level: LightLevel, time: TimeOfDay) -> QColor:
    """A level on the sheet, where a lamp gives it."""
    return _tinted(colour, _GREYS[level], time)


def polygon(points: Floats) -> QPolygonF:
    """An outline, without the many points that only lie along a wall."""
    before, after = points - np.roll(points, 1, axis=0), np.roll(points, -1, axis=0) - points
    turning = np.abs(before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0])
    spans = np.hypot(*before.T) * np.hypot(*after.T)
    corners = (turning >= spans * 1e-4) | ((before * after).sum(axis=1) < 0)
    return polygon_of(points[corners])


def draw_glows(
    painter: QPainter, glows: list[Glow], ground: Layer, box: Box, time: TimeOfDay
) -> None:
    """Light stops at a rock's tile, and is carried on to its face."""
    within = QRectF(*box.grown(1))
    for glow in glows:
        if glow not in _outlines:
            _outlines[glow] = polygon(glow.polygon)
    near = [glow for glow in glows if _outlines[glow].boundingRect().intersects(within)]
    faces = None
    for _ in outlines.rock_faces(painter, ground, box) if near else ():
        faces = faces or _spilled(near, box.grown(1), time)
        painter.setCompositionMode(_LIGHTEN)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(within, faces)
    _shine(painter, near, time)


def _shine(painter: QPainter, glows: list[Glow], time: TimeOfDay) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setCompositionMode(_LIGHTEN)
    painter.setPen(Qt.PenStyle.NoPen)
    for glow in glows:
        painter.setBrush(_falloff(glow.light, time))
        painter.drawPolygon(_outlines[glow])


def _spilled(glows: list[Glow], box: Box, time: TimeOfDay) -> QImage:
    """A coarse picture of some light, spread half a tile into its shadows."""
    sheet = QImage(box.width * _COARSE, box.height * _COARSE, QImage.Format.Format_RGB32)
    sheet.fill(palette.black())
    with QPainter(sheet) as painter:
        painter.scale(_COARSE, _COARSE)
        painter.translate(-box.x, -box.y)
        _shine(painter, glows, time)
    spread = sheet.copy()
    with QPainter(spread) as painter:
        painter.setCompositionMode(_LIGHTEN)
        for x, y in product((-_COARSE // 2, _COARSE // 2), repeat=2):
            painter.drawImage(x, y, sheet)
    return spread


@lru_cache(maxsize=256)
def _falloff(light: Light, time: TimeOfDay) -> QBrush:
    """Each step from one level to the next is soft, and half done at the rules' own radius."""
    reach = light.radius + FRINGE
    full, dim = _GREYS.get(light.level, 0), _GREYS[LightLevel.DIM]
    dark = palette.READABLE_DARK.red()
    stops = [(0.0, full * (1 if light.baked else _SOURCE_BOOST) if light.bright else dim)]
    if (band := light.dim - light.bright) > 0:
        blend = min(band / 2.2, light.bright / 2.2, 2)
        stops += [(light.bright - blend, full)] if blend else []
        stops += [
            (light.bright + blend, dim * 1.06),
            (light.dim - min(FRINGE, band / 2), dim * 0.97),
        ]
    else:
        stops.append((light.bright - FRINGE, full))
    gradient = QRadialGradient(QPointF(light.x, light.y), reach)
    # The picture has a baked light's hue already.
    colour = palette.white() if light.baked else QColor(light.colour)
    for distance, grey in (*stops, (reach - 0.02, dark), (reach, 0)):
        gradient.setColorAt(max(distance, 0.01) / reach, _tinted(colour, grey, time))
    return QBrush(gradient)


def _tinted(colour: QColor, grey: float, time: TimeOfDay) -> QColor:
    """A hue at the brightness of a grey, which shows as far as it outshines the ambient light."""
    wash = 55 + 200 * max(1 - grey / _GREYS[LightLevel.VISIBLE], 0)
    hue = np.add([colour.red(), colour.green(), colour.blue()], wash)
    parts = hue * grey / (hue @ _LUMINANCE)
    if floor := _GREYS.get(time.ambient):
        # The ambient would swallow the weaker primaries, and turn a flame pink.
        sky = ambient_colours(time)[time.ambient]
        ambient, excess = np.array([sky.red(), sky.green(), sky.blue()]), grey - floor
        warmed = ambient + (parts - ambient).clip(0) * min(max(excess + 4, 0) / 30, 1)
        parts = warmed if excess >= -6 else parts * 0.8
    return QColor(*parts.clip(0, 255).round().astype(int).tolist())


def unseen_shade(
    size: QSize, camera: Camera, light: Illumination, viewers: Sequence[Box], dark_sight: int = 0
) -> QImage:
    """Dark over all but where there is both a line of sight and light, or dark sight."""
    image, whole = QImage(size, QImage.Format.Format_ARGB32_Premultiplied), light.map.box
    image.fill(Qt.GlobalColor.transparent)
    dark = light.levels == LightLevel.DARK
    with QPainter(image) as painter:
        painter.setTransform(camera.transform)
        painter.fillRect(QRectF(*whole), palette.SHADE)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
        painter.setPen(palette.pen(palette.SHADE, _WALL_FACE))
        painter.setBrush(palette.SHADE)
        for viewer in viewers:
            dark &= ~within_range(viewer, dark_sight, whole)
            for tile in viewer.tiles():
                painter.drawPolygon(polygon(sight_polygon(light.lighting.barriers, centre(tile))))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        draw_flat(painter, dark.view(np.uint8), whole, [faded(palette.SHADE, 0), palette.SHADE])
    return image
