"""What an option does, found by making its real edit on a pair who stand alone in the open."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from narrator_desk.grid.area_templates import Template
from narrator_desk.grid.tiles import Box
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document, DocumentIndex, Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Healing, status_key
from narrator_desk.model.encounters import Member, Side, Stage, Token
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.places import Occupants, occupants_id
from narrator_desk.model.questions import RollTarget
from narrator_desk.model.rule_language.rules import Rule, Summon, WithRules, walk
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.tactics import HealthEvent, Hindrance, Option
from narrator_desk.tactics.answers import LoadedDice, answering
from narrator_desk.tactics.status_worth import worth_of

_UNKNOWN_ODDS = 0.5, 0.35, 0.15
"""Of a low, a high and the highest throw."""
_CORNER = 8


class Mark(NamedTuple):
    """A status that is gained or, with the opposite worth, lost."""

    key: str
    turns: float
    health: float
    gained: bool


class Effect(NamedTuple):
    """What comes of one fall of the dice."""

    damage: float = 0
    healing: float = 0
    shield: float = 0
    marks: tuple[Mark, ...] = ()
    own_health: float = 0
    own_marks: tuple[Mark, ...] = ()
    summoned: tuple[Creature, ...] = ()
    sapped: int = 0
    """The Health that a status takes away for a while, which counts only if it is all."""
    drained: int = 0
    """What it takes of the Mana or the uses of its own side, beyond its price."""


NOTHING = Effect()
Rating = tuple[float, Sequence[float], float]
"""The worth of using an option, that of each of its effects, and its cost."""


class Trial:
    """Of one option on one kind of target."""

    def __init__(self, stage: "TrialStage", option: Option) -> None:
        self._stage, self._roll = stage, None
        self._odds: dict[Hindrance | None, Sequence[float]] = {}
        effect, dice = stage.play(option, luck=1)
        self.effects: Sequence[Effect] = (effect,)
        """If the roll fails, succeeds and is critical. With no roll there is only one."""
        self._odds[None] = (1,)
        if dice.throws:
            self._roll = dice.first
            odds = self._odds[None] = _odds_of(dice.first) if dice.first else _UNKNOWN_ODDS
            best = stage.play(option, luck=2)[0] if odds[2] else effect
            self.effects = stage.play(option, luck=0)[0], effect, best
        alone = all(e == Effect(e.damage, marks=e.marks, sapped=e.sapped) for e in self.effects)
        self.is_plain = alone and option.attacks == option.rounds == 1
        """Whether it does nothing but harm its one target, now."""
        self.ratings: dict[Hashable, Rating] = {}

    def odds(self, hindrance: Hindrance | None = None) -> Sequence[float]:
        """Of each effect."""
        if hindrance not in self._odds:
            documents, pair = self._stage.documents, self._stage.pair
            if self._roll and hindrance:
                roll = system_of(documents).tactics.hindered(documents, pair, self._roll, hindrance)
                self._odds[hindrance] = _odds_of(roll)
            else:
                self._odds[hindrance] = self._odds[None]
        return self._odds[hindrance]

    def chance(self, hindrance: Hindrance | None = None) -> float | None:
        """That the roll goes its user's way, whoever makes it. None if there is none."""
        if not self._roll:
            return None
        fails, (failed, passed, _) = self.odds(hindrance)[0], self.effects
        resisted = (failed.damage, len(failed.marks)) > (passed.damage, len(passed.marks))
        return fails if resisted else 1 - fails

    @cached_property
    def damage(self) -> float:
        """On average, with what lingers."""
        return sum(
            chance * (each.damage - sum(min(mark.health, 0) for mark in each.marks))
            for chance, each in zip(self.odds(), self.effects, strict=True)
        )


