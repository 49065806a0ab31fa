"""Waiting for the forecast's worker processes, off the window's thread."""

from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor
from typing import Any

from PySide6.QtCore import QObject

from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.background_task import Task


class WorkerTask(Task):
    """Shows their newest result a few times a second."""

    def __init__(
        self, owner: QObject, show: Callable[[Any], object], fail: Callable[[str], object]
    ) -> None:
        super().__init__(owner, pause_ms=200)
        self.progressed.connect(show)
        self.finished.connect(show)
        self.refused.connect(fail)

    def stream(self, results: Callable[[], Iterable[object]]) -> None:
        def work(report: Callable[[object], None]) -> object:
            try:
                for result in results():
                    report(result)
            except (BrokenExecutor, OSError) as error:
                raise Refusal("The forecast was stopped by something outside the desk.") from error
            return result

        self.start(work)
