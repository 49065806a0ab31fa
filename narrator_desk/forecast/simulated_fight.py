"""One fight, played to its end by the real edits on a draft that nobody keeps."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import partial
from operator import is_

from msgspec import Struct

from narrator_desk.campaign import fights, roster
from narrator_desk.campaign.map import moves_and_reminders
from narrator_desk.dice.rolling import seeded
from narrator_desk.forecast.inputs import SIDES, ForecastInputs
from narrator_desk.grid.tiles import Tile
from narrator_desk.model import places, reminders
from narrator_desk.model.documents import Document, DocumentIndex, Id, ids_from
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Side, Stage, Standing
from narrator_desk.model.events import Event
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.rules.engine import zones
from narrator_desk.rules.registry import system_of
from narrator_desk.tactics.answers import EagerAnswers, answering, attempt
from narrator_desk.tactics.board import Board
from narrator_desk.tactics.geometry import geometry_of
from narrator_desk.tactics.plans import Step, Use, Walk
from narrator_desk.tactics.profiles import Profiles, profiles_for
from narrator_desk.tactics.turns import Turn

STALEMATE_ROUNDS = 30
"""Rounds in which neither side falls to a new low, before a fight is called a stalemate."""
IDLE_ROUNDS, PATIENT_ROUNDS = 2, 8
"""The same if nobody even finds anything to do, and if that may be only for a while."""
MAX_ROUNDS = 300


class Ending(IntEnum):
    DEFEAT = 0
    STALEMATE = 1
    VICTORY = 2


class Fall(Struct, frozen=True):
    """A creature goes down, or dies."""

    creature: Id
    tile: Tile
    round: int
    died: bool = False


class Frame(Struct, frozen=True):
    """One moment of a replay. Put `changed` into the documents of the frame before."""

    step: Step | None
    """None for what nobody chose: a turn passing, or an opportunity attack or a hazard."""
    changed: Mapping[Id, Document | None]
    events: tuple[Event, ...]
    flags: tuple[str, ...]


class SimulatedFight:
    """Its dice depend only on the seed and its number, whoever plays it and whenever."""

    def __init__(
        self,
        inputs: ForecastInputs,
        index: DocumentIndex,
        seed: int,
        number: int,
        profiles: Profiles | None = None,
        recording: bool = False,
    ) -> None:
        self.number, self.turns = number, 0
        self.events: list[Event] = []
        self.frames: list[Frame] = []
        """Only if it is `recording`."""
        self.falls: list[Fall] = []
        self._inputs, self._system, self._recording = inputs, system_of(index), recording
        self.draft = draft = Draft(index, answers := EagerAnswers(seeded(seed * 2**32 + number)))
        self.used: set[tuple[Id, str]] = set()
        """Each creature, with the name of a weapon, an ability or a Reaction that it has used."""
        draft.changed.update((each.id, each) for each in index)
        draft.put(geometry_of(index.get(inputs.map, BattleMap)).map)
        self._recorded = dict(draft.changed) if recording else {}
        self._down = {e.id: index.lookup(e.id) for e in inputs.fighters if not e.health}
        """As each was when last looked at."""
        self._dead = {id for id in self._down if self._is_dead(id)}
        self._steps = 0
        with ids_from(seed * 2**32 + number):
            if draft.get(inputs.encounter, Encounter).stage is Stage.PREPARED:
                fights.start(draft, inputs.encounter)
            self.board = Board(draft, inputs.encounter, profiles or profiles_for(index), inputs.map)
            self.settle()
            self.health_by_round = [self._totals()]
            """Each side's Health at the start, and as each round ends."""
            self.ending = self._play()
        self.used.update(answers.reactions)

    @property
    def rounds(self) -> int:
        return len(self.health_by_round) - 1

    def health(self, id: Id) -> int:
        """One who has fled is as good as beaten."""
        return fighter.health if (fighter := self.board.fighters.get(id)) else 0

    def fled(self) -> list[Id]:
        members = self.draft.get(self._inputs.encounter, Encounter).roster
        return [each.creature for each in members if each.standing is Standing.FLED]

    def take_turn(self, actors: Sequence[Id]) -> None:
        Turn(self.draft, self.board, self.settle).play(actors)

    def _play(self) -> Ending:
        lows, level, idle = self.health_by_round[0], 0, 0
        while level < STALEMATE_ROUNDS and self.rounds < MAX_ROUNDS:
            steps, goes_on = self._steps, self._play_round()
            self.health_by_round.append(now := self._totals())
            if not goes_on:
                return Ending.VICTORY if self.board.stands(Side.PARTY) else Ending.DEFEAT
            lower = tuple(map(min, lows, now))
            lows, level = lower, level + 1 if lower == lows else 0
            idle = idle + 1 if level and steps == self._steps else 0
            if idle >= IDLE_ROUNDS and (idle >= PATIENT_ROUNDS or not self._is_waiting()):
                break
        return Ending.STALEMATE

    def _is_waiting(self) -> bool:
        tactics, standing = self._system.tactics, self.board.fighters.values()
        return any(each.borne or tactics.is_under_way(each.creature) for each in standing)

    def _play_round(self) -> bool:
        """Say whether both sides still stand. An ambush is part of the first round."""
        draft, encounter = self.draft, self._inputs.encounter
        round = max(draft.get(encounter, Encounter).round, 1)
        while self._goes_on() and draft.get(encounter, Encounter).round <= round:
            self.turns += 1
            actors = self._system.tactics.actors(draft, encounter)
            self.take_turn(actors)
            if not self._goes_on():
                return False
            if not self._have_left(actors):
                self._system.turns.next_turn(draft, encounter)
            moves_and_reminders.remind_of_zones(draft)
            self.settle()
            if not actors and not draft.get(encounter, Encounter).active:
                break
        return self._goes_on()

    def _have_left(self, actors: Sequence[Id]) -> bool:
        """The turn has then passed by itself."""
        if not actors or any(id in self.board.fighters for id in actors):
            return False
        return set(actors).isdisjoint(self.draft.get(self._inputs.encounter, Encounter).fighting())

    def _goes_on(self) -> bool:
        return self.board.stands(Side.PARTY) and self.board.stands(Side.ENEMY)

    def settle(self, step: Step | None = None) -> None:
        """Note what has happened, and resolve whatever that has left waiting."""
        draft, encounter = self.draft, self._inputs.encounter
        if step:
            self._steps += 1
        if isinstance(step, Use):
            self.used.update((id, step.name) for id in (step.creature, *step.gang))
            if self.board.fighters[step.creature].hidden:
                roster.set_hidden(draft, encounter, [step.creature, *step.gang], False)
        self._note(step)
        while due := draft.get(encounter, Encounter).reminders:
            resolve = partial(fights.resolve_reminder, reminder=due[0])
            edit = partial(answering, given=due[0].answers, edit=resolve)
            if not (self._system.tactics.resolves(draft, due[0]) and attempt(draft, edit)):
                reminders.drop(draft, partial(is_, due[0]))
            self._note(None)

    def _note(self, step: Step | None) -> None:
        draft = self.draft
        if not isinstance(step, Walk):
            self._system.language.settle(draft)
        if places.occupants_of(draft, self._inputs.map).zones:
            zones.settle(draft)
        self.board.refresh()
        for id, fighter in self.board.fighters.items():
            if fighter.health:
                self._down.pop(id, None)
            elif (
                fighter.box and id not in self._dead and self._down.get(id) is not fighter.creature
            ):
                self._note_fall(id, fighter.box[:2])
        if self._recording:
            now, before = draft.changed, self._recorded
            changed = {id: each for id, each in now.items() if before.get(id) is not each}
            self.frames.append(Frame(step, changed, tuple(draft.events), tuple(draft.flags)))
            self._recorded = dict(now)
        # An edit may read its draft's events, and must find only its own there.
        self.events += draft.events
        draft.events, draft.flags = [], []

    def _note_fall(self, id: Id, tile: Tile) -> None:
        died = self._is_dead(id)
        if died or id not in self._down:
            round = self.draft.get(self._inputs.encounter, Encounter).round
            self.falls.append(Fall(id, tile, round, died))
            self._dead |= {id} if died else set()
        self._down[id] = self.draft.lookup(id)

    def _is_dead(self, id: Id) -> bool:
        return self._system.creatures.vitals(self.draft, id).dead

    def _totals(self) -> tuple[int, ...]:
        fighters = self._inputs.fighters
        return tuple(
            [sum([self.health(e.id) for e in fighters if e.side is side]) for side in SIDES]
        )


def replay(inputs: ForecastInputs, seed: int, number: int) -> list[Frame]:
    """Play a fight again, step by step. The first frame follows on from `inputs.index()`."""
    return SimulatedFight(inputs, inputs.index(), seed, number, recording=True).frames
