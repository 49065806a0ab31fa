"""What one creature knows at one moment, and what each thing that it could do is worth to it.

Worth is counted in damage dealt to an average foe.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from operator import itemgetter, mul
from typing import NamedTuple

from narrator_desk.model.encounters import Side
from narrator_desk.model.temperaments import EnemySkill, Temperament
from narrator_desk.rules.tactics import Budget, Hindrance, Option
from narrator_desk.tactics.board import Board, Fighter
from narrator_desk.tactics.status_worth import HORIZON
from narrator_desk.tactics.trials import Effect, Mark, Rating, Trial

_MOST_WEIGHED = 6
"""Of foes, and of allies: the nearest."""
_MOST_RATINGS = 2000
_SPURT = 5
"""Tiles by which it may be faster than usual. Foes who are further still are not weighed."""
_FOCUS = {EnemySkill.CARELESS: 0, EnemySkill.SOUND: 0.4, EnemySkill.RUTHLESS: 1}
"""How far it prefers a foe who deals much, and has little left."""
_PRICE = 0.12
"""Of a point of Mana or a daily use, as a share of a turn."""
_MOST_SHIELD = 6
"""Past which more is not worth an action."""
_WASTE = 0.25
"""What it costs to spend something scarce on a point of damage that is more than is needed."""
_LATER = 0.8
"""What harm that is yet to come counts for."""
_RELUCTANT = 0.75
"""What a shot counts for, to one who would rather charge."""


class Aim(NamedTuple):
    """An option and its target, before anything is known of where it would be used from."""

    worth: float
    option: Option
    target: Fighter
    trial: Trial
    worths: Sequence[float]
    """Of each of the trial's effects."""
    cost: float

    def hindered(self, by: Hindrance | None) -> float:
        if by is None:
            return self.worth
        return sum(map(mul, self.worths, self.trial.odds(by))) - self.cost


