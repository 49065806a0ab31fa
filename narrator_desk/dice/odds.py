"""The exact odds of an expression."""

from fractions import Fraction
from itertools import product
from math import comb, inf, isclose
from typing import TYPE_CHECKING

from msgspec import Struct

from narrator_desk.dice.expression import Expression, Sign, Step
from narrator_desk.dice.rolling import TENS_AND_UNITS, Dice
from narrator_desk.limits import SIDES_OF_DIE

if TYPE_CHECKING:
    from narrator_desk.dice.distribution import Distribution


class _Part(Struct, frozen=True):
    """Part of an expression, worth `scale × dice + offset`. Its bounds may be infinite."""

    low: float
    high: float
    mean: Fraction
    dice: tuple[Step, ...] = ()
    scale: int = 1
    offset: int = 0

    @property
    def steps(self) -> tuple[Step, ...]:
        scaled: tuple[Step, ...] = (self.scale, "x") if self.scale != 1 else ()
        shifted: tuple[Step, ...] = (self.offset, "+") if self.offset else ()
        return (*self.dice, *scaled, *shifted)


class Odds(Struct, frozen=True):
    """What an expression may total. `min` or `max` is None where explosions leave no bound."""

    min: int | None
    max: int | None
    mean: Fraction
    _whole: _Part

    def at_least(self, total: int) -> Fraction:
        """The chance of this total or more. Refuses dice that would take too long to count."""
        part = self._whole
        if total <= part.low:
            return Fraction(1)
        if total > part.high:
            return Fraction(0)
        if part.scale < 0:
            return 1 - _at_least(part.dice, (total - part.offset) // part.scale + 1)
        return _at_least(part.dice, (total - part.offset - 1) // part.scale + 1)


def odds(expression: Expression) -> Odds:
    """Work out the odds. Refuses a large handful that keeps only some of its dice."""
    stack: list[_Part] = []
    for step in expression.steps:
        if isinstance(step, Dice):
            stack.append(_dice_part(step))
        elif isinstance(step, int):
            stack.append(_number(step))
        else:
            right, left = stack.pop(), stack.pop()
            stack.append(_combined(left, step, right))
    (whole,) = stack
    low, high = (None if abs(bound) == inf else int(bound) for bound in (whole.low, whole.high))
    return Odds(low, high, whole.mean, whole)


def exact_distribution(steps: tuple[Step, ...]) -> "Distribution":
    """The chance of every total of an expression's steps."""
    # numpy takes a twentieth of a second to import, which start-up should not pay.
    from narrator_desk.dice.distribution import distribution

    return distribution(steps)


def _number(value: int) -> _Part:
    return _Part(value, value, Fraction(value), offset=value)


def _dice_part(dice: Dice) -> _Part:
    lowest = 11 if dice.sides == TENS_AND_UNITS else 1
    if dice.counted < dice.count:
        mean = _as_fraction(exact_distribution((dice,)).mean)
    else:
        mean = dice.count * Fraction(lowest + dice.sides, 2)
        if dice.explode:
            mean *= Fraction(dice.sides, dice.sides - 1)
    highest = inf if dice.explode else dice.sides
    return _Part(dice.counted * lowest, dice.counted * highest, mean, (dice,))


def _combined(left: _Part, sign: Sign, right: _Part) -> _Part:
    if sign == "x":
        return _product(left, right)
    return _sum(left, right if sign == "+" else _product(right, _number(-1)))


def _sum(left: _Part, right: _Part) -> _Part:
    if not left.dice:
        left, right = right, left
    figures = left.low + right.low, left.high + right.high, left.mean + right.mean
    if right.dice:
        return _Part(*figures, (*left.steps, *right.steps, "+"))
    return _Part(*figures, left.dice, left.scale, left.offset + right.offset)


def _product(left: _Part, right: _Part) -> _Part:
    if not left.dice:
        left, right = right, left
    # Nothing times an unbounded total is nothing, where floats would say "not a number".
    bounds = product((left.low, left.high), (right.low, right.high))
    corners = [a * b if a and b else 0 for a, b in bounds]
    figures = min(corners), max(corners), left.mean * right.mean
    if right.dice:
        return _Part(*figures, (*left.steps, *right.steps, "x"))
    return _Part(*figures, left.dice, left.scale * right.offset, left.offset * right.offset)


def _at_least(steps: tuple[Step, ...], total: int) -> Fraction:
    match steps:
        case (Dice(count, sides, explode=False, keep=None),) if sides != TENS_AND_UNITS:
            return 1 - Fraction(_ways_to_at_most(count, sides, total - 1), sides**count)
    return _as_fraction(exact_distribution(steps).at_least(total))


def _as_fraction(number: float) -> Fraction:
    """The simple fraction that a number stands for, if it has one: tables keep those as weights."""
    simple = Fraction(number).limit_denominator(SIDES_OF_DIE)
    return simple if isclose(simple, number, rel_tol=1e-13) else Fraction(number)


def _ways_to_at_most(count: int, sides: int, total: int) -> int:
    """By inclusion and exclusion of the dice that overshoot their sides: 1000d6 at once."""
    return sum(
        (-1) ** over * comb(count, over) * comb(total - over * sides, count)
        for over in range((total - count) // sides + 1)
    )
