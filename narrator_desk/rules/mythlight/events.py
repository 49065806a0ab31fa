"""What Mythlight writes in the log."""

from narrator_desk.model.documents import Value
from narrator_desk.model.effects import Status
from narrator_desk.model.events import NamedRef, OutcomeApplied, PublicRoll, Roll
from narrator_desk.rules.mythlight.enums import Counter, Feat
from narrator_desk.rules.mythlight.rolling.core_roll import RollResult, Verdict
from narrator_desk.rules.tactics import HealthEvent


class Checked(Roll, frozen=True, tag="mythlight check"):
    who: NamedRef
    feat: Feat
    result: RollResult
    by_attribute: bool = False
    """Whether it was made where there are no feats."""

    @property
    def rolled(self) -> str:
        return (self.feat.attribute if self.by_attribute else self.feat).label

    def line(self) -> str:
        how = "passes" if self.result.verdict.succeeds else "fails"
        return f"{self.who} {how} {self.rolled}{_against(self.result, 'CS')}"

    def public_roll(self) -> PublicRoll:
        return _public_roll(self.result, self.who, self.rolled)


class Attacked(Roll, frozen=True, tag="mythlight attack"):
    who: NamedRef
    target: NamedRef
    attack: str
    result: RollResult

    def line(self) -> str:
        how = "hits" if self.result.verdict.succeeds else "misses"
        return f"{self.who} {how} {self.target} with {self.attack}{_against(self.result, 'Armor')}"

    def public_roll(self) -> PublicRoll:
        return _public_roll(self.result, self.who, self.attack, self.target)


class MoraleLoss(Value, frozen=True):
    """What a hit did to a mount's Morale."""

    mount: NamedRef
    before: int
    after: int


class Hurt(HealthEvent, frozen=True, kw_only=True, tag="mythlight damage"):
    taken: int
    """After Weakness, Resistance and Immunity, which `why` names."""
    why: str = ""
    guard_lost: int = 0
    poison: int = 0
    worn: tuple[Status, ...] = ()
    """The stacks that were lost to it."""
    fired: tuple[str, ...] = ()
    """The keys of the rules that acted for their one time."""
    morale: MoraleLoss | None = None
    pool: str = "Health"

    def damage_taken(self) -> int:
        return self.taken

    def line(self) -> str:
        why = f", {self.taken} as {self.why}" if self.why else ""
        guard = f"Guard −{self.guard_lost}, " if self.guard_lost else ""
        poison = f", +{self.poison} Poison" if self.poison else ""
        health = f"{self.pool} {self.before} → {self.after}"
        if shaken := self.morale:
            morale = f"Morale {shaken.before} → {shaken.after}"
            own = shaken.mount.id == self.who.id
            health = morale if own else f"{health}, {shaken.mount}’s {morale}"
        return f"{self.who} takes {self.outcome}{self.because()}{why}: {guard}{health}{poison}."


class Healed(HealthEvent, frozen=True, kw_only=True, tag="mythlight healing"):
    pool: str = "Health"

    def line(self) -> str:
        change = f"{self.pool} {self.before} → {self.after}"
        return f"{self.who} gets {self.outcome}{self.because()}: {change}."


class Adjusted(OutcomeApplied, frozen=True, kw_only=True, tag="mythlight counter"):
    counter: str
    before: int
    after: int

    def line(self) -> str:
        change = f"{Counter.label_of(self.counter)} {self.before} → {self.after}"
        return f"{self.who}: {change}{self.because()}."


EVENTS = (Checked, Attacked, Hurt, Healed, Adjusted)


def _public_roll(
    result: RollResult, who: NamedRef, action: str, target: NamedRef | None = None
) -> PublicRoll:
    """The dice and the verdict: a total would give away the bonus, and in time the Armor."""
    faces = result.faces.values if result.faces else ()
    return PublicRoll(
        actor=who.id,
        target=target.id if target else None,
        action=action,
        faces=(sum(faces),) if result.faces and result.faces.guessed else faces,
        outcome=result.verdict.word(attack=target is not None),
        success=result.verdict.succeeds,
    )


def _against(result: RollResult, figure: str) -> str:
    roll = f": {result.sum()} against {figure} {result.target}." if result.faces else "."
    critical = result.verdict in (Verdict.MIDNIGHT, Verdict.SNAKE_EYES)
    return f"{roll} {result.verdict}!" if critical else roll
