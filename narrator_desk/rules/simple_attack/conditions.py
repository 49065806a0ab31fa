"""The game's conditions, from `resources/conditions/`, and those that its core rules name."""

from narrator_desk.model.effects import Condition
from narrator_desk.model.rule_language.moments import CLOCK, Moment
from narrator_desk.model.rule_language.rules import DealDamage, Heal, Modify, steps_on
from narrator_desk.rules.simple_attack.enums import Stat
from narrator_desk.rules.statuses import Conditions

PENALTY, KNOCKED_OUT, PRONE, SEALED = "penalty", "knocked out", "prone", "sealed"
GRAPPLED, GRAPPLING, CONTROLLED = "grappled", "grappling", "controlled"

CONDITIONS = Conditions.shipped("simple-attack")


def changes(condition: Condition, stat: Stat) -> bool:
    lasting = steps_on(condition.rules, Moment.ALWAYS)
    return any(isinstance(step, Modify) and step.figure == stat for step in lasting)


def by_the_round(condition: Condition) -> list[DealDamage | Heal]:
    return [s for s in steps_on(condition.rules, *CLOCK) if isinstance(s, DealDamage | Heal)]