class Outlook:
    def __init__(self, board: Board, me: Fighter) -> None:
        self.board, self.me, self.profile = board, me, board.profile(me)
        self.skill, self.temperament = board.skill(me), board.temperament(me)
        self.allies: list[Fighter] = []
        """With itself, and the fallen."""
        self.foes: list[Fighter] = []
        """Those who stand and that it knows of, the nearest first."""
        self.fallen: list[Fighter] = []
        ours = theirs = 0
        for each in board.fighters.values():
            if board.layout and not each.box:
                continue
            if each.side is me.side:
                self.allies.append(each)
                ours += each.health
            elif each.side is not Side.NEUTRAL and not (each.hidden or each.unseen):
                (self.foes if each.health else self.fallen).append(each)
                theirs += each.health
        self._apart = {each: self.distance_to(each) for each in self.foes}
        self.foes.sort(key=self._apart.__getitem__)
        self.caution = round(0.7 * min(max(theirs / (ours or 1), 0.6), 1.4), 1)
        """What a point of its own side's Health is worth. It matters more, the less there is."""

    def distance_to(self, other: Fighter) -> int:
        own = self.me.box
        return self.board.distance(own, other.box) if own and other.box else 0

    @cached_property
    def in_sight(self) -> list[Fighter]:
        """The foes whom it or an ally can see. It only hears where the others are."""
        if not (layout := self.board.layout):
            return self.foes
        view, measure = layout.geometry.view, self.board.distance
        eyes = [e.box for e in (self.me, *self.allies[:_MOST_WEIGHED]) if e.box and e.health]
        seen = []
        for foe in self.foes[: 3 * _MOST_WEIGHED]:
            for eye in eyes:
                if foe.box and view(eye[2:], foe.box, measure).lines[eye[:2]]:
                    seen.append(foe)
                    break
        return seen

    def aims(self, options: Iterable[Option], actions: int, nearest_only: bool) -> list[Aim]:
        """The best first."""
        found, foes = [], None
        for option in options:
            if option in self.profile.against_foes:
                foes = self.targets(nearest_only) if foes is None else foes
                far = (
                    self.profile.one_move * max(actions - option.actions, 1) + _SPURT + option.reach
                )
                found += [self.aim(option, e) for e in foes if self._apart[e] <= far]
            else:
                found += [self.aim(option, ally) for ally in self._helped(option)]
        found.sort(key=itemgetter(0), reverse=True)
        return found

    def targets(self, nearest_only: bool) -> list[Fighter]:
        foes = self.in_sight
        if self.me.creature.statuses:
            foes = [each for each in foes if self.may_harm(each)]
        if nearest_only:
            return [each for each in foes if self._apart[each] == self._apart[foes[0]]][:3]
        return foes[:_MOST_WEIGHED]

    def may_harm(self, other: Fighter) -> bool:
        return self.board.tactics.may_harm(self.board.documents, self.me.creature, other.creature)

    def allows(self, budget: Budget, option: Option) -> bool:
        """The careless spend no more on an ability than they must."""
        affordable = option.actions <= budget.actions and (
            budget.may_attack or not option.is_attack
        )
        return affordable and not (option.detail and self.skill is EnemySkill.CARELESS)

    def aim(self, option: Option, target: Fighter) -> Aim:
        """A plain blow is rated once for each state of the fight that makes a difference to it."""
        board, foe = self.board, target.side is not self.me.side
        kind = None if target is self.me else target.known_profile or board.profile(target)
        trial = self.profile.trial(option, kind, foe, target.creature.statuses)
        ratings, key = {}, None
        if trial.is_plain and target.side.opposes(self.me.side):
            ratings = trial.ratings
            key = (
                target.health,
                target.borne,
                self._weights.get(target),
                self.caution,
                self._charges,
            )
        if not (rating := ratings.get(key)):
            if len(ratings) > _MOST_RATINGS:
                ratings.clear()
            rating = ratings[key] = self._rating(option, target, trial)
        return Aim(rating[0], option, target, trial, rating[1], rating[2])

    def _rating(self, option: Option, target: Fighter, trial: Trial) -> Rating:
        scale = 1 / (1 if self._is_under_way(option) else option.rounds)
        if option.ranged and self._charges and trial.damage:
            scale *= _RELUCTANT
        worth = self._on_foe if target.side.opposes(self.me.side) else self._on_ally
        worths = [scale * (worth(e, target, option) + self._on_itself(e)) for e in trial.effects]
        cost = self.price(option)
        return sum(map(mul, worths, trial.odds())) - cost, worths, cost

    def price(self, option: Option) -> float:
        return option.price and _PRICE * option.price * self.profile.unaided

    def threat(self, fighter: Fighter) -> float:
        return self.board.profile(fighter).threat

    @cached_property
    def _charges(self) -> bool:
        return self.temperament is not Temperament.KEEPS_DISTANCE and not self.profile.shoots

    def _is_under_way(self, option: Option) -> bool:
        """Then it is all that is ready, and the rounds that it took are spent."""
        return option.rounds > 1 and self.board.tactics.is_under_way(self.me.creature)

    def _helped(self, option: Option) -> Iterator[Fighter]:
        yield self.me
        if option.reach:
            others = sorted(self.allies, key=lambda each: each.health / (each.full or 1))
            for each in others[:_MOST_WEIGHED]:
                if each is not self.me and not each.out:
                    yield each

    @cached_property
    def _weights(self) -> dict[Fighter, float]:
        """What a point of each foe's Health is worth."""
        foes, focus = self.in_sight[:_MOST_WEIGHED], _FOCUS[self.skill]
        if len(foes) < 2 or not focus:
            return {}
        if self.temperament is Temperament.HUNTS:
            mean = sum([each.health for each in foes]) / len(foes)
            return {each: round(min(mean / each.health, 3) ** 1.5, 1) or 0.1 for each in foes}
        threats = [self.threat(each) for each in foes]
        usual = sum(threats) / sum([each.health for each in foes])
        weights = {
            each: round(min(threat / each.health / usual, 3) ** focus, 1) or 0.1
            for each, threat in zip(foes, threats, strict=True)
        }
        if self.temperament is Temperament.GUARDS:
            wards = [each.box for each in self.allies if each.box and each is not self.me]
            for each in foes:
                if each.box and any(self.board.distance(each.box, box) <= 1 for box in wards):
                    weights[each] *= 1.5
        return weights

    def _on_foe(self, effect: Effect, foe: Fighter, option: Option) -> float:
        """Attacks that are left over when it falls go on to others."""
        weight = self._weights.get(foe, 1)
        if option.attacks > 1 and effect.damage > foe.health:
            rest = sum([each.health for each in self.in_sight[: option.attacks] if each is not foe])
            onward = min(effect.damage - foe.health, rest)
            return weight * foe.health + onward - _WASTE * (effect.damage - foe.health - onward)
        if effect.sapped >= foe.health:
            return _LATER * weight * foe.health
        dealt = min(effect.damage, foe.health)
        worth = weight * (dealt - min(effect.healing, foe.full - foe.health) - effect.shield)
        if option.price and not option.area:
            worth -= _WASTE * (effect.damage - dealt)
        if effect.marks and (left := foe.health - dealt):
            turns, health = _summed(effect.marks, foe)
            worth += weight * _LATER * min(-health, left)
            worth -= turns * self.threat(foe) * self.caution * left / foe.health
        return worth

    def _on_ally(self, effect: Effect, ally: Fighter, option: Option) -> float:
        """Healing matters as its patient nears the end, and most if it brings one back."""
        turns, later = _summed(effect.marks, ally) if effect.marks else (0, 0)
        lost = ally.full - ally.health
        healed = min(effect.healing + _LATER * max(later, 0), lost)
        need = 1.6 if 3 * ally.health <= ally.full else 0.7 if lost >= ally.health else 0.2
        harm = effect.damage - min(later, 0)
        had = effect.shield and self.board.tactics.shield(self.board.documents, ally.id)
        shield = max(min(effect.shield, _MOST_SHIELD - had), 0)
        worth = self.caution * (healed * need + 0.5 * shield - 1.5 * harm)
        if ally.health:
            return worth + turns * self.threat(ally) if turns else worth
        return worth + (HORIZON * self.threat(ally) if effect.healing else 0)

    def _on_itself(self, effect: Effect) -> float:
        if not (effect.own_health or effect.own_marks or effect.summoned or effect.drained):
            return 0.0
        me, (turns, health) = self.me, _summed(effect.own_marks, self.me)
        change = min(effect.own_health + health, me.full - me.health + 1)
        turns -= _PRICE * effect.drained
        worth = turns * self.profile.threat + self.caution * change * (
            3 if -change >= me.health else 1
        )
        profiles, documents = self.board.profiles, self.board.documents
        return worth + HORIZON * sum(profiles.of(documents, e).threat for e in effect.summoned)


def _summed(marks: Sequence[Mark], bearer: Fighter) -> tuple[float, float]:
    """Nothing comes of giving what is borne already."""
    turns = health = 0.0
    for mark in marks:
        if mark.gained != (mark.key in bearer.borne):
            turns, health = turns + mark.turns, health + mark.health
    return turns, health
