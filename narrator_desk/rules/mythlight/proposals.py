"""What a catalogue's prose plainly says, offered to the narrator and never applied unseen."""

import re
from typing import TypeVar

from msgspec.structs import replace

from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.rules.mythlight import damage, figures, stock
from narrator_desk.rules.mythlight.entries import Part, Power, Proposal, Spell
from narrator_desk.rules.mythlight.words import DAMAGE_TYPES, STALE_FEATS, Feat

P = TypeVar("P", bound=Power)

# A figure with a sign before it is a bonus, and not what the power itself deals.
_DAMAGE = re.compile(
    r"(?<![+\-–\w])(\d{1,2})(?: ?\+ ?\[[^]]*\])? ([a-z]+)(?: or \w+)? damage", re.I
)
_HEALING = re.compile(
    r"\b(?:heal|restor)\w*[^.\d]{0,40} (\d{1,2})(?: ?\+ ?\[[^]]*\])? health", re.I
)
_RESIST = re.compile(r"\broll \[?(\w+)\]? to resist( (?!the damage|it\b)\w)?", re.I)
_UPCAST = re.compile(r"^(?:level \d\+: )?increase [\w ]*?(?:damage|healing) by \+?(\d)\b", re.I)
_FEATS = {feat.casefold(): feat for feat in Feat} | STALE_FEATS


def read(text: str, upcast: str = "") -> Proposal | None:
    typed = ((found[1], damage.damage_type(found[2])) for found in _DAMAGE.finditer(text))
    parts = [Part(amount, type) for amount, type in typed if type in DAMAGE_TYPES]
    healing, resist, growth = _HEALING.search(text), _RESIST.search(text), _UPCAST.search(upcast)
    # With both, which of them it does is a choice or a sequel, and the prose is not plain.
    plain = bool(parts) != bool(healing)
    proposal = Proposal(
        damage=tuple(parts[:1]) if plain else (),
        healing=int(healing[1]) if healing and plain else 0,
        resist=_FEATS.get(resist[1].casefold()) if resist else None,
        partial=bool(resist and resist[2] and parts and plain),
        upcast=int(growth[1]) if growth and plain else 0,
    )
    return None if proposal == Proposal() else proposal


def written(proposal: Proposal) -> str:
    clauses = (
        damage.written(proposal.damage),
        f"heals {proposal.healing}" * bool(proposal.healing),
        f"{proposal.resist} resists{' all but damage' * proposal.partial}" * bool(proposal.resist),
        f"+{proposal.upcast} per upcast" * bool(proposal.upcast),
    )
    return ", ".join(filter(None, clauses))


def accepted(power: P) -> P:
    if not (proposal := power.proposal):
        return power
    power = replace(
        power,
        damage=proposal.damage or power.damage,
        healing=proposal.healing or power.healing,
        resist=proposal.resist or power.resist,
        partial=proposal.partial or power.partial,
        proposal=None,
    )
    return replace(power, upcast=proposal.upcast) if isinstance(power, Spell) else power


def settled(draft: Draft, owner: Id, power: P) -> P:
    """Offer it as the power is used. What is accepted holds from then on, for all who have it."""
    if not (power.proposal and draft.ask.whether(f"Accept: {written(power.proposal)}")):
        return power
    agreed = accepted(power)
    draft.put(stock.with_replaced(figures.of(draft, owner), power, agreed))
    if (entry := draft.find(power.id, Power)) and entry.proposal == power.proposal:
        stock.follow(draft, entry, draft.put(accepted(entry)))
    return agreed
