"""What lies at a point of a map, in words for the status bar."""

from narrator_desk.grid.tiles import Box, Point, tile_at
from narrator_desk.grid.walls import WallKind
from narrator_desk.model.map.battle_map import Hazard, Obstacle
from narrator_desk.model.map.illumination import Illumination
from narrator_desk.ui.features.map.door_commands import NAMES, REACH


def describe_point(illumination: Illumination, point: Point) -> str:
    map, tile = illumination.map, tile_at(point)
    if not map.box.holds(tile):
        return ""
    ground = map.ground_at(tile)
    words = [
        f"Tile {tile[0] + 1}, {tile[1] + 1}",
        f"{ground.footing} ({ground.label.lower()})" if ground else ground.footing,
        illumination.on(Box(*tile)).name.title(),
        *(_cover(each) for each in map.obstacles if each.box.holds(tile)),
        *(_hazard(each) for each in map.hazards if each.holds(tile)),
        *("Entrance" for each in map.entrances if (each.x, each.y) == tile),
    ]
    wall = map.walls.nearest(point, REACH)
    if wall and wall.kind is not WallKind.WALL:
        words.append(f"{NAMES[wall.kind]}, {'open' if wall.open else 'closed'}")
    return " · ".join(words)


def _cover(obstacle: Obstacle) -> str:
    left = "" if obstacle.durability is None else f", durability {obstacle.durability}"
    return f"{obstacle.name}: {obstacle.grade} cover{left}"


def _hazard(hazard: Hazard) -> str:
    words = [*map(str, hazard.outcomes), "revealed" if hazard.revealed else "not revealed"]
    return f"{hazard.name}: {', '.join(words)}"
