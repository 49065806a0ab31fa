"""One fight, played to its end by the real edits on a draft that nobody keeps."""

from enum import IntEnum

from narrator_desk.campaign import fights
from narrator_desk.dice.rolling import seeded
from narrator_desk.forecast.inputs import SIDES, ForecastInputs
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.model.encounters import Encounter, Side, Stage
from narrator_desk.model.events import Event
from narrator_desk.rules.fight_state import FightState, TacticalAnswers, TrackingDraft
from narrator_desk.rules.registry import system_of

PATIENCE = 30
"""Rounds in which neither side falls to a new low, before a fight is called a stalemate."""
LONGEST = 300


class Ending(IntEnum):
    DEFEAT = 0
    STALEMATE = 1
    VICTORY = 2


class SimulatedFight:
    """Its dice depend only on the seed and its number, whoever plays it and whenever."""

    def __init__(
        self, situation: ForecastInputs, index: DocumentIndex, seed: int, number: int
    ) -> None:
        self.number, self.turns = number, 0
        self._system = system_of(index)
        self.draft = draft = TrackingDraft(index, TacticalAnswers(seeded(seed * 2**32 + number)))
        if draft.get(situation.encounter, Encounter).stage is Stage.PREPARED:
            fights.start(draft, situation.encounter)
        self.melee = FightState(
            draft,
            situation.encounter,
            {each.id: each.side for each in situation.fighters},
            {each.id: each.full for each in situation.fighters},
            situation.focus,
            self._system.tactics.health,
        )
        self.course = [self._totals()]
        """Each side's Health at the start, and as each round ends."""
        self.ending = self._play()

    @property
    def rounds(self) -> int:
        return len(self.course) - 1

    def _play(self) -> Ending:
        lows, idle = self.course[0], 0
        while idle < PATIENCE and self.rounds < LONGEST:
            goes_on = self._play_round()
            self.course.append(now := self._totals())
            if not goes_on:
                return Ending.VICTORY if self.melee.total[Side.PARTY] else Ending.DEFEAT
            lower = tuple(map(min, lows, now))
            lows, idle = lower, idle + 1 if lower == lows else 0
        return Ending.STALEMATE

    def _play_round(self) -> bool:
        """Say whether both sides still stand. An ambush is part of the first round."""
        draft, melee, encounter = self.draft, self.melee, self.melee.encounter
        take_turn, next_turn = self._system.tactics.take_turn, self._system.turns.next_turn
        round = max(draft.get(encounter, Encounter).round, 1)
        while draft.get(encounter, Encounter).round <= round:
            self.turns += 1
            take_turn(draft, melee)
            if not melee.look():
                return False
            next_turn(draft, encounter)
        return melee.look()

    def _totals(self) -> tuple[int, ...]:
        return tuple([self.melee.total[side] for side in SIDES])


def replayed(situation: ForecastInputs, seed: int, number: int) -> list[Event]:
    """Play a fight again, for the narrator to read."""
    return SimulatedFight(situation, situation.index(), seed, number).melee.events
