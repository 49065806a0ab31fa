"""The special steps that change a status as it is gained, or bar a repeat."""

from msgspec.structs import replace

from narrator_desk.model.documents import Id
from narrator_desk.model.effects import Expiry, Status, status_key
from narrator_desk.model.figures import Operation
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.phrases import Ending
from narrator_desk.rules import statuses
from narrator_desk.rules.engine import steps, when
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight.conditions import CONDITIONS
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import Switch

_SCENES = {Expiry.END_OF_ROUND: 1, Expiry.NEXT_ROUND: 2}
_BARRED = r.always(
    r.Modify(Switch.NO_SPELLS.value), r.Modify(Switch.NO_ATTACKS.value), when=("chosen",)
)


def prolong(scope: Scope, id: Id, scenes: int, way: int) -> None:
    """What wears off a stack at a time is shortened by its stacks."""
    if not (status := _just_gained(scope, id)):
        return
    if timer := status.timer:
        status = replace(status, timer=replace(timer, count=max(timer.count + way * scenes, 1)))
    elif way > 0:
        status = replace(status, overtime=status.overtime + scenes)
    elif CONDITIONS.expiry(scope.draft, status) in _SCENES:
        status = replace(status, age=1)
    else:
        status = replace(status, stacks=status.stacks - min(scenes, scope.number("amount") - 1))
    statuses.put(scope.draft, id, status)


def double_time(scope: Scope, id: Id, _: int) -> None:
    if status := _just_gained(scope, id):
        untimed = _SCENES.get(CONDITIONS.expiry(scope.draft, status), status.stacks)
        prolong(scope, id, max(status.timer.count, 1) if status.timer else untimed, way=1)


def double_effect(scope: Scope, id: Id, _: int) -> None:
    """A condition's stacks, or what granted rules add."""
    if not (status := _just_gained(scope, id)):
        return
    if not (condition := CONDITIONS.find(scope.draft, status)):
        rules = tuple(replace(each, do=tuple(map(_doubled, each.do))) for each in status.rules)
        statuses.put(scope.draft, id, replace(status, rules=rules))
    elif condition.stacking:
        statuses.put(
            scope.draft, id, replace(status, stacks=status.stacks + scope.number("amount"))
        )


def bar_repeat(scope: Scope, id: Id, _: int) -> None:
    if name := scope.happening and scope.happening.name:
        barred = r.Grant((_BARRED,), f"{name} barred", Ending.THEIR_TURN_ENDS.value)
        steps.play(replace(scope.at(id), source=replace(scope.source, chosen=name)), [barred])


def spare_gain(scope: Scope, id: Id, most: int) -> None:
    """A mark for each source counts how much of it has been ignored."""
    if not (gain := scope.happening):
        return
    name = f"{scope.name}: {gain.name}" if gain.name else scope.name
    marks = when.statuses_named(scope, scope.draft.get(id, Combatant), name)
    if (spared := min(gain.amount, most - sum(each.stacks for each in marks))) > 0:
        mark = r.Grant(name=name, lasts=Ending.SLEEP.value, stacks=spared, most=most, tally=True)
        steps.play(scope.at(id), [r.Change(-spared), mark])


def _just_gained(scope: Scope, id: Id) -> Status | None:
    given = scope.happening.given if scope.happening else None
    return scope.draft.get(id, Combatant).status(status_key(given)) if given else None


def _doubled(step: r.Step) -> r.Step:
    match step:
        case (
            r.DealDamage()
            | r.Heal()
            | r.Modify(operation=Operation.ADD)
            | r.Change(operation=Operation.ADD)
        ):
            return replace(step, amount=f"2 * ({step.amount})")
    return step
