"""Time as a walk sees it: the desk's timers and threads wait for the seed, not for the machine."""

from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import count

from PySide6.QtCore import QMetaObject, QTimer
from shiboken6 import isValid

from narrator_desk.forecast import sharpening, tuning_search, worker_pool
from narrator_desk.store import store
from narrator_desk.ui.features.map import canvas
from narrator_desk.ui.kit import sliced_task

_WEEK = 7 * 24 * 3600 * 1000


class Clockwork:
    def __init__(self, monkeypatch):
        self._now, self._due, self._start = 0, {}, QTimer.start
        monkeypatch.setattr(QTimer, "start", lambda *given: self._wind(*given))
        monkeypatch.setattr(ThreadPoolExecutor, "submit", _AtOnce.submit)
        monkeypatch.setattr(store, "_START_UP_SECONDS", 0)
        monkeypatch.setattr(worker_pool, "ProcessPoolExecutor", lambda *_: _AtOnce())
        monkeypatch.setattr(sharpening, "FIGHTS", 2)
        monkeypatch.setattr(tuning_search, "FIGHTS", 1)
        monkeypatch.setattr(sliced_task, "thread_time", count(step=0.004).__next__)
        monkeypatch.setattr(canvas, "_SECONDS_A_FRAME", 0)

    def advance(self, milliseconds):
        self._now += milliseconds
        for timer in list(self._due):
            if not (isValid(timer) and timer.isActive() and timer.interval() > _WEEK):
                del self._due[timer]
            elif self._due[timer] <= self._now:
                timer.stop() if timer.isSingleShot() else self._wind(timer)
                QMetaObject.invokeMethod(timer, "timeout")

    def _wind(self, timer, milliseconds=None):
        """Qt keeps those that wait for no time. It is told that the rest have a week to go."""
        wait = timer.interval() % _WEEK if milliseconds is None else milliseconds
        self._start(timer, wait and wait + _WEEK)
        if wait:
            self._due[timer] = self._now + wait


class _AtOnce(Executor):
    def submit(self, work, /, *given, **named):
        future = Future()
        try:
            future.set_result(work(*given, **named))
        except Exception as error:  # noqa: BLE001 (it is raised again from the future)
            future.set_exception(error)
        return future
