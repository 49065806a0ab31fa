"""Traps: laying one on free ground, and springing one from afar."""

from collections.abc import Iterator
from functools import partial

from narrator_desk.grid.area_templates import Shape, Template
from narrator_desk.grid.tiles import Box, straight_distance
from narrator_desk.model import places
from narrator_desk.model.documents import Documents, Id, new_id, numbered_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Status
from narrator_desk.model.encounters import Side, Zone
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules.engine import (
    after_moves,
    modifiers,
    shifts,
    status_steps,
    steps,
    triggers,
    zones,
)
from narrator_desk.rules.engine.company import side_of
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import Fact, Stat, Switch
from narrator_desk.rules.system import Action

_FACINGS = {"North": (0, -1), "East": (1, 0), "South": (0, 1), "West": (-1, 0)}


def lay(scope: Scope, step: r.LayTrap) -> None:
    """The players see only their own side's."""
    draft, id = scope.draft, scope.owner
    owner, field = draft.get(id, Combatant), Battlefield.under(draft, id)
    within = figures.changed(draft, owner, Stat.TRAP_RANGE, step.within, None)
    if not field:
        steps.note(scope, "with no map, play it when it is sprung")
        return
    area = _area(scope, step, field, within)
    laying = triggers.fire(
        draft, Happening(id, id, scope.source.facts | {Fact.TRAP}), Moment.LAYS_TRAP
    )
    rules, zone_id = laying.rules + step.rules, new_id()
    numbers = status_steps.numbers_for(scope, rules)
    borne = Status(scope.name, source=id, rules=rules, numbers=numbers, zone=zone_id)
    known = side_of(draft, id) is Side.PARTY
    durability = figures.changed(draft, owner, Stat.DURABILITY, 1, laying)
    trap = partial(Zone, id=zone_id, status=borne, trap=max(durability, 1), waits=step.waits)
    if modifiers.is_on(draft, owner, Switch.TRAPS_SPARE_ALLIES):
        trap = partial(trap, sides=tuple(each for each in Side if each is not side_of(draft, id)))
    places.add_zone(
        draft, trap(scope.name, field.map.id, area, revealed=known, spread=laying.amount)
    )
    draft.narrate(id, "lays a trap")
    zones.settle(draft)


def add_to(scope: Scope, step: r.AddToTrap) -> None:
    assert scope.happening
    scope.happening.rules += step.rules
    scope.happening.amount += step.spread


def spring_within(scope: Scope, tiles: int) -> None:
    """One that its side has laid."""
    draft, field = scope.draft, Battlefield.under(scope.draft, scope.owner)
    side, near = side_of(draft, scope.owner), dict[Id, Zone]()
    for zone in field.zones if field else ():
        if field and (layer := _layer(zone)) and side_of(draft, layer) is side:
            own = field.creatures[scope.owner].box
            apart = (straight_distance(own, Box(*tile)) for tile in field.hazard_tiles[zone.id])
            near |= {zone.id: zone} if min(apart, default=tiles + 1) <= tiles else {}
    if not near:
        draft.flag(f"No allied trap is within {tiles} tiles.")
        return
    options = numbered_names((zone.name, zone.id) for zone in near.values())
    after_moves.spring(draft, near[draft.ask.choose("trap", "Trap", options)])


def actions(documents: Documents, creature: Combatant) -> Iterator[Action]:
    """A trap's condition can be met while nobody moves."""
    for zone in places.all_zones(documents):
        if zone.waits and _layer(zone) == creature.id:
            yield Action(f"spring {zone.id}", f"Spring {zone.name}", partial(_spring, trap=zone))


def _spring(draft: Draft, trap: Zone) -> None:
    after_moves.spring(draft, trap)


def _layer(zone: Zone) -> Id | None:
    return zone.status.source if zone.trap and zone.status else None


def _area(scope: Scope, step: r.LayTrap, field: Battlefield, within: int) -> Template:
    """A line starts on the tile that is chosen."""
    draft, ask = scope.draft, scope.draft.ask
    x, y = shifts.choose_tile(draft, field, scope.owner, within, f"{scope.name} at", free=True)
    if step.shape is not Shape.LINE:
        return Template(step.shape, Box(x, y), step.size)
    east, south = _FACINGS[ask.choose("facing", "Running", {each: each for each in _FACINGS})]
    length = ask.amount("length", "Tiles long", step.size, 1, step.size)
    return Template(Shape.LINE, Box(x - east, y - south), length, (east, south))
