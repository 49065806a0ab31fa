"""Mythlight's fixed lists."""

from enum import StrEnum


class Attribute(StrEnum):
    BODY = "Body"
    SKILL = "Skill"
    MIND = "Mind"
    STYLE = "Style"

    @property
    def feats(self) -> tuple["Feat", ...]:
        return tuple(feat for feat in Feat if feat.attribute is self)


class Feat(StrEnum):
    MIGHT = "Might"
    BRAWN = "Brawn"
    FORTITUDE = "Fortitude"
    FINESSE = "Finesse"
    REFLEX = "Reflex"
    TINKER = "Tinker"
    ARCANE = "Arcane"
    SPIRIT = "Spirit"
    SCHOLARSHIP = "Scholarship"
    SPEECH = "Speech"
    INSIGHT = "Insight"
    AWARENESS = "Awareness"

    @property
    def attribute(self) -> Attribute:
        return _PARENTS[self]


_PARENTS = {feat: tuple(Attribute)[place // 3] for place, feat in enumerate(Feat)}


class Stat(StrEnum):
    """The figures, beside the feats, that an effect can modify."""

    HEALTH = "Health"
    ARMOR = "Armor"
    MOVEMENT = "Movement"
    MANA = "Mana"
    ACTIONS = "Actions"
    ATTACKS = "Attacks a turn"
    REACTIONS = "Reactions"
    ACCURACY = "Accuracy"
    DAMAGE = "Damage dealt"
    HEALING = "Healing received"
    FATIGUE = "Fatigue"
    CHECKS = "Checks"
    COURAGE = "Checks against fear"
    SPELL_ATTACK = "Spell attack"
    SPELL_DAMAGE = "Spell damage"
    SPELL_CS = "Spell CS"
    ATTACK_ADVANTAGE = "Advantage on attacks"
    CHECK_ADVANTAGE = "Advantage on checks"
    EXPOSURE = "Advantage to attackers"


class Counter(StrEnum):
    GUARD = "Guard"
    MANA = "Mana"
    GRACE = "Grace"
    FATIGUE = "Fatigue"
    FINAL_BLOWS = "Final Blows"


class Layer(StrEnum):
    """The Effect Stack, in the order that it resolves. Conditions come after these."""

    PATH = "Species or path"
    TRAIT = "Trait"
    ITEM = "Item or spell"


class Proficiency(StrEnum):
    LIGHT_MELEE = "Light Melee"
    MEDIUM_MELEE = "Medium Melee"
    HEAVY_MELEE = "Heavy Melee"
    LIGHT_FINESSE = "Light Finesse"
    MEDIUM_FINESSE = "Medium Finesse"
    HEAVY_FINESSE = "Heavy Finesse"
    LIGHT_FIREARM = "Light Firearm"
    MEDIUM_FIREARM = "Medium Firearm"
    HEAVY_FIREARM = "Heavy Firearm"


class Cover(StrEnum):
    NONE = "None"
    FLIMSY = "Flimsy"
    STURDY = "Sturdy"
    REINFORCED = "Reinforced"
    HALF = "Half"
    FULL = "Full"


class Light(StrEnum):
    VISIBLE = "Visible"
    DIM = "Dim"
    DARK = "Dark"
    BLINDING = "Blinding"


class Rank(StrEnum):
    SWARM = "Swarm"
    STANDARD = "Standard"
    BOSS = "Boss"


class Difficulty(StrEnum):
    EASY = "Easy"
    MODERATE = "Moderate"
    HARD = "Hard"


CHALLENGE_SCORES = {"Trivial": 4, "Easy": 6, "Standard": 8, "Difficult": 10, "Hard": 12}
MANA_BY_LEVEL = (1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 16)
MAX_GRACE = 6
FATAL_FATIGUE = 6
FINAL_BLOWS_RESISTED = 4

DAMAGE_TYPES = (
    *("Puncture", "Slash", "Blunt", "Cleave", "Fire", "Ice", "Lightning"),
    *("Light", "Dark", "Force", "Psychic", "Poison", "Acid", "Vibro"),
)
DAMAGE_SYNONYMS = {
    "pierce": "Puncture",
    "piercing": "Puncture",
    "slashing": "Slash",
    "bludgeoning": "Blunt",
    "cold": "Ice",
    "frost": "Ice",
}
