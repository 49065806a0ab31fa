"""Giving a condition: how many stacks get through, and what becomes of one that is there."""

from msgspec.structs import replace

from narrator_desk.model.documents import Id
from narrator_desk.model.effects import Condition, GiveCondition, Status, Timer, Until
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules import statuses
from narrator_desk.rules.engine import status_steps
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.simple_attack import conditions as c
from narrator_desk.rules.simple_attack import figures, outcomes
from narrator_desk.rules.simple_attack.abilities import amounts, plain_steps, seals
from narrator_desk.rules.simple_attack.abilities.power_use import bare_name, use_of
from narrator_desk.rules.simple_attack.constants import MAX_PENALTY
from narrator_desk.rules.simple_attack.documents import Combatant
from narrator_desk.rules.simple_attack.enums import Fact, Stat


def give(scope: Scope, step: r.Give | r.Grant) -> None:
    id = step.condition if isinstance(step, r.Give) else None
    condition, given = c.CONDITIONS.find(scope.draft, Status("", id)), []
    for group in amounts.groups(scope, step.stacks):
        rolled = amounts.roll(group, step.stacks)
        for target in group.recipients if rolled else ():
            if stacks := _stacks(scope, step, condition, target, rolled):
                given.append((target, stacks))
            else:
                scope.draft.narrate(target, f"resists {scope.name}")
    for target, outcome in status_steps.to_give(scope, step, given):
        if hit := use_of(scope).hit:
            through = {amounts.DEFENDED: 1} if hit.defended else {}
            outcome = replace(outcome, numbers={**outcome.numbers, **through})
        if condition:
            outcome = _named(scope, condition, target, outcome)
        elif isinstance(step, r.Grant) and not step.name:
            outcome = replace(outcome, name=bare_name(scope))
        if not (condition and _joins_another(scope, condition, target, outcome)):
            outcomes.apply(scope.draft, target, outcome, *plain_steps.doer_and_cause(scope, target))


def _stacks(
    scope: Scope, step: r.Give | r.Grant, condition: Condition | None, id: Id, stacks: int
) -> int:
    if not (condition and condition.stacking):
        welcome = condition.helpful if condition else id == scope.owner
        return 0 if not welcome and amounts.resists_whole(scope, id) else stacks
    if c.by_the_round(condition):
        stacks = amounts.area_share(scope.draft, scope, stacks)
    if c.changes(condition, Stat.PENALTY) and not condition.helpful:
        stacks = _penalty(scope, step, id, stacks)
    return stacks if condition.helpful else max(stacks - amounts.resistance(scope, id), 0)


def _penalty(scope: Scope, step: r.Give | r.Grant, id: Id, stacks: int) -> int:
    """One attacker's hits or crits each give theirs, and a gang adds its numbers."""
    use = use_of(scope)
    counted_in_time = amounts.BLOW in step.lasts or amounts.BONUS in step.lasts
    if use.hit and use.hit.target == id and not counted_in_time:
        stacks *= use.hit.crits if Fact.CRITICAL in step.when else use.hit.hits
        stacks += len(use.gang) if len(use.gang) > 1 else 0
    return min(stacks, MAX_PENALTY)


def _named(scope: Scope, condition: Condition, id: Id, given: GiveCondition) -> GiveCondition:
    """What is borne several times over is told apart by where it came from."""
    if condition.id == c.SEALED:
        what, key = seals.choose(scope.draft, scope.draft.get(id, Combatant), given.type)
        return replace(given, name=f"{condition.name}: {what}" if what else given.name, type=key)
    if not condition.separate or c.changes(condition, Stat.ESCAPABLE):
        return given
    hinders = c.changes(condition, Stat.PENALTY)
    return replace(given, name=bare_name(scope) + (f" {given.name.lower()}" if hinders else ""))


def _joins_another(scope: Scope, condition: Condition, id: Id, given: GiveCondition) -> bool:
    """A hold tightens, and of two durations the longer stays."""
    draft = scope.draft
    target = draft.get(id, Combatant)
    for old in figures.statuses_of(target, condition.id):
        if condition.stacking:
            same_hold = old.source == scope.owner and not (old.timer or given.timer)
            if same_hold and c.changes(condition, Stat.TIED):
                statuses.put(draft, id, tighter := replace(old, stacks=old.stacks + given.stacks))
                draft.narrate(target, f"is now {tighter}")
                return True
        elif not condition.separate or old.type == given.type:
            if _outlasts(condition, old.timer, given.timer):
                draft.narrate(target, f"stays {old.name}, which lasts longer")
                return True
            if condition.separate:
                statuses.remove(draft, id, old.key)
    return False


def _outlasts(condition: Condition, old: Timer | None, new: Timer | None) -> bool:
    """What has no timer lasts for good, unless it then works only once."""
    if old and new:
        return old.until is new.until is Until.ROUNDS and old.count > new.count
    steps = r.steps_on(condition.rules, *Moment)
    once = any(isinstance(step, r.End) and "not timed" in step.when for step in steps)
    return bool(old if once else new)
