"""Traits that a character shares: each ally bears, as a status, what they do for their owner."""

from msgspec.structs import replace

from narrator_desk.model.documents import Documents
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Status
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.engine.company import company
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.engine.rule_index import index_of
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.abilities import costs
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.enums import Switch

_SHARED = "shared "
"""Begins the serial of such a status."""


def settle(draft: Draft) -> None:
    """Of two who share a trait the first counts, and an ally's own comes before either."""
    if not (_sharers(draft) or _sharers(draft.base)):
        return
    sides = company(draft).sides
    sharers = [each for each in _sharers(draft) if each.id in sides and not each.dead]
    offered = [(each.id, status) for each in sharers for status in _shared_by(draft, each)]
    for id in dict.fromkeys((*sides, *company(draft.base).sides)):
        if not (ally := draft.find(id, Combatant)):
            continue
        own, due = {each.name for each in ally.traits}, dict[str, Status]()
        for giver, status in offered:
            if sides.get(id) is sides[giver] and status.name not in own:
                due.setdefault(status.name, status)
        borne = [replace(e, felt=False) for e in ally.statuses if e.serial.startswith(_SHARED)]
        if borne != list(due.values()):
            others = (each for each in ally.statuses if not each.serial.startswith(_SHARED))
            draft.put(replace(ally, statuses=(*others, *due.values())))


def _sharers(documents: Documents) -> list[Character]:
    everyone = (documents.find(id, Character) for id in documents.campaign.party_order)
    return [e for e in everyone if e and Switch.SHARES_TRAITS in index_of(documents, e).lasting]


def _shared_by(documents: Documents, owner: Character) -> list[Status]:
    found = []
    for trait in owner.traits:
        rules = tuple(e for e in trait.rules if not (e.who or e.to or e.on is Moment.USED))
        having = Happening(owner.id, facts=costs.facts_of(trait))
        if rules and modifiers.is_on(documents, owner, Switch.SHARES_TRAITS, having):
            level = {"level": figures.level_in_rules(documents, owner)}
            status = Status(trait.name, source=owner.id, rules=rules, numbers=level)
            found.append(replace(status, serial=_SHARED + owner.id))
    return found
