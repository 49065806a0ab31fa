"""Which of its weapons a creature attacks with."""

from collections.abc import Sequence

from narrator_desk.model.documents import Id, numbered_names
from narrator_desk.model.draft import Draft
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Weapon
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import DamageType
from narrator_desk.rules.mythlight.item_enums import WeaponProperty

LONGEST_REACH = 2
"""Of a melee weapon."""
_ONE_BLUNT = (DamagePart("1", DamageType.BLUNT),)
UNARMED = Weapon(
    name="Unarmed", serial="unarmed", damage=_ONE_BLUNT, properties=(WeaponProperty.FREE_HANDED,)
)
THROWN = Weapon(
    name="Something thrown",
    serial="thrown",
    damage=_ONE_BLUNT,
    range=5,
    properties=(WeaponProperty.THROWN,),
)


def reach_of(weapon: Weapon) -> int:
    return LONGEST_REACH if weapon.melee and weapon.reach else max(weapon.range, 1)


def main_weapon(creature: Combatant) -> Weapon:
    return creature.weapons[0] if creature.weapons else UNARMED


def ranged_weapon(creature: Combatant) -> Weapon:
    return next((each for each in creature.weapons if not each.melee), THROWN)


def melee_weapons(creature: Combatant) -> list[Weapon]:
    """The longest first, and bare hands last."""
    held = sorted((each for each in creature.weapons if each.melee), key=reach_of, reverse=True)
    return [*held, UNARMED]


def choose_melee_weapon(draft: Draft, actor: Id) -> Weapon:
    return choose_weapon(draft, melee_weapons(draft.get(actor, Combatant)))


def choose_weapon(draft: Draft, held: Sequence[Weapon]) -> Weapon:
    by_key = {each.serial or str(number): each for number, each in enumerate(held)}
    options = numbered_names((each.name, key) for key, each in by_key.items())
    return by_key[draft.ask.choose("weapon", "With", options)]
