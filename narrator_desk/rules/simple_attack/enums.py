"""Simple Attack's fixed lists."""

from narrator_desk.model.effects import BaseDamageType
from narrator_desk.model.labelled_enum import Labelled


class Element(BaseDamageType):
    FIRE = "fire", "Fire"
    ICE = "ice", "Ice"
    LIGHTNING = "lightning", "Lightning"
    ACID = "acid", "Acid"
    POISON = "poison", "Poison"
    STONE = "stone", "Stone"
    WIND = "wind", "Wind"
    LIGHT = "light", "Light"
    SHADOW = "shadow", "Shadow"


ELEMENT_SYNONYMS = {
    "burning": Element.FIRE,
    "cold": Element.ICE,
    "frost": Element.ICE,
    "shock": Element.LIGHTNING,
}


class Class(Labelled):
    SOLDIER = "soldier", "Soldier"
    GRAPPLER = "grappler", "Grappler"
    BLITZER = "blitzer", "Blitzer"
    TRICKSTER = "trickster", "Trickster"
    WAR_MAGE = "war mage", "War Mage"
    CURE_MAGE = "cure mage", "Cure Mage"
    DAY_MAGE = "day mage", "Day Mage"
    NIGHT_MAGE = "night mage", "Night Mage"


class School(Labelled):
    HARM = "harm", "Harm"
    HEAL = "heal", "Heal"
    BUFF = "buff", "Buff"
    DEBUFF = "debuff", "Debuff"


class Discipline(Labelled):
    ART = "art", "Grapple Art"
    TRICK = "trick", "Magic Trick"


class Aptitude(Labelled):
    PLAIN = "plain", "Plain"
    TALENT = "talent", "Talent"
    FLAW = "flaw", "Flaw"
    SETTLED = "settled", "Plain for good"


class Period(Labelled):
    DAY = "day", "day"
    HOUR = "hour", "hour"
    BATTLE = "battle", "battle"


class Perk(Labelled):
    """The maneuvers that change another rule, instead of being performed."""

    EVASION = "evasion", "Evasion"
    MASTERED_STYLE = "mastered style", "Mastered Style"
    FAST_ACTION = "fast action", "Fast Action"
    IRON_WILL = "iron will", "Iron Will"
    MENTAL_COUNTER = "mental counter", "Mental Counter"
    PARRY = "parry", "Parry"
    QUICK_TALENT = "quick talent", "Quick Talent"
    SKILLED = "skilled", "Skilled"


class Stat(Labelled):
    """The figures that a condition can change."""

    HP = "hp", "Maximum hp"
    PENALTY = "penalty", "Penalty"
    DAMAGE = "damage", "Damage"
    INITIATIVE = "initiative", "Initiative"
    MISS_CHANCE = "miss chance", "Miss chance against it"
    EXPOSURE = "exposure", "Advantage against it"
    HELPLESS = "helpless", "Loses its turns"
