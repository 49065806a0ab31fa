"""The action economy: what a creature has left to spend in the running fight."""

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Reminder, on_table, running
from narrator_desk.model.events import Did, who
from narrator_desk.model.labels import Labelled
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.documents import Combatant, Fight, Seat


class Cost(Labelled):
    ACTION = "action", "Action"
    REACTION = "reaction", "Reaction"
    HELD = "held", "Held Action"
    FREE = "free", "Free"


def fight_of(documents: Documents, id: Id) -> Fight | None:
    """The running fight, if the creature is in it."""
    fight = running(documents)
    return fight if isinstance(fight, Fight) and id in fight.seats else None


def reseat(draft: Draft, fight: Fight, id: Id, seat: Seat) -> Fight:
    return draft.put(replace(fight, seats={**fight.seats, id: seat}))


def spend(
    draft: Draft, id: Id, attack: bool = False, cost: Cost | None = None, usual: Cost | None = None
) -> None:
    """Pay for a deed. Unless `cost` says how, propose the `usual` way or what suits the moment."""
    creature, fight = figures.of(draft, id), fight_of(draft, id)
    if figures.is_down(draft, creature):
        draft.flag(f"{creature.name} is down.")
    if not fight:
        return
    seat = fight.seats[id]
    off_turn = Cost.REACTION if seat.held is None else Cost.HELD
    usual = usual or (Cost.ACTION if id == fight.active else off_turn)
    match cost or draft.ask.pick("cost", "Cost", Cost, usual):
        case Cost.ACTION:
            seat = _action(draft, fight, creature, attack)
        case Cost.REACTION:
            if seat.reactions >= figures.reactions(draft, creature).value:
                draft.flag(f"{creature.name} has no Reaction left this scene.")
            seat = replace(seat, reactions=seat.reactions + 1)
        case Cost.HELD:
            if seat.held is None:
                draft.flag(f"{creature.name} is not holding an Action.")
            seat = _count_attack(draft, creature, replace(seat, held=None), attack)
    reseat(draft, fight, id, seat)


def are_opposed(documents: Documents, one: Id, other: Id) -> bool:
    fight = running(documents)
    first, second = (fight.member(one), fight.member(other)) if fight else (None, None)
    return bool(first and second and first.side.opposes(second.side))


def remind(draft: Draft, actor: Id, deed: str, text: str) -> None:
    """Have a deed wait for the narrator or, with no text, wait no longer."""
    if encounter := on_table(draft):
        others = tuple(r for r in encounter.reminders if (r.actor, r.deed) != (actor, deed))
        due = (Reminder(text, actor, deed),) if text else ()
        draft.put(replace(encounter, reminders=others + due))


def hold(draft: Draft, id: Id) -> None:
    trigger = draft.ask.words("trigger", "Trigger").strip()
    spend(draft, id, cost=Cost.ACTION)
    if fight := fight_of(draft, id):
        creature = figures.of(draft, id)
        if fight.seats[id].held is not None:
            draft.flag(f"{creature.name} already holds an Action, which this replaces.")
        reseat(draft, fight, id, replace(fight.seats[id], held=trigger))
        draft.tell(Did(who(creature), "holds an Action" + (f": {trigger}" if trigger else "")))


def _action(draft: Draft, fight: Fight, creature: Combatant, attack: bool) -> Seat:
    seat = fight.seats[creature.id]
    if creature.id != fight.active:
        draft.flag(f"It is not {creature.name}’s turn.")
    elif seat.spent >= seat.actions:
        draft.flag(f"{creature.name} has no Actions left.")
    return _count_attack(draft, creature, replace(seat, spent=seat.spent + 1), attack)


def _count_attack(draft: Draft, creature: Combatant, seat: Seat, attack: bool) -> Seat:
    if attack and seat.attacks >= figures.attacks(draft, creature).value:
        draft.flag(f"{creature.name} has already attacked this turn.")
    return replace(seat, attacks=seat.attacks + attack)
