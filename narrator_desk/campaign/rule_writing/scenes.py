"""The things that can be staged in the arena to bring a rule's moment about."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from narrator_desk.campaign.rule_writing.arena import ALLY, DUMMY, ENEMY, Arena
from narrator_desk.campaign.rule_writing.place import FALLS
from narrator_desk.model.calendar import HOUR
from narrator_desk.model.clock import NIGHT, Activity
from narrator_desk.model.documents import Id
from narrator_desk.model.effects import (
    ChangeCounter,
    Condition,
    Damage,
    Expiry,
    GiveCondition,
    Healing,
    Outcome,
)
from narrator_desk.model.rule_language import moments, phrases
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import Who
from narrator_desk.rules.engine.when import HARMFUL
from narrator_desk.rules.system import ActionVerb

_BLOW = 6
_TELLING = (
    *(Moment.HITS, Moment.IS_HIT, Moment.TAKES_DAMAGE, Moment.GAINS_CONDITION, Moment.IS_HEALED),
    *(Moment.FAILS, Moment.CASTS, Moment.HEALS, Moment.ROUND_ENDS, Moment.FIGHT_STARTS),
    *(Moment.MOVES, Moment.DASHES, Moment.RESTS, Moment.SLEEPS),
)
"""Those at which a rule that always holds may show, if it changes none of the figures on view."""
_BY_ACTIONS = (
    (moments.ATTACK, (ActionVerb.ATTACK, ActionVerb.CAST)),
    (moments.CASTING, (ActionVerb.CAST,)),
    (moments.MOTION | {Moment.WOULD_SPEND_USE}, (ActionVerb.USE,)),
)
_SHOWN_AT: dict[type, Moment] = {r.Resist: Moment.TAKES_DAMAGE, r.Prevent: Moment.GAINS_CONDITION}


class Scene(Struct, frozen=True):
    title: str
    play: Callable[[Arena], object]
    fighting: bool = True
    """Whether the fight has begun by then."""
    rolled: bool = False
    """Whether it turns on the dice."""


HAVING_IT = Scene(f"{DUMMY} has it", lambda _: None)


def scenes(arena: Arena, rule: r.Rule) -> Iterator[list[Scene]]:
    """Those of one moment at a time, the likeliest to show it first."""
    if rule.on is not Moment.ALWAYS:
        yield list(scenes_at(arena, rule, rule.on, _stand_in(rule.who)))
        return
    yield [HAVING_IT]
    feeler = _stand_in(next((step.to for step in rule.do if step.to), rule.to))
    first = [_SHOWN_AT.get(type(step)) for step in rule.do]
    raised = (each for each in _TELLING if each in arena.system.language.moments)
    for moment in sorted(raised, key=lambda each: each not in first):
        yield list(scenes_at(arena, rule, moment, feeler))


def scenes_at(
    arena: Arena, rule: r.Rule, moment: Moment, who: Id, other: Id | None = None
) -> Iterator[Scene]:
    """In which it is `who` that the moment comes to."""
    friend = ALLY if moment in moments.HEALING | moments.COUNTER else ENEMY
    other = other or (friend if who == DUMMY else DUMMY if who == ENEMY else friend)
    other = DUMMY if who == other == ALLY else other
    source, target = (other, who) if moment in moments.PASSIVE else (who, other)
    if moment is Moment.USED:
        for id in (ALLY, ENEMY) if _is_kind(rule) else (ENEMY, ALLY):
            yield Scene(f"{DUMMY} uses it on {id}", partial(Arena.use, target=id), rolled=True)
    elif moment in moments.DAMAGE:
        yield from _blows(arena, rule, source, target, moment in FALLS)
    elif moment in moments.HEALING | moments.CONDITION | moments.COUNTER:
        outcome = _gift(arena, rule, moment)
        give = partial(Arena.apply, id=target, outcome=outcome, source=source)
        yield Scene(f"{source} gives {target} {outcome}", give)
        yield from _actions(arena, source, target, ActionVerb.CAST)
    elif moment in moments.ROLL:
        yield Scene(f"{who} makes a check", partial(Arena.check, id=who), rolled=True)
        yield from _actions(arena, source, target, ActionVerb.ATTACK, ActionVerb.CAST)
    elif verbs := next((verbs for at, verbs in _BY_ACTIONS if moment in at), None):
        yield from _actions(arena, source, target, *verbs)
    else:
        yield _one_sided(arena, moment, who)


def prepare(arena: Arena, rule: r.Rule) -> None:
    """See that there is something for it to take away or to give back."""
    if rule.on is Moment.SPENDS_COUNTER:
        gain = _gift(arena, rule, Moment.GAINS_COUNTER)
        for id in DUMMY, ALLY, ENEMY:
            arena.apply(id, gain, None)
    for step in r.walk(rule.do):
        for id in DUMMY, ALLY, ENEMY:
            if isinstance(step, r.End) and step.condition:
                arena.apply(id, _condition(arena, step.condition, lasting=True), None)
            elif isinstance(step, r.Adjust) and str(step.amount).startswith("-"):
                arena.apply(id, ChangeCounter(step.counter, 2), None)
            elif isinstance(step, r.Adjust):
                arena.apply(id, ChangeCounter(step.counter, -2), None)


def _is_kind(rule: r.Rule) -> bool:
    return all(isinstance(step, r.Heal | r.Grant | r.End | r.Adjust) for step in rule.do)


def _stand_in(group: str) -> Id:
    who = phrases.group(group or Who.SELF.value).who
    return {Who.ALLIES: ALLY, Who.ENEMIES: ENEMY, Who.OTHERS: ENEMY, Who.GIVER: ENEMY}.get(
        who, DUMMY
    )


def _actions(arena: Arena, actor: Id, target: Id, *verbs: ActionVerb) -> Iterator[Scene]:
    """Those made with the entry itself come first."""
    offered = [each for verb in verbs for each in arena.actions(actor, target) if each.verb is verb]
    for action in sorted(offered, key=lambda each: (each.title or each.name) != arena.entry.name):
        name = action.title or action.name
        does = f"{'casts' if action.verb is ActionVerb.CAST else 'uses'} {name} on {target}"
        does = f"attacks {target} with {name}" if action.verb is ActionVerb.ATTACK else does
        play = partial(Arena.act, actor=actor, key=action.key, target=target)
        yield Scene(f"{actor} {does}", play, rolled=True)


def _blows(arena: Arena, rule: r.Rule, source: Id, target: Id, fatal: bool) -> Iterator[Scene]:
    def felling(play: Callable[[Arena], object], arena: Arena) -> None:
        arena.leave_with(target, 1)
        play(arena)

    resisted = (step.type for step in rule.do if isinstance(step, r.Resist))
    damage = Damage(_BLOW, next(resisted, _asked_for(rule, "damage type")))
    plain = partial(Arena.apply, id=target, outcome=damage, source=source)
    attacks = _actions(arena, source, target, ActionVerb.ATTACK, ActionVerb.CAST)
    for scene in (Scene(f"{source} deals {target} {damage}", plain), *attacks):
        yield (
            Scene(scene.title, partial(felling, scene.play), rolled=scene.rolled)
            if fatal
            else scene
        )


def _gift(arena: Arena, rule: r.Rule, moment: Moment) -> Outcome:
    if moment in moments.HEALING:
        return Healing(_BLOW - 2)
    if moment in moments.CONDITION:
        prevented = (step.condition for step in rule.do if isinstance(step, r.Prevent))
        return _condition(arena, next(prevented, _asked_for(rule, "condition")))
    counter = _asked_for(rule, "counter") or arena.system.counters[0].value
    return ChangeCounter(counter, -1 if moment is Moment.SPENDS_COUNTER else 2)


def _one_sided(arena: Arena, moment: Moment, who: Id) -> Scene:
    rest = partial(Arena.rest, activity=Activity.REST, seconds=HOUR)
    sleep = partial(Arena.rest, activity=Activity.SLEEP, seconds=NIGHT)
    others = {
        Moment.FIGHT_STARTS: Scene("A fight starts", Arena.start_fight, fighting=False),
        Moment.FIGHT_ENDS: Scene("The fight ends", Arena.end_fight),
        Moment.RESTS: Scene("Everyone rests for an hour", rest, fighting=False),
        Moment.SLEEPS: Scene("Everyone sleeps", sleep, fighting=False),
        Moment.MOVES: Scene(f"{who} moves", partial(Arena.walk, id=who)),
        Moment.ENTERS_ZONE: Scene(
            f"{who} walks into a zone", partial(Arena.walk, id=who, into_a_zone=True)
        ),
    }
    return others.get(moment) or Scene(
        f"A {arena.system.round_word.lower()} passes", Arena.play_round
    )


def _asked_for(rule: r.Rule, test: str) -> str:
    when = (*rule.when, *(text for step in rule.do for text in step.when))
    clauses = (clause for text in when for clause in phrases.clauses(text))
    return next((each.argument for each in clauses if each.test == test and not each.negated), "")


def _condition(arena: Arena, id: str, lasting: bool = False) -> GiveCondition:
    """With none in mind, a harmful one that does little, and stacks or else is `lasting`."""
    known = [e for e in arena.system.conditions.all(arena.documents) if e.name != arena.entry.name]
    harmful = sorted((e for e in known if not e.helpful), key=partial(_severity, lasting))
    found = harmful if id in ("", HARMFUL) else [each for each in known if each.id == id]
    if not found:
        return GiveCondition(id or "Marked")
    return GiveCondition(found[0].name, found[0].id, 3 if found[0].stacking else 1)


def _severity(lasting: bool, condition: Condition) -> tuple[bool, bool, int]:
    steps = r.steps_on(condition.rules, *Moment)
    fades = condition.expiry is not Expiry.NEVER or any(isinstance(e, r.End) for e in steps)
    return lasting and fades, not (condition.stacking and steps), len(steps)
