"""A map to hand to the players. Only its fog is chosen here: `screen` takes off the secrets."""

import numpy as np
from msgspec.structs import replace

from narrator_desk.campaign.players.screening import screen
from narrator_desk.campaign.players.view import Terrain
from narrator_desk.dice.rolling import seeded
from narrator_desk.grid.barriers import Barriers
from narrator_desk.grid.layers import Layer
from narrator_desk.grid.region import Mask, Region
from narrator_desk.grid.shapes import flood
from narrator_desk.grid.tiles import Tile, tile_at
from narrator_desk.grid.walls import Wall, WallKind, Walls
from narrator_desk.model.documents import Documents
from narrator_desk.model.draft import Draft
from narrator_desk.model.fog import Veil, fog_of
from narrator_desk.model.ground import SOLID
from narrator_desk.model.maps import BattleMap
from narrator_desk.model.questions import Answers
from narrator_desk.refusal import Refusal


def as_seen(documents: Documents, map: BattleMap) -> Terrain:
    """As much as the player screen shows now."""
    if not (plan := screen(documents, (), map.id).plan):
        raise Refusal(f"The players have seen nothing of {map.name} yet.")
    return plan.terrain


def as_a_whole(documents: Documents, map: BattleMap) -> Terrain:
    """All that can be reached without finding a secret door, and all that they have seen."""
    draft, fog = Draft(documents, Answers(seeded())), fog_of(documents, map)
    seen = fog.tiles.array() > 0
    unfound = (wall for wall in map.walls if wall.open and wall not in fog.open_doors)
    map = draft.put(replace(map, walls=map.walls.changed(replace(w, open=False) for w in unfound)))
    shown = Region(map.box, seen | _in_plain_reach(map, seen))
    lifted = Layer.blank(map.box.width, map.box.height).painted(shown, Veil.CLEAR)
    draft.put(replace(fog, tiles=lifted, by_sight=False))
    draft.put(replace(draft.campaign, encounter=None))
    return as_seen(draft, map)


def _in_plain_reach(map: BattleMap, seen: Mask) -> Mask:
    ground = map.ground.array()
    solid = np.isin(ground, list(SOLID))
    floor = ~solid & ((ground > 0) | bool(map.background or not (ground[~solid] > 0).any()))
    public, hidden = _either_side_of_secrets(map, floor, seen)
    # A wall shows from either side, so what lies just outside a hidden room is covered too.
    shown = floor & (public | ~_grown(hidden))
    return shown | solid & _grown(shown)


def _either_side_of_secrets(map: BattleMap, floor: Mask, seen: Mask) -> tuple[Mask, Mask]:
    """Of the parts that secret doors join, the public one has been seen, or else is the largest."""
    plain = Walls().changed(wall for wall in map.walls if wall.kind is WallKind.WALL)
    secret = [wall for wall in map.walls if wall.kind is WallKind.SECRET and not wall.open]
    found, unfound = (Barriers.to_movement(w, map.box) for w in (plain, plain.changed(secret)))
    public, reached = np.zeros_like(floor), np.zeros_like(floor)
    sides = [tile for door in secret for tile in _sides(door) if map.box.holds(tile)]
    for x, y in sides:
        if floor[y, x] and not reached[y, x]:
            joined, parts = flood((x, y), floor, found), list[Region]()
            for side in sides:
                if side in joined and not any(side in part for part in parts):
                    parts.append(flood(side, floor, unfound))
            known = [part for part in parts if (part.mask & seen[part.box.slices]).any()]
            for part in known or [max(parts, key=len)]:
                public |= part.over(map.box)
            reached |= joined.over(map.box)
    return public, reached & ~public


def _sides(door: Wall) -> list[Tile]:
    (x, y), length = door.middle, door.length or 1
    dx, dy = (door.y1 - door.y2) / length, (door.x2 - door.x1) / length
    return [tile_at((x + dx * way, y + dy * way)) for way in (0.7, -0.7)]


def _grown(tiles: Mask) -> Mask:
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(tiles, 1), (3, 3))
    return np.asarray(windows.any(axis=(2, 3)))
