"""Work that is timed at a usual size and at ten times that, to see how it grows."""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import NamedTuple

from bench.measure import seconds
from bench.table import Row, Within

AT_ONCE, A_MOMENT, A_WAIT = 0.1, 1.0, 10.0
"""Seconds that feel like no time, that keep a train of thought, and that keep attention."""


class Work(NamedTuple):
    name: str
    do: Callable[[], object]
    patience: float = AT_ONCE
    """The seconds that it may take at the usual size."""


Works = Callable[[int], Iterator[Work]]
"""Given how many times the usual size. What it does between two works is not timed."""


def growth_rows(works: Works) -> Iterator[Row]:
    """Each size has a new process, so that both pay for what is loaded on first use."""
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        usual, tenfold = pool.map(_timed, [works] * 2, (1, 10))
    for (name, small, patience), (_, large, _) in zip(usual, tenfold, strict=True):
        yield Row(name, small, "patience", patience, Within(1))
        yield Row(f"{name}, tenfold", large, "the usual size", small, Within(10, AT_ONCE))


def _timed(works: Works, times: int) -> list[tuple[str, float, float]]:
    return [(work.name, seconds(work.do), work.patience) for work in works(times)]
