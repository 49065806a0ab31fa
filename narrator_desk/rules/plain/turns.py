"""Everyone who is standing has one turn a round, in an order that the narrator can drag."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Moment
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.events import Marked, TurnBegan, who
from narrator_desk.refusal import Refusal
from narrator_desk.rules import timers
from narrator_desk.rules.plain.outcomes import tick
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import Phase, Slot


class Fight(Encounter, frozen=True, kw_only=True, tag="fight"):
    order: tuple[Id, ...] = ()

    def after(self, id: Id | None) -> tuple[Id, ...]:
        """Those whose turns follow this one in the round."""
        return self.order[self.order.index(id) + 1 :] if id in self.order else ()


class Turns:
    def opening_order(self, draft: Draft, fighting: Sequence[Id]) -> Sequence[Id]:
        """A game with initiative rolls it here."""
        return fighting

    def new_encounter(self, name: str) -> Encounter:
        return Fight(name=name)

    def start(self, draft: Draft, encounter: Id) -> None:
        order = self.opening_order(draft, draft.get(encounter, Fight).fighting())
        draft.put(replace(draft.get(encounter, Fight), order=tuple(order)))
        self._pass_to(draft, encounter, ())

    def next_turn(self, draft: Draft, encounter: Id) -> None:
        fight = draft.get(encounter, Fight)
        if fight.active:
            timers.turn_ends(draft, fight, fight.active)
        self._pass_to(draft, encounter, fight.after(fight.active))

    def roster_changed(self, draft: Draft, encounter: Id) -> None:
        fight = draft.get(encounter, Fight)
        fighting = fight.fighting()
        order = dict.fromkeys(id for id in (*fight.order, *fighting) if id in fighting)
        reseated = draft.put(replace(fight, order=tuple(order)))
        if not fight.active or fight.active in order:
            return
        later = [id for id in fight.after(fight.active) if id in order]
        if draft.campaign.encounter == encounter:
            self._pass_to(draft, encounter, later)
        else:
            # Nothing may tick in a fight that is paused.
            draft.put(replace(reseated, active=_first_standing(draft, later)))

    def reorder(self, draft: Draft, encounter: Id, creature: Id, before: Id | None) -> None:
        fight = draft.get(encounter, Fight)
        if creature in fight.order and creature != before:
            order = [id for id in fight.order if id != creature]
            order.insert(order.index(before) if before in order else len(order), creature)
            draft.put(replace(fight, order=tuple(order)))

    def set_turn(self, draft: Draft, encounter: Id, round: int, slot: int | None) -> None:
        fight = draft.get(encounter, Fight)
        if slot is not None and slot >= len(fight.order):
            raise Refusal("That creature has left the fight.")
        active = fight.active if slot is None else fight.order[slot]
        draft.put(replace(fight, round=round, active=active))

    def end(self, draft: Draft, encounter: Id) -> None:
        fight = draft.get(encounter, Fight)
        timers.no_more_turns(draft, fight, {member.creature for member in fight.roster})

    def cleared(self, encounter: Encounter) -> Encounter:
        return replace(encounter, round=0, active=None, order=())

    def rewind(self, draft: Draft, encounter: Id) -> None:
        pass

    def lineup(self, documents: Documents, encounter: Id) -> list[Slot]:
        fight = documents.get(encounter, Fight)
        order, later = fight.order or fight.fighting(), fight.after(fight.active)
        phases = dict.fromkeys(order, Phase.DONE if fight.active else Phase.WAITING)
        phases |= dict.fromkeys(later, Phase.WAITING)
        if fight.active:
            if coming := _first_standing(documents, (*later, *order)):
                phases[coming] = Phase.NEXT
            phases[fight.active] = Phase.ACTIVE
        gone = (each for each in fight.roster if each.creature not in phases)
        return [
            *(Slot(id, phase, movable=True) for id, phase in phases.items()),
            *(Slot(each.creature, Phase.OUT, each.standing) for each in gone),
        ]

    def end_round(self, draft: Draft, encounter: Id) -> None:
        fighting = draft.get(encounter, Fight).fighting()
        for id in fighting:
            tick(draft, id, Moment.ROUND_END)
            system_of(draft).conditions.round_ends(draft, id)
        timers.round_ends(draft, fighting, fighting)

    def _pass_to(self, draft: Draft, encounter: Id, later: Sequence[Id]) -> None:
        """Begin the turn of the first of these who is standing, or else a new round."""
        taker = _first_standing(draft, later) or self._open_round(draft, encounter)
        fight = draft.put(replace(draft.get(encounter, Fight), active=taker))
        if taker:
            draft.tell(TurnBegan(who(draft.get(taker, Creature))))
            timers.turn_starts(draft, fight, taker)
            tick(draft, taker, Moment.TURN_START)
            system_of(draft).conditions.turn_starts(draft, taker)

    def _open_round(self, draft: Draft, encounter: Id) -> Id | None:
        """Say who begins it."""
        if draft.get(encounter, Fight).round:
            self.end_round(draft, encounter)
        fight = draft.get(encounter, Fight)
        draft.put(replace(fight, round=fight.round + 1))
        draft.tell(Marked(f"{system_of(draft).round_word} {fight.round + 1}"))
        return _first_standing(draft, fight.order)


def _first_standing(documents: Documents, ids: Sequence[Id]) -> Id | None:
    vitals = system_of(documents).creatures.vitals
    return next((id for id in ids if not vitals(documents, id).down), None)
