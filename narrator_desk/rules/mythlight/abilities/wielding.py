"""What a creature has in hand: its first weapon, and a second if each takes only one hand."""

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents
from narrator_desk.rules.mythlight.catalogue_entries import Weapon
from narrator_desk.rules.mythlight.documents import Combatant


def in_hand(creature: Creature) -> list[Weapon]:
    held = [e for e in creature.weapons if not e.stowed] if isinstance(creature, Combatant) else []
    return held[:1] if not held or held[0].two_handed else [e for e in held if not e.two_handed][:2]


def has_single_weapon(_: Documents, creature: Creature) -> bool:
    return [each.two_handed for each in in_hand(creature)] == [False]


def has_two_weapons(_: Documents, creature: Creature) -> bool:
    return len(in_hand(creature)) > 1
