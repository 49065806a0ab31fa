"""The attack step: who is hit, how often, and the moments on the way."""

from collections.abc import Sequence
from itertools import cycle, islice

from msgspec.structs import replace

from narrator_desk.model.documents import Id
from narrator_desk.model.events import ref
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import REROLLABLE, Moment
from narrator_desk.rules import statuses
from narrator_desk.rules.engine import modifiers, steps, triggers
from narrator_desk.rules.engine.interface import Happening, Use
from narrator_desk.rules.engine.outcomes import settle_roll
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.simple_attack import figures, outcomes
from narrator_desk.rules.simple_attack.abilities.power_use import Hit, use_of
from narrator_desk.rules.simple_attack.documents import Combatant
from narrator_desk.rules.simple_attack.enums import Fact, Stat
from narrator_desk.rules.simple_attack.events import Attacked, Verdict
from narrator_desk.rules.simple_attack.fight import action_economy
from narrator_desk.rules.simple_attack.rolling import attack_odds, hits
from narrator_desk.rules.simple_attack.rolling.rolls import AttackRoll
from narrator_desk.rules.simple_attack.rolling.strike import Strike, declare

BY_DICE = ""
_CALLS = {"By dice": BY_DICE, **{each.label: each for each in Verdict}}


def attack(scope: Scope, step: r.Attack) -> None:
    spread = use_of(scope).spread
    for targets in [scope.recipients] if spread else [(id,) for id in scope.recipients]:
        strike = declare(scope, step)
        penalty = figures.penalty(scope.draft, strike.attacker, strike.at(targets[-1]))
        strike = replace(strike, penalty=scope.draft.ask.review("penalty", penalty).value)
        for hit in _roll_all(strike, _aimed(strike, targets)):
            if hit.hits:
                hits.land(strike, hit)
            elif step.miss:
                details = Use((hit.target,), details=replace(strike.use, spread=False))
                steps.play(replace(scope.at(hit.target), use=details), step.miss)


def _aimed(strike: Strike, targets: Sequence[Id]) -> list[Id]:
    """The target of each attack. Those after the first may go elsewhere."""
    draft, use = strike.scope.draft, strike.use
    if strike.attacks == 1 or (use.power and use.power.targets):
        return [targets[-1]] * strike.attacks
    candidates = action_economy.possible_targets(draft, strike.scope.owner, targets)
    first, *rest = islice(cycle(targets), strike.attacks)
    others = (
        draft.ask.choose(f"target {n}", f"Attack {n} at", candidates, id)
        for n, id in enumerate(rest, 2)
    )
    return [first, *others]


def _roll_all(strike: Strike, aimed: Sequence[Id]) -> list[Hit]:
    """Make each attack, and gather the hits by target. A natural 1 stops the rest."""
    draft = strike.scope.draft
    ruled = {id: attack_odds.by_rules(strike, id) for id in dict.fromkeys(aimed)}
    asked = {id: attack_odds.ask(strike, id, each, len(ruled) > 1) for id, each in ruled.items()}
    call = draft.ask.pick("result", "Result", _CALLS, BY_DICE)
    found: dict[Id, Hit] = {}
    at_first = [draft.get(id, Combatant) for id in (strike.scope.owner, *ruled)]
    for number, id in enumerate(aimed if call == BY_DICE else asked):
        odds, was = asked[id], found.get(id) or Hit(id)
        happening = strike.at(id, *_facts(odds))
        if number and any(draft.lookup(each.id) is not each for each in at_first):
            odds = attack_odds.updated(odds, ruled[id], attack_odds.by_rules(strike, id))
        if not strike.is_friendly:
            odds = _announced(strike, id, happening, odds)
        odds = _with_true_strike(strike, happening, odds)
        verdict, face = _roll(strike, happening, replace(odds, best=was.face), call)
        if verdict is not Verdict.MISS:
            crits, best = was.crits + (verdict is Verdict.CRIT), max(was.face, face)
            was = Hit(id, was.hits + 1, crits, best, was.blitzed or not number, odds.defended)
        found[id] = was
        if face == 1:
            break
    return list(found.values())


