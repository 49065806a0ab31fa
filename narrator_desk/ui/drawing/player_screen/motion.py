"""Acting out what has just happened: slides, flashes, numbers and falls."""

import math
from collections.abc import Iterator
from functools import reduce

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPainterPath

from narrator_desk.campaign.players.public_types import (
    PublicEffect,
    PublicMove,
    PublicStep,
    PublicToken,
)
from narrator_desk.grid.tiles import Box
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.drawing.player_screen.slide import GameSlide, Motion, Viewport, unit
from narrator_desk.ui.drawing.player_screen.text_and_face_painter import ScreenPainter, font_of
from narrator_desk.ui.kit.painting import CENTRE, fitted
from narrator_desk.ui.kit.theme import DARK, faded

# In seconds.
_PER_TILE, _SHORTEST_SLIDE, _LONGEST_SLIDE = 0.11, 0.3, 1.1
_FLASH, _FALL, _RISE, _WORDS, _FADE = 1.2, 0.7, 0.5, 2.6, 0.4
# In units.
_NUMBER_SIZE, _WORD_SIZE, _LIFT, _FLOAT_WIDTH = 60, 30, 26, 300
_LINE_HEIGHT, _LINE_SIZE, _MOST_LINES, _MOST_FLOATS = 64, 38, 4, 24


def duration(step: PublicStep) -> float:
    """In seconds."""
    words = _WORDS if step.uses or step.effects else 0
    return max([words, *map(_slide_time, step.moves)])


def changing_areas(game: GameSlide, other: Motion | None, size: QSize) -> Iterator[QRectF]:
    """Where its motion draws anything that differs from another moment's."""
    if not (motion := game.motion):
        return
    view, step, now = game.viewport(size), motion.step, motion.seconds
    then = other.seconds if other and other.step == step else None
    earliest = 0 if then is None else min(now, then)
    fades = then is None or max(now, then) > _WORDS - _FADE
    if fades and (lines := _lines(game)):
        yield _banner_area(game, size, len(lines))
    if not view:
        return
    spill = view.tile * 0.5
    for move in (each for each in step.moves if earliest < _slide_time(each)):
        for place in _along(move, now), QRectF(*move.token.box):
            yield view.transform.mapRect(place).adjusted(-spill, -spill, spill, spill)
    for tiles in (use.tiles for use in step.uses if use.tiles and earliest < _FLASH):
        around = view.rect(reduce(Box.joined, (Box(*tile) for tile in tiles)))
        yield around.adjusted(-spill, -spill, spill, spill)
    for effect in _floating(step) if fades or earliest < _FALL else ():
        assert effect.box
        yield view.rect(effect.box).adjusted(-spill, -spill, spill, spill)
        yield _float_area(view, effect.box)


def places(
    motion: Motion | None, tokens: tuple[PublicToken, ...]
) -> Iterator[tuple[PublicToken, QRectF]]:
    """Where each token is, in tiles, and then each that is still on its way out of sight."""
    now, moves = (motion.seconds, motion.step.moves) if motion else (0, ())
    sliding = {(m.token.creature, m.token.box): m for m in moves if now < _slide_time(m)}
    for token in tokens:
        move = sliding.pop((token.creature, token.box), None)
        yield token, _along(move, now) if move else QRectF(*token.box)
    yield from ((move.token, _along(move, now)) for move in sliding.values())


def fall(motion: Motion | None, token: PublicToken) -> float:
    """From 0, as it is struck down, to 1, when it lies still or never fell."""
    if motion and any(e.fell and e.box == token.box for e in _floating(motion.step)):
        return min(motion.seconds / _FALL, 1) if token.creature.down else 1
    return 1


def flash(motion: Motion) -> float:
    """How bright an area is, from 0 to 1. It swells once, and never flickers."""
    share = min(motion.seconds / _FLASH, 1)
    return min(share / 0.15, (1 - share) / 0.85)


def draw_floats(painter: QPainter, view: Viewport, motion: Motion) -> None:
    """Damage, healing and new conditions rise from their tokens."""
    grow, changed = unit(view.size), painter.clipRegion()
    risen = 1 - (1 - min(motion.seconds / _RISE, 1)) ** 2
    painter.setOpacity(_opacity(motion))
    for effect in _floating(motion.step):
        assert effect.box
        if not changed.intersects((area := _float_area(view, effect.box)).toAlignedRect()):
            continue
        foot = QPointF(area.center().x(), area.bottom() - (12 + _LIFT * risen) * grow)
        if number := _number(effect):
            colour = DARK.bad if effect.damage else DARK.good
            _outlined(painter, foot, number, _NUMBER_SIZE * grow, colour, area.width())
            foot -= QPointF(0, _NUMBER_SIZE * 0.9 * grow)
        _outlined(painter, foot, _words(effect), _WORD_SIZE * grow, DARK.accent, area.width())
    painter.setOpacity(1)


