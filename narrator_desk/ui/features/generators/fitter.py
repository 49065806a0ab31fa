"""Settles a preview's guess by a forecast, off the window's thread."""

from functools import partial
from threading import Thread

from PySide6.QtCore import QObject, Signal

from narrator_desk.forecast.inputs import inputs_of
from narrator_desk.forecast.worker_pool import WorkerPool
from narrator_desk.generators.fitting import settle
from narrator_desk.generators.interface import FitTarget, Recipe
from narrator_desk.model.creatures import party
from narrator_desk.model.documents import Documents
from narrator_desk.model.draft import scratch
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.worker_task import WorkerTask
from narrator_desk.ui.kit.timers import single_shot

_PAINTING_MS = 50


class Fitter(QObject):
    ended = Signal(object, str)
    """The recipe to go on with, or else None and why the guess must stand."""

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self._workers: WorkerPool | None = None
        self._task = WorkerTask(self, lambda _: None, partial(self.ended.emit, None))
        self._task.finished.connect(lambda recipe: self.ended.emit(recipe, ""))
        self._soon = single_shot(self, self._begin)

    @property
    def busy(self) -> bool:
        return self._soon.isActive() or self._task.busy

    def start(self, generated: Documents, target: FitTarget, recipe: Recipe) -> None:
        """Once the guess has been painted. With no party there is nothing to fit it to."""
        self._wanted = generated, target, recipe
        if party(generated):
            self._soon.start(_PAINTING_MS)

    def drop(self) -> None:
        self._soon.stop()
        self._task.drop()

    def close(self) -> None:
        self.drop()
        if self._workers:
            # Closing waits for the processes to end, which on a busy computer takes seconds.
            Thread(target=self._workers.close).start()
            self._workers = None

    def _begin(self) -> None:
        generated, target, recipe = self._wanted
        trial = scratch(generated)
        try:
            inputs = inputs_of(trial, target.encounter(trial))
        except Refusal as refusal:
            self.ended.emit(None, str(refusal))
            return
        self._workers = self._workers or WorkerPool()
        self._task.stream(partial(settle, self._workers, inputs, target, recipe))
