"""What a creature does next: the best thing that it can get to do, or else where it goes."""

from collections.abc import Collection, Iterator
from math import inf
from typing import NamedTuple

from narrator_desk.grid.area_templates import Template
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model.documents import Id
from narrator_desk.model.encounters import Side
from narrator_desk.model.temperaments import EnemySkill, Temperament
from narrator_desk.rules.tactics import Budget, Hindrance, Option, Spent, Timing
from narrator_desk.tactics import areas
from narrator_desk.tactics.approach import approach
from narrator_desk.tactics.board import Board, Fighter
from narrator_desk.tactics.footwork import Footwork, Way
from narrator_desk.tactics.outlook import Aim, Outlook

WALKING = "walk"
"""Among what is barred."""
_WORTHWHILE = 0.03
"""The share of a turn below which nothing is worth doing."""
_MOST_SOUGHT = 10
_ENGAGED = 12
"""How near a foe must be for a creature to spend anything on getting ready."""


class Choice(NamedTuple):
    way: Way | None = None
    """To go first."""
    option: Option | None = None
    targets: tuple[Id, ...] = ()
    area: Template | None = None
    chance: float | None = None
    flees: bool = False


class _Found(NamedTuple):
    worth: float
    aim: Aim
    stand: Tile | None = None
    hindrance: Hindrance | None = None
    area: Template | None = None
    caught: tuple[Id, ...] = ()

    @property
    def option(self) -> Option:
        return self.aim.option


