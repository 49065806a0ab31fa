"""Areas of effect: who is caught in one, and those that stay on the map as zones."""

from msgspec.structs import replace

from narrator_desk.campaign import outcome_prompts
from narrator_desk.campaign.players.visible_creatures import shown
from narrator_desk.grid.area_templates import Template
from narrator_desk.grid.tiles import Tile
from narrator_desk.model import places
from narrator_desk.model.documents import Id, distinct_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Damage, GiveCondition, Outcome
from narrator_desk.model.encounters import Stage, Zone, current_encounter, running_fight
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


def keep_as_zone(draft: Draft, map: Id, area: Template) -> None:
    """Leave an area on the map, with what it does to those who cross it."""
    name = draft.ask.words("name", "Name", "Zone").strip() or "Zone"
    outcomes = (*_damage(draft), *_condition(draft))
    fight = running_fight(draft)
    # One that is prepared, or laid by a creature that they cannot see, may be a trap.
    in_plain_view = bool(fight and fight.active in shown(draft))
    revealed = draft.ask.whether("revealed", "Players see it", in_plain_view)
    places.add_zone(draft, Zone(name, map, area, outcomes, revealed))
    if (fight := current_encounter(draft)) and fight.stage is Stage.PREPARED:
        draft.put(replace(fight, map=fight.map or map))


def reveal(draft: Draft, zone: Id, revealed: bool) -> None:
    for each in (each for each in places.all_zones(draft) if each.id == zone):
        places.put_zone(draft, replace(each, revealed=revealed))


def _damage(draft: Draft) -> list[Outcome]:
    amount = draft.ask.amount("damage", "Damage to those who cross it", 0)
    type = outcome_prompts.damage_type(draft)
    return [Damage(amount, type)] if amount else []


def _condition(draft: Draft) -> list[Outcome]:
    conditions = system_of(draft).conditions.all(draft)
    chosen = draft.ask.choose("condition", "Condition", {"None": "", **distinct_names(conditions)})
    return [GiveCondition(each.name, each.id) for each in conditions if each.id == chosen]
