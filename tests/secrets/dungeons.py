"""A random map: a few open rooms on a grid of cells, and secret rooms in the cells between."""

import io
from enum import Enum, auto
from itertools import product

from msgspec.structs import replace
from PIL import Image, ImageDraw

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.map import editing
from narrator_desk.grid.light_types import Light, LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.model.map.battle_map import (
    Background,
    BattleMap,
    Entrance,
    Hazard,
    Lamp,
    MapLabel,
)
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.prop_kinds import new_prop, prop_kinds
from narrator_desk.model.map.props import CoverGrade, MapLink, Prop
from tests.secrets.luck import Secret

MAP = "dungeon"
_CELLS = list(product(range(3), range(3)))
_STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)
_CELL, _MARGIN, _SIDE = 4, 2, 16
_PIXELS = 32
_WALL_PIXELS = 1
"""How far the wall in a picture reaches into a room."""
_FLOORS = Ground.STONE, Ground.WOOD, Ground.EARTH, Ground.WATER, Ground.SAND


class Style(Enum):
    CAVE = auto()
    """Cut from rock, with no wall but its doors."""
    BUILT = auto()
    PICTURE = auto()
    """Walls traced over a picture, with no ground painted."""
    BUILT_IN_ROCK = auto()
    CAVE_OVER_PICTURE = auto()
    HOUSE = auto()
    """Its outer wall is no secret, and its front door stands open to a garden."""
    BUILT_OVER_PICTURE = auto()


_CAVES = Style.CAVE, Style.CAVE_OVER_PICTURE
_PICTURED = Style.PICTURE, Style.CAVE_OVER_PICTURE, Style.BUILT_OVER_PICTURE
_OUTSIDE = {
    **dict.fromkeys((*_CAVES, Style.BUILT_IN_ROCK), Ground.ROCK),
    Style.HOUSE: Ground.GRASS,
}


