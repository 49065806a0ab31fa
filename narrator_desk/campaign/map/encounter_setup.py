"""An encounter's share of its maps: laid out when it comes to the table, and prepared apart.

Its own NPCs stand on the map all along. The party, and a named NPC who is wanted elsewhere, cannot
be in two places, so the encounter keeps a spot for each in its `setup`.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from narrator_desk.grid.tiles import Box
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import CAMPAIGN, Documents, Id, by_name
from narrator_desk.model.draft import Draft, Edit, scratch
from narrator_desk.model.encounters import (
    Encounter,
    Layout,
    PreparedState,
    Setup,
    Side,
    Stage,
    StartingState,
    Token,
    Zone,
    current_encounter,
    running_fight,
)
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.places import Occupants
from narrator_desk.refusal import Refusal


def make_current(draft: Draft, encounter: Id | None) -> None:
    """Whatever was being played is paused, and its creatures stay where they are."""
    if (old := current_encounter(draft)) and old.id != encounter:
        _set_aside(draft, old)
    map = places.table_map(draft) or draft.campaign.map
    draft.put(replace(draft.campaign, encounter=encounter, map=map))
    if encounter:
        _lay_out(draft, draft.get(encounter, Encounter))


def drop_posts(draft: Draft, encounter: Id) -> None:
    """The party has walked in, and so is not to be moved to spots that were set for it."""
    fight = draft.get(encounter, Encounter)
    draft.put(replace(fight, setup=replace(fight.setup, posted=())))


def as_if_current(documents: Documents, encounter: Id | None) -> Documents:
    """The campaign as it would be with an encounter on the table."""
    if not encounter or encounter == documents.campaign.encounter:
        return documents
    make_current(trial := scratch(documents), encounter)
    return trial


def prepare(draft: Draft, encounter: Id, edit: Edit) -> None:
    """Edit tokens and zones as `as_if_current` shows them, and leave the game as it is."""
    setup = draft.get(encounter, Encounter).setup
    make_current(laid := scratch(draft), encounter)
    edit(trial := Draft(laid, draft.ask))
    draft.flag(*trial.flags)
    for id, document in trial.changed.items():
        if document and id != CAMPAIGN and not isinstance(document, Occupants):
            draft.put(document)
    before, after = places.all_tokens(laid), places.all_tokens(trial)
    changed = {id: after.get(id) for id in before | after if before.get(id) != after.get(id)}
    tokens = _prepare_tokens(draft, encounter, setup.tokens, changed)
    here = {(id, token.map) for id, token in places.all_tokens(draft).items()}
    moved = (t.creature for t in tokens if t.creature in changed and (t.creature, t.map) in here)
    posted = *(id for id in setup.posted if id not in changed), *moved
    zones = _prepare_zones(draft, setup.zones, places.all_zones(trial))
    draft.put(
        replace(
            draft.get(encounter, Encounter),
            setup=Setup(tokens, zones, tuple(dict.fromkeys(posted))),
        )
    )


def on_the_maps(documents: Documents, encounter: Id) -> Layout:
    """What has been put down for an encounter, and is there now."""
    tokens = (each for each in places.all_tokens(documents).values() if each.encounter == encounter)
    zones = (each for each in places.all_zones(documents) if each.encounter == encounter)
    return Layout(tuple(tokens), tuple(zones))


def as_prepared(documents: Documents, fight: Encounter) -> PreparedState:
    """What a reset is to bring back of an encounter that is about to begin."""
    extras = [each for each in documents.all(Creature) if each.owner == fight.id]
    hurt = (StartingState(e.id, e.wounds, e.statuses) for e in extras if e.wounds or e.statuses)
    laid = on_the_maps(documents, fight.id)
    names = tuple((each.id, each.name) for each in by_name(extras))
    return PreparedState(laid.tokens, laid.zones, fight.roster, fight.map, tuple(hurt), names=names)


def packed_up(documents: Documents, fight: Encounter) -> Encounter:
    """The encounter with all its tokens and zones inside it, to be copied or carried off."""
    laid = on_the_maps(documents, fight.id)
    tokens = {each.creature: each for each in (*fight.setup.tokens, *laid.tokens)}
    kept = (token for id, token in tokens.items() if documents.lookup(id))
    return replace(
        fight,
        setup=replace(fight.setup, tokens=tuple(kept), zones=(*fight.setup.zones, *laid.zones)),
    )


def unpack(draft: Draft, encounter: Id) -> None:
    """Have an encounter's NPCs wait in their room, but for those whose spot or self is taken."""
    fight, standing = draft.get(encounter, Encounter), places.all_tokens(draft)
    maps = filter(None, (draft.find(id, BattleMap) for id in {t.map for t in fight.setup.tokens}))
    fields = {map.id: Battlefield.of(draft, map).creatures.values() for map in maps}

    def is_free(spot: Token) -> bool:
        if spot.creature in standing or not _is_its_npc(draft, fight, spot.creature):
            return False
        box = Box(spot.x, spot.y, *draft.get(spot.creature, Creature).footprint)
        return spot.map in fields and not any(each.box.meets(box) for each in fields[spot.map])

    free = {each.creature: each for each in fight.setup.tokens if is_free(each)}
    places.put_tokens(draft, (replace(each, encounter=encounter) for each in free.values()))
    lying = {(zone.map, zone.name, zone.template) for zone in places.all_zones(draft)}
    doubles = tuple(z for z in fight.setup.zones if (z.map, z.name, z.template) in lying)
    for zone in (zone for zone in fight.setup.zones if zone not in doubles):
        places.put_zone(draft, replace(zone, encounter=encounter))
    left = tuple(each for each in fight.setup.tokens if each.creature not in free)
    draft.put(replace(fight, setup=replace(fight.setup, tokens=left, zones=doubles)))


