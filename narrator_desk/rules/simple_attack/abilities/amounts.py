"""How much a step does: its dice, what an area leaves of them, and what is resisted."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from narrator_desk.dice.notation import Expression, parse
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.figures import half
from narrator_desk.model.rule_language import formulas
from narrator_desk.model.rule_language.formulas import Amount
from narrator_desk.rules.engine import steps
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.simple_attack import figures, outcomes
from narrator_desk.rules.simple_attack.abilities.power_use import use_of
from narrator_desk.rules.simple_attack.documents import Combatant
from narrator_desk.rules.simple_attack.enums import Fact, Stat
from narrator_desk.rules.simple_attack.house_rules import DICE_EXPLODE, FULL_AREAS
from narrator_desk.rules.simple_attack.rolling import skills

BONUS, BLOW = "bonus", "blow"
"""The names, after a hit, of its best addition and of the damage that it would deal."""
DEFENDED = "defended"
"""A number of a status that came through a Defense, whose dice cannot crit."""

_PLAIN_D6 = re.compile(r"d6(?![!0-9])")


def roll(scope: Scope, amount: Amount, victim: Id | None = None, can_crit: bool = False) -> int:
    """An exploding 6 is a crit, which the `victim` of damage takes."""
    use, draft = use_of(scope), scope.draft
    if isinstance(amount, int):
        return max(amount, 0) * use.potency
    if use.hit and not use.hit.face and BONUS in formulas.names(amount):
        return draft.ask.amount("amount", scope.name, 1)

    def throw(dice: Expression) -> int:
        text = as_thrown(scope, _PLAIN_D6.sub("d6!", str(dice)) if can_crit else str(dice))
        crits = "!" in text
        if Fact.SPELL in scope.source.facts and DICE_EXPLODE.value(draft):
            text = _PLAIN_D6.sub("d6!", text)
        rolled = draft.ask.roll("dice", f"{scope.name} dice", parse(text))
        if crits and victim and any(6 in pool.faces for pool in rolled.pools):
            outcomes.break_ritual(draft, victim)
        return rolled.total

    return max(formulas.value(amount, scope.number, throw), 0) * use.potency


def as_thrown(scope: Scope, dice: str) -> str:
    """A Defense stops all crits."""
    return dice.replace("!", "") if scope.source.numbers.get(DEFENDED) else dice


def groups(scope: Scope, amount: Amount) -> Iterator[Scope]:
    """The recipients who share one roll: all of them, unless the amount depends on the target."""
    if any(name.startswith(("target.", "distance")) for name in formulas.names(amount)):
        yield from (replace(steps.on(scope, id), recipients=(id,)) for id in scope.recipients)
    else:
        yield scope


def area_share(documents: Documents, scope: Scope, amount: int) -> int:
    halved = Fact.AREA in scope.source.facts and not FULL_AREAS.value(documents)
    return half(amount) if halved else amount


def resistance(scope: Scope, id: Id) -> int:
    """Against areas and for the mind. Like resistances do not add up."""
    facts, known = scope.source.facts, use_of(scope).resistances
    mental, area = Fact.MENTAL in facts, Fact.AREA in facts
    if not (mental or area) or id not in scope.targets:
        return 0
    if id not in known:
        draft, target = scope.draft, scope.draft.get(id, Combatant)
        by_tier = figures.class_resistance(target, mental) if area else 0
        if area:
            stat = Stat.MENTAL_AREAS if mental else Stat.PHYSICAL_AREAS
            by_tier = skills.best(draft, target, stat, above=by_tier)
        known[id] = by_tier + (skills.best(draft, target, Stat.MIND_SHIELD) if mental else 0)
    return known[id]


def resists_whole(scope: Scope, id: Id) -> bool:
    """A mental effect with no amount is as strong as its circle."""
    mental = Fact.MENTAL in scope.source.facts
    return mental and resistance(scope, id) >= max(scope.number("circle"), 1)
