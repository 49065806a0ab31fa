"""The one vocabulary in which spells and maneuvers are written, the game's and the narrator's.

Amounts and durations are formulas in the rulebook's own notation: see `formulas`.
"""

from narrator_desk.model.documents import Id, Value
from narrator_desk.rules.simple_attack.enums import Aim, Discipline, Period, School, Verb, When

ELEMENT, WEAPON = "[Element]", "[weapon]"


_DAMAGING = Verb.DAMAGE, Verb.HALF_DAMAGE, Verb.SLAY


class Step(Value, frozen=True):
    """One thing that a power does to each of its targets."""

    does: Verb
    amount: str = "1"
    condition: Id = ""
    lasts: str = ""
    """Empty for a condition that stays until it is ended."""
    when: When = When.HIT
    needs: str = ""
    """The penalty that the target must be at."""
    on_user: bool = False
    says: str = ""


class Power(Value, frozen=True, kw_only=True):
    """One with no steps is purely narrative."""

    name: str
    text: str = ""
    aim: Aim = Aim.SELF
    steps: tuple[Step, ...] = ()
    mental: bool = False
    element: str = ""
    range: str = ""
    area: str = ""
    """Like `range`, a formula for the circle at which to look it up."""
    targets: str = ""
    """The most that it takes. An attack that may be spread over several leaves it empty."""
    explodes: bool = False
    touch: bool = False
    travel: bool = False
    """Whether it is the movement magic that Deny Escape stops."""

    @property
    def harms(self) -> bool:
        """An area counts unless it heals: the others on the lists hurt or hinder."""
        does = {step.does for step in self.steps if not step.on_user}
        spreads = self.aim in (Aim.AREA, Aim.EITHER) and Verb.HEAL not in does
        return spreads or self.aim in (Aim.ROLL, Aim.STRIKE) or not does.isdisjoint(_DAMAGING)


class Spell(Power, frozen=True, kw_only=True):
    school: School = School.HARM
    ritual: bool = False
    lowest: int = 1
    highest: int = 5


class Maneuver(Power, frozen=True, kw_only=True):
    discipline: Discipline = Discipline.TRICK
    tier: int = 1
    uses: str = ""
    """Empty for one without a limit."""
    per: Period = Period.DAY
    waiver: str = ""
    """What lets it be done without spending a use."""
    hp: int = 0
    """Its cost. With `[hp]` in a formula, the user chooses how much."""
    rounds: int = 1
    hours: str = ""
    skill: bool = False
    """Whether it rides on a skill roll."""
    brews: tuple[School, ...] = ()
    """The schools of the one-use magic that it prepares."""
    brews_ritual: bool = False
