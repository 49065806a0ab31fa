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
    ENCUMBRANCE = "Encumbrance limit"
    COMPANIONS = "Companions in combat"
    COMPANION_ARMOR = "Companions’ Armor"
    FUEL = "Fuel"


class Counter(StrEnum):
    GUARD = "Guard"
    MANA = "Mana"
    GRACE = "Grace"
    FATIGUE = "Fatigue"
    FINAL_BLOWS = "Final Blows"
    MORALE = "Morale"
    FUEL = "Fuel"


class Layer(StrEnum):
    """The Effect Stack, in the order that it resolves. Conditions come after these."""

    PATH = "Species or path"
    TRAIT = "Trait"
    ITEM = "Item or spell"


class Use(StrEnum):
    """The kind of action that a trait, a spell or a piece of gear takes."""

    PASSIVE = "Passive"
    FREE = "Free"
    ACTION = "Action"
    ATTACK = "Attack"
    REACTION = "Reaction"
    AT_REST = "At rest"


class Span(StrEnum):
    """When effects hold."""

    ALWAYS = "Always"
    TOGGLED = "While switched on"
    TIMED = "For some scenes"
    ONE_ATTACK = "For one weapon attack"


class Refresh(StrEnum):
    """When uses come back, from the soonest."""

    SCENE = "Each scene"
    FIGHT = "After a fight"
    REST = "On a rest"
    SLEEP = "On sleep"
    NEVER = "Never: it is used up"


class Sort(StrEnum):
    """Of gear."""

    ITEM = "Item"
    ARMOR = "Armor"
    SHIELD = "Shield"
    CLOAK = "Cloak"
    TOOL = "Tool"
    POTION = "Potion"
    CRAFT = "Craft"
    RECIPE = "Recipe"
    INGREDIENT = "Ingredient"
    COMPONENT = "Component"
    PROPERTY = "Weapon property"
    MODIFICATION = "Modification"


class Bond(StrEnum):
    """How a companion came to be one."""

    CRAFTED = "Crafted"
    TAMED = "Tamed"
    SUMMONED = "Summoned"


class Order(StrEnum):
    """A command to a companion, or to a mount that is fleeing."""

    ATTACK = "Attack"
    MOVE = "Move"
    INTERACT = "Interact"
    DEFEND = "Defend"
    SPECIAL = "Special"
    FOLLOW = "Follow"
    STAY = "Stay"
    RETREAT = "Retreat"
    HIDE = "Hide"
    SEEK_COVER = "Seek Cover"


class Build(StrEnum):
    """Of a vehicle."""

    MEDIUM = "Medium"
    BIG = "Big"
    LARGE = "Large"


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

    @property
    def lighter(self) -> "Proficiency | None":
        """The kind in which it needs a point first."""
        place = tuple(Proficiency).index(self)
        return tuple(Proficiency)[place - 1] if place % 3 else None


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


MORE = "More"
"""The menu of the deeds that are seldom wanted."""
STALE_FEATS = {
    "athletics": Feat.MIGHT,
    "aim": Feat.FINESSE,
    "arcana": Feat.ARCANE,
    **dict.fromkeys(("charm", "persuasion", "deception", "intimidation"), Feat.SPEECH),
    **dict.fromkeys(("crafting", "engineering"), Feat.TINKER),
}
CHALLENGE_SCORES = {"Trivial": 4, "Easy": 6, "Standard": 8, "Difficult": 10, "Hard": 12}
MANA_BY_LEVEL = (1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 16)
SPELLS_UNLOCK_AT = (1, 3, 6, 9)
WEIGHTS = {"None": 0, "Light": 1, "Medium": 2, "Heavy": 3, "Cumbersome": 4}
WORN = {Sort.ARMOR: "armor", Sort.SHIELD: "shield", Sort.CLOAK: "cloak"}
"""The field of a character that holds each slot."""
FOR_CASTERS = Stat.MANA, Stat.SPELL_ATTACK, Stat.SPELL_DAMAGE, Stat.SPELL_CS
SPELLCASTING = "Spellcasting"
"""The family of the traits that give Mana."""
FLUENT = 6
ANY_RANGE = 999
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
    "pshycic": "Psychic",  # As the author's catalogue spells it.
}
