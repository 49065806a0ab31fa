"""A map as a place: who stands on it and what lies there, in and out of fights.

A creature has one token in the whole campaign. Its side, and whether it is hidden, are on the
roster of its encounter. A character is always the party's, and so is an NPC of no encounter.
"""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Document, Documents, Id, by_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import (
    Encounter,
    Reminder,
    Side,
    Stage,
    Token,
    Zone,
    current_encounter,
)


class Occupants(Document, frozen=True, kw_only=True, tag="occupants"):
    """All that is on one map. It is kept apart, so that a move rewrites no map."""

    name: str = "Tokens and zones"
    map: Id
    tokens: tuple[Token, ...] = ()
    """Of two that share a tile, the later lies on top."""
    zones: tuple[Zone, ...] = ()
    reminders: tuple[Reminder, ...] = ()
    """Those that fell due here while no encounter was on the table."""


def occupants_id(map: Id) -> Id:
    return f"{map}-occupants"


def occupants_of(documents: Documents, map: Id) -> Occupants:
    id = occupants_id(map)
    return documents.find(id, Occupants) or Occupants(id=id, map=map)


def everywhere(documents: Documents) -> list[Occupants]:
    """Those of every map, in an order that no edit changes."""
    return sorted(documents.all(Occupants), key=lambda each: each.id)


def all_tokens(documents: Documents) -> dict[Id, Token]:
    return {token.creature: token for each in everywhere(documents) for token in each.tokens}


def all_zones(documents: Documents) -> list[Zone]:
    return [zone for each in everywhere(documents) for zone in each.zones]


def token_of(documents: Documents, creature: Id | None) -> Token | None:
    """Where a creature stands."""
    for occupants in documents.all(Occupants):
        for token in occupants.tokens:
            if token.creature == creature:
                return token
    return None


def encounter_of(documents: Documents, creature: Id) -> Encounter | None:
    """The current one if the creature is in it, and otherwise the one that an NPC waits with."""
    fight, found = current_encounter(documents), documents.find(creature, Creature)
    if fight and fight.member(creature):
        return fight
    if not found or found.role is Role.CHARACTER:
        return None
    token = token_of(documents, creature)
    own = documents.find((token and token.encounter) or found.owner, Encounter)
    return own if own and own.member(creature) else None


def side_of(documents: Documents, creature: Creature) -> Side:
    own = encounter_of(documents, creature.id)
    if member := own and own.member(creature.id):
        return member.side
    with_party = creature.role is Role.CHARACTER or token_of(documents, creature.id)
    return Side.PARTY if with_party else Side.ENEMY


def is_waiting(documents: Documents, encounter: Id | None) -> bool:
    """Whether it has neither begun nor been put on the table. Players see nothing of it."""
    group = documents.find(encounter, Encounter)
    return bool(
        group and group.stage is Stage.PREPARED and group is not current_encounter(documents)
    )


def table_map(documents: Documents) -> Id | None:
    """The map that is being played on. A fight with no map takes it off the table."""
    fight = current_encounter(documents)
    if fight and fight.stage is Stage.RUNNING:
        return fight.map
    prepared = fight.map if fight and fight.stage is Stage.PREPARED else None
    return prepared or documents.campaign.map


def maps_in_play(documents: Documents) -> list[Id]:
    """Those on which a character stands, or anyone in the current encounter."""
    fight, playing = current_encounter(documents), set(documents.campaign.party_order)
    playing.update(member.creature for member in (fight.roster if fight else ()))
    return [e.map for e in everywhere(documents) if any(t.creature in playing for t in e.tokens)]


def waiting_nearby(documents: Documents) -> list[Encounter]:
    """The encounters that wait on the maps in play."""
    tokens = (t for map in maps_in_play(documents) for t in occupants_of(documents, map).tokens)
    ids = {token.encounter for token in tokens}
    return by_name(documents.get(id, Encounter) for id in ids if id and is_waiting(documents, id))


def put_tokens(draft: Draft, tokens: Iterable[Token], on_top: bool = False) -> None:
    """Stand creatures where these say, wherever they were. No rule of movement is involved."""
    new = {t.creature: replace(t, encounter=_put_down_for(draft, t)) for t in tokens}
    old = [token for each in draft.all(Occupants) for token in each.tokens if token.creature in new]
    for token in (each for each in old if each.encounter != new[each.creature].encounter):
        _keep_spot(draft, token)
    take_off(draft, {t.creature for t in old if on_top or t.map != new[t.creature].map})
    for map in dict.fromkeys(token.map for token in new.values()):
        occupants = occupants_of(draft, map)
        here = {token.creature: token for token in occupants.tokens}
        here |= {id: token for id, token in new.items() if token.map == occupants.map}
        draft.put(replace(occupants, tokens=tuple(here.values())))


def take_off(draft: Draft, creatures: Collection[Id]) -> None:
    for each in draft.all(Occupants):
        left = tuple(token for token in each.tokens if token.creature not in creatures)
        if len(left) < len(each.tokens):
            due = tuple(r for r in each.reminders if r.actor not in creatures)
            draft.put(replace(each, tokens=left, reminders=due))


def add_zone(draft: Draft, zone: Zone) -> None:
    """Lay a zone, which is then the current encounter's unless that is over."""
    fight = current_encounter(draft)
    laid_in = fight.id if fight and fight.stage is not Stage.ENDED else None
    put_zone(draft, replace(zone, encounter=laid_in))


def put_zone(draft: Draft, zone: Zone) -> None:
    """In the place of any on its map with the same id."""
    occupants = occupants_of(draft, zone.map)
    zones = {each.id: each for each in (*occupants.zones, zone)}
    draft.put(replace(occupants, zones=tuple(zones.values())))


def remove_zones(draft: Draft, zones: Collection[Id]) -> None:
    for each in draft.all(Occupants):
        left = tuple(zone for zone in each.zones if zone.id not in zones)
        if len(left) < len(each.zones):
            draft.put(replace(each, zones=left))


def _keep_spot(draft: Draft, token: Token) -> None:
    """An NPC that is called away from a waiting encounter is to be back for it."""
    group = draft.find(token.encounter, Encounter)
    if group and group.member(token.creature) and is_waiting(draft, group.id):
        others = (spot for spot in group.setup.tokens if spot.creature != token.creature)
        draft.put(replace(group, setup=replace(group.setup, tokens=(*others, token))))


def _put_down_for(documents: Documents, token: Token) -> Id | None:
    fight, creature = current_encounter(documents), documents.get(token.creature, Creature)
    if creature.role is Role.CHARACTER:
        takes_part = fight and fight.map and fight.stage is not Stage.ENDED
        return fight.id if fight and takes_part else None
    if fight and fight.member(creature.id):
        return fight.id
    if (own := token.encounter or creature.owner) or token_of(documents, creature.id):
        return own
    waiting = (each.id for each in documents.all(Encounter) if each.member(creature.id))
    return min((id for id in waiting if is_waiting(documents, id)), default=None)
