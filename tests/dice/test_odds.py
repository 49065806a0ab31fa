import subprocess
import sys
from fractions import Fraction
from itertools import product
from math import comb

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrator_desk.dice.notation import parse
from narrator_desk.dice.odds import exact_distribution, odds
from narrator_desk.refusal import Refusal


def every_total(count, sides, kept=slice(None)):
    return [sum(sorted(faces)[kept]) for faces in product(range(1, sides + 1), repeat=count)]


ATOMS = {
    "0": [0],
    "3": [3],
    "-2": [-2],
    "d1": [1],
    "d4": every_total(1, 4),
    "2d3": every_total(2, 3),
    "2d2kh2": every_total(2, 2),
    "2d3kh1": every_total(2, 3, slice(1, None)),
    "3d2kl2": every_total(3, 2, slice(2)),
}
ARITHMETIC = {"+": int.__add__, "-": int.__sub__, "x": int.__mul__}


def joined(left, sign, right):
    totals = [ARITHMETIC[sign](a, b) for a in left[1] for b in right[1]]
    return f"({left[0]}){sign}({right[0]})", totals


enumerated = st.recursive(
    st.sampled_from(list(ATOMS.items())),
    lambda parts: st.builds(joined, parts, st.sampled_from("+-x"), parts),
    max_leaves=4,
)


def assert_odds_are_those_of(text, totals):
    found = odds(parse(text))
    assert (found.min, found.max) == (min(totals), max(totals))
    assert found.mean == Fraction(sum(totals), len(totals))
    for n in {total + step for total in sorted(set(totals))[:40] for step in (-1, 0, 1)}:
        assert found.at_least(n) == Fraction(sum(total >= n for total in totals), len(totals))


@given(enumerated)
def test_any_sum_has_the_odds_found_by_listing_every_roll(case):
    assert_odds_are_those_of(*case)


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("4d6", every_total(4, 6)),
        ("4d6kh3", every_total(4, 6, slice(1, None))),
        ("3d6kl2", every_total(3, 6, slice(2))),
        ("2d6x10", [10 * total for total in every_total(2, 6)]),
        ("d%", list(range(1, 101))),
        ("d66", [int(tens + units) for tens, units in product("123456", repeat=2)]),
    ],
)
def test_table_dice_have_the_odds_found_by_listing_every_roll(text, totals):
    assert_odds_are_those_of(text, totals)


@pytest.mark.parametrize(
    ("text", "low", "high", "mean"),
    [
        ("3d6 - 3", 0, 15, "7.5"),
        ("1d4 + -1", 0, 3, "1.5"),
        ("1d6!", 1, None, "4.2"),
        ("10 - 2d6!", None, 8, "1.6"),
        ("1d6! x 0", 0, 0, "0"),
        ("1d6! x (1d3 - 2)", None, None, "0"),
        ("1000d6!", 1000, None, "4200"),
        ("1000d1000000", 1000, 10**9, "500000500"),
        ("d1000000 x d1000000", 1, 10**12, "250000500000.25"),
        ("-(" * 165 + "d6" + ")" * 165, -6, -1, "-3.5"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bounds_and_mean(text, low, high, mean):
    found = odds(parse(text))
    assert (found.min, found.max, found.mean) == (low, high, Fraction(mean))


@pytest.mark.parametrize(
    ("text", "total", "chance"),
    [
        ("1d6!", 6, Fraction(1, 6)),
        ("1d6!", 7, Fraction(1, 6)),
        ("1d6!", 8, Fraction(5, 36)),
        ("2d6!kl1", 7, Fraction(1, 36)),
        ("1d1000000", 999_999, Fraction(2, 10**6)),
        ("1000d6 + 1", 6000, Fraction(1001, 6**1000)),
        ("990d1 + 1d2", 992, Fraction(1, 2)),
        ("1000d2", 1501, (1 - Fraction(comb(1000, 500), 2**1000)) / 2),
    ],
)
def test_exploding_and_huge_dice_have_exact_chances(text, total, chance):
    assert odds(parse(text)).at_least(total) == chance


def test_the_better_and_worse_of_two_exploding_dice_add_up_to_both():
    both = odds(parse("2d6!kh1")).mean + odds(parse("2d6!kl1")).mean
    assert abs(both - Fraction("8.4")) < 1e-12


@pytest.mark.parametrize(
    ("text", "reference"),
    [
        ("30d10kh12", lambda: icepool.d10.highest(30, 12)),
        ("5d66kl3", lambda: (10 * icepool.d6 + icepool.d6).lowest(5, 3)),
        ("4d6!kh3", lambda: icepool.d6.explode(depth=20).highest(4, 3)),
        ("4d6!kl2", lambda: icepool.d6.explode(depth=20).lowest(4, 2)),
        ("9d20kl1", lambda: icepool.d20.lowest(9, 1)),
        ("2d300 - 2d200x3", lambda: 2 @ icepool.d(300) - 3 * (2 @ icepool.d(200))),
    ],
)
def test_every_total_has_the_chance_that_icepool_counts(text, reference):
    die, found = reference(), dict(exact_distribution(parse(text).steps))
    assert set(found) <= set(die)
    for total, ways in die.items():
        assert found.get(total, 0) == pytest.approx(ways / die.denominator(), abs=1e-13)


@pytest.mark.parametrize("total", [480_000, 500_500, 530_000])
def test_a_thousand_large_dice_convolve_to_what_is_counted_in_whole_numbers(total):
    expression = parse("1000d1000")
    exact = odds(expression).at_least(total)
    assert exact_distribution(expression.steps).at_least(total) == pytest.approx(exact, abs=1e-10)


@pytest.mark.parametrize(
    ("dice", "best", "worst"), [("100d100", 50, 50), ("1000d100", 700, 300), ("1000d6!", 1, 999)]
)
def test_the_best_and_the_rest_of_a_large_pool_add_up_to_all_of_it(dice, best, worst):
    means = [odds(parse(dice + keep)).mean for keep in (f"kh{best}", f"kl{worst}", "")]
    assert means[0] + means[1] == pytest.approx(means[2], rel=1e-10)


def test_a_long_run_of_explosions_keeps_its_chance():
    assert odds(parse("1d6!")).at_least(121) == pytest.approx(6**-20, abs=0, rel=1e-9)


@pytest.mark.parametrize("text", ["1000d1000kh500", "d10000 x d10000", "d2!" + " x 9 x d2!" * 11])
def test_odds_too_long_to_count_are_refused(text):
    with pytest.raises(Refusal, match="too many ways"):
        exact_distribution(parse(text).steps)


def test_numpy_is_not_loaded_until_odds_are_asked_for():
    script = "import sys, narrator_desk.dice.odds; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "numpy" not in loaded
