"""A fight from its initiative to its last turn."""

from functools import partial

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id, numbered_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Reminder
from narrator_desk.model.events import TurnBegan, ref
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.refusal import Refusal
from narrator_desk.rules import timers
from narrator_desk.rules.engine import triggers
from narrator_desk.rules.simple_attack import outcomes
from narrator_desk.rules.simple_attack.abilities import catalogue
from narrator_desk.rules.simple_attack.conditions import CONDITIONS
from narrator_desk.rules.simple_attack.documents import Combatant, Fight, InitiativeSlot
from narrator_desk.rules.simple_attack.fight import (
    action_economy,
    holds,
    initiative,
)
from narrator_desk.rules.simple_attack.fight.turn_order_rows import able_to_act, has_turn, lineup
from narrator_desk.rules.turn_loop import TurnLoop, moved_before


class Turns(TurnLoop[Fight, InitiativeSlot]):
    fight_type, lineup = Fight, staticmethod(lineup)

    def first_round(self, draft: Draft, fight: Fight) -> Fight:
        return _in_new_round(fight, initiative.opening_order(draft, fight))

    def next_round(self, documents: Documents, fight: Fight) -> Fight:
        old = fight.order
        order = [InitiativeSlot(p.creatures, p.initiative, max(p.free_turns - 1, 0)) for p in old]
        return _in_new_round(fight, tuple(order))

    def with_new_roster(self, draft: Draft, fight: Fight) -> Fight:
        """A gang's turn outlasts the member who led it."""
        slot, fighting = fight.slot(fight.active), set(fight.fighting())
        placed = {id for each in fight.order for id in each.creatures}
        timers.no_more_turns(draft, fight, placed - fighting)
        for id in sorted(placed - fighting):
            holds.end_all(draft, id)
        heirs = slot.creatures if slot and fight.active not in fighting else ()
        active = next((id for id in heirs if id in fighting), fight.active)
        return replace(fight, order=_order_now(draft, fight), active=active)

    def upcoming(
        self, documents: Documents, fight: Fight, new_round: bool
    ) -> InitiativeSlot | None:
        return next(filter(partial(has_turn, fight), fight.order), None)

    def try_turn(self, draft: Draft, fight: Fight, turn: InitiativeSlot) -> bool:
        taken = replace(turn, begun=True, done=True)
        order = tuple([taken if each is turn else each for each in fight.order])
        mark = len(draft.events)
        fight = draft.put(replace(fight, order=order, acted=turn.acted))
        if not turn.begun:
            self.start_turn(draft, fight, turn.creatures)
        if not (ready := able_to_act(draft, turn)):
            self.end_turn(draft, fight, turn.creatures)
            return False
        draft.put(replace(draft.get(fight.id, Fight), active=ready[0]))
        # Only now is it known who leads the turn, but its line belongs before those of its ticks.
        draft.events.insert(mark, TurnBegan(ref(draft.get(ready[0], Combatant))))
        return True

    def actors(self, documents: Documents, fight: Fight) -> tuple[Id, ...]:
        slot = fight.slot(fight.active)
        return slot.creatures if slot else ()

    def on_turn_start(self, draft: Draft, fight: Fight, id: Id) -> None:
        triggers.fire_for(draft, id, Moment.TURN_STARTS)
        CONDITIONS.turn_starts(draft, id)
        creature = draft.get(id, Combatant)
        if creature.ritual and creature.ritual.left:
            ritual = replace(creature.ritual, left=creature.ritual.left - 1)
            draft.put(replace(creature, ritual=ritual))
            if not ritual.left:
                text = f"{creature.name} can complete {catalogue.title(ritual.known)}"
                action_economy.remind(draft, Reminder(text, id, outcomes.COMPLETE, ritual.targets))

    def on_turn_end(self, draft: Draft, id: Id) -> None:
        """A duration counts the bearer's own turns, so a penalty of one round costs it one."""
        creature = draft.get(id, Combatant)
        if creature.statuses:
            timers.count_down(draft, id, 1, felt_only=True)
            creature = draft.get(id, Combatant)
        if outcomes.is_due_to_wake(draft, creature):
            action_economy.drop_reminders(draft, id, outcomes.WAKE)
            text = f"{creature.name} wakes: roll for hp"
            action_economy.remind(draft, Reminder(text, id, outcomes.WAKE))

    def on_round_end(self, draft: Draft, fight: Fight) -> None:
        for id in fight.fighting():
            triggers.fire_for(draft, id, Moment.ROUND_ENDS)
            CONDITIONS.round_ends(draft, id)

    def on_fight_end(self, draft: Draft, fight: Fight) -> None:
        """Whatever is timed goes on, until the narrator lets time pass."""
        super().on_fight_end(draft, fight)
        for member in fight.roster:
            holds.end_all(draft, member.creature)

    def reorder(self, draft: Draft, encounter: Id, creature: Id, before: Id | None) -> None:
        fight = draft.get(encounter, Fight)
        order = moved_before(fight.order, fight.slot(creature), fight.slot(before))
        draft.put(replace(fight, order=order))

    def set_turn(self, draft: Draft, encounter: Id, round: int, row: int | None) -> None:
        fight = replace(draft.get(encounter, Fight), round=round)
        if round:
            fight = replace(fight, order=tuple(replace(p, free_turns=0) for p in fight.order))
        if row is not None:
            id = lineup(draft, encounter)[row].creature
            if not (slot := fight.slot(id)):
                raise Refusal(f"{draft.get(id, Combatant).name} has no turn in this round.")
            now = fight.order.index(slot)
            order = (replace(p, begun=n <= now, done=n <= now) for n, p in enumerate(fight.order))
            fight = replace(fight, order=tuple(order), active=id, acted=())
        draft.put(fight)

    def without_turns(self, encounter: Encounter) -> Encounter:
        assert isinstance(encounter, Fight)
        return replace(encounter, round=0, active=None, order=(), acted=())


