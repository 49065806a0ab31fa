"""What Simple Attack writes in the log."""

from narrator_desk.model.effects import Damage, Status
from narrator_desk.model.events import NamedRef, PublicRoll, Roll
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.wording import addend
from narrator_desk.rules.tactics import HealthEvent


class Verdict(Labelled):
    MISS = "miss", "Miss"
    HIT = "hit", "Hit"
    CRIT = "crit", "Crit"


class Attacked(Roll, frozen=True, tag="simple attack attack"):
    who: NamedRef
    target: NamedRef
    attack: str
    verdict: Verdict
    face: int = 0
    """0 when the narrator simply called it."""
    penalty: int = 0
    attackers: int = 1

    def line(self) -> str:
        verb = {Verdict.MISS: "misses", Verdict.HIT: "hits", Verdict.CRIT: "crits"}[self.verdict]
        gang = f", ganging up with {self.attackers - 1} more," if self.attackers > 1 else ""
        roll = f": rolled {self.face}{addend(-self.penalty)}" if self.face else ""
        return f"{self.who}{gang} {verb} {self.target} with {self.attack}{roll}."

    def public_roll(self) -> PublicRoll:
        return PublicRoll(
            actor=self.who.id,
            target=self.target.id,
            action=self.attack,
            faces=(self.face,) if self.face else (),
            outcome=self.verdict.label,
            success=self.verdict is not Verdict.MISS,
        )


class SkillRolled(Roll, frozen=True, tag="simple attack skill"):
    who: NamedRef
    skill: str
    faces: tuple[int, ...]
    bonus: int
    success: bool
    remark: str = ""

    def line(self) -> str:
        how = "succeeds at" if self.success else "fails at"
        rolled = ", then ".join(map(str, self.faces)) + addend(self.bonus)
        return f"{self.who} {how} {self.skill}: rolled {rolled}. {self.remark}".strip()

    def public_roll(self) -> PublicRoll:
        return PublicRoll(
            actor=self.who.id,
            action=self.skill,
            faces=self.faces,
            outcome="Success" if self.success else "Failure",
            success=self.success,
        )


class Hurt(HealthEvent, frozen=True, kw_only=True, tag="simple attack damage"):
    why: str = ""
    warded: int = 0
    unseen: int = 0
    """Wounds that passing damage keeps the hp from showing."""

    @property
    def taken(self) -> int:
        """The damage that got through, which may be more than the hp that it had."""
        return self.outcome.amount - self.warded if isinstance(self.outcome, Damage) else 0

    def damage_taken(self) -> int:
        return self.taken or super().damage_taken()

    def line(self) -> str:
        why = f" ({self.why})" if self.why else ""
        took = f"{self.who} takes {self.outcome}{self.because()}{why}"
        return f"{took}: hp {self.before} → {self.after}."


class Healed(HealthEvent, frozen=True, kw_only=True, tag="simple attack healing"):
    why: str = ""
    woke_from: Status | None = None
    unseen: int = 0

    def line(self) -> str:
        why = f" ({self.why})" if self.why else ""
        return (
            f"{self.who} gets {self.outcome}{self.because()}{why}: hp {self.before} → {self.after}."
        )


EVENTS = (Attacked, SkillRolled, Hurt, Healed)
