"""Raising a moment: the rules that must act do, and those that may are offered.

Rules that set each other off always end. None acts again as a result of its own doing, and
one happening sets off only so many.
"""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.limits import RULE_CHAIN, RULES_SET_OFF
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import AbilityUsed, Draft
from narrator_desk.model.questions import Reaction
from narrator_desk.model.rule_language import moments, phrases
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import End, RegainUse, Rule
from narrator_desk.rules.engine import steps, when
from narrator_desk.rules.engine.company import company, is_too_far
from narrator_desk.rules.engine.interface import Happening, Price, RuleSource, Use
from narrator_desk.rules.engine.rule_index import Trigger, index_of, wielded
from narrator_desk.rules.engine.scope import Scope

_FOR_NOTHING: nullcontext[Mapping[str, int]] = nullcontext({})


class Due(Struct, frozen=True):
    """A rule that is waiting for this moment. Its `when` has yet to be tested."""

    owner: Id
    subject: Id
    trigger: Trigger


def fire(draft: Draft, happening: Happening, *raised: Moment) -> Happening:
    if waiting := due(draft, happening, *raised):
        run(draft, happening, waiting)
    return happening


def fire_for(draft: Draft, id: Id, moment: Moment) -> None:
    """A moment that concerns one creature alone, such as the start of its turn."""
    fire(draft, Happening(id, id), moment)


def run_out(draft: Draft, id: Id, key: str) -> None:
    """For the one status whose time is up."""
    waiting = due(draft, happening := Happening(id, id), Moment.RUNS_OUT)
    own = (e for e in waiting if (status := e.trigger.source.status) and status.key == key)
    run(draft, happening, [each for each in own if each.owner == id])


def unplayed_round(draft: Draft, id: Id) -> None:
    """A round that passes outside any fight, in which only the creature's statuses act."""
    for moment in Moment.ROUND_STARTS, Moment.TURN_STARTS, Moment.TURN_ENDS, Moment.ROUND_ENDS:
        waiting = due(draft, happening := Happening(id, id), moment)
        run(draft, happening, [e for e in waiting if e.owner == id and e.trigger.source.status])


def due(draft: Draft, happening: Happening, *raised: Moment) -> list[Due]:
    """Take these before an attack's damage, so that what it grants waits for the next attack."""
    found: list[Due] = []
    watches = company(draft).watches
    for moment in raised:
        id = happening.target if moment in moments.PASSIVE else happening.source
        if not (subject := draft.find(id, Creature)):
            continue
        own = index_of(draft, subject).triggers.get(moment, [])
        if happening.using and id == happening.source:
            own = own + wielded(draft, subject, happening).triggers.get(moment, [])
        if own:
            found += [Due(subject.id, subject.id, each) for each in own]
        if moment in watches:
            found += [
                Due(owner, subject.id, each)
                for owner, each in watches[moment]
                if not is_too_far(draft, owner, subject.id, _watched(draft, owner, each))
            ]
    return found


def run(draft: Draft, happening: Happening, waiting: Sequence[Due]) -> None:
    """What must happen comes first, so that an offer is made on what is left."""
    if not draft.causes:
        draft.rules_set_off = 0
    for each in sorted(waiting, key=lambda each: each.trigger.rule.may):
        cause = each.owner, each.trigger.key
        if happening.cancelled or cause in draft.causes:
            continue
        if not (scope := _scope(draft, happening, each)):
            continue
        if len(draft.causes) >= RULE_CHAIN or draft.rules_set_off >= RULES_SET_OFF:
            draft.flag(f"Rules kept setting each other off, and were stopped at {scope.name}.")
            return
        draft.causes.append(cause)
        try:
            _act(scope, each.trigger)
        finally:
            draft.causes.pop()


def use(draft: Draft, owner: Id, source: RuleSource, how: Use) -> None:
    """Play the rules of an entry that is used on purpose, once the game has taken its price."""
    draft.uses.append(AbilityUsed(owner, source.name, how.targets, how.area))
    happening = Happening(owner, next(iter(how.targets), None), source.facts, using=(source,))
    scope = Scope(draft, owner, source, Moment.USED, happening, how.targets, how.targets, how)
    for rule in source.rules:
        if rule.on is Moment.USED and when.holds(scope, rule.when):
            _play(scope, rule)


