"""What lies on the players' map, upright however the map is turned."""

from collections.abc import Iterable

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from narrator_desk.campaign.players.public_types import PublicToken
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box, Tile, tile_at
from narrator_desk.rules.system import Vitals
from narrator_desk.ui.core.player_screen_state import Mark
from narrator_desk.ui.core.widgets.avatar import Avatar
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.labels_pins_entrances import draw_caption
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.drawing.map.tile_primitives import edges
from narrator_desk.ui.drawing.player_screen import motion
from narrator_desk.ui.drawing.player_screen.slide import GameSlide, Ping, Viewport, unit
from narrator_desk.ui.drawing.player_screen.text_and_face_painter import ScreenPainter, font_of
from narrator_desk.ui.drawing.tokens import BLEED, INSET, RIDER_INSET, TokenPicture
from narrator_desk.ui.kit.theme import DARK, faded

_PING_RADIUS, _PING_RINGS, _PING_BEAT = 130, 2, 16


def draw_tokens(screen: ScreenPainter, view: Viewport, game: GameSlide) -> None:
    assert game.map
    painter, map, terrain, mark = screen.painter, game.map, game.map.terrain, game.mark
    for aura in map.auras:
        _tint(painter, view, aura, palette.AURA, 0.12)
    _tint(painter, view, map.zones, palette.HAZARD)
    if mark:
        # A template stops at walls, so its shape in the fog would give them away.
        _tint(painter, view, filter(terrain.fog_levels.at, mark.tiles), QColor(DARK.accent))
    if game.motion and (bright := motion.flash(game.motion)):
        for use in game.motion.step.uses:
            _tint(painter, view, use.tiles, faded(palette.TURN, bright), 0.6 * bright)
    painter.setFont(font_of(26 * unit(view.size)))
    for point, text in terrain.labels:
        draw_caption(painter, view.pixel(point), text)
    changed = painter.clipRegion()
    for token, place in motion.places(game.motion, map.tokens):
        footprint, spill = view.transform.mapRect(place), view.tile * BLEED + 2
        if changed.intersects(footprint.adjusted(-spill, -spill, spill, spill).toAlignedRect()):
            _draw_token(screen, token, footprint, view.tile, motion.fall(game.motion, token))
    if game.motion:
        motion.draw_floats(painter, view, game.motion)
    if mark and mark.line:
        _draw_ruler(painter, view, mark)


def _draw_token(
    screen: ScreenPainter, token: PublicToken, footprint: QRectF, tile: float, fall: float
) -> None:
    """One that falls topples and shrinks away, and leaves its fallen self beneath."""
    painter, picture = screen.painter, _picture_of(token)
    picture.paint(painter, footprint, tile, screen.assets)
    if fall < 1:
        painter.save()
        painter.setOpacity(1 - fall**2)
        painter.translate(footprint.center())
        painter.rotate(90 * fall**2)
        painter.scale(*[1 - 0.5 * fall] * 2)
        standing = TokenPicture(avatar=replace(picture.avatar, number=0), inset=picture.inset)
        standing.paint(painter, footprint.translated(-footprint.center()), tile, screen.assets)
        painter.restore()


def _picture_of(token: PublicToken) -> TokenPicture:
    return TokenPicture(
        avatar=Avatar.public(token.creature),
        inset=RIDER_INSET if token.riding else INSET,
        conditions=token.conditions,
        vitals=Vitals(*token.health) if token.health else None,
        down=token.creature.down,
        active=token.up,
    )


def draw_ping(painter: QPainter, view: Viewport, ping: Ping) -> None:
    """Rings that keep spreading from the spot."""
    middle, grow = view.pixel(ping.point), unit(view.size)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for ring in range(_PING_RINGS):
        spread = (ping.step / _PING_BEAT + ring / _PING_RINGS) % 1
        painter.setPen(pen(faded(DARK.accent, 1 - spread**2), 9 * grow))
        painter.drawEllipse(middle, *[_PING_RADIUS * grow * spread] * 2)
    painter.setPen(pen(palette.CHALK, 20 * grow))
    painter.drawPoint(middle)


def token_area(view: Viewport, box: Box) -> QRectF:
    spill = view.tile * BLEED + 2
    return view.rect(box).adjusted(-spill, -spill, spill, spill)


def ping_area(view: Viewport, ping: Ping) -> QRectF:
    reach = (_PING_RADIUS + 8) * unit(view.size) + view.tile
    return view.rect(Box(*tile_at(ping.point))).adjusted(-reach, -reach, reach, reach)


def _tint(
    painter: QPainter, view: Viewport, tiles: Iterable[Tile], colour: QColor, opacity: float = 0.3
) -> None:
    if not len(region := Region.of(tiles)):
        return
    painter.save()
    painter.setTransform(view.transform)
    painter.setPen(pen(colour, 0.06))
    painter.drawLines(edges(region))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for x, y in region:
        painter.fillRect(QRectF(x, y, 1, 1), faded(colour, opacity))
    painter.restore()


def _draw_ruler(painter: QPainter, view: Viewport, mark: Mark) -> None:
    line, grow = QPolygonF([view.pixel(point) for point in mark.line]), unit(view.size)
    for colour, width in (palette.SHADE, 12), (QColor(DARK.accent), 6):
        painter.setPen(pen(colour, width * grow))
        painter.drawPolyline(line)
        painter.setPen(pen(colour, (width + 12) * grow))
        painter.drawPoints(line)
    painter.setFont(font_of(36 * grow, bold=True))
    before, end = (view.pixel(point) for point in mark.line[-2:])
    draw_caption(painter, (before + end) * 0.5, mark.words)
