"""The step that changes Guard, Grace or Mana: by an amount, to one, or only for a time."""

from narrator_desk.model.documents import Id
from narrator_desk.model.effects import ChangeCounter
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules.engine import status_steps, steps
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight import counters
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import Counter

_TALLY = 99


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
    counter, left = step.counter, f"self.{step.counter}"
    if counter == Counter.GRACE:
        used = [r.on(at, r.End(stacks="grace_spent")) for at in (Moment.PASSES, Moment.FAILS)]
    else:
        used = [r.on(Moment.TAKES_DAMAGE, r.End(stacks="guard_lost"))] * (counter == Counter.GUARD)
    spent = r.on(
        Moment.SPENDS_COUNTER,
        r.End(stacks=f"stacks - {left}"),
        when=(f"counter: {counter}", f"stacks > {left}"),
    )
    ends = *step.until, *([status_steps.ends_at(step.lasts)] if step.lasts else ())
    lost = (r.on(at, r.Adjust(counter, f"-min(stacks, {left})"), r.End()) for at in ends)
    name = f"{name} {Counter.label_of(counter)}"
    return r.Grant((*used, spent, *lost), name, step.lasts, stacks=gained, most=_TALLY)
