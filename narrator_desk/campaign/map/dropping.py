"""Putting a statblock, a creature or a whole group on the tile where it was dropped."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from narrator_desk.campaign import fights, roster
from narrator_desk.campaign.map import encounter_setup, token_placement
from narrator_desk.grid.tiles import Tile
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Stage
from narrator_desk.refusal import Refusal


def drop_group(draft: Draft, group: Id, map: Id, tile: Tile) -> None:
    """Its NPCs wait there. The party stays where it is."""
    members, party = draft.get(group, Encounter).roster, draft.campaign.party_order
    npcs = [each.creature for each in members if each.creature not in party]
    if not npcs:
        raise Refusal("Nobody is in that encounter yet.")
    _place(draft, group, npcs, map, tile)


def drop_creature(
    draft: Draft, creature: Creature, at_hand: Id | None, map: Id, tile: Tile
) -> Id | None:
    """A newcomer joins the encounter at hand, or else a new one. Returns the one that it is in."""
    group = draft.find(at_hand, Encounter)
    if creature.role is Role.CHARACTER or (group and group.member(creature.id)):
        _place(draft, at_hand, [creature.id], map, tile)
        return at_hand
    if creature.role is Role.EXTRA:
        own = places.encounter_of(draft, creature.id)
        _place(draft, own.id if own else creature.owner, [creature.id], map, tile)
        return at_hand
    if not (group and _is_played_on(draft, group, map)):
        new = draft.get(fights.create(draft, f"Fight with {creature.name}"), Encounter)
        group = draft.put(replace(new, map=map))
    _place(draft, group.id, roster.add_to_roster(draft, group.id, creature), map, tile)
    return group.id


def _is_played_on(draft: Draft, group: Encounter, map: Id) -> bool:
    floors = encounter_setup.floors_of(draft, group) or {map}
    return group.stage is Stage.RUNNING or (group.stage is Stage.PREPARED and map in floors)


def _place(draft: Draft, group: Id | None, creatures: Sequence[Id], map: Id, tile: Tile) -> None:
    edit = partial(token_placement.place_near, map=map, creatures=creatures, near=tile)
    if group and group != draft.campaign.encounter:
        encounter_setup.prepare(draft, group, edit)
    else:
        edit(draft)
