"""What tuning can change of an encounter, and its proposal in words."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct

from narrator_desk import limits
from narrator_desk.campaign import roster
from narrator_desk.forecast.inputs import Fighter, ForecastInputs, inputs_of
from narrator_desk.forecast.statistics import FightStatistics
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft, scratch
from narrator_desk.model.encounters import Encounter, Side
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.wording import percent, pluralised
from narrator_desk.rules.registry import system_of

TOLERANCE = 0.025
"""How close counts as there, however many fights were played."""
PLAYABLE_ROUNDS = 10

_MOST_HEALTH = 999
_MOST_OF_A_KIND = 60


class Preset(Labelled):
    EASY = "easy", "Easy"
    FAIR = "fair", "Fair"
    DEADLY = "deadly", "Deadly"


WIN_CHANCES = {Preset.EASY: 0.95, Preset.FAIR: 0.75, Preset.DEADLY: 0.4}


class TuneBy(Enum):
    EITHER = auto()
    """By Health, and by number where Health alone would make the fight too long."""
    HEALTH = auto()
    NUMBER = auto()


class Goal(NamedTuple):
    chance: float
    tune_by: TuneBy = TuneBy.EITHER
    longest: int = PLAYABLE_ROUNDS
    """The rounds that a typical fight may take."""


class Setting(NamedTuple):
    health: int
    """That of the present enemies in all."""
    number: int
    """How many there are of the commonest kind."""


class Tuning(Struct, frozen=True):
    """What can be changed of an encounter's enemies."""

    encounter: Id
    enemies: tuple[Fighter, ...]
    counted: tuple[Id, ...]
    """Those of the commonest kind, if any can be copied."""
    low: Setting
    high: Setting

    @property
    def now(self) -> Setting:
        return Setting(sum(each.full for each in self.enemies), len(self.counted))

    def apply(self, draft: Draft, setting: Setting) -> None:
        # A share of a pool is pinned either way, or it would shrink as the number grows.
        same = setting.health == self.now.health
        healths = [e.full for e in self.enemies] if same else _divided(self.enemies, setting.health)
        for enemy, health in zip(self.enemies, healths, strict=True):
            system_of(draft).tactics.set_health(draft, enemy.id, health)
        if (more := setting.number - len(self.counted)) > 0:
            roster.add_to_roster(draft, self.encounter, draft.get(self.counted[0], Creature), more)
        elif more:
            roster.remove_from_roster(draft, self.encounter, self.counted[setting.number :])


class Proposal(Struct, frozen=True):
    tuning: Tuning
    goal: Goal
    setting: Setting
    stats: FightStatistics
    held_back: bool = False
    """Whether a harder fight would have been too long."""
    final: bool = False

    @property
    def reached(self) -> bool:
        return abs(self.stats.win - self.goal.chance) <= max(TOLERANCE, self.stats.margin)

    def edit(self, draft: Draft) -> None:
        self.tuning.apply(draft, self.setting)

    def summary(self, documents: Documents) -> list[str]:
        """What it would change, how the fight would then go, and the book's figure."""
        system, encounter, stats = system_of(documents), self.tuning.encounter, self.stats
        self.edit(after := scratch(documents))
        enemies, round = _npcs(inputs_of(after, encounter)), system.round_word.lower()
        book = [system.tactics.rulebook_health(after, encounter, each.id) for each in enemies]
        why = f", {book[0].label}" if len({term.label for term in book}) == 1 else ""
        total, by_book = sum(each.full for each in enemies), sum(term.amount for term in book)
        result = (
            f"The party would win {stats.estimate(stats.win)} of the time "
            f"(± {stats.margin * 100:.0f}), in about {pluralised(stats.typical_rounds, round)}."
        )
        sums = f"That is {total} {system.health_word} in all, where the book gives {by_book}{why}."
        return [self._change(after, enemies), self._shortfall(round) + result, sums]

    def _shortfall(self, round: str) -> str:
        wanted, longest = percent(self.goal.chance), pluralised(self.goal.longest, round)
        if not self.final:
            return ""
        if self.stats.typical_rounds > self.goal.longest:
            return f"Nothing that was tried is over within {longest}. "
        if self.reached:
            return ""
        if self.held_back:
            return (
                f"To get to {wanted} within {longest}, they must hit harder. This is the nearest. "
            )
        return f"No whole number gets to {wanted}. This is the nearest. "

    def _change(self, after: Documents, enemies: Sequence[Fighter]) -> str:
        tuning, said = self.tuning, []
        if self.setting.number != tuning.now.number:
            kind = _kind(after, tuning.counted[0])
            said.append(f"{self.setting.number} × {kind} (now {tuning.now.number}).")
        if self.setting.health != tuning.now.health:
            before, kinds = {e.id: e.full for e in tuning.enemies}, dict[str, list[Fighter]]()
            for each in (each for each in enemies if each.id in before):
                kinds.setdefault(_kind(after, each.id), []).append(each)
            listed = (
                f"{kind} {_span(e.full for e in alike)} (now {_span(before[e.id] for e in alike)})"
                for kind, alike in kinds.items()
            )
            said.append(f"{system_of(after).health_word}: {', '.join(listed)}.")
        return " ".join(said) or "Leave it as it is."


def tuning_of(inputs: ForecastInputs) -> Tuning:
    index, encounter, enemies = inputs.index(), inputs.encounter, _npcs(inputs)
    kinds = (
        tuple(each.id for each in alike if index.get(each.id, Creature).role is Role.EXTRA)
        for alike in inputs.kinds(Side.ENEMY).values()
    )
    counted = max(kinds, key=len, default=())
    room = limits.CREATURES_IN_ENCOUNTER - len(index.get(encounter, Encounter).roster)
    most = max(min(_MOST_OF_A_KIND, len(counted) + room), len(counted))
    low = Setting(sum(map(_least, enemies)), 1)
    high = Setting(max(sum(each.full for each in enemies), _MOST_HEALTH), most)
    return Tuning(encounter, enemies, counted, low, high)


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
