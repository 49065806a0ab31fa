"""The names and tables of the game."""

from enum import StrEnum

MAX_LEVEL = 20
MAX_PENALTY = 4
CIRCLES = range(1, 6)

MINUTE, HOUR, DAY = 10, 600, 14_400
TIME_UNITS = {"round": 1, "minute": MINUTE, "hour": HOUR, "day": DAY}

ONE_ATTACK = "1 attack"
# What each circle allows, from the first. Only Teleport reaches past the fifth.
RANGES = ("short", "clear sight", "city", "region", "continent", "any")
AREAS = ("one target", "room", "house", "field", "town")
DURATIONS = (ONE_ATTACK, "1d6 rounds", "1d6 minutes", "1d6 hours", "1 day")

ELEMENTS = ("Fire", "Ice", "Lightning", "Acid", "Poison", "Stone", "Wind", "Light", "Shadow")
ELEMENT_SYNONYMS = {"burning": "Fire", "cold": "Ice", "frost": "Ice", "shock": "Lightning"}


class Class(StrEnum):
    SOLDIER = "Soldier"
    GRAPPLER = "Grappler"
    BLITZER = "Blitzer"
    TRICKSTER = "Trickster"
    WAR_MAGE = "War Mage"
    CURE_MAGE = "Cure Mage"
    DAY_MAGE = "Day Mage"
    NIGHT_MAGE = "Night Mage"


class School(StrEnum):
    HARM = "Harm"
    HEAL = "Heal"
    BUFF = "Buff"
    DEBUFF = "Debuff"


class Discipline(StrEnum):
    ART = "Grapple Art"
    TRICK = "Magic Trick"


class Aptitude(StrEnum):
    PLAIN = "Plain"
    TALENT = "Talent"
    FLAW = "Flaw"
    SETTLED = "Plain for good"


class Period(StrEnum):
    DAY = "day"
    HOUR = "hour"
    BATTLE = "battle"


class Perk(StrEnum):
    """The maneuvers that change another rule, instead of being performed."""

    EVASION = "Evasion"
    MASTERED_STYLE = "Mastered Style"
    FAST_ACTION = "Fast Action"
    IRON_WILL = "Iron Will"
    MENTAL_COUNTER = "Mental Counter"
    PARRY = "Parry"
    QUICK_TALENT = "Quick Talent"
    SKILLED = "Skilled"


class Stat(StrEnum):
    """The figures that a condition can change."""

    HP = "Maximum hp"
    PENALTY = "Penalty"
    DAMAGE = "Damage"
    INITIATIVE = "Initiative"
    MISS_CHANCE = "Miss chance against it"
    EXPOSURE = "Advantage against it"
    HELPLESS = "Loses its turns"


def odd(level: int) -> int:
    return -(-level // 2)


def tier(level: int) -> int:
    return -(-level // 4)
