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
    NATURE = "nature", "Natural ability"


class Aptitude(Labelled):
    PLAIN = "plain", "Plain"
    TALENT = "talent", "Talent"
    FLAW = "flaw", "Flaw"
    SETTLED = "settled", "Plain for good"


class Stat(Labelled):
    """The figures that a rule can change."""

    HP = "hp", "Maximum hp"
    PENALTY = "penalty", "Penalty"
    DAMAGE = "damage", "Damage"
    INITIATIVE = "initiative", "Initiative"
    MISS_CHANCE = "miss chance", "Miss chance against it"
    EXPOSURE = "exposure", "Advantage against it"
    HELPLESS = "helpless", "Loses its turns"
    ADVANTAGE = "advantage", "Advantage on attacks"
    DEFENSE = "defense", "A Defense"
    TRUE_STRIKE = "true strike", "Defenses ignored"
    DICE_CRIT = "dice crit", "Crits on all damage dice"
    ROLL_AS_DAMAGE = "roll as damage", "The attack roll as damage"
    CONJURED_WEAPON = "conjured weapon", "Damage of a conjured weapon"
    FORBIDDEN = "forbidden", "No leave to attack"
    WARD = "ward", "Damage warded off"
    MENTAL_AREAS = "mental areas", "Resistance to mental areas"
    PHYSICAL_AREAS = "physical areas", "Resistance to physical areas"
    MIND_SHIELD = "mind shield", "Shielding of the mind"
    INITIATIVE_DIE = "initiative die", "A d6 added to initiative"
    SKILL_BONUS = "skill bonus", "Skill rolls"
    KEEPS_TALENT = "keeps talent", "Talents that are never lost"
    QUICK_TALENT = "quick talent", "New Talents on a 5"
    IMMOBILE = "immobile", "No movement"
    NO_TRAVEL = "no travel", "No movement magic"
    ESCAPABLE = "escapable", "An escape from this by a skill roll"
    TIED = "tied", "This only while its giver holds on"


SWITCHES = frozenset(
    {
        *(Stat.EXPOSURE, Stat.HELPLESS, Stat.ADVANTAGE, Stat.DEFENSE, Stat.TRUE_STRIKE),
        *(Stat.DICE_CRIT, Stat.ROLL_AS_DAMAGE, Stat.FORBIDDEN, Stat.INITIATIVE_DIE),
        *(Stat.KEEPS_TALENT, Stat.QUICK_TALENT, Stat.IMMOBILE, Stat.NO_TRAVEL),
        *(Stat.ESCAPABLE, Stat.TIED),
    }
)


class Aim(Labelled):
    SELF = "self", "Self"
    ONE = "one", "One target"
    SEVERAL = "several", "Several targets"
    AREA = "area", "Area"
    EITHER = "either", "One target or an area"
    PASSIVE = "passive", "Never used on a turn"


class Fact(Labelled):
    """What a rule can ask of an attack, damage or a roll. The labels follow `it is`."""

    ATTACK = "attack", "an attack"
    MELEE = "melee", "a melee attack"
    RANGED = "ranged", "a ranged attack"
    WEAPON = "weapon", "a weapon attack"
    UNARMED = "unarmed", "an unarmed attack"
    SPELL = "spell", "a spell"
    AREA = "area", "an area effect"
    MENTAL = "mental", "mental"
    CRITICAL = "critical", "a crit"
    ADVANTAGEOUS = "advantageous", "advantageous"
    DEFENDED = "defended", "met by a Defense"
    SKILL = "skill", "a skill roll"
    TALENT = "talent", "a Talent’s roll"


class Wielding(Labelled):
    """What an attack step can be made with. All but the first are facts of a weapon."""

    ANY = "any", "Any weapon"
    MELEE = "melee", "A melee weapon"
    RANGED = "ranged", "A ranged weapon"
    UNARMED = "unarmed", "No weapon"


class Roll(Labelled):
    SKILL = "skill", "a skill"
    LUCK = "luck", "a plain d6"
