"""A fight from its initiative to its last turn."""

from collections.abc import Iterable

from msgspec.structs import replace

from narrator_desk.model.documents import Id, told_apart
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Moment
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.events import Did, Marked, TurnBegan, who
from narrator_desk.refusal import Refusal
from narrator_desk.rules import timers
from narrator_desk.rules.simple_attack import figures, outcomes
from narrator_desk.rules.simple_attack.abilities import uses
from narrator_desk.rules.simple_attack.conditions import CONDITIONS
from narrator_desk.rules.simple_attack.documents import Fight, Place
from narrator_desk.rules.simple_attack.fight import initiative, passing, table
from narrator_desk.rules.simple_attack.fight.lineup import able, has_turn
from narrator_desk.rules.simple_attack.fight.lineup import lineup as lineup
from narrator_desk.rules.simple_attack.words import Period


def new_encounter(name: str) -> Fight:
    return Fight(name=name)


def cleared(encounter: Encounter) -> Encounter:
    assert isinstance(encounter, Fight)
    return replace(encounter, round=0, active=None, order=(), acted=())


def rewind(draft: Draft, encounter: Id) -> None:
    """Nobody rides in this game."""


def start(draft: Draft, encounter: Id) -> None:
    fight = draft.get(encounter, Fight)
    _open_round(draft, fight, initiative.opening_order(draft, fight))
    _advance(draft, encounter)


def next_turn(draft: Draft, encounter: Id) -> None:
    fight = draft.get(encounter, Fight)
    if place := fight.place(fight.active):
        _end_turn(draft, fight, place)
    _advance(draft, encounter)


def roster_changed(draft: Draft, encounter: Id) -> None:
    fight = draft.get(encounter, Fight)
    active, fighting = fight.place(fight.active), set(fight.fighting())
    seated = {id for place in fight.order for id in place.creatures}
    timers.no_more_turns(draft, fight, seated - fighting)
    fight = draft.put(replace(fight, order=_reseated(draft, fight)))
    if active and fight.active not in fighting:
        if heir := next((id for id in active.creatures if id in fighting), None):
            draft.put(replace(fight, active=heir))
        elif draft.campaign.encounter == encounter:
            _advance(draft, encounter)
        else:
            # Nothing may tick in a fight that is paused.
            draft.put(replace(fight, active=None))


def reorder(draft: Draft, encounter: Id, creature: Id, before: Id | None) -> None:
    fight = draft.get(encounter, Fight)
    moved, ahead_of = fight.place(creature), fight.place(before)
    if moved and moved is not ahead_of:
        order = [place for place in fight.order if place is not moved]
        order.insert(order.index(ahead_of) if ahead_of else len(order), moved)
        draft.put(replace(fight, order=tuple(order)))


def delay(draft: Draft, actor: Id) -> None:
    """Give up a place in the order for a later one, for good."""
    fight = table.fight_of(draft, actor)
    own = fight and fight.place(actor)
    waiting = [p for p in fight.order if has_turn(fight, p) and able(draft, p)] if fight else []
    later = told_apart((initiative.name_of(draft, p.creatures), p) for p in waiting if p is not own)
    if not fight or not own or not later:
        raise Refusal("Nobody else has a turn to come in this round.")
    name = draft.ask.pick("Until after", tuple(later), next(iter(later)))
    order = [place for place in fight.order if place is not own]
    order.insert(order.index(later[name]) + 1, replace(own, done=False))
    draft.put(replace(fight, order=tuple(order)))
    draft.tell(Did(who(figures.of(draft, actor)), f"delays until after {name}"))
    _advance(draft, fight.id)


