"""Universal VTT maps, as Dungeondraft and others export them."""

import math
import re
from base64 import b64decode
from itertools import pairwise
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from narrator_desk import limits
from narrator_desk.exchange.file_reading import decode_json, is_json_with
from narrator_desk.exchange.imported_map import ImportedMap
from narrator_desk.exchange.importer_interface import OnProgress
from narrator_desk.exchange.picture_decoding import background_of
from narrator_desk.grid.light_types import Light, LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box, Point, tile_at
from narrator_desk.grid.walls import Wall, WallKind, Walls
from narrator_desk.model.map.battle_map import BattleMap, Lamp, check_contents
from narrator_desk.model.map.ground import Ground
from narrator_desk.refusal import Refusal

_Number = Annotated[float, Meta(ge=-1e6, le=1e6)]
_Colour = Annotated[str, Meta(pattern="^(#?([0-9a-fA-F]{2})?[0-9a-fA-F]{6})?$")]
# Ends this close were meant to meet, and light would slip between them.
_GAP = 0.02
# Base64 has no full stop, so this is the name or the address of a picture kept elsewhere.
_FILE_NAME = re.compile(r"(?!data:).{0,2000}\.\w{3,4}([?#].{0,2000})?")


class _Point(Struct):
    x: _Number = 0
    y: _Number = 0


class _Resolution(Struct):
    map_size: _Point
    map_origin: _Point = msgspec.field(default_factory=_Point)


class _Portal(Struct):
    bounds: list[_Point] | None = None
    position: _Point | None = None
    rotation: _Number = 0
    closed: bool = True

    @property
    def ends(self) -> tuple[_Point, _Point] | None:
        """With no bounds it is one tile wide, which is what most doors are."""
        if self.bounds and len(self.bounds) > 1:
            return self.bounds[0], self.bounds[-1]
        if not (at := self.position):
            return None
        x, y = (round(part(self.rotation) / 2, 4) for part in (math.cos, math.sin))
        return _Point(at.x - x, at.y - y), _Point(at.x + x, at.y + y)


class _Light(Struct):
    position: _Point
    range: _Number
    color: _Colour | None = None


class _Environment(Struct):
    baked_lighting: bool = False
    ambient_light: _Colour | None = None


class _File(Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    lights: list[_Light] | None = None
    environment: _Environment | None = None
    image: str | None = None

    @property
    def lines(self) -> list[list[_Point]]:
        return [*(self.line_of_sight or ()), *(self.objects_line_of_sight or ())]

    def on_map(self, point: _Point) -> Point:
        return point.x - self.resolution.map_origin.x, point.y - self.resolution.map_origin.y


def recognises(data: bytes) -> bool:
    return is_json_with("map_size", data)


def read(data: bytes, name: str, progress: OnProgress) -> ImportedMap:
    progress(0)
    file = decode_json(data, _File, "Universal VTT map")
    is_elsewhere = _FILE_NAME.fullmatch(file.image or "")
    image = b"" if is_elsewhere else _image(file.image or "")
    size, environment = file.resolution.map_size, file.environment or _Environment()
    map = BattleMap.blank(name, math.ceil(size.x), math.ceil(size.y))
    wall_count = sum(len(line) - 1 for line in file.lines if line) + len(file.portals or ())
    check_contents(wall_count, len(file.lights or ()))
    progress(0.2)
    baked = environment.baked_lighting and bool(image)
    walls, lamps = _walls(file, map.box), _lamps(file, map.box, baked)
    map = replace(map, walls=walls, lamps=lamps, ambient=_ambient(environment, lamps))
    progress(0.4)
    notices = []
    if image:
        picture = background_of(image)
        scale = picture.pixels[0] / size.x, picture.pixels[1] / size.y
        map = replace(map, background=replace(picture, pixels_per_tile=scale, baked=baked))
    else:
        map = replace(map, ground=map.ground.painted(Region.filling(map.box), Ground.STONE))
        lacks = "names its picture but does not hold it" if is_elsewhere else "has no picture"
        notices.append(f"The file {lacks}, so the floor is plain stone.")
    if lost := len(file.lights or ()) - len(lamps):
        notices.append(f"Lights that lie off the map or have no range are left out: {lost}.")
    if vague := sum(len(portal.bounds or ()) < 2 for portal in file.portals or ()):
        notices.append(
            f"Doors with no ends in the file are one tile wide, or left out if they have "
            f"no place either: {vague}."
        )
    if any(wall.kind is WallKind.WINDOW for wall in walls):
        notices.append("Openings that let light through are windows. Any can be made a door.")
    progress(1)
    return ImportedMap(map, image or None, tuple(notices))


def _image(text: str) -> bytes:
    """Base64, which some tools wrap into lines or write as a data URI."""
    text = text[text.find(",", 0, 100) + 1 :]
    try:
        # msgspec is several times faster, but takes only what is in one line.
        return b64decode(text) if "\n" in text else msgspec.convert(text, bytes)
    except (ValueError, msgspec.ValidationError) as error:
        raise Refusal(f"This Universal VTT map's picture is damaged: {error}.") from error


def _walls(file: _File, box: Box) -> Walls:
    ends: dict[tuple[int, int], Point] = {}

    def welded(end: _Point) -> Point:
        point = file.on_map(end)
        cell = tile_at((point[0] / _GAP, point[1] / _GAP))
        for near in Box(*cell).grown(1).tiles():
            if near in ends:
                return ends[near]
        return ends.setdefault(cell, point)

    walls = []
    for line in file.lines:
        if len(line) > 1:
            points = [welded(line[0]), *map(file.on_map, line[1:-1]), welded(line[-1])]
            walls += [Wall.between(a, b) for a, b in pairwise(points)]
    for portal in file.portals or ():
        if span := portal.ends:
            kind = WallKind.DOOR if portal.closed else WallKind.WINDOW
            walls.append(Wall.between(welded(span[0]), welded(span[1]), kind))
    return Walls().changed(filter(None, (wall.clipped(box) for wall in walls)))


def _lamps(file: _File, box: Box, baked: bool) -> tuple[Lamp, ...]:
    lamps = []
    for light in file.lights or ():
        (x, y), dim = file.on_map(light.position), min(light.range, limits.MAP_SIDE)
        if dim > 0 and box.holds((x, y)):
            shine = Light(0, 0, dim / 2, dim, f"#{_rgb(light.color)}", baked=baked)
            lamps.append(Lamp(x=x, y=y, shine=shine))
    return tuple(lamps)


def _ambient(environment: _Environment, lamps: tuple[Lamp, ...]) -> LightLevel:
    brightest = max(bytes.fromhex(_rgb(environment.ambient_light)))
    if brightest >= 170 or not lamps:
        return LightLevel.VISIBLE
    return LightLevel.DIM if brightest >= 85 else LightLevel.DARK


def _rgb(colour: str | None) -> str:
    return (colour or "ffffff")[-6:].lower()
