"""One fight, played to its end by the real edits on a draft that nobody keeps."""

from enum import IntEnum

from narrator_desk.campaign import fights
from narrator_desk.dice.rolling import seeded
from narrator_desk.forecast.inputs import SIDES, ForecastInputs
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.model.encounters import Encounter, Side, Stage
from narrator_desk.model.events import Event
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.simulation_state import SimulationState, TacticalAnswers, TrackingDraft

STALEMATE_ROUNDS = 30
"""Rounds in which neither side falls to a new low, before a fight is called a stalemate."""
MAX_ROUNDS = 300


class Ending(IntEnum):
    DEFEAT = 0
    STALEMATE = 1
    VICTORY = 2


class SimulatedFight:
    """Its dice depend only on the seed and its number, whoever plays it and whenever."""

    def __init__(
        self, inputs: ForecastInputs, index: DocumentIndex, seed: int, number: int
    ) -> None:
        self.number, self.turns = number, 0
        self._system = system_of(index)
        self.draft = draft = TrackingDraft(index, TacticalAnswers(seeded(seed * 2**32 + number)))
        if draft.get(inputs.encounter, Encounter).stage is Stage.PREPARED:
            fights.start(draft, inputs.encounter)
        self.battle = SimulationState(
            draft,
            inputs.encounter,
            {each.id: each.side for each in inputs.fighters},
            {each.id: each.full for each in inputs.fighters},
            inputs.focus,
            self._system.tactics.health,
        )
        self.health_by_round = [self._totals()]
        """Each side's Health at the start, and as each round ends."""
        self.ending = self._play()

    @property
    def rounds(self) -> int:
        return len(self.health_by_round) - 1

    def _play(self) -> Ending:
        lows, idle = self.health_by_round[0], 0
        while idle < STALEMATE_ROUNDS and self.rounds < MAX_ROUNDS:
            goes_on = self._play_round()
            self.health_by_round.append(now := self._totals())
            if not goes_on:
                return Ending.VICTORY if self.battle.total[Side.PARTY] else Ending.DEFEAT
            lower = tuple(map(min, lows, now))
            lows, idle = lower, idle + 1 if lower == lows else 0
        return Ending.STALEMATE

    def _play_round(self) -> bool:
        """Say whether both sides still stand. An ambush is part of the first round."""
        draft, battle, encounter = self.draft, self.battle, self.battle.encounter
        take_turn, next_turn = self._system.tactics.take_turn, self._system.turns.next_turn
        round = max(draft.get(encounter, Encounter).round, 1)
        while draft.get(encounter, Encounter).round <= round:
            self.turns += 1
            take_turn(draft, battle)
            if not battle.refresh():
                return False
            next_turn(draft, encounter)
        return battle.refresh()

    def _totals(self) -> tuple[int, ...]:
        return tuple([self.battle.total[side] for side in SIDES])


def fight_log(inputs: ForecastInputs, seed: int, number: int) -> list[Event]:
    """Play a fight again, for the narrator to read."""
    return SimulatedFight(inputs, inputs.index(), seed, number).battle.events
