"""Damage and healing that go straight to Health."""

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Damage, Expiry, GiveCondition, Healing, Moment, Outcome
from narrator_desk.model.events import OutcomeApplied
from narrator_desk.rules import statuses
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.tactics import HealthEvent


class HealthChanged(HealthEvent, frozen=True, kw_only=True, tag="health changed"):
    def line(self) -> str:
        verb = "takes" if isinstance(self.outcome, Damage) else "gets"
        return f"{self.who} {verb} {self.outcome}: {self.before} → {self.after}."


class Outcomes:
    def apply(self, draft: Draft, id: Id, outcome: Outcome, source: Id | None = None) -> None:
        conditions = system_of(draft).conditions
        if isinstance(outcome, GiveCondition):
            conditions.give(draft, id, outcome, source)
        elif isinstance(outcome, Damage | Healing):
            change = outcome.amount if isinstance(outcome, Healing) else -outcome.amount
            old, new = _change_health(draft, id, change)
            draft.tell(HealthChanged.new(draft.get(id, Creature), outcome, source, (old, new)))
            if new < old:
                conditions.wear_off(draft, id, Expiry.STACK_WHEN_HURT)

    def reverse(self, draft: Draft, event: OutcomeApplied) -> None:
        if isinstance(event, HealthChanged):
            _change_health(draft, event.who.id, event.before - event.after)


def tick(draft: Draft, id: Id, *moments: Moment) -> None:
    """Bring about whatever a creature's conditions do at these moments."""
    system = system_of(draft)
    for moment in moments:
        sources = system.conditions.sources(draft, draft.get(id, Creature))
        for _, outcome in statuses.ticks(sources, moment):
            system.outcomes.apply(draft, id, outcome)


def _change_health(draft: Draft, id: Id, change: int) -> tuple[int, int]:
    vitals = system_of(draft).creatures.vitals(draft, id)
    after = min(max(vitals.health + change, 0), vitals.maximum)
    draft.put(replace(draft.get(id, Creature), wounds=vitals.maximum - after))
    return vitals.health, after
