import numpy as np
import pytest

from narrator_desk.grid.area_templates import Shape, Template, facing_towards
from narrator_desk.grid.barriers import Barriers
from narrator_desk.grid.pathfinding import Routes, bends
from narrator_desk.grid.tiles import Box, king_distance, straight_distance
from narrator_desk.grid.walls import Wall, WallKind, Walls

AREA = Box(0, 0, 21, 21)
MIDDLE = Box(10, 10)


def among(*walls):
    return Barriers.to_movement(Walls().changed(walls), AREA)


def firm():
    return np.ones((21, 21), np.uint8)


def test_movement_five_reaches_sixty_tiles():
    reach = Routes(among(), firm(), MIDDLE).within(5)
    assert (len(reach), reach[11, 11]) == (60, 2)


def test_diagonal_steps_count_one_when_allowed():
    assert len(Routes(among(), firm(), MIDDLE, diagonal=True).within(2)) == 24


def test_the_cheapest_path_goes_round_dear_ground_only_when_that_pays():
    costs = firm()
    costs[10, 11:14] = 2
    assert Routes(among(), costs, MIDDLE).to((14, 10)).cost == 6
    assert Routes(among(), costs, MIDDLE).to((12, 10)) == (((10, 10), (11, 10), (12, 10)), 4)


def test_of_equal_paths_the_straightest_wins():
    routes = Routes(among(), firm(), MIDDLE)
    assert len(bends(routes.to((15, 3)).tiles)) == 1
    assert routes.to((10, 10)) == (((10, 10),), 0)
    onward = Routes(among(), firm(), Box(12, 10)).to((12, 11))
    assert bends(routes.to((12, 10)).then(onward).tiles) == [2]


def test_of_equal_paths_one_without_hazards_wins():
    avoid = np.zeros((21, 21), bool)
    avoid[10, 12] = avoid[12, 10] = True
    path = Routes(among(), firm(), MIDDLE, avoid=avoid).to((12, 12))
    assert (path.cost, path.tiles[2]) == (4, (11, 11))


def test_a_window_stops_a_walker_and_an_open_door_does_not():
    window = Wall(12, 0, 12, 21, WallKind.WINDOW)
    assert Routes(among(window), firm(), MIDDLE).to((13, 10)) is None
    assert Routes(among(Wall(12, 0, 12, 21, WallKind.DOOR, True)), firm(), MIDDLE).to((13, 10))


def test_nothing_is_found_past_the_budget_off_the_map_or_on_a_blocked_tile():
    costs = firm()
    costs[0, 0] = 0
    routes = Routes(among(), costs, MIDDLE)
    assert [routes.to((20, 10), 9), routes.to((21, 10)), routes.to((0, 0))] == [None] * 3


@pytest.mark.parametrize(("gap", "passes"), [(1, False), (2, True)])
def test_a_large_creature_needs_a_gap_of_its_own_size(gap, passes):
    walls = among(Wall(13, 0, 13, 10), Wall(13, 10 + gap, 13, 21))
    assert bool(Routes(walls, firm(), Box(10, 10, 2, 2)).to((15, 10))) == passes


def test_a_large_creature_cannot_straddle_a_wall_or_the_edge():
    routes = Routes(among(Wall(13, 11, 16, 11)), firm(), Box(10, 10, 2, 2))
    assert [routes.to((13, 10)), routes.to((20, 10))] == [None, None]


def test_range_runs_between_the_nearest_centres():
    assert straight_distance(Box(0, 0), Box(1, 1)) == 1
    assert straight_distance(Box(0, 0, 2, 2), Box(3, 3)) == 3
    assert king_distance(Box(0, 0, 2, 2), Box(3, 3)) == 2


@pytest.mark.parametrize(("radius", "count"), [(0, 1), (1, 9), (2, 21), (3, 37), (4, 57)])
def test_tiles_in_a_radius(radius, count):
    assert len(Template(Shape.RADIUS, MIDDLE, radius).tiles(among())) == count


def test_the_rows_of_a_cone():
    tiles = Template(Shape.CONE, MIDDLE, 6, (0, -1)).tiles()
    assert [sum(y == 10 - row for _, y in tiles) for row in range(8)] == [0, 1, 3, 3, 5, 5, 7, 0]
    assert len(Template(Shape.CONE, MIDDLE, 4).tiles()) == 12


def test_a_diagonal_cone():
    tiles = Template(Shape.CONE, Box(0, 0), 2, (1, 1)).tiles()
    assert tiles == {(1, 1), (2, 1), (1, 2)}


def test_a_large_creatures_cone_starts_in_front_of_it():
    dragon = Box(0, 0, 3, 3)
    assert Template(Shape.CONE, dragon, 1, facing_towards(dragon, (9, 2))).tiles() == {(3, 1)}
    assert Template(Shape.CONE, dragon, 1, facing_towards(dragon, (-4, 8))).tiles() == {(-1, 3)}


def test_a_square_stops_at_a_wall():
    square = Template(Shape.SQUARE, MIDDLE, 3)
    assert square.tiles(among(Wall(11, 0, 11, 21))) == set(Box(9, 9, 2, 3).tiles())
    assert Template(Shape.SQUARE, MIDDLE, 2).tiles() == set(Box(10, 10, 2, 2).tiles())


@pytest.mark.parametrize(
    ("aim", "tiles"),
    [
        ((9.2, 0.7), {(1, 0), (2, 0), (3, 0), (4, 0)}),
        ((-7.5, -7.5), {(-1, -1), (-2, -2), (-3, -3)}),
        ((1.5, 3.5), {(0, 1), (1, 2), (1, 3), (1, 4)}),
    ],
)
def test_a_line_is_one_tile_wide_and_as_long_as_a_range(aim, tiles):
    assert Template.aimed(Shape.LINE, Box(0, 0), 4, aim).tiles() == tiles


@pytest.mark.parametrize("origin", [Box(0, 0), Box(0, 0, 2, 2), Box(0, 0, 6, 2)])
def test_a_line_goes_through_any_tile_in_range_that_it_is_aimed_at(origin):
    for tile in origin.grown(5).tiles():
        line = Template.aimed(Shape.LINE, origin, 4, tile).tiles()
        assert (tile in line) == (1 <= straight_distance(origin, Box(*tile)) <= 4)
