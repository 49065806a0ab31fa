"""Time as one creature feels it: in its turns, between fights, and over a night's rest.

A duration counts the bearer's own turns, so that a penalty of one round always costs it one turn.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from narrator_desk.model.creatures import Role, with_role
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Damage, Healing, Moment, Status, Until
from narrator_desk.model.encounters import Reminder, running
from narrator_desk.model.events import Did, Marked, who
from narrator_desk.model.figures import counted
from narrator_desk.rules import statuses
from narrator_desk.rules.simple_attack import conditions as c
from narrator_desk.rules.simple_attack import (
    describe,
    figures,
    learning,
    outcomes,
    rolls,
    table,
    uses,
)
from narrator_desk.rules.simple_attack.documents import Character, Combatant, Magic
from narrator_desk.rules.simple_attack.house_rules import LONG_GAP
from narrator_desk.rules.simple_attack.words import DAY, HOUR, TIME_UNITS, Period

LINGER = "linger"
_NIGHT = 8 * HOUR
RECURRING = (c.LINGERING, c.MENDING, c.SHROUDED, c.SLOW_HEAL)
_ROUNDS_PLAYED = 100
"""Of a long stretch of time, only so many rounds tick one by one."""


def turn_starts(draft: Draft, id: Id) -> None:
    creature = figures.of(draft, id)
    if creature.statuses:
        recur(draft, id, wait=True)
        tick(draft, id, Moment.TURN_START)
        c.CONDITIONS.turn_starts(draft, id)
        creature = figures.of(draft, id)
    if creature.ritual and creature.ritual.left:
        ritual = replace(creature.ritual, left=creature.ritual.left - 1)
        draft.put(replace(creature, ritual=ritual))
        if not ritual.left:
            text = f"{creature.name} can complete {describe.title(ritual.known)}"
            table.remind(draft, Reminder(text, id, outcomes.COMPLETE, ritual.targets))


def turn_ends(draft: Draft, id: Id) -> None:
    if figures.of(draft, id).statuses:
        elapse(draft, id, 1, felt_only=True)
    creature = figures.of(draft, id)
    if is_due_to_wake(draft, creature):
        table.settle(draft, id, outcomes.WAKE)
        table.remind(draft, Reminder(f"{creature.name} wakes: roll for hp", id, outcomes.WAKE))


def tick(draft: Draft, id: Id, moment: Moment) -> None:
    creature = figures.of(draft, id)
    if not figures.is_gone(draft, creature):
        for cause, outcome in statuses.ticks(c.CONDITIONS.sources(draft, creature), moment):
            outcomes.apply(draft, id, outcome, why=cause)


def elapse(draft: Draft, id: Id, rounds: int, felt_only: bool = False) -> None:
    def later(status: Status) -> Status | None:
        timer = status.timer
        if not timer or timer.until is not Until.ROUNDS or (felt_only and not status.felt):
            return status
        left = timer.count - rounds
        return replace(status, timer=replace(timer, count=left)) if left > 0 else None

    statuses.revise(draft, id, later)


def is_due_to_wake(documents: Documents, creature: Combatant) -> bool:
    if not isinstance(creature, Character) or creature.dead:
        return False
    return figures.is_down(documents, creature) and not figures.borne(
        creature, c.KNOCKED_OUT, c.SWAYED
    )


def linger(draft: Draft, id: Id) -> None:
    """Roll one round of a Shroud or a Slow Heal."""
    heals = draft.ask.whether("Heals")
    element = "" if heals else draft.ask.words("Element")
    _roll_round(draft, id, heals, element, draft.ask.amount("Dice", 1, 1, 20))


def let_time_pass(draft: Draft) -> None:
    unit = draft.ask.pick("Unit", tuple(f"{unit}s" for unit in TIME_UNITS), "minutes")[:-1]
    count = draft.ask.amount("How many", 10, low=1)
    draft.tell(Marked(f"{counted(count, unit)} later"))
    rounds = count * TIME_UNITS[unit]
    for id in _living_through(draft):
        _pass(draft, id, rounds)
        if rounds >= DAY:
            _refresh(draft, id)
        if rounds >= LONG_GAP.of(draft) * DAY:
            _fade(draft, figures.of(draft, id))


def rest(draft: Draft) -> None:
    """A night restores hp and daily uses, and is when magic can be forgotten."""
    if running(draft):
        draft.flag("A fight is still running.")
    draft.tell(Marked("A night’s rest"))
    everyone = _living_through(draft)
    for id in everyone:
        _pass(draft, id, _NIGHT, resting=True)
        _refresh(draft, id)
    mages = [each for id in everyone if (each := draft.find(id, Character)) and each.magic]
    if mages and draft.ask.whether("Someone forgets magic"):
        for mage in mages:
            _offer_to_forget(draft, mage, mage.magic, ())


def _living_through(documents: Documents) -> list[Id]:
    fight = running(documents)
    lasting = (each.id for each in with_role(documents, Role.CHARACTER, Role.INDIVIDUAL))
    return list(dict.fromkeys((*lasting, *(fight.fighting() if fight else ()))))


def _pass(draft: Draft, id: Id, rounds: int, resting: bool = False) -> None:
    played = 0
    while not resting and played < min(rounds, _ROUNDS_PLAYED) and _is_ticking(draft, id):
        recur(draft, id, wait=False)
        for moment in Moment:
            tick(draft, id, moment)
        c.CONDITIONS.turn_starts(draft, id)
        c.CONDITIONS.round_ends(draft, id)
        elapse(draft, id, 1)
        played += 1
    elapse(draft, id, rounds - played)
    if rounds >= HOUR:
        uses.recover(draft, id, Period.HOUR)
    if not resting and rounds < DAY and is_due_to_wake(draft, figures.of(draft, id)):
        outcomes.wake(draft, id)


def _is_ticking(documents: Documents, id: Id) -> bool:
    borne = figures.of(documents, id).statuses
    return any(c.CONDITIONS.is_timed(documents, status) for status in borne)


def _refresh(draft: Draft, id: Id) -> None:
    creature = figures.of(draft, id)
    if creature.dead:
        return
    draft.put(replace(creature, wounds=0, spent={}, knockouts=0, ritual=None))
    statuses.lift(draft, id, c.KNOCKED_OUT)
    if isinstance(creature, Character) and (creature.wounds or creature.spent):
        draft.tell(Did(who(creature), "recovers all hp and daily uses"))


def _fade(draft: Draft, creature: Combatant) -> None:
    learned = [magic for magic in creature.magic if not (magic.backstory or magic.dose)]
    kept = learning.magic_kept(creature)
    if not isinstance(creature, Character) or len(learned) <= kept:
        return
    if len(learned) - _offer_to_forget(draft, creature, learned, learned[kept:]) > kept:
        draft.flag(f"{creature.name} keeps only {kept} learned magic over so long a gap.")


def _offer_to_forget(
    draft: Draft, mage: Combatant, among: Iterable[Magic], likely: Sequence[Magic]
) -> int:
    forgotten = [
        magic
        for magic in among
        if draft.ask.whether(f"{mage.name} forgets {describe.title(magic)}", magic in likely)
    ]
    learning.forget(draft, mage.id, forgotten)
    return len(forgotten)


def recur(draft: Draft, id: Id, wait: bool) -> None:
    """Damage and healing by the round. In a fight, the table rolls those that need dice."""
    for status in figures.borne(figures.of(draft, id), *RECURRING):
        creature, heals = figures.of(draft, id), status.condition in (c.MENDING, c.SLOW_HEAL)
        if figures.is_gone(draft, creature):
            return
        if status.condition in (c.LINGERING, c.MENDING):
            outcome = Healing(status.stacks) if heals else Damage(status.stacks, status.type)
            outcomes.apply(draft, id, outcome, status.source, status.name)
        elif wait:
            text = f"{status.name} on {creature.name}: roll {status.stacks}d6"
            table.remind(
                draft,
                Reminder(
                    text,
                    id,
                    LINGER,
                    (),
                    {"Heals": heals, "Element": status.type, "Dice": status.stacks},
                ),
            )
        else:
            _roll_round(draft, id, heals, status.type, status.stacks)


def _roll_round(draft: Draft, id: Id, heals: bool, element: str, dice: int) -> None:
    amount = sum(rolls.handful(draft.ask, "This round’s dice", dice, explode=True))
    outcomes.apply(draft, id, Healing(amount) if heals else Damage(amount, element))