def clear_away(draft: Draft, encounter: Id) -> None:
    """Take an encounter's NPCs and zones off the maps. The party and its followers stay."""
    fight, laid = draft.get(encounter, Encounter), on_the_maps(draft, encounter)
    places.remove_zones(draft, {zone.id for zone in laid.zones})
    playing = current_encounter(draft)
    npcs = [t for t in laid.tokens if t.creature not in draft.campaign.party_order]
    allies = {each.creature for each in fight.roster if each.side is Side.PARTY and not each.hidden}
    followed = allies if fight.stage is not Stage.PREPARED else set()
    staying = [t for t in npcs if t.creature in followed and not _is_extra(draft, t.creature)]
    busy = [t for t in npcs if playing and playing is not fight and playing.member(t.creature)]
    places.take_off(draft, {t.creature for t in npcs if t not in staying and t not in busy})
    places.put_tokens(draft, (replace(token, encounter=None) for token in (*staying, *busy)))


def rewind(draft: Draft, encounter: Id) -> None:
    """Lay out an encounter that has been reset. Characters who have walked on stay put."""
    fight = draft.get(encounter, Encounter)
    if encounter == draft.campaign.encounter:
        standing = places.all_tokens(draft)
        gone_on = {id for id, token in standing.items() if token.encounter != encounter}
        gone_on &= set(draft.campaign.party_order)
        back = (each for each in fight.setup.tokens if each.creature not in gone_on)
        left = tuple(each for each in fight.setup.tokens if each.creature in gone_on)
        places.put_tokens(draft, back)
        draft.put(replace(fight, setup=replace(fight.setup, tokens=left)))
    unpack(draft, encounter)