class Dungeon:
    """`explored`, `unexplored` and `secret` are floor tiles. A shut door parts the first two."""

    def __init__(self, draft, luck, style):
        self._draft, self._luck, self._style = draft, luck, style
        self._floors, self._secret_tunnels = {}, []
        spare = 0 if style is Style.HOUSE else luck[Secret.ROOMS].choice([0, 0, 5])
        blank = BattleMap.blank(luck[Secret.TITLES].words(), _SIDE + spare, _SIDE + spare)
        ambient = luck.public.choice([LightLevel.VISIBLE, LightLevel.DIM, LightLevel.DARK])
        document_edits.save(draft, replace(blank, id=MAP, ambient=ambient))
        self._paint(blank.box.tiles(), _OUTSIDE.get(style, Ground.NOTHING))
        *explored, unexplored = self._rooms = self._dig_open_rooms()
        self._dig_secret_rooms(luck[Secret.ROOMS].choice([0, 1, 2, 4, 4]))
        self._add_windows(unexplored, self._rooms)
        self.explored = self._tiles(explored)
        if style is Style.HOUSE:
            self._wall_in(explored)
        self._furnish(luck.public, self.explored)
        self._furnish(luck[Secret.UNEXPLORED], self.unexplored)
        self._furnish(luck[Secret.ROOMS], self.secret)
        self._hide_pins_and_traps()
        if luck.public.maybe():
            x, y = luck.public.choice(self.explored)
            self._place(Entrance(x=x, y=y))
        if style in _PICTURED:
            self._lay_picture()

    @property
    def secret(self):
        cells = (cell for cell in self._floors if cell not in self._rooms)
        return [*self._tiles(cells), *self._secret_tunnels]

    def dig_on(self, draft):
        """The narrator may add a secret beside a room that the party knows, or stands in."""
        self._draft = draft
        self._dig_secret_rooms(self._luck[Secret.ROOMS].randint(0, 1))
        self._hide_pins_and_traps()

    def _dig_open_rooms(self):
        chance, locks = self._luck.public, self._luck[Secret.LOCKS]
        cells, joins = [chance.choice(_CELLS)], []
        for _ in range(chance.randint(2, 3)):
            joins.append(chance.choice(_ways_out(cells, cells)))
            cells.append(joins[-1][1])
        for cell in cells:
            self._dig(chance, cell)
        for join in joins:
            edge = self._edge(*join)
            tunnel = self._tunnel(*join)
            if join == joins[-1] or chance.maybe(0.3):
                self._build(edge, locks.choice([WallKind.DOOR, WallKind.LOCKED]))
            elif self._style not in _CAVES:
                self._build(edge, WallKind.DOOR, open=True)
        self.unexplored = [*self._floors[cells[-1]], *tunnel]
        self._joined = {frozenset(join) for join in joins}
        return cells

    def _dig_secret_rooms(self, count):
        """There may be none, or more of them than of open rooms. A door may join two of those."""
        chance, rooms = self._luck[Secret.ROOMS], self._rooms
        for _ in range(count):
            start, cell = chance.choice(_ways_out(self._floors, self._floors))
            self._dig(chance, cell)
            self._join_secretly(start, cell, rooms)
            if self._style in _CAVES and chance.maybe(0.3):
                self._line_with_masonry(cell, start)
        for start, cell in chance.some(_ways_out(rooms, []), 0.25):
            if cell in self._floors and frozenset((start, cell)) not in self._joined:
                self._join_secretly(start, cell, rooms)

    def _join_secretly(self, start, cell, rooms):
        """In a cave the door may be drawn carelessly. One that nobody has seen may stand open."""
        chance = self._luck[Secret.ROOMS]
        wide = self._style in _CAVES and start in rooms and chance.maybe(0.3)
        self._secret_tunnels += self._tunnel(start, cell, range(3) if wide else [1])
        self._joined.add(frozenset((start, cell)))
        if start not in rooms:
            self._build(self._edge(start, cell), chance.choice([WallKind.SECRET, WallKind.DOOR]))
        for room, other in (start, cell), (cell, start):
            if room in rooms:
                careless = self._style in _CAVES and chance.maybe(0.3)
                set_back = chance.choice([0, 0.25]) if careless else 0
                overhang = 1 if wide else chance.choice([0.5, 1]) if careless else 0
                ajar = start == rooms[-1] and cell not in rooms and chance.maybe(0.3)
                self._build(
                    self._edge(room, other, 1, set_back, overhang), WallKind.SECRET, open=ajar
                )

    def _line_with_masonry(self, cell, entered_from):
        x, y = _corner(cell)
        self._build([(x, y), (x + 3, y), (x + 3, y + 3), (x, y + 3), (x, y)], WallKind.WALL)
        self._build(self._edge(cell, entered_from), WallKind.DOOR)

    def _wall_in(self, explored):
        near, far = _MARGIN, _SIDE - _MARGIN
        self._build(
            [(near, near), (far, near), (far, far), (near, far), (near, near)], WallKind.WALL
        )
        ways = ((c, (c[0] + dx, c[1] + dy)) for c in explored for dx, dy in _STEPS)
        room, garden = next(way for way in ways if way[1] not in _CELLS)
        self._build(self._edge(room, garden), WallKind.DOOR, open=True)

    def _add_windows(self, unexplored, open_cells):
        """They are no secret, but what they look on may be. Nobody has looked through one."""
        for _, cell in self._luck.public.some(_ways_out([unexplored], open_cells), 0.7):
            if self._style not in _CAVES:
                self._build(self._edge(unexplored, cell, along=0), WallKind.WINDOW)

    def _dig(self, chance, cell):
        x, y = _corner(cell)
        floor = Ground.NOTHING if self._style is Style.PICTURE else chance.choice(_FLOORS)
        if self._style in _CAVES:
            rough = chance.some(product((x, x + 2), (y, y + 2)), 0.3)
            self._floors[cell] = [tile for tile in Box(x, y, 3, 3).tiles() if tile not in rough]
            self._paint(self._floors[cell], self._cave_floor(floor))
        else:
            self._floors[cell] = list(Box(x, y, _CELL, _CELL).tiles())
            editing.lay_room(self._draft, MAP, Region.filling(Box(x, y, _CELL, _CELL)), floor)

    def _cave_floor(self, floor):
        return Ground.NOTHING if self._style in _PICTURED else floor

    def _tunnel(self, start, cell, lanes=(1,)):
        """Cut through any rock between two cells, and give the tiles that were cut."""
        if self._style not in _CAVES:
            return []
        x, y = _corner(min(start, cell))
        gap = [(x + 3, y + n) if start[1] == cell[1] else (x + n, y + 3) for n in lanes]
        self._paint(gap, self._cave_floor(Ground.EARTH))
        return gap

    def _edge(self, start, cell, along=1, set_back=0, overhang=0):
        """Where one cell is left for another."""
        (x, y), size = _corner(start), 3 if self._style in _CAVES else _CELL
        out = size + set_back if cell > start else -set_back
        ends = along - overhang, along + 1 + overhang
        return [(x + out, y + end) if start[1] == cell[1] else (x + end, y + out) for end in ends]

    def _furnish(self, chance, tiles):
        for x, y in chance.some(tiles, 0.2):
            light = Light(0, 0, chance.randint(1, 4), 5, chance.colour())
            grade = chance.choice(list(CoverGrade)[:-1])
            # In a tunnel, a lamp must not stand in front of a door that is set back.
            rim = 0.3 if (x, y) in self._secret_tunnels else 0.1
            across, down = (chance.uniform(rim, 1 - rim) for _ in range(2))
            features = (
                Lamp(x=x + across, y=y + down, shine=light),
                Prop(x=x, y=y, name="", grade=grade),
                replace(_any_prop(chance, x, y), grade=grade, underfoot=None, hidden=False),
                Hazard(name="", revealed=True).covering(frozenset({(x, y)})),
                MapLabel(
                    x=x + 0.5, y=y + 0.5, text=self._luck.with_aside(chance.words(1)), secret=False
                ),
            )
            self._place(chance.choice(features))

    def _hide_pins_and_traps(self):
        chance, map = self._luck[Secret.PINS], self._draft.get(MAP, BattleMap)
        for each in (*map.props, *map.hazards):
            self._place(replace(each, name=chance.words()))
        for each in self._draft.get(MAP, BattleMap).props:
            link = MapLink(chance.words(1), chance.words(1)) if chance.maybe() else None
            self._place(replace(each, link=link, durability=chance.randint(1, 9)))
        for _ in chance.times(3):
            x, y = chance.choice([*self.explored, *map.box.tiles()])
            self._place(MapLabel(x=x + 0.5, y=y + 0.5, text=chance.words()))
            unseen = _any_prop(chance, *chance.choice(self.explored))
            self._place(replace(unseen, grade=None, underfoot=None, hidden=True))
            trap = frozenset(chance.sample(self.explored, 2))
            self._place(Hazard(name=chance.words()).covering(trap))

    def _lay_picture(self):
        """It does not begin at a corner of the grid."""
        shift = self._luck.public.choice([0, 5, 11])
        art = Image.new("RGB", (_SIDE * _PIXELS + shift,) * 2, self._luck.public.colour())
        for chance, tiles in (
            (self._luck.public, self.explored),
            (self._luck[Secret.UNEXPLORED], self.unexplored),
            (self._luck[Secret.ROOMS], self.secret),
        ):
            for x, y in tiles:
                near = [each * _PIXELS + shift + _WALL_PIXELS for each in (x, y)]
                far = (each + _PIXELS - 2 * _WALL_PIXELS - 1 for each in near)
                ImageDraw.Draw(art).rectangle((*near, *far), chance.colour())
        background = Background(
            attach(self._draft, art), art.size, (_PIXELS, _PIXELS), (-shift / _PIXELS,) * 2
        )
        editing.set_background(self._draft, MAP, background)

    def _tiles(self, cells):
        return [tile for cell in cells for tile in self._floors[cell]]

    def _paint(self, tiles, ground):
        for tile in tiles:
            editing.paint(self._draft, MAP, Region.filling(Box(*tile)), ground)

    def _build(self, points, kind, open=False):
        editing.build_walls(self._draft, MAP, points, kind)
        if open:
            editing.set_door(self._draft, MAP, Wall.between(*points, kind), kind, open=True)

    def _place(self, feature):
        editing.place_feature(self._draft, MAP, feature)


def _any_prop(chance, x, y):
    """On one tile, though its boughs, its shadow and its light reach further."""
    prop = new_prop(chance.choice(sorted(prop_kinds())), x, y)
    return replace(prop, width=1, height=1, turn=chance.randrange(0, 360, 15))


def attach(draft, picture):
    file = io.BytesIO()
    picture.save(file, "PNG")
    return draft.attach(file.getvalue(), "png")


def _corner(cell):
    return cell[0] * _CELL + _MARGIN, cell[1] * _CELL + _MARGIN


def _ways_out(cells, taken):
    """Each of some cells, with each neighbour that is not taken."""
    beside = ((cell, other) for cell in cells for other in _CELLS if other not in taken)
    return [(a, b) for a, b in beside if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
