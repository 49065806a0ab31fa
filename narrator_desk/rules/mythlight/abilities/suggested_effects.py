"""What a catalogue's prose plainly says, offered to the narrator and never applied unseen."""

from typing import TypeVar

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules.engine.describe import describe
from narrator_desk.rules.mythlight import catalogue_copies
from narrator_desk.rules.mythlight.catalogue_entries import Power, Spell, SuggestedEffects, Trait
from narrator_desk.rules.mythlight.documents import Combatant

P = TypeVar("P", bound=Power)


def as_text(documents: Documents, proposal: SuggestedEffects) -> str:
    clauses = (
        describe(documents, proposal.rules).replace("\n", " ").rstrip("."),
        str(proposal.area or ""),
        f"area +{proposal.upcast_size} per upcast" if proposal.upcast_size else "",
        f"proficiency with {' and '.join(proposal.tools)}" if proposal.tools else "",
    )
    return ", ".join(filter(None, clauses))


def accepted(power: P) -> P:
    if not (proposal := power.proposal):
        return power
    power = replace(power, proposal=None, area=proposal.area or power.area)
    kept = (rule for rule in power.rules if not (proposal.rules and rule.on is Moment.USED))
    changes: dict[str, object] = {"rules": (*kept, *proposal.rules)}
    if isinstance(power, Spell):
        changes["upcast_size"] = proposal.upcast_size or power.upcast_size
    if isinstance(power, Trait):
        changes["tools"] = tuple(dict.fromkeys(power.tools + proposal.tools))
    return replace(power, **changes)


def offer(draft: Draft, owner: Id, power: P) -> P:
    """Offer it as the power is used. What is accepted holds from then on, for all who have it."""
    if not (
        power.proposal and draft.ask.whether("accept", f"Accept: {as_text(draft, power.proposal)}")
    ):
        return power
    agreed = accepted(power)
    draft.put(catalogue_copies.with_replaced(draft.get(owner, Combatant), power, agreed))
    if (entry := draft.find(power.id, Power)) and entry.proposal == power.proposal:
        catalogue_copies.on_saved(draft, entry, draft.put(accepted(entry)))
    return agreed
