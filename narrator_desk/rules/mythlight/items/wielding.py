"""What is in a creature's hands and on its back, as rules can ask for it."""

import re

from narrator_desk.model.documents import Documents
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.mythlight.catalogue_entries import Gear, HeldEntry, Weapon
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.enums import Attribute, Fact, Proficiency, Switch
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.item_enums import GearType, Heft, WeaponProperty

_NEEDS_MIGHT = re.compile(r"\bMight ([3-9]|\d\d)", re.IGNORECASE)
_BY_HEFT = {
    Heft.LIGHT: Fact.LIGHT_WEAPON,
    Heft.MEDIUM: Fact.MEDIUM_WEAPON,
    Heft.HEAVY: Fact.HEAVY_WEAPON,
}


def facts_of(weapon: Weapon) -> frozenset[str]:
    """Bare hands are neither one-handed nor two-handed, and neither is what is worn on them."""
    has, kind = weapon.properties, weapon.proficiency or ""
    facts = {
        Fact.TWO_HANDED: WeaponProperty.TWO_HANDED in has,
        Fact.ONE_HANDED: weapon.hands == 1,
        Fact.THROWN: WeaponProperty.THROWN in has and not weapon.melee,
        Fact.IMPROVISED: WeaponProperty.IMPROVISED in has,
        Fact.OFF_HAND: weapon.off_hand,
        Fact.NEEDS_MIGHT: bool(_NEEDS_MIGHT.search(weapon.needs))
        or kind == Proficiency.HEAVY_MELEE,
        Fact.FIREARM: kind.endswith("firearm"),
        Fact.FINESSE_WEAPON: kind.endswith("finesse"),
        **{fact: kind.startswith(heft) for heft, fact in _BY_HEFT.items()},
    }
    return frozenset(fact for fact, holds in facts.items() if holds)


def hands(documents: Documents, creature: Combatant, weapon: Weapon) -> int:
    in_one = weapon.hands == 2 and modifiers.is_on(documents, creature, Switch.ONE_HAND)
    return 1 if in_one else weapon.hands


def in_hand(documents: Documents, creature: Combatant) -> list[Weapon]:
    """The one used this turn or else the first, and the next that fits in a hand left free."""
    fight = action_economy.fight_of(documents, creature.id)
    used = fight.turn_states[creature.id].wielded if fight else ""
    held = (each for each in creature.weapons if each.name not in creature.set_aside())
    drawn = (each for each in held if not each.stowed or each.serial == used != "")
    ready = sorted(drawn, key=lambda each: (each.serial != used or not used, each.off_hand))
    if not ready or hands(documents, creature, ready[0]) == 2 or has_shield(documents, creature):
        return ready[:1]
    return ready[:1] + [each for each in ready[1:] if hands(documents, creature, each) < 2][:1]


def has_single_weapon(documents: Documents, creature: Combatant) -> bool:
    return [hands(documents, creature, each) for each in in_hand(documents, creature)] == [1]


def is_dual_wielding(documents: Documents, creature: Combatant) -> bool:
    return len(in_hand(documents, creature)) > 1


def has_shield(_: Documents, creature: Combatant) -> bool:
    if isinstance(creature, Character):
        return bool(creature.shield.armor or creature.shield.rules)
    return any(each.sort is GearType.SHIELD for each in creature.gear)


def armor_heft(creature: Combatant) -> Heft | None:
    """By the Fortitude that it needs or, where a sheet does not say, by what it adds."""
    carried = (each for each in creature.gear if each.sort is GearType.ARMOR)
    worn = creature.armor if isinstance(creature, Character) else next(carried, None)
    if not (worn and worn.armor):
        return None
    need = worn.fortitude or max(worn.armor, 2)
    return Heft.LIGHT if need <= 2 else Heft.MEDIUM if need == 3 else Heft.HEAVY


def best_proficiency(documents: Documents, creature: Combatant, kind: str = "") -> int:
    """Of all, or of those whose key has this word."""
    return max(_proficiency(documents, creature, each) for each in Proficiency if kind in each)


def _proficiency(documents: Documents, creature: Combatant, kind: Proficiency) -> int:
    """Where there are none, the attribute that an attack adds in its place."""
    if not isinstance(creature, Character):
        return 0
    if edition_of(documents).has_feats:
        return creature.proficiencies.get(kind, 0)
    which = Attribute.BODY if kind.endswith("melee") else Attribute.SKILL
    return max(creature.attributes.get(which, 0), 0)


def unusable(owner: Combatant, held: HeldEntry) -> list[str]:
    if held.name in owner.set_aside():
        return [f"{owner.name} has no use of {held.name} in this form."]
    is_broken = isinstance(held, Weapon | Gear) and held.durability == 0
    return [f"{held.name} is broken."] if is_broken else []
