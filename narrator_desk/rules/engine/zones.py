"""Zones that rules lay. Whoever is inside one bears its rules as a status, and no longer.

A zone's time is counted by a status of whoever laid it, so that it runs out as any other does.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from narrator_desk.grid.area_templates import Template
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Status
from narrator_desk.model.encounters import Encounter, Side, Stage, Zone, current_encounter
from narrator_desk.model.events import Noted
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.newcomers import appear_at
from narrator_desk.model.rule_language import phrases
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import Who
from narrator_desk.rules.engine import shifts, status_steps
from narrator_desk.rules.engine.company import side_of
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.registry import system_of

_LARGEST = 30


def lay(scope: Scope, step: r.LayZone) -> None:
    draft, field = scope.draft, Battlefield.under(scope.draft, scope.owner)
    areas = list(_areas(scope, step, field)) if field else []
    if field and step.at and not areas:
        return
    if not (field and areas):
        _grant_instead(scope, step)
        return
    earlier = {zone.id for zone in places.all_zones(draft.base)}
    # An attack plays its steps once for each that it hits.
    name = step.name or scope.name
    just_laid = {z.template for z in field.zones if z.id not in earlier and z.name == name}
    if not (areas := [each for each in areas if each[0] not in just_laid]):
        return
    numbers = status_steps.numbers_for(scope, step.rules)
    borne = Status(name, source=scope.owner, type=scope.source.type, rules=step.rules)
    borne, longer = replace(borne, facts=status_steps.facts_of(scope)), scope.value(step.longer)
    lasting = status_steps.lasting(scope, step.lasts, scope.owner, f"{name} zone", longer)
    for area, bearer in areas:
        zone = Zone(name, field.map.id, area, revealed=not step.hidden, follows=bearer)
        zone = replace(
            zone, status=replace(borne, numbers=numbers, zone=zone.id), terrain=step.terrain
        )
        zone = replace(zone, occupied=step.occupied, once=step.once)
        zone = replace(zone, returning=scope.recipients[0]) if step.returns else zone
        places.add_zone(draft, replace(_affecting(scope, zone, step), timed=bool(step.lasts)))
        if step.lasts:
            owner, clock = draft.get(scope.owner, Creature), replace(lasting, serial=zone.id)
            draft.put(replace(owner, statuses=(*owner.statuses, replace(clock, zone=zone.id))))
    draft.narrate(scope.owner, f"lays {name}")
    settle(draft)


def settle(draft: Draft) -> None:
    """End the zones whose time is up, move those that follow, and see who is in which."""
    earlier, now = _laid_by_rules(draft.base), _laid_by_rules(draft)
    for zone, status in now:
        _keep_up(draft, zone, status)
    ruled = [zone for zone, _ in _laid_by_rules(draft)] if now else []
    inside, lying = _inside(draft, ruled), {zone.id for zone in ruled}
    standing = (*places.all_tokens(draft.base), *places.all_tokens(draft)) if earlier or now else ()
    for id in dict.fromkeys((*standing, *(status.source for _, status in earlier), *draft.changed)):
        creature = draft.find(id, Creature)
        if creature and (id in inside or any(status.zone for status in creature.statuses)):
            _bear(draft, creature, inside.get(creature.id, {}), lying)


def _laid_by_rules(documents: Documents) -> list[tuple[Zone, Status]]:
    return [(zone, zone.status) for zone in places.all_zones(documents) if zone.status]


def _keep_up(draft: Draft, zone: Zone, status: Status) -> None:
    bearer = draft.find(zone.follows, Creature)
    token = bearer and places.token_of(draft, bearer.id)
    over = zone.timed and not _has_time_left(draft, zone, status)
    if over or (zone.follows and not token) or (zone.occupied and _is_left(draft, zone, status)):
        places.remove_zones(draft, [zone.id])
        draft.tell(Noted(f"{zone.name} leaves the map."))
        if zone.returning and draft.lookup(zone.returning):
            appear_at(draft, zone.returning, zone.map, zone.template.origin[:2])
            draft.narrate(zone.returning, f"is back where {zone.name} lay")
    elif bearer and token:
        origin = Box(token.x, token.y, *bearer.footprint)
        if (token.map, origin) != (zone.map, zone.template.origin):
            places.remove_zones(draft, [zone.id] if token.map != zone.map else [])
            moved = replace(zone.template, origin=origin)
            places.put_zone(draft, replace(zone, map=token.map, template=moved))


def _is_left(documents: Documents, zone: Zone, status: Status) -> bool:
    field = Battlefield.under(documents, owner := status.source or "")
    tiles = field.hazard_tiles.get(zone.id) if field else None
    return not (field and tiles) or tiles.isdisjoint(field.creatures[owner].box.tiles())


def _has_time_left(documents: Documents, zone: Zone, status: Status) -> bool:
    """Time stands still for the NPCs of a fight that is over, so their zones end with it."""
    owner = documents.find(status.source, Creature)
    if not owner or all(each.serial != zone.id for each in owner.statuses):
        return False
    fight = documents.find(owner.owner, Encounter)
    return not (fight and fight.stage is Stage.ENDED)


def _inside(documents: Documents, zones: list[Zone]) -> dict[Id, dict[str, Status]]:
    """What each creature is to bear, by key, so that zones of one name do not add up."""
    found: dict[Id, dict[str, Status]] = {}
    fight = current_encounter(documents)
    maps = (documents.find(id, BattleMap) for id in dict.fromkeys(zone.map for zone in zones))
    for map in () if fight and fight.is_off_the_map else filter(None, maps):
        field = Battlefield.of(documents, map)
        for placed in field.creatures.values():
            under = frozenset(placed.box.tiles())
            for zone in (each for each in field.zones if each.affects(placed.member)):
                if zone.status and not under.isdisjoint(field.hazard_tiles[zone.id]):
                    found.setdefault(placed.id, {}).setdefault(zone.status.key, zone.status)
    return found


def _bear(draft: Draft, creature: Creature, due: dict[str, Status], lying: set[Id]) -> None:
    def holds(status: Status) -> bool:
        if not status.zone or status.serial:
            return not status.zone or status.zone in lying
        return status.key in due and due[status.key].zone == status.zone

    kept = [status for status in creature.statuses if holds(status)]
    keys = {status.key for status in kept}
    statuses = (*kept, *(status for key, status in due.items() if key not in keys))
    if statuses != creature.statuses:
        draft.put(replace(creature, statuses=statuses))


def _areas(
    scope: Scope, step: r.LayZone, field: Battlefield
) -> Iterator[tuple[Template, Id | None]]:
    """The area of the entry that is used, or else one at each recipient, and whom it follows."""
    own, size = field.creatures[scope.owner].box, min(max(scope.value(step.size), 0), _LARGEST)
    if step.at:
        yield from ((Template(step.shape, Box(*t), size), None) for t in _tiles(scope, step, field))
        return
    if scope.use and scope.use.area and not step.follows and not step.to:
        yield scope.use.area, None
        return
    for placed in filter(None, map(field.creatures.get, scope.recipients)):
        if step.shape.is_aimed:
            aimed = Template.aimed(step.shape, own, size, placed.box.centre)
            yield aimed, scope.owner if step.follows else None
        else:
            yield Template(step.shape, placed.box, size), placed.id if step.follows else None


def _tiles(scope: Scope, step: r.LayZone, field: Battlefield) -> tuple[Tile, ...]:
    if step.at is r.Placing.TRAIL:
        return scope.happening.path[:-1] if scope.happening else ()
    reach, usual = scope.use.reach if scope.use else _LARGEST, None
    if step.occupied:
        reach, usual = scope.value(step.size), field.creatures[scope.owner].box[:2]
    return (shifts.choose_tile(scope.draft, field, scope.owner, reach, f"{scope.name} at", usual),)


def _affecting(scope: Scope, zone: Zone, step: r.LayZone) -> Zone:
    who, own = phrases.group(step.affects).who, side_of(scope.documents, scope.owner)
    if who is Who.ENEMIES:
        return replace(zone, sides=tuple(side for side in Side if own.opposes(side)))
    sides = (own,) if who in (Who.ALLIES, Who.SELF_AND_ALLIES) else tuple(Side)
    return replace(
        zone, sides=sides, spared=scope.owner if who in (Who.ALLIES, Who.OTHERS) else None
    )


def _grant_instead(scope: Scope, step: r.LayZone) -> None:
    """With no map, those at whom it is aimed are in it, or whoever is said to be by its owner."""
    scope.draft.narrate(scope.owner, f"lays {scope.name}")
    affected, aimed_at = phrases.group(step.affects), scope.recipients
    if step.at and not step.occupied:
        aimed_at = ()
    elif scope.use and aimed_at == (scope.owner,) and not scope.includes(affected, scope.owner):
        aimed_at = scope.use.targets
    elif aimed_at == (scope.owner,) and step.size and step.rules:
        others = (scope.draft.get(id, Creature) for id in scope.members("others"))
        near = (each for each in others if scope.includes(affected, each.id))
        aimed_at += tuple(e.id for e in near if scope.asks(f"{e.name} is in {scope.name}"))
    caught = ((id, 1) for id in aimed_at if scope.includes(affected, id))
    rules = tuple(map(_with_no_map, step.rules))
    grant = r.Grant(
        rules, step.name, longer=step.longer, lasts=step.lasts or phrases.Ending.FIGHT.value
    )
    for id, outcome in status_steps.to_give(scope, grant, caught):
        system_of(scope.draft).outcomes.apply(scope.draft, id, outcome, scope.owner)


def _with_no_map(rule: r.Rule) -> r.Rule:
    """Only the narrator can know who has walked into it."""
    if rule.on is not Moment.ENTERS_ZONE:
        return rule
    return replace(rule, on=Moment.TURN_ENDS, when=(*rule.when, "ask: Moved into it this turn"))
