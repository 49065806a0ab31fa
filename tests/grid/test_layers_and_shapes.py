import random
import tracemalloc

import msgspec
import numpy as np
import pytest

from narrator_desk.grid import paint_shapes
from narrator_desk.grid.barriers import Barriers
from narrator_desk.grid.flood_fill import flood
from narrator_desk.grid.region import Region
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import Wall, WallKind, Walls


def test_painting_makes_a_new_version_and_stops_at_the_edge():
    blank = Layer.blank(40, 35)
    painted = blank.painted(Region.filling(Box(30, -5, 20, 7)), 3)
    assert set(Region(blank.box, painted.array() == 3)) == set(Box(30, 0, 10, 2).tiles())
    assert (blank.at((31, 1)), painted.at((31, 1)), painted.at((40, 1))) == (0, 3, 0)
    assert [box.x for box in painted.changed_from(blank)] == [0, 32]
    assert painted.painted(Region.filling(blank.box), 0) == blank
    assert painted.painted(Region.of([(-70, 90)]), 1) == painted


def test_reframing_crops_and_pads():
    layer = Layer.blank(3, 3).painted(Region.of([(0, 0), (2, 2)]), 7)
    assert layer.reframed(Box(-1, 0, 3, 2)).array().tolist() == [[0, 7, 0], [0, 0, 0]]


def test_layers_and_walls_survive_storage():
    layer = Layer.blank(40, 3).painted(Region.of([(33, 1)]), 7)
    walls = Walls().changed([Wall.between((40.3, 1), (0, 0), WallKind.SECRET)])
    for value in layer, walls:
        assert msgspec.json.decode(msgspec.json.encode(value), type=type(value)) == value
    with pytest.raises(msgspec.ValidationError, match="size of the map"):
        msgspec.json.decode(b'{"width": 40, "height": 3, "chunks": [""]}', type=Layer)


def test_a_thousand_strokes_on_the_largest_map_add_under_50_mb():
    rng = random.Random(1)
    layer = Layer.blank(500, 500).painted(Region.filling(Box(0, 0, 500, 500)), 1)
    walls = Walls().changed(
        Wall(x, y, x + 1, y) for x in range(0, 500, 5) for y in range(0, 500, 5)
    )
    history = []
    tracemalloc.start()
    for n in range(250):
        x, y = rng.randrange(480), rng.randrange(480)
        layer = layer.painted(paint_shapes.line((x, y), (x + 20, y + 9), 3), n % 9)
        walls = walls.changed(Wall.between((x, y), (x, y + 9)).by_edge())
        layer.array()
        history.append((layer, walls))
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert used < 50e6 * len(history) / 1000


def test_a_fast_stroke_leaves_no_gaps():
    assert set(paint_shapes.stroke([(0, 0), (3, 0), (3, 0), (5, 2)])) == {
        *[(0, 0), (1, 0), (2, 0), (3, 0), (4, 1), (5, 2)]
    }
    assert set(paint_shapes.stroke([(5, 5)], 3)) == set(Box(4, 4, 3, 3).tiles())


def test_an_ellipse_leaves_out_the_corners():
    assert len(paint_shapes.ellipse(Box(-2, -2, 5, 5))) == 21


def test_a_fill_stops_at_walls_and_at_other_ground():
    room = Region.of([*Box(1, 1, 4, 4).tiles(), (5, 4), (6, 4), (6, 3)])
    barriers = Barriers.to_movement(Walls().changed(paint_shapes.outline(room)), Box(0, 0, 9, 9))
    allowed = np.ones((9, 9), bool)
    assert set(flood((6, 3), allowed, barriers)) == set(room)
    assert len(flood((0, 0), allowed, barriers)) == 81 - 19
    allowed[4, 5] = False
    assert set(flood((6, 3), allowed, barriers)) == {(6, 3), (6, 4)}


def test_a_door_takes_the_place_of_the_wall_it_is_drawn_on():
    wall, door = Wall(0, 0, 6, 3), Wall(2, 1, 4, 2, WallKind.DOOR)
    assert wall.beside(door) == [Wall(0, 0, 2, 1), Wall(4, 2, 6, 3)]
    assert door.beside(wall) == []
    assert wall.beside(Wall(2, 0, 2, 3)) == [wall]


def test_a_wall_is_clipped_to_a_box_and_its_rim():
    box = Box(0, 0, 4, 4)
    assert Wall(-2, 0, 6, 4).clipped(box) == Wall(0, 1, 4, 3)
    assert Wall(4, 1, 4, 9).clipped(box) == Wall(4, 1, 4, 4)
    assert [Wall(4, 1, 9, 1).clipped(box), Wall(5, 1, 5, 2).clipped(box)] == [None, None]


def test_the_nearest_wall_is_found_however_long_it_is():
    long = Wall(0, 0, 400, 0)
    walls = Walls().changed([long, Wall(0, 1, 3, 1)])
    assert [walls.nearest((1, 0.3), 0.4), walls.nearest((1, 0.5), 0.4)] == [long, None]
