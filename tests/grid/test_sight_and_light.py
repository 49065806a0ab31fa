"""Sight, light and steps against a slow reference that tries every wall in exact fractions."""

import math
import random
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from narrator_desk.grid import paint_shapes
from narrator_desk.grid.barriers import STEPS, Barriers
from narrator_desk.grid.light_types import Light, LightLevel
from narrator_desk.grid.lighting import Lighting
from narrator_desk.grid.region import Region
from narrator_desk.grid.segments import of_walls, stops
from narrator_desk.grid.sight import field_of_view, sees, sight_lines, tiles_between
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box, centre
from narrator_desk.grid.visibility_polygons import sight_polygon
from narrator_desk.grid.walls import Wall, WallKind, Walls

AREA = Box(0, 0, 12, 7)


def among(walls, area=AREA):
    return Barriers.to_sight(Walls().changed(walls), Layer.blank(area.width, area.height))


def cross(o, a, b):
    return (a[0] - o[0]) * (b[1] - o[1]) - (a[1] - o[1]) * (b[0] - o[0])


@cache
def whole(point):
    return [int(Fraction(n) * 2**60) for n in point]


def clear(walls, p, q):
    """No wall has the points on opposite sides while its ends straddle or touch their line."""
    p, q = whole(p), whole(q)
    for wall in walls:
        a, b = map(whole, wall.ends)
        side_p, side_q = (cross(a, b, (x + 2**20, y + 1)) for x, y in (p, q))
        if wall.stops_sight and side_p * side_q < 0 and cross(p, q, a) * cross(p, q, b) <= 0:
            return False
    return True


def level_from(light, walls, tile):
    x, y = centre(tile)
    distance = math.hypot(x - light.x, y - light.y)
    bearing = math.degrees(math.atan2(y - light.y, x - light.x))
    in_beam = abs((bearing - light.facing + 180) % 360 - 180) <= light.spread / 2 + 1e-7
    if (distance and not in_beam) or not clear(walls, (light.x, light.y), (x, y)):
        return 0
    return light.level if distance <= light.bright else LightLevel.DIM * (distance <= light.dim)


def along(side):
    """Corners and centres mostly, where the awkward cases are, and anywhere else sometimes."""
    return st.one_of(*(st.integers(0, side * n).map(lambda i, n=n: i / n) for n in (1, 2, 2, 256)))


points = st.tuples(along(AREA.width), along(AREA.height))
tiles = st.sampled_from(list(AREA.tiles()))
kinds = st.sampled_from([WallKind.WALL, WallKind.WALL, WallKind.WINDOW])
wall_lists = st.lists(
    st.builds(Wall.between, points, points, kinds), max_size=7, unique_by=lambda wall: wall.ends
)
lights = st.builds(
    lambda at, *rest: Light(*at, *rest),
    points,
    st.sampled_from([0, 1.5, 2]),
    st.sampled_from([1, 2.5, 5, 13]),
    st.just("#ffffff"),
    st.sampled_from([LightLevel.VISIBLE, LightLevel.BLINDING]),
    st.sampled_from([0, 45, 200]),
    st.sampled_from([360, 360, 90, 270]),
)


@settings(max_examples=150)
@given(wall_lists, tiles)
def test_sight_agrees_with_the_reference_and_runs_both_ways(walls, viewer):
    barriers = among(walls)
    expected = {tile for tile in AREA.tiles() if clear(walls, centre(viewer), centre(tile))}
    assert set(field_of_view(barriers, Box(*viewer))) == expected
    assert {t for t in AREA.tiles() if sees(barriers, Box(*t), Box(*viewer))} == expected


@settings(max_examples=150)
@given(wall_lists, st.lists(lights, min_size=1, max_size=3))
def test_light_agrees_with_the_reference(walls, lamps):
    shine = Lighting.of(among(walls), lamps).shine
    for x, y in AREA.tiles():
        assert shine[y, x] == max(level_from(lamp, walls, (x, y)) for lamp in lamps)


@settings(max_examples=40)
@given(wall_lists)
def test_steps_agree_with_the_reference(walls):
    closed = among(walls).closed_steps
    for x, y in AREA.tiles():
        for bit, (dx, dy) in enumerate(STEPS):
            to = x + dx, y + dy
            is_open = AREA.holds(to) and clear(walls, centre((x, y)), centre(to))
            assert bool(closed[y, x] >> bit & 1) != is_open


@given(wall_lists, wall_lists, st.lists(lights, max_size=4), st.lists(lights, max_size=1))
def test_relighting_gives_what_lighting_afresh_does(walls, more, lamps, other):
    before = Lighting.of(among(walls), lamps)
    after = among(walls[1:] + more[:1]), lamps[len(other) :] + other
    assert np.array_equal(before.updated(*after).shine, Lighting.of(*after).shine)


def inside(polygon, point):
    (x1, y1), (x2, y2) = (polygon - point).T, (np.roll(polygon, 1, axis=0) - point).T
    return abs(np.arctan2(x1 * y2 - x2 * y1, x1 * x2 + y1 * y2).sum()) > 3


ROOM = [*paint_shapes.outline(Region.filling(Box(0, 0, 4, 4))), Wall.between((4, 4), (6, 6))]


