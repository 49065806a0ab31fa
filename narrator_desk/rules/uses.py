"""Limited uses: how many a creature has, spending them, and getting them back."""

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.rule_language.rules import Period
from narrator_desk.rules.engine.interface import UseLimit
from narrator_desk.rules.registry import system_of

_SOONEST_FIRST = {period: place for place, period in enumerate(Period)}


def spend(draft: Draft, id: Id, limit: UseLimit) -> None:
    creature = draft.get(id, Creature)
    if not limit.left(creature):
        draft.flag(f"{creature.name} has no use of {limit.name} left.")
    draft.put(limit.after_use(creature))


def regain(draft: Draft, id: Id, key: str, count: int) -> bool:
    """Say whether any had been spent."""
    creature = draft.get(id, Creature)
    if count <= 0 or not (spent := creature.used.get(key, 0)):
        return False
    draft.put(replace(creature, used={**creature.used, key: max(spent - count, 0)}))
    return True


def refresh(draft: Draft, id: Id, period: Period) -> None:
    """What comes back after this period, or any shorter one. So do rules that act only `once`."""
    creature, passed = draft.get(id, Creature), _SOONEST_FIRST[period]
    used, fired = creature.used, creature.fired
    if used and period is not Period.TURN:
        limits = system_of(draft).language.limits(draft, creature)
        waiting = {limit.key for limit in limits if _SOONEST_FIRST[limit.per] > passed}
        used = {key: count for key, count in used.items() if key in waiting}
    if fired:
        fired = {key: per for key, per in fired.items() if _SOONEST_FIRST[per] > passed}
    if len(used) + len(fired) < len(creature.used) + len(creature.fired):
        draft.put(replace(creature, used=used, fired=fired))
