"""Waiting for the crew without holding up the window."""

from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from threading import Event
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer

from narrator_desk.refusal import Refusal

T = TypeVar("T")

_LOOK_MS = 40
_LOOKS_BETWEEN_REDRAWS = 5
_STOPPED = "The forecast was stopped by something outside the desk."


class Errand(Generic[T]):
    """Follows one stream of results on a thread, and shows the newest a few times a second."""

    def __init__(
        self, owner: QObject, show: Callable[[T], object], fail: Callable[[str], object]
    ) -> None:
        self._show, self._fail = show, fail
        self._timer = QTimer(owner)
        self._timer.timeout.connect(self._look)
        self._found: list[T] = []
        self._dropped, self._work = Event(), Future[None]()

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def start(self, results: Callable[[], Iterable[T]]) -> None:
        self.drop()
        self._found, self._dropped = found, dropped = list[T](), Event()

        def follow() -> None:
            for result in results():
                if dropped.is_set():
                    return
                found[:] = [result]

        thread = ThreadPoolExecutor(1)
        self._work = thread.submit(follow)
        thread.shutdown(wait=False)
        self._timer.start(_LOOK_MS)

    def drop(self) -> None:
        self._dropped.set()
        self._timer.stop()

    def _look(self) -> None:
        if done := self._work.done():
            self._timer.stop()
        if self._found:
            if not done:
                self._timer.setInterval(_LOOK_MS * _LOOKS_BETWEEN_REDRAWS)
            self._show(self._found.pop())
        if done:
            try:
                self._work.result()
            except Refusal as refusal:
                self._fail(str(refusal))
            except (BrokenExecutor, OSError):
                self._fail(_STOPPED)
