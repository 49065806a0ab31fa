"""An attack as it is declared: its weapon, and what is spent on it."""

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.model.documents import Id, numbered_names
from narrator_desk.model.effects import Damage
from narrator_desk.model.figures import Term
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules import uses
from narrator_desk.rules.engine.interface import Happening, Layer, RuleSource, UseLimit
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.abilities import limits, seals
from narrator_desk.rules.simple_attack.abilities.power_types import Maneuver
from narrator_desk.rules.simple_attack.abilities.power_use import PowerUse, use_of
from narrator_desk.rules.simple_attack.constants import tier
from narrator_desk.rules.simple_attack.documents import Combatant, Weapon
from narrator_desk.rules.simple_attack.enums import Discipline, Fact, Wielding
from narrator_desk.rules.simple_attack.house_rules import CHALLENGE_DAMAGE
from narrator_desk.rules.simple_attack.rolling import skills


class Strike(Struct, frozen=True):
    scope: Scope
    step: r.Attack
    use: PowerUse
    facts: frozenset[str]
    using: tuple[RuleSource, ...]
    element: str
    weapon: Weapon | None = None
    base: Term | None = None
    """The weapon's damage."""
    attacks: int = 1
    blitz: int = 0
    penalty: int = 0

    @property
    def attacker(self) -> Combatant:
        return self.scope.draft.get(self.scope.owner, Combatant)

    @property
    def attackers(self) -> tuple[Id, ...]:
        return self.use.gang or (self.scope.owner,)

    @property
    def is_friendly(self) -> bool:
        """A cure may have to be rolled for, and is no attack for all that."""
        step = self.step
        cures = bool(step.hit) and all(isinstance(each, r.Heal) for each in step.hit)
        return cures and not (step.weapon or step.damage)

    def at(self, target: Id, *facts: str) -> Happening:
        typed = (Damage(0, self.element),) if self.element else ()
        known = self.facts.union(facts) if facts else self.facts
        return Happening(self.scope.owner, target, known, typed, using=self.using)


def declare(scope: Scope, step: r.Attack) -> Strike:
    source, use = scope.source, use_of(scope)
    lasting = any(rule.on is not Moment.USED for rule in source.rules)
    using: tuple[RuleSource, ...] = (source,) if lasting else ()
    if step.bonuses:
        rules, key = (r.Rule(do=step.bonuses),), f"{source.key} bonuses"
        using += (RuleSource(key, scope.name, rules, Layer.CONDITION, source.numbers),)
    strike = Strike(scope, step, use, source.facts | {Fact.ATTACK}, using, source.type)
    if not step.weapon:
        touch = use.power and use.power.touch
        return replace(strike, facts=strike.facts | {Fact.MELEE if touch else Fact.RANGED})
    return _armed(strike, use.weapon or _choose_weapon(strike))


def _armed(strike: Strike, weapon: Weapon) -> Strike:
    """Uses go when declared, even on a miss."""
    draft, attacker = strike.scope.draft, strike.attacker
    attacks, dice, using = 1, 0, strike.using
    if attacker.statuses:
        seals.flag(draft, attacker, weapon.id, *([] if weapon.unarmed else [seals.WEAPONS]))
    if conjured := attacker.status(weapon.id):
        using += (RuleSource(weapon.id, weapon.name, ()),)
    if attacker.levels and strike.scope.moment is Moment.USED:
        extra, blitz = limits.extra_attacks(attacker), limits.blitz(attacker)
        lasts = not conjured or conjured.timer
        if extra.size and lasts and _declares(strike, extra, f"+{tier(extra.size)}"):
            attacks += tier(extra.size)
        if blitz.size and _declares(strike, blitz, f"+{blitz.size}d6"):
            dice = blitz.size
    base = figures.base_damage(attacker, weapon)
    if (base.amount > 1 or dice) and not skills.challenge(draft, attacker, CHALLENGE_DAMAGE):
        base, dice = Term("base", "plain attack", 1), 0
    facts, element = strike.facts | figures.facts_of(weapon), weapon.element or strike.element
    return Strike(
        strike.scope, strike.step, strike.use, facts, using, element, weapon, base, attacks, dice
    )


def _declares(strike: Strike, limit: UseLimit, gives: str) -> bool:
    draft, attacker = strike.scope.draft, strike.attacker
    left = limit.left(attacker)
    if not draft.ask.offer(limit.key, f"{limit.name} {gives} ({left} left)", helps=left > 0):
        return False
    seals.flag(draft, attacker, limit.key)
    uses.spend(draft, attacker.id, limit)
    return True


def _choose_weapon(strike: Strike) -> Weapon:
    """A Grapple Art, like a blow struck back, proposes the best that is not for shooting."""
    draft, user, power = strike.scope.draft, strike.attacker, strike.use.power
    everything, kind = figures.with_fists(draft, user), strike.step.weapon
    held = [w for w in everything if kind == Wielding.ANY or kind in figures.facts_of(w)]
    if not held:
        draft.flag(f"{user.name} has no weapon for {strike.scope.name}.")
    if len(held := held or everything) == 1:
        return held[0]
    likely = held[0]
    if not isinstance(power, Maneuver) or power.discipline is Discipline.ART:
        likely = max(held, key=lambda w: (not w.ranged, figures.likely_damage(draft, user, w)))
    named = numbered_names((each.name, each.id) for each in held)
    id = draft.ask.choose("weapon", "With", named, likely.id)
    return next(each for each in held if each.id == id)
