"""The step that changes Guard, Grace or Mana: by an amount, to one, or only for a time."""

from collections.abc import Callable

from narrator_desk.model.documents import Id
from narrator_desk.model.effects import ChangeCounter
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules import statuses
from narrator_desk.rules.engine import status_steps, steps
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight import counters
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import Counter, Fact

_TALLY = 99
_USE_UP, _TRIM = "use up gain", "trim gain"
_USED_AT: dict[str, dict[Moment, str]] = {
    Counter.GUARD: {Moment.TAKES_DAMAGE: "guard_lost"},
    Counter.GRACE: dict.fromkeys((Moment.PASSES, Moment.FAILS), "grace_spent"),
}


def adjust(scope: Scope, step: r.Adjust) -> None:
    for id, amount in steps.amounts(scope, step.amount):
        before = _count(scope, id, step.counter)
        if change := max(amount, 0) - before if step.exactly else amount:
            steps.apply(scope, id, ChangeCounter(step.counter, change))
        if step.lasts or step.until:
            gained = _count(scope, id, step.counter) - before
            steps.play(steps.on(scope, id), [_tally(scope.name, step, gained)])


def _count(scope: Scope, id: Id, counter: str) -> int:
    return counters.count(scope.draft, scope.draft.get(id, Combatant), counter) or 0


def _tally(name: str, step: r.Adjust, gained: int) -> r.Grant:
    """Its stacks are what is left of the gain, which is the first to be used."""
    counter = step.counter
    used = (
        r.on(at, r.Special(_USE_UP, amount)) for at, amount in _USED_AT.get(counter, {}).items()
    )
    spent = r.on(Moment.SPENDS_COUNTER, r.Special(_TRIM), when=(f"counter: {counter}",))
    lose = r.Adjust(counter, f"-min(stacks, self.{counter})"), r.End()
    ends = *step.until, *([status_steps.ends_at(step.lasts)] if step.lasts else ())
    lost = [r.on(at, *lose) for at in ends]
    if Moment.ATTACKS in ends:
        lost.append(r.on(Moment.HAS_USED, *lose, when=(Fact.ATTACK.value,)))
    name = f"{name} {Counter.label_of(counter)}"
    return r.Grant((*used, spent, *lost), name, step.lasts, stacks=gained, most=_TALLY, tally=True)


def _use_up(scope: Scope, id: Id, amount: int) -> None:
    """Of several timed gains, each counts only what the earlier ones have not."""
    assert scope.happening
    assert scope.source.status
    own, numbers = scope.source.status, scope.happening.numbers
    key = f"{id} counted at {scope.moment.value}"
    if taken := min(own.stacks, amount - numbers.get(key, 0)):
        scope.happening.numbers = {**numbers, key: numbers.get(key, 0) + taken}
        statuses.remove(scope.draft, id, own.key, taken)


def _trim(scope: Scope, id: Id, _: int) -> None:
    """Timed gains together are never more than what is left."""
    assert scope.happening
    assert scope.source.status
    counter, held = scope.happening.counter, scope.draft.get(id, Combatant).statuses
    timed = (e.stacks for e in held if e.tally and e.name.endswith(f" {Counter.label_of(counter)}"))
    if (excess := sum(timed) - _count(scope, id, counter)) > 0:
        statuses.remove(scope.draft, id, scope.source.status.key, excess)


EFFECTS: dict[str, tuple[str, Callable[[Scope, Id, int], object]]] = {
    _USE_UP: ("uses up {amount} of this gain", _use_up),
    _TRIM: ("keeps no more of this gain than is left", _trim),
}
