"""Getting on and off a mount or a vehicle, and keeping the tokens of all aboard together."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from narrator_desk.grid.tiles import Box, Tile, centre
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Token, current_encounter
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.ground import Footing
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
        x, y = next(_free_beside(field, steed.box, creature.footprint), own.box[:2])
        unlinked = () if left else (replace(steed.token, link=None),)
        put_tokens(draft, (*unlinked, replace(own.token, x=x, y=y, link=None)))


def seat_riders(draft: Draft, id: Id) -> None:
    """Stand those aboard on their carrier: on its own tile, or each in a seat of a cabin."""
    encounter, carrier = current_encounter(draft), draft.get(id, Npc)
    aboard = [each.id for each in relations.riders(draft, carrier)]
    placed = filter(None, map(encounter.token, (id, *aboard))) if encounter and aboard else ()
    anchor = next(iter(placed), None)
    if not (encounter and anchor):
        return
    own = replace(encounter.token(id) or Token(id, anchor.map, anchor.x, anchor.y), link=id)
    # The corners first, which leaves its own name to be read and clicked.
    tiles = _tiles_from_centre(Box(own.x, own.y, *carrier.footprint))[::-1]
    seated = []
    for number, rider in enumerate(aboard):
        x, y = tiles[number % len(tiles)] if carrier.has_cabin else (own.x, own.y)
        token = encounter.token(rider) or Token(rider, own.map, x, y)
        seated.append(replace(token, map=own.map, x=x, y=y, link=id))
    put_tokens(draft, (own, *seated))


def stand_beside(draft: Draft, id: Id, other: Id) -> None:
    """Put a creature that is on no map next to one that is."""
    encounter, field = current_encounter(draft), Battlefield.under(draft, other)
    if encounter and field and not encounter.token(id):
        places = _free_beside(field, field.creatures[other].box, draft.get(id, Combatant).footprint)
        put_tokens(draft, [Token(id, field.map.id, *place) for place in islice(places, 1)])


def put_tokens(draft: Draft, tokens: Iterable[Token]) -> None:
    """In this order and after the rest, since a later token lies on top."""
    if encounter := current_encounter(draft):
        moved = {token.creature: token for token in tokens}
        others = (token for token in encounter.tokens if token.creature not in moved)
        draft.put(replace(encounter, tokens=(*others, *moved.values())))


def _take_side(draft: Draft, id: Id, rider: Id) -> None:
    """Otherwise a captured horse would draw the blows of its rider's friends."""
    encounter = current_encounter(draft)
    if encounter and (lead := encounter.member(rider)):
        roster = (replace(m, side=lead.side) if m.creature == id else m for m in encounter.roster)
        draft.put(replace(encounter, roster=tuple(roster)))


def _tiles_from_centre(box: Box) -> list[Tile]:
    """Its tiles, from the middle."""
    x, y = box.centre
    return sorted(box.tiles(), key=lambda tile: abs(tile[0] + 0.5 - x) + abs(tile[1] + 0.5 - y))


def _free_beside(field: Battlefield, box: Box, footprint: tuple[int, int]) -> Iterator[Tile]:
    map, (across, down) = field.map, footprint
    taken = [each.box for each in field.creatures.values()] + [each.box for each in map.obstacles]
    around = Box(box.x - across, box.y - down, box.width + across + 1, box.height + down + 1)
    for x, y in _tiles_from_centre(around):
        place = Box(x, y, across, down)
        if place.overlap(map.box) != place or any(other.meets(place) for other in taken):
            continue
        firm = all(map.ground_at(t).footing is not Footing.IMPASSABLE for t in place.tiles())
        if firm and map.movement_barriers().clear(box.centre, centre((x, y))):
            yield x, y