def _facts(odds: AttackRoll) -> list[str]:
    facts = {Fact.ADVANTAGEOUS: odds.advantageous, Fact.DEFENDED: odds.defended}
    return [fact for fact, holds in facts.items() if holds]


def _announced(strike: Strike, id: Id, happening: Happening, odds: AttackRoll) -> AttackRoll:
    """Raise the aiming of an attack. What the attacker loses by making it still counts for it."""
    draft = strike.scope.draft
    for other in strike.attackers[1:]:
        triggers.fire(draft, Happening(other, id, happening.facts), Moment.ATTACKS)
    for moment in Moment.ATTACKS, Moment.IS_ATTACKED:
        if waiting := triggers.due(draft, happening, moment):
            was = attack_odds.by_rules(strike, id)
            triggers.run(draft, happening, waiting)
            now = attack_odds.updated(odds, was, attack_odds.by_rules(strike, id))
            odds = now if moment is Moment.IS_ATTACKED else attack_odds.better(odds, now)
    return odds


def _with_true_strike(strike: Strike, happening: Happening, odds: AttackRoll) -> AttackRoll:
    """A status that gives it loses a stack."""
    draft, attacker = strike.scope.draft, strike.attacker
    for term in (
        modifiers.terms(draft, attacker, Stat.TRUE_STRIKE, happening) if odds.defended else ()
    ):
        status = attacker.status(term.key)
        if not status or draft.ask.offer("true strike", status.name, helps=True):
            statuses.remove(draft, attacker.id, term.key, 1)
            happening.facts -= {Fact.DEFENDED}
            return replace(odds, miss_chance=odds.miss_chance - 1, defended=False)
    return odds


def _roll(strike: Strike, happening: Happening, odds: AttackRoll, call: str) -> tuple[Verdict, int]:
    draft, attacker = strike.scope.draft, strike.attacker
    target, face, facts = draft.get(happening.target or "", Combatant), 0, happening.facts
    contested = not strike.is_friendly and bool(triggers.due(draft, happening, *REROLLABLE))
    mastered = modifiers.is_on(draft, attacker, Stat.ROLL_AS_DAMAGE, happening)
    if contested or mastered:
        odds = replace(odds, contested=contested, deals_its_roll=mastered)

    def with_changes() -> AttackRoll:
        return replace(odds, penalty=odds.penalty - happening.amount) if happening.amount else odds

    def throw() -> None:
        nonlocal face
        if call == BY_DICE:
            (face,) = draft.ask.dice("attack", "Attack roll", 1, roll_target=with_changes()).values

    def judge() -> Verdict:
        verdict = with_changes().judge(face) if face else Verdict(call)
        happening.facts = facts | {Fact.CRITICAL} if verdict is Verdict.CRIT else facts
        return verdict

    throw()
    verdict = judge()
    if contested:
        lands = settle_roll(draft, happening, lambda: judge() is not Verdict.MISS, throw, True)
        verdict = (
            Verdict.MISS if not lands else Verdict.CRIT if judge() is Verdict.CRIT else Verdict.HIT
        )
    name, penalty, gang = strike.scope.name, with_changes().penalty, len(strike.attackers)
    draft.tell(Attacked(ref(attacker), ref(target), name, verdict, face, penalty, gang))
    return verdict if strike.is_friendly else _aftermath(strike, happening, verdict), face


def _aftermath(strike: Strike, happening: Happening, verdict: Verdict) -> Verdict:
    draft = strike.scope.draft
    if verdict is Verdict.MISS:
        triggers.fire(draft, happening, Moment.MISSES, Moment.IS_MISSED, Moment.FAILS)
    elif verdict is Verdict.CRIT:
        if triggers.fire(draft, happening, Moment.WOULD_TAKE_CRITICAL).cancelled:
            return Verdict.HIT
        outcomes.break_ritual(draft, happening.target or "")
    return verdict
