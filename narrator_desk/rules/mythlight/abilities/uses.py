"""Limited uses: how many a creature has, spending them, and getting them back."""

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.rules.mythlight import figures, level_scaling
from narrator_desk.rules.mythlight.catalogue_entries import Power
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import Refresh

_SOONEST_FIRST = tuple(Refresh)


def max_uses(documents: Documents, owner: Combatant, power: Power) -> int | None:
    """None when it has no limit."""
    return level_scaling.at(power.uses, figures.level(documents, owner)) if power.uses else None


def uses_left(documents: Documents, owner: Combatant, power: Power) -> int | None:
    limit = max_uses(documents, owner, power)
    return None if limit is None else max(limit - owner.used.get(power.serial, 0), 0)


def spend(draft: Draft, id: Id, power: Power) -> None:
    """Gear that never refreshes is gone with its last use."""
    owner = draft.get(id, Combatant)
    remaining = uses_left(draft, owner, power)
    if remaining is None:
        return
    if not remaining:
        draft.flag(f"{power.name} has no uses left.")
        return
    used = {**owner.used, power.serial: owner.used.get(power.serial, 0) + 1}
    rest = tuple(each for each in owner.gear if each.serial != power.serial)
    if remaining == 1 and power.refresh is Refresh.NEVER and rest != owner.gear:
        owner = replace(owner, gear=rest)
        del used[power.serial]
    draft.put(replace(owner, used=used))


def refresh(draft: Draft, id: Id, occasion: Refresh) -> None:
    """What comes back on this occasion, or on any that comes sooner."""
    owner = draft.get(id, Combatant)
    if owner.used:
        later = _SOONEST_FIRST[_SOONEST_FIRST.index(occasion) + 1 :]
        waiting = {power.serial for power in owner.powers() if power.refresh in later}
        draft.put(replace(owner, used={n: k for n, k in owner.used.items() if n in waiting}))
