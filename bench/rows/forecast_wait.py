"""How long the narrator waits for each sample's forecast, and for its tuning, on two cores."""

from collections import deque
from collections.abc import Iterator
from contextlib import closing
from time import perf_counter

from bench.table import Row, Within
from narrator_desk.exchange import new_campaigns
from narrator_desk.forecast.difficulty_tuning import WIN_CHANCES, Goal, Preset
from narrator_desk.forecast.inputs import inputs_of
from narrator_desk.forecast.sharpening import MARGIN, Forecast, Sharpener
from narrator_desk.forecast.tuning_search import tune
from narrator_desk.forecast.worker_pool import WorkerPool
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.model.encounters import current_encounter
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.rules.system import RuleSystem


def rows() -> Iterator[Row]:
    for system in SYSTEMS.values():
        yield from _sample(system)


def _sample(system: RuleSystem) -> Iterator[Row]:
    """As the pane does it, from before the workers start. The tuning is begun afresh."""
    index = DocumentIndex(new_campaigns.sample(system))
    encounter = current_encounter(index)
    assert encounter
    start = perf_counter()
    with closing(WorkerPool(2)) as workers:
        forecast = Forecast(inputs_of(index, encounter.id))
        growing = Sharpener(workers, forecast).rough_to_fine()
        next(growing)
        first = perf_counter() - start
        next(each for each in growing if each.stats.margin <= MARGIN)
        sharp = perf_counter() - start
        deque(tune(workers, forecast, Goal(WIN_CHANCES[Preset.FAIR])), maxlen=0)
        tuned = perf_counter() - start - sharp
    yield Row(f"Forecast's first figure, {system.name}", first, "two seconds", 2, Within(1))
    yield Row(f"Forecast to 5 points, {system.name}", sharp, "two seconds", 2, Within(1))
    yield Row(f"Tuning to a fair fight, {system.name}", tuned, "ten seconds", 10, Within(1))
