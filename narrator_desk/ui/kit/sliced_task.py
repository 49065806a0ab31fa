"""Long work in slices, between which the window answers. A thread would hold the GIL."""

from collections.abc import Iterator
from time import thread_time

from PySide6.QtCore import QObject, Signal

from narrator_desk.ui.kit.timers import single_shot

Steps = Iterator[str]
"""Long work, which pauses often to say how far it has got."""
FIRST_SLICE, SLICE = 0.2, 0.01
"""Seconds. Most work is over in the first, and so never shows itself half done."""


class SlicedTask(QObject):
    paused = Signal(str)

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self._steps: Steps = iter(())
        self._next = single_shot(self, lambda: self._work(SLICE))

    def start(self, steps: Steps) -> None:
        """In place of any that is under way."""
        self.stop()
        self._steps = steps
        self._work(FIRST_SLICE)

    def stop(self) -> None:
        self._next.stop()
        self._steps = iter(())

    def _work(self, seconds: float) -> None:
        deadline = thread_time() + seconds
        for progress in self._steps:
            if thread_time() >= deadline:
                self._next.start(0)
                self.paused.emit(progress)
                return