def _set_aside(draft: Draft, fight: Encounter) -> None:
    """Note where those stand who may go elsewhere before it is taken up again."""
    tokens = places.all_tokens(draft).values()
    places.put_tokens(draft, (each for each in tokens if _is_its_npc(draft, fight, each.creature)))
    if fight.stage is not Stage.ENDED:
        lasting = (
            t for t in on_the_maps(draft, fight.id).tokens if not _is_extra(draft, t.creature)
        )
        spots = (t for t in lasting if fight.stage is Stage.RUNNING or t.map == fight.map)
        kept = {each.creature: each for each in (*fight.setup.tokens, *spots)}
        draft.put(replace(fight, setup=replace(fight.setup, tokens=tuple(kept.values()))))


def _lay_out(draft: Draft, fight: Encounter) -> None:
    standing = places.all_tokens(draft)
    spots = (each for each in fight.setup.tokens if draft.lookup(each.creature))
    arriving = [_arrival(draft, fight, each, standing.get(each.creature)) for each in spots]
    floors = {*(token.map for token in arriving), *floors_of(draft, fight)}
    fight = draft.put(replace(fight, map=fight.map or min(floors, default=None)))
    party = (standing.get(id) for id in draft.campaign.party_order)
    there = [token for token in party if token and token.map in floors]
    places.put_tokens(draft, (*(there if fight.stage is not Stage.ENDED else ()), *arriving))
    for zone in fight.setup.zones:
        places.put_zone(draft, replace(zone, encounter=fight.id))
    draft.put(replace(fight, setup=Setup()))


def floors_of(documents: Documents, fight: Encounter) -> set[Id]:
    """The maps that an encounter is played on."""
    tokens = on_the_maps(documents, fight.id).tokens
    return {*filter(None, [fight.map]), *(token.map for token in tokens)}


def _arrival(documents: Documents, fight: Encounter, spot: Token, own: Token | None) -> Token:
    """Whoever is on that map already keeps their place, unless they were posted to another."""
    if not own:
        return spot
    is_new = fight.stage is Stage.PREPARED
    posted = is_new and own.encounter != fight.id and _is_its_npc(documents, fight, own.creature)
    if own.map == spot.map and not posted and own.creature not in fight.setup.posted:
        return own
    return (
        spot
        if is_new and spot.light and not own.light
        else replace(spot, light=own.light, burns=own.burns)
    )


def _prepare_tokens(
    draft: Draft, encounter: Id, spots: Sequence[Token], changed: dict[Id, Token | None]
) -> tuple[Token, ...]:
    """Make the changes that can be made now, and return the spots that have to wait."""
    kept = {each.creature: each for each in spots if each.creature not in changed}
    fight, standing = draft.get(encounter, Encounter), places.all_tokens(draft)
    playing, on_table = running_fight(draft), current_encounter(draft)
    for id, token in changed.items():
        own = standing.get(id)
        taken = (own and own.encounter != encounter) or (on_table and on_table.member(id))
        if id in draft.campaign.party_order or (taken and fight.member(id)):
            kept |= {id: token} if token else {}
        elif playing and playing.member(id):
            name = draft.get(id, Creature).name
            raise Refusal(f"{name} is in the fight that is running. Move it in the Run workspace.")
        elif token:
            places.put_tokens(draft, [token])
        else:
            places.take_off(draft, [id])
    return tuple(kept.values())


def _prepare_zones(draft: Draft, waiting: Iterable[Zone], after: list[Zone]) -> tuple[Zone, ...]:
    apart, lying = {zone.id for zone in waiting}, places.all_zones(draft)
    places.remove_zones(draft, {zone.id for zone in lying} - {zone.id for zone in after})
    for zone in (zone for zone in after if zone.id not in apart and zone not in lying):
        places.put_zone(draft, zone)
    return tuple(zone for zone in after if zone.id in apart)


def _is_its_npc(documents: Documents, fight: Encounter, id: Id) -> bool:
    return id not in documents.campaign.party_order and bool(fight.member(id))


def _is_extra(documents: Documents, id: Id) -> bool:
    creature = documents.find(id, Creature)
    return not creature or creature.role is Role.EXTRA
