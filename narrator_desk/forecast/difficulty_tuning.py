"""Searching the enemies' Health, or their number, for the chance that the narrator asks for."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from enum import Enum, auto

from msgspec import Struct

from narrator_desk import limits
from narrator_desk.campaign import roster
from narrator_desk.forecast.inputs import Fighter, ForecastInputs, inputs_of
from narrator_desk.forecast.statistics import FightStatistics
from narrator_desk.forecast.worker_pool import WorkerPool
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft, scratch
from narrator_desk.model.encounters import Encounter, Side
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.wording import percent
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of

FIGHTS = 3000
TOLERANCE = 0.025
"""How close counts as there. With the error of two forecasts, that is still within 5 points."""

_MOST_HEALTH = 999
_MOST_OF_A_KIND = 60


class Preset(Labelled):
    EASY = "easy", "Easy"
    FAIR = "fair", "Fair"
    DEADLY = "deadly", "Deadly"


WIN_CHANCES = {Preset.EASY: 0.95, Preset.FAIR: 0.75, Preset.DEADLY: 0.4}


class TuneBy(Enum):
    HEALTH = auto()
    NUMBER = auto()


class Tuning(Struct, frozen=True):
    """A whole number to search: the enemies' Health in all, or how many there are of one kind."""

    encounter: Id
    tune_by: TuneBy
    enemies: tuple[Fighter, ...]
    counted: tuple[Id, ...]
    """Those of the commonest kind."""
    now: int
    low: int
    high: int

    def apply(self, draft: Draft, value: int) -> None:
        by_health = self.tune_by is TuneBy.HEALTH
        # A share of a pool is pinned either way, or it would shrink as the number grows.
        healths = _divided(self.enemies, value) if by_health else [e.full for e in self.enemies]
        for enemy, health in zip(self.enemies, healths, strict=True):
            system_of(draft).tactics.set_health(draft, enemy.id, health)
        if not by_health and value > self.now:
            pattern = draft.get(self.counted[0], Creature)
            roster.add_to_roster(draft, self.encounter, pattern, value - self.now)
        elif not by_health:
            roster.remove_from_roster(draft, self.encounter, self.counted[value:])


class TuningResult(Struct, frozen=True):
    tuning: Tuning
    value: int
    chance: float
    wanted: float

    @property
    def reached(self) -> bool:
        return abs(self.chance - self.wanted) <= TOLERANCE

    def edit(self, draft: Draft) -> None:
        self.tuning.apply(draft, self.value)

    def summary(self, documents: Documents) -> list[str]:
        """What it would change, the book's figure, and what the party's chance would be."""
        system, encounter = system_of(documents), self.tuning.encounter
        self.edit(after := scratch(documents))
        enemies = _npcs(inputs_of(after, encounter))
        book = [system.tactics.rulebook_health(after, encounter, each.id) for each in enemies]
        why = f", {book[0].label}" if len({term.label for term in book}) == 1 else ""
        total, by_book = sum(each.full for each in enemies), sum(term.amount for term in book)
        result = f"The party would win {percent(self.chance)} of the time."
        if not self.reached:
            result = (
                f"No whole number gets to {percent(self.wanted)}. "
                f"This is the nearest, at {percent(self.chance)}."
            )
        sums = f"That is {total} {system.health_word} in all, where the book gives {by_book}{why}."
        return [self._change(after, enemies), sums, result]

    def _change(self, after: Documents, enemies: Sequence[Fighter]) -> str:
        tuning = self.tuning
        if self.value == tuning.now:
            return "Leave it as it is."
        if tuning.tune_by is TuneBy.NUMBER:
            return f"{self.value} × {_kind(after, tuning.counted[0])} (now {tuning.now})."
        kinds: dict[str, list[tuple[int, int]]] = {}
        for new, old in zip(enemies, tuning.enemies, strict=True):
            kinds.setdefault(_kind(after, new.id), []).append((new.full, old.full))
        listed = (
            f"{kind} {_span(new for new, _ in both)} (now {_span(old for _, old in both)})"
            for kind, both in kinds.items()
        )
        return f"{system_of(after).health_word}: {', '.join(listed)}."


