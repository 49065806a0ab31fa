"""A map to hand to the players. Only its fog is chosen here: `screen` takes off the secrets."""

import numpy as np
from msgspec.structs import replace

from narrator_desk.campaign.players.screening import screen
from narrator_desk.campaign.players.view import Terrain
from narrator_desk.grid.barriers import Barriers
from narrator_desk.grid.layers import Layer
from narrator_desk.grid.region import Mask, Region
from narrator_desk.grid.shapes import flood
from narrator_desk.grid.tiles import Tile, tile_at
from narrator_desk.grid.walls import Wall, WallKind, Walls
from narrator_desk.model.documents import Documents
from narrator_desk.model.draft import scratch
from narrator_desk.model.map.fog import Veil, fog_of
from narrator_desk.model.map.ground import SOLID, Ground
from narrator_desk.model.map.maps import BattleMap
from narrator_desk.refusal import Refusal


def as_seen(documents: Documents, map: BattleMap) -> Terrain:
    """As much as the player screen shows now."""
    if not (plan := screen(documents, (), map.id).plan):
        raise Refusal(f"The players have seen nothing of {map.name} yet.")
    return plan.terrain


def as_a_whole(documents: Documents, map: BattleMap) -> Terrain:
    """All that can be reached without finding a secret door, and all that they have seen."""
    draft, fog = scratch(documents), fog_of(documents, map)
    seen, floor = fog.tiles.array() > 0, _floor(map)
    unfound = (wall for wall in map.walls if wall.open and wall not in fog.open_doors)
    map = replace(map, walls=map.walls.changed(replace(wall, open=False) for wall in unfound))
    public, hidden = _either_side_of_secrets(map, floor, seen)
    map = draft.put(_filled_in(map, hidden))
    # A wall shows from either side, so the floor just outside a hidden room is covered too.
    shown = seen | floor & (public | ~_grown(hidden))
    shown |= _solid(map) & _grown(shown & floor)
    lifted = Layer.blank(map.box.width, map.box.height).painted(Region(map.box, shown), Veil.CLEAR)
    draft.put(replace(fog, tiles=lifted, by_sight=False))
    draft.put(replace(draft.campaign, encounter=None))
    return as_seen(draft, map)


def _solid(map: BattleMap) -> Mask:
    return np.isin(map.ground.array(), list(SOLID))


def _floor(map: BattleMap) -> Mask:
    """Unpainted tiles count under a picture, and where no floor at all is painted."""
    walkable = ~_solid(map)
    painted: Mask = walkable & (map.ground.array() > 0)
    return painted if painted.any() and not map.background else walkable


def _filled_in(map: BattleMap, hidden: Mask) -> BattleMap:
    """Where rooms are cut from rock, a gap in the rock would point to a hidden one."""
    around = map.ground.array()[_grown(hidden)]
    if not (around.all() and np.isin(around, list(SOLID)).any()):
        return map
    filled = Region(map.box, hidden)
    ground = map.ground.painted(filled, Ground.ROCK)
    buried = [wall for wall in map.walls if all(ground.at(tile) in SOLID for tile in _sides(wall))]
    features = [each for each in map.features if tile_at((each.x, each.y)) not in filled]
    return replace(map.with_features(features), ground=ground, walls=map.walls.changed((), buried))


def _either_side_of_secrets(map: BattleMap, floor: Mask, seen: Mask) -> tuple[Mask, Mask]:
    """Of the parts that secret doors join, the public one has been seen, or else is the largest."""
    plain = Walls().changed(wall for wall in map.walls if wall.kind is WallKind.WALL)
    secret = [wall for wall in map.walls if wall.kind is WallKind.SECRET and not wall.open]
    found, unfound = (Barriers.to_movement(w, map.box) for w in (plain, plain.changed(secret)))
    public, reached = np.zeros_like(floor), np.zeros_like(floor)
    sides = [tile for door in secret for tile in _sides(door) if map.box.holds(tile)]
    for x, y in sides:
        if floor[y, x] and not reached[y, x]:
            joined = flood((x, y), floor, found)
            parts = _rooms([side for side in sides if side in joined], floor, unfound)
            known = [part for part in parts if (part.mask & seen[part.box.slices]).any()]
            for part in known or [max(parts, key=len)]:
                public |= part.over(map.box)
            reached |= joined.over(map.box)
    return public, reached & ~public


def _rooms(starts: list[Tile], floor: Mask, barriers: Barriers) -> list[Region]:
    """The separate stretches of floor that these tiles are in."""
    rooms: list[Region] = []
    for start in starts:
        if not any(start in room for room in rooms):
            rooms.append(flood(start, floor, barriers))
    return rooms


def _sides(door: Wall) -> list[Tile]:
    (x, y), length = door.middle, door.length or 1
    dx, dy = (door.y1 - door.y2) / length, (door.x2 - door.x1) / length
    return [tile_at((x + dx * way, y + dy * way)) for way in (0.7, -0.7)]


def _grown(tiles: Mask) -> Mask:
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(tiles, 1), (3, 3))
    return np.asarray(windows.any(axis=(2, 3)))
