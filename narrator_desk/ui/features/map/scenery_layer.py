"""The scenery behind the canvas: kept in step with the board, a few milliseconds at a time."""

from time import perf_counter

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from narrator_desk.ui.drawing.map.background_loader import BackgroundLoader
from narrator_desk.ui.drawing.map.scenery import Scenery
from narrator_desk.ui.drawing.map.scenery_cache import Deadline, SceneryCache
from narrator_desk.ui.features.map.board import Board
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.timers import single_shot

_SECONDS_A_FRAME = 0.005
_LOOK_AHEAD_MS = 100
"""By when the player screen has had its frame too."""
_BETWEEN_FRAMES_MS = 2
"""Between the frames of catching up, so that the mouse is heard first."""


class SceneryLayer:
    def __init__(self, board: Board, canvas: QWidget) -> None:
        self._board = board
        self._picture = BackgroundLoader(canvas, board.desk.store.asset, board.desk.say)
        self._picture.loaded.connect(canvas.update)
        self._patches = SceneryCache(self._scenery(), QColor(theme.colours.field))
        self._again = single_shot(canvas, canvas.update)
        self._idle = single_shot(canvas, self._look_ahead)
        self._after_painting = single_shot(canvas, lambda: self._again.start(_BETWEEN_FRAMES_MS))
        self.complete = False
        """Whether the last frame showed everything, sharply."""

    def paint(self, painter: QPainter, area: QRect) -> None:
        board = self._board
        focus = board.pointer.point if board.pointer else board.in_view().centre
        deadline = Deadline(perf_counter() + _SECONDS_A_FRAME, focus)
        self._patches.show(self._scenery())
        drawn = self._patches.paint(painter, board.camera, area, deadline)
        self.complete = drawn and not self._picture.waiting
        self._again.stop()
        if drawn:
            self._idle.start(_LOOK_AHEAD_MS)
        else:
            self._idle.stop()
            self._after_painting.start(0)

    def _scenery(self) -> Scenery:
        board = self._board
        picture = self._picture.of(board.shown.background)
        return Scenery(board.shown, board.illumination.lighting, picture, bool(board.eyes))

    def _look_ahead(self) -> None:
        if self._patches.look_ahead():
            self._idle.start(0)
