"""What can be told of a trait, a spell or a piece of gear by reading its rules."""

from collections.abc import Iterable

from narrator_desk.model.documents import Documents
from narrator_desk.model.effects import GiveCondition, status_key
from narrator_desk.model.rule_language import formulas
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import Who
from narrator_desk.rules.mythlight import catalogue_shipped, figures
from narrator_desk.rules.mythlight.catalogue_entries import (
    CatalogueEntry,
    Gear,
    Power,
    Spell,
    Trait,
)
from narrator_desk.rules.mythlight.conditions import CONDITIONS
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import ActionType, PowerTag

_HOSTILE_MOTIONS = r.Motion.PUSH, r.Motion.PULL


def used_steps(power: Power) -> list[r.Step]:
    return r.steps_on(power.rules, Moment.USED)


def falls_on_targets(rule: r.Rule, step: r.Step) -> bool:
    """On those who were chosen when it was used. A zone falls on the ground, hit or miss."""
    if isinstance(step, r.LayZone) and not step.follows:
        return False
    return rule.on is Moment.USED and (step.to or rule.to or Who.TARGET) == Who.TARGET


def steps_on_targets(power: Power) -> list[r.Step]:
    aimed = (step for rule in power.rules for step in rule.do if falls_on_targets(rule, step))
    return [step for step in r.walk(aimed) if step.to in ("", Who.TARGET)]


def is_usable(power: Power) -> bool:
    """Whether there is anything to do with it, besides having it or waiting for its moment."""
    moments = {rule.on for rule in power.rules}
    if Moment.USED in moments:
        return True
    left_to_people = not moments or (moments == {Moment.ALWAYS} and not isinstance(power, Spell))
    chosen = power.use is not ActionType.PASSIVE or bool(power.uses) or isinstance(power, Spell)
    return left_to_people and chosen


def has(power: Power, *kinds: type) -> bool:
    """Whether using it takes such a step on its targets."""
    return any(isinstance(step, kinds) for step in steps_on_targets(power))


def has_one_target(power: Power) -> bool:
    """Only the desk's own entries are known to say if they take several."""
    aimed = power.basis and power.range and not (power.area or power.several)
    return bool(aimed and steps_on_targets(power))


def must_attack(power: Power) -> bool:
    """Whether it is an attack whichever of its options is taken."""

    def attacks(steps: Iterable[r.Step]) -> bool:
        return any(
            bool(step.options) and all(attacks(option.do) for option in step.options)
            if isinstance(step, r.Choose)
            else isinstance(step, r.Attack) or attacks(r.inner_steps(step))
            for step in steps
        )

    return attacks(s for rule in power.rules for s in rule.do if falls_on_targets(rule, s))


def may_attack(power: Power) -> bool:
    """Whether one of its options is an attack by its user, on whomever."""
    own = (each for each in used_steps(power) if isinstance(each, r.Attack) and not each.by)
    return has(power, r.Attack) or (power.use is ActionType.ACTION and any(own))


def strikes_with_a_weapon(power: Power) -> bool:
    return any(isinstance(step, r.Attack) and step.weapon for step in steps_on_targets(power))


def shoots_without_a_roll(power: Power) -> bool:
    """Whether it deals a ranged weapon's own damage, with no attack roll."""
    harms = (each for each in steps_on_targets(power) if isinstance(each, r.DealDamage))
    shoots = any("ranged_damage" in formulas.names(each.amount) for each in harms)
    return shoots and not has(power, r.Attack)


def attacks_without_a_roll(power: Power) -> bool:
    """Whether it is the turn's attack, though only its victims roll, if anyone does."""
    kinds = {type(each) for each in used_steps(power)} if power.use is ActionType.ATTACK else set()
    return r.Attack not in kinds and not kinds.isdisjoint((r.DealDamage, r.Check))


def dashes_into(power: Power) -> bool:
    return any(isinstance(s, r.Shift) and s.how is r.Motion.DASH_INTO for s in used_steps(power))


def deals_damage(power: Power) -> bool:
    armed = (e for e in steps_on_targets(power) if isinstance(e, r.Attack) and e.weapon)
    return has(power, r.DealDamage) or any(not each.instead for each in armed)


def is_harmful(documents: Documents, power: Power) -> bool:
    curse = PowerTag.CURSE in power.tags
    return any(curse or _harms(documents, step) for step in steps_on_targets(power))


def toggles(power: Power) -> list[str]:
    """The keys of the statuses that using it again would end."""
    switched = (each for each in used_steps(power) if isinstance(each, r.Grant) and each.toggle)
    return [status_key(GiveCondition(each.name or power.name)) for each in switched]


def is_on(owner: Combatant, power: Power) -> bool:
    return bool(owner.statuses) and any(map(owner.status, toggles(power)))


def how_much_runs(entry: CatalogueEntry) -> r.Runs:
    """An imported text may say more than its rules do."""
    if not isinstance(entry, Power):
        return r.Runs.ALL
    if entry.runs:
        outdated = entry.runs is r.Runs.ALL and catalogue_shipped.is_revised(entry)
        return r.Runs.PART if outdated else entry.runs
    acts = entry.rules or figures.grants_mana(entry) or (isinstance(entry, Trait) and entry.tools)
    if acts or (isinstance(entry, Gear) and (entry.armor or entry.aids)):
        return r.Runs.PART if entry.digest else r.Runs.ALL
    return r.Runs.STORY


def _harms(documents: Documents, step: r.Step) -> bool:
    if isinstance(step, r.Give):
        condition = CONDITIONS.find(documents, GiveCondition("", step.condition))
        return bool(condition and not condition.helpful)
    if isinstance(step, r.Shift):
        return step.how in _HOSTILE_MOTIONS
    return isinstance(step, r.DealDamage | r.Attack | r.Check)
