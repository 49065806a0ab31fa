"""Limited uses: how many a creature has, spending them, and getting them back."""

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.abilities import formulas, maneuvers, spells
from narrator_desk.rules.simple_attack.characters import classes
from narrator_desk.rules.simple_attack.constants import tier
from narrator_desk.rules.simple_attack.documents import Combatant, Known, Magic, combatant
from narrator_desk.rules.simple_attack.enums import Period


class UsePool(Struct, frozen=True):
    key: str
    name: str
    size: int
    per: Period = Period.DAY

    def left(self, creature: Combatant) -> int:
        return max(self.size - creature.spent.get(self.key, 0), 0)

    def pips(self, creature: Combatant) -> str:
        left = self.left(creature)
        return "●" * left + "○" * (self.size - left)


def extra_attacks(creature: Combatant) -> UsePool:
    size = classes.summed(creature.levels, classes.EXTRA_ATTACKS)
    return UsePool("attacks", "Extra attacks", size)


def blitz(creature: Combatant) -> UsePool:
    return UsePool("blitz", "Blitzer dice", tier(classes.summed(creature.levels, classes.BLITZ)))


def improvising(creature: Combatant) -> UsePool:
    return UsePool("improvise", "Improvise", min(classes.summed(creature.levels, classes.MAGES), 1))


def of(creature: Combatant, known: Known) -> UsePool | None:
    """Nothing for what can be used at will, or is itself used up."""
    if isinstance(known, Magic):
        return None if known.dose else UsePool(known.id, spells.title(known), 1)
    maneuver = maneuvers.maneuver_of(known)
    size = formulas.fill(maneuver.uses, figures.scale(creature, known))
    if not size.isdecimal():
        return None
    return UsePool(known.id, maneuvers.title(known), max(int(size), 1), maneuver.per)


def of_classes(creature: Combatant) -> list[UsePool]:
    return [p for p in (extra_attacks(creature), blitz(creature), improvising(creature)) if p.size]


def pools(creature: Combatant) -> list[UsePool]:
    known: tuple[Known, ...] = (*creature.magic, *creature.maneuvers)
    return of_classes(creature) + [pool for each in known if (pool := of(creature, each))]


def spend(draft: Draft, id: Id, pool: UsePool) -> None:
    creature = combatant(draft, id)
    if not pool.left(creature):
        draft.flag(f"{creature.name} has no use of {pool.name} left this {pool.per}.")
    draft.put(after_using(creature, pool))


def after_using(creature: Combatant, pool: UsePool) -> Combatant:
    spent = min(creature.spent.get(pool.key, 0) + 1, pool.size)
    return replace(creature, spent={**creature.spent, pool.key: spent})


def recover(draft: Draft, id: Id, period: Period) -> None:
    creature = combatant(draft, id)
    if creature.spent:
        back = {pool.key for pool in pools(creature) if pool.per is period}
        kept = {key: count for key, count in creature.spent.items() if key not in back}
        draft.put(replace(creature, spent=kept))
