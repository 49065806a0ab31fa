"""What a status will deal in the rounds ahead, for the odds of the attack that gives it."""

from msgspec import Struct

from narrator_desk.dice.notation import parse
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Status
from narrator_desk.model.figures import Term
from narrator_desk.model.questions import Answers
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import CLOCK, Moment
from narrator_desk.rules import statuses
from narrator_desk.rules.downtime_interface import TIME_UNITS
from narrator_desk.rules.engine import when
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.engine.rule_index import status_source
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.simple_attack import outcomes
from narrator_desk.rules.simple_attack.conditions import CONDITIONS
from narrator_desk.rules.simple_attack.documents import Combatant
from narrator_desk.rules.simple_attack.fight import waiting_dice

_IN_A_ROUND = Moment.ROUND_STARTS, Moment.TURN_STARTS, Moment.TURN_ENDS, Moment.ROUND_ENDS


class _Rolls(Struct, frozen=True):
    """Dice, each with the ward that comes off them."""

    each: tuple[tuple[str, int], ...]

    def roll(self, ask: Answers) -> Term:
        left = (ask.roll("faces", "", parse(dice)).total - ward for dice, ward in self.each)
        return Term("rounds", "rounds", sum(max(amount, 0) for amount in left))

    def parts(self) -> list["_Rolls"]:
        return [_Rolls((one,)) for one in self.each]


def of_status(draft: Draft, id: Id, given: Status) -> int:
    """In its first minute."""
    bearer, condition = draft.get(id, Combatant), CONDITIONS.find(draft, given)
    minute, status, rolls = TIME_UNITS["minute"], bearer.status(given.key), []
    clocked = [rule for rule in status_source(condition, given).rules if rule.on in CLOCK]
    for _ in range(min(given.timer.count, minute) if given.timer else minute):
        for rule in sorted(clocked, key=lambda rule: _IN_A_ROUND.index(rule.on)):
            for step in rule.do:
                if not status or rule.to or rule.may or step.to:
                    continue
                scope = Scope(
                    draft, id, status_source(condition, status), rule.on, Happening(id, id)
                )
                if not when.holds(scope, rule.when + step.when):
                    continue
                if isinstance(step, r.End) and not step.condition:
                    status = statuses.reduced(status, scope.value(step.stacks) or status.stacks)
                elif isinstance(step, r.DealDamage):
                    rolls += _roll(scope, bearer, step)
    return draft.ask.best([_Rolls(tuple(rolls))])[0].amount if rolls else 0


def _roll(scope: Scope, bearer: Combatant, step: r.DealDamage) -> list[tuple[str, int]]:
    type, dice = step.type or scope.source.type, waiting_dice.dice_of(scope, step.amount)
    if not dice or type in bearer.healed_by:
        return []
    ward = outcomes.ward_against(scope.draft, bearer, type)
    return [(dice, ward.amount if ward else 0)]
