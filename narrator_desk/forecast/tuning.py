"""Searching the enemies' Health, or their number, for the chance that the narrator asks for."""

from collections import Counter
from collections.abc import Generator, Iterator
from enum import Enum, auto

from msgspec import Struct

from narrator_desk import limits
from narrator_desk.campaign import roster
from narrator_desk.forecast.crew import Crew
from narrator_desk.forecast.record import Record
from narrator_desk.forecast.situation import Fighter, Situation, scratch, situation_of
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Side
from narrator_desk.model.figures import percent
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of

AIMS = {"Easy": 0.95, "Fair": 0.75, "Deadly": 0.4}
FIGHTS = 3000
NEAR = 0.025
"""How close counts as there. With the error of two forecasts, that is still within 5 points."""

_MOST_HEALTH = 9999
_MOST_OF_A_KIND = 60


class Lever(Enum):
    HEALTH = auto()
    NUMBER = auto()


class Tuning(Struct, frozen=True):
    """An edit. The Health of the other enemies keeps its proportion to that of the first."""

    encounter: Id
    lever: Lever
    enemies: tuple[Fighter, ...]
    """Those whom it is about: the strongest first, or all of the commonest kind."""
    others: tuple[Fighter, ...]
    now: int
    low: int
    high: int

    def apply(self, draft: Draft, value: int) -> None:
        tactics, first = system_of(draft).tactics, self.enemies[0]
        if self.lever is Lever.HEALTH:
            for each in self.enemies:
                scaled = round(each.full * value / first.full)
                tactics.set_health(draft, each.id, max(scaled, each.full - each.health + 1))
            return
        # Health that is a share of a pool would otherwise shrink as the number grows.
        for each in (*self.enemies, *self.others):
            tactics.set_health(draft, each.id, each.full)
        if value > self.now:
            roster.enlist(draft, self.encounter, draft.get(first.id, Creature), value - self.now)
        else:
            roster.dismiss(draft, self.encounter, [each.id for each in self.enemies[value:]])


class Proposal(Struct, frozen=True):
    tuning: Tuning
    value: int
    chance: float
    wanted: float

    @property
    def reached(self) -> bool:
        return abs(self.chance - self.wanted) <= NEAR

    def edit(self, draft: Draft) -> None:
        self.tuning.apply(draft, self.value)

    def told(self, documents: Documents) -> list[str]:
        """What it would change, the book's figure, and what the party's chance would be."""
        system, tuning, after = system_of(documents), self.tuning, scratch(documents)
        self.edit(after)
        first, word = tuning.enemies[0], system.health_word
        kind = roster.kind(documents.get(first.id, Creature))
        if tuning.lever is Lever.NUMBER:
            change = f"{self.value} × {kind} (now {tuning.now}), each of {word} {first.full}."
        else:
            alone = all(each.full == first.full for each in tuning.enemies)
            whom = "every enemy" if alone and len(tuning.enemies) > 1 else kind
            rest = "" if alone else ", and the others in proportion"
            change = f"{word} {self.value} for {whom} (now {tuning.now}){rest}."
        if self.value == tuning.now:
            change = "Leave it as it is."
        book = system.tactics.book_health(after, tuning.encounter, first.id)
        result = f"The party would win {percent(self.chance)} of the time."
        if not self.reached:
            result = (
                f"No whole number gets to {percent(self.wanted)}. "
                f"This is the nearest, at {percent(self.chance)}."
            )
        return [change, f"The book gives {kind} {word} {book.amount}, {book.label}.", result]


def tuning_of(situation: Situation, lever: Lever) -> Tuning:
    shelf = situation.shelf()
    roles = {each.id: shelf.get(each.id, Creature) for each in situation.side(Side.ENEMY)}
    standing = (each for each in situation.side(Side.ENEMY) if each.health)
    npcs = [each for each in standing if roles[each.id].role is not Role.CHARACTER]
    extras = {e.id: roster.kind(roles[e.id]) for e in npcs if roles[e.id].role is Role.EXTRA}
    if not (npcs if lever is Lever.HEALTH else extras):
        raise Refusal("These enemies cannot be changed in that way.")
    if lever is Lever.HEALTH:
        ranked = tuple(sorted(npcs, key=lambda each: -each.full))
        now, wounds = ranked[0].full, ranked[0].full - ranked[0].health
        return Tuning(
            situation.encounter, lever, ranked, (), now, wounds + 1, max(_MOST_HEALTH, now)
        )
    ((kind, now),) = Counter(extras.values()).most_common(1)
    alike = tuple(each for each in npcs if extras.get(each.id) == kind)
    others = tuple(each for each in npcs if each not in alike)
    room = limits.CREATURES_IN_ENCOUNTER - len(shelf.get(situation.encounter, Encounter).roster)
    high = max(min(_MOST_OF_A_KIND, now + room), now)
    return Tuning(situation.encounter, lever, alike, others, now, 1, high)


def tune(
    crew: Crew, situation: Situation, lever: Lever, wanted: float, seed: int
) -> Iterator[int | Proposal]:
    """The value being tried, again and again, and at last a proposal."""
    tuning, found = tuning_of(situation, lever), dict[int, Record]()

    def measure(value: int, fully: bool = False) -> Generator[int, None, None]:
        tuning.apply(draft := scratch(situation.shelf()), value)
        tried = situation_of(draft, situation.encounter, situation.focus)
        for found[value] in crew.forecast(tried, FIGHTS, seed):
            yield value
            if not fully and abs(found[value].win - wanted) > 1.5 * found[value].margin:
                return

    def miss(value: int) -> float:
        return abs(found[value].win - wanted)

    # The party wins too often at `easy` and too seldom at `hard`. Neither has been tried at first.
    easy, hard, value = tuning.low - 1, tuning.high + 1, tuning.now
    while hard - easy > 1:
        yield from measure(value)
        if found[value].fights == FIGHTS and miss(value) <= NEAR / 2:
            break
        easy, hard = (value, hard) if found[value].win > wanted else (easy, value)
        value = min(2 * easy, tuning.high) if hard > tuning.high else (easy + hard) // 2
    else:
        ends = [each for each in (easy, hard) if each in found]
        while found[value := min(ends, key=miss)].fights < FIGHTS:
            yield from measure(value, fully=True)
    yield Proposal(tuning, value, found[value].win, wanted)
