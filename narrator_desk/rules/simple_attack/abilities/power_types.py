"""Spells and maneuvers, the game's and the narrator's: whom they reach, and their rules."""

from narrator_desk.model.documents import Value
from narrator_desk.model.rule_language.formulas import Amount
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Attack, Period, Rule, Runs, Step, steps_on
from narrator_desk.rules.simple_attack.enums import Aim, Discipline, School

ELEMENT = "[Element]"
"""Stands in a name for the element that it is learned in."""


class Power(Value, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    text: str = ""
    runs: Runs = Runs.ALL
    aim: Aim = Aim.SELF
    rules: tuple[Rule, ...] = ()
    mental: bool = False
    element: str = ""
    range: Amount = 0
    area: Amount = 0
    """Like `range`, the circle at which to look it up, or 0."""
    targets: Amount = 0
    """The most that it takes. With 0, extra attacks may be spread over several."""
    touch: bool = False
    travel: bool = False
    """Whether it is magic that moves someone, which can be denied."""
    helpless: bool = False
    """Whether it is only for a target who cannot act."""

    @property
    def steps(self) -> list[Step]:
        """Of its use, however deep."""
        return steps_on(self.rules, Moment.USED)

    @property
    def is_attack(self) -> bool:
        """Whether its use is an attack roll, whatever else happens."""
        used = (rule for rule in self.rules if rule.on is Moment.USED)
        return any(isinstance(s, Attack) and not (s.when or s.to) for r in used for s in r.do)


class Spell(Power, frozen=True, kw_only=True):
    school: School = School.HARM
    ritual: bool = False
    lowest: int = 1
    highest: int = 5


class Maneuver(Power, frozen=True, kw_only=True):
    discipline: Discipline = Discipline.TRICK
    tier: int = 1
    uses: Amount = 0
    """With 0 it has no limit."""
    per: Period = Period.DAY
    waiver: str = ""
    """What lets it be done without spending a use."""
    hp: int = 0
    """Its cost. With `hp_spent` in a formula, the user chooses how much."""
    rounds: int = 1
    hours: Amount = 0
    skill: bool = False
    """Whether it rides on a skill roll."""
    choice: str = ""
    """What is named when it is learned, such as a terrain."""
    brews: tuple[School, ...] = ()
    """The schools of the one-use magic that it prepares."""
    brews_ritual: bool = False
