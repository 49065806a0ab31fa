"""The short phrases in a rule: whom it means, what must hold, and how long something lasts.

Each is stored as text, and is a struct to the engine and the form, which `str` turns back.
"""

import re
from functools import lru_cache

from msgspec import Struct

from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.rule_language import formulas
from narrator_desk.model.rule_language.formulas import Amount
from narrator_desk.refusal import Refusal


class Who(Labelled):
    """Allies and enemies are those of the rule's owner."""

    SELF = "self", "me"
    TARGET = "target", "the target"
    """Who undergoes what is happening. For a figure, whoever it is used against."""
    SOURCE = "source", "the source"
    """Who does it."""
    GIVER = "giver", "whoever gave this"
    RECIPIENT = "recipient", "whoever it befalls"
    """For an aura, whoever is in it."""
    BONDED = "bonded", "my chosen ally"
    HEALTHIEST = "healthiest", "whichever of us has the most Health"
    COMPANIONS = "companions", "my companions"
    SELF_AND_ALLIES = "self and allies", "me and my allies"
    ALLIES = "allies", "my allies"
    ENEMIES = "enemies", "my enemies"
    BEHIND = "enemies behind", "my enemies in line behind the target"
    BYSTANDERS = "bystanders", "all but the target"
    OTHERS = "others", "all others"
    EVERYONE = "everyone", "everyone"


ONE_CREATURE = (
    Who.SELF,
    Who.TARGET,
    Who.SOURCE,
    Who.GIVER,
    Who.RECIPIENT,
    Who.BONDED,
    Who.HEALTHIEST,
)
_ONE = "|".join(ONE_CREATURE)
_GROUP = re.compile(
    rf"(?:(?P<count>\d+) )?(?P<who>{'|'.join(Who)})"
    rf"(?: within (?P<within>.+?)(?: of (?P<around>{_ONE}))?)?"
)
_CLAUSE = re.compile(
    rf"(?P<not>not )?(?:(?P<who>{_ONE}) )?(?P<test>[a-z' ]+?)(?:: (?P<argument>.+))?", re.DOTALL
)
_COMPARISON = re.compile(r"[^:]*[<>=][^:]*")


class Group(Struct, frozen=True):
    """Such as `source`, `enemies within 1 of target`, or `2 allies within 3`, who are chosen."""

    who: Who
    within: Amount | None = None
    around: Who = Who.SELF
    count: int = 0

    def __str__(self) -> str:
        text = f"{self.count} {self.who.value}" if self.count else self.who.value
        if self.within is not None:
            text += f" within {self.within}"
            text += "" if self.around is Who.SELF else f" of {self.around.value}"
        return text


COMPARE, ASK = "compare", "ask"


class Clause(Struct, frozen=True):
    """Such as `melee`, `not target has: prone`, `ask: From behind` or `guard >= 2`."""

    test: str
    argument: str = ""
    who: Who = Who.SELF
    negated: bool = False

    def __str__(self) -> str:
        if self.test == COMPARE and not self.negated:
            return self.argument
        words = ["not"] if self.negated else []
        words += [self.test] if self.who is Who.SELF else [self.who.value, self.test]
        return " ".join(words) + (f": {self.argument}" if self.argument else "")


class Ending(Labelled):
    """The ends of a duration that are not a count of rounds."""

    THIS_TURN = "this turn", "until this turn ends"
    MY_TURN = "my next turn", "until my next turn"
    MY_TURN_ENDS = "end of my next turn", "until my next turn ends"
    THEIR_TURN = "their next turn", "until their next turn"
    THEIR_TURN_ENDS = "end of their next turn", "until their next turn ends"
    GIVERS_TURN = "giver's next turn", "until the next turn of whoever gave this"
    THEIR_OWN_TURN = "their turn", "until their turn ends"
    """This one if it is theirs, and else their next."""
    FIGHT = "fight", "until the fight ends"
    REST = "rest", "until a rest"
    SLEEP = "sleep", "until sleep"
    MORNING = "morning", "until morning"


class TimeUnit(Labelled):
    ROUND = "round", "round"
    MINUTE = "minute", "minute"
    HOUR = "hour", "hour"
    DAY = "day", "day"


class Span(Struct, frozen=True):
    """Such as `1d6 minutes`."""

    count: Amount
    unit: TimeUnit

    def __str__(self) -> str:
        return f"{self.count} {self.unit.value}" + ("" if self.count == 1 else "s")


_SPAN = re.compile(rf"(.+) ({'|'.join(TimeUnit)})s?")


@lru_cache(maxsize=1024)
def group(text: str) -> Group:
    if not (found := _GROUP.fullmatch(text)):
        raise Refusal(f"A rule cannot tell whom “{text}” means.")
    within = formulas.read(found["within"]) if found["within"] else None
    around = Who(found["around"] or Who.SELF)
    return Group(Who(found["who"]), within, around, int(found["count"] or 0))


@lru_cache(maxsize=4096)
def clauses(text: str) -> tuple[Clause, ...]:
    """The alternatives that `or` parts. A question runs to the end, whatever words it has."""
    first, _, rest = text.partition(" or ")
    if _clause(first).test == ASK:
        return (_clause(text),)
    return (_clause(first), *clauses(rest)) if rest else (_clause(first),)


@lru_cache(maxsize=1024)
def duration(text: str) -> Ending | Span | None:
    if not text:
        return None
    if text in tuple(Ending):
        return Ending(text)
    if not (found := _SPAN.fullmatch(text)):
        raise Refusal(f"“{text}” is not a duration. Write one such as 1d6 rounds or 2 hours.")
    return Span(formulas.read(found[1]), TimeUnit(found[2]))


def _clause(text: str) -> Clause:
    if _COMPARISON.fullmatch(text):
        return Clause(COMPARE, text)
    if not (found := _CLAUSE.fullmatch(text)):
        raise Refusal(f"A rule cannot tell what “{text}” asks for.")
    who = Who(found["who"] or Who.SELF)
    return Clause(found["test"], found["argument"] or "", who, bool(found["not"]))
