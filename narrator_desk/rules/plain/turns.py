"""Everyone who is standing has one turn a round, in an order that the narrator can drag."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.events import TurnBegan, ref
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.refusal import Refusal
from narrator_desk.rules import timers
from narrator_desk.rules.engine import triggers
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import Phase, TurnRow
from narrator_desk.rules.turn_loop import TurnLoop, moved_before


class Fight(Encounter, frozen=True, kw_only=True, tag="fight"):
    order: tuple[Id, ...] = ()

    def after(self, id: Id | None) -> tuple[Id, ...]:
        """Those whose turns follow this one in the round."""
        fighting = self.fighting()
        later = self.order[self.order.index(id) + 1 :] if id in self.order else ()
        return tuple(each for each in later if each in fighting)

    def with_active(self, id: Id | None) -> "Fight":
        """Newcomers go last. One who leaves in its own turn marks its place until that passes."""
        kept = self.fighting()
        order = (each for each in (*self.order, *kept) if each in kept or each == id)
        return replace(self, order=tuple(dict.fromkeys(order)), active=id)


class Turns(TurnLoop[Fight, Id]):
    fight_type, waits_when_empty = Fight, False

    def opening_order(self, draft: Draft, fighting: Sequence[Id]) -> Sequence[Id]:
        """A game with initiative rolls it here."""
        return fighting

    def first_round(self, draft: Draft, fight: Fight) -> None:
        draft.put(replace(fight, order=tuple(self.opening_order(draft, fight.fighting()))))

    def next_round(self, documents: Documents, fight: Fight) -> Fight:
        return replace(fight.with_active(None), round=fight.round + 1)

    def with_new_roster(self, draft: Draft, fight: Fight) -> Fight:
        if fight.active in fight.fighting() or draft.campaign.encounter == fight.id:
            return fight.with_active(fight.active)
        return fight.with_active(self.upcoming(draft, fight, new_round=False))

    def upcoming(self, documents: Documents, fight: Fight, new_round: bool) -> Id | None:
        return _first_standing(documents, fight.order if new_round else fight.after(fight.active))

    def try_turn(self, draft: Draft, fight: Fight, turn: Id) -> bool:
        draft.tell(TurnBegan(ref(draft.get(turn, Creature))))
        self.start_turn(draft, draft.put(fight.with_active(turn)), [turn])
        return True

    def actors(self, documents: Documents, fight: Fight) -> list[Id]:
        return [id for id in fight.fighting() if id == fight.active]

    def on_turn_start(self, draft: Draft, fight: Fight, id: Id) -> None:
        triggers.fire_for(draft, id, Moment.TURN_STARTS)
        system_of(draft).conditions.turn_starts(draft, id)

    def on_round_end(self, draft: Draft, fight: Fight) -> None:
        fighting = fight.fighting() if fight.round else []
        for id in fighting:
            triggers.fire_for(draft, id, Moment.ROUND_ENDS)
            system_of(draft).conditions.round_ends(draft, id)
        timers.round_ends(draft, fighting, fighting)

    def reorder(self, draft: Draft, encounter: Id, creature: Id, before: Id | None) -> None:
        fight = draft.get(encounter, Fight)
        draft.put(replace(fight, order=moved_before(fight.order, creature, before)))

    def set_turn(self, draft: Draft, encounter: Id, round: int, row: int | None) -> None:
        fight = draft.get(encounter, Fight)
        if row is not None and row >= len(fight.order):
            raise Refusal("That creature has left the fight.")
        active = fight.active if row is None else fight.order[row]
        draft.put(replace(fight, round=round, active=active))

    def without_turns(self, encounter: Encounter) -> Encounter:
        return replace(encounter, round=0, active=None, order=())

    def lineup(self, documents: Documents, encounter: Id) -> list[TurnRow]:
        fight = documents.get(encounter, Fight)
        order, later = fight.order or fight.fighting(), fight.after(fight.active)
        phases = dict.fromkeys(order, Phase.DONE if fight.active else Phase.WAITING)
        phases |= dict.fromkeys(later, Phase.WAITING)
        if fight.active:
            if upcoming := _first_standing(documents, (*later, *order)):
                phases[upcoming] = Phase.NEXT
            phases[fight.active] = Phase.ACTIVE
        gone = (each for each in fight.roster if each.creature not in phases)
        return [
            *(TurnRow(id, phase, movable=True) for id, phase in phases.items()),
            *(TurnRow(each.creature, Phase.OUT, each.standing.label) for each in gone),
        ]


def _first_standing(documents: Documents, ids: Sequence[Id]) -> Id | None:
    vitals = system_of(documents).creatures.vitals
    return next((id for id in ids if not vitals(documents, id).down), None)
