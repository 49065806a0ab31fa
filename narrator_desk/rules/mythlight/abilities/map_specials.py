"""The special steps that change the map: cover, fires, zones and locks."""

from collections.abc import Callable

from msgspec.structs import replace

from narrator_desk.grid.tiles import Box, straight_distance
from narrator_desk.grid.walls import WallKind
from narrator_desk.model import places
from narrator_desk.model.documents import Id
from narrator_desk.model.encounters import Zone
from narrator_desk.model.events import Noted
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.props import CoverGrade, Prop
from narrator_desk.rules import statuses
from narrator_desk.rules.engine import shifts, steps, zones
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight.conditions import BURN
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import PowerTag

_WAYS = {
    "North": (0, -1),
    "East": (1, 0),
    "South": (0, 1),
    "West": (-1, 0),
    "North-east": (1, -1),
    "South-east": (1, 1),
    "South-west": (-1, 1),
    "North-west": (-1, -1),
}


def _raise_cover(scope: Scope, id: Id, durability: int) -> None:
    """It is an object on the map, like those that the narrator places."""
    draft = scope.draft
    draft.narrate(id, f"raises Full cover, of durability {durability}")
    if field := Battlefield.under(draft, id):
        x, y = shifts.choose_tile(draft, field, id, 1, f"{scope.name} at", free=True)
        cover = Prop(x=x, y=y, name=scope.name, grade=CoverGrade.FULL, durability=durability)
        draft.put(replace(field.map, props=(*field.map.props, cover)))


def _put_out_fires(scope: Scope, id: Id, tiles: int) -> None:
    draft, blazing = scope.draft, _zones_within(scope, id, tiles)
    blazing = [each for each in blazing if each.status and PowerTag.FIRE in each.status.facts]
    places.remove_zones(draft, [each.id for each in blazing])
    draft.events += [Noted(f"{each.name} goes out.") for each in blazing]
    zones.settle(draft)
    count = len(blazing)
    for other in scope.members(f"everyone within {tiles}"):
        for status in draft.get(other, Combatant).statuses:
            if status.condition == BURN or PowerTag.FIRE in status.facts:
                statuses.remove(draft, other, status.key)
                count += 1
    if scope.happening:
        scope.happening.numbers = {**scope.happening.numbers, "put_out": count}


def _nudge_zone(scope: Scope, id: Id, tiles: int) -> None:
    draft = scope.draft
    near = [e for e in _zones_within(scope, id, tiles) if e.revealed and not e.follows]
    names = [*(each.name for each in near), "A loose object"]
    place = draft.ask.position("zone", f"{scope.name} moves", names) if near else 0
    if place == len(near):
        steps.note(scope, "a small loose object moves 1 tile")
        return
    zone, way = near[place], draft.ask.choose("way", "Towards", {each: each for each in _WAYS})
    moved = replace(zone.template, origin=zone.template.origin.shifted(*_WAYS[way]))
    places.put_zone(draft, replace(zone, template=moved))
    draft.narrate(id, f"moves {zone.name} 1 tile {way.lower()}")
    zones.settle(draft)


def _lock_door(scope: Scope, id: Id, _: int) -> None:
    draft = scope.draft
    if not (field := Battlefield.under(draft, id)):
        return
    own, walls = field.creatures[id].box, field.map.walls
    doors = [each for each in walls.near(own.grown(1)) if each.kind is WallKind.DOOR]
    door = min(doors, key=lambda each: each.distance_to(own.centre), default=None)
    if door and draft.ask.whether("door", f"{scope.name} locks the nearest door", True):
        locked = replace(door, kind=WallKind.LOCKED, open=False)
        draft.put(replace(field.map, walls=walls.changed([locked])))
        draft.narrate(id, "locks the door")


def _zones_within(scope: Scope, id: Id, tiles: int) -> list[Zone]:
    if not (field := Battlefield.under(scope.draft, id)):
        return []
    own, covered = field.creatures[id].box, field.hazard_tiles
    return [
        zone
        for zone in field.zones
        if any(straight_distance(own, Box(*tile)) <= tiles for tile in covered[zone.id])
    ]


EFFECTS: dict[str, tuple[str, Callable[[Scope, Id, int], object]]] = {
    "raise cover": ("raises Full cover on an adjacent tile, of durability {amount}", _raise_cover),
    "put out fires": ("puts out every Burn and fire effect within {amount} tiles", _put_out_fires),
    "lock door": ("locks a door or a container within reach", _lock_door),
    "nudge zone": (
        "moves a zone or a small loose object within {amount} tiles by 1 tile",
        _nudge_zone,
    ),
}
