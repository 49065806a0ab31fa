"""Limited uses: how many a creature has, spending them, and getting them back."""

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.abilities import formulas, maneuver_list, spell_list
from narrator_desk.rules.simple_attack.characters import classes
from narrator_desk.rules.simple_attack.constants import tier
from narrator_desk.rules.simple_attack.documents import Combatant, Known, Magic
from narrator_desk.rules.simple_attack.enums import Period


class UseLimit(Struct, frozen=True):
    key: str
    name: str
    size: int
    per: Period = Period.DAY

    def left(self, creature: Combatant) -> int:
        return max(self.size - creature.spent.get(self.key, 0), 0)

    def pips(self, creature: Combatant) -> str:
        left = self.left(creature)
        return "●" * left + "○" * (self.size - left)


def extra_attacks(creature: Combatant) -> UseLimit:
    size = classes.total_level(creature.levels, classes.EXTRA_ATTACKS)
    return UseLimit("attacks", "Extra attacks", size)


def blitz(creature: Combatant) -> UseLimit:
    level = classes.total_level(creature.levels, classes.BLITZ)
    return UseLimit("blitz", "Blitzer dice", tier(level))


def improvising(creature: Combatant) -> UseLimit:
    level = classes.total_level(creature.levels, classes.MAGES)
    return UseLimit("improvise", "Improvise", min(level, 1))


def limit_of(creature: Combatant, known: Known) -> UseLimit | None:
    """None for what can be used at will, or is itself used up."""
    if isinstance(known, Magic):
        return None if known.dose else UseLimit(known.id, spell_list.title(known), 1)
    maneuver = maneuver_list.maneuver_of(known)
    size = formulas.fill(maneuver.uses, figures.scale(creature, known))
    if not size.isdecimal():
        return None
    return UseLimit(known.id, maneuver_list.title(known), max(int(size), 1), maneuver.per)


def class_limits(creature: Combatant) -> list[UseLimit]:
    return [p for p in (extra_attacks(creature), blitz(creature), improvising(creature)) if p.size]


def limits(creature: Combatant) -> list[UseLimit]:
    known: tuple[Known, ...] = (*creature.magic, *creature.maneuvers)
    return class_limits(creature) + [limit for each in known if (limit := limit_of(creature, each))]


def spend(draft: Draft, id: Id, limit: UseLimit) -> None:
    creature = draft.get(id, Combatant)
    if not limit.left(creature):
        draft.flag(f"{creature.name} has no use of {limit.name} left this {limit.per}.")
    draft.put(after_using(creature, limit))


def after_using(creature: Combatant, limit: UseLimit) -> Combatant:
    spent = min(creature.spent.get(limit.key, 0) + 1, limit.size)
    return replace(creature, spent={**creature.spent, limit.key: spent})


def recover(draft: Draft, id: Id, period: Period) -> None:
    creature = draft.get(id, Combatant)
    if creature.spent:
        back = {limit.key for limit in limits(creature) if limit.per is period}
        kept = {key: count for key, count in creature.spent.items() if key not in back}
        draft.put(replace(creature, spent=kept))
