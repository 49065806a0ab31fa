"""Timers on conditions and tags, which run the same way in every game."""

from collections.abc import Callable, Collection, Iterable, Mapping

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Status, Timer, Until
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.figures import counted
from narrator_desk.rules.statuses import revise


def turn_starts(draft: Draft, encounter: Encounter, *takers: Id) -> None:
    def run(timer: Timer) -> Timer | None:
        if timer.whose not in takers:
            return timer
        if timer.until is Until.TURN_STARTS:
            return None
        return replace(timer, until=Until.THIS_TURN_ENDS)

    _run(draft, _everyone(encounter), run)


def turn_ends(draft: Draft, encounter: Encounter, *takers: Id) -> None:
    def run(timer: Timer) -> Timer | None:
        return None if timer.until is Until.THIS_TURN_ENDS and timer.whose in takers else timer

    _run(draft, _everyone(encounter), run)


def round_ends(draft: Draft, bearers: Iterable[Id], fighting: Collection[Id]) -> None:
    def run(timer: Timer) -> Timer | None:
        if timer.until is Until.ROUNDS:
            return replace(timer, count=timer.count - 1) if timer.count > 1 else None
        # A timer that waits for the turn of someone who has gone would never run out.
        return timer if timer.whose in fighting else None

    _run(draft, bearers, run)


def no_more_turns(draft: Draft, encounter: Encounter, taker: Id) -> None:
    """Let the timers that wait for a creature's turn run out with the round instead."""
    _run(draft, _everyone(encounter), lambda timer: Timer() if timer.whose == taker else timer)


def describe(documents: Documents, timer: Timer, units: Mapping[str, int]) -> str:
    whose = documents.find(timer.whose, Creature)
    if timer.until is Until.ROUNDS or not whose:
        return span(timer.count, units)
    return f"until {whose.name}’s {timer.until}"


def span(rounds: int, units: Mapping[str, int]) -> str:
    """Rounds in the longest unit of time that they fill, rounded up: `3 minutes`."""
    length, unit = max((length, unit) for unit, length in units.items() if length <= max(rounds, 1))
    return counted(-(-rounds // length), unit)


def _everyone(encounter: Encounter) -> Iterable[Id]:
    return (member.creature for member in encounter.roster)


def _run(draft: Draft, bearers: Iterable[Id], run: Callable[[Timer], Timer | None]) -> None:
    def tick(status: Status) -> Status | None:
        if not status.timer:
            return status
        timer = run(status.timer)
        return replace(status, timer=timer) if timer else None

    for id in bearers:
        revise(draft, id, tick)
