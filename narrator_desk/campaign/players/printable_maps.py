"""The maps that players are handed: what they have seen, or all that they could walk to."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from narrator_desk.campaign.players import known_walls, secret_doors
from narrator_desk.campaign.players.party_sight import PartySight
from narrator_desk.campaign.players.public_map import terrain_of
from narrator_desk.campaign.players.public_types import PublicTerrain
from narrator_desk.campaign.players.reachable_tiles import (
    BARRING,
    barriers_of,
    flooded,
    reachable,
    starts_on,
)
from narrator_desk.grid.barriers import STEPS, Barriers
from narrator_desk.grid.lights import LightLevel
from narrator_desk.grid.paint_shapes import flood
from narrator_desk.grid.region import Mask, Region, reframed
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Tile
from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.model.documents import Documents
from narrator_desk.model.draft import scratch
from narrator_desk.model.encounters import current_encounter
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.fog import Fog, FogLevel, fog_of
from narrator_desk.model.map.ground import Ground
from narrator_desk.refusal import Refusal


class NoEntrance(Refusal):
    """Nothing tells which side of a map's secret doors is the secret one."""

    def __init__(self, map: BattleMap) -> None:
        super().__init__(
            f"{map.name} has secret doors, but no entrance and no party to tell which side of "
            "them is secret. Mark the way in with Map › Tools › Entrance tool, or put the party "
            "on the map."
        )
        self.map = map


def as_seen(documents: Documents, map: BattleMap) -> PublicTerrain:
    """As much as the player screen shows now, evenly lit."""
    if not (
        terrain := terrain_of(PartySight.of(documents, current_encounter(documents), map).outlook)
    ):
        raise Refusal(f"The players have seen nothing of {map.name} yet.")
    return _evenly_lit(terrain)


def as_a_whole(documents: Documents, map: BattleMap) -> PublicTerrain:
    """What they have seen, and all that can be reached without finding a secret door."""
    fog = fog_of(documents, map)
    map = _with_doors_as_known(map, fog)
    reached = _reached(map, starts_on(documents, map), fog.tiles.array() > 0)
    draft = scratch(documents)
    lifted = fog.tiles.painted(Region(map.box, reached), FogLevel.CLEAR)
    draft.put(replace(fog, tiles=lifted, by_sight=False))
    if not (terrain := terrain_of(PartySight.of(draft, None, map).outlook)):
        raise Refusal(f"{map.name} has no floor to show.")
    # Rock over a picture is see-through, and would show the art of a passage behind it.
    return _evenly_lit(terrain if map.background else _edged_with_rock(terrain, map, reached))


def _with_doors_as_known(map: BattleMap, fog: Fog) -> BattleMap:
    """Only those that the players have seen open are open."""
    found = fog.open_doors
    unseen = (w for w in map.walls if w.open and found.isdisjoint(known_walls.parts(w)))
    return replace(map, walls=map.walls.changed(replace(wall, open=False) for wall in unseen))


def _reached(map: BattleMap, starts: Sequence[Tile], seen: Mask) -> Mask:
    painted = map.ground.array() > 0
    if not starts:
        floor, barring = ~map.solid(), [wall for wall in map.walls if wall.kind in BARRING]
        if not map.background and (floor & painted).any():
            floor &= painted
        if not _hides_anything(barring, floor, barriers := barriers_of(barring, map.box)):
            return floor
        starts = _where_they_have_been(map, floor & seen, floor, barriers)
    reached = reachable(map, starts)
    # A party that stands outside a painted house needs no paper for the bare ground round it.
    outdoors = not map.background and (reached & ~painted)[[0, 0, -1, -1], [0, -1, 0, -1]].any()
    return reached & painted if outdoors and (reached & painted).any() else reached


def _hides_anything(barring: list[Wall], floor: Mask, barriers: Barriers) -> bool:
    """Whether any secret door is the only way between two floors."""
    parts: list[Region] = []
    for door in (wall for wall in barring if wall.kind is WallKind.SECRET and not wall.open):
        for near, far in map(secret_doors.sides, known_walls.parts(door)):
            if all(barriers.box.holds((x, y)) and floor[y, x] for x, y in (near, far)):
                if not (part := next((each for each in parts if near in each), None)):
                    parts.append(part := flood(near, floor, barriers))
                if far not in part:
                    return True
    return False


def _where_they_have_been(
    map: BattleMap, seen: Mask, floor: Mask, barriers: Barriers
) -> list[Tile]:
    """A party that has left still tells, if all that it saw is on one side of the secret doors."""
    first = next(iter(Region(map.box, seen)), None)
    if not first or (seen & ~flooded([first], floor, barriers)).any():
        raise NoEntrance(map)
    return [first]


def _edged_with_rock(terrain: PublicTerrain, map: BattleMap, floor: Mask) -> PublicTerrain:
    """One tile of rock wherever the floor ends at no wall, be it true rock or a door in it."""
    box, unknown = map.box, terrain.veils.array() == FogLevel.COVERED
    walled, shut = (
        barriers_of(terrain.walls, box).closed_steps,
        map.movement_barriers().closed_steps,
    )

    def moved(tiles: Mask, dx: int, dy: int) -> Mask:
        return reframed(tiles, box.shifted(dx, dy), box)

    rock = np.zeros_like(floor)
    for bit, step in enumerate(STEPS[:4]):
        bare_edge = floor & (walled >> bit & 1 == 0)
        rock |= moved(bare_edge, *step) & map.solid()
        rock |= moved(bare_edge & (shut >> bit & 1 == 1), *step)
    rock &= unknown
    corners = (moved(floor, x, y) & moved(rock, x, 0) & moved(rock, 0, y) for x, y in STEPS[4:])
    edge = Region(box, unknown & np.any([rock, *corners], axis=0))
    veils = terrain.veils.painted(edge, FogLevel.CLEAR)
    ground = terrain.ground.painted(edge, Ground.ROCK)
    known = Region(box, veils.array() > 0).trimmed().box
    return replace(terrain, known=known, veils=veils, ground=ground)


def _evenly_lit(terrain: PublicTerrain) -> PublicTerrain:
    veils = terrain.veils
    blank, known = Layer.blank(veils.width, veils.height), Region(veils.box, veils.array() > 0)
    return replace(terrain, hues=blank, colours=(), levels=blank.painted(known, LightLevel.VISIBLE))
