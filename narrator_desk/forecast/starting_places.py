"""Where everyone stands as a forecast begins: on the encounter's map, or on a plain field."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, sqrt

import numpy as np
from msgspec.structs import replace

from narrator_desk.campaign.map import token_edits, token_placement
from narrator_desk.grid.pathfinding import Routes
from narrator_desk.grid.sight import sees
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.grid.walls import WallKind
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id, ids_from
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Member, Side
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.ground import Footing, Ground
from narrator_desk.rules.registry import system_of

PLAIN_FIELD = "plain field"
_MARGIN = 8
"""The room that a plain field has behind each side, and beside them."""
_ABREAST = 6
_LONGEST_WAY_IN = 400
_WAYS_THROUGH = WallKind.DOOR, WallKind.LOCKED, WallKind.SECRET, WallKind.PORTCULLIS


def lay_out(draft: Draft, fight: Encounter, members: Sequence[Member]) -> Id:
    """Put on one map all who are not on it, and say which it is."""
    tokens = places.all_tokens(draft)
    enemies = (tokens.get(each.creature) for each in members if each.side is Side.ENEMY)
    floors = [] if fight.without_tokens else [token.map for token in enemies if token]
    map = draft.find(fight.map if fight.map in floors else next(iter(floors), None), BattleMap)
    if not map or fight.is_off_the_map:
        return _on_a_plain_field(draft, fight, members)
    for side in Side.ENEMY, Side.PARTY:
        field, ids = Battlefield.of(draft, map), [e.creature for e in members if e.side is side]
        if missing := [id for id in ids if id not in field.creatures]:
            near = next((field.creatures[id].box[:2] for id in ids if id in field.creatures), None)
            near = near or _way_in(field, [e.creature for e in members if e.side is Side.ENEMY])
            token_edits.put(draft, map.id, token_placement.free_tiles(draft, field, missing, near))
    return map.id


def tiles_apart(documents: Documents, fight: Encounter, members: Sequence[Member]) -> int:
    """On a plain field. Unless the narrator says, the slowest can close with one move."""
    moves = (system_of(documents).tactics.one_move(documents, each.creature) for each in members)
    return fight.apart or min(filter(None, moves), default=1)


def _on_a_plain_field(draft: Draft, fight: Encounter, members: Sequence[Member]) -> Id:
    """The sides face each other in ranks, a tile apart, and a rider sits on its mount."""
    tactics = system_of(draft).tactics
    bodies = {each.creature: tactics.body(draft, each.creature) for each in members}
    sides = [
        [m.creature for m in members if m.side is side and bodies[m.creature] == m.creature]
        for side in (Side.PARTY, Side.ENEMY)
    ]
    sizes = {id: draft.get(id, Creature).footprint for ids in sides for id in ids}
    pitch = 1 + max(max(size) for size in sizes.values())
    abreast = min(most := max(len(ids) for ids in sides), max(_ABREAST, ceil(sqrt(most))))
    depth, apart = _MARGIN + pitch * ceil(most / abreast), tiles_apart(draft, fight, members)
    map = draft.put(_plain_field(2 * depth + apart, 2 * _MARGIN + pitch * abreast))
    tiles = {}
    for ids, front, back in (sides[0], depth, -1), (sides[1], depth + apart, 1):
        top = _MARGIN + pitch * (abreast - min(len(ids), abreast)) // 2
        for number, id in enumerate(ids):
            rank, file = divmod(number, abreast)
            x = front + back * rank * pitch - (sizes[id][0] - 1 if back < 0 else 0)
            tiles[id] = x, top + file * pitch
    places.take_off(draft, bodies)
    token_edits.put(
        draft, map.id, {id: tiles[body] for id, body in bodies.items() if body in tiles}
    )
    riders = {id: body for id, body in bodies.items() if id != body}
    for body in dict.fromkeys(riders.values()):
        with ids_from(list(bodies).index(body)):
            token_edits.link(draft, [body, *(id for id in riders if riders[id] == body)])
    return map.id


@lru_cache(maxsize=8)
def _plain_field(width: int, height: int) -> BattleMap:
    return replace(BattleMap.blank("A plain field", width, height), id=PLAIN_FIELD)


def _way_in(field: Battlefield, enemies: Sequence[Id]) -> Tile:
    """The first tile from which they are seen, on the way from an entrance or else from afar."""
    map, boxes = field.map, [field.creatures[id].box for id in enemies if id in field.creatures]
    doors = [replace(each, open=True) for each in map.walls if each.kind in _WAYS_THROUGH]
    unbarred = replace(map, walls=map.walls.changed(doors))
    closed = [each for each in Ground if each.footing is Footing.IMPASSABLE]
    painted = map.ground.at(boxes[0][:2]) and not map.background
    costs = ~np.isin(map.ground.array(), [*closed, *([Ground.NOTHING] if painted else [])])
    for (x, y), ground in map.prop_ground().items():
        costs[y, x] = ground not in closed
    routes = Routes(unbarred.movement_barriers(), costs.astype(np.uint8), Box(*boxes[0][:2]))
    reached = routes.within(_LONGEST_WAY_IN)
    entrances = [(each.x, each.y) for each in map.entrances if (each.x, each.y) in reached]
    start = min(entrances, key=reached.__getitem__) if entrances else next(reversed(reached), None)
    path = start and routes.to(start)
    inward, sight = reversed(path.tiles[1:]) if path else (), map.sight_barriers()
    seen = (tile for tile in inward if any(sees(sight, Box(*tile), box) for box in boxes))
    return next(seen, boxes[0][:2])
