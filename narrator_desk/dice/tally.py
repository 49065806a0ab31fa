"""Counting every way that dice can fall, with icepool, unless that would take too long."""

from math import ceil, log

from icepool import Die, d  # type: ignore[import-untyped]

from narrator_desk.dice.expression import ARITHMETIC, Step
from narrator_desk.dice.rolling import TENS_AND_UNITS, Dice
from narrator_desk.refusal import Refusal

NEGLIGIBLE = 1e-15
"""A run of explosions is followed until its chance is less than this."""

_EFFORT = 2_000_000
"""Pairs of outcomes that may be combined for one answer: about a second's work."""


class Tally:
    """A budget of effort, from which each count is paid for before it is started."""

    def __init__(self) -> None:
        self._effort = _EFFORT

    def count(self, steps: tuple[Step, ...]) -> Die[int]:
        """Every total of the postfix steps, with the number of ways to roll it."""
        stack: list[Die[int]] = []
        for step in steps:
            if isinstance(step, Dice):
                stack.append(self._handful(step))
            elif isinstance(step, int):
                stack.append(Die([step]))
            else:
                right, left = stack.pop(), stack.pop()
                self._spend(len(left) * len(right) + 4 * (len(left) + len(right)))
                stack.append(left.binary_operator(right, ARITHMETIC[step]))
        return stack[0]

    def _handful(self, dice: Dice) -> Die[int]:
        die = self._one(dice)
        if dice.counted == dice.count:
            self._spend(dice.count * (dice.count - 1) * len(die) ** 2 // 2)
            # icepool's own `count @ die` recurses once for each die, and overflows the stack.
            return sum([die] * dice.count)
        if dice.counted == 1:
            self._spend(dice.count * len(die))
        else:
            self._spend(dice.count**2 + dice.count * (dice.counted * len(die)) ** 2 // 2)
        return (die.lowest if dice.lowest else die.highest)(dice.count, dice.counted)

    def _one(self, dice: Dice) -> Die[int]:
        if dice.sides == TENS_AND_UNITS:
            return 10 * d(6) + d(6)
        depth = ceil(log(1 / NEGLIGIBLE, dice.sides)) if dice.explode else 0
        self._spend(10 * dice.sides * (depth + 1) ** 2)
        return d(dice.sides).explode(depth=depth)

    def _spend(self, effort: int) -> None:
        self._effort -= effort
        if self._effort < 0:
            raise Refusal("These dice can be rolled, but fall in too many ways to give exact odds.")
