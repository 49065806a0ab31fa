"""What a hit does: the best base and the one best addition, and then its further steps."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from msgspec.structs import replace

from narrator_desk.model.effects import Damage
from narrator_desk.model.events import Noted
from narrator_desk.model.figures import Operation, Term, sum_terms
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules.engine import modifiers, steps, triggers
from narrator_desk.rules.engine.interface import Use
from narrator_desk.rules.simple_attack import outcomes
from narrator_desk.rules.simple_attack.abilities import amounts, plain_steps
from narrator_desk.rules.simple_attack.abilities.power_use import Hit
from narrator_desk.rules.simple_attack.conditions import PENALTY
from narrator_desk.rules.simple_attack.enums import Element, Fact, Stat
from narrator_desk.rules.simple_attack.house_rules import DICE_EXPLODE
from narrator_desk.rules.simple_attack.rolling import skills
from narrator_desk.rules.simple_attack.rolling.rolls import EXPLODED, BonusDice
from narrator_desk.rules.simple_attack.rolling.strike import Strike


def land(strike: Strike, hit: Hit) -> None:
    """Several hits on one target are one, to the rules that wait for it."""
    draft, step, weapon = strike.scope.draft, strike.step, strike.weapon
    blow = _Blow(strike, hit)
    raised = () if strike.is_friendly else (Moment.HITS, Moment.IS_HIT, Moment.PASSES)
    waiting = triggers.due(draft, blow.happening, *raised)
    if (step.damage or (weapon and weapon.damage)) and not blow.is_harmless:
        type = next((part.type for part in step.damage if part.type), strike.element)
        blow.happening.damage = (dealt := Damage(blow.total("Damage"), type),)
        plain_steps.deal(blow.scope, hit.target, dealt)
    hinders = (r.Give(PENALTY, weapon.penalty, "1 round"),) if weapon and weapon.penalty else ()
    steps.play(blow.scope, step.hit + hinders)
    if waiting:
        triggers.run(draft, blow.happening, waiting)


class _RolledWhenRead(Mapping[str, int]):
    """Numbers, some of which need dice that are only thrown if a step asks for them."""

    def __init__(self, known: Mapping[str, int], later: dict[str, Callable[[], int]]) -> None:
        self._known, self._later = dict(known), later

    def __getitem__(self, name: str) -> int:
        if name in self._later:
            self._known[name] = self._later.pop(name)()
        return self._known[name]

    def __iter__(self) -> Iterator[str]:
        return iter({**self._known, **self._later})

    def __len__(self) -> int:
        return len({**self._known, **self._later})


class _Blow:
    def __init__(self, strike: Strike, hit: Hit) -> None:
        self._strike, self._hit, self._draft = strike, hit, strike.scope.draft
        facts = {Fact.CRITICAL: hit.crits, Fact.DEFENDED: hit.defended}
        self.happening = strike.at(hit.target, *filter(facts.get, facts))
        source = strike.scope.source
        known = {**source.numbers, amounts.DEFENDED: hit.defended}
        later = {amounts.BONUS: self._bonus, amounts.BLOW: lambda: self.total(source.name)}
        self.scope = replace(
            strike.scope.at(hit.target),
            source=replace(source, numbers=_RolledWhenRead(known, later), type=strike.element),
            happening=self.happening,
            use=Use((hit.target,), details=replace(strike.use, hit=hit, spread=False)),
        )
        self._modifiers = skills.terms(self._draft, strike.attacker, Stat.DAMAGE, self.happening)
        self.is_harmless = any(map(_is_nothing, self._modifiers))

    def total(self, name: str) -> int:
        """Roll every addition, keep the highest, and log them all."""
        draft, base = self._draft, self._strike.base
        if not self._hit.face:
            return draft.ask.amount("amount", name, base.amount if base else 1)
        terms = [self._base(), *self._additions[:1]]
        terms += [term for term in self._modifiers if not _is_nothing(term)]
        figure = draft.ask.review("amount", sum_terms(name, terms, floor=0))
        if self._additions or len(figure.terms) > 1:
            lost = ", ".join(f"{term.amount} {term.label}" for term in self._additions[1:])
            draft.tell(Noted(f"{figure.explain()}." + (f" Not added: {lost}." if lost else "")))
        return figure.value

    def _bonus(self) -> int:
        if not self._additions:
            return 0
        best = self._additions[0]
        self._draft.tell(Noted(f"{self.scope.name} adds {best.amount} {best.label}."))
        return best.amount

    @cached_property
    def _can_crit(self) -> bool:
        """Whether all its dice can."""
        attacker = self._strike.attacker
        asked = modifiers.is_on(self._draft, attacker, Stat.DICE_CRIT, self.happening)
        return asked and not self._hit.defended

    def _rolled(self, part: r.DealDamage) -> Term:
        amount = amounts.roll(self.scope, part.amount, self._hit.target, self._can_crit)
        return Term("power", self.scope.name, amount)

    def _base(self) -> Term:
        strike, face = self._strike, self._hit.face
        if not strike.base:
            return (
                self._rolled(strike.step.damage[0]) if strike.step.damage else Term("none", "", 0)
            )
        if face > strike.base.amount:
            for term in skills.terms(
                self._draft, strike.attacker, Stat.ROLL_AS_DAMAGE, self.happening
            ):
                return Term("weapon", term.label, face)
        return Term("weapon", strike.base.label, strike.base.amount)

    @cached_property
    def _additions(self) -> list[Term]:
        """The highest first."""
        strike, hit, weapon = self._strike, self._hit, self._strike.weapon
        dice = [BonusDice("crit", "crit", 1, True, strike.penalty)] * hit.crits
        if weapon and weapon.dice:
            name = Element.label_of(weapon.element) or "Weapon"
            dice.append(BonusDice("weapon dice", name, weapon.dice, True))
        if strike.blitz and hit.blitzed:
            explode = self._can_crit or DICE_EXPLODE.value(self._draft) > 0
            dice.append(BonusDice("blitz", "Blitzer", strike.blitz, explode))
        terms = self._draft.ask.best(dice) if dice else []
        if any(term.key == f"blitz{EXPLODED}" for term in terms) and self._can_crit:
            outcomes.break_ritual(self._draft, hit.target)
        terms += map(self._rolled, strike.step.damage[0 if weapon else 1 :])
        counts = {"hits": hit.hits, "attackers": len(strike.attackers)}
        terms += [Term(what, what, count) for what, count in counts.items() if count > 1]
        return sorted(terms, key=lambda term: -term.amount)


def _is_nothing(term: Term) -> bool:
    return term.operation is Operation.SET and not term.amount
