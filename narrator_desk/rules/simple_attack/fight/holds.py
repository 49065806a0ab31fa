"""Grapples, grabs and the like, each of which ties one holder to one creature."""

from narrator_desk.model.documents import Documents, Id, by_name
from narrator_desk.model.draft import Draft
from narrator_desk.rules import statuses
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.conditions import GRAPPLED, GRAPPLING
from narrator_desk.rules.simple_attack.documents import Combatant
from narrator_desk.rules.simple_attack.enums import Stat


def held_by(documents: Documents, holder: Id) -> list[Combatant]:
    return by_name(
        each
        for each in documents.all(Combatant)
        if any(status.source == holder for status in figures.statuses_of(each, GRAPPLED))
    )


def break_free(draft: Draft, id: Id) -> None:
    """Leave every hold. A grappler who is left with nobody stops grappling."""
    for status in figures.statuses_with(draft, draft.get(id, Combatant), Stat.ESCAPABLE):
        statuses.remove(draft, id, status.key)
        if (holder := draft.find(status.source, Combatant)) and not held_by(draft, holder.id):
            statuses.remove(draft, holder.id, GRAPPLING)


def let_go(draft: Draft, holder: Id) -> None:
    """End its own holds, and nobody else's."""
    if draft.lookup(holder):
        statuses.remove(draft, holder, GRAPPLING)
    for each in by_name(c for c in draft.all(Combatant) if c.statuses):
        for status in figures.statuses_with(draft, each, Stat.TIED):
            if status.source == holder:
                statuses.remove(draft, each.id, status.key)


def end_all(draft: Draft, id: Id) -> None:
    if draft.lookup(id):
        break_free(draft, id)
    else:
        for each in draft.all(Combatant):
            if each.status(GRAPPLING) and not held_by(draft, each.id):
                statuses.remove(draft, each.id, GRAPPLING)
    let_go(draft, id)
