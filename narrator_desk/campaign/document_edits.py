"""Making, changing, copying and deleting documents, with all that refers to them."""

import re

import msgspec
from msgspec.structs import replace

from narrator_desk.campaign import fights, roster
from narrator_desk.campaign.map import encounter_setup
from narrator_desk.campaign.map.tokens_after_map_change import take_tokens_off
from narrator_desk.campaign.players.aliases import leave_alias
from narrator_desk.campaign.references import with_new_ids
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature, Presence, Role
from narrator_desk.model.documents import D, Document, Documents, Id, TagsAndFlags, by_name, new_id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Side, Stage
from narrator_desk.model.journal import Page
from narrator_desk.model.journal_links import address
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.projects import projects_of
from narrator_desk.rules.registry import system_of


def save(draft: Draft, document: D) -> D:
    """Put a document in the campaign. A new character joins the party, and any fight it is in."""
    earlier, before = draft.lookup(document.id), draft.find(document.id, Creature)
    draft.put(document)
    if catalogues := system_of(draft).catalogues:
        catalogues.on_saved(draft, earlier, document)
    if isinstance(document, Creature) and document.role is Role.CHARACTER:
        campaign = draft.campaign
        if document.id not in campaign.party_order:
            draft.put(replace(campaign, party_order=(*campaign.party_order, document.id)))
        if not before or before.presence is not document.presence:
            set_presence(draft, document.id, document.presence)
    return document


def latest_version(documents: Documents, document: Document) -> Document:
    """A list may hold it as it was some edits ago. What came with the desk is as it is given."""
    return documents.lookup(document.id) or document


def set_presence(draft: Draft, id: Id, presence: Presence) -> None:
    """A character leaves or joins every fight that is under way, paused ones too."""
    character = draft.put(replace(draft.get(id, Creature), presence=presence))
    for fight in draft.all(Encounter):
        if fight.stage is not Stage.RUNNING:
            continue
        if presence is Presence.PRESENT and not fight.member(id):
            roster.add_to_roster(draft, fight.id, character, side=Side.PARTY)
        elif presence is not Presence.PRESENT and fight.member(id):
            roster.remove_from_roster(draft, fight.id, [id])


def duplicate(draft: Draft, document: Document) -> Id:
    """Copy a document. The copy of an encounter is as it was prepared, with extras of its own."""
    document = latest_version(draft, document)
    if isinstance(document, Creature) and document.owner:
        side = places.side_of(draft, document)
        return roster.add_to_roster(draft, document.owner, document, side=side)[0]
    copy = document.copied() if isinstance(document, Creature) else replace(document, id=new_id())
    copy = replace(copy, name=f"{document.name} copy", filing=TagsAndFlags(document.filing.tags))
    copy = replace(copy, origin=None) if isinstance(copy, Page) else copy
    if isinstance(copy, Encounter):
        _copy_encounter(draft, document.id, copy)
    else:
        save(draft, copy)
    return copy.id


def to_statblock(draft: Draft, id: Id) -> Id:
    """Put an unhurt copy of an NPC in the bestiary."""
    npc = draft.get(id, Creature)
    statblock = replace(npc.copied(), name=roster.base_name(npc), role=Role.STATBLOCK, owner=None)
    return draft.put(system_of(draft).creatures.as_new(statblock)).id


def delete(draft: Draft, id: Id) -> None:
    document, campaign = draft.get(id, Document), draft.campaign
    leave_alias(draft, document)
    if isinstance(document, Creature):
        for fight in draft.all(Encounter):
            if fight.member(id) or any(spot.creature == id for spot in fight.setup.tokens):
                roster.remove_from_roster(draft, fight.id, [id])
        places.take_off(draft, [id])
        for project in projects_of(draft, id):
            draft.remove(project.id)
        others = tuple(each for each in campaign.party_order if each != id)
        draft.put(replace(campaign, party_order=others))
    elif isinstance(document, Encounter):
        if campaign.encounter == id:
            fights.make_current(draft, None)
        fights.send_back_reinforcements(draft, id)
        encounter_setup.clear_away(draft, id)
        for extra in fights.extras(draft, id):
            places.take_off(draft, [extra.id])
            draft.remove(extra.id)
    elif isinstance(document, BattleMap):
        take_tokens_off(draft, id)
    draft.remove(id)


def referrers(documents: Documents, id: Id, kind: type[Document] = Document) -> list[Document]:
    """The named documents that mention this one, in a field or in a link."""
    in_field, in_link = id.encode(), f"({address(id)})".encode()
    whole = re.compile(rb"(?<![\w-])%s(?![\w-])" % re.escape(in_field))

    def mentions(document: Document) -> bool:
        encoded = msgspec.json.encode(document)
        return in_link in encoded or (in_field in encoded and bool(whole.search(encoded)))

    others = (each for each in documents.all(kind) if each.id != id and not each.has_own_file)
    return by_name(each for each in others if each.kind_name and mentions(each))


def _copy_encounter(draft: Draft, original: Id, copy: Encounter) -> None:
    prepared = Draft(draft, draft.ask)
    fights.reset(prepared, original)
    extras = fights.extras(prepared, original)
    # It stays off the map until it is wanted, or it would stand on the original.
    whole = encounter_setup.packed_up(prepared, prepared.get(original, Encounter))
    links = {spot.link for spot in whole.setup.tokens if spot.link and not draft.lookup(spot.link)}
    ids = {original: copy.id} | {each.id: new_id() for each in extras}
    ids |= {id: new_id() for id in (*links, *(zone.id for zone in whole.setup.zones))}
    for extra in extras:
        draft.put(with_new_ids(extra, ids))
    draft.put(replace(with_new_ids(whole, ids), name=copy.name))
