"""The chance of every total of some dice, by convolution, unless that would take too long."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil, comb, gcd, log

import numpy as np
from numpy.typing import NDArray

from narrator_desk.dice.expression import Step
from narrator_desk.dice.rolling import TENS_AND_UNITS, Dice
from narrator_desk.refusal import Refusal

Floats = NDArray[np.float64]
Totals = NDArray[np.int64]

NEGLIGIBLE = 1e-15
"""A run of explosions is followed until its chance is less than this."""

_NOISE = 1e-13
"""Beside the likeliest total, what a Fourier transform cannot tell from nothing."""

_EFFORT = 1_000_000_000
"""Multiplications that one answer may take: about a second's work."""

_PER_TOTAL = 100
"""What it costs to sort or transform one total, in multiplications."""


@dataclass(frozen=True, eq=False)
class Distribution:
    """The totals that can come up, from the lowest, and the chance of each."""

    totals: Totals
    chances: Floats

    @classmethod
    def of(cls, chances: Mapping[int, float]) -> "Distribution":
        return cls(np.array(list(chances), np.int64), np.array(list(chances.values()), float))

    def __iter__(self) -> Iterator[tuple[int, float]]:
        return zip(self.totals.tolist(), self.chances.tolist(), strict=True)

    def __len__(self) -> int:
        return len(self.totals)

    def __neg__(self) -> "Distribution":
        return Distribution(-self.totals[::-1], self.chances[::-1])

    @property
    def mean(self) -> float:
        return float(self.totals @ self.chances)

    def exactly(self, total: int) -> float:
        return float(self.chances[self.totals == total].sum())

    def at_least(self, total: int) -> float:
        return float(self.tails[self.totals.searchsorted(total)])

    @cached_property
    def tails(self) -> Floats:
        """The chance of each total or more, and then of none."""
        tails = self.chances[::-1].cumsum()[::-1]
        return np.append(tails / tails[:1], 0)

    def dense(self, stride: int = 1) -> Floats:
        """The chance of every number from the lowest total to the highest, a stride apart."""
        places = (self.totals - self.totals[0]) // stride
        return np.bincount(places, self.chances).astype(float)


@lru_cache(maxsize=4)
def distribution(steps: tuple[Step, ...]) -> Distribution:
    """Every total of the postfix steps."""
    budget = _Budget()
    stack: list[Distribution] = []
    for step in steps:
        if isinstance(step, Dice):
            stack.append(budget.of_dice(step))
        elif isinstance(step, int):
            stack.append(Distribution(np.array([step]), np.ones(1)))
        else:
            right, left = stack.pop(), stack.pop()
            join = budget.product if step == "x" else budget.sum
            stack.append(join(left, -right if step == "-" else right))
    return stack[0]


