"""Areas of effect: who is caught in one, and those that stay on the map as zones."""

from collections.abc import Collection

from msgspec.structs import replace

from narrator_desk.campaign import outcome_prompts
from narrator_desk.campaign.players.visible_creatures import shown
from narrator_desk.grid.area_templates import Template
from narrator_desk.grid.tiles import Tile
from narrator_desk.model.documents import Id, distinct_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Damage, GiveCondition, Outcome
from narrator_desk.model.encounters import Encounter, Zone, running_fight
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.rules.registry import system_of


def creatures_in(field: Battlefield, area: Template, tiles: frozenset[Tile]) -> list[Id]:
    """Those with a tile in the area. Whoever a cone or a line comes from is not among them."""
    return [
        placed.id
        for placed in field.creatures.values()
        if not tiles.isdisjoint(placed.box.tiles())
        and not (area.shape.is_aimed and placed.box == area.origin)
    ]


def keep_as_zone(draft: Draft, encounter: Id, map: Id, area: Template) -> None:
    """Leave an area on the map, with what it does to those who cross it."""
    name = draft.ask.words("name", "Name", "Zone").strip() or "Zone"
    outcomes = (*_damage(draft), *_condition(draft))
    fight = draft.get(encounter, Encounter)
    # One that is prepared, or laid by a creature that they cannot see, may be a trap.
    in_plain_view = fight == running_fight(draft) and fight.active in shown(draft)
    revealed = draft.ask.whether("revealed", "Players see it", in_plain_view)
    zone = Zone(name, map, area, outcomes, revealed)
    draft.put(replace(fight, zones=(*fight.zones, zone), map=fight.map or map))


def reveal(draft: Draft, encounter: Id, zone: Id, revealed: bool) -> None:
    fight = draft.get(encounter, Encounter)
    zones = (replace(each, revealed=revealed) if each.id == zone else each for each in fight.zones)
    draft.put(replace(fight, zones=tuple(zones)))


def clear(draft: Draft, encounter: Id, zones: Collection[Id]) -> None:
    fight = draft.get(encounter, Encounter)
    draft.put(replace(fight, zones=tuple(each for each in fight.zones if each.id not in zones)))


def _damage(draft: Draft) -> list[Outcome]:
    amount = draft.ask.amount("damage", "Damage to those who cross it", 0)
    type = outcome_prompts.damage_type(draft)
    return [Damage(amount, type)] if amount else []


def _condition(draft: Draft) -> list[Outcome]:
    conditions = system_of(draft).conditions.all(draft)
    chosen = draft.ask.choose("condition", "Condition", {"None": "", **distinct_names(conditions)})
    return [GiveCondition(each.name, each.id) for each in conditions if each.id == chosen]
