"""The strokes that every layout is painted with."""

import math
from collections.abc import Iterable, Sequence
from random import Random

from msgspec.structs import replace

from narrator_desk.campaign.map.prop_edits import Scattering
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.prop_kinds import new_prop


def painted(map: BattleMap, tiles: Iterable[Tile], ground: Ground | None) -> BattleMap:
    region = Region.of(filter(map.box.holds, tiles))
    if ground is None or not len(region):
        return map
    return replace(map, ground=map.ground.painted(region, ground))


def edge(a: Tile, b: Tile, kind: WallKind) -> Wall:
    """Between two tiles that are side by side."""
    x, y = max(a, b)
    return Wall.between((x, y), (x + (a[0] == b[0]), y + (a[1] == b[1])), kind)


def blob(random: Random, box: Box) -> set[Tile]:
    """A lumpy oval that nearly fills a box, all in one piece."""
    (cx, cy), phases = box.centre, [random.uniform(0, math.tau) for _ in range(3)]

    def is_inside(x: int, y: int) -> bool:
        dx, dy = (x + 0.5 - cx) / box.width * 2, (y + 0.5 - cy) / box.height * 2
        angle = math.atan2(dy, dx)
        lumps = sum(math.sin(angle * n + phase) for n, phase in enumerate(phases, 2))
        return math.hypot(dx, dy) < 0.97 + 0.09 * lumps

    inside, edge = {tile for tile in box.tiles() if is_inside(*tile)}, {(int(cx), int(cy))}
    joined = set(edge)
    while (
        edge := {e for x, y in edge for e in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))}
        & inside - joined
    ):
        joined |= edge
    return joined


def grown_over(
    map: BattleMap, ground: Ground, looks: Sequence[str], density: float, random: Random
) -> BattleMap:
    """With props scattered over one kind of ground."""
    mix = [new_prop(look) for look in looks]
    stroke = Scattering(Battlefield(map, {}), mix, ground, density, random.getrandbits(32))
    stroke.spread(Region(map.box, map.ground.array() == ground))
    return replace(map, props=(*map.props, *stroke.props))
