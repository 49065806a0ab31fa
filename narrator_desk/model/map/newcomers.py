"""A creature that appears beside another: a summons, a companion, a rider who steps down."""

from collections.abc import Iterator

from msgspec.structs import replace

from narrator_desk.grid.tiles import Box, Tile, centre
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Member, Side, Stage, Token, running_fight
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.ground import Footing


def join_beside(draft: Draft, id: Id, leader: Id) -> None:
    """Put a creature in its leader's encounter, on its side and as hidden, and next to it.

    If that is a running fight, the caller then tells the game's turns that the roster has changed.
    """
    fight = places.encounter_of(draft, leader) or running_fight(draft)
    if fight and fight.stage is not Stage.ENDED and not fight.member(id):
        lead = fight.member(leader) or Member(leader, Side.PARTY)
        draft.put(replace(fight, roster=(*fight.roster, Member(id, lead.side, lead.hidden))))
    stand_beside(draft, id, leader)


def stand_beside(draft: Draft, id: Id, other: Id) -> None:
    """Bring a creature to another's map, if there is room next to it."""
    field, own = Battlefield.under(draft, other), places.token_of(draft, id)
    if not field or (own and own.map == field.map.id):
        return
    free = free_beside(field, field.creatures[other].box, draft.get(id, Creature).footprint)
    if place := next(free, None):
        group = places.encounter_of(draft, other)
        token = own or Token(id, field.map.id, *place)
        joined = group.id if group and group.member(id) else token.encounter
        moved = replace(token, map=field.map.id, x=place[0], y=place[1], encounter=joined)
        places.put_tokens(draft, [moved], on_top=True)


def appear_at(draft: Draft, id: Id, map: Id, place: Tile) -> None:
    """On any map, or as near to there as there is room. With no token, it stays off the maps."""
    if token := places.token_of(draft, id):
        bounds, (across, down) = draft.get(map, BattleMap).box, draft.get(id, Creature).footprint
        x, y = min(place[0], bounds.width - across), min(place[1], bounds.height - down)
        places.put_tokens(draft, [replace(token, map=map, x=max(x, 0), y=max(y, 0))])
        make_room(draft, id)


def make_room(draft: Draft, id: Id) -> None:
    """Shift a token that has grown or appeared off whatever it overlaps, if there is room by it."""
    if not (field := Battlefield.under(draft, id)):
        return
    own, walls = field.creatures[id], field.map.movement_barriers()
    others = {other: each for other, each in field.creatures.items() if other != id}
    corner, footprint = Box(own.token.x, own.token.y), own.creature.footprint
    free = free_beside(Battlefield(field.map, others), corner, footprint)
    boxes = (Box(*place, *footprint) for place in free)
    for box in sorted(boxes, key=lambda each: (each != own.box, not each.meets(corner))):
        if all(walls.clear(corner.centre, centre(tile)) for tile in box.tiles()):
            places.put_tokens(draft, [replace(own.token, x=box.x, y=box.y)])
            return


def free_beside(field: Battlefield, box: Box, footprint: tuple[int, int]) -> Iterator[Tile]:
    """Where one could stand next to a box, the nearest first."""
    map, (across, down) = field.map, footprint
    taken = [each.box for each in field.creatures.values()] + [each.box for each in map.obstacles]
    around = Box(box.x - across, box.y - down, box.width + across + 1, box.height + down + 1)
    for x, y in tiles_from_centre(around):
        place = Box(x, y, across, down)
        if place.overlap(map.box) != place or any(other.meets(place) for other in taken):
            continue
        firm = all(map.ground_at(t).footing is not Footing.IMPASSABLE for t in place.tiles())
        if firm and map.movement_barriers().clear(box.centre, centre((x, y))):
            yield x, y


def tiles_from_centre(box: Box) -> list[Tile]:
    x, y = box.centre
    return sorted(box.tiles(), key=lambda tile: abs(tile[0] + 0.5 - x) + abs(tile[1] + 0.5 - y))
