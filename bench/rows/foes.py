"""Generating a boss and an encounter: the estimate, and the forecast that settles it."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from statistics import median

from bench.measure import seconds
from bench.table import Row, Within
from narrator_desk.exchange import new_campaigns
from narrator_desk.forecast.inputs import inputs_of
from narrator_desk.forecast.worker_pool import WorkerPool
from narrator_desk.generators.fitting import settle
from narrator_desk.generators.interface import Generator, Recipe
from narrator_desk.generators.registry import GENERATORS
from narrator_desk.model.documents import DocumentIndex, Documents
from narrator_desk.model.draft import scratch
from narrator_desk.rules.registry import SYSTEMS

_OPTIONS = {"statblock": {"role": "caster", "rank": "boss"}, "encounter": {"theme": "bandits"}}


def rows() -> Iterator[Row]:
    for system in SYSTEMS.values():
        index = DocumentIndex(new_campaigns.sample(system))
        for key, options in _OPTIONS.items():
            generator, name = GENERATORS[key], f"{system.name} {key}"
            runs = (partial(generator.run, scratch(index), Recipe(n, options)) for n in range(7))
            yield Row(f"Estimate a {name}", median(map(seconds, runs)), "0.1 s", 0.1, Within(1))
            fitted = seconds(partial(_fit, index, generator, Recipe(1, options)))
            yield Row(f"Fit a {name} by forecast", fitted, "10 s", 10, Within(1))


def _fit(documents: Documents, generator: Generator, recipe: Recipe) -> None:
    with closing(WorkerPool(2)) as workers:
        while not recipe.fit:
            target = generator.run(draft := scratch(documents), recipe).target
            assert target
            *_, recipe = settle(workers, inputs_of(draft, target.encounter(draft)), target, recipe)
