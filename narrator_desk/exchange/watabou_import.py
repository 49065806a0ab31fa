"""Dungeons from Watabou's One Page Dungeon generator."""

from functools import reduce
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from narrator_desk.exchange.file_reading import decode_json, is_json_with
from narrator_desk.exchange.imported_map import ImportedMap
from narrator_desk.exchange.importer_interface import OnProgress
from narrator_desk.grid.region import Region
from narrator_desk.grid.round_rooms import rounded
from narrator_desk.grid.tiles import Box, Tile, tile_at
from narrator_desk.grid.walls import Wall, WallKind, Walls
from narrator_desk.model.map.battle_map import BattleMap, Entrance, MapLabel, check_contents
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.props import CoverGrade, Prop

# The other types are arches, stairs and plain openings, which stop nothing.
_DOORS = {
    1: WallKind.DOOR,
    4: WallKind.PORTCULLIS,
    5: WallKind.LOCKED,
    6: WallKind.SECRET,
    7: WallKind.LOCKED,
}
_ENTRANCE = 3
_Number = Annotated[float, Meta(ge=-1e6, le=1e6)]


class _Point(Struct):
    x: _Number
    y: _Number


class _Rect(Struct):
    x: int
    y: int
    w: Annotated[int, Meta(ge=1)]
    h: Annotated[int, Meta(ge=1)]
    rotunda: bool = False

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.w, self.h)


class _Door(Struct):
    x: int
    y: int
    dir: _Point
    type: int = 1


class _Note(Struct):
    text: str
    pos: _Point


class _File(Struct):
    rects: Annotated[list[_Rect], Meta(min_length=1)]
    title: str | None = None
    story: str | None = None
    doors: list[_Door] = []
    notes: list[_Note] = []
    columns: list[_Point] = []
    water: list[_Point] = []


def recognises(data: bytes) -> bool:
    return is_json_with("rects", data)


def read(data: bytes, name: str, progress: OnProgress) -> ImportedMap:
    progress(0)
    file = decode_json(data, _File, "Watabou dungeon")
    box = reduce(Box.joined, (rect.box for rect in file.rects))
    map = BattleMap.blank(file.title or name, box.width, box.height)
    mask = np.zeros((box.height, box.width), bool)
    for rect in file.rects:
        mask[rect.box.shifted(-box.x, -box.y).slices] = True
    floor = Region(box, mask)
    progress(0.5)
    rotundas = [rect.box for rect in file.rects if rect.rotunda]
    floor, outline = rounded(floor, rotundas)
    check_contents(len(outline) + len(file.doors), 0)
    walls = [*outline, *_doors(file, floor)]
    water = Region.of(t for cell in file.water if (t := tile_at((cell.x, cell.y))) in floor)
    ground = map.ground.painted(Region(map.box, floor.mask), Ground.STONE)
    map = replace(
        map,
        ground=ground.painted(Region(map.box, water.over(box)), Ground.WATER),
        walls=Walls().changed(wall.shifted(-box.x, -box.y) for wall in walls),
        props=tuple(c.shifted(-box.x, -box.y) for c in _columns(file, floor)),
        notes=tuple(
            MapLabel(x=n.pos.x - box.x, y=n.pos.y - box.y, text=n.text) for n in file.notes
        ),
        entrances=tuple(
            Entrance(x=door.x - box.x, y=door.y - box.y)
            for door in file.doors
            if (door.type, door.x, door.y) == (_ENTRANCE, 0, 0) and (0, 0) in floor
        ),
    )
    unused = {
        "Barred doors are locked doors.": any(door.type == 7 for door in file.doors),
        f"The story is not on the map: {file.story}": bool(file.story),
    }
    progress(1)
    return ImportedMap(map, None, tuple(notice for notice, applies in unused.items() if applies))


def _doors(file: _File, floor: Region) -> list[Wall]:
    doors = (door for door in file.doors if door.type in _DOORS and (door.x, door.y) in floor)
    return [_edge((door.x, door.y), *_side(door, floor), _DOORS[door.type]) for door in doors]


def _side(door: _Door, floor: Region) -> Tile:
    """The edge that the party meets first, unless only the other is flush with a wall."""
    dx, dy = round(door.dir.x), round(door.dir.y)

    def flush(x: int, y: int) -> bool:
        return (x + dy, y + dx) in floor or (x - dy, y - dx) in floor

    if not flush(door.x - dx, door.y - dy) and flush(door.x + dx, door.y + dy):
        return dx, dy
    return -dx, -dy


def _edge(tile: Tile, dx: int, dy: int, kind: WallKind) -> Wall:
    x, y = tile[0] + (dx > 0), tile[1] + (dy > 0)
    return Wall.between((x, y), (x, y + 1) if dx else (x + 1, y), kind)


def _columns(file: _File, floor: Region) -> list[Prop]:
    """A column stands on a corner of four tiles, and is cover on the outermost of them."""
    tiles = set()
    for column in file.columns:
        for room in (rect.box for rect in file.rects if rect.box.holds((column.x, column.y))):
            x, y = room.centre
            tiles.add(tile_at((column.x - 0.01 * (column.x < x), column.y - 0.01 * (column.y < y))))
    return [
        Prop(x=x, y=y, name="Column", look="column", grade=CoverGrade.HALF)
        for x, y in sorted(tiles)
        if (x, y) in floor
    ]
