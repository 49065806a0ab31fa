"""The steps that give and end conditions and granted rules, and how long those last."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from narrator_desk.model import places
from narrator_desk.model.calendar import MINUTE
from narrator_desk.model.clock import clock_of
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id, numbered_names
from narrator_desk.model.effects import GiveCondition, Status, Timer, Until
from narrator_desk.model.encounters import running_fight
from narrator_desk.model.rule_language import phrases
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import CLOCK, Moment
from narrator_desk.model.rule_language.names import names_in
from narrator_desk.model.rule_language.phrases import Ending, Span, Who
from narrator_desk.rules import statuses
from narrator_desk.rules.downtime_interface import TIME_UNITS
from narrator_desk.rules.engine.company import side_of
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.engine.scope import SHARED_NAMES, Scope
from narrator_desk.rules.engine.when import HARMFUL, statuses_named
from narrator_desk.rules.registry import system_of

_ENDS_AT = {Ending.FIGHT: Moment.FIGHT_ENDS, Ending.REST: Moment.RESTS, Ending.SLEEP: Moment.SLEEPS}


def ends_at(lasts: str) -> Moment:
    """When what lasts so long is over."""
    return next((at for end, at in _ENDS_AT.items() if end.value == lasts), Moment.RUNS_OUT)


def condition_name(scope: Scope, step: r.Give) -> str:
    condition = system_of(scope.documents).conditions.find(
        scope.documents, Status("", step.condition)
    )
    return condition.name if condition else step.name or scope.name


def to_give(
    scope: Scope, step: r.Give | r.Grant, stacks: Iterable[tuple[Id, int]]
) -> Iterator[tuple[Id, GiveCondition]]:
    """A duration is rolled once for all."""
    if not (stacks := list(stacks)):
        return
    lasts = rolled(scope, step.lasts)
    ends = (r.on(_ENDS_AT[lasts], r.End()),) if lasts in _ENDS_AT else ()
    if isinstance(step, r.Give):
        name, type = condition_name(scope, step), step.type or scope.source.type
        given = GiveCondition(name, step.condition, type=type, rules=ends)
    else:
        worn = tuple(r.on(moment, r.End(stacks=1)) for moment in step.until)
        rules, numbers = step.rules + worn + ends, numbers_for(scope, step.rules)
        given = GiveCondition(
            step.name or scope.name, type=scope.source.type or scope.source.chosen, rules=rules
        )
        given = replace(given, numbers=numbers, most=scope.value(step.most), apart=step.apart)
        given = replace(given, origin="" if step.rules else scope.name, separate=step.separate)
        given = replace(given, tally=step.tally)
    is_a_mark = isinstance(step, r.Grant) and not step.rules
    given = replace(given, facts=() if is_a_mark else facts_of(scope))
    longer = scope.value(step.longer)
    for id, count in stacks:
        # What one grants to oneself goes on growing with one's level.
        numbers = {k: n for k, n in given.numbers.items() if (k, id) != ("level", scope.owner)}
        clock = _lengthened(timer(scope, lasts, id), longer)
        own = replace(given, stacks=count, timer=clock, numbers=numbers)
        yield id, replace(own, nature=_nature(scope, step, id))


def _nature(scope: Scope, step: r.Give | r.Grant, bearer: Id) -> r.Nature | None:
    """A tag with no rules is only a mark."""
    if not (isinstance(step, r.Grant) and step.rules) or step.tally:
        return None
    if step.nature:
        return step.nature
    if "curse" in scope.source.facts and bearer != scope.owner:
        return r.Nature.HARMFUL
    if side_of(scope.documents, scope.owner).opposes(side_of(scope.documents, bearer)):
        return r.Nature.HARMFUL
    return r.Nature.HELPFUL if "buff" in scope.source.facts else None


def facts_of(scope: Scope) -> tuple[str, ...]:
    """Those that a status which it leaves behind keeps."""
    return tuple(sorted(map(str.__str__, scope.source.facts)))


def _lengthened(timer: Timer | None, more: int) -> Timer | None:
    return replace(timer, count=timer.count + more) if timer and more > 0 else timer


def lasting(scope: Scope, lasts: str, bearer: Id, name: str, longer: int = 0) -> Status:
    """A tag that does nothing but run out, for something else to end with."""
    length = rolled(scope, lasts)
    ends = (r.on(_ENDS_AT[length], r.End()),) if length in _ENDS_AT else ()
    clock = _lengthened(timer(scope, length, bearer), longer)
    return Status(name, timer=clock, source=scope.owner, rules=ends)


def numbers_for(scope: Scope, rules: Iterable[r.Rule]) -> dict[str, int]:
    """What the plain names in rules that are left behind stand for now."""
    of_now = scope.language.names.keys() | scope.source.numbers.keys()
    return {
        name: scope.number(name) for name in sorted(names_in(rules) & of_now - SHARED_NAMES.keys())
    }


def rolled(scope: Scope, lasts: str) -> Ending | int | None:
    """A duration as an ending, or in rounds."""
    length = phrases.duration(lasts)
    if isinstance(length, Span):
        count = scope.value(length.count, f"{length.unit.label.title()}s of {scope.name}")
        return max(count, 1) * TIME_UNITS[length.unit]
    if length is Ending.MORNING:
        return max(clock_of(scope.documents).until_morning * TIME_UNITS["minute"] // MINUTE, 1)
    return length


def timer(scope: Scope, lasts: Ending | int | None, bearer: Id) -> Timer | None:
    match lasts:
        case int():
            return Timer(count=lasts)
        case Ending.THIS_TURN:
            fight = running_fight(scope.documents)
            return Timer(Until.THIS_TURN_ENDS, whose=fight.active if fight else scope.owner)
        case Ending.THEIR_OWN_TURN:
            acting = (fight := running_fight(scope.documents)) and fight.active == bearer
            return Timer(Until.THIS_TURN_ENDS if acting else Until.NEXT_TURN_ENDS, whose=bearer)
        case Ending.MY_TURN | Ending.THEIR_TURN:
            return Timer(
                Until.TURN_STARTS, whose=scope.owner if lasts is Ending.MY_TURN else bearer
            )
        case Ending.GIVERS_TURN:
            giver = scope.one(Who.GIVER)
            return Timer(Until.TURN_STARTS, whose=giver.id if giver else scope.owner)
        case Ending.MY_TURN_ENDS | Ending.THEIR_TURN_ENDS:
            whose = scope.owner if lasts is Ending.MY_TURN_ENDS else bearer
            return Timer(Until.NEXT_TURN_ENDS, whose=whose)
    return None


def renew(scope: Scope, step: r.Renew) -> None:
    rounds, own = scope.value(step.rounds), scope.source.status
    for id in scope.recipients:
        name = step.condition or (own.condition or own.name if own else scope.name)
        for status in statuses_named(scope, scope.draft.get(id, Creature), name):
            left = status.timer.count if status.timer and status.timer.until is Until.ROUNDS else 0
            statuses.put(scope.draft, id, replace(status, timer=Timer(count=max(rounds, left))))


def copy(scope: Scope, _: r.Copy) -> None:
    given = scope.happening.given if scope.happening else None
    for id in scope.recipients if given else ():
        assert given
        system_of(scope.draft).outcomes.apply(scope.draft, id, given, scope.owner, scope.name)


def transfer(scope: Scope, step: r.Transfer) -> None:
    """What is borne for standing in a zone stays with the zone."""
    draft, to = scope.draft, scope.recipients[0]
    happening = scope.happening
    off = happening.target if happening and step.off == Who.TARGET else scope.owner
    for status in statuses_named(scope, draft.get(off or to, Creature), HARMFUL):
        if off in (None, to) or status.zone or (step.mine and status.source != scope.owner):
            continue
        statuses.remove(draft, off or to, status.key)
        if (left := status.timer) is not None:
            left = replace(left, count=left.count + status.spent * step.mine)
            left = replace(left, whose=to) if left.whose == off else left
        given = GiveCondition(status.name, status.condition, status.stacks, left, status.type)
        given = replace(given, rules=status.rules, numbers=status.numbers, nature=status.nature)
        given = replace(given, facts=status.facts)
        system_of(draft).outcomes.apply(draft, to, given, scope.owner, scope.name)


def _is_kept(scope: Scope, own: Status) -> bool:
    """Whether a rule stops a condition from wearing off."""
    if kept := statuses.in_overtime(own):
        statuses.put(scope.draft, scope.owner, kept)
        return True
    losing = Happening(own.source, scope.owner, amount=own.stacks, condition=own.condition or "")
    return scope.raises(losing, Moment.WOULD_LOSE_CONDITION).cancelled


def end(scope: Scope, step: r.End, id: Id, stacks: int) -> None:
    """Stacks are taken from the statuses in turn, until there have been enough."""
    draft, own = scope.draft, scope.source.status
    if not step.condition and own:
        if own.condition and scope.moment in CLOCK and _is_kept(scope, own):
            return
        id, held = scope.owner, [own]
    else:
        held = statuses_named(scope, draft.get(id, Creature), step.condition or scope.name)
    if step.condition == HARMFUL and len(held) > 1 and not step.every:
        options = numbered_names((str(each), each.key) for each in held)
        chosen = draft.ask.choose(f"end {id}", f"{scope.name} ends", options)
        held = [each for each in held if each.key == chosen]
    meant = (each for each in held if each is own or each.name == step.condition)
    places.remove_zones(draft, [each.zone for each in meant if each.zone])  # So a trap is spent.
    for status in held:
        if not step.stacks or stacks > 0:
            statuses.remove(draft, id, status.key, stacks if step.stacks else None)
        stacks -= status.stacks
