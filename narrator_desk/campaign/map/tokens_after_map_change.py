"""What becomes of tokens and zones when their map changes under them."""

from typing import TypeVar

from msgspec.structs import replace

from narrator_desk.campaign.map import encounter_setup
from narrator_desk.grid.tiles import Box
from narrator_desk.model import places
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, PreparedState, Reminder, Setup, Zone
from narrator_desk.model.places import Occupants

L = TypeVar("L", Setup, PreparedState, Occupants)


def shift_tokens(draft: Draft, map: Id, box: Box) -> None:
    """Count a map's tokens from the corner of a box, and take off those outside it."""
    before = places.occupants_of(draft, map)
    if moved := (after := _cropped(before, map, box)) != before:
        draft.put(replace(after, reminders=_unaffected(before.reminders, map)))
    for fight in draft.all(Encounter):
        setup, opening = _cropped(fight.setup, map, box), _cropped(fight.opening, map, box)
        due = (
            _unaffected(fight.reminders, map) if moved or setup != fight.setup else fight.reminders
        )
        if (shifted := replace(fight, setup=setup, opening=opening, reminders=due)) != fight:
            draft.put(shifted)


def take_tokens_off(draft: Draft, map: Id) -> None:
    """Leave nothing on a map that is going. An encounter goes on on any other floor that it has."""
    shift_tokens(draft, map, Box(0, 0, 0, 0))
    draft.remove(places.occupants_id(map))
    for fight in draft.all(Encounter):
        if fight.opening.map == map:
            fight = draft.put(replace(fight, opening=replace(fight.opening, map=None)))
        if fight.map == map:
            tokens = encounter_setup.packed_up(draft, fight).setup.tokens
            draft.put(replace(fight, map=next((token.map for token in tokens), None)))
    if draft.campaign.map == map:
        party = (places.token_of(draft, id) for id in draft.campaign.party_order)
        draft.put(replace(draft.campaign, map=next((t.map for t in party if t), None)))


def _unaffected(reminders: tuple[Reminder, ...], map: Id) -> tuple[Reminder, ...]:
    """What a move left waiting would put its token back on the wrong tile."""
    return tuple(each for each in reminders if not each.at or each.at.map != map)


def _cropped(layout: L, map: Id, box: Box) -> L:
    tokens = tuple(
        replace(token, x=token.x - box.x, y=token.y - box.y) if token.map == map else token
        for token in layout.tokens
        if token.map != map or box.holds((token.x, token.y))
    )
    zones = tuple(
        _shifted(zone, box) if zone.map == map else zone
        for zone in layout.zones
        if zone.map != map or box.holds(zone.template.origin[:2])
    )
    return replace(layout, tokens=tokens, zones=zones)


def _shifted(zone: Zone, box: Box) -> Zone:
    origin = zone.template.origin.shifted(-box.x, -box.y)
    return replace(zone, template=replace(zone.template, origin=origin))