def set_turn(draft: Draft, encounter: Id, round: int, slot: int | None) -> None:
    fight = replace(draft.get(encounter, Fight), round=round)
    if round:
        fight = replace(fight, order=tuple(replace(p, free_turns=0) for p in fight.order))
    if slot is not None:
        id = lineup(draft, encounter)[slot].creature
        if not (place := fight.place(id)):
            raise Refusal(f"{figures.of(draft, id).name} has no turn in this round.")
        now = fight.order.index(place)
        order = (replace(p, begun=n <= now, done=n <= now) for n, p in enumerate(fight.order))
        fight = replace(fight, order=tuple(order), active=id, acted=())
    draft.put(fight)


def end_round(draft: Draft, encounter: Id) -> None:
    for id in draft.get(encounter, Fight).fighting():
        if figures.of(draft, id).statuses:
            passing.tick(draft, id, Moment.ROUND_END)
            CONDITIONS.round_ends(draft, id)


def end(draft: Draft, encounter: Id) -> None:
    """Whatever is timed goes on, until the narrator lets time pass."""
    fight = draft.get(encounter, Fight)
    timers.no_more_turns(draft, fight, {member.creature for member in fight.roster})
    for member in fight.roster:
        outcomes.release(draft, member.creature)
        uses.recover(draft, member.creature, Period.BATTLE)


def _reseated(draft: Draft, fight: Fight) -> tuple[Place, ...]:
    """The order with those who are fighting now. A newcomer joins its gang, or rolls."""
    unseated = initiative.gangs(draft, fight)
    order = []
    for place in fight.order:
        if gang := next((ids for ids in unseated if set(ids) & set(place.creatures)), None):
            unseated.remove(gang)
            order.append(replace(place, creatures=gang))
    for gang in unseated:
        old = fight.place(gang[0])
        new = replace(old, creatures=gang) if old else initiative.roll(draft, gang)
        rank = initiative.rank(draft, new)
        at = next((n for n, p in enumerate(order) if initiative.rank(draft, p) > rank), len(order))
        missed = fight.active is not None and any(fight.active in p.creatures for p in order[at:])
        order.insert(at, new if old else replace(new, begun=missed, done=missed))
    return tuple(order)


def _advance(draft: Draft, encounter: Id) -> None:
    """Begin the next turn that is not skipped. Never play through more than one round's end."""
    may_end_round = True
    while True:
        fight = draft.get(encounter, Fight)
        if place := next((place for place in fight.order if has_turn(fight, place)), None):
            if _begin(draft, fight, place):
                return
        elif may_end_round and fight.order:
            may_end_round = False
            end_round(draft, encounter)
            fight = draft.get(encounter, Fight)
            fresh = (
                Place(p.creatures, p.initiative, max(p.free_turns - 1, 0)) for p in fight.order
            )
            _open_round(draft, fight, fresh)
        else:
            draft.put(replace(fight, active=None))
            return


def _open_round(draft: Draft, fight: Fight, places: Iterable[Place]) -> None:
    order = tuple(places)
    round = 0 if any(place.free_turns for place in order) else fight.round + 1
    draft.put(replace(fight, order=order, round=round))
    draft.tell(Marked(f"Round {round}" if round else "Surprise round"))


def _begin(draft: Draft, fight: Fight, place: Place) -> bool:
    """Start a turn, and say whether anyone can take it."""
    taken = replace(place, begun=True, done=True)
    order = tuple([taken if each is place else each for each in fight.order])
    mark = len(draft.events)
    fight = draft.put(replace(fight, order=order, acted=()))
    if not place.begun:
        timers.turn_starts(draft, fight, *place.creatures)
        for id in place.creatures:
            passing.turn_starts(draft, id)
    if not (ready := able(draft, place)):
        _end_turn(draft, fight, place)
        return False
    draft.put(replace(draft.get(fight.id, Fight), active=ready[0]))
    # Only now is it known who leads the turn, but its line belongs before those of its ticks.
    draft.events.insert(mark, TurnBegan(who(figures.of(draft, ready[0]))))
    return True


def _end_turn(draft: Draft, fight: Fight, place: Place) -> None:
    timers.turn_ends(draft, fight, *place.creatures)
    for id in place.creatures:
        passing.turn_ends(draft, id)
