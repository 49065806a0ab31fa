"""The scenery behind the canvas: kept in step with the board, a few milliseconds at a time."""

from concurrent.futures import Future
from time import perf_counter

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from narrator_desk.refusal import Refusal
from narrator_desk.ui import theme
from narrator_desk.ui.map.board import Board
from narrator_desk.ui.map.drawing.patches import Hurry, Patches
from narrator_desk.ui.map.drawing.picture import Picture, decode_later
from narrator_desk.ui.map.drawing.scenery import Scenery
from narrator_desk.ui.widgets.timing import once

_SECONDS_A_FRAME = 0.005
_IDLE_MS = 30
_BREATH_MS = 2
"""Between the frames of catching up, so that the mouse is heard first."""


class Backdrop:
    def __init__(self, board: Board, canvas: QWidget) -> None:
        self._board = board
        self._asset: str | None = None
        self._decoding: Future[Picture] | None = None
        self._picture: Picture | None = None
        self._patches = Patches(self._scenery(), QColor(theme.colours.field))
        self._again, self._idle = once(canvas, canvas.update), once(canvas, self._look_ahead)
        self.complete = False
        """Whether the last frame showed everything, sharply."""

    def paint(self, painter: QPainter, area: QRect) -> None:
        board = self._board
        focus = board.pointer.point if board.pointer else board.in_view().centre
        hurry = Hurry(perf_counter() + _SECONDS_A_FRAME, focus)
        self._fetch_picture()
        self._patches.show(self._scenery())
        drawn = self._patches.paint(painter, board.camera, area, hurry)
        self.complete = drawn and not self._decoding
        if self.complete:
            self._idle.start(_IDLE_MS)
        else:
            self._idle.stop()
            self._again.start(_IDLE_MS if drawn else _BREATH_MS)

    def _scenery(self) -> Scenery:
        board = self._board
        return Scenery(board.shown, board.illumination.lighting, self._picture, bool(board.eyes))

    def _look_ahead(self) -> None:
        if self._patches.look_ahead():
            self._idle.start(0)

    def _fetch_picture(self) -> None:
        background, desk = self._board.shown.background, self._board.desk
        asset = background.asset if background else None
        try:
            if asset != self._asset:
                self._asset, self._picture, self._decoding = asset, None, None
                self._decoding = decode_later(desk.store.asset(asset)) if asset else None
            if (decoding := self._decoding) and decoding.done():
                self._decoding = None
                self._picture = decoding.result()
        except Refusal as refusal:
            desk.say(str(refusal))
