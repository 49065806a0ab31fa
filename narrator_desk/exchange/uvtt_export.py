"""A map as a Universal VTT file, for other tabletops to read."""

import math

import msgspec

from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.paint_shapes import outline
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Point
from narrator_desk.grid.wall_lines import joined
from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.wording import pluralised

_AMBIENT = {LightLevel.DARK: "ff202020", LightLevel.DIM: "ff808080"}
_WALLS = WallKind.WALL, WallKind.SECRET
"""The format has no secret doors, and other tabletops show every door to the players."""
_SEE_THROUGH = WallKind.WINDOW, WallKind.PORTCULLIS


def write(map: BattleMap, image: bytes, pixels_per_tile: int) -> bytes:
    """The image covers the map exactly. The format knows no pins, hazards or kinds of door."""
    built = (Wall.between(*wall.ends) for wall in map.walls if wall.kind in _WALLS)
    edges = {*(edge for wall in built for edge in wall.by_edge())}
    lines = joined(edges.union(outline(Region(map.box, map.solid()))))
    file = {
        "format": 0.3,
        "resolution": {
            "map_origin": _point((0, 0)),
            "map_size": _point((map.box.width, map.box.height)),
            "pixels_per_grid": pixels_per_tile,
        },
        "line_of_sight": [[_point(corner) for corner in line] for line in lines],
        "objects_line_of_sight": [],
        "portals": [_portal(wall) for wall in map.walls if wall.kind not in _WALLS],
        "environment": {
            "baked_lighting": bool(map.background and map.background.baked),
            "ambient_light": _AMBIENT.get(map.ambient, "ffffffff"),
        },
        "lights": [
            {
                "position": _point((light.x, light.y)),
                "range": light.radius,
                "intensity": 1,
                "color": "ff" + light.colour.removeprefix("#"),
                "shadows": True,
            }
            for light in map.lights()
        ],
        "image": image,
    }
    return msgspec.json.encode(file)


def notices(map: BattleMap) -> list[str]:
    if not (secret := sum(wall.kind is WallKind.SECRET for wall in map.walls)):
        return []
    return [
        f"The format has no secret doors, so {pluralised(secret, 'secret door')} "
        "went as solid wall. "
        "Add any that you need in the other tabletop."
    ]


def _portal(wall: Wall) -> dict[str, object]:
    """Readers take a portal that is not closed for a window, so an open door goes as a shut one."""
    return {
        "position": _point(wall.middle),
        "bounds": [_point(end) for end in wall.ends],
        "rotation": math.atan2(wall.y2 - wall.y1, wall.x2 - wall.x1),
        "closed": wall.kind not in _SEE_THROUGH,
        "freestanding": False,
    }


def _point(point: Point) -> dict[str, float]:
    return {"x": point[0], "y": point[1]}
