"""What a trait, a spell or a piece of gear costs: its uses, its Mana, and a Reaction."""

from collections.abc import Iterable

from msgspec.structs import replace

from narrator_desk.dice.rolling import seeded
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import ChangeCounter
from narrator_desk.model.questions import Answers, Reaction
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import DealDamage, Period, Rule, WithRules, walk
from narrator_desk.rules import uses
from narrator_desk.rules.engine import modifiers, triggers
from narrator_desk.rules.engine.interface import Happening, RuleSource, UseLimit
from narrator_desk.rules.engine.rule_index import of_path
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight import counters, figures
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Power, Spell, Trait
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.enums import ActionType, Counter, Fact, PowerTag, Stat, Switch
from narrator_desk.rules.mythlight.item_enums import GearType
from narrator_desk.rules.mythlight.items import ammunition


def use_limit(documents: Documents, owner: Combatant, power: Power) -> UseLimit | None:
    if not power.uses:
        return None
    scope = Scope(documents, owner.id, RuleSource(power.serial, power.name, ()), creature=owner)
    return UseLimit(power.serial, power.name, max(scope.value(power.uses), 0), power.refresh)


def limits(documents: Documents, owner: Combatant) -> list[UseLimit]:
    loaded = [ammunition.magazine(each) for each in owner.weapons if each.shots]
    return [limit for e in owner.powers() if (limit := use_limit(documents, owner, e))] + loaded


def uses_left(documents: Documents, owner: Combatant, power: Power) -> int | None:
    """None when it has no limit."""
    limit = use_limit(documents, owner, power)
    return limit.left(owner) if limit else None


def spend_use(draft: Draft, id: Id, power: Power) -> None:
    """Gear that never refreshes is gone with its last use."""
    if not (limit := use_limit(draft, draft.get(id, Combatant), power)):
        return
    spending = Happening(id, id, facts_of(power), using=(RuleSource(power.serial, power.name, ()),))
    if (
        isinstance(power, Trait)
        and triggers.fire(draft, spending, Moment.WOULD_SPEND_USE).cancelled
    ):
        return
    if not limit.left(owner := draft.get(id, Combatant)) and _overdraws(draft, owner, power):
        counters.adjust(draft, id, ChangeCounter(Counter.FATIGUE, 1), cause=power.name)
        return
    uses.spend(draft, id, limit)
    owner = draft.get(id, Combatant)
    rest = tuple(each for each in owner.gear if each.serial != power.serial)
    if limit.per is Period.NEVER and not limit.left(owner) and rest != owner.gear:
        used = {key: count for key, count in owner.used.items() if key != limit.key}
        draft.put(replace(owner, gear=rest, used=used))


def facts_of(power: Power) -> frozenset[str]:
    """What other rules can ask of whatever it does. A spell's name is one, for a chosen spell."""
    if not isinstance(power, Spell):
        potion = isinstance(power, Gear) and power.sort is GearType.POTION
        kinds = {Fact.TRAIT: isinstance(power, Trait), Fact.POTION: potion, Fact.THROWN: potion}
        paths = map(of_path, power.paths if isinstance(power, Trait) and power.cost else ())
        return frozenset((*power.tags, *paths, *(fact for fact, holds in kinds.items() if holds)))
    school = (PowerTag(f"{power.school.value} spell"),) if power.school else ()
    return frozenset(
        (*power.tags, *school, power.name, Fact.SPELL, *(() if power.level else (Fact.CANTRIP,)))
    )


def casting(caster: Id, spell: Spell, level: int, target: Id | None = None) -> Happening:
    facts = facts_of(spell) | ({Fact.DAMAGING} if _deals_damage(spell.rules) else set())
    numbers = {"spell_level": level, "upcast": level - spell.level}
    return Happening(caster, target, facts, name=spell.name, numbers=numbers)


def _deals_damage(rules: Iterable[Rule]) -> bool:
    """At once, or by what they leave behind."""
    return any(
        _deals_damage(step.rules) if isinstance(step, WithRules) else isinstance(step, DealDamage)
        for rule in rules
        for step in walk(rule.do)
    )


def as_known(documents: Documents, caster: Combatant, spell: Spell) -> Spell:
    """A rule can make a cantrip of a spell of the first level."""
    during = casting(caster.id, spell, spell.level)
    lowered = spell.level == 1 and modifiers.is_on(documents, caster, Switch.AS_CANTRIP, during)
    return replace(spell, level=0) if lowered else spell


def mana(documents: Documents, user: Combatant, power: Power, level: int | None = None) -> int:
    """NPCs have no Mana, and a spell that is only had is not cast."""
    if not isinstance(user, Character):
        return 0
    if not isinstance(power, Spell) or power.use is ActionType.PASSIVE:
        return power.mana
    level = as_known(documents, user, power).level if level is None else level
    cost = figures.changed(documents, user, Stat.MANA_COST, level, casting(user.id, power, level))
    further = figures.changed(documents, user, Stat.FURTHER_DISCOUNT, 0, None)
    return max(cost - further, 0) if cost < level else cost


def can_pay(
    documents: Documents,
    user: Combatant,
    power: Power,
    helped: bool = False,
    level: int | None = None,
) -> bool:
    """For its uses and its Mana, which if it is `helped` a rule may meet in another way."""
    if uses_left(documents, user, power) == 0 and not _overdraws(documents, user, power):
        return False
    cost = mana(documents, user, power, level)
    if not cost or (isinstance(user, Character) and cost <= figures.mana(documents, user)):
        return True
    return helped and _could_be_met(documents, user.id, power, cost, level)


class _Willing(Answers):
    """Says yes to every question and every offer."""

    def whether(self, key: str, label: str, proposal: bool = False) -> bool:
        return True

    def reaction(self, key: str, offer: Reaction) -> bool:
        return True


def _could_be_met(documents: Documents, id: Id, power: Power, cost: int, level: int | None) -> bool:
    trial = Draft(documents, _Willing(seeded(0)))
    if not triggers.due(trial, Happening(id, id), Moment.WOULD_PAY_MANA):
        return False
    pay_mana(
        trial,
        id,
        cost,
        casting(id, power, level or power.level) if isinstance(power, Spell) else None,
    )
    return not trial.flags


def pay_mana(draft: Draft, id: Id, cost: int, spell: Happening | None = None) -> None:
    """Rules may meet some of the cost in another way."""
    if cost and draft.find(id, Character):
        due = spell or Happening(id)
        due.target, due.amount = id, cost
        triggers.fire(draft, due, Moment.WOULD_PAY_MANA)
        if due.amount and not due.cancelled:
            counters.adjust(draft, id, ChangeCounter(Counter.MANA, -due.amount))


def _overdraws(documents: Documents, user: Combatant, power: Power) -> bool:
    """Only what is chosen is worth Fatigue."""
    chosen = isinstance(power, Trait) and power.use is not ActionType.PASSIVE
    return chosen and modifiers.is_on(documents, user, Switch.OVERDRAWS)
