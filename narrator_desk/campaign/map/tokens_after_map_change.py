"""What becomes of tokens and zones when their map changes under them."""

from typing import TypeVar

from msgspec.structs import replace

from narrator_desk.grid.tiles import Box
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, PreparedState, Zone

Layout = TypeVar("Layout", Encounter, PreparedState)


def shift_tokens(draft: Draft, map: Id, box: Box) -> None:
    """Count a map's tokens from the corner of a box, and take off those outside it."""
    for fight in draft.all(Encounter):
        shifted = replace(_cropped(fight, map, box), opening=_cropped(fight.opening, map, box))
        if shifted != fight:
            # What a move left waiting would put its token back on the wrong tile.
            left = tuple(each for each in fight.reminders if not each.at or each.at.map != map)
            draft.put(replace(shifted, reminders=left))


def take_tokens_off(draft: Draft, map: Id) -> None:
    """Leave no encounter on a map that is going."""
    shift_tokens(draft, map, Box(0, 0, 0, 0))


def _cropped(layout: Layout, map: Id, box: Box) -> Layout:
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
    gone = layout.map == map and not box.width
    return replace(layout, tokens=tokens, zones=zones, map=None if gone else layout.map)


def _shifted(zone: Zone, box: Box) -> Zone:
    origin = zone.template.origin.shifted(-box.x, -box.y)
    return replace(zone, template=replace(zone.template, origin=origin))
