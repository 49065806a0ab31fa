import random

import numpy as np
import pytest

from narrator_desk.campaign.players import known_walls
from narrator_desk.grid import many_lines
from narrator_desk.grid.barriers import barriers_of
from narrator_desk.grid.flood_fill import numbered_areas
from narrator_desk.grid.many_lines import unstopped
from narrator_desk.grid.segments import of_walls, stops
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import Wall


def long_walls(count, side, seed):
    height = random.Random(seed).randint
    return [Wall.between((0, height(0, side)), (side, height(0, side))) for _ in range(count)]


@pytest.mark.parametrize("seed", range(3))
def test_faces_are_judged_as_if_against_every_wall(seed):
    walls = of_walls(long_walls(200, 50, seed))
    _, lines = known_walls._sight_lines(walls)
    x1, y1, x2, y2 = lines[:, :, None]
    expected = ~stops(walls, x1, y1, x2 - x1, y2 - y1).any(axis=1)
    assert np.array_equal(unstopped(lines, walls), expected)


def test_the_work_of_judging_faces_grows_no_faster_than_the_walls(monkeypatch):
    pairs = []

    def counted(walls, *lines):
        pairs[-1] += walls.shape[1]
        return stops(walls, *lines)

    monkeypatch.setattr(many_lines, "stops", counted)
    for count in 1000, 4000:
        pairs.append(0)
        walls = of_walls(long_walls(count, 30, 1))
        unstopped(known_walls._sight_lines(walls)[1], walls)
    assert pairs[1] < 4 * pairs[0]


def test_all_areas_are_numbered_in_one_pass():
    strips = barriers_of((Wall.between((x, 0), (x, 2)) for x in (1, 3, 4)), Box(0, 0, 5, 2))
    numbers = numbered_areas([(2, 0), (1, 1), (4, 1), (0, 0)], np.ones((2, 5), bool), strips)
    assert numbers.tolist() == [[3, 1, 1, 0, 2]] * 2