TURNS = Turns()


def delay(draft: Draft, actor: Id) -> None:
    """Give up a place in the order for a later one, for good."""
    fight = action_economy.fight_of(draft, actor)
    own = fight and fight.slot(actor)
    waiting = (p for p in fight.order if has_turn(fight, p)) if fight else ()
    later = {p.creatures[0]: p for p in waiting if p is not own and able_to_act(draft, p)}
    if not fight or not own or not later:
        raise Refusal("Nobody else has a turn to come in this round.")
    names = {id: initiative.name_of(draft, slot.creatures) for id, slot in later.items()}
    options = numbered_names((name, id) for id, name in names.items())
    chosen = draft.ask.choose("after", "Until after", options)
    acted = tuple(id for id in own.creatures if id in fight.acted)
    if actor in acted:
        draft.flag(f"{draft.get(actor, Combatant).name} has already acted this turn.")
    order = [slot for slot in fight.order if slot is not own]
    order.insert(order.index(later[chosen]) + 1, replace(own, done=False, acted=acted))
    draft.put(replace(fight, order=tuple(order)))
    draft.narrate(actor, f"delays until after {names[chosen]}")
    TURNS.advance(draft, fight.id)


def _order_now(draft: Draft, fight: Fight) -> tuple[InitiativeSlot, ...]:
    """The order with those who are fighting now. A newcomer joins its gang, or rolls."""
    unplaced = initiative.gangs(draft, fight)
    order = []
    for slot in fight.order:
        if gang := next((ids for ids in unplaced if set(ids) & set(slot.creatures)), None):
            unplaced.remove(gang)
            order.append(replace(slot, creatures=gang))
    for gang in unplaced:
        old = fight.slot(gang[0])
        new = replace(old, creatures=gang) if old else initiative.roll(draft, gang)
        rank = initiative.rank(draft, new)
        at = next((n for n, p in enumerate(order) if initiative.rank(draft, p) > rank), len(order))
        missed = fight.active is not None and any(fight.active in p.creatures for p in order[at:])
        order.insert(at, new if old else replace(new, begun=missed, done=missed))
    return tuple(order)


def _in_new_round(fight: Fight, order: tuple[InitiativeSlot, ...]) -> Fight:
    surprise = any(slot.free_turns for slot in order)
    return replace(fight, order=order, round=0 if surprise else fight.round + 1)
