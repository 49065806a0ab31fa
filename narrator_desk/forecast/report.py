"""A forecast in words and figures, for the window and the terminal alike."""

from msgspec import Struct

from narrator_desk.forecast.inputs import SIDES, Fighter, ForecastInputs
from narrator_desk.forecast.simulated_fight import STALEMATE_ROUNDS, Ending
from narrator_desk.forecast.statistics import FightStatistics
from narrator_desk.model.encounters import Side, running_fight
from narrator_desk.model.wording import percent, pluralised, short_list
from narrator_desk.rules.registry import system_of

FIGHTS = 4000
"""Enough for a margin of about a point and a half at its widest."""
SEED = 1
TYPICAL, BAD = 0.5, 0.05
"""The share of fights that go worse."""

_NOTABLE = 0.25


class ReportRow(Struct, frozen=True):
    """A row of the table, whose figures are the means of a fight."""

    name: str
    side: Side | None
    cells: tuple[str, ...]


class Report:
    def __init__(self, inputs: ForecastInputs, stats: FightStatistics) -> None:
        self.inputs, self.stats = inputs, stats
        index = inputs.index()
        self._system, self._under_way = system_of(index), running_fight(index) is not None
        self._round = self._system.round_word.lower()

    def chance(self) -> str:
        return _estimate(self.stats.win)

    def margin(self) -> str:
        return f"± {self.stats.margin * 100:.1f} over {self.stats.fights:,} fights"

    def sentence(self) -> str:
        stats = self.stats
        stalemate = stats.share(Ending.STALEMATE)
        if stalemate >= 0.5:
            return f"A stalemate in {_estimate(stalemate)} of fights: neither side can finish it."
        (rounds,) = stats.rounds(TYPICAL)
        length = pluralised(rounds, f"more {self._round}" if self._under_way else self._round)
        said = f"The party wins {self.chance()} of the time, in about {length}"
        weakest = max(self.inputs.side(Side.PARTY), key=lambda each: stats.falls[each.id])
        if (falls := stats.falls[weakest.id] / stats.fights) >= _NOTABLE:
            said += f", and {weakest.name} is the likeliest to go down ({_estimate(falls)})"
        elif (anybody := stats.losses[Side.PARTY, False] / stats.fights) >= _NOTABLE:
            said += f", and somebody goes down in {_estimate(anybody)}"
        else:
            said += ", and nobody is likely to go down"
        return said + (f"; {_estimate(stalemate)} end in a stalemate." if stalemate else ".")

    def length(self) -> str:
        short, long = self.stats.rounds(0.1, 0.9)
        span = pluralised(long, self._round)
        return f"4 fights in 5 last {span if short == long else f'{short} to {span}'}"

    def headings(self) -> tuple[str, ...]:
        health, spent = self._system.health_word, self._system.tactics.resource_name
        return "Goes down", f"{health} left", f"{spent} spent", "Deals"

    def lines(self) -> list[ReportRow]:
        lines = [self._line(each) for side in SIDES for each in self.inputs.side(side)]
        if unowned := self.stats.dealt[None]:
            lines.append(ReportRow("Lasting harm", None, ("", "", "", self._mean(unowned))))
        return lines

    def _line(self, fighter: Fighter) -> ReportRow:
        stats, id = self.stats, fighter.id
        cells = (
            _estimate(stats.falls[id] / stats.fights) if fighter.health else "is down",
            f"{self._mean(stats.health[id])} / {fighter.full}",
            self._mean(stats.spent[id]) if stats.spent[id] else "–",
            self._mean(stats.dealt[id]),
        )
        return ReportRow(fighter.name, fighter.side, cells)

    def _mean(self, total: int) -> str:
        return f"{total / self.stats.fights:.1f}"


def assumptions(inputs: ForecastInputs) -> list[str]:
    """How the fights are played."""
    system = system_of(inputs.index())
    where = (
        "Everyone starts where they stand on the map, or else at the way into the enemies’ room."
    )
    if inputs.apart:
        where = (
            f"With no map, the sides start {pluralised(inputs.apart, 'tile')} apart in the open."
        )
    return [
        where,
        "Each creature does what promises the most, from the best place that it can get to. It "
        "opens doors that are not locked, takes every Reaction, and saves nothing for a later "
        "fight. Neutral creatures stand by.",
        *system.tactics.description,
        "A side is beaten when all of it is down or has fled. It is a stalemate when nobody can "
        "get at anybody, or when neither side has fallen to a new low for "
        f"{pluralised(STALEMATE_ROUNDS, system.round_word.lower())}.",
    ]


def unused_abilities(inputs: ForecastInputs, stats: FightStatistics) -> dict[str, list[str]]:
    """Each ability that was used in none of the fights, and who has it."""
    index, found = inputs.index(), dict[str, list[str]]()
    for fighter in inputs.fighters:
        for ability in system_of(index).tactics.abilities(index, fighter.id):
            if not stats.used[fighter.id, ability]:
                found.setdefault(ability, []).append(fighter.name)
    return found


def unused_by_owner(inputs: ForecastInputs, stats: FightStatistics) -> list[str]:
    """The same by who has them, such as `Fly, Screech (Bat 1, Bat 2)`."""
    shared: dict[str, list[str]] = {}
    for ability, names in unused_abilities(inputs, stats).items():
        shared.setdefault(short_list(names, 3), []).append(ability)
    return [f"{', '.join(abilities)} ({owners})" for owners, abilities in shared.items()]


def _estimate(share: float) -> str:
    """What happened in every fight that was played is still not certain."""
    return percent(min(max(share, 1e-9), 1 - 1e-9))
