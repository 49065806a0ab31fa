"""Damage and healing that go straight to Health."""

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Damage, GiveCondition, Healing, Outcome
from narrator_desk.model.events import OutcomeApplied
from narrator_desk.rules.engine import outcomes
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.tactics import HealthEvent


class HealthChanged(HealthEvent, frozen=True, kw_only=True, tag="health changed"):
    def line(self) -> str:
        verb = "takes" if isinstance(self.outcome, Damage) else "gets"
        return f"{self.who} {verb} {self.outcome}{self.because()}: {self.before} → {self.after}."


class Outcomes:
    def apply(
        self, draft: Draft, id: Id, outcome: Outcome, source: Id | None = None, cause: str = ""
    ) -> None:
        match outcome:
            case GiveCondition():
                outcomes.give(draft, id, outcome, source, cause)
            case Damage():
                _hurt(draft, id, outcome, source, cause)
            case Healing():
                _heal(draft, id, outcome, source, cause)

    def reverse(self, draft: Draft, event: OutcomeApplied) -> None:
        if isinstance(event, HealthChanged):
            _change_health(draft, event.who.id, event.before - event.after)


def _hurt(draft: Draft, id: Id, damage: Damage, source: Id | None, cause: str) -> None:
    coming = outcomes.damage_on_its_way(draft, id, [damage], source, None)
    if coming.cancelled:
        return
    id, total = coming.target or id, sum(part.amount for part in coming.damage)
    before = system_of(draft).creatures.vitals(draft, id).health
    left = outcomes.health_left_at_a_drop(draft, coming) if 0 < before <= total else before - total
    old, new = _change_health(draft, id, left - before)
    dealt = replace(damage, amount=total)
    draft.tell(HealthChanged.new(draft.get(id, Creature), dealt, source, (old, new), cause=cause))
    outcomes.damage_landed(draft, coming, coming.damage if old else (), dropped=old > new == 0)


def _heal(draft: Draft, id: Id, healing: Healing, source: Id | None, cause: str) -> None:
    coming = outcomes.healing_on_its_way(draft, id, healing.amount, source)
    if not coming.cancelled:
        healed = draft.get(coming.target or id, Creature)
        old, new = _change_health(draft, healed.id, coming.amount)
        draft.tell(
            HealthChanged.new(healed, Healing(coming.amount), source, (old, new), cause=cause)
        )
        outcomes.healing_landed(draft, coming, new - old)


def _change_health(draft: Draft, id: Id, change: int) -> tuple[int, int]:
    vitals = system_of(draft).creatures.vitals(draft, id)
    after = min(max(vitals.health + change, 0), vitals.maximum)
    draft.put(replace(draft.get(id, Creature), wounds=vitals.maximum - after))
    return vitals.health, after