class TrialStage:
    """A fight with no turns, so that nothing is short of actions. The two may be one."""

    def __init__(
        self, lore: Sequence[Document], user: Creature, target: Creature, foe: bool, apart: int
    ) -> None:
        system, map = system_of(DocumentIndex(lore[:1])), _open_ground()
        self.pair = user.id, target.id
        spots = {target.id: _CORNER + user.footprint[0] + apart - 1, user.id: _CORNER}
        sides = {target.id: Side.ENEMY if foe else Side.PARTY, user.id: Side.PARTY}
        self._allied = [id for id, side in sides.items() if side is Side.PARTY]
        fight = replace(
            system.turns.new_encounter(""),
            id="trial",
            stage=Stage.RUNNING,
            round=1,
            map=map.id,
            roster=tuple(Member(id, side) for id, side in sides.items()),
        )
        tokens = tuple(Token(id, map.id, x, _CORNER, encounter=fight.id) for id, x in spots.items())
        self._boxes = [Box(spots[each.id], _CORNER, *each.footprint) for each in (user, target)]
        self.documents = DocumentIndex(
            (
                replace(lore[0], encounter=fight.id),
                *lore[1:],
                *(map, fight, user, target),
                Occupants(id=occupants_id(map.id), map=map.id, tokens=tokens),
            )
        )

    def play(self, option: Option, luck: int) -> tuple[Effect, LoadedDice]:
        """What breaks a rule comes to nothing."""
        (user, target), dice = self.pair, LoadedDice(luck)
        draft, area = Draft(self.documents, dice), area_of(option, *self._boxes)
        try:
            answering(draft, option.given, lambda d: use(d, option, user, (target,), area))
        except Refusal:
            return NOTHING, dice
        return NOTHING if draft.flags else self._effect(draft, option), dice

    def _effect(self, draft: Draft, option: Option) -> Effect:
        user, target = self.pair
        lost, healed = defaultdict[Id, int](int), defaultdict[Id, int](int)
        for event in draft.events:
            if isinstance(event, HealthEvent):
                if isinstance(event.outcome, Healing):
                    healed[event.who.id] += event.outcome.amount
                else:
                    lost[event.who.id] += event.damage_taken()
        new = (each for id, each in draft.changed.items() if not self.documents.lookup(id))
        effect = Effect(
            lost[target],
            healed[target],
            self._shield(draft, target),
            tuple(self._marks(draft, target)),
            summoned=tuple(each for each in new if isinstance(each, Creature)),
            sapped=self._sapped(draft, target) if not lost[target] else 0,
            drained=max(sum(self._spent(draft, id) for id in self._allied) - option.price, 0),
        )
        if user == target:
            return effect
        own = healed[user] - lost[user] + self._shield(draft, user)
        return effect._replace(own_health=own, own_marks=tuple(self._marks(draft, user)))

    def _sapped(self, draft: Draft, id: Id) -> int:
        health = system_of(draft).tactics.health
        return (
            max(health(self.documents, id) - health(draft, id), 0) if draft.changed.get(id) else 0
        )

    def _spent(self, draft: Draft, id: Id) -> int:
        spent = system_of(draft).tactics.resource_spent
        return spent(draft, id) - spent(self.documents, id) if draft.changed.get(id) else 0

    def _shield(self, draft: Draft, id: Id) -> int:
        shield = system_of(draft).tactics.shield
        return (
            max(shield(draft, id) - shield(self.documents, id), 0) if draft.changed.get(id) else 0
        )

    def _marks(self, draft: Draft, id: Id) -> Iterator[Mark]:
        before, now = self.documents.get(id, Creature).statuses, draft.find(id, Creature)
        if not now or now.statuses == before or not system_of(draft).tactics.health(draft, id):
            return
        for statuses, others, sign in (now.statuses, before, 1), (before, now.statuses, -1):
            for status in (each for each in statuses if all(each.key != e.key for e in others)):
                turns, health = worth_of(draft, status)
                if turns or health:
                    yield Mark(status_key(status), sign * turns, sign * health, sign > 0)


def area_of(option: Option, own: Box, mark: Box) -> Template | None:
    """As it falls when someone who stands in one place aims it at another."""
    if not option.area:
        return None
    shape, size = option.area
    if shape.is_aimed:
        return Template.aimed(shape, own, size, mark.centre)
    return Template(shape, Box(*mark[:2]) if option.reach else own, size)


def use(
    draft: Draft, option: Option, user: Id, targets: Sequence[Id], area: Template | None
) -> None:
    if option.selective:
        option.use(draft, user, (), None)
    else:
        option.use(draft, user, targets, area)


@lru_cache(maxsize=4096)
def _odds_of(roll: RollTarget) -> tuple[float, float, float]:
    bars = roll.bars()
    success, critical = sum(bar.success for bar in bars), sum(bar.critical for bar in bars)
    return max(1 - success, 0), success - critical, critical


@cache
def _open_ground() -> BattleMap:
    return replace(BattleMap.blank("", 3 * _CORNER, 3 * _CORNER), id="open ground")


def summonable(documents: Documents, rules: Iterable[Rule]) -> Iterator[Document]:
    """The campaign's own statblocks that these rules can call up."""
    for step in (step for rule in rules for step in walk(rule.do)):
        if isinstance(step, Summon) and (statblock := documents.lookup(step.statblock)):
            yield statblock
        elif isinstance(step, WithRules):
            yield from summonable(documents, step.rules)
