"""A creature's figures, each with the sum behind it."""

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.effects import Status
from narrator_desk.model.figures import Figure, Operation, Term, sum_terms
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.simple_attack.characters import classes
from narrator_desk.rules.simple_attack.conditions import SEALED
from narrator_desk.rules.simple_attack.constants import MAX_PENALTY, odd, tier
from narrator_desk.rules.simple_attack.documents import (
    Combatant,
    Npc,
    Weapon,
)
from narrator_desk.rules.simple_attack.enums import Class, Fact, Stat

UNARMED = Weapon(name="Unarmed", unarmed=True, id="unarmed")
_HP_PARTS = {
    "sheet": "on the sheet",
    "minion": "for a minion of its tier",
    "first": "at level 1",
    "levels": "from levels",
    "magic": "learned magic",
}


def is_minion(creature: Combatant) -> bool:
    return isinstance(creature, Npc) and creature.minion


def level(creature: Combatant) -> int:
    """A minion counts as being at the first level of its tier."""
    if isinstance(creature, Npc) and creature.minion:
        return 4 * creature.tier - 3
    return max(sum(creature.levels.values()), 1)


def weak_defenses_due(creature: Combatant) -> int:
    return level(creature) // 2


def statuses_of(creature: Combatant, *conditions: Id) -> list[Status]:
    if not creature.statuses:
        return []
    return [status for status in creature.statuses if status.condition in conditions]


def statuses_with(documents: Documents, creature: Combatant, switch: Stat) -> list[Status]:
    """Those whose rules turn it on."""
    terms = modifiers.terms(documents, creature, switch) if creature.statuses else ()
    return [status for term in terms if (status := creature.status(term.key))]


def max_hp(documents: Documents, creature: Combatant) -> Figure:
    terms = [Term(key, _HP_PARTS[key], amount) for key, amount in _hp_parts(creature).items()]
    return sum_terms(Stat.HP.label, terms + modifiers.terms(documents, creature, Stat.HP), floor=0)


def full_hp(documents: Documents, creature: Combatant) -> int:
    """The maximum without its explanation, which is much quicker."""
    if modifiers.terms(documents, creature, Stat.HP):
        return max_hp(documents, creature).value
    return creature.stated_hp or sum(_hp_parts(creature).values())


def most_wounds(documents: Documents, creature: Combatant) -> int:
    """Damage that passes lowers the maximum, but leaves room for every real wound."""
    return max(
        full_hp(documents, creature), creature.stated_hp or sum(_hp_parts(creature).values())
    )


def hp(documents: Documents, creature: Combatant) -> int:
    return max(full_hp(documents, creature) - creature.wounds, 0)


def is_down(documents: Documents, creature: Combatant) -> bool:
    if creature.dead:
        return True
    if not (creature.wounds or creature.statuses):
        return False
    return creature.wounds >= full_hp(documents, creature)


def is_gone(documents: Documents, creature: Combatant) -> bool:
    """Dead, or an NPC that is out. A character at 0 hp will wake."""
    return creature.dead or (isinstance(creature, Npc) and is_down(documents, creature))


def can_act(documents: Documents, creature: Combatant) -> bool:
    return not (is_down(documents, creature) or modifiers.is_on(documents, creature, Stat.HELPLESS))


def penalty(documents: Documents, creature: Combatant, on: Happening | None = None) -> Figure:
    terms = modifiers.terms(documents, creature, Stat.PENALTY, on)
    if terms and sum_terms("", terms).value > MAX_PENALTY:
        terms.append(Term("limit", "the limit", MAX_PENALTY, Operation.SET))
    return sum_terms(Stat.PENALTY.label, terms, floor=0)


def is_sealed(creature: Combatant, ability: str) -> bool:
    return any(status.type == ability for status in statuses_of(creature, SEALED))


def class_resistance(creature: Combatant, mental: bool) -> int:
    """What its classes take off an area effect."""
    return tier(
        classes.total_level(creature.levels, classes.MENTAL if mental else classes.PHYSICAL)
    )


def weapons(documents: Documents, creature: Combatant) -> list[Weapon]:
    """What it can attack with, conjured blades first."""

    def conjured(term: Term) -> Weapon:
        status = creature.status(term.key)
        name, element = (status.name, status.type) if status else (term.label, "")
        return Weapon(name=name, damage=max(term.amount, 0), element=element, id=term.key)

    made = modifiers.terms(documents, creature, Stat.CONJURED_WEAPON)
    return [*map(conjured, made), *(creature.weapons or (UNARMED,))]


def with_fists(documents: Documents, creature: Combatant) -> list[Weapon]:
    """Anyone can fight unarmed, whatever they carry."""
    held = weapons(documents, creature)
    return held if any(weapon.unarmed for weapon in held) else [*held, UNARMED]


def worth_wielding(documents: Documents, creature: Combatant) -> list[Weapon]:
    """Its weapons, and its fists if they are better than any."""
    held = weapons(documents, creature)
    best = max(likely_damage(documents, creature, weapon) for weapon in held)
    fists = with_fists(documents, creature)[len(held) :]
    return held + [each for each in fists if likely_damage(documents, creature, each) > best]


def facts_of(weapon: Weapon) -> frozenset[str]:
    reach = Fact.RANGED if weapon.ranged else Fact.MELEE
    return frozenset((reach, Fact.UNARMED if weapon.unarmed else Fact.WEAPON))


def base_damage(creature: Combatant, weapon: Weapon) -> Term:
    """The best base that applies."""
    bases = [Term("weapon", weapon.name, weapon.damage)]
    if not weapon.damage:
        return bases[0]
    if weapon.favored:
        bases.append(Term("favored", "favored weapon", odd(creature.levels.get(Class.SOLDIER, 0))))
    if not weapon.ranged:
        bases.append(Term("melee", "Blitzer melee", odd(creature.levels.get(Class.BLITZER, 0))))
    return max(bases, key=lambda term: term.amount)


def likely_damage(documents: Documents, creature: Combatant, weapon: Weapon) -> float:
    """Of a hit, by which weapons are compared."""
    base: float = base_damage(creature, weapon).amount
    blow = Happening(creature.id, facts=facts_of(weapon))
    if creature.maneuvers and modifiers.is_on(documents, creature, Stat.ROLL_AS_DAMAGE, blow):
        base = sum(max(base, face) for face in range(2, 7)) / 5
    return base + 3.5 * weapon.dice


def _hp_parts(creature: Combatant) -> dict[str, int]:
    if creature.stated_hp:
        return {"sheet": creature.stated_hp}
    if isinstance(creature, Npc) and creature.minion:
        return {"minion": 2 * creature.tier}
    gained = 2 * (level(creature) - 1)
    cost = sum([not (magic.backstory or magic.dose) for magic in creature.magic])
    paid = min(cost, creature.first_hp + gained - 1)
    return {"first": creature.first_hp, "levels": gained, "magic": -paid}
