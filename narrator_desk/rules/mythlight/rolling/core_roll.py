"""The 2d6 engine: a roll against a number, its exact odds, and Grace."""

from collections import Counter
from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.model.documents import Id, Value
from narrator_desk.model.draft import Draft
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.questions import Faces, OddsBar
from narrator_desk.model.wording import addend, unicode_minus
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.engine.outcomes import settle_roll
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.enums import Fact, Switch
from narrator_desk.rules.mythlight.rolling.grace import earn

MOST_DICE = 30
"""Advantage has no cap in the rules. This one only keeps a slip of the finger harmless."""


class Verdict(Labelled):
    SNAKE_EYES = "snake eyes", "Snake Eyes"
    FAILURE = "failure", "Failure"
    SUCCESS = "success", "Success"
    MIDNIGHT = "midnight", "Midnight"

    @property
    def succeeds(self) -> bool:
        return self is Verdict.SUCCESS or self is Verdict.MIDNIGHT

    def word(self, attack: bool) -> str:
        words = {Verdict.SUCCESS: "Hit", Verdict.FAILURE: "Miss"} if attack else {}
        return words.get(self, self.label)


class RollResult(Value, frozen=True):
    """How a test went. It has no faces when the narrator simply called it."""

    verdict: Verdict
    faces: Faces | None = None
    bonus: int = 0
    grace: int = 0
    target: int = 0

    @property
    def total(self) -> int:
        return sum(self.faces.values if self.faces else ()) + self.bonus + self.grace

    def sum(self) -> str:
        grace = f"{addend(self.grace)} Grace" if self.grace else ""
        return f"{self.faces}{addend(self.bonus)}{grace} = {unicode_minus(self.total)}"


class Challenge(Struct, frozen=True):
    """2d6, a die more or fewer for each net Advantage, and a bonus, to meet a target."""

    bonus: int
    advantage: int
    target: int
    attack: bool = False
    midnight: int = 0
    """How far below 12 the best two dice can be, and still make a Midnight."""

    @property
    def dice(self) -> int:
        return min(max(2 + self.advantage, 0), MOST_DICE)

    def judge(self, total: int, best_two: int, grace: int = 0) -> Verdict:
        if self.dice >= 2 and best_two >= max(12 - self.midnight, 3):
            return Verdict.MIDNIGHT
        if self.attack and self.target <= 0:
            return Verdict.SUCCESS
        if total == 2 == self.dice:
            return Verdict.SNAKE_EYES
        return Verdict.SUCCESS if total + self.bonus + grace >= self.target else Verdict.FAILURE

    def result(self, faces: Faces, grace: int = 0) -> RollResult:
        verdict = self.judge(sum(faces.values), sum(sorted(faces.values)[-2:]), grace)
        return RollResult(verdict, faces, self.bonus, grace, self.target)

    def verdict(self, faces: Faces) -> tuple[str, bool]:
        verdict = self.result(faces).verdict
        return verdict.word(self.attack), verdict.succeeds

    def bars(self) -> list[OddsBar]:
        ways: dict[int, Counter[Verdict]] = {}
        for (total, *best), count in sorted(_throws(self.dice).items()):
            ways.setdefault(total, Counter())[self.judge(total, sum(best))] += count
        whole = 6**self.dice
        return [
            OddsBar(
                total + self.bonus,
                chance=verdicts.total() / whole,
                success=(verdicts[Verdict.SUCCESS] + verdicts[Verdict.MIDNIGHT]) / whole,
                critical=verdicts[Verdict.MIDNIGHT] / whole,
            )
            for total, verdicts in ways.items()
        ]


def attempt(
    draft: Draft,
    key: str,
    label: str,
    challenge: Challenge,
    roll: Happening,
    called: Verdict | None = None,
) -> RollResult:
    """The roll of `roll.source`: the dice or the narrator's call, Grace, then whatever rules do."""
    assert roll.source
    thrown = RollResult(called) if called else _throw(draft, roll.source, key, label, challenge)

    def result() -> RollResult:
        if not (thrown.faces and roll.amount):
            return thrown
        changed = replace(challenge, bonus=challenge.bonus + roll.amount)
        return changed.result(thrown.faces, thrown.grace)

    def reroll() -> None:
        nonlocal thrown
        if roll.turns_a_die:
            thrown = _with_a_die_turned(draft, key, challenge, thrown)
            return
        if roll.one_die and thrown.faces and (kept := list(thrown.faces.values)):
            kept.remove(max(kept) if thrown.verdict.succeeds else min(kept))
            faces = Faces((*kept, *draft.ask.dice(f"{key} again", f"{label}, again", 1).values))
        else:
            faces = draft.ask.dice(f"{key} again", f"{label}, again", challenge.dice, 6, challenge)
        again = challenge.result(faces, thrown.grace)
        differs = again.verdict.succeeds != thrown.verdict.succeeds
        if not roll.either or draft.ask.whether(f"{key} stands", "The new roll stands", differs):
            thrown = again

    def succeeds() -> bool:
        return _described(roll, result()).verdict.succeeds

    success, final = settle_roll(draft, roll, succeeds, reroll, challenge.attack), result()
    if success != final.verdict.succeeds:
        final = replace(final, verdict=Verdict.SUCCESS if success else Verdict.FAILURE)
    record(draft, roll.source, final.verdict)
    return _described(roll, final)


