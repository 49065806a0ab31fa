"""What a catalogue's prose plainly says, offered to the narrator and never applied unseen."""

from typing import TypeVar

from msgspec.structs import asdict, replace

from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Modify
from narrator_desk.model.wording import signed
from narrator_desk.rules.mythlight import catalogue_copies, level_scaling
from narrator_desk.rules.mythlight.catalogue_entries import Power, SuggestedEffects, Trait
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import FIGURES
from narrator_desk.rules.mythlight.rolling import damage

P = TypeVar("P", bound=Power)


def as_text(proposal: SuggestedEffects) -> str:
    clauses = (
        damage.as_text(proposal.damage),
        f"heals {proposal.healing}" * bool(proposal.healing),
        str(proposal.area or ""),
        f"{proposal.resist} resists{' all but damage' * proposal.partial}" * bool(proposal.resist),
        f"+{proposal.upcast} per upcast" * bool(proposal.upcast),
        f"area +{proposal.upcast_size} per upcast" * bool(proposal.upcast_size),
        *map(_bonus_text, proposal.effects),
        str(proposal.span or "").lower(),
        f"proficiency with {' and '.join(proposal.tools)}" * bool(proposal.tools),
    )
    return ", ".join(filter(None, clauses))


def accepted(power: P) -> P:
    if not (proposal := power.proposal):
        return power
    said = asdict(proposal).items()
    changes = {field: value for field, value in said if value and hasattr(power, field)}
    if isinstance(power, Trait):
        changes["tools"] = tuple(dict.fromkeys(power.tools + proposal.tools))
    return replace(power, proposal=None, **changes)


def offer(draft: Draft, owner: Id, power: P) -> P:
    """Offer it as the power is used. What is accepted holds from then on, for all who have it."""
    if not (power.proposal and draft.ask.whether("accept", f"Accept: {as_text(power.proposal)}")):
        return power
    agreed = accepted(power)
    draft.put(catalogue_copies.with_replaced(draft.get(owner, Combatant), power, agreed))
    if (entry := draft.find(power.id, Power)) and entry.proposal == power.proposal:
        catalogue_copies.on_saved(draft, entry, draft.put(accepted(entry)))
    return agreed


def _bonus_text(bonus: Modify) -> str:
    later = f" ({level_scaling.as_text(bonus.later)})" if bonus.later else ""
    return f"{signed(bonus.amount)} {FIGURES.get(bonus.figure, bonus.figure)}{later}"