def tuning_of(inputs: ForecastInputs, tune_by: TuneBy) -> Tuning:
    index, encounter, enemies = inputs.index(), inputs.encounter, _npcs(inputs)
    extras = [e.id for e in enemies if index.get(e.id, Creature).role is Role.EXTRA]
    if not (enemies if tune_by is TuneBy.HEALTH else extras):
        raise Refusal("These enemies cannot be changed in that way.")
    if tune_by is TuneBy.HEALTH:
        now, low = sum(each.full for each in enemies), sum(map(_least, enemies))
        return Tuning(encounter, tune_by, enemies, (), now, low, max(now, _MOST_HEALTH))
    ((kind, now),) = Counter(_kind(index, id) for id in extras).most_common(1)
    counted = tuple(id for id in extras if _kind(index, id) == kind)
    room = limits.CREATURES_IN_ENCOUNTER - len(index.get(encounter, Encounter).roster)
    high = max(min(_MOST_OF_A_KIND, now + room), now)
    return Tuning(encounter, tune_by, enemies, counted, now, 1, high)


def tune(
    workers: WorkerPool, inputs: ForecastInputs, tune_by: TuneBy, wanted: float, seed: int
) -> Iterator[int | TuningResult]:
    """The value being tried, again and again, and at last the result."""
    tuning, found = tuning_of(inputs, tune_by), dict[int, FightStatistics]()

    def measure(value: int, fully: bool = False) -> Generator[int, None, None]:
        tuning.apply(draft := scratch(inputs.index()), value)
        tried = inputs_of(draft, inputs.encounter)
        for found[value] in workers.forecast(tried, FIGHTS, seed):
            yield value
            if not fully and abs(found[value].win - wanted) > 1.5 * found[value].margin:
                return

    def miss(value: int) -> float:
        return abs(found[value].win - wanted)

    # The party wins too often at `easy` and too seldom at `hard`. Neither has been tried at first.
    easy, hard, value = tuning.low - 1, tuning.high + 1, tuning.now
    while hard - easy > 1:
        yield from measure(value)
        if found[value].fights == FIGHTS and miss(value) <= 0.8 * TOLERANCE:
            break
        easy, hard = (value, hard) if found[value].win > wanted else (easy, value)
        value = min(2 * easy, tuning.high) if hard > tuning.high else (easy + hard) // 2
    else:
        ends = [each for each in (easy, hard) if each in found]
        while found[value := min(ends, key=miss)].fights < FIGHTS:
            yield from measure(value, fully=True)
    yield TuningResult(tuning, value, found[value].win, wanted)


def _npcs(inputs: ForecastInputs) -> tuple[Fighter, ...]:
    """The enemies who are standing, and whose figures are the narrator's to change."""
    index, standing = inputs.index(), (e for e in inputs.side(Side.ENEMY) if e.health)
    return tuple(e for e in standing if index.get(e.id, Creature).role is not Role.CHARACTER)


def _divided(enemies: Sequence[Fighter], total: int) -> list[int]:
    """Each point goes to whoever is furthest below their proportion."""
    healths = [_least(each) for each in enemies]
    for _ in range(total - sum(healths)):
        healths[min(range(len(healths)), key=lambda n: (healths[n] + 0.5) / enemies[n].full)] += 1
    return healths


def _least(enemy: Fighter) -> int:
    """The maximum at which its wounds leave it standing."""
    return enemy.full - enemy.health + 1


def _kind(documents: Documents, id: Id) -> str:
    return roster.base_name(documents.get(id, Creature))


def _span(figures: Iterable[int]) -> str:
    low, *_, high = 2 * sorted(figures)
    return str(low) if low == high else f"{low} to {high}"
