"""A forecast in words and figures, for the window and the terminal alike."""

from collections import Counter

from msgspec import Struct

from narrator_desk.forecast.inputs import SIDES, Fighter, ForecastInputs
from narrator_desk.forecast.sharpening import Forecast
from narrator_desk.forecast.simulated_fight import STALEMATE_ROUNDS, Ending, Frame
from narrator_desk.forecast.statistics import FightStatistics
from narrator_desk.model.encounters import Side, running_fight
from narrator_desk.model.events import Emphasis
from narrator_desk.model.temperaments import EnemySkill
from narrator_desk.model.wording import pluralised, short_list
from narrator_desk.rules.registry import system_of

TYPICAL, BAD = 0.5, 0.05
"""The share of fights that go worse."""
EXAMPLES = {"typical": TYPICAL, "bad": BAD}
WHAT_MATTERS = "What matters most"


class ReportRow(Struct, frozen=True):
    """A row of the table, whose figures are the means of a fight."""

    name: str
    side: Side | None
    cells: tuple[str, ...]


class Report:
    def __init__(self, forecast: Forecast) -> None:
        self.forecast, self.inputs, self.stats = forecast, forecast.inputs, forecast.stats
        index = self.inputs.index()
        self._system, self._under_way = system_of(index), running_fight(index) is not None
        self._round = self._system.round_word.lower()

    def chance(self) -> str:
        """From the worst to the best of the enemies' skills that have been played."""
        low, high = map(self.stats.estimate, self.forecast.win_range())
        return low if low == high else f"{low} to {high}"

    def margin(self) -> str:
        return f"± {self.stats.margin * 100:.1f} over {self.stats.fights:,} fights"

    def sentence(self) -> str:
        stats = self.stats
        if (stalemate := stats.share(Ending.STALEMATE)) >= 0.5:
            return f"A stalemate in {stats.estimate(stalemate)} of fights: {self._why_stalemate()}."
        length = f"more {self._round}" if self._under_way else self._round
        rounds = pluralised(stats.typical_rounds, length)
        return f"The party wins {_chance(stats)} of the time, in about {rounds}."

    def findings(self) -> dict[str, str]:
        """Under their headings. One with nothing to say is empty."""
        return {
            "Stalemate": self._stalemate(),
            "The party’s chance": self._skills(),
            "Danger": self._danger(),
            "Length": self._length(),
            WHAT_MATTERS: self._what_matters(),
        }

    def variation_headings(self) -> tuple[str, ...]:
        return "Party wins", "Somebody down", f"{self._system.round_word}s"

    def variations(self) -> list[ReportRow]:
        """After the fight as it is."""
        tried = {e: self.forecast.variations[e] for e in self.forecast.ranked_variations()}
        rows = []
        for words, stats in {"As it is": self.stats, **tried}.items():
            cells = (
                _with_margin(stats),
                stats.estimate(stats.anybody_down),
                str(stats.typical_rounds),
            )
            rows.append(ReportRow(words, None, cells))
        return rows

    def _skills(self) -> str:
        played = self.forecast.by_skill
        lines = (f"{e.label} enemies: {_with_margin(played[e])}" for e in EnemySkill if e in played)
        return "\n".join(lines)

    def _danger(self) -> str:
        stats = self.stats
        if not stats.anybody_down:
            return f"Nobody in the party went down in {pluralised(stats.fights, 'fight')}."
        weakest = max(self.inputs.side(Side.PARTY), key=lambda each: stats.falls[each.id])
        said = f"Somebody goes down in {stats.estimate(stats.anybody_down)} of fights"
        said += f", most often {weakest.name} ({self._falls(weakest)}). "
        return said + self._deaths()

    def _deaths(self) -> str:
        """Ruthless enemies strike the fallen, so theirs may be quite another figure."""
        ours, worst = self.stats, self.forecast.by_skill.get(EnemySkill.RUTHLESS, self.stats)
        said = "Nobody died before the fight was decided."
        if ours.anybody_dead:
            said = f"Somebody dies in {ours.estimate(ours.anybody_dead)}."
        if worst.anybody_dead > ours.anybody_dead:
            said += f" Ruthless enemies kill somebody in {worst.estimate(worst.anybody_dead)}."
        return said

    def _length(self) -> str:
        if self.stats.share(Ending.STALEMATE) >= 0.5:
            return ""
        short, long = self.stats.rounds(0.1, 0.9)
        span = pluralised(long, self._round)
        return f"4 fights in 5 last {span if short == long else f'{short} to {span}'}."

    def _stalemate(self) -> str:
        if not 0 < (share := self.stats.share(Ending.STALEMATE)) < 0.5:
            return ""
        return f"In {self.stats.estimate(share)} of fights {self._why_stalemate()}."

    def _why_stalemate(self) -> str:
        lengths = Counter[bool]()
        for (ending, _, rounds), count in self.stats.results.items():
            lengths[rounds < STALEMATE_ROUNDS] += count if ending is Ending.STALEMATE else 0
        if lengths[True] >= lengths[False]:
            return "neither side can reach or hurt the other"
        return "neither side can wear the other down"

    def _what_matters(self) -> str:
        forecast, now = self.forecast, self.stats
        if not (forecast.compared and forecast.variations):
            return ""
        if not forecast.clearly_differs(words := forecast.ranked_variations()[0]):
            return "No one change that was tried makes a clear difference."
        then = forecast.variations[words]
        down = f"somebody goes down in {then.estimate(then.anybody_down)}"
        if then.win == now.win:
            return f"{words}, {down} of fights."
        return f"{words}, the party wins {_chance(then)} of the time, and {down}."

    def _falls(self, fighter: Fighter) -> str:
        return self.stats.estimate(self.stats.falls[fighter.id] / self.stats.fights)

    def headings(self) -> tuple[str, ...]:
        health, spent = self._system.health_word, self._system.tactics.resource_name
        return "Goes down", "Dies", f"{health} left", f"{spent} spent", "Deals"

    def lines(self) -> list[ReportRow]:
        lines = [self._line(each) for side in SIDES for each in self.inputs.side(side)]
        if unowned := self.stats.dealt[None]:
            lines.append(ReportRow("Lasting harm", None, ("", "", "", "", self._mean(unowned))))
        return lines

    def _line(self, fighter: Fighter) -> ReportRow:
        stats, id = self.stats, fighter.id
        cells = (
            self._falls(fighter) if fighter.health else "is down",
            stats.estimate(stats.deaths[id] / stats.fights) if stats.deaths[id] else "–",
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


def told(frame: Frame) -> list[str]:
    """Whose turn it is can be told from what they do."""
    return [each.line() for each in frame.events if each.emphasis is not Emphasis.QUIET]


def _chance(stats: FightStatistics) -> str:
    return stats.estimate(stats.win)


def _with_margin(stats: FightStatistics) -> str:
    if stats.win in (0, 1):
        return f"{'all' if stats.win else 'none'} of {stats.fights:,} won"
    return f"{_chance(stats)} ± {stats.margin * 100:.0f}"