class _Budget:
    """A budget of effort, from which each piece of work is paid for before it is started."""

    def __init__(self) -> None:
        self._effort = _EFFORT

    def of_dice(self, dice: Dice) -> Distribution:
        die = self._one(dice)
        if dice.counted == dice.count:
            return self._times(die, dice.count)
        if dice.lowest:
            return -self._highest(-die, dice.count, dice.counted)
        return self._highest(die, dice.count, dice.counted)

    def sum(self, left: Distribution, right: Distribution) -> Distribution:
        stride = gcd(*(int(np.gcd.reduce(np.diff(each.totals))) for each in (left, right))) or 1
        lengths = [int(np.ptp(each.totals)) // stride + 1 for each in (left, right)]
        if len(left) * len(right) <= sum(lengths):
            return self._pairs(left, np.add, right)
        low = left.totals[0] + right.totals[0]
        if (direct := lengths[0] * lengths[1]) <= _PER_TOTAL * sum(lengths):
            self._spend(direct)
            chances = np.convolve(left.dense(stride), right.dense(stride))
            return _from_dense(chances, low, stride)
        self._spend(_PER_TOTAL * sum(lengths))
        size = _quick_size(sum(lengths))
        one, other = (np.fft.rfft(each.dense(stride), size) for each in (left, right))
        return _from_dense(_denoised(np.fft.irfft(one * other, size)), low, stride)

    def product(self, left: Distribution, right: Distribution) -> Distribution:
        if int(abs(left.totals).max()) * int(abs(right.totals).max()) > 2**55:
            # Explosions have carried the totals to where further sums could overflow.
            self._spend(_EFFORT)
        return self._pairs(left, np.multiply, right)

    def _pairs(self, left: Distribution, join: np.ufunc, right: Distribution) -> Distribution:
        self._spend(_PER_TOTAL * len(left) * len(right))
        pairs = join.outer(left.totals, right.totals).ravel()
        totals, places = np.unique(pairs, return_inverse=True)
        chances = np.bincount(places, np.outer(left.chances, right.chances).ravel())
        return Distribution(totals, chances.astype(float))

    def _one(self, dice: Dice) -> Distribution:
        sides = dice.sides
        if sides == TENS_AND_UNITS:
            faces = np.arange(1, 7)
            return Distribution(np.add.outer(10 * faces, faces).ravel(), np.full(36, 1 / 36))
        throws = 1 + (ceil(log(1 / NEGLIGIBLE, sides)) if dice.explode else 0)
        self._spend(10 * sides * throws)
        chances = np.repeat(float(sides) ** -np.arange(1, throws + 1), sides)
        # The highest face ends no throw but the last.
        chances[sides - 1 : -1 : sides] = 0
        return _from_dense(chances, 1)

    def _times(self, die: Distribution, count: int) -> Distribution:
        if count == 1:
            return die
        half = self._times(die, count // 2)
        both = self.sum(half, half)
        return self.sum(both, die) if count % 2 else both

    def _highest(self, die: Distribution, count: int, kept: int) -> Distribution:
        """Goes through what the worst of the kept dice may show, and how many dice beat it."""
        if kept == 1:
            # Through logarithms, so that the rare highest totals keep their digits.
            beaten = -np.expm1(count * np.log1p(-np.minimum(die.tails, 1 - NEGLIGIBLE)))
            return Distribution(die.totals, -np.diff(beaten))
        self._spend(len(die) * kept * _PER_TOTAL)
        weights = _cutoff_chances(die, count, kept)
        likely = weights > NEGLIGIBLE / weights.size
        faces, lowest = die.dense(), die.totals[0]
        self._spend(_PER_TOTAL * kept * len(faces))
        chances = np.zeros(kept * len(faces))
        cuts = [
            (int(die.totals[cut] - lowest), cut, np.flatnonzero(likely[cut])[[0, -1]])
            for cut in np.flatnonzero(likely.any(axis=1))
        ]
        sizes = [int(most) * (len(faces) - 1 - face) + 1 for face, _, (_, most) in cuts]
        for size, (_, _, (fewest, most)) in zip(sizes, cuts, strict=True):
            self._spend(size * int(most - fewest + _PER_TOTAL // 2))
        for size, (face, cut, (fewest, most)) in zip(sizes, cuts, strict=True):
            excess = np.append(0, faces[face + 1 :] / die.tails[cut + 1])
            waves = np.fft.rfft(excess, padded := _quick_size(size))
            mixed = np.polyval(weights[cut, fewest : most + 1][::-1], waves) * waves**fewest
            chances[kept * face :][:size] += _denoised(np.fft.irfft(mixed, padded)[:size])
        return _from_dense(chances, kept * lowest)

    def _spend(self, effort: int) -> None:
        self._effort -= effort
        if self._effort < 0:
            raise Refusal("These dice can be rolled, but fall in too many ways to give exact odds.")


def _cutoff_chances(die: Distribution, count: int, kept: int) -> Floats:
    """At [total, n], the chance that the worst kept die shows that total and n dice beat it."""
    better, dropped = np.arange(kept), count - kept
    above, up_to = die.tails[1:, None], die.chances.cumsum()[:, None]
    equal = die.chances[:, None] / up_to
    ways = np.array([[log(comb(count, n)), log(comb(dropped + n, n))] for n in range(kept)]).T
    beat = np.exp(ways[0] + better * _log(above) + (count - better) * _log(up_to))
    # Too few of the rest equal it if one more than can be dropped fall short before enough do.
    short = np.exp(ways[1] + (dropped + 1) * _log(1 - equal) + better * _log(equal))
    weights: Floats = beat * (1 - short.cumsum(axis=1)[:, ::-1])
    return weights


def _log(chances: Floats) -> Floats:
    """Finite, so that a chance of nothing to the power of 0 is 1."""
    return np.log(np.maximum(chances, 1e-300))


def _quick_size(least: int) -> int:
    """A length that is quick to transform."""
    return min(odd << (-(-least // odd) - 1).bit_length() for odd in (1, 3, 5))


def _denoised(chances: NDArray[np.floating]) -> Floats:
    return np.where(chances > _NOISE * chances.max(), chances, 0)


def _from_dense(chances: NDArray[np.floating], lowest: int, stride: int = 1) -> Distribution:
    places = np.flatnonzero(chances)
    return Distribution(lowest + stride * places, chances[places].astype(float))
