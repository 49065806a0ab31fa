"""Throwing dice, and the record of what they showed."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec import Struct

from narrator_desk.limits import DICE_IN_EXPRESSION
from narrator_desk.refusal import Refusal

DiceSource = Callable[[int, int], Sequence[int]]
"""Given a number of dice and their sides, answers with the faces that came up."""

TENS_AND_UNITS = 66
"""A d66 is not a die of 66 sides but two d6, read as tens and units."""


def seeded(seed: int | None = None) -> DiceSource:
    """Dice that fall the same way for the same seed, and unpredictably without one."""
    # Of Random's methods, only `random` is promised to repeat from one Python to the next.
    random = Random(seed).random
    return lambda count, sides: [int(random() * sides) + 1 for _ in range(count)]


class Dice(Struct, frozen=True, forbid_unknown_fields=True):
    """A handful of like dice, such as 4d6kh3."""

    count: int
    sides: int
    explode: bool = False
    keep: int | None = None
    lowest: bool = False

    def __str__(self) -> str:
        explode = "!" if self.explode else ""
        keep = f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep else ""
        return f"{self.count}d{self.sides}{explode}{keep}"

    @property
    def counted(self) -> int:
        """How many of the dice go into the total."""
        return self.keep or self.count

    def roll(self, throw: DiceSource) -> "RolledDice":
        """Throw the handful and set aside the dice that do not count."""
        if self.sides == TENS_AND_UNITS:
            faces = tuple(throw(2 * self.count, 6))
            scores = tuple(10 * t + u for t, u in zip(faces[::2], faces[1::2], strict=True))
        else:
            faces = scores = tuple(throw(self.count, self.sides))
        if self.explode:
            further = [self._further(face, throw) for face in faces]
            scores = tuple(sum(more, face) for face, more in zip(faces, further, strict=True))
            faces += tuple(face for more in further for face in more)
        if self.keep is None:
            return RolledDice(self, faces, scores, ())
        ranked = tuple(sorted(scores, reverse=not self.lowest))
        return RolledDice(self, faces, ranked[: self.keep], ranked[self.keep :])

    def _further(self, face: int, throw: DiceSource) -> list[int]:
        further: list[int] = []
        while face == self.sides:
            if len(further) == DICE_IN_EXPRESSION:
                raise Refusal(f"A die may explode at most {DICE_IN_EXPRESSION:,} times.")
            (face,) = throw(1, self.sides)
            further.append(face)
        return further


class RolledDice(Struct, frozen=True, forbid_unknown_fields=True):
    """A handful as it fell: every face in the order thrown, and what each die scored."""

    dice: Dice
    faces: tuple[int, ...]
    kept: tuple[int, ...]
    dropped: tuple[int, ...]

    def shown(self) -> str:
        """The dice as the log gives them: `5, 4, dropped 1`, or `6+6+2` for one that exploded."""
        kept = self._listed(self.kept)
        return f"{kept}, dropped {self._listed(self.dropped)}" if self.dropped else kept

    def _listed(self, scores: tuple[int, ...]) -> str:
        if not self.dice.explode:
            return ", ".join(map(str, scores))
        sides = self.dice.sides
        return ", ".join(f"{sides}+" * (score // sides) + str(score % sides) for score in scores)


class Rolled(Struct, frozen=True, forbid_unknown_fields=True):
    """A whole expression as it fell. `wording` is its notation, with `{}` after each handful."""

    total: int
    wording: str
    pools: tuple[RolledDice, ...]

    def shown(self) -> str:
        """The sum with its dice in place: `3d6kh2 (5, 4, dropped 1) + 3`."""
        return self.wording.format(*(f" ({pool.shown()})" for pool in self.pools))
