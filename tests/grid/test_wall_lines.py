import json
import random
from itertools import pairwise

import pytest
from msgspec.structs import replace

from narrator_desk.exchange import uvtt_export
from narrator_desk.grid.wall_lines import joined
from narrator_desk.grid.walls import Wall
from narrator_desk.model.map.battle_map import BattleMap


def edges(*lines):
    pieces = (Wall.between(a, b) for line in lines for a, b in pairwise(line))
    return [edge for piece in pieces for edge in piece.by_edge()]


def test_a_room_is_exported_as_one_line_through_its_corners():
    map, corners = BattleMap.blank("Room", 9, 9), [(1, 1), (1, 5), (7, 5), (7, 1), (1, 1)]
    map = replace(map, walls=map.walls.changed(edges(corners)))
    (line,) = json.loads(uvtt_export.write(map, b"", 70))["line_of_sight"]
    assert [(point["x"], point["y"]) for point in line] == corners


def test_walls_that_cross_run_straight_on():
    lines = [[(0, 2), (4, 2)], [(2, 0), (2, 4)]]
    assert joined(edges(*lines)) == lines


@pytest.mark.parametrize("seed", range(20))
def test_lines_hold_each_piece_once_and_nothing_else(seed):
    lattice = edges(*(line for n in range(6) for line in ([(n, 0), (n, 5)], [(0, n), (5, n)])))
    pieces = random.Random(seed).sample(lattice, 35)
    lines = joined(pieces)
    assert sorted(each.ends for each in edges(*lines)) == sorted(each.ends for each in pieces)
    assert all(a != b for line in lines for a, b in pairwise(line))
