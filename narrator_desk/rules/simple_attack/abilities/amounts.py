"""How much a step does: the best base, the one best addition, and what an area leaves of it."""

from narrator_desk.model.documents import Documents
from narrator_desk.model.draft import Draft
from narrator_desk.model.events import Noted
from narrator_desk.model.figures import Operation, Term, half, sum_terms
from narrator_desk.rules.simple_attack import conditions as c
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.abilities import formulas
from narrator_desk.rules.simple_attack.abilities.power_types import WEAPON, Spell, Step
from narrator_desk.rules.simple_attack.constants import MAX_PENALTY, tier
from narrator_desk.rules.simple_attack.documents import Combatant
from narrator_desk.rules.simple_attack.enums import Element, Perk, Stat, Verb, When
from narrator_desk.rules.simple_attack.house_rules import DICE_EXPLODE, FULL_AREAS
from narrator_desk.rules.simple_attack.rolling import skills
from narrator_desk.rules.simple_attack.rolling.attacks import Hit, PowerUse
from narrator_desk.rules.simple_attack.rolling.rolls import BonusDice

_NAMES = {Verb.HEAL: "Healing", Verb.MOVE: "Feet", Verb.HOBBLE: "Rounds"}


def roll(draft: Draft, use: PowerUse, step: Step, defended: bool = False) -> int:
    """A step's own dice or number."""
    explode = (use.power.explodes and not defended) or (
        isinstance(use.power, Spell) and DICE_EXPLODE.value(draft) > 0
    )
    label = f"{use.name} dice"
    amount = formulas.roll(draft.ask, "dice", label, step.amount or "1", use.scale, explode)
    return max(amount, 0) * use.potency


def total(draft: Draft, use: PowerUse, step: Step, hit: Hit) -> int:
    """Roll every addition, keep the highest, and log them all."""
    name = _NAMES.get(step.does, "Damage")
    if hit.called:
        likely = formulas.fill(step.amount, use.scale)
        return draft.ask.amount("amount", name, int(likely) if likely.isdecimal() else 1)
    base = _base(draft, use, step, hit)
    additions = _additions(draft, use, step, hit)
    terms = [base, *additions[:1]]
    if step.does not in _NAMES:
        terms += figures.modifiers(draft, draft.get(use.actor, Combatant), Stat.DAMAGE)
    if step.does is Verb.HALF_DAMAGE:
        terms.append(Term("half", use.power.name, 0, Operation.HALVE))
    figure = draft.ask.review("amount", sum_terms(name, terms, floor=0))
    if additions or len(figure.terms) > 1:
        lost = ", ".join(f"{term.amount} {term.label}" for term in additions[1:])
        draft.tell(Noted(f"{figure.explain()}." + (f" Not added: {lost}." if lost else "")))
    return figure.value


def penalty(use: PowerUse, step: Step, amount: int, hit: Hit) -> int:
    """A gang adds its numbers to a penalty, and one attacker's hits or crits each give theirs."""
    times = hit.crits if step.when is When.CRIT else hit.hits
    return min(amount * times + (use.attackers if use.attackers > 1 else 0), MAX_PENALTY)


def area_share(documents: Documents, use: PowerUse, amount: int) -> int:
    return half(amount) if use.area and not FULL_AREAS.value(documents) else amount


def resistance(draft: Draft, use: PowerUse, target: Combatant) -> int:
    """Tier resistance and Shield Mind. Like resistances do not add up."""
    mental = use.power.mental
    by_tier = figures.class_resistance(target, mental) if use.area else 0
    if use.area and (trained := figures.perk(target, Perk.IRON_WILL if mental else Perk.EVASION)):
        better = tier(figures.scale(target, trained).level)
        if better > by_tier and skills.maneuver_works(draft, target, trained):
            by_tier = better
    shields = figures.statuses_of(target, c.SHIELDED) if mental else []
    return by_tier + max((status.stacks for status in shields), default=0)


def strength(use: PowerUse) -> int:
    """What a resistance must match, to stop an effect that has no amount."""
    return use.scale.circle if isinstance(use.power, Spell) else tier(use.scale.level)


def resisted(hit: Hit, amount: int) -> tuple[int, str]:
    """What is left of damage or a penalty, and why."""
    resists = hit.resistance
    return max(amount - resists, 0), f"{amount} − {resists} resisted" if resists else ""


def _base(draft: Draft, use: PowerUse, step: Step, hit: Hit) -> Term:
    amount = roll(draft, use, step, hit.defended)
    if not use.weapon or step.amount != WEAPON:
        return Term("power", use.name, amount)
    user = draft.get(use.actor, Combatant)
    better = use.weapon.unarmed and hit.face > amount
    if better and skills.perk_works(draft, user, Perk.MASTERED_STYLE):
        return Term("weapon", Perk.MASTERED_STYLE.label, hit.face)
    return Term("weapon", use.base, amount)


def _additions(draft: Draft, use: PowerUse, step: Step, hit: Hit) -> list[Term]:
    """The highest first."""
    bonuses = [BonusDice("crit", "crit", 1, True, use.penalty)] * hit.crits
    if use.weapon and step.amount == WEAPON:
        if use.weapon.dice:
            name = Element.label_of(use.weapon.element) or "Weapon"
            bonuses.append(BonusDice("weapon dice", name, use.weapon.dice, True))
        if use.blitz and hit.blitzed:
            explode = (use.power.explodes and not hit.defended) or DICE_EXPLODE.value(draft) > 0
            bonuses.append(BonusDice("blitz", "Blitzer", use.blitz, explode))
    terms = draft.ask.best(bonuses) if bonuses else []
    if hit.hits > 1:
        terms.append(Term("hits", "hits", hit.hits))
    if use.attackers > 1:
        terms.append(Term("attackers", "attackers", use.attackers))
    return sorted(terms, key=lambda term: -term.amount)
