"""One picture for the player screen, and where its parts lie."""

import math
from dataclasses import dataclass

from msgspec import Struct
from PySide6.QtCore import QPointF, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QTransform

from narrator_desk.campaign.players.public_types import (
    PublicMap,
    PublicStep,
    PublicTurnOrder,
    RollLine,
)
from narrator_desk.grid.tiles import Box, Point
from narrator_desk.ui.core.player_screen_state import Card, Frame, Mark
from narrator_desk.ui.drawing.map.camera import Camera

PING_STEPS = 48
_ORDER_WIDTH, _ROLLS_HEIGHT = 440, 168
# In units. A camera that is left to itself keeps tiles within these, in steps, so as to stay calm.
_SMALLEST_TILE, _LARGEST_TILE, _ZOOM_STEP = 36, 96, 1.12
_PAN_STEP = 4


class Ping(Struct, frozen=True):
    point: Point
    step: int


class Motion(Struct, frozen=True):
    step: PublicStep
    seconds: float
    """Since it began."""


@dataclass(frozen=True)
class Viewport:
    """A camera on a sheet that is then turned to lie on the screen."""

    tile: float
    middle: Point
    """What is in the middle of the screen."""
    size: QSize
    quarter_turns: int

    @property
    def sheet(self) -> QSize:
        return self.size.transposed() if self.quarter_turns % 2 else self.size

    @property
    def camera(self) -> Camera:
        return Camera(self.tile).centred(self.middle, self.sheet)

    @property
    def turn(self) -> QTransform:
        """From the sheet to the screen."""
        turn = QTransform.fromTranslate(self.size.width() / 2, self.size.height() / 2)
        turn.rotate(90 * self.quarter_turns)
        return turn.translate(-self.sheet.width() / 2, -self.sheet.height() / 2)

    @property
    def transform(self) -> QTransform:
        """From tiles to the screen."""
        return self.camera.transform * self.turn

    @property
    def frame(self) -> Frame:
        middle = round(self.middle[0]), round(self.middle[1])
        return Frame(middle, round(self.size.width() / self.tile))

    def pixel(self, point: Point) -> QPointF:
        return self.transform.map(QPointF(*point))

    def rect(self, box: Box) -> QRectF:
        return self.transform.mapRect(QRectF(*box))

    def tiles(self, pixels: QRect) -> QRectF:
        return self.transform.inverted()[0].mapRect(QRectF(pixels))


class GameSlide(Struct, frozen=True):
    """The players' view, and how the narrator has framed it."""

    order: PublicTurnOrder | None = None
    rolls: tuple[RollLine, ...] = ()
    map: PublicMap | None = None
    frame: Frame | None = None
    overview: bool = False
    quarter_turns: int = 0
    real_tile: float | None = None
    mark: Mark | None = None
    ping: Ping | None = None
    motion: Motion | None = None

    def order_area(self, size: QSize) -> QRect:
        return QRect(0, 0, round(_ORDER_WIDTH * unit(size)) if self.order else 0, size.height())

    def rolls_area(self, size: QSize) -> QRect:
        left, height = self.order_area(size).width(), round(_ROLLS_HEIGHT * unit(size))
        height *= bool(self.rolls)
        return QRect(left, size.height() - height, size.width() - left, height)

    def open_area(self, size: QSize) -> QRect:
        """What the turn order and the rolls leave free."""
        rolls = self.rolls_area(size)
        return QRect(rolls.x(), 0, rolls.width(), rolls.y())

    def viewport(self, size: QSize) -> Viewport | None:
        """A frame takes no notice of the turn order, so a fight never shifts it."""
        if not self.map:
            return None
        if self.frame and not self.overview:
            tile = self.real_tile or size.width() / self.frame.across
            return Viewport(tile, self.frame.middle, size, self.quarter_turns)
        known, area = self.map.terrain.known, self.open_area(size)
        tile, middle = self._fitting(known, area, size), known.centre
        least = self.real_tile or round(_SMALLEST_TILE * unit(size))
        if not self.overview and (self.real_tile or tile < least):
            x, y = (round(part / _PAN_STEP) * _PAN_STEP for part in self.map.middle)
            tile, middle = least, (x, y)
        off = Viewport(tile, middle, size, self.quarter_turns).tiles(area).center()
        middle = 2 * middle[0] - off.x(), 2 * middle[1] - off.y()
        return Viewport(tile, middle, size, self.quarter_turns)

    def _fitting(self, known: Box, area: QRect, size: QSize) -> int:
        wanted = QSizeF(known.width + 1, known.height + 1)
        wanted = wanted.transposed() if self.quarter_turns % 2 else wanted
        fit = min(area.width() / wanted.width(), area.height() / wanted.height())
        largest = _LARGEST_TILE * unit(size)
        steps = max(math.ceil(math.log(largest / fit, _ZOOM_STEP)), 0)
        return max(int(largest / _ZOOM_STEP**steps), 1)


Slide = GameSlide | Card | None
"""Nothing is a blank screen."""


def unit(size: QSize) -> float:
    """Lengths are given for 1920×1080, and this is what they grow by."""
    return min(max(size.width(), size.height()) / 1920, min(size.width(), size.height()) / 1080)
