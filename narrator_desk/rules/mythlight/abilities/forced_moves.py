"""Pushes and dashes, with the figures and the moments that Mythlight has for them."""

from msgspec.structs import replace

from narrator_desk.model.documents import Id
from narrator_desk.model.figures import Term, sum_terms
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Motion, Shift
from narrator_desk.rules.engine import modifiers, shifts, steps, triggers
from narrator_desk.rules.engine.company import distance
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight import restrictions
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import Stat, Switch


def shift(scope: Scope, step: Shift) -> None:
    if step.how is Motion.DASH:
        for id in scope.recipients:
            _dash(replace(scope, recipients=(id,)), step, id)
    elif step.how is Motion.TELEPORT:
        shifts.shift(scope, step)
    else:
        _force(scope, step)


def _dash(scope: Scope, step: Shift, id: Id) -> None:
    """It is a dash into whichever target it ends beside."""
    draft, creature = scope.draft, scope.draft.get(id, Combatant)
    restrictions.flag(draft, creature, Switch.NO_DASH)
    base = Term("base", scope.name, scope.value(step.tiles))
    tiles = sum_terms("Dash", (base, *modifiers.terms(draft, creature, Stat.DASH)), 0).value
    shifts.shift(scope, replace(step, tiles=tiles))
    others = (each for each in scope.targets if each != id)
    into = next((each for each in others if (distance(draft, id, each) or 0) <= 1), None)
    triggers.fire(draft, Happening(id, into or id, scope.source.facts, amount=tiles), Moment.DASHES)


def _force(scope: Scope, step: Shift) -> None:
    """Those who go as far as each other go together, so that none is in another's way."""
    by_distance: dict[int, list[Id]] = {}
    for id, tiles in steps.amounts(scope, step.tiles):
        coming = Happening(scope.owner, id, scope.source.facts, amount=tiles)
        if (
            id == scope.owner
            or not triggers.fire(scope.draft, coming, Moment.WOULD_BE_MOVED).cancelled
        ):
            by_distance.setdefault(coming.amount, []).append(id)
    for tiles, ids in by_distance.items():
        shifts.shift(replace(scope, recipients=tuple(ids)), replace(step, tiles=tiles))
