"""Playing the turn in progress, step by step, by the real edits."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from narrator_desk.campaign import roster
from narrator_desk.campaign.map import editing, moves_and_reminders
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Side, Standing, require_encounter
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.temperaments import EnemySkill
from narrator_desk.refusal import Refusal
from narrator_desk.rules.moves import Move
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.tactics import Option, Spent, Timing
from narrator_desk.tactics import trials
from narrator_desk.tactics.answers import answering, attempt
from narrator_desk.tactics.board import Board, Fighter
from narrator_desk.tactics.choices import WALKING, Choice, Chooser
from narrator_desk.tactics.footwork import Footwork, Way
from narrator_desk.tactics.geometry import geometry_of
from narrator_desk.tactics.plans import Flee, OpenDoor, Step, Use, Walk

_MOST_CHOICES = 12
"""In one creature's turn, since some cost nothing."""


class Turn:
    """`after` is called once each step has been made, to settle what it has left waiting."""

    def __init__(self, draft: Draft, board: Board, after: Callable[[Step], object]) -> None:
        self._draft, self._board, self._after = draft, board, after
        self._waiting: tuple[Option, Use] | None = None
        """An attack that more of a gang may yet join."""
        self._spent, self._barred = Spent(), set[object]()

    def play(self, actors: Sequence[Id]) -> None:
        board = self._board
        for id in actors:
            if (me := board.fighters.get(id)) and me.side is not Side.NEUTRAL:
                # A gang that strikes one by one has more chances of a critical hit.
                singly = board.skill(me) is EnemySkill.RUTHLESS
                self._play_for(me, ganging=len(actors) > 1 and not singly)
        self._strike()

    def _play_for(self, me: Fighter, ganging: bool) -> None:
        board, self._spent, self._barred = self._board, Spent(), set()
        for _ in range(_MOST_CHOICES):
            if not me.health or me.id not in board.fighters or (board.layout and not me.box):
                return
            budget = board.tactics.budget(self._draft, me.creature, self._spent)
            if budget.actions < 0:
                return
            chooser = Chooser(board, me, budget, self._spent, self._barred)
            if not (choice := chooser.choose()):
                return
            if choice.way and chooser.footwork:
                before = self._targets_now(me, choice)
                arrived = self._walk(me, chooser.footwork, choice.way)
                if not arrived or self._targets_now(me, choice) != before:
                    continue
            if choice.flees:
                self._make(Flee(me.id))
            elif choice.option:
                self._act(choice.option, _use(me, choice.option, choice), ganging)

    def _targets_now(self, me: Fighter, choice: Choice) -> list[object]:
        """A move can set off rules that shift them, or bring them down."""
        found = (self._board.fighters.get(id) for id in choice.targets if id != me.id)
        return [each and (each.box, bool(each.health)) for each in found]

    def _walk(self, me: Fighter, footwork: Footwork, way: Way) -> bool:
        """Say whether it got there."""
        walker, spent = footwork.walker, self._spent
        if way.cost:
            move = walker.along(way.path, way.cost)
            actions = bisect_left(walker.budgets, way.cost)
            edit = partial(walk, move=move, step=(step := Walk(walker.body, way.path, actions)))
            if move.problems or not attempt(self._draft, edit):
                self._barred.add(WALKING)
                return False
            self._spent = Spent(spent.actions + actions, spent.movement + way.cost)
            self._done(step)
        arrived = bool(me.health and me.box and me.box[:2] == way.path[-1])
        if arrived and way.door and (layout := self._board.layout):
            self._make(OpenDoor(me.id, layout.geometry.map.id, way.door))
        return arrived

    def _act(self, option: Option, step: Use, ganging: bool) -> None:
        """What is free is done once, and what is illegal is not tried again."""
        if ganging and option.gang:
            self._join(option, step)
        elif not self._make(step, option):
            single = step.targets and not step.area and option.timing is Timing.BY_WORTH
            self._barred.add((option.key, step.targets[0]) if single else option.key)
            return
        self._spent = self._spent._replace(actions=self._spent.actions + option.actions)
        if not option.actions:
            self._barred.add(option.key)

    def _join(self, option: Option, step: Use) -> None:
        """Those of a gang who come one after another at the same target strike as one."""
        led = self._waiting[1] if self._waiting else None
        if self._waiting and led and (led.name, led.targets) == (step.name, step.targets):
            self._waiting = self._waiting[0], replace(led, gang=(*led.gang, step.creature))
        else:
            self._strike()
            self._waiting = option, step

    def _strike(self) -> None:
        """The rules take the next of the gang who have not acted, so it may have to split up."""
        if not self._waiting:
            return
        (option, step), self._waiting = self._waiting, None
        if self._stands(step.targets[0]) and not self._make(step, option) and step.gang:
            for id in step.creature, *step.gang:
                if self._stands(step.targets[0]):
                    self._make(replace(step, creature=id, gang=()), option)

    def _stands(self, id: Id) -> bool:
        return bool((fighter := self._board.fighters.get(id)) and fighter.health)

    def _make(self, step: Use | OpenDoor | Flee, option: Option | None = None) -> bool:
        if made := attempt(self._draft, partial(perform, step=step, option=option)):
            self._done(step)
        return made

    def _done(self, step: Step) -> None:
        self._after(step)
        self._board.refresh()


def _use(me: Fighter, option: Option, choice: Choice) -> Use:
    return Use(
        me.id, option.key, option.name, option.detail, choice.targets, choice.area, choice.chance
    )


def walk(draft: Draft, step: Walk, move: Move) -> None:
    moves_and_reminders.make_move(draft, move)
    if step.actions:
        system_of(draft).tactics.hurry(draft, step.creature)


def perform(draft: Draft, step: Use | OpenDoor | Flee, option: Option | None) -> None:
    match step:
        case Flee():
            roster.set_standing(draft, require_encounter(draft).id, [step.creature], Standing.FLED)
        case OpenDoor():
            draft.narrate(step.creature, "opens a door")
            editing.set_door(draft, step.map, step.door, step.door.kind, open=True)
            draft.put(geometry_of(draft.get(step.map, BattleMap)).map)
        case Use() if option:
            given = (
                {**option.given, option.gang: 1 + len(step.gang)} if option.gang else option.given
            )
            edit = partial(
                trials.use, option=option, user=step.creature, targets=step.targets, area=step.area
            )
            answering(draft, given, edit)
        case Use():
            raise Refusal(f"{draft.get(step.creature, Creature).name} no longer has {step.name}.")
