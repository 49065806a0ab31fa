"""A weapon's rules. Those about attacking count only for attacks that are made with it."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from narrator_desk.model.documents import Id
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Modify, Rule
from narrator_desk.rules.engine.interface import Layer, RuleSource
from narrator_desk.rules.mythlight import catalogue_shipped
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Weapon
from narrator_desk.rules.mythlight.enums import ActionType, Stat

_MOMENTS = {
    *(Moment.ATTACKS, Moment.HITS, Moment.MISSES),
    *(Moment.WOULD_DEAL_DAMAGE, Moment.DEALS_DAMAGE, Moment.DEFEATS),
}
_FIGURES = (
    *(Stat.ACCURACY, Stat.DAMAGE, Stat.ATTACK_ADVANTAGE, Stat.IMPROVISED_ACCURACY),
    *(Stat.MORE_TARGETS, Stat.MIDNIGHT, Stat.MIDNIGHT_DAMAGE),
)
_WITH_IT = ("using this",)


def traits_of(weapon: Weapon) -> list[Gear]:
    return [each for each in map(catalogue_shipped.find, weapon.traits) if isinstance(each, Gear)]


def moves_of(weapons: Iterable[Weapon]) -> list[Gear]:
    """The traits that take an Action or a Reaction, once each."""
    traits = {each.id: each for weapon in weapons for each in traits_of(weapon)}
    return [each for each in traits.values() if each.use is not ActionType.PASSIVE]


def having(weapons: Iterable[Weapon], trait: Id) -> list[Weapon]:
    """Those that a move, such as Sweep, can be made with."""
    return [each for each in weapons if trait in each.traits]


@lru_cache(maxsize=1024)
def weapon_source(weapon: Weapon) -> RuleSource:
    key = weapon.serial or weapon.id or weapon.name
    passive = (each for each in traits_of(weapon) if each.use is ActionType.PASSIVE)
    rules = *weapon.rules, *(rule for each in passive for rule in each.rules)
    return RuleSource(key, weapon.name, tuple(map(_confined, rules)), Layer.ITEM)


def _confined(rule: Rule) -> Rule:
    if rule.on in _MOMENTS and not rule.who:
        return replace(rule, when=_WITH_IT + rule.when)
    if rule.on is not Moment.ALWAYS or rule.to:
        return rule
    aids = (isinstance(step, Modify) and step.figure in _FIGURES for step in rule.do)
    steps = zip(rule.do, aids, strict=True)
    return replace(
        rule, do=tuple(replace(s, when=_WITH_IT + s.when) if aid else s for s, aid in steps)
    )
