import math
import random
from itertools import pairwise

import numpy as np
import pytest

from narrator_desk.grid.barriers import barriers_of
from narrator_desk.grid.region import Region
from narrator_desk.grid.sight import field_of_view
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import Wall
from narrator_desk.grid.wedges import Wedges

AREA, NONE = Box(0, 0, 30, 30), Region.of(())
DOORWAY = Wall.between((10, 0), (10, 15)), Wall.between((10, 16), (10, 30))


def wedges_of(tiles, walls=(), apart=()):
    return Wedges.of(Region.of(tiles), barriers_of(walls, AREA), Region.of(apart))


def seen_through_the_doorway(eye):
    barriers = barriers_of(DOORWAY, AREA)
    return Wedges.of(field_of_view(barriers, Box(*eye)), barriers, NONE)


def is_in_one_piece(tiles):
    left = set(tiles)
    reached = [left.pop()]
    for tile in reached:
        near = left.intersection(Box(*tile).grown(1).tiles())
        reached += near
        left -= near
    return not left


@pytest.mark.parametrize("eye", [(x, y) for x in (1, 4, 7) for y in (7, 10, 13, 15, 20)])
def test_a_look_through_a_doorway_is_one_wedge_between_the_lines_past_its_posts(eye):
    wedges = seen_through_the_doorway(eye)
    assert is_in_one_piece(wedges.tiles)
    x, y = np.add(eye, 0.5)
    pieces = (each for edge in wedges.edges for each in pairwise(edge.line))
    points = (each for piece in pieces for each in np.linspace(*piece, 9))
    beyond = [(u, v) for u, v in points if 10 < u < 28 and 2 < v < 28]
    assert beyond
    for u, v in beyond:
        rays = ((10 - x, post - y) for post in (15, 16))
        assert min(abs((u - x) * b - (v - y) * a) / math.hypot(a, b) for a, b in rays) < 0.85


def test_a_flight_of_steps_becomes_one_line():
    walls = Wall.between((0, 0), (0, 6)), Wall.between((0, 6), (12, 6))
    (edge,) = wedges_of([(x, y) for y in range(6) for x in range(2 * y + 2)], walls).edges
    slope = [(x, y) for x, y in edge.line if 3 < x < 11]
    assert len(edge.steps) == 13
    assert len(slope) <= 3
    assert all(abs(y - (x - 1) / 2) < 0.4 for x, y in slope)


def test_a_rectangle_keeps_its_corners():
    (edge,) = wedges_of(Box(2, 3, 9, 4).tiles()).edges
    assert set(edge.line) == {(2, 3), (11, 3), (11, 7), (2, 7)}


def test_the_floor_reaches_a_slanting_wall():
    wall = [Wall.between((n, 6.3 - n), (n + 1, 5.3 - n)) for n in range(6)]
    (edge,) = wedges_of([(x, y) for x in range(6) for y in range(6 - x)], wall).edges
    assert {x + y for x, y in edge.line if x and y} == {7}


def test_tiles_are_joined_neither_through_a_wall_nor_to_one_who_stands_in_the_dark():
    ends = {(8, 3), (12, 3)}
    assert set(wedges_of(ends).tiles) == {(x, 3) for x in range(8, 13)}
    assert set(wedges_of(ends, DOORWAY).tiles) == set(wedges_of(ends, apart=[(8, 3)]).tiles) == ends


@pytest.mark.parametrize("seed", range(20))
def test_only_the_values_of_seen_tiles_are_carried_on_and_no_edge_leaves_its_reach(seed):
    chance = random.Random(seed)
    seen = Region.of(t for t in Box(5, 9, 12, 12).tiles() if chance.random() < (seed + 1) / 22)
    wedges = wedges_of(seen, DOORWAY)
    assert np.array_equal(wedges.carried_on(seen.over(AREA), AREA), wedges.reach.over(AREA))
    for x, y in (point for edge in wedges.edges for point in edge.line):
        touched = (
            (math.floor(x + a), math.floor(y + b)) for a in (-0.01, 0.01) for b in (-0.01, 0.01)
        )
        assert any(tile in wedges.reach for tile in touched)
