"""Making, changing, copying and deleting documents, with all that refers to them."""

import msgspec
from msgspec.structs import replace

from narrator_desk.campaign import fights, roster
from narrator_desk.model.creatures import Creature, Presence, Role
from narrator_desk.model.documents import D, Document, Id, new_id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Side, Stage, running
from narrator_desk.rules.registry import system_of


def save(draft: Draft, document: D) -> D:
    """Put a document in the campaign. A new character joins the party, and any fight it is in."""
    is_new = not draft.lookup(document.id)
    draft.put(document)
    if is_new and isinstance(document, Creature) and document.role is Role.CHARACTER:
        campaign = draft.campaign
        draft.put(replace(campaign, party_order=(*campaign.party_order, document.id)))
        set_presence(draft, document.id, document.presence)
    return document


def set_presence(draft: Draft, id: Id, presence: Presence) -> None:
    character = draft.put(replace(draft.get(id, Creature), presence=presence))
    if presence is not Presence.PRESENT:
        for fight in draft.all(Encounter):
            if fight.stage is Stage.RUNNING and fight.member(id):
                roster.dismiss(draft, fight.id, [id])
    elif (current := running(draft)) and not current.member(id):
        roster.enlist(draft, current.id, character, side=Side.PARTY)


def duplicate(draft: Draft, document: Document) -> Id:
    """Copy a document. The copy of an encounter is as it was prepared, with extras of its own."""
    copy = replace(document, id=new_id(), name=f"{document.name} copy")
    if isinstance(copy, Encounter):
        _copy_encounter(draft, document.id, copy)
    else:
        save(draft, copy)
    return copy.id


def to_statblock(draft: Draft, id: Id) -> Id:
    """Put an unhurt copy of an NPC in the bestiary."""
    fresh = system_of(draft).creatures.renewed(draft.get(id, Creature))
    return draft.put(replace(fresh, id=new_id(), role=Role.STATBLOCK, owner=None)).id


def delete(draft: Draft, id: Id) -> None:
    document, campaign = draft.get(id, Document), draft.campaign
    if isinstance(document, Creature):
        for fight in draft.all(Encounter):
            if fight.member(id) or any(token.creature == id for token in fight.tokens):
                roster.dismiss(draft, fight.id, [id])
        order = tuple(each for each in campaign.party_order if each != id)
        draft.put(replace(campaign, party_order=order))
    elif isinstance(document, Encounter):
        for extra in fights.extras(draft, id):
            draft.remove(extra.id)
        if campaign.encounter == id:
            fights.put_on_table(draft, None)
    draft.remove(id)


def _copy_encounter(draft: Draft, original: Id, copy: Encounter) -> None:
    prepared = Draft(draft, draft.ask)
    fights.reset(prepared, original)
    ids = {}
    for extra in fights.extras(prepared, original):
        ids[extra.id] = draft.put(replace(extra, id=new_id(), owner=copy.id)).id
    fight = prepared.get(original, Encounter)
    draft.put(replace(renamed(fight, ids), id=copy.id, name=copy.name))


def renamed(document: D, ids: dict[Id, Id]) -> D:
    """The document with new ids in the place of old ones, wherever it mentions them."""
    encoded = msgspec.json.encode(document)
    for old, new in ids.items():
        encoded = encoded.replace(f'"{old}"'.encode(), f'"{new}"'.encode())
    return msgspec.json.decode(encoded, type=type(document))
