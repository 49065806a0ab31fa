"""The things that can be staged in the arena to bring a rule's moment about."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from narrator_desk.campaign.rule_writing.arena import ALLY, DUMMY, ENEMY, Arena
from narrator_desk.model.calendar import HOUR
from narrator_desk.model.clock import NIGHT, Activity
from narrator_desk.model.documents import Id
from narrator_desk.model.effects import ChangeCounter, Damage, GiveCondition, Healing
from narrator_desk.model.rule_language import moments, phrases
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import Who
from narrator_desk.rules.engine.when import HARMFUL
from narrator_desk.rules.system import ActionVerb

_BLOW = 6
_FALLS = Moment.WOULD_DROP, Moment.DROPS, Moment.DEFEATS
_TELLING = (
    *(Moment.HITS, Moment.IS_HIT, Moment.TAKES_DAMAGE, Moment.GAINS_CONDITION, Moment.IS_HEALED),
    *(Moment.FAILS, Moment.CASTS, Moment.HEALS, Moment.ROUND_ENDS, Moment.FIGHT_STARTS),
    *(Moment.MOVES, Moment.RESTS, Moment.SLEEPS),
)
"""Those at which a rule that always holds may show, if it changes none of the figures on view."""
_SHOWN_AT: dict[type, Moment] = {r.Resist: Moment.TAKES_DAMAGE, r.Prevent: Moment.GAINS_CONDITION}


class Scene(Struct, frozen=True):
    title: str
    play: Callable[[Arena], object]
    fighting: bool = True
    """Whether the fight has begun by then."""
    rolled: bool = False
    """Whether it turns on the dice."""


def scenes(arena: Arena, rule: r.Rule) -> Iterator[list[Scene]]:
    """Those of one moment at a time, the likeliest to show it first."""
    if rule.on is not Moment.ALWAYS:
        yield list(scenes_at(arena, rule, rule.on, _stand_in(rule.who)))
        return
    yield [Scene(f"{DUMMY} has it", lambda _: None)]
    feeler = _stand_in(next((step.to for step in rule.do if step.to), rule.to))
    first = [_SHOWN_AT.get(type(step)) for step in rule.do]
    for moment in sorted(_TELLING, key=lambda each: each not in first):
        yield list(scenes_at(arena, rule, moment, feeler))


def scenes_at(arena: Arena, rule: r.Rule, moment: Moment, who: Id) -> Iterator[Scene]:
    """In which it is `who` that the moment comes to."""
    other = DUMMY if who == ENEMY else ENEMY
    source, target = (other, who) if moment in moments.PASSIVE else (who, other)
    if moment is Moment.USED:
        helps = all(not isinstance(step, r.DealDamage | r.Check) for step in r.walk(rule.do))
        for id in (ALLY, ENEMY) if helps and _is_kind(rule) else (ENEMY, ALLY):
            yield Scene(f"{DUMMY} uses it on {id}", partial(Arena.use, target=id), rolled=True)
    elif moment in moments.DAMAGE:
        yield from _blows(arena, rule, source, target, moment in _FALLS)
    elif moment in moments.ATTACK | moments.ROLL:
        if moment in moments.ROLL:
            yield Scene(f"{who} makes a check", partial(Arena.check, id=who), rolled=True)
        yield from _actions(arena, source, target, ActionVerb.ATTACK, ActionVerb.CAST)
    elif moment is Moment.CASTS:
        yield from _actions(arena, source, target, ActionVerb.CAST)
    elif moment in moments.HEALING | moments.CONDITION:
        yield from _gifts(arena, rule, moment, who)
    else:
        yield _one_sided(arena, moment, who)


def prepare(arena: Arena, rule: r.Rule) -> None:
    """See that there is something for it to take away or to give back."""
    for step in r.walk(rule.do):
        for id in DUMMY, ALLY, ENEMY:
            if isinstance(step, r.End) and step.condition:
                arena.apply(id, _condition(arena, step.condition), None)
            elif isinstance(step, r.Adjust) and str(step.amount).startswith("-"):
                arena.apply(id, ChangeCounter(step.counter, 2), None)
            elif isinstance(step, r.Adjust):
                arena.apply(id, ChangeCounter(step.counter, -2), None)


def _is_kind(rule: r.Rule) -> bool:
    return any(isinstance(step, r.Heal | r.Grant | r.End | r.Adjust) for step in rule.do)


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
        does = f"casts {name} on {target}"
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


def _gifts(arena: Arena, rule: r.Rule, moment: Moment, who: Id) -> Iterator[Scene]:
    friend = DUMMY if who != DUMMY else ALLY if moment in moments.HEALING else ENEMY
    source, target = (friend, who) if moment in moments.PASSIVE else (who, friend)
    prevented = (step.condition for step in rule.do if isinstance(step, r.Prevent))
    given = _condition(arena, next(prevented, _asked_for(rule, "condition")))
    outcome = Healing(_BLOW - 2) if moment in moments.HEALING else given
    give = partial(Arena.apply, id=target, outcome=outcome, source=source)
    yield Scene(f"{source} gives {target} {outcome}", give)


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


def _condition(arena: Arena, id: str) -> GiveCondition:
    """With none in mind, a harmful one that does little."""
    known = [e for e in arena.system.conditions.all(arena.documents) if e.name != arena.entry.name]
    harmful = sorted((e for e in known if not e.helpful), key=lambda each: each.id != "prone")
    found = harmful if id in ("", HARMFUL) else [each for each in known if each.id == id]
    if not found:
        return GiveCondition(id or "Marked")
    return GiveCondition(found[0].name, found[0].id, 3 if found[0].stacking else 1)
