"""Searching the enemies' Health and number for the chance that the narrator asks for."""

from collections.abc import Generator, Iterator, Mapping
from functools import partial
from math import exp, log

from narrator_desk.forecast.difficulty_tuning import (
    TOLERANCE,
    Goal,
    Proposal,
    Setting,
    TuneBy,
    Tuning,
    tuning_of,
)
from narrator_desk.forecast.sharpening import TURNS, Forecast
from narrator_desk.forecast.simulated_fight import Ending
from narrator_desk.forecast.statistics import FightStatistics
from narrator_desk.forecast.worker_pool import WorkerPool
from narrator_desk.refusal import Refusal

FIGHTS = 3000
"""The most that any one setting gets."""

_MARGIN = 0.06
_FIRST_LOOK = 10
_MOST_MOVES = 16
_USUAL_SLOPE, _TRUST_IN_IT = 6.0, 0.15
"""How fast the log of the odds falls with that of the enemies' strength, until fights tell."""


def tune(workers: WorkerPool, forecast: Forecast, goal: Goal) -> Iterator[Proposal]:
    """Whatever is being tried, again and again, and at last the `final` one."""
    tuning = tuning_of(forecast.inputs)
    if not (tuning.counted if goal.tune_by is TuneBy.NUMBER else tuning.enemies):
        raise Refusal("These enemies cannot be changed in that way.")
    search = _Search(workers, forecast, tuning, goal)
    found = yield from search.along(
        "number" if goal.tune_by is TuneBy.NUMBER else "health", tuning.now
    )
    if goal.tune_by is TuneBy.EITHER and tuning.counted and search.falls_short(found):
        # More enemies lengthen a fight as well, so they get less Health than would just fit.
        health = max(min(tuning.now.health, found.setting.health // 2), tuning.low.health)
        other = yield from search.along("number", tuning.now._replace(health=health))
        if search.falls_short(other) and not other.held_back:
            other = yield from search.along("health", other.setting)
        found = min(found, other, key=search.distance)
    found = yield from search.confirm(found)
    if found.stats.share(Ending.STALEMATE) >= 0.5:
        raise Refusal("This fight is a stalemate, which weaker or fewer enemies do not mend.")
    yield found


class _Search:
    """Every setting gets the same dice, and only as many fights as it takes to rule it out."""

    def __init__(self, workers: WorkerPool, forecast: Forecast, tuning: Tuning, goal: Goal) -> None:
        self._workers, self._forecast, self._tuning, self._goal = workers, forecast, tuning, goal
        self._found = {tuning.now: forecast.stats} if forecast.by_skill else {}

    def along(self, field: str, start: Setting) -> Generator[Proposal, None, Proposal]:
        """Vary one field of a setting."""
        low, high = getattr(self._tuning.low, field), getattr(self._tuning.high, field)
        value, tried, moves = getattr(start, field), dict[int, FightStatistics](), 0
        while True:
            setting = start._replace(**{field: value})
            if value in tried or setting not in self._found:
                played = tried[value].fights if value in tried else 0
                yield from self._play(setting, played + max(_FIRST_LOOK, played // 4))
            stats = tried[value] = self._found[setting]
            top = max(min(high, *map(self._longest_value, tried.items())), low)
            best = self._best(tried, value, low, top)
            found = Proposal(self._tuning, self._goal, setting, stats, value == top < high)
            if best != value and (moves < _MOST_MOVES or value > top):
                value, moves = best, moves + 1
            elif self._is_sharp(stats) or (value in (low, top) and not found.reached):
                return found

    def confirm(self, found: Proposal) -> Generator[Proposal, None, Proposal]:
        """One that plainly falls short was left early, and its chance is still rough."""
        setting = found.setting
        yield from self._play(setting, FIGHTS, 2 * _MARGIN)
        stats = self._found[setting]
        return Proposal(self._tuning, self._goal, setting, stats, found.held_back, final=True)

    def falls_short(self, found: Proposal) -> bool:
        too_long, miss = self.distance(found)
        return too_long or miss > max(2 * TOLERANCE, found.stats.margin)

    def distance(self, found: Proposal) -> tuple[bool, float]:
        stats, goal = found.stats, self._goal
        return stats.typical_rounds > goal.longest, abs(stats.win - goal.chance)

    def _play(self, setting: Setting, fights: int, margin: float = 0) -> Iterator[Proposal]:
        inputs, seed, so_far = self._forecast.inputs, self._forecast.seed, self._found.get(setting)
        change = partial(self._tuning.apply, setting=setting)
        for stats in self._workers.forecast(
            inputs, min(fights, FIGHTS), seed, margin, 0, change, so_far
        ):
            self._found[setting] = stats
            yield Proposal(self._tuning, self._goal, setting, stats)

    def _is_sharp(self, stats: FightStatistics) -> bool:
        return stats.fights >= FIGHTS or stats.is_within(_MARGIN, TURNS)

    def _longest_value(self, tried: tuple[int, FightStatistics]) -> int:
        """The highest that this trial leaves playable, if length is in proportion to strength."""
        value, rounds = tried[0], tried[1].typical_rounds
        return value * self._goal.longest // rounds if rounds > self._goal.longest else 10**6

    def _best(self, tried: Mapping[int, FightStatistics], value: int, low: int, top: int) -> int:
        """It stays where it is unless another value is clearly better."""
        wanted, wins = self._goal.chance, {each.win for each in tried.values()}
        if wins in ({0}, {1}):
            return min(max(2 * value if 1 in wins else value // 2, low), top)
        level, slope = _fitted(tried)

        def miss(each: int) -> float:
            return abs(1 / (1 + exp(slope * log(each) - level)) - wanted)

        here = tried[value]
        too_dear_to_leave = here.turns >= TURNS and abs(here.win - wanted) <= here.margin
        if value <= top and (too_dear_to_leave or miss(value) <= 0.6 * max(TOLERANCE, here.margin)):
            return value
        first, last = min(max(value // 2, low), top), min(2 * value, top)
        return min(range(first, last + 1), key=miss)


def _fitted(tried: Mapping[int, FightStatistics]) -> tuple[float, float]:
    """The level and slope of the line through the log of the odds, against that of the value."""
    # Of those that were always won or always lost, only the nearest says where the line runs.
    always = max((value for value, each in tried.items() if each.win == 1), default=0)
    never = min((value for value, each in tried.items() if each.win == 0), default=0)
    points = []
    for value, stats in tried.items():
        if 0 < stats.win < 1 or value in (always, never):
            win = (stats.win * stats.fights + 0.5) / (stats.fights + 1)
            points.append((log(value), log(win / (1 - win)), stats.fights * win * (1 - win)))
    total = sum(weight for *_, weight in points)
    mid_x, mid_y = (sum(each[n] * each[2] for each in points) / total for n in (0, 1))
    fall = sum(weight * (x - mid_x) * (mid_y - y) for x, y, weight in points)
    spread = sum(weight * (x - mid_x) ** 2 for x, _, weight in points)
    slope = max((fall + _TRUST_IN_IT * _USUAL_SLOPE) / (spread + _TRUST_IN_IT), 0.5)
    return mid_y + slope * mid_x, slope
