"""Getting on and off a mount or a vehicle, and keeping the tokens of all aboard together."""

from msgspec.structs import replace

from narrator_desk.grid.tiles import Box
from narrator_desk.model import places
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Token, current_encounter
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.newcomers import free_beside, tiles_from_centre
from narrator_desk.rules.mythlight.documents import Combatant, Npc, Vehicle
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.followers import morale, relations


def board(draft: Draft, id: Id, carrier: Id) -> None:
    get_off(draft, id)
    steed = draft.get(carrier, Npc)
    aboard = tuple(each.id for each in relations.riders(draft, steed))
    if not (aboard or isinstance(steed, Vehicle)):
        steed = replace(steed, morale=morale.from_health(draft, steed))
    draft.put(replace(steed, riders=(*aboard, id)))
    draft.put(replace(draft.get(id, Combatant), riding=carrier))
    if not (aboard or steed.companion):
        _take_side(draft, carrier, id)
    seat_riders(draft, carrier)


def get_off(draft: Draft, id: Id) -> None:
    """Step down to a free tile beside it."""
    creature = draft.get(id, Combatant)
    carrier = relations.carrier(draft, creature)
    if not carrier:
        return
    left = tuple(each.id for each in relations.riders(draft, carrier) if each.id != id)
    draft.put(replace(carrier, riders=left, morale=carrier.morale if left else None))
    draft.put(replace(creature, riding=None))
    action_economy.remind(draft, id, morale.KEEP_SEAT, "")
    field = Battlefield.under(draft, id)
    if field and carrier.id in field.creatures:
        own, steed = field.creatures[id], field.creatures[carrier.id]
        x, y = next(free_beside(field, steed.box, creature.footprint), own.box[:2])
        unlinked = () if left else (replace(steed.token, link=None),)
        places.put_tokens(draft, (*unlinked, replace(own.token, x=x, y=y, link=None)), on_top=True)


def seat_riders(draft: Draft, id: Id) -> None:
    """Stand those aboard on their carrier: on its own tile, or each in a seat of a cabin."""
    carrier = draft.get(id, Npc)
    aboard = [each.id for each in relations.riders(draft, carrier)]
    tokens = places.all_tokens(draft) if aboard else {}
    anchor = next(filter(None, map(tokens.get, (id, *aboard))), None)
    if not anchor:
        return
    own = replace(tokens.get(id) or Token(id, anchor.map, anchor.x, anchor.y), link=id)
    # The corners first, which leaves its own name to be read and clicked.
    tiles = tiles_from_centre(Box(own.x, own.y, *carrier.footprint))[::-1]
    seated = []
    for number, rider in enumerate(aboard):
        x, y = tiles[number % len(tiles)] if carrier.has_cabin else (own.x, own.y)
        token = tokens.get(rider) or Token(rider, own.map, x, y)
        seated.append(replace(token, map=own.map, x=x, y=y, link=id))
    places.put_tokens(draft, (own, *seated), on_top=True)


def _take_side(draft: Draft, id: Id, rider: Id) -> None:
    """Otherwise a captured horse would draw the blows of its rider's friends."""
    encounter = current_encounter(draft)
    if encounter and (lead := encounter.member(rider)):
        roster = (replace(m, side=lead.side) if m.creature == id else m for m in encounter.roster)
        draft.put(replace(encounter, roster=tuple(roster)))
