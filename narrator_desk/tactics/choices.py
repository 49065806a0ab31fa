"""What a creature does next: the best thing that it can get to do, or else where it goes."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from narrator_desk.grid.area_templates import Template
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model.documents import Id
from narrator_desk.model.encounters import Side
from narrator_desk.model.temperaments import EnemySkill, Temperament
from narrator_desk.rules.tactics import Budget, Hindrance, Option, Spent, Timing
from narrator_desk.tactics import areas
from narrator_desk.tactics.board import Board, Fighter
from narrator_desk.tactics.footwork import Footwork, Way
from narrator_desk.tactics.outlook import Aim, Outlook

WALKING = "walk"
"""Among what is barred."""
_WORTHWHILE = 0.03
"""The share of a turn below which nothing is worth doing."""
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
    stand: Tile | None
    choice: Choice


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
        if not outlook.foes:
            return None
        aims = [aim for aim in outlook.aims(self._budget, nearest_only) if self._is_wanted(aim)]
        best = max(self._areas(), key=lambda each: each.worth, default=None)
        bonus = footwork.best_merit if footwork and aims else 0
        for aim in aims:
            if best and aim.worth + bonus <= best.worth:
                break
            if self._is_ready(aim.option) and (found := self._placed(aim)):
                best = found if not best or found.worth > best.worth else best
        if not (best and (option := best.choice.option)):
            return None
        moves = footwork.actions_for(best.stand) if footwork and best.stand else 0
        if option.is_attack and (first := self._preparation(aims, self._spare(option) - moves)):
            return first
        return best.choice._replace(
            way=footwork.way_to(best.stand) if footwork and best.stand else None
        )

    def _is_wanted(self, aim: Aim) -> bool:
        if aim.worth <= self._least_for(aim.option) or (
            self._barred and (aim.option.key, aim.target.id) in self._barred
        ):
            return False
        if aim.target.side is not self._me.side or aim.target.health < aim.target.full:
            return True
        seen = self._outlook.in_sight
        return bool(seen) and self._outlook.distance_to(seen[0]) <= _ENGAGED

    def _preparation(self, aims: list[Aim], spare: int) -> Choice | None:
        """What it would do for itself with the actions that an attack leaves is done before."""
        for aim in aims:
            option = aim.option
            fits = aim.target is self._me and option.actions <= spare and not option.is_attack
            if fits and self._is_ready(option):
                return Choice(option=option, targets=(aim.target.id,))
        return None

    def _areas(self) -> Iterator[_Found]:
        outlook = self._outlook
        for option in outlook.profile.with_areas if outlook.in_sight else ():
            if outlook.allows(self._budget, option) and self._is_ready(option):
                placing = areas.best_placing(outlook, self.footwork, option, self._spare(option))
                if placing and placing.caught and placing.worth - self._merit_here > self._least:
                    ids = tuple(each.id for each in placing.caught)
                    chance = outlook.aim(option, placing.caught[0]).trial.chance()
                    choice = Choice(None, option, ids, placing.area, chance)
                    yield _Found(placing.worth, placing.stand, choice)

    @property
    def _merit_here(self) -> float:
        return self.footwork.merit(self.footwork.here) if self.footwork else 0

    def _placed(self, aim: Aim) -> _Found | None:
        """From the best place that it can get to. The careless take the first."""
        footwork, option, mark = self.footwork, aim.option, aim.target.box
        if not (footwork and mark) or aim.target is self._me:
            return self._found(aim, aim.worth + self._merit_here, None, None)
        careless, best = self._outlook.skill is EnemySkill.CARELESS, None
        ceiling = aim.worth + footwork.best_merit - footwork.least_toll
        for stand in self._stands(footwork, option, mark):
            merit = footwork.merit(stand)
            if best and aim.worth + merit <= best[0]:
                continue
            hindrance = footwork.hindrance(footwork.box_at(stand), option, mark)
            worth = aim.hindered(hindrance)
            if worth >= self._least_for(option) and (not best or worth + merit > best[0]):
                best = worth + merit, stand, hindrance
                if (
                    careless
                    or best[0] >= ceiling
                    or not (option.ranged or hindrance or stand == footwork.here)
                ):
                    break
        return self._found(aim, *best) if best else None

    def _stands(self, footwork: Footwork, option: Option, mark: Box) -> Iterator[Tile]:
        if footwork.reaches(footwork.own, option, mark):
            yield footwork.here
        if WALKING not in self._barred:
            yield from footwork.stands(option, mark, self._spare(option))

    def _found(self, aim: Aim, worth: float, stand: Tile | None, by: Hindrance | None) -> _Found:
        targets = self._targets(aim, stand)
        return _Found(worth, stand, Choice(None, aim.option, targets, None, aim.trial.chance(by)))

    def _targets(self, aim: Aim, stand: Tile | None) -> tuple[Id, ...]:
        """Attacks move on to the next foe in reach once one is likely to have fallen."""
        option, outlook, footwork = aim.option, self._outlook, self.footwork
        if option.attacks == option.targets == 1:
            return (aim.target.id,)
        side = outlook.allies if aim.target.side is self._me.side else outlook.targets(False)
        others = [each for each in side if each is not aim.target and each.health]
        if footwork:
            box = footwork.box_at(stand or footwork.here)
            others = [e for e in others if e.box and footwork.reaches(box, option, e.box)]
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
            is_out, documents = self._board.system.language.is_out, self._board.documents
            for option in self._timed(Timing.ON_THE_FALLEN):
                for each in outlook.fallen:
                    if self._touches(option, each) and not is_out(documents, each.creature):
                        return Choice(option=option, targets=(each.id,))
        return None

    def _touches(self, option: Option, other: Fighter) -> bool:
        footwork = self.footwork
        return not (footwork and other.box) or footwork.reaches(footwork.own, option, other.box)

    def _flight(self) -> Choice | None:
        """It has got away if it ends its turn with no foe beside it. If cornered, it fights."""
        me, footwork, foes = self._me, self.footwork, self._outlook.foes[:4]
        if 3 * me.health > me.full or not foes:
            return None
        if not footwork:
            return Choice(flees=True)
        boxes, distance = [each.box for each in foes if each.box], self._board.distance

        def room(tile: Tile) -> int:
            return min(distance(footwork.box_at(tile), box) for box in boxes)

        refuge = max(filter(footwork.is_free, footwork.reachable(self._budget.actions)), key=room)
        return Choice(footwork.way_to(refuge), flees=True) if room(refuge) > 2 else None

    def _move(self) -> Choice | None:
        """It closes in until it has a foe within reach, and then looks to its safety."""
        footwork, outlook = self.footwork, self._outlook
        if not (footwork and outlook.foes) or WALKING in self._barred:
            return None
        usable = [(damage, e) for damage, e in outlook.profile.main_attacks if damage > 0]
        usable = [(d, e) for d, e in usable if not e.price or self._is_ready(e)]
        options = [each for _, each in usable]
        foes = [each for each in outlook.foes[:6] if each.box]
        if self._me.creature.statuses:
            foes = [each for each in foes if outlook.may_harm(each)]
        for option in options:
            marks = [each.box for each in foes if each.box and self._can_hurt(option, each)]
            if any(footwork.reaches(footwork.own, option, mark) for mark in marks):
                return self._to_safety(footwork, option, marks)
            if marks and not any(footwork.walker.budgets):
                return None
            if ward := self._ward():
                return Choice(way) if (way := footwork.approach([(option, ward)], 99)) else None
            way = footwork.approach(((option, mark) for mark in marks), 99) if marks else None
            if way:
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
        best, most = footwork.here, footwork.merit(footwork.here) + 2 * self._least
        if most >= footwork.best_merit or not any(footwork.walker.budgets):
            return None
        for tile in filter(footwork.is_free, footwork.reachable(min(self._budget.actions, 1))):
            merit, box = footwork.merit(tile), footwork.box_at(tile)
            if merit > most and any(footwork.reaches(box, option, mark) for mark in marks):
                best, most = tile, merit
        return Choice(way) if (way := footwork.way_to(best)) else None
