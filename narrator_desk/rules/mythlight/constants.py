"""The numbers and lists of the rulebook that several rules share."""

from narrator_desk.rules.mythlight.enums import CheckTier, DamageType, Feat, Stat
from narrator_desk.rules.mythlight.item_enums import GearType

MORE = "More"
"""The menu of the actions that are seldom wanted."""
STALE_FEATS = {
    "athletics": Feat.MIGHT,
    "aim": Feat.FINESSE,
    "arcana": Feat.ARCANE,
    **dict.fromkeys(("charm", "persuasion", "deception", "intimidation"), Feat.SPEECH),
    **dict.fromkeys(("crafting", "engineering"), Feat.TINKER),
}
CHALLENGE_SCORES = dict(zip(CheckTier, (4, 6, 8, 10, 12), strict=False))
POTION_TIERS = {8: "Simple", 10: "Medium", 12: "Hard"}
CRAFT_TIERS = {0: "Trivial", 8: "Simple", 12: "Standard", 16: "Difficult", 20: "Complex"}
"""By the CS of making one."""
HIGHEST_SPELL_LEVEL = 4
WEIGHTS = {"None": 0, "Light": 1, "Medium": 2, "Heavy": 3, "Cumbersome": 4}
WORN = {
    GearType.ARMOR: "armor",
    GearType.SHIELD: "shield",
    GearType.CLOAK: "cloak",
    GearType.ARTIFACT: "artifact",
}
"""The field of a character that holds each slot."""
ADDED_TO_ITEMS = GearType.WEAPON_PREFIX, GearType.GEAR_PREFIX, GearType.PROPERTY
FOR_CASTERS = Stat.MANA, Stat.SPELL_ATTACK, Stat.SPELL_DAMAGE, Stat.SPELL_CS
SPELLCASTING = "Spellcasting"
"""The family of the traits that give Mana."""
LANGUAGES = (
    "Ashani",
    "Celestial",
    "Dwarven",
    "Eladren",
    "Elven",
    "Gobble",
    "Infernal",
    "Khraa",
    "Orkish",
)
FLUENT = 6
ANY_RANGE = 999
MAX_GRACE = 6
FATAL_FATIGUE = 6
FINAL_BLOWS_RESISTED = 4

DAMAGE_SYNONYMS = {
    "pierce": DamageType.PUNCTURE,
    "piercing": DamageType.PUNCTURE,
    "slashing": DamageType.SLASH,
    "bludgeoning": DamageType.BLUNT,
    "cold": DamageType.ICE,
    "frost": DamageType.ICE,
    "pshycic": DamageType.PSYCHIC,  # As the author's catalogue spells it.
}
