"""Timers on conditions and tags, which run the same way in every game."""

from collections.abc import Callable, Collection, Iterable, Set

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Expiry, Status, Timer, Until
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Nature
from narrator_desk.rules.engine import triggers
from narrator_desk.rules.statuses import Conditions, past_its_timer, update

_ROUNDS_PLAYED = 100
"""Of a long stretch of time, only so many rounds tick one by one."""


def turn_starts(draft: Draft, encounter: Encounter, actors: Collection[Id]) -> None:
    def run(timer: Timer) -> Timer | None:
        if timer.whose not in actors:
            return timer
        if timer.count > 1:
            return replace(timer, count=timer.count - 1)
        if timer.until is Until.TURN_STARTS:
            return None
        return replace(timer, until=Until.THIS_TURN_ENDS)

    _run(draft, _waiting_for(draft, encounter, actors), run)


def turn_ends(draft: Draft, encounter: Encounter, actors: Collection[Id]) -> None:
    def run(timer: Timer) -> Timer | None:
        return None if timer.until is Until.THIS_TURN_ENDS and timer.whose in actors else timer

    _run(draft, _waiting_for(draft, encounter, actors), run)


def round_ends(draft: Draft, holders: Iterable[Id], fighting: Collection[Id]) -> None:
    def run(timer: Timer) -> Timer | None:
        if timer.until is Until.ROUNDS:
            return _a_round_later(timer)
        # A timer that waits for the turn of someone who has gone would never run out.
        return timer if timer.whose in fighting else None

    _run(draft, holders, run)


def no_more_turns(draft: Draft, encounter: Encounter, actors: Set[Id]) -> None:
    """Let the timers that wait for these creatures' turns run out with the round instead."""
    holders = _waiting_for(draft, encounter, actors)
    _run(draft, holders, lambda timer: Timer() if timer.whose in actors else timer)


def count_down(draft: Draft, id: Id, rounds: int, felt_only: bool = False) -> None:
    def later(status: Status) -> Status | None:
        timer = status.timer
        if not timer or timer.until is not Until.ROUNDS or (felt_only and not status.felt):
            return status
        left = timer.count - rounds
        return (
            replace(status, timer=replace(timer, count=left))
            if left > 0
            else past_its_timer(status)
        )

    run_down(draft, id, later)


def rounds_pass(
    draft: Draft,
    conditions: Conditions,
    id: Id,
    rounds: int,
    play_round: Callable[[], object],
) -> None:
    """Rounds that nobody plays. They go one by one only while a timed status is doing something."""

    def is_busy(status: Status) -> bool:
        wears = conditions.is_timed(draft, replace(status, timer=None))
        return wears or bool(status.timer and conditions.on_the_clock(draft, status))

    played, most = 0, min(rounds, _ROUNDS_PLAYED)
    while played < most and any(map(is_busy, draft.get(id, Creature).statuses)):
        play_round()
        conditions.turn_starts(draft, id)
        conditions.wear_off(draft, id, Expiry.STACK_PER_ACTION)
        conditions.round_ends(draft, id)
        _run(draft, [id], _a_round_later)
        played += 1
    if rounds:
        count_down(draft, id, rounds - played)
        _run(draft, [id], lambda timer: timer if timer.until is Until.ROUNDS else None)


def run_down(draft: Draft, id: Id, later: Callable[[Status], Status | None]) -> None:
    """Change each of a creature's statuses as time does. Those that end have a last word."""
    for status in draft.get(id, Creature).statuses:
        if any(rule.on is Moment.RUNS_OUT for rule in status.rules) and not later(status):
            triggers.run_out(draft, id, status.key)
    update(draft, id, later)


def _a_round_later(timer: Timer) -> Timer | None:
    return replace(timer, count=timer.count - 1) if timer.count > 1 else None


def _waiting_for(documents: Documents, encounter: Encounter, actors: Collection[Id]) -> list[Id]:
    """Those with a timer that waits for one of these turns."""
    waiting = {
        member.creature: None
        for member in encounter.roster
        for status in documents.get(member.creature, Creature).statuses
        if status.timer and status.timer.whose in actors
    }
    return list(waiting)


def _run(draft: Draft, holders: Iterable[Id], run: Callable[[Timer], Timer | None]) -> None:
    def tick(status: Status) -> Status | None:
        if not status.timer:
            return status
        timer = run(status.timer)
        if timer and status.nature is Nature.HARMFUL:
            status = replace(status, spent=status.spent + status.timer.count - timer.count)
        return replace(status, timer=timer) if timer else past_its_timer(status)

    for id in holders:
        run_down(draft, id, tick)