def _throw(draft: Draft, id: Id, key: str, label: str, challenge: Challenge) -> RollResult:
    """A character is offered their Grace after a failure."""
    faces = draft.ask.dice(key, label, challenge.dice, roll_target=challenge)
    result = challenge.result(faces)
    character = draft.find(id, Character)
    if character and (points := character.grace.points) and result.verdict is Verdict.FAILURE:
        if modifiers.is_on(draft, character, Switch.SPENDS_NO_GRACE):
            return result
        if modifiers.is_on(draft, character, Switch.GRACE_AS_DICE):
            return _with_grace_dice(draft, character, challenge, faces)
        if modifiers.is_on(draft, character, Switch.PARTIAL_GRACE):
            points = min(points, challenge.target - challenge.bonus - sum(faces.values))
        enough = challenge.result(faces, points)
        short = "" if enough.verdict.succeeds else " (not enough)"
        offer = f"{character.name} spends Grace {points}{short}"
        if draft.ask.offer(f"grace {id}", offer, helps=not short):
            left = character.grace.points - points
            draft.put(replace(character, grace=replace(character.grace, points=left)))
            return enough
    return result


def _with_a_die_turned(
    draft: Draft, key: str, challenge: Challenge, thrown: RollResult
) -> RollResult:
    """The way that gives the best verdict is proposed."""
    faces = thrown.faces.values if thrown.faces else ()
    ways = {
        f"{face} to {face + by}": challenge.result(
            Faces((*faces[:place], face + by, *faces[place + 1 :])), thrown.grace
        )
        for by in (1, -1)
        for place, face in enumerate(faces)
        if 1 <= face + by <= 6
    }
    if not ways:
        return thrown
    best = max(ways, key=lambda way: tuple(Verdict).index(ways[way].verdict))
    return ways[draft.ask.choose(f"{key} turned", "Turn a die from", {e: e for e in ways}, best)]


def _with_grace_dice(
    draft: Draft, character: Character, challenge: Challenge, faces: Faces
) -> RollResult:
    """A die for each point, of which only as many as before are kept: the highest."""
    points, key = character.grace.points, f"grace {character.id}"
    if draft.ask.offer(key, f"{character.name} spends Grace {points}, as dice", helps=True):
        draft.put(replace(character, grace=replace(character.grace, points=0)))
        more = draft.ask.dice(f"{key} dice", "Grace dice", points).values
        faces = Faces(tuple(sorted((*faces.values, *more))[points:]))
    return challenge.result(faces)


def _described(roll: Happening, result: RollResult) -> RollResult:
    """Tell rules how it stands."""
    total = sum(result.faces.values) + result.bonus + result.grace if result.faces else 0
    roll.numbers = {
        **roll.numbers,
        "total": total,
        "best_two": sum(sorted(result.faces.values)[-2:]) if result.faces else 12,
        "grace_spent": result.grace,
        "margin": total - result.target,
    }
    if (result.verdict is Verdict.MIDNIGHT) != (Fact.MIDNIGHT in roll.facts):
        roll.facts ^= {Fact.MIDNIGHT}
    return result


def record(draft: Draft, id: Id, verdict: Verdict) -> None:
    earn(draft, id, verdict.succeeds)


@lru_cache(maxsize=4096)
def chance(challenge: Challenge) -> float:
    return sum(bar.success for bar in challenge.bars())


@cache
def _throws(dice: int) -> Counter[tuple[int, int, int]]:
    """How many ways there are to throw each total, with each highest face and next highest."""
    if not dice:
        return Counter({(0, 0, 0): 1})
    ways: Counter[tuple[int, int, int]] = Counter()
    for (total, best, second), count in _throws(dice - 1).items():
        for face in range(1, 7):
            ways[total + face, max(best, face), max(second, min(best, face))] += count
    return ways