class Chooser:
    """For one moment of one creature's turn. `barred` holds what has turned out to be illegal."""

    def __init__(
        self, board: Board, me: Fighter, budget: Budget, spent: Spent, barred: Collection[object]
    ) -> None:
        self._board, self._me, self._budget, self._barred = board, me, budget, barred
        self._outlook = outlook = Outlook(board, me)
        layout, self._spent = board.layout, spent
        self.footwork = Footwork(outlook, layout, me.box, spent) if layout and me.box else None
        self._ready: dict[Option, bool] = {}
        self._least = _WORTHWHILE * outlook.profile.threat

    def choose(self) -> Choice | None:
        outlook = self._outlook
        if first := next(self._timed(Timing.FIRST), None):
            return Choice(option=first)
        if outlook.temperament is Temperament.FLEES and (flight := self._flight()):
            return flight
        careless = outlook.skill is EnemySkill.CARELESS
        return (
            self._best(careless)
            or (self._best(nearest_only=False) if careless else None)
            or self._with_a_spare_action()
            or self._move()
        )

    def _timed(self, timing: Timing) -> Iterator[Option]:
        held = self._outlook.profile.by_timing[timing]
        return (e for e in held if e.actions <= self._budget.actions and self._is_ready(e))

    def _is_ready(self, option: Option) -> bool:
        if option not in self._ready:
            documents, barred = self._board.documents, option.key in self._barred
            self._ready[option] = not barred and bool(option.ready(documents, self._me.creature))
        return self._ready[option]

    def _least_for(self, option: Option) -> float:
        """A blow that costs nothing is tried at any odds."""
        return 0 if option.harms and not option.price else self._least

    def _spare(self, option: Option) -> int:
        return self._budget.actions - option.actions

    def _best(self, nearest_only: bool) -> Choice | None:
        """No aim is looked at that could not beat the best so far from the best of places."""
        outlook, footwork = self._outlook, self.footwork
        allowed = [e for e in outlook.profile.useful if outlook.allows(self._budget, e)]
        if not (allowed and outlook.foes):
            return None
        aims = outlook.aims(
            [each for each in allowed if not each.area], self._budget.actions, nearest_only
        )
        best, bonus = None, footwork.best_merit if footwork else 0
        for aim in aims:
            if aim.worth <= 0 or (best and aim.worth + bonus <= best.worth):
                break
            if self._is_wanted(aim) and (found := self._placed(aim, best.worth if best else -inf)):
                best = found
        for option in (each for each in allowed if each.area and outlook.in_sight):
            found = self._with_area(option) if self._is_ready(option) else None
            best = found if found and not (best and best.worth >= found.worth) else best
        if not best:
            return None
        moves = footwork.actions_for(best.stand) if footwork and best.stand else 0
        spare = self._spare(best.option) - moves
        if best.option.is_attack and (first := self._preparation(aims, spare)):
            return first
        way = footwork.way_to(best.stand) if footwork and best.stand else None
        targets = self._targets(best.aim, best.stand) if not best.caught else best.caught
        return Choice(way, best.option, targets, best.area, best.aim.trial.chance(best.hindrance))

    def _is_wanted(self, aim: Aim) -> bool:
        option, target = aim.option, aim.target
        if aim.worth <= self._least_for(option) or (option.key, target.id) in self._barred:
            return False
        if target.side is self._me.side and target.health == target.full:
            seen = self._outlook.in_sight
            if not seen or self._outlook.distance_to(seen[0]) > _ENGAGED:
                return False
        return self._is_ready(option)

    def _preparation(self, aims: list[Aim], spare: int) -> Choice | None:
        """What it would do for itself with the actions that an attack leaves is done before."""
        for aim in aims:
            option = aim.option
            fits = aim.target is self._me and option.actions <= spare and not option.is_attack
            if fits and self._is_wanted(aim):
                return Choice(option=option, targets=(aim.target.id,))
        return None

    def _with_area(self, option: Option) -> _Found | None:
        placing = areas.best_placing(self._outlook, self.footwork, option, self._spare(option))
        if not (placing and placing.caught and placing.worth - self._merit_here > self._least):
            return None
        aim, ids = self._outlook.aim(option, placing.caught[0]), [e.id for e in placing.caught]
        return _Found(placing.worth, aim, placing.stand, None, placing.area, tuple(ids))

    @property
    def _merit_here(self) -> float:
        return self.footwork.merit_here if self.footwork else 0

    def _placed(self, aim: Aim, to_beat: float) -> _Found | None:
        """From the best place that it can get to. The careless take the first."""
        footwork, option, mark = self.footwork, aim.option, aim.target.box
        if not (footwork and mark) or aim.target is self._me:
            worth = aim.worth + self._merit_here
            return _Found(worth, aim) if worth > to_beat else None
        best = None
        if footwork.reaches(footwork.here, option, mark):
            best = self._from(footwork, aim, mark, footwork.here, footwork.merit_here, to_beat)
        careless = self._outlook.skill is EnemySkill.CARELESS
        to_beat = best.worth + self._least if best else to_beat
        if (
            (best and careless)
            or WALKING in self._barred
            or aim.worth + footwork.best_merit <= to_beat
        ):
            return best
        for merit, stand in footwork.by_merit(footwork.stands(option, mark, self._spare(option))):
            if aim.worth + merit <= to_beat:
                break
            toll = footwork.passing(stand)
            if found := self._from(footwork, aim, mark, stand, merit - toll, to_beat):
                best, to_beat = found, found.worth
                if careless or not (found.hindrance or toll):
                    break
        return best

    def _from(
        self, footwork: Footwork, aim: Aim, mark: Box, stand: Tile, merit: float, to_beat: float
    ) -> _Found | None:
        hindrance = footwork.hindrance(stand, aim.option, mark)
        worth = aim.hindered(hindrance)
        better = worth >= self._least_for(aim.option) and worth + merit > to_beat
        return _Found(worth + merit, aim, stand, hindrance) if better else None

    def _targets(self, aim: Aim, stand: Tile | None) -> tuple[Id, ...]:
        """Attacks move on to the next foe in reach once one is likely to have fallen."""
        option, outlook, footwork = aim.option, self._outlook, self.footwork
        if option.attacks == option.targets == 1:
            return (aim.target.id,)
        side = outlook.allies if aim.target.side is self._me.side else outlook.targets(False)
        others = [each for each in side if each is not aim.target and each.health]
        if footwork:
            tile = stand or footwork.here
            others = [e for e in others if e.box and footwork.reaches(tile, option, e.box)]
        aims = [aim, *sorted((outlook.aim(option, e) for e in others), key=lambda e: -e.worth)]
        if option.targets > 1:
            return tuple(
                each.target.id for each in aims[: option.targets] if each.worth + each.cost > 0
            )
        targets: list[Id] = []
        for each in aims:
            blow = max(each.trial.damage / option.attacks, 0.1)
            targets += [each.target.id] * max(round(each.target.health / blow + 0.3), 1)
        return tuple((targets * option.attacks)[: option.attacks])

    def _with_a_spare_action(self) -> Choice | None:
        if spare := next(self._timed(Timing.SPARE), None):
            return Choice(option=spare)
        outlook = self._outlook
        if outlook.fallen and outlook.skill is EnemySkill.RUTHLESS and self._me.side is Side.ENEMY:
            for option in self._timed(Timing.ON_THE_FALLEN):
                for each in outlook.fallen:
                    if not each.out and self._touches(option, each):
                        return Choice(option=option, targets=(each.id,))
        return None

    def _touches(self, option: Option, other: Fighter) -> bool:
        footwork = self.footwork
        return not (footwork and other.box) or footwork.reaches(footwork.here, option, other.box)

    def _flight(self) -> Choice | None:
        """It has got away if it ends its turn with no foe beside it. If cornered, it fights."""
        me, footwork, foes = self._me, self.footwork, self._outlook.foes[:4]
        if 3 * me.health > me.full or not foes:
            return None
        if not footwork:
            return Choice(flees=True)
        views = [footwork.view_of(each.box) for each in foes if each.box]

        def room(tile: Tile) -> int:
            return min(view.apart[tile] for view in views)

        refuge = max((footwork.here, *footwork.places(self._budget.actions)), key=room)
        return Choice(footwork.way_to(refuge), flees=True) if room(refuge) > 2 else None

    def _move(self) -> Choice | None:
        """It closes in until it has a foe within reach, and then looks to its safety."""
        footwork, outlook = self.footwork, self._outlook
        if not (footwork and outlook.foes) or WALKING in self._barred:
            return None
        foes = outlook.foes[:_MOST_SOUGHT]
        if self._me.creature.statuses:
            foes = [each for each in foes if outlook.may_harm(each)]
        for damage, option in outlook.profile.main_attacks:
            if not damage or (option.price and not self._is_ready(option)):
                continue
            near = (e for e in foes if e.box and footwork.reaches(footwork.here, option, e.box))
            if any(self._can_hurt(option, each) for each in near):
                return self._to_safety(footwork, option, [each.box for each in foes if each.box])
            if not any(footwork.walker.budgets):
                return None
            if ward := self._ward():
                stays = footwork.reaches(footwork.here, option, ward)
                return None if stays else _going(approach(footwork, option, [ward]))
            marks = [each.box for each in foes if each.box and self._can_hurt(option, each)]
            if marks and (way := approach(footwork, option, marks)):
                return Choice(way)
        return None

    def _can_hurt(self, option: Option, foe: Fighter) -> bool:
        return self._outlook.profile.trial(option, self._board.profile(foe), True).damage > 0

    def _ward(self) -> Box | None:
        """A guard stays by an ally who keeps away, for as long as the foe is coming to them."""
        outlook, board = self._outlook, self._board
        if outlook.temperament is not Temperament.GUARDS or not outlook.in_sight:
            return None
        if any(board.temperament(each) is not Temperament.CHARGES for each in outlook.in_sight[:1]):
            return None
        wary = (
            e
            for e in outlook.allies
            if e.health and board.temperament(e) is Temperament.KEEPS_DISTANCE
        )
        ward = min(wary, key=lambda each: each.health, default=None)
        return ward.box if ward else None

    def _to_safety(self, footwork: Footwork, option: Option, marks: list[Box]) -> Choice | None:
        """It keeps a foe within reach."""
        best, most = footwork.here, footwork.merit_here + 2 * self._least
        if most >= footwork.best_merit:
            return None
        reaching = [footwork.view_of(mark).reaches(option) for mark in marks]
        for tile in footwork.places(min(self._budget.actions, 1)):
            if (merit := footwork.merit(tile)) > most and any(each[tile] for each in reaching):
                best, most = tile, merit
        return _going(footwork.way_to(best))


def _going(way: Way | None) -> Choice | None:
    return Choice(way) if way else None
