"""Exact odds of an edit: the real edit is run once for every way that its dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache, reduce
from itertools import product
from operator import add
from typing import Any, TypeVar

from narrator_desk.dice.notation import Expression
from narrator_desk.dice.odds import exact_distribution
from narrator_desk.dice.rolling import Rolled, seeded
from narrator_desk.model.figures import Figure, Term
from narrator_desk.model.questions import (
    Answer,
    Answers,
    BonusRoll,
    Faces,
    RecordedAnswers,
    Remark,
    RollTarget,
)
from narrator_desk.refusal import Refusal

T = TypeVar("T", bound=Hashable)
Chances = dict[T, float]
RollKey = Callable[[Faces, RollTarget], Hashable]

NEGLIGIBLE = 1e-12
"""Exploding dice have no last total, so a branch less likely than this is not followed."""

_MOST_RUNS = 20_000
_NO_DICE = seeded(0)


def exact_chances(
    run: Callable[[Answers], T], given: Mapping[str, Answer] = {}, roll_key: RollKey | None = None
) -> Chances[T]:
    """The chance of each thing that `run` returns. Throws with one `roll_key` are tried once."""
    found: Chances[T] = defaultdict(float)
    waiting: list[_Branch] = [((), 1.0)]
    for _ in range(_MOST_RUNS):
        if not waiting:
            return dict(found)
        path = _Path(given, roll_key, waiting)
        result = run(path)
        found[result] += path.chance
    raise Refusal("These dice can be rolled, but fall in too many ways to give exact odds.")


@cache
def _totals(expression: Expression) -> Chances[int]:
    """The chance of each total, from the lowest."""
    return dict(exact_distribution(expression.steps))


_Branch = tuple[tuple[Any, ...], float]
"""How the dice have fallen so far, and the chance of that."""


class _Path(RecordedAnswers):
    """Follows one waiting branch to its end, and leaves each fork's other ways waiting."""

    def __init__(
        self, given: Mapping[str, Answer], roll_key: RollKey | None, waiting: list[_Branch]
    ) -> None:
        super().__init__(_NO_DICE, given)
        self._roll_key, self._waiting, self._depth = roll_key, waiting, 0
        self._fallen, self.chance = waiting.pop()

    def dice(
        self,
        key: str,
        label: str,
        count: int,
        sides: int = 6,
        roll_target: RollTarget | None = None,
    ) -> Faces:
        def ways() -> Chances[Faces]:
            throws, roll_key = _throws(count, sides), self._roll_key
            if roll_target and roll_key:
                verdict = roll_target.verdict
                return _merged(throws.items(), lambda e: (roll_key(e, roll_target), verdict(e)))
            return throws

        return self._fork(ways)

    def roll(self, key: str, label: str, expression: Expression) -> Rolled:
        return Rolled(self._fork(lambda: _totals(expression)), "", ())

    def best(self, additions: Sequence[BonusRoll]) -> list[Term]:
        return [Term("dice", "dice", self._fork(lambda: _highest(*additions)))]

    def review(self, key: str, figure: Figure, remark: Remark | None = None) -> Figure:
        """Nobody would read the remark."""
        return super().review(key, figure)

    def _fork(self, ways: Callable[[], Chances[T]]) -> T:
        if self._depth == len(self._fallen):
            branches = [((*self._fallen, way), self.chance * p) for way, p in ways().items()]
            (self._fallen, self.chance), *others = branches
            self._waiting += (branch for branch in others if branch[1] > NEGLIGIBLE)
        self._depth += 1
        way: T = self._fallen[self._depth - 1]
        return way


@cache
def _throws(count: int, sides: int) -> Chances[Faces]:
    """One throw for each total, number of highest faces and best two: all that an attack reads."""
    if not count:
        return {Faces(()): 1.0}
    fewer = _throws(count - 1, sides).items()
    ways = ((Faces((*f.values, face)), p / sides) for f, p in fewer for face in range(1, sides + 1))
    return _merged(ways, lambda e: (sum(e.values), e.values.count(sides), *sorted(e.values)[-2:]))


def _merged(
    ways: Iterable[tuple[Faces, float]], key: Callable[[Faces], Hashable]
) -> Chances[Faces]:
    firsts: dict[Hashable, Faces] = {}
    merged: Chances[Faces] = defaultdict(float)
    for faces, chance in ways:
        merged[firsts.setdefault(key(faces), faces)] += chance
    return dict(merged)


@cache
def _highest(*additions: BonusRoll) -> Chances[int]:
    return _folded(max, (_folded(add, map(_amounts, each.parts())) for each in additions))


def _amounts(addition: BonusRoll) -> Chances[int]:
    return exact_chances(lambda ask: addition.roll(ask).amount)


def _folded(join: Callable[[int, int], int], rolls: Iterable[Chances[int]]) -> Chances[int]:
    def joined(one: Chances[int], other: Chances[int]) -> Chances[int]:
        both: Chances[int] = defaultdict(float)
        for (a, p), (b, q) in product(one.items(), other.items()):
            both[join(a, b)] += p * q
        return dict(both)

    return reduce(joined, rolls)
