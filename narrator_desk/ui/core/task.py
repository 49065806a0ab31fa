"""Slow work on pictures, done off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from PySide6.QtCore import QTimer

from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.desk import Desk

T = TypeVar("T")

LOOK_MS = 20


def begin(work: Callable[[], T]) -> Future[T]:
    worker = ThreadPoolExecutor(1, "picture")
    future = worker.submit(work)
    worker.shutdown(wait=False)
    return future


def aside(desk: Desk, work: Callable[[], T], then: Callable[[T], object]) -> None:
    """Hand the result on once it is there, or tell the narrator why there is none."""
    future, timer = begin(work), QTimer(desk)

    def look() -> None:
        if future.done():
            timer.stop()
            timer.deleteLater()
            try:
                then(future.result())
            except Refusal as refusal:
                desk.say(str(refusal))

    timer.timeout.connect(look)
    timer.start(LOOK_MS)
