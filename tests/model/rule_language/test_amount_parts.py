"""Amounts as the parts that are picked."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrator_desk.model.rule_language import formulas
from narrator_desk.model.rule_language.amount_parts import (
    SHARES,
    AmountParts,
    Dice,
    LevelStep,
    Share,
    negated,
    parts_of,
)

NUMBERS = {"level": 7, "arcane": 3, "target.health": 10}
NAMES = st.sampled_from(list(NUMBERS))


def few(things):
    return st.lists(things, max_size=2).map(tuple)


PARTS = st.builds(
    AmountParts,
    st.integers(-3, 9),
    few(st.builds(LevelStep, st.integers(0, 9), st.integers(1, 12))),
    few(st.builds(Dice, st.integers(1, 3), st.sampled_from((4, 6, 100)), NAMES | st.just(""))),
    few(st.builds(Share, NAMES, st.sampled_from(list(SHARES.values())))),
    st.booleans(),
)


def highest(amount):
    return formulas.value(amount, NUMBERS.get, lambda dice: dice.roll(lambda n, s: [s] * n).total)


@pytest.mark.parametrize(
    ("parts", "amount"),
    [
        (AmountParts(2, negative=True), -2),
        (AmountParts(0, dice=(Dice(2, 6, "level"),)), "2d6 per level"),
        (AmountParts(1, shares=(Share("arcane", SHARES["plus half"]),)), "1 + half(arcane)"),
        (AmountParts(1, (LevelStep(2, 6), LevelStep(3, 12))), "[1, 2 at 6, 3 at 12]"),
        (AmountParts(1, shares=(Share("level"),), negative=True), "-(1 + level)"),
    ],
)
def test_parts_are_stored_as_a_formula_and_found_in_it_again(parts, amount):
    assert parts.amount() == amount
    assert parts_of(amount) == parts


def test_a_formula_that_could_not_be_picked_has_no_parts():
    assert parts_of("max(1, level)") is None


@given(PARTS)
def test_whatever_is_picked_opens_again_with_the_same_worth(parts):
    amount = parts.amount()
    assert highest(parts_of(amount).amount()) == highest(amount) == -highest(negated(amount))