def draw_banner(screen: ScreenPainter, game: GameSlide, size: QSize) -> None:
    """The painter is in units."""
    if not (game.motion and (lines := _lines(game))):
        return
    grow, area = unit(size), _banner_area(game, size, len(lines))
    line = QRectF(area.x() / grow, area.y() / grow + 4, area.width() / grow, _LINE_HEIGHT - 8)
    screen.painter.setOpacity(_opacity(game.motion))
    for words, colour in lines:
        wide = min(fitted(words, font_of(_LINE_SIZE, bold=True))[1] + 64, line.width() - 8)
        plate = QRectF(line.center().x() - wide / 2, line.y(), wide, line.height())
        screen.plate(plate, 16, faded(DARK.window, 0.92), colour)
        screen.write(plate.adjusted(24, 0, -24, 0), words, _LINE_SIZE, colour, CENTRE, bold=True)
        line.translate(0, _LINE_HEIGHT)
    screen.painter.setOpacity(1)


def _lines(game: GameSlide) -> list[tuple[str, str]]:
    """What was used, and what befell those who have no token to show it on."""
    step = game.motion.step if game.motion else PublicStep()
    lines = [(f"{use.creature.name} · {use.name}", DARK.accent) for use in step.uses if use.name]
    for effect in (each for each in step.effects if not (each.box and game.map)):
        words = " · ".join(filter(None, (effect.creature.name, _number(effect), _words(effect))))
        lines.append((words, DARK.good if effect.healing > effect.damage else DARK.bad))
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [(f"and {len(lines) - _MOST_LINES + 1} more", DARK.dim)]
    return lines


def _banner_area(game: GameSlide, size: QSize, lines: int) -> QRectF:
    free, grow = game.open_area(size), unit(size)
    wide = min(free.width(), 900 * grow)
    return QRectF(free.center().x() - wide / 2, 12 * grow, wide, lines * _LINE_HEIGHT * grow)


def _floating(step: PublicStep) -> list[PublicEffect]:
    return [each for each in step.effects if each.box][:_MOST_FLOATS]


def _float_area(view: Viewport, box: Box) -> QRectF:
    """Above its token, unless that is off the top of the screen."""
    grow, token = unit(view.size), view.rect(box)
    wide, high = _FLOAT_WIDTH * grow, (_NUMBER_SIZE + _WORD_SIZE + _LIFT + 16) * grow
    top = token.top() + 30 * grow - high
    top = max(top, 0) if token.bottom() > 0 else top
    return QRectF(token.center().x() - wide / 2, top, wide, high)


def _number(effect: PublicEffect) -> str:
    signed = ("−", effect.damage), ("+", effect.healing)
    return " ".join(f"{sign}{amount}" for sign, amount in signed if amount)


def _words(effect: PublicEffect) -> str:
    return "Down" if effect.fell else ", ".join(effect.conditions)


def _outlined(
    painter: QPainter, foot: QPointF, words: str, size: float, colour: str, room: float
) -> None:
    font, path = font_of(size, bold=True), QPainterPath()
    words, wide = fitted(words, font, int(room - size / 2))
    path.addText(foot - QPointF(wide / 2, 0), font, words)
    painter.strokePath(path, pen(palette.SHADE, size * 0.2))
    painter.fillPath(path, QColor(colour))


def _opacity(motion: Motion) -> float:
    return min(max((_WORDS - motion.seconds) / _FADE, 0), 1)


def _slide_time(move: PublicMove) -> float:
    return min(max(len(move.path) * _PER_TILE, _SHORTEST_SLIDE), _LONGEST_SLIDE)


def _along(move: PublicMove, seconds: float) -> QRectF:
    """It starts and stops gently."""
    eased = (1 - math.cos(math.pi * min(seconds / _slide_time(move), 1))) / 2
    gone = eased * (len(move.path) - 1)
    leg = min(int(gone), len(move.path) - 2)
    (x, y), (u, v), part = move.path[leg], move.path[leg + 1], gone - leg
    return QRectF(x + (u - x) * part, y + (v - y) * part, *move.token.box[2:])
