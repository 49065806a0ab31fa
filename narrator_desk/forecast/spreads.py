"""The exact chance of each total of a check, or of an attack's damage."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.dice.rolling import seeded
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft, Edit, scratch
from narrator_desk.model.encounters import on_table
from narrator_desk.model.questions import (
    Answer,
    Answers,
    Bar,
    Dice,
    Interview,
    Question,
    Unanswered,
)
from narrator_desk.rules.enumeration import enumerated
from narrator_desk.rules.foresight import Blow
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import Deed


class Spread(Struct, frozen=True):
    bars: Sequence[Bar]
    """From the lowest total."""

    @property
    def mean(self) -> float:
        return sum(bar.total * bar.chance for bar in self.bars)

    @property
    def success(self) -> float:
        return sum(bar.success for bar in self.bars)

    @property
    def critical(self) -> float:
        return sum(bar.critical for bar in self.bars)

    def at_least(self, total: int) -> float:
        return sum(bar.chance for bar in self.bars if bar.total >= total)

    def exactly(self, total: int) -> float:
        return sum(bar.chance for bar in self.bars if bar.total == total)


def of_check(documents: Documents, actor: Id, given: Mapping[str, Answer] = {}) -> Spread:
    """One that needs no roll has no bars."""
    edit = system_of(documents).deeds.check([actor]).edit
    wagers = (q.wager for q in asked(documents, edit, given) if isinstance(q, Dice) and q.wager)
    return Spread(next((wager.bars() for wager in wagers), ()))


def of_attack(
    documents: Documents, edit: Edit, actor: Id, target: Id, given: Mapping[str, Answer] = {}
) -> Spread:
    """The damage that gets through. A miss is 0."""
    odds, page = system_of(documents).odds, _off_the_map(documents)

    def attack(answers: Answers) -> Blow:
        edit(draft := Draft(page, answers))
        return odds.blow(draft, target)

    blows: dict[int, list[tuple[Blow, float]]] = defaultdict(list)
    for blow, chance in enumerated(attack, given, partial(odds.alike, page, actor)).items():
        blows[blow.damage].append((blow, chance))
    return Spread([_bar(damage, blows[damage]) for damage in sorted(blows)])


def attacks(documents: Documents, actor: Id, target: Id) -> list[Deed]:
    system = system_of(documents)
    keys = system.odds.attacks(documents, actor)
    return [deed for deed in system.deeds.offered(documents, actor, [target]) if deed.key in keys]


def asked(documents: Documents, edit: Edit, given: Mapping[str, Answer]) -> list[Question]:
    """What an edit wants to know, as far as its first dice."""
    interview = Interview(seeded(0), given)
    with suppress(Unanswered):
        edit(Draft(_off_the_map(documents), interview))
    return interview.asked


def _bar(damage: int, blows: Sequence[tuple[Blow, float]]) -> Bar:
    return Bar(
        damage,
        chance=sum(chance for _, chance in blows),
        success=sum(chance for blow, chance in blows if blow.hit),
        critical=sum(chance for blow, chance in blows if blow.critical),
    )


def _off_the_map(documents: Documents) -> Documents:
    """Range, cover and light are then the narrator's to say."""
    page = scratch(documents)
    if fight := on_table(documents):
        page.put(replace(fight, tokens=()))
    return page
