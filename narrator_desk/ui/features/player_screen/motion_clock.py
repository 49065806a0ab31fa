"""Stepping through a motion in the time that the desk can spare."""

from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import QObject

from narrator_desk.campaign.players.public_types import PublicStep
from narrator_desk.ui.drawing.player_screen.motion import duration
from narrator_desk.ui.drawing.player_screen.slide import Motion
from narrator_desk.ui.kit.timers import single_shot

_FRAME_MS = 20
_REST = 3
"""After a frame it rests so many times as long, so a slow computer drops frames and not keys."""


class MotionClock(QObject):
    def __init__(self, parent: QObject, draw: Callable[[], object]) -> None:
        super().__init__(parent)
        self.motion: Motion | None = None
        self._draw, self._began = draw, 0.0
        self._timer = single_shot(self, self._tick)

    def play(self, step: PublicStep) -> None:
        self.motion, self._began = Motion(step, 0), 0.0
        self._timer.start(_FRAME_MS)

    def stop(self) -> None:
        self.motion = None
        self._timer.stop()

    def _tick(self) -> None:
        assert self.motion
        now, step = monotonic(), self.motion.step
        # From the first tick, since the picture before it can take long to paint.
        self._began = self._began or now - _FRAME_MS / 1000
        seconds = now - self._began
        self.motion = Motion(step, seconds) if seconds < duration(step) else None
        self._draw()
        if self.motion:
            self._timer.start(max(_FRAME_MS, round((monotonic() - now) * 1000 * _REST)))
