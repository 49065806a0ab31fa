"""The running fight as an action sees it: who is there, who has acted, and what waits."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from narrator_desk.model.creatures import party
from narrator_desk.model.documents import Documents, Id, distinct_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Reminder, running_fight
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.documents import Combatant, Fight


def fight_of(documents: Documents, id: Id) -> Fight | None:
    fight = running_fight(documents)
    return fight if isinstance(fight, Fight) and fight.slot(id) else None


def possible_targets(documents: Documents, actor: Id, targets: Sequence[Id] = ()) -> dict[str, Id]:
    """Everyone whom the actor could choose, by names that tell them apart."""
    fight = fight_of(documents, actor)
    near = fight.fighting() if fight else [each.id for each in party(documents)]
    ids = dict.fromkeys((*near, actor, *targets))
    return distinct_names(documents.get(id, Combatant) for id in ids)


def gang(documents: Documents, id: Id) -> list[Id]:
    """Those of a minion's gang who have yet to act in this turn, itself first."""
    fight = fight_of(documents, id)
    slot = fight and fight.slot(id)
    if not fight or not slot or len(slot.creatures) == 1:
        return [id]
    waiting = (each for each in dict.fromkeys((id, *slot.creatures)) if each not in fight.acted)
    ready = [each for each in waiting if figures.can_act(documents, documents.get(each, Combatant))]
    return ready or [id]


def act(draft: Draft, actors: Iterable[Id]) -> None:
    """Spend the one action of a turn."""
    for id in actors:
        creature, fight = draft.get(id, Combatant), fight_of(draft, id)
        if not figures.can_act(draft, creature):
            draft.flag(f"{creature.name} cannot act now.")
        if fight and id in fight.acted:
            draft.flag(f"{creature.name} has already acted this turn.")
        elif fight:
            draft.put(replace(fight, acted=(*fight.acted, id)))


def remind(draft: Draft, reminder: Reminder) -> None:
    if fight := fight_of(draft, reminder.actor):
        draft.put(replace(fight, reminders=(*fight.reminders, reminder)))


def drop_reminders(draft: Draft, actor: Id, action: str) -> None:
    """Drop the reminders of an action that has been done, or no longer can be."""
    fight = fight_of(draft, actor)
    if fight and fight.reminders:
        left = tuple(r for r in fight.reminders if (r.actor, r.action) != (actor, action))
        draft.put(replace(fight, reminders=left))
