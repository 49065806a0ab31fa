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


class Aim(Labelled):
    SELF = "self", "Self"
    ONE = "one", "One target"
    WILLING = "willing", "One target, who may avoid it"
    SEVERAL = "several", "Several targets"
    ROLL = "roll", "Can miss or crit"
    STRIKE = "strike", "Modifies an attack"
    AREA = "area", "Area"
    EITHER = "either", "One target or an area"
    PASSIVE = "passive", "Always on"


class Verb(Labelled):
    DAMAGE = "damage", "Damage"
    HALF_DAMAGE = "half damage", "Half damage"
    HEAL = "heal", "Healing"
    INFLICT = "inflict", "Condition"
    LIFT = "lift", "End a condition"
    MOVE = "move", "Move, in feet"
    HOBBLE = "hobble", "Rounds at −1"
    SLAY = "slay", "Slay"
    RAISE = "raise", "Raise the dead"
    TELEPORT = "teleport", "Teleport"
    COUNTER = "counter", "Counter magic"
    READ_DEFENSES = "read defenses", "Identify Defenses"
    READ_ABILITIES = "read abilities", "Identify abilities"
    TELL = "tell", "Tell"


class When(Labelled):
    HIT = "hit", "Always"
    PLAIN = "plain", "Unless it crits"
    CRIT = "crit", "On a crit"
