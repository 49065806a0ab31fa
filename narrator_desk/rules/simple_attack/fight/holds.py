"""Grapples and grabs, each of which ties one holder to one creature."""

from narrator_desk.model.documents import Documents, Id, by_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Status
from narrator_desk.rules import statuses
from narrator_desk.rules.simple_attack import conditions as c
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.documents import Combatant


def held_by(documents: Documents, holder: Id) -> list[Combatant]:
    return by_name(
        each
        for each in documents.all(Combatant)
        if any(status.source == holder for status in figures.statuses_of(each, c.GRAPPLED))
    )


def break_free(draft: Draft, id: Id) -> None:
    """Leave every hold. A grappler who is left with nobody stops grappling."""
    for status in figures.statuses_of(draft.get(id, Combatant), *c.ESCAPABLE):
        statuses.remove(draft, id, status.key)
        if (holder := draft.find(status.source, Combatant)) and not held_by(draft, holder.id):
            statuses.remove(draft, holder.id, c.GRAPPLING)


def let_go(draft: Draft, holder: Id) -> None:
    """End its own holds, and nobody else's."""

    def unless_held(status: Status) -> Status | None:
        held = status.condition in (c.GRAPPLED, c.GRABBED) or status.type == c.UNHINDERED
        return None if held and status.source == holder else status

    if draft.lookup(holder):
        statuses.remove(draft, holder, c.GRAPPLING)
    for each in by_name(each for each in draft.all(Combatant) if each.statuses):
        statuses.update(draft, each.id, unless_held)


def end_all(draft: Draft, id: Id) -> None:
    if draft.lookup(id):
        break_free(draft, id)
    else:
        for each in draft.all(Combatant):
            if each.status(c.GRAPPLING) and not held_by(draft, each.id):
                statuses.remove(draft, each.id, c.GRAPPLING)
    let_go(draft, id)
