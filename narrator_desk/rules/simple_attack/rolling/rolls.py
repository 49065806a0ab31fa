"""The d6: what an attack or a skill needs, the exact odds, and dice that explode."""

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.model.figures import Term
from narrator_desk.model.questions import Answers, Faces, OddsBar
from narrator_desk.rules.simple_attack.events import Verdict

_FACES = range(1, 7)
EXPLODED = " exploded"
"""Ends the key of the term for dice that did."""


class AttackRoll(Struct, frozen=True):
    penalty: int = 0
    miss_chance: int = 0
    """With the 1 of a Defense already in it."""
    advantageous: bool = False
    defended: bool = False
    best: int = 0
    """The highest roll that has hit the same target in this action."""
    deals_its_roll: bool = False
    contested: bool = False
    """Whether a rule may change it once it is thrown."""

    @property
    def bonus(self) -> int:
        return -self.penalty

    def judge(self, face: int) -> Verdict:
        if face < 6 and face - self.penalty <= 1 + self.miss_chance:
            return Verdict.MISS
        crits = face == 6 or (face == 5 and self.advantageous)
        return Verdict.CRIT if crits and not self.defended else Verdict.HIT

    def verdict(self, faces: Faces) -> tuple[str, bool]:
        verdict = self.judge(faces.values[0])
        return verdict.label, verdict is not Verdict.MISS

    def bars(self) -> list[OddsBar]:
        return [self._bar(face) for face in _FACES]

    def _bar(self, face: int) -> OddsBar:
        verdict = self.judge(face)
        hits, crits = verdict is not Verdict.MISS, verdict is Verdict.CRIT
        return OddsBar(face + self.bonus, 1 / 6, hits / 6, crits / 6)


class SkillRoll(Struct, frozen=True):
    bonus: int = 0
    rerolls: int = 0
    """The face that is rolled again, once."""
    crits: bool = False

    def succeeds(self, face: int) -> bool:
        return face == 6 or face + self.bonus >= 4

    def verdict(self, faces: Faces) -> tuple[str, bool]:
        face = faces.values[0]
        if face == self.rerolls:
            return "Reroll", face == 1
        return ("Success", True) if self.succeeds(face) else ("Failure", False)

    def bars(self) -> list[OddsBar]:
        again = 1 / 36 if self.rerolls else 0
        chances = ((face, again + (face != self.rerolls) / 6) for face in _FACES)
        return [
            OddsBar(face + self.bonus, p, p * self.succeeds(face), p * (self.crits and face == 6))
            for face, p in chances
        ]

    def throw(self, ask: Answers, key: str, label: str) -> tuple[int, ...]:
        """The roll, and its reroll if it has one. The last face counts."""
        first = ask.dice(key, label, 1, roll_target=self).values
        if first[0] != self.rerolls:
            return first
        again = replace(self, rerolls=0)
        return first + ask.dice("reroll", "Reroll", 1, roll_target=again).values


class BonusDice(Struct, frozen=True):
    """Dice that may be added to an amount. A penalty comes off each of them."""

    key: str
    kind: str
    count: int
    explode: bool
    penalty: int = 0

    def roll(self, ask: Answers) -> Term:
        asked = "Crit die" if self.key == "crit" else f"{self.kind} dice"
        faces = bonus_dice(ask, self.key, asked, self.count, self.explode)
        amount = sum([max(face - self.penalty, 0) for face in faces])
        if len(faces) == 1 and not self.penalty:
            return Term(self.key, f"{self.kind} die", amount)
        each = f", each −{self.penalty}" if self.penalty else ""
        key = self.key + (EXPLODED if len(faces) > self.count else "")
        return Term(key, f"{self.kind} dice ({', '.join(map(str, faces))}{each})", amount)

    def parts(self) -> list["BonusDice"]:
        return [replace(self, count=1)] * self.count


def bonus_dice(ask: Answers, key: str, label: str, count: int, explode: bool) -> list[int]:
    """Some d6s and, if they explode, one more for each 6."""
    faces: list[int] = []
    while count:
        thrown = ask.dice(key, label, count).values
        faces += thrown
        count = thrown.count(6) if explode else 0
    return faces
