"""What the narrator does to creatures directly, and takes back afterwards."""

from collections.abc import Iterable

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id, distinct_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import ChangeCounter, GiveCondition, Outcome
from narrator_desk.model.encounters import current_encounter, running_fight
from narrator_desk.model.events import OutcomeApplied, StatusGained, TakenBack
from narrator_desk.refusal import Refusal
from narrator_desk.rules import statuses
from narrator_desk.rules.registry import system_of


def apply(draft: Draft, targets: Iterable[Id], outcome: Outcome) -> None:
    """Whoever's turn it is counts as the source, which is who a Taunt points at."""
    fight = running_fight(draft)
    for id in targets:
        source = fight.active if fight and fight.active != id else None
        system_of(draft).outcomes.apply(draft, id, outcome, source)


def remove_status(draft: Draft, targets: Iterable[Id], key: str, stacks: int | None = None) -> None:
    for id in targets:
        statuses.remove(draft, id, key, stacks)


def take_back(draft: Draft, event: OutcomeApplied) -> None:
    """Reverse one outcome as a new step, and leave everything since as it is."""
    if not draft.find(event.who.id, Creature):
        raise Refusal(f"{event.who} is no longer in the campaign.")
    draft.tell(TakenBack(event.id, event.line()))
    if isinstance(event, StatusGained):
        statuses.reverse(draft, event)
    else:
        system_of(draft).outcomes.reverse(draft, event)


def amend(draft: Draft, event: OutcomeApplied) -> None:
    """Take an outcome back, and apply it again with another size or on another creature."""
    take_back(draft, event)
    target = draft.ask.choose("target", "Target", _candidates(draft, event))
    outcome = event.outcome
    if isinstance(outcome, GiveCondition):
        outcome = replace(outcome, stacks=draft.ask.amount("stacks", "Stacks", outcome.stacks, 1))
    else:
        low = -999 if isinstance(outcome, ChangeCounter) else 0
        outcome = replace(outcome, amount=draft.ask.amount("amount", "Amount", outcome.amount, low))
    system_of(draft).outcomes.apply(draft, target, outcome, event.source)


def _candidates(documents: Documents, event: OutcomeApplied) -> dict[str, Id]:
    """Who else it could have been, by a name that tells them apart. The first is who it was."""
    fight = current_encounter(documents)
    others = [member.creature for member in fight.roster] if fight else []
    ids = dict.fromkeys((event.who.id, *others, *documents.campaign.party_order))
    return distinct_names(filter(None, (documents.find(id, Creature) for id in ids)))
