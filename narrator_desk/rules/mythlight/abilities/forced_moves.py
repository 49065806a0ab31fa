"""Pushes, walks and dashes, with the figures and the moments that Mythlight has for them."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Motion, Shift
from narrator_desk.rules.engine import after_moves, modifiers, shifts, steps, triggers
from narrator_desk.rules.engine.company import distance
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight import figures, restrictions
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import Fact, Stat, Switch

_THROUGH = Switch.PASSES_THROUGH, Switch.DASHES_THROUGH


def shift(scope: Scope, step: Shift) -> None:
    own = scope.owner in scope.recipients or step.how is Motion.DASH_INTO
    if own and step.how not in (Motion.PUSH, Motion.PULL):
        restrictions.flag(scope.draft, scope.draft.get(scope.owner, Combatant), Switch.WALKS_ONLY)
    if step.how in (Motion.WALK, Motion.WITHDRAW):
        for id, tiles in steps.amounts(scope, step.tiles):
            _walk(scope, id, step, tiles)
    elif step.how is Motion.DASH:
        for id in scope.recipients:
            _dash(replace(scope, recipients=(id,)), step, id)
    elif step.how is Motion.DASH_INTO:
        _dash(scope.at(into := scope.recipients[0]), step, scope.owner, into)
    elif step.how in (Motion.TELEPORT, Motion.RECALL):
        shifts.shift(scope, step)
    else:
        _force(scope, step)
    if scope.moment in (Moment.IS_ATTACKED, Moment.CASTS):
        _ask_who_escapes(scope)


def _ask_who_escapes(scope: Scope) -> None:
    """With no map to measure, a target that has moved is taken to be clear of a melee attack."""
    draft, aimed = scope.draft, scope.happening
    assert aimed
    for id in scope.recipients:
        if id in (aimed.target, *aimed.other_targets) and not Battlefield.under(draft, id):
            question = f"{draft.get(id, Combatant).name} is now out of reach"
            if scope.asks(question, Fact.MELEE in aimed.facts):
                aimed.escaped |= {id}


def _walk(scope: Scope, id: Id, step: Shift, tiles: int) -> None:
    draft, creature = scope.draft, scope.draft.get(id, Combatant)
    if not figures.movement(draft, creature).value:
        draft.flag(f"{creature.name} has no Movement.")
    through = modifiers.is_on(draft, creature, Switch.PASSES_THROUGH)
    crossed = shifts.walk(scope, id, step.how, tiles, through)
    numbers = {"obstructions": len(crossed), "thickest": max(crossed, default=0)}
    source = replace(scope.source, numbers={**scope.source.numbers, **numbers})
    steps.play(replace(scope, source=source, recipients=(id,)), step.then)


def _dash(scope: Scope, step: Shift, id: Id, into: Id | None = None) -> None:
    """The target of the dash itself is whichever target it ends beside."""
    draft, creature = scope.draft, scope.draft.get(id, Combatant)
    restrictions.flag(draft, creature, Switch.NO_DASH)
    if after_moves.is_held(draft, id) and not restrictions.forbids(draft, creature, Switch.NO_DASH):
        draft.flag(f"{creature.name} has no Movement.")
    tiles = figures.changed(draft, creature, Stat.DASH, scope.value(step.tiles), None)
    through = any(modifiers.is_on(draft, creature, each) for each in _THROUGH)
    path = shifts.dash(scope, id, tiles, into, through)

    def meet(other: Id, moment: Moment) -> None:
        met = Happening(id, other, scope.source.facts, amount=tiles, start=next(iter(path), None))
        triggers.fire(draft, met, moment)

    for other in _crossed(draft, id, path) if through else ():
        meet(other, Moment.DASHES_THROUGH)
    beside = [e for e in scope.targets if e != id and (distance(draft, id, e) or 0) <= 1]
    if into and into in beside:
        source = replace(scope.source, facts=scope.source.facts | {Fact.DASH_INTO})
        steps.play(replace(scope.at(into), source=source), step.then)
        meet(into, Moment.DASHES_INTO)
    elif into:
        draft.flag(f"{creature.name} does not reach {draft.get(into, Combatant).name}.")
    elif step.then:
        numbers = {**scope.source.numbers, "dashed": len(path) - 1 if path else tiles}
        steps.play(replace(scope, source=replace(scope.source, numbers=numbers)), step.then)
    meet(next(iter(beside), id), Moment.DASHES)


def _crossed(draft: Draft, id: Id, path: Sequence[Tile]) -> list[Id]:
    if not (field := Battlefield.under(draft, id)):
        return []
    own, everyone = field.creatures[id], field.creatures.values()
    boxes = [Box(*place, *own.box[2:]) for place in path]
    return [e.id for e in everyone if not e.linked_to(own) and any(map(e.box.meets, boxes))]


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
