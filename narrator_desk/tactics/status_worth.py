"""What a condition, or any rules that were granted, is worth to its bearer. Read from its rules."""

from collections.abc import Iterable
from typing import NamedTuple

from narrator_desk.model.documents import Documents
from narrator_desk.model.effects import Expiry, Status, Until
from narrator_desk.model.figures import Operation
from narrator_desk.model.rule_language import formulas
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import CLOCK, Moment
from narrator_desk.rules.registry import system_of

HORIZON = 2.5
"""The rounds that anything is counted on to last."""

_SOMETIMES = 0.5
"""How often a rule with a `when`, or one that waits for its moment, is taken to act."""
_UNREAD = 0.05
"""The share of a turn that a step counts for when nothing more can be told of it."""
_SETTINGS = {Operation.SET: -3, Operation.HALVE: -1.5}
"""In points, for a figure that is set to nothing, or halved."""
_ROUNDS = {Expiry.STACK_PER_ACTION: 1, Expiry.END_OF_ROUND: 1, Expiry.NEXT_ROUND: 1.5}


class StatusWorth(NamedTuple):
    """Over all the time that it lasts. Both are below 0 for one that does harm."""

    turns: float = 0
    """Of its bearer's own."""
    health: float = 0


def worth_of(documents: Documents, status: Status) -> StatusWorth:
    system = system_of(documents)
    condition = system.conditions.find(documents, status)
    rules = (*(condition.rules if condition else ()), *status.rules)
    nature = system.conditions.nature(documents, status)
    sign = {r.Nature.HELPFUL: 1, r.Nature.HARMFUL: -1, None: 0}[nature]
    numbers = {"stacks": status.stacks, **status.numbers}

    def likely(amount: formulas.Amount) -> int:
        return formulas.likely(amount, lambda name: numbers.get(name, 1))

    share, health = system.tactics.condition_worths.get(status.condition or "", 0), 0.0
    for rule in rules:
        often = _SOMETIMES if rule.when or rule.on not in (Moment.ALWAYS, *CLOCK) else 1
        for step in r.walk(rule.do):
            own = (step.to or rule.to) in ("", "self")
            if isinstance(step, r.Modify):
                points: float = likely(step.amount)
                if step.operation is not Operation.ADD:
                    unset = step.operation is Operation.HALVE or not points
                    points = _SETTINGS.get(step.operation, 0) if unset else 1
                share += often * points * system.tactics.figure_worths.get(step.figure, 0)
            elif isinstance(step, r.DealDamage):
                health += often * likely(step.amount) * (-1 if own else 1)
            elif isinstance(step, r.Heal):
                health += often * likely(step.amount) * (1 if own or sign > 0 else -1)
            elif isinstance(step, r.Change | r.Cancel | r.Adjust | r.Reroll | r.Attack):
                share += often * sign * 4 * _UNREAD
            elif not isinstance(step, r.End | r.Remind | r.Renew):
                share += often * sign * _UNREAD
    rounds = _rounds(status, rules, condition.expiry if condition else Expiry.NEVER)
    return StatusWorth(max(min(share, 1), -1) * rounds, health * rounds)


def _rounds(status: Status, rules: Iterable[r.Rule], expiry: Expiry) -> float:
    """One who is in a zone can walk out of it."""
    rounds = 1 if status.zone else _ROUNDS.get(expiry, HORIZON)
    if timer := status.timer:
        rounds = min(
            rounds, timer.count * (_SOMETIMES if timer.until is Until.THIS_TURN_ENDS else 1)
        )
    for rule in rules:
        for step in (each for each in rule.do if isinstance(each, r.End) and not each.condition):
            stacks = status.stacks if step.stacks else 1
            rounds = min(rounds, stacks * (1 if rule.on in CLOCK else 1.5))
    return rounds
