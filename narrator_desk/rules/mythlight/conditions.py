"""The conditions of each edition, which are in `resources/conditions`."""

from narrator_desk.rules.mythlight.enums import DamageType, EditionKey
from narrator_desk.rules.statuses import Conditions

# Those that the core rules mention.
POISON, PRONE, RESTRAINED, BLINDED = "poison", "prone", "restrained", "blinded"
TAUNT, MADNESS, FEARED, FLYING = "taunt", "madness", "feared", "flying"
BURN, WEAKENED = "burn", "weakened"
CHARMED, BOLSTERED, ALERT = "charmed", "bolstered", "alert"

CONDITIONS = Conditions.shipped("mythlight", [each.value for each in EditionKey])


def immunity_label(key: str) -> str:
    """Of a Weakness, a Resistance or an Immunity, which may be to a condition."""
    rule = CONDITIONS.built_in.get(key)
    return rule.name if rule else DamageType.label_of(key)
