"""Timers run down, a night's sleep heals, and the game's one check settles the rest."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from narrator_desk.model.calendar import UNITS
from narrator_desk.model.clock import NIGHT
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Moment
from narrator_desk.rules import timers
from narrator_desk.rules.downtime import Pursuit
from narrator_desk.rules.plain.outcomes import tick
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import Chip

ROUND = 6
TIME_UNITS = {"round": 1, **{unit: UNITS[unit] // ROUND for unit in ("minute", "hour", "day")}}


class Downtime:
    def round_length(self, documents: Documents) -> int:
        return ROUND

    def pursuits(self) -> Mapping[str, Pursuit]:
        return {}

    def elapse(self, draft: Draft, id: Id, start: int, end: int) -> None:
        conditions, rounds = system_of(draft).conditions, end // ROUND - start // ROUND
        timers.rounds_pass(draft, conditions, id, rounds, partial(tick, draft, id, *Moment))

    def exert(self, draft: Draft, id: Id, start: int, end: int) -> None:
        """Adventure tires nobody."""

    def rest(self, draft: Draft, id: Id, length: int) -> None:
        """Nothing short of a night restores anything."""

    def sleep(self, draft: Draft, id: Id, length: int) -> bool:
        if length >= NIGHT:
            draft.put(replace(draft.get(id, Creature), wounds=0))
        return length >= NIGHT

    def rise(self, draft: Draft, sleepers: Sequence[Id]) -> None:
        """Waking brings no choices."""

    def stay_awake(self, draft: Draft, id: Id, days: int) -> None:
        """It costs nothing but the night's rest."""

    def idle(self, draft: Draft, id: Id, before: int, after: int) -> None:
        """Nothing is forgotten."""

    def is_dead(self, documents: Documents, id: Id) -> bool:
        return False

    def followers(self, documents: Documents, id: Id) -> Sequence[Id]:
        return ()

    def passes(self, draft: Draft, id: Id) -> bool:
        return _passes(draft, id)


class Trade:
    def haggle(self, draft: Draft, id: Id, keeper: Id | None) -> bool:
        return _passes(draft, id)

    def burden(self, documents: Documents, id: Id) -> Chip | None:
        return None


def _passes(draft: Draft, id: Id) -> bool:
    """The edit of the game's check returns whether it was passed."""
    return bool(system_of(draft).deeds.check([id]).edit(draft))
