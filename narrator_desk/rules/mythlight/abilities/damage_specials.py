"""The special steps that soften damage, put it off, or undo a fall."""

from collections.abc import Callable

from narrator_desk.model.documents import Id
from narrator_desk.model.effects import GiveCondition, Timer, Until
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import Ending
from narrator_desk.rules.engine import steps
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight import counters, figures, outcomes
from narrator_desk.rules.mythlight.documents import Combatant


def _soften(scope: Scope, id: Id, amount: int) -> None:
    """Whether the damage came before the rule acted, or is yet to come."""
    source = scope.happening.source if scope.happening else None
    if spared := outcomes.soften(scope.draft, id, amount, source):
        steps.note(scope, f"{spared} of that damage is not taken")
    else:
        less = r.on(Moment.WOULD_TAKE_DAMAGE, r.Change(-amount), r.End())
        steps.play(scope.at(id), [r.Grant((less,), lasts=Ending.THIS_TURN.value)])


def _hold_back(scope: Scope, id: Id, _: int) -> None:
    if not (blow := scope.happening):
        return
    later = r.on(Moment.RUNS_OUT, *(r.DealDamage(part.amount, part.type) for part in blow.damage))
    timer = Timer(Until.NEXT_TURN_ENDS, whose=blow.source)
    held = GiveCondition("Held-back damage", timer=timer, rules=(later,), separate=True)
    steps.apply(scope, id, held)
    blow.cancelled = True


def _stabilize(scope: Scope, id: Id, health: int) -> None:
    outcomes.bring_round(scope.draft, id, health, scope.owner)


def _revive(scope: Scope, id: Id, health: int) -> None:
    if not figures.is_out(scope.draft, creature := scope.draft.get(id, Combatant)):
        scope.draft.flag(f"{creature.name} is not dead.")
        return
    counters.set_dead(scope.draft, id, dead=False)
    _stabilize(scope, id, health)


EFFECTS: dict[str, tuple[str, Callable[[Scope, Id, int], object]]] = {
    "soften": ("takes {amount} less of the damage that comes with it", _soften),
    "hold back": ("takes that damage only as the attacker’s next turn ends", _hold_back),
    "stabilize": ("comes round with {amount} Health", _stabilize),
    "revive": ("returns to life with {amount} Health", _revive),
}
