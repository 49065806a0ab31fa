"""All that is known of a fight, and the order in which fights are spent on knowing more."""

from collections.abc import Iterator, Mapping
from math import hypot

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.forecast.inputs import ForecastInputs
from narrator_desk.forecast.statistics import FightStatistics
from narrator_desk.forecast.variations import variations_of
from narrator_desk.forecast.worker_pool import WorkerPool
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.temperaments import EnemySkill

SEED = 1
FIGHTS = 4000
"""The most that are played of any one kind."""
MARGIN, TURNS = 0.05, 4000
"""Sharp enough, once so many turns have been played."""
ROUGH_MARGIN = 0.12
"""From here a figure is worth acting on."""

_LAST_MARGIN = 0.025
_HEATS = (16, 48, 120)
"""The fights that a variation has had after each heat. The stronger half go on to the next."""
_WEIGHT_OF_A_FALL = 0.25
"""Beside that of a defeat."""


class Forecast(Struct, frozen=True):
    inputs: ForecastInputs
    seed: int = SEED
    by_skill: Mapping[EnemySkill, FightStatistics] = {}
    variations: Mapping[str, FightStatistics] = {}
    """By their words."""
    compared: bool = False
    """Whether all the variations have had their fights."""

    @property
    def skill(self) -> EnemySkill:
        return next(e.enemy_skill for e in self.inputs.documents if isinstance(e, Encounter))

    @property
    def stats(self) -> FightStatistics:
        """Of the fight as the narrator has set it."""
        return self.by_skill[self.skill]

    def win_range(self) -> tuple[float, float]:
        wins = [each.win for each in self.by_skill.values()]
        return min(wins), max(wins)

    def ranked_variations(self) -> list[str]:
        """Those that went furthest in the heats come first, and then the stronger."""
        return sorted(self.variations, key=self._strength, reverse=True)

    def clearly_differs(self, words: str) -> bool:
        """By more than the dice could explain."""
        ours, theirs = self.stats, self.variations[words]
        pairs = (ours.win, theirs.win), (ours.anybody_down, theirs.anybody_down)
        return any(abs(a - b) > hypot(ours.margin_of(a), theirs.margin_of(b)) for a, b in pairs)

    def _strength(self, words: str) -> tuple[int, float]:
        ours, theirs = self.stats, self.variations[words]
        falls = _WEIGHT_OF_A_FALL * abs(theirs.anybody_down - ours.anybody_down)
        return theirs.fights, abs(theirs.win - ours.win) + falls


class Sharpener:
    """Each stage yields the forecast as it grows, and skips whatever that has already."""

    def __init__(self, workers: WorkerPool, forecast: Forecast) -> None:
        self._workers, self.forecast = workers, forecast

    def rough_to_fine(self) -> Iterator[Forecast]:
        """For one who is watching: first a little of everything."""
        yield from self._every_skill(ROUGH_MARGIN, 0)
        yield from self._skill(self.forecast.skill, FIGHTS, MARGIN, 0)
        yield from self._variations(FIGHTS)
        yield from self._every_skill(MARGIN, 0)
        yield from self._every_skill(_LAST_MARGIN, 4 * TURNS)
        yield self.forecast

    def once(self, fights: int | None) -> Iterator[Forecast]:
        """With so many `fights` as it is set, or else enough. The rest never get more."""
        yield from self._skill(
            self.forecast.skill, fights or FIGHTS, 0 if fights else MARGIN, TURNS
        )
        played = self.forecast.stats.fights
        for skill in EnemySkill:
            yield from self._skill(skill, played, MARGIN, TURNS // 2)
        yield from self._variations(played // 4)

    def _every_skill(self, margin: float, turns: int) -> Iterator[Forecast]:
        """The ends of the range get half the fights of the chance itself."""
        yield from self._skill(self.forecast.skill, FIGHTS, margin, turns)
        for skill in EnemySkill:
            yield from self._skill(skill, max(self.forecast.stats.fights // 2, 1), margin, turns)

    def _skill(
        self, skill: EnemySkill, fights: int, margin: float, turns: int
    ) -> Iterator[Forecast]:
        known = self.forecast
        inputs, so_far = known.inputs.with_skill(skill), known.by_skill.get(skill)
        for stats in self._workers.forecast(
            inputs, fights, known.seed, margin, turns, None, so_far
        ):
            self.forecast = replace(known, by_skill={**known.by_skill, skill: stats})
            yield self.forecast

    def _variations(self, most: int) -> Iterator[Forecast]:
        if self.forecast.compared:
            return
        inputs, seed = self.forecast.inputs, self.forecast.seed
        edits = {each.words: each.edit for each in variations_of(inputs, self.forecast.stats)}
        running = list(edits)
        for fights in (each for each in _HEATS if each <= most):
            for words in running:
                known = self.forecast.variations
                for stats in self._workers.forecast(
                    inputs, fights, seed, change=edits[words], so_far=known.get(words)
                ):
                    self.forecast = replace(self.forecast, variations={**known, words: stats})
                    yield self.forecast
            ranked = [each for each in self.forecast.ranked_variations() if each in running]
            running = ranked[: (len(ranked) + 1) // 2]
        self.forecast = replace(self.forecast, compared=True)
        yield self.forecast