def _scope(draft: Draft, happening: Happening, waiting: Due) -> Scope | None:
    """Nothing, if the rule does not act after all."""
    source, rule, owner = waiting.trigger.source, waiting.trigger.rule, waiting.owner
    creature = draft.find(owner, Creature)
    if not creature or waiting.trigger.key in creature.fired:
        return None
    if rule.on in moments.REROLLABLE and (owner, source.key) in happening.rerolled_by:
        return None
    if source.status:
        if not (status := creature.status(source.status.key)):
            return None
        source = source if status is source.status else replace(source, status=status)
    targets = (happening.target or waiting.subject,)
    scope = Scope(draft, owner, source, rule.on, happening, targets, (owner,), fire=fire)
    if rule.who and not scope.includes(_watched(draft, owner, waiting.trigger), waiting.subject):
        return None
    language, undergone = scope.language, _is_undergone(source, owner)
    last_blow = rule.on is Moment.TAKES_DAMAGE and undergone and not rule.may
    falling = (last_blow or rule.on is Moment.DROPS) and owner == waiting.subject
    if not falling and not all(isinstance(step, End) for step in rule.do):
        needs_to_act = rule.may or (rule.who and not undergone)
        if (
            not language.can_act(draft, creature)
            if needs_to_act
            else language.is_out(draft, creature)
        ):
            return None
    price = _price(source, rule)
    if price and not price.can_pay(draft, owner):
        return None
    if when.holds(scope, rule.when):
        return scope
    others = (replace(scope, targets=(id,)) for id in happening.other_targets)
    return next((each for each in others if when.holds(each, rule.when)), None)


def _watched(draft: Draft, owner: Id, trigger: Trigger) -> phrases.Group:
    group, price = phrases.group(trigger.rule.who), trigger.source.price
    if price and isinstance(group.within, int) and (further := price.further(draft, owner)):
        return replace(group, within=group.within + further)
    return group


def _is_undergone(source: RuleSource, bearer: Id) -> bool:
    """A zone, or what another has laid on its bearer, acts even if the bearer cannot."""
    status = source.status
    return bool(status and (status.zone or status.source not in (None, bearer)))


def _act(scope: Scope, trigger: Trigger) -> None:
    draft, rule = scope.draft, trigger.rule
    price, owner = _price(scope.source, rule), scope.draft.get(scope.owner, Creature)
    if rule.may:
        cost = price.text(draft, owner.id) if price else ""
        effect = steps.in_brief(scope, rule.do)
        offer = Reaction(owner.id, owner.name, scope.name, cost, effect)
        if not draft.ask.reaction(f"react {owner.id} {trigger.key}", offer):
            return
        draft.narrate(owner, f"reacts with {scope.name}")
    draft.rules_set_off += 1
    if rule.once:
        draft.put(replace(owner, fired={**owner.fired, trigger.key: rule.once}))
    with (
        draft.ask.within(f"{owner.id} {trigger.key}"),
        price.pay(draft, owner.id) if price else _FOR_NOTHING as paid,
    ):
        if paid:
            source = replace(scope.source, numbers={**scope.source.numbers, **paid})
            scope = replace(scope, source=source)
        if paid is None:
            return
        aimed_at, coming = scope.targets[0], _harm_on_its_way(scope)
        _play(scope, rule)
        if coming > _harm_on_its_way(scope):
            _tell_of(scope, Moment.PROTECTS, aimed_at)
        if rule.may and scope.happening and scope.happening.source not in (None, owner.id):
            _tell_of(scope, Moment.ANSWERS, scope.happening.source)


def _harm_on_its_way(scope: Scope) -> int:
    """To the one that it was aimed at. A drop counts as 1."""
    happening = scope.happening
    if not happening or happening.cancelled or happening.target not in scope.targets:
        return 0
    if scope.moment is Moment.WOULD_DROP:
        return int(not happening.amount)
    return scope.number("amount") if scope.moment in moments.DAMAGE_ON_ITS_WAY else 0


def _tell_of(scope: Scope, moment: Moment, other: Id | None) -> None:
    """Raise what a rule has just done, for its owner's other rules."""
    name = scope.happening.name if scope.happening else ""
    using = Happening(scope.owner, other, scope.source.facts, name=name, using=(scope.source,))
    fire(scope.draft, using, moment)


def _play(scope: Scope, rule: Rule) -> None:
    steps.play(steps.aimed(scope, rule.to), rule.do)


def _price(source: RuleSource, rule: Rule) -> Price | None:
    """An entry that is paid for when it is chosen pays nothing for what it does by itself."""
    if rule.free:
        return None
    if not source.price or rule.may:
        return source.price and source.price.for_rule(rule)
    chosen = any(each.may or each.on is Moment.USED for each in source.rules)
    steps = (step for each in source.rules for step in each.do if isinstance(step, RegainUse))
    counts_its_own = any(isinstance(step.amount, int) and step.amount < 0 for step in steps)
    return None if chosen or counts_its_own else source.price
