"""Bombs that lie on the map, each as a zone, until they are set off."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from narrator_desk.model import places
from narrator_desk.model.documents import Id
from narrator_desk.model.effects import Status
from narrator_desk.model.encounters import Zone
from narrator_desk.model.events import Noted
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import DealDamage, Rule, Special, on
from narrator_desk.rules import statuses
from narrator_desk.rules.engine import steps, triggers, zones
from narrator_desk.rules.engine.interface import Use
from narrator_desk.rules.engine.rule_index import status_source
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.system import Action, ActionVerb

DETONATE = "detonate"
_BLAST = " blast"
"""What the zone of a charge has after the name of its entry."""


def actions(creature: Combatant) -> Iterator[Action]:
    """A charge that its owner may set off in answer to something can be set off at any time."""
    for status in creature.statuses:
        if rule := next(filter(_may_detonate, status.rules), None):
            source = replace(status_source(None, status), rules=(on(Moment.USED, *rule.do),))
            use = partial(triggers.use, owner=creature.id, source=source, how=Use((creature.id,)))
            yield Action(
                f"set off {status.key}", f"Set off {status.name}", use, verb=ActionVerb.USE
            )


def _may_detonate(rule: Rule) -> bool:
    return rule.may and any(isinstance(e, Special) and e.effect == DETONATE for e in rule.do)


def detonate(scope: Scope, id: Id, damage: int) -> None:
    """Those that it has laid. With no map, whoever they were aimed at bears a mark instead."""
    laid = [e for e in _charges(scope) if e.status and e.status.source == id]
    _blow_up(scope, laid, damage)
    for other in scope.members("everyone"):
        mark = scope.draft.get(other, Combatant).status(Status(scope.name + _BLAST).key)
        if mark and not mark.zone and mark.source == id:
            statuses.remove(scope.draft, other, mark.key)
            steps.play(scope.at(other), [DealDamage(damage)])


def detonate_pairs(scope: Scope, _: Id, damage: int) -> None:
    laid = _charges(scope)
    spots = Counter((each.map, each.template.origin) for each in laid)
    _blow_up(scope, [each for each in laid if spots[each.map, each.template.origin] > 1], damage)


def _charges(scope: Scope) -> list[Zone]:
    return [each for each in places.all_zones(scope.draft) if each.name == scope.name + _BLAST]


def _blow_up(scope: Scope, charges: Sequence[Zone], damage: int) -> None:
    draft = scope.draft
    for zone in charges:
        field = Battlefield.of(draft, draft.get(zone.map, BattleMap))
        tiles, everyone = field.hazard_tiles[zone.id], field.creatures.values()
        caught = [each.id for each in everyone if not tiles.isdisjoint(each.box.tiles())]
        places.remove_zones(draft, [zone.id])
        draft.tell(Noted(f"{scope.name} goes off."))
        steps.play(replace(scope.at(*caught), use=None), [DealDamage(damage)])
    zones.settle(draft)