@pytest.mark.parametrize("tile", list(Box(0, 0, 4, 4).tiles()))
def test_a_sealed_room_leaks_no_light(tile):
    lighting = Lighting.of(among(ROOM), [Light(*centre(tile), 20, 20)])
    assert set(Region(AREA, lighting.shine > 0)) == set(Box(0, 0, 4, 4).tiles())
    (glow,) = lighting.glows.values()
    assert glow.polygon.min() > -1e-4
    assert glow.polygon.max() < 4 + 1e-4


@pytest.mark.parametrize("at", [(4, 2), (2, 4), (4, 4), (4, 0), (0, 0), (5, 5)])
def test_a_light_on_a_wall_or_corner_shines_on_one_side_only(at):
    lighting = Lighting.of(among([*ROOM, Wall(*at, *at)]), [Light(*at, 20, 20)])
    lit = Region(AREA, lighting.shine > 0)
    assert len({Box(0, 0, 4, 4).holds(tile) for tile in lit}) == 1
    (glow,) = lighting.glows.values()
    assert all(inside(glow.polygon, (x + 0.501, y + 0.5)) for x, y in lit)


def test_a_light_in_solid_rock_stays_there():
    rock = Region.filling(Box(2, 2, 3, 3))
    barriers = Barriers.to_sight(Walls(), Layer.blank(12, 7).painted(rock, 9), frozenset({9}))
    assert set(Region(AREA, Lighting.of(barriers, [Light(3.2, 3.7, 9, 9)]).shine > 0)) == set(rock)


def test_what_is_drawn_is_what_the_rules_use():
    walls = [Wall.between((3, 1), (4.3, 4.1)), Wall.between((7, 3), (9, 3)), *ROOM[:3]]
    for light in Light(6.1, 4.3, 2, 5), Light(6.1, 4.3, 2, 5, facing=200, spread=120):
        lighting = Lighting.of(among(walls), [light])
        reached = (t for t in AREA.tiles() if math.dist(centre(t), (6.1, 4.3)) <= light.radius)
        drawn = {t for t in reached if inside(lighting.glows[light].polygon, centre(t))}
        assert drawn == set(Region(AREA, lighting.shine > 0))
    polygon = sight_polygon(among(walls), (6.5, 6.5))
    drawn = {tile for tile in AREA.tiles() if inside(polygon, centre(tile))}
    assert drawn == set(field_of_view(among(walls), Box(6, 6)))


@pytest.mark.parametrize("seed", range(24))
def test_a_far_view_is_the_same_as_one_tried_against_every_wall(seed):
    chance, area, walls = random.Random(seed), Box(0, 0, 70, 45), []
    for _ in range(chance.choice((30, 300, 900))):
        x, y = (
            chance.randrange(2 * side) / 2 if seed % 2 else chance.randrange(side)
            for side in area[2:]
        )
        long = 30 if chance.random() < 0.01 else 2
        dx, dy = chance.choice(((long, 0), (0, long), (long, chance.randint(-long, long))))
        walls.append(Wall.between((x, y), (x + dx, y + dy)))
    barriers, (ys, xs) = among(walls, area), np.indices(area[:1:-1])[..., None]
    for x, y in chance.sample(list(area.tiles()), 2):
        hidden = stops(of_walls(walls), x + 0.5, y + 0.5, xs - x, ys - y).any(axis=2)
        assert np.array_equal(field_of_view(barriers, Box(x, y)).over(area), ~hidden)


def test_opening_a_door_recasts_only_the_lights_near_it():
    area, door = Box(0, 0, 80, 9), Wall.between((5, 0), (5, 9), WallKind.DOOR)
    near, far = Light(3.5, 4.5, 3, 6), Light(70.5, 4.5, 3, 6)
    closed = Lighting.of(among([door], area), [near, far])
    opened = closed.updated(among([replace(door, open=True)], area), [near, far])
    assert (closed.shine[4, 5], opened.shine[4, 5]) == (0, LightLevel.VISIBLE)
    assert opened.glows[far] is closed.glows[far]


def test_a_zone_replaces_the_ambient_and_a_light_raises_both():
    zones = Layer.blank(12, 7).painted(Region.filling(Box(0, 0, 6, 7)), LightLevel.DARK)
    levels = Lighting.of(among([]), [Light(0.5, 0.5, 1, 2)]).levels(LightLevel.VISIBLE, zones)
    assert levels[0, :7].tolist() == [3, 3, 2, 1, 1, 1, 3]


def test_a_large_creature_sees_from_its_best_tile():
    barriers = among([Wall.between((4, 0), (4, 2.2))])
    assert not sees(barriers, Box(2, 1), Box(6, 1))
    assert sight_lines(barriers, Box(2, 1, 2, 2), Box(6, 1)) == [((3, 2), (6, 1))]


@pytest.mark.parametrize(
    ("end", "between"),
    [
        ((0, 0), []),
        ((0, -3), [(0, -1), (0, -2)]),
        ((2, 2), [(1, 1)]),
        ((2, 1), [(1, 0), (1, 1)]),
        ((-3, 1), [(-1, 0), (-2, 1)]),
    ],
)
def test_a_line_passes_through_tiles_but_not_their_corners(end, between):
    assert tiles_between((0, 0), end) == between
    assert tiles_between(end, (0, 0)) == between[::-1]
