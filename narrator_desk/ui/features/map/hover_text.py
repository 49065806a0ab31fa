"""What lies at a point of a map, in words for the status bar."""

from narrator_desk.grid.tiles import Box, Point, tile_at
from narrator_desk.grid.walls import WallKind
from narrator_desk.model.map.battle_map import Hazard
from narrator_desk.model.map.illumination import Illumination
from narrator_desk.model.map.props import Prop, index_of
from narrator_desk.ui.features.map.door_commands import NAMES, REACH


def describe_point(illumination: Illumination, point: Point) -> str:
    map, tile = illumination.map, tile_at(point)
    if not map.box.holds(tile):
        return ""
    ground = map.ground_at(tile)
    map_props = [describe_prop(each) for each in index_of(map.props).meeting(Box(*tile))]
    words = [
        f"Tile {tile[0] + 1}, {tile[1] + 1}",
        f"{ground.footing} ({ground.label.lower()})" if ground else ground.footing,
        illumination.on(Box(*tile)).name.title(),
        *map_props,
        *(_hazard(each) for each in map.hazards if each.holds(tile)),
        *("Entrance" for each in map.entrances if (each.x, each.y) == tile),
    ]
    wall = map.walls.nearest(point, REACH)
    if wall and wall.kind is not WallKind.WALL:
        words.append(f"{NAMES[wall.kind]}, {'open' if wall.open else 'closed'}")
    return " · ".join(words)


def describe_prop(prop: Prop) -> str:
    facts = (
        prop.grade and f"{prop.grade} cover",
        prop.durability is not None and f"durability {prop.durability}",
        prop.underfoot and f"{prop.underfoot.footing} footing",
        prop.shine and (f"lights {prop.shine.radius:g} tiles" if prop.lit else "not lit"),
        prop.link and "leads to another map",
        prop.hidden and "hidden from players",
    )
    return ": ".join(filter(None, (prop.name, ", ".join(each for each in facts if each))))


def _hazard(hazard: Hazard) -> str:
    words = [*map(str, hazard.outcomes), "revealed" if hazard.revealed else "not revealed"]
    return f"{hazard.name}: {', '.join(words)}"
