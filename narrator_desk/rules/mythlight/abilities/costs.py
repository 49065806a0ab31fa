"""What a trait, a spell or a piece of gear costs: its uses, its Mana, and a Reaction."""

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import ChangeCounter
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Period
from narrator_desk.rules import uses
from narrator_desk.rules.engine import triggers
from narrator_desk.rules.engine.interface import Happening, RuleSource, UseLimit
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight import counters, figures
from narrator_desk.rules.mythlight.catalogue_entries import Power, Spell, Trait
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.enums import ActionType, Counter, Fact, PowerTag, Stat


def use_limit(documents: Documents, owner: Combatant, power: Power) -> UseLimit | None:
    if not power.uses:
        return None
    scope = Scope(documents, owner.id, RuleSource(power.serial, power.name, ()), creature=owner)
    return UseLimit(power.serial, power.name, max(scope.value(power.uses), 0), power.refresh)


def limits(documents: Documents, owner: Combatant) -> list[UseLimit]:
    return [limit for each in owner.powers() if (limit := use_limit(documents, owner, each))]


def uses_left(documents: Documents, owner: Combatant, power: Power) -> int | None:
    """None when it has no limit."""
    limit = use_limit(documents, owner, power)
    return limit.left(owner) if limit else None


def spend_use(draft: Draft, id: Id, power: Power) -> None:
    """Gear that never refreshes is gone with its last use."""
    if not (limit := use_limit(draft, draft.get(id, Combatant), power)):
        return
    spending = Happening(id, id, facts_of(power))
    if (
        isinstance(power, Trait)
        and triggers.fire(draft, spending, Moment.WOULD_SPEND_USE).cancelled
    ):
        return
    uses.spend(draft, id, limit)
    owner = draft.get(id, Combatant)
    rest = tuple(each for each in owner.gear if each.serial != power.serial)
    if limit.per is Period.NEVER and not limit.left(owner) and rest != owner.gear:
        used = {key: count for key, count in owner.used.items() if key != limit.key}
        draft.put(replace(owner, gear=rest, used=used))


def facts_of(power: Power) -> frozenset[str]:
    """What other rules can ask of whatever it does."""
    if not isinstance(power, Spell):
        return frozenset(power.tags)
    school = (PowerTag(f"{power.school.value} spell"),) if power.school else ()
    return frozenset((*power.tags, *school, Fact.SPELL, *(() if power.level else (Fact.CANTRIP,))))


def casting(caster: Id, spell: Spell, level: int, target: Id | None = None) -> Happening:
    return Happening(caster, target, facts_of(spell), numbers={"spell_level": level})


def mana(documents: Documents, user: Combatant, power: Power, level: int | None = None) -> int:
    """NPCs have no Mana, and a spell that is only had is not cast."""
    if not isinstance(user, Character):
        return 0
    if not isinstance(power, Spell) or power.use is ActionType.PASSIVE:
        return power.mana
    level = power.level if level is None else level
    return figures.changed(documents, user, Stat.MANA_COST, level, casting(user.id, power, level))


def can_pay(documents: Documents, user: Combatant, power: Power) -> bool:
    """For its uses and its Mana."""
    if power.uses and not uses_left(documents, user, power):
        return False
    cost = mana(documents, user, power)
    return not cost or (isinstance(user, Character) and cost <= figures.mana(documents, user))


def pay_mana(draft: Draft, id: Id, cost: int) -> None:
    if cost and draft.find(id, Character):
        counters.adjust(draft, id, ChangeCounter(Counter.MANA, -cost))
