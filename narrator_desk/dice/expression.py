"""A sum of dice and numbers, ready to roll."""

import operator
from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from narrator_desk.dice.rolling import Dice, DiceSource, Rolled

Sign = Literal["+", "-", "x"]
Step = int | Dice | Sign

ARITHMETIC: dict[Sign, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "x": operator.mul,
}


class Expression(Struct, frozen=True):
    """Steps in postfix order, so that no depth of brackets needs recursion: 2d6 + 3 is 2d6, 3, +.

    Sums without dice are already worked out. `wording` is as in `Rolled`.
    """

    steps: tuple[Step, ...]
    wording: str

    def __str__(self) -> str:
        return self.wording.replace("{}", "")

    @property
    def fixed(self) -> int | None:
        """The value, if there are no dice."""
        last = self.steps[-1]
        return last if isinstance(last, int) else None

    def roll(self, throw: DiceSource) -> Rolled:
        """Throw each handful, from left to right, and work out the total."""
        totals, pools = [], []
        for step in self.steps:
            if isinstance(step, Dice):
                pool = step.roll(throw)
                pools.append(pool)
                totals.append(sum(pool.kept))
            elif isinstance(step, int):
                totals.append(step)
            else:
                right = totals.pop()
                totals[-1] = ARITHMETIC[step](totals[-1], right)
        return Rolled(totals[0], self.wording, tuple(pools))
