"""Slow work on another thread, which reports to the window by signal."""

from collections.abc import Callable
from concurrent import futures
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from typing import Any, TypeVar
from weakref import ref

from PySide6.QtCore import QObject, Qt, Signal

from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.timers import single_shot

T = TypeVar("T")
Work = Callable[[Callable[[Any], None]], object]
"""It is given a function to report progress to, which ends it if it has been dropped."""


class Task(QObject):
    """One piece of work at a time. It is dropped, and never heard from, when its owner goes."""

    progressed = Signal(object)
    """The newest report, at most once in each `pause_ms`."""
    finished = Signal(object)
    refused = Signal(str)
    ended = Signal()
    """After either, or after a bug, which is raised on the window's thread to be reported."""

    def __init__(self, owner: QObject | None = None, pause_ms: int = 40) -> None:
        super().__init__(owner)
        # A list, so that it can be emptied when the rest of this object is gone.
        self._running: list[_Run] = []
        self.destroyed.connect(lambda _=None, running=self._running: _drop(running))
        self._pause_ms, self._pause = pause_ms, single_shot(self, self._deliver)

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def start(self, work: Work, queue: Executor | None = None) -> None:
        """In place of any that is under way. Without a `queue`, it has a thread to itself."""
        self.drop()
        threads = queue or ThreadPoolExecutor(1, "task")
        self._running.append(_Run(self, work, threads))
        if not queue:
            threads.shutdown(wait=False)

    def drop(self) -> None:
        self._pause.stop()
        _drop(self._running)

    def wait(self, seconds: float) -> None:
        """Hold up the window for so long at most, and report at once if the work is done."""
        futures.wait([run.future for run in self._running], seconds)
        self._deliver()

    def _deliver(self) -> None:
        if not self._running:
            return
        run = self._running[0]
        if run.future.done():
            self.drop()
            try:
                self.finished.emit(run.future.result())
            except Refusal as refusal:
                self.refused.emit(str(refusal))
            finally:
                self.ended.emit()
        elif run.has_news and not self._pause.isActive():
            run.has_news = False
            self._pause.start(self._pause_ms)
            self.progressed.emit(run.progress)


def run_in_background(desk: Desk, work: Callable[[], T], then: Callable[[T], object]) -> None:
    """Hand the result on once it is there, or tell the narrator why there is none."""
    task = Task(desk)
    task.finished.connect(then)
    task.refused.connect(desk.say)
    task.ended.connect(task.deleteLater)
    task.start(lambda _report: work())


class _Run:
    """All that the other thread touches. It has no hold on the task, which can go at any moment."""

    def __init__(self, task: Task, work: Work, threads: Executor) -> None:
        self._task = weak = ref(task)
        self.dropped = self.has_news = False
        self.progress: object = None
        self.future = threads.submit(work, self._report)
        self.future.add_done_callback(lambda _: _RELAY.woken.emit(weak))

    def _report(self, progress: object) -> None:
        if self.dropped:
            raise CancelledError
        self.progress = progress
        if not self.has_news:
            self.has_news = True
            _RELAY.woken.emit(self._task)


class _Relay(QObject):
    """Never deleted, so that another thread can always emit its signal."""

    woken = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.woken.connect(self._wake, Qt.ConnectionType.QueuedConnection)

    def _wake(self, weak: ref[Task]) -> None:
        if task := weak():
            task._deliver()


_RELAY = _Relay()


def _drop(running: list[_Run]) -> None:
    while running:
        run = running.pop()
        run.dropped = True
        run.future.cancel()
