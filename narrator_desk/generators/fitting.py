"""A small forecast that settles the Health which a generator has guessed."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from narrator_desk.forecast.difficulty_tuning import PLAYABLE_ROUNDS, Goal, TuneBy
from narrator_desk.forecast.inputs import ForecastInputs
from narrator_desk.forecast.sharpening import Forecast
from narrator_desk.forecast.statistics import FightStatistics
from narrator_desk.forecast.tuning_search import tune
from narrator_desk.forecast.worker_pool import WorkerPool
from narrator_desk.generators.interface import Fit, FitTarget, Recipe
from narrator_desk.model.draft import scratch
from narrator_desk.rules.registry import system_of

_SEARCH_FIGHTS, _FIGHTS = 90, 50
"""The most that are spent on finding the Health, and how many are played at the one found."""
_GLANCE, _PLAINLY_OFF = 10, 0.2
"""So many fights tell of a chance that is so far from the one wanted."""
_MOST_FEROCITY = 3


def settle(
    workers: WorkerPool, inputs: ForecastInputs, target: FitTarget, recipe: Recipe
) -> Iterator[Recipe]:
    """Ends with the recipe's `fit` or, where Health alone cannot do it, another `ferocity`."""
    played = dict[int, int]()
    for found in tune(workers, Forecast(inputs, recipe.seed), Goal(target.win, TuneBy.HEALTH)):
        tried, stats = found.setting.health, found.stats
        step = _step(tried, stats, target)
        # It never turns back, so that it ends.
        if step and 0 <= step * recipe.ferocity < _MOST_FEROCITY:
            yield replace(recipe, ferocity=recipe.ferocity + step)
            return
        played[tried] = stats.fights
        at_a_limit = step and not target.healths[0] < tried < target.healths[-1]
        if at_a_limit or stats.fights >= _FIGHTS or sum(played.values()) >= _SEARCH_FIGHTS:
            break
        yield recipe
    health = min(target.healths, key=lambda each: abs(each - tried))
    change = partial(found.tuning.apply, setting=found.setting._replace(health=health))
    stats = stats if health == tried else FightStatistics()
    for fuller in workers.forecast(inputs, _FIGHTS, recipe.seed, change=change, so_far=stats):
        stats = fuller
        yield recipe
    change(after := scratch(inputs.index()))
    vitals = system_of(after).creatures.vitals
    healths = tuple(vitals(after, each.id).maximum for each in found.tuning.enemies)
    yield replace(recipe, fit=Fit(healths, stats.win, stats.typical_rounds))


def _step(health: int, stats: FightStatistics, target: FitTarget) -> int:
    """Up if more Health is not allowed or would only make it drag, and down if less is not."""
    if stats.fights < _GLANCE:
        return 0
    over = stats.win - target.win
    if stats.typical_rounds > PLAYABLE_ROUNDS and over > -_PLAINLY_OFF:
        return 1
    if health >= target.healths[-1] and over > _PLAINLY_OFF:
        return 1
    return -1 if health <= target.healths[0] and over < -_PLAINLY_OFF else 0
