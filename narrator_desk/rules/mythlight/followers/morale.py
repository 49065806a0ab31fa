"""Morale, which stands in for the Health of a creature while it is ridden."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.events import ref
from narrator_desk.model.figures import half
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.documents import Combatant, Morale, Npc
from narrator_desk.rules.mythlight.events import Hurt, MoraleLoss
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.followers import relations
from narrator_desk.rules.mythlight.house_rules import MORALE_CS

KEEP_SEAT = "keep the saddle"
"""The action by which a rider resists a Morale break."""


def current(documents: Documents, creature: Combatant) -> Morale | None:
    morale = creature.morale if isinstance(creature, Npc) else None
    return morale if morale and relations.riders(documents, creature) else None


def from_health(documents: Documents, mount: Npc) -> Morale:
    """A creature's Morale is its Health at the moment that it is mounted."""
    health = figures.health(documents, mount)
    return Morale(health, health)


def renew(draft: Draft, id: Id) -> None:
    """Between fights a rider could get down and up again for nothing, so that is taken as done."""
    mount = draft.find(id, Npc)
    if mount and current(draft, mount):
        draft.put(replace(mount, morale=from_health(draft, mount)))


def change(draft: Draft, id: Id, amount: int, cause: Id | None = None) -> MoraleLoss | None:
    """Raise or lower it, no higher than it was on mounting. At 0 the mount breaks."""
    mount = draft.find(id, Npc)
    rider = mount and relations.rider(draft, mount)
    if not (mount and mount.morale and rider):
        return None
    before = mount.morale
    left = min(max(before.left + amount, 0), before.most)
    draft.put(replace(mount, morale=replace(before, left=left, cause=cause or before.cause)))
    text = f"{mount.name} breaks: {rider.name} rolls Reflex {MORALE_CS.value(draft)}"
    action_economy.remind(draft, rider.id, KEEP_SEAT, "" if left else text)
    return MoraleLoss(ref(mount), before.left, left)


def after_damage(draft: Draft, victim: Combatant, hurts: Sequence[Hurt]) -> list[Hurt]:
    """A mount loses all of its own damage, or else half of its rider's.

    What strikes both at once, as an area does, costs it only its own.
    """
    if current(draft, victim):
        return _mount_damaged(draft, victim, hurts)
    mount = relations.carrier(draft, victim)
    taken = sum(hit.taken for hit in hurts) if mount else 0
    if not (mount and taken) or any(hit.who.id == mount.id for hit in _hits_so_far(draft)):
        return list(hurts)
    shaken = change(draft, mount.id, -half(taken), hurts[-1].source)
    return [*hurts[:-1], replace(hurts[-1], morale=shaken)]


def _mount_damaged(draft: Draft, mount: Combatant, hurts: Sequence[Hurt]) -> list[Hurt]:
    for hit in _hits_so_far(draft):
        if hit.morale and hit.morale.mount.id == mount.id != hit.who.id:
            change(draft, mount.id, hit.morale.before - hit.morale.after)
            draft.events[draft.events.index(hit)] = replace(hit, morale=None)
    return [
        replace(hit, morale=change(draft, mount.id, hit.guard_lost - hit.taken, hit.source))
        for hit in hurts
    ]


def _hits_so_far(draft: Draft) -> list[Hurt]:
    return [event for event in draft.events if isinstance(event, Hurt) and not event.cause]
