from collections import Counter

import msgspec
import pytest

from narrator_desk.dice.notation import parse
from narrator_desk.dice.rolling import Rolled, seeded
from narrator_desk.refusal import Refusal


class Typed:
    """Answers with the given faces, and remembers what it was asked for."""

    def __init__(self, faces):
        self.faces, self.asked = iter(faces), []

    def __call__(self, count, sides):
        self.asked.append((count, sides))
        return [next(self.faces) for _ in range(count)]


@pytest.mark.parametrize(
    ("text", "faces", "total", "shown"),
    [
        ("3d6kh2+3", [4, 1, 5], 12, "3d6kh2 (5, 4, dropped 1) + 3"),
        ("4d6kl2", [4, 1, 5, 1], 2, "4d6kl2 (1, 1, dropped 4, 5)"),
        ("2d6x10", [2, 6], 80, "2d6 (2, 6) x 10"),
        ("2d66", [3, 5, 6, 1], 96, "2d66 (35, 61)"),
        ("2d6!", [6, 3, 6, 2], 17, "2d6! (6+6+2, 3)"),
        ("2d4!kl1", [4, 3, 1], 3, "2d4!kl1 (3, dropped 4+1)"),
        ("-(d4-d8)", [1, 7], 6, "-(1d4 (1) - 1d8 (7))"),
        ("5", [], 5, "5"),
    ],
)
def test_a_roll_shows_each_die(text, faces, total, shown):
    rolled = parse(text).roll(Typed(faces))
    assert (rolled.total, rolled.shown()) == (total, shown)
    assert [face for pool in rolled.pools for face in pool.faces] == faces


def test_an_exploding_die_asks_for_each_further_die():
    throw = Typed([6, 6, 6, 1, 2, 3, 4])
    parse("2d6! + d66").roll(throw)
    assert throw.asked == [(2, 6), (1, 6), (1, 6), (1, 6), (2, 6)]


def test_a_die_that_always_explodes_is_stopped():
    with pytest.raises(Refusal, match="1,000 times"):
        parse("d6!").roll(lambda count, sides: [sides] * count)


def test_a_seed_repeats_its_dice():
    assert seeded(0)(20, 6) == seeded(0)(20, 6) != seeded(1)(20, 6)


def test_seeded_dice_are_fair():
    counts = Counter(seeded(1)(60_000, 6))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(9_700 < count < 10_300 for count in counts.values())


def test_a_roll_can_be_stored():
    rolled = parse("4d6!kh3 + 1").roll(seeded(3))
    assert msgspec.json.decode(msgspec.json.encode(rolled), type=Rolled) == rolled
