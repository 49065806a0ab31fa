"""The moments that a rule can wait for, and what becomes of the rule when another is picked."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from narrator_desk.campaign.rule_writing.new_steps import a_while
from narrator_desk.campaign.rule_writing.offers import (
    Offers,
    Pick,
    capitalised,
    leading_to,
    submenu,
)
from narrator_desk.campaign.rule_writing.place import Place
from narrator_desk.model.rule_language import moments
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import Who
from narrator_desk.rules.engine.sentences.moment_words import IMPERSONAL, moment_clause
from narrator_desk.rules.engine.sentences.vocabulary import ME

UNPROMPTED = Moment.ALWAYS, Moment.USED
"""Those at which nothing is waited for."""
_GROUPS = {
    "Turns, fights and rests": {*moments.CLOCK, *IMPERSONAL, Moment.RESTS, Moment.SLEEPS},
    "Attacks": moments.ATTACK,
    "Damage": moments.DAMAGE,
    "Healing and conditions": moments.HEALING | moments.CONDITION,
    "Rolls": moments.ROLL,
    "Spells, uses and points": {*moments.CASTING, *moments.COUNTER, Moment.WOULD_SPEND_USE},
    "Moving": {*moments.MOTION, Moment.MOVES, Moment.ENTERS_ZONE},
}


def grouped_moments(offered: Collection[Moment], label: Callable[[Moment], str]) -> Offers:
    def listed(among: Collection[Moment]) -> Offers:
        return (Pick(capitalised(label(each)), each) for each in offered if each in among)

    yield from listed(UNPROMPTED)
    for name, group in _GROUPS.items():
        yield from submenu(name, listed(group))
    yield from listed(set(Moment).difference(UNPROMPTED, *_GROUPS.values()))


def for_moment(place: Place, rule: r.Rule) -> Offers:
    def label(moment: Moment) -> str:
        who = ME if moment is Moment.USED else place.words.group(rule.who, any_one=True)
        return (
            "Always"
            if moment is Moment.ALWAYS
            else f"When {moment_clause(place.words, moment, who)}"
        )

    return leading_to(lambda moment: _at(rule, moment), grouped_moments(place.moments(), label))


def _at(rule: r.Rule, moment: Moment) -> r.Rule:
    """What always held is granted for a while instead, and the other way about."""
    rule = _readdressed(rule, moment)
    moved = replace(rule, on=moment, who="" if moment in IMPERSONAL else rule.who)
    if moment in UNPROMPTED:
        moved = replace(moved, who="", may=False, once=None)
    if rule.on is Moment.ALWAYS and moment is not Moment.ALWAYS and rule.do:
        held = r.Rule(do=tuple(replace(step, to="") for step in rule.do))
        to = rule.do[0].to or ("self" if moment is Moment.USED and not rule.to else "")
        return replace(moved, do=(r.Grant((held,), lasts=a_while(moment), to=to),))
    match rule.do:
        case [r.Grant(rules=[r.Rule(on=Moment.ALWAYS) as held]) as grant] if moment is held.on:
            return replace(held, when=rule.when + held.when, to=grant.to or rule.to or held.to)
    return moved


def _readdressed(rule: r.Rule, moment: Moment) -> r.Rule:
    """What befell me still does, and what befell the other party does not turn on me."""
    if rule.who or Moment.ALWAYS in (rule.on, moment) or rule.on is moment:
        return rule
    other = {_other_party(rule.on): _other_party(moment)} if _has_two_sides(rule.on) else {}
    to = rule.to or (Who.TARGET if rule.on is Moment.USED else Who.SELF).value
    to, usual = other.get(to, to), Who.TARGET if moment is Moment.USED else Who.SELF
    steps = tuple(replace(step, to=other.get(step.to, step.to)) for step in rule.do)
    return replace(rule, to="" if to == usual else to, do=steps)


def _has_two_sides(moment: Moment) -> bool:
    return moment in moments.TWO_SIDED or moment is Moment.USED


def _other_party(moment: Moment) -> str:
    if not _has_two_sides(moment):
        return "1 enemies within 1"
    return (Who.SOURCE if moment in moments.PASSIVE else Who.TARGET).value
