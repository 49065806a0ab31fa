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

from narrator_desk.forecast.inputs import ForecastInputs, inputs_of
from narrator_desk.forecast.simulated_fight import Frame, replay
from narrator_desk.forecast.statistics import FightStatistics, simulate
from narrator_desk.model.documents import ids_from
from narrator_desk.model.draft import Edit, scratch

_CREATURES_IN_BATCH = 18
"""Summed over its fights: about a tenth of a second's work."""
_IDS_OF_A_CHANGE = 2**31
"""A seed that no fight has, so that what a fight creates never takes a newcomer's id."""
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
        self,
        inputs: ForecastInputs,
        fights: int,
        seed: int,
        margin: float = 0,
        turns: int = 0,
        change: Edit | None = None,
        so_far: FightStatistics | None = None,
    ) -> Iterator[FightStatistics]:
        """Ever fuller records, until there are so many `fights` or one `is_within` the margin.

        Each is the same for the same seed, on any number of cores. A `change` is made to the
        fight first, by the workers, and leaves each fight the dice that it would have had.
        """
        stats, packed = so_far or FightStatistics(), pickle.dumps((inputs, change))
        if stats.is_within(margin, turns):
            return
        numbers = _batches(inputs, stats.fights, fights)
        batches = (self._pool.submit(_play, packed, seed, each) for each in numbers)
        # Few are handed out ahead, so that a forecast that is dropped soon makes way for the next.
        waiting: deque[Future[FightStatistics]] = deque(islice(batches, self._cores + 1))
        while waiting and not stats.is_within(margin, turns):
            batch = waiting.popleft().result()
            waiting.extend(islice(batches, 1))
            yield (stats := stats + batch)
        for unwanted in waiting:
            unwanted.cancel()

    def replay(self, inputs: ForecastInputs, seed: int, number: int) -> list[Frame]:
        return self._pool.submit(replay, inputs, seed, number).result()


def _batches(inputs: ForecastInputs, start: int, end: int) -> Iterator[range]:
    size = max(_CREATURES_IN_BATCH // len(inputs.fighters), 1)
    return (range(first, min(first + size, end)) for first in range(start, end, size))


def _play(packed: bytes, seed: int, numbers: range) -> FightStatistics:
    return simulate(_unpacked(packed), seed, numbers)


@lru_cache(maxsize=16)
def _unpacked(packed: bytes) -> ForecastInputs:
    """The same objects for every batch, which is how the rules' caches know them."""
    unpacked: tuple[ForecastInputs, Edit | None] = pickle.loads(packed)
    inputs, change = unpacked
    if not change:
        return inputs
    with ids_from(_IDS_OF_A_CHANGE):
        change(draft := scratch(inputs.index()))
        return inputs_of(draft, inputs.encounter)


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
