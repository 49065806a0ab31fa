"""Stairs, ladders and trapdoors that lead from one map to another."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.map import prop_edits, token_placement
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.tiles import Tile
from narrator_desk.model.creatures import party
from narrator_desk.model.documents import Documents, Id, new_id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Side
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.prop_kinds import kind_of, new_prop
from narrator_desk.model.map.props import MapLink, Prop
from narrator_desk.refusal import Refusal


def can_lead(prop: Prop) -> bool:
    return bool(prop.picture or kind_of(prop).other_end)


def leads_to(documents: Documents, prop: Prop) -> BattleMap | None:
    return documents.find(prop.link.map, BattleMap) if prop.link else None


def new_other_end(prop: Prop) -> Prop:
    """Directly above or below it."""
    if prop.picture:
        return prop_edits.copy_of(prop)
    return replace(new_prop(kind_of(prop).other_end), turn=prop.turn).on(prop.box)


def link(draft: Draft, map: Id, prop: Id, other_map: Id, other_end: Prop) -> None:
    """Make each lead to the other. The other end is put on its map if it is not there."""
    start, pair = _prop(draft, map, prop), new_id()
    for id, end in (map, start), (other_map, other_end):
        if end.link:
            unlink(draft, id, end.id)
    prop_edits.put(draft, map, [replace(start, link=MapLink(other_map, pair))])
    prop_edits.put(draft, other_map, [replace(other_end, link=MapLink(map, pair))])


def link_to_new_map(draft: Draft, map: Id, prop: Id, new_map: Id) -> None:
    """A blank one of the same size. Below, it is dark."""
    here, start = draft.get(map, BattleMap), _prop(draft, map, prop)
    way = "above" if start.look in ("stairs up", "ladder") else "below"
    blank = BattleMap.blank(f"{here.name}, {way}", here.box.width, here.box.height)
    ambient = LightLevel.DARK if way == "below" else here.ambient
    document_edits.save(draft, replace(blank, id=new_map, ambient=ambient))
    link(draft, map, prop, new_map, new_other_end(start))


def unlink(draft: Draft, map: Id, prop: Id) -> None:
    start = _prop(draft, map, prop)
    there = leads_to(draft, start)
    if there and (end := _other_end(start, there)) and end.link and end.link.map == map:
        prop_edits.put(draft, there.id, [replace(end, link=None)])
    prop_edits.put(draft, map, [replace(start, link=None)])


def party_on(documents: Documents, field: Battlefield) -> list[Id]:
    """The party's side on this map or, if none of it is here, the whole party."""
    here = (each for each in field.creatures.values() if not each.waiting)
    ours = [each.id for each in here if each.member.side is Side.PARTY]
    return ours or [each.id for each in party(documents)]


def take_across(draft: Draft, map: Id, prop: Id, creatures: Sequence[Id]) -> None:
    """They arrive on the free floor nearest the other end."""
    start = _prop(draft, map, prop)
    if not (there := leads_to(draft, start)):
        raise Refusal(f"{start.name} no longer leads to a map.")
    token_placement.place_near(draft, there.id, creatures, _arrival(start, there))


def _arrival(start: Prop, there: BattleMap) -> Tile:
    if end := _other_end(start, there):
        return end.x, end.y
    raise Refusal(f"The other end is gone from {there.name}. Unlink this end, and link it again.")


def _other_end(start: Prop, there: BattleMap) -> Prop | None:
    pair = start.link.pair if start.link else None
    return next((each for each in there.props if each.link and each.link.pair == pair), None)


def _prop(documents: Documents, map: Id, id: Id) -> Prop:
    for each in documents.get(map, BattleMap).props:
        if each.id == id:
            return each
    raise Refusal("That prop is no longer on its map.")
