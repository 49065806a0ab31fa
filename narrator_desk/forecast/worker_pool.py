"""The processes that play the fights: one for each core, all giving way to the window."""

import ctypes
import gc
import os
import pickle
import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from functools import lru_cache
from itertools import islice
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from signal import SIG_IGN, SIGINT, signal
from threading import Thread

from narrator_desk.forecast.inputs import ForecastInputs
from narrator_desk.forecast.simulated_fight import fight_log
from narrator_desk.forecast.statistics import FightStatistics, simulate
from narrator_desk.model.events import Event

_CREATURES_IN_BATCH = 100
"""Summed over its fights: about a tenth of a second's work."""
_FIRST_BATCH = 8
_MOST_CORES = 61
"""All that Windows lets one process wait for."""
_BELOW_NORMAL = 0x4000


class WorkerPool:
    """Whoever still waits for it when it is closed gets a `BrokenExecutor` or a `RuntimeError`."""

    def __init__(self, cores: int | None = None) -> None:
        self._cores = min(cores or os.cpu_count() or 1, _MOST_CORES)
        spawning = get_context("spawn")
        lifeline, self._held = spawning.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(self._cores, spawning, _start_worker, (lifeline,))

    def close(self) -> None:
        """Stop at once, even in the middle of a fight."""
        self._held.close()
        # Without waiting, the pool's tidying up can race with Python's, which prints a traceback.
        self._pool.shutdown()

    def forecast(
        self, inputs: ForecastInputs, fights: int, seed: int, margin: float = 0
    ) -> Iterator[FightStatistics]:
        """Ever fuller records, until the fights are played or the `margin` is reached.

        Each is the same for the same seed, on any number of cores.
        """
        packed = pickle.dumps(inputs)
        batches = (self._pool.submit(_play, packed, seed, b) for b in _batches(inputs, fights))
        # Few are handed out ahead, so that a forecast that is dropped soon makes way for the next.
        waiting: deque[Future[FightStatistics]] = deque(islice(batches, self._cores + 1))
        stats = FightStatistics()
        while waiting:
            batch = waiting.popleft().result()
            waiting.extend(islice(batches, 1))
            yield (stats := stats + batch)
            if stats.margin <= margin:
                break
        for unwanted in waiting:
            unwanted.cancel()

    def log(self, inputs: ForecastInputs, seed: int, number: int) -> list[Event]:
        return self._pool.submit(fight_log, inputs, seed, number).result()


def _batches(inputs: ForecastInputs, fights: int) -> Iterator[range]:
    """Small at first, for an early estimate."""
    start, largest = 0, max(_CREATURES_IN_BATCH // len(inputs.fighters), 1)
    while start < fights:
        end = min(start + min(max(start, _FIRST_BATCH), largest), fights)
        yield range(start, end)
        start = end


def _play(packed: bytes, seed: int, numbers: range) -> FightStatistics:
    return simulate(_unpacked(packed), seed, numbers)


@lru_cache(maxsize=4)
def _unpacked(packed: bytes) -> ForecastInputs:
    """The same objects for every batch, which is how the rules' caches know them."""
    inputs: ForecastInputs = pickle.loads(packed)
    return inputs


def _start_worker(lifeline: Connection) -> None:
    # Ctrl+C on a terminal reaches every process, and is the parent's to act on.
    signal(SIGINT, SIG_IGN)
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), _BELOW_NORMAL)
    else:
        os.nice(19)
    # A fight makes thousands of small objects and no cycles, so collecting them is wasted work.
    gc.set_threshold(100_000)
    Thread(target=_end_with, args=(lifeline,), daemon=True).start()


def _end_with(lifeline: Connection) -> None:
    """The other end closes when the pool does, or when its process ends in any way at all."""
    wait([lifeline])
    os._exit(0)
