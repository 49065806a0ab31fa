"""What many fights came to. It holds only counts, so the order of adding never matters."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from itertools import accumulate
from math import ceil, sqrt

from narrator_desk.forecast.inputs import SIDES, ForecastInputs
from narrator_desk.forecast.simulated_fight import Ending, SimulatedFight
from narrator_desk.grid.tiles import Tile
from narrator_desk.model.documents import Id
from narrator_desk.model.encounters import Side
from narrator_desk.model.wording import percent
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.tactics import HealthEvent
from narrator_desk.tactics.profiles import profiles_for

FightResult = tuple[Ending, int, int]
"""Worst first: how it ended, the party's lead in Health, and its rounds."""

_Z = 1.96
"""Standard errors either side that hold the truth 19 times in 20."""
FINEST_MARGIN = 0.015


@dataclass
class FightStatistics:
    turns: int = 0
    examples: dict[FightResult, int] = field(default_factory=dict)
    """The first fight that came to each result."""
    results: Counter[FightResult] = field(default_factory=Counter)
    falls: Counter[Id] = field(default_factory=Counter)
    """The fights in which each creature went down. So for `deaths` and `flights`."""
    deaths: Counter[Id] = field(default_factory=Counter)
    flights: Counter[Id] = field(default_factory=Counter)
    losses: Counter[tuple[Side, bool]] = field(default_factory=Counter)
    """The fights in which anybody of a side went down or, under True, died."""
    fall_tiles: Counter[tuple[Id, Tile]] = field(default_factory=Counter)
    """Where each first went down."""
    used: Counter[tuple[Id, str]] = field(default_factory=Counter)
    """The fights in which a creature used the weapon, ability or Reaction of that name."""
    health: Counter[Id] = field(default_factory=Counter)
    spent: Counter[Id] = field(default_factory=Counter)
    dealt: Counter[Id | None] = field(default_factory=Counter)
    """Under `None` is damage that nobody dealt, such as that of a condition."""
    ongoing: Counter[tuple[Side, int, int]] = field(default_factory=Counter)
    """A side's Health after so many rounds, in fights that went on."""
    ended: Counter[tuple[Side, int, int]] = field(default_factory=Counter)
    """The same, in fights that ended then."""

    def __add__(self, other: "FightStatistics") -> "FightStatistics":
        whole = FightStatistics(self.turns + other.turns, other.examples | self.examples)
        for name in (each.name for each in fields(self)[2:]):
            getattr(whole, name).update(getattr(self, name))
            getattr(whole, name).update(getattr(other, name))
        return whole

    @property
    def fights(self) -> int:
        return self.results.total()

    def share(self, ending: Ending) -> float:
        return sum(n for result, n in self.results.items() if result[0] is ending) / self.fights

    @property
    def win(self) -> float:
        return self.share(Ending.VICTORY)

    @property
    def margin(self) -> float:
        return self.margin_of(self.win)

    @property
    def anybody_down(self) -> float:
        """The share of fights in which one of the party went down."""
        return self.losses[Side.PARTY, False] / self.fights

    @property
    def anybody_dead(self) -> float:
        return self.losses[Side.PARTY, True] / self.fights

    @property
    def typical_rounds(self) -> int:
        return self.rounds(0.5)[0]

    def margin_of(self, share: float) -> float:
        """To the further end of Wilson's interval, which stays honest near 0 and 1."""
        extra = _Z**2 / self.fights
        middle = (share + extra / 2) / (1 + extra)
        half = sqrt(extra * share * (1 - share) + extra**2 / 4) / (1 + extra)
        return abs(middle - share) + half

    def estimate(self, share: float) -> str:
        """What happened in every fight is still not certain, and less so if they were few."""
        if share in (0, 1):
            doubt = min(ceil(100 / self.fights), 50)
            return f">{100 - doubt}%" if share else f"<{doubt}%"
        return percent(share)

    def is_within(self, margin: float, turns: int = 0) -> bool:
        """Until so many `turns` are played only the finest will do, so short fights get sharper."""
        wanted = margin if self.turns >= turns else min(margin, FINEST_MARGIN)
        return self.fights > 0 and self.margin <= wanted

    def rounds(self, *shares: float) -> list[int]:
        lengths = Counter[int]()
        for (_, _, rounds), count in self.results.items():
            lengths[rounds] += count
        return _quantiles(lengths, shares)

    def example(self, share: float) -> int:
        """The number of a fight that went better for the party than this share of them."""
        ranked = sorted(self.results)
        (place,) = _quantiles(Counter({n: self.results[r] for n, r in enumerate(ranked)}), [share])
        return self.examples[ranked[place]]

    def bands(self, side: Side, rounds: int, shares: Sequence[float]) -> list[list[int]]:
        """Quantiles of a side's Health after each round. A fight that is over stays as it ended."""
        going, ended = _by_round(self.ongoing, side), _by_round(self.ended, side)
        over, bands = Counter[int](), []
        for round in range(rounds + 1):
            over.update(ended.get(round))
            bands.append(_quantiles(over + going.get(round, Counter()), shares))
        return bands

    def add_fight(self, simulated: SimulatedFight, inputs: ForecastInputs) -> None:
        tactics = system_of(simulated.draft).tactics
        party, enemy = simulated.health_by_round[-1]
        result = simulated.ending, party - enemy, simulated.rounds
        self.turns += simulated.turns
        self.results[result] += 1
        self.examples.setdefault(result, simulated.number)
        sides = {each.id: each.side for each in inputs.fighters}
        falls = [each for each in simulated.falls if each.creature in sides]
        first = {each.creature: each.tile for each in reversed(falls)}
        dead = [each.creature for each in falls if each.died]
        self.falls.update(first.keys())
        self.fall_tiles.update(first.items())
        self.deaths.update(dead)
        self.flights.update(id for id in simulated.fled() if id in sides)
        self.losses.update(
            {(sides[id], False) for id in first} | {(sides[id], True) for id in dead}
        )
        self.used.update(each for each in simulated.used if each[0] in sides)
        for each in (each for each in inputs.fighters if simulated.draft.lookup(each.id)):
            self.health[each.id] += tactics.health(simulated.draft, each.id)
            self.spent[each.id] += tactics.resource_spent(simulated.draft, each.id) - each.spent
        for event in simulated.events:
            if isinstance(event, HealthEvent):
                self.dealt[event.source] += max(event.before - event.after, 0)
        for round, totals in enumerate(simulated.health_by_round):
            counts = self.ended if round == simulated.rounds else self.ongoing
            for side, total in zip(SIDES, totals, strict=True):
                counts[side, round, total] += 1


def simulate(inputs: ForecastInputs, seed: int, numbers: Iterable[int]) -> FightStatistics:
    stats, index = FightStatistics(), inputs.index()
    profiles = profiles_for(index)
    for number in numbers:
        stats.add_fight(SimulatedFight(inputs, index, seed, number, profiles), inputs)
    return stats


def _by_round(counts: Counter[tuple[Side, int, int]], side: Side) -> dict[int, Counter[int]]:
    found: dict[int, Counter[int]] = {}
    for (whose, round, health), count in counts.items():
        if whose is side:
            found.setdefault(round, Counter())[health] = count
    return found


def _quantiles(counts: Counter[int], shares: Sequence[float]) -> list[int]:
    values = sorted(counts)
    below = list(accumulate(counts[value] for value in values))
    return [values[bisect_left(below, share * below[-1])] for share in shares]
