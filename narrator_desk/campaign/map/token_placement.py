"""Finding sensible places for creatures that arrive on a map."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from heapq import nsmallest

import numpy as np

from narrator_desk.campaign.map import token_edits
from narrator_desk.grid.pathfinding import Routes
from narrator_desk.grid.region import Mask
from narrator_desk.grid.tiles import Box, Tile, centre, straight_distance
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature, Role, party
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Side
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.ground import SOLID, Footing, Ground
from narrator_desk.refusal import Refusal

_APART = 7
"""How many steps from the party its enemies begin, where there is room."""
_CLOSE, _SEARCH = 4, 40


def missing_by_side(documents: Documents) -> list[list[Id]]:
    missing = [documents.get(id, Creature) for id in token_edits.unplaced(documents)]
    sides = (
        [each.id for each in missing if places.side_of(documents, each) is side] for side in Side
    )
    return list(filter(None, sides))


def proposed_tile(documents: Documents, field: Battlefield, creatures: Sequence[Id]) -> Tile | None:
    """Beside their own side, or at an entrance, or else some steps off from the party."""
    side = places.side_of(documents, documents.get(creatures[0], Creature))
    there = [p for p in field.creatures.values() if p.id not in creatures and not p.is_secret]
    characters = [placed for placed in there if placed.creature.role is Role.CHARACTER]
    fighting = (p for p in there if p.token.encounter == documents.campaign.encounter)
    own = characters if side is Side.PARTY else [p for p in fighting if p.member.side is side]
    if own:
        return own[0].box[:2]
    if side is Side.PARTY or not characters:
        return next(((each.x, each.y) for each in field.map.entrances), None)
    floor = _floor(field, start := characters[0].box[:2])
    steps = {(x, y): n for (x, y), n in _steps_from(field, start).items() if floor[y, x]}

    def room(tile: Tile) -> int:
        return min(straight_distance(Box(*tile), placed.box) for placed in there)

    apart = nsmallest(40, steps, key=lambda tile: abs(steps[tile] - _APART))
    return max(apart, key=room, default=None)


def place_near(draft: Draft, map: Id, creatures: Sequence[Id], near: Tile) -> None:
    field = Battlefield.of(draft, draft.get(map, BattleMap))
    token_edits.put(draft, map, free_tiles(draft, field, creatures, near))
    present, standing = {each.id for each in party(draft)}, places.all_tokens(draft)
    theirs = {token.map for id, token in standing.items() if id in present}
    if theirs == {map} and not present.isdisjoint(creatures):
        token_edits.play_on(draft, map)  # It follows the last of the party.


def free_tiles(
    documents: Documents, field: Battlefield, creatures: Sequence[Id], near: Tile
) -> dict[Id, Tile]:
    """The free floor nearest a tile. However little there is, none goes beyond a wall."""
    if not field.map.box.holds(near) or field.map.ground.at(near) in SOLID:
        raise Refusal("Nobody can stand there. Click the floor.")
    arriving = token_edits.with_parts(documents, creatures)
    free, sight = _floor(field, near), field.map.sight_barriers()
    for placed in (placed for placed in field.creatures.values() if placed.id not in arriving):
        free[placed.box.slices] = False
    close = _steps_from(field, near, _CLOSE)
    in_sight = [tile for tile in close if sight.clear(centre(near), centre(tile))]
    further = cache(lambda: _steps_from(field, near))

    def nearest() -> Iterator[Tile]:
        yield from in_sight
        yield from further()

    found: dict[Id, Tile] = {}
    for id in (id for id in arriving if id not in found):
        body = _footprints(documents, id)
        place = next((tile for tile in nearest() if _fits(field, free, body.values(), tile)), None)
        if not place:
            raise Refusal(f"There is no room for {documents.get(id, Creature).name} there.")
        for part, box in body.items():
            free[box.shifted(*place).slices] = False
            found[part] = box.shifted(*place)[:2]
    return found


def _steps_from(field: Battlefield, start: Tile, most: int = _SEARCH) -> dict[Tile, int]:
    """The steps to each tile on this side of the walls, the nearest first."""
    costs = (~field.map.solid()).astype(np.uint8)
    return {start: 0, **Routes(field.map.movement_barriers(), costs, Box(*start)).within(most)}


def _floor(field: Battlefield, near: Tile) -> Mask:
    """Where one would put a figure down. Beside painted ground, that is on the paint."""
    map = field.map
    bare = () if map.ground.at(near) and not map.background else (Ground.NOTHING,)
    firm = (each for each in Ground if each and each.footing is not Footing.IMPASSABLE)
    floor = np.isin(map.ground.array(), [*bare, *firm])
    for (x, y), ground in map.prop_ground().items():
        floor[y, x] = ground.footing is not Footing.IMPASSABLE
    for obstacle in map.obstacles:
        floor[obstacle.box.slices] = False
    for x, y in (tile for tiles in field.hazard_tiles.values() for tile in tiles):
        floor[y : y + 1, x : x + 1] = False
    return floor


def _footprints(documents: Documents, id: Id) -> dict[Id, Box]:
    """The footprint of each part of a creature, counted from that of the one named."""
    lead = places.token_of(documents, id)
    if not (lead and lead.link):
        return {id: Box(0, 0, *documents.get(id, Creature).footprint)}
    parts = filter(
        None, map(places.all_tokens(documents).get, token_edits.with_parts(documents, [id]))
    )
    return {
        t.creature: Box(t.x - lead.x, t.y - lead.y, *documents.get(t.creature, Creature).footprint)
        for t in parts
    }


def _fits(field: Battlefield, free: Mask, body: Iterable[Box], place: Tile) -> bool:
    walls = field.map.movement_barriers()
    return all(
        box.overlap(field.map.box) == box
        and free[box.slices].all()
        and all(walls.clear(centre(place), centre(tile)) for tile in box.tiles())
        for box in (each.shifted(*place) for each in body)
    )
