"""Mythlight's fixed lists."""

from narrator_desk.model.effects import BaseCounter, BaseDamageType
from narrator_desk.model.labelled_enum import Labelled


class EditionKey(Labelled):
    APRIL = "april", "April"
    JULY = "july", "July"


class Attribute(Labelled):
    BODY = "body", "Body"
    SKILL = "skill", "Skill"
    MIND = "mind", "Mind"
    STYLE = "style", "Style"

    @property
    def feats(self) -> tuple["Feat", ...]:
        return tuple(feat for feat in Feat if feat.attribute is self)


class Feat(Labelled):
    MIGHT = "might", "Might"
    BRAWN = "brawn", "Brawn"
    FORTITUDE = "fortitude", "Fortitude"
    FINESSE = "finesse", "Finesse"
    REFLEX = "reflex", "Reflex"
    TINKER = "tinker", "Tinker"
    ARCANE = "arcane", "Arcane"
    SPIRIT = "spirit", "Spirit"
    SCHOLARSHIP = "scholarship", "Scholarship"
    SPEECH = "speech", "Speech"
    INSIGHT = "insight", "Insight"
    AWARENESS = "awareness", "Awareness"

    @property
    def attribute(self) -> Attribute:
        return _PARENTS[self]


_PARENTS = {feat: tuple(Attribute)[place // 3] for place, feat in enumerate(Feat)}


class Stat(Labelled):
    """The figures, beside the feats, that a rule can modify."""

    HEALTH = "health", "Health"
    ARMOR = "armor", "Armor"
    MOVEMENT = "movement", "Movement"
    MANA = "mana", "Mana"
    ACTIONS = "actions", "Actions"
    ATTACKS = "attacks", "Attacks a turn"
    REACTIONS = "reactions", "Reactions"
    ACCURACY = "accuracy", "Accuracy"
    DAMAGE = "damage", "Damage dealt"
    HEALING = "healing", "Healing received"
    FATIGUE = "fatigue", "Fatigue"
    CHECKS = "checks", "Checks"
    COURAGE = "courage", "Checks against fear"
    SPELL_ATTACK = "spell attack", "Spell attack"
    SPELL_DAMAGE = "spell damage", "Spell damage"
    SPELL_CS = "spell cs", "Spell CS"
    ATTACK_ADVANTAGE = "attack advantage", "Advantage on attacks"
    CHECK_ADVANTAGE = "check advantage", "Advantage on checks"
    EXPOSURE = "exposure", "Advantage to attackers"
    ENCUMBRANCE = "encumbrance", "Encumbrance limit"
    COMPANIONS = "companions", "Companions in combat"
    COMPANION_ARMOR = "companion armor", "Companions’ Armor"
    FUEL = "fuel", "Fuel"
    FATIGUE_PENALTY = "fatigue penalty", "Penalty for each Fatigue"
    MANA_COST = "mana cost", "Mana cost"
    FREE_UPCAST = "free upcast", "Levels upcast for free"
    CHAIN = "chain", "Further targets within 4 tiles, at 1 Mana each"
    LOAD = "load", "Weight carried"
    RANGE = "range", "Range"
    MIDNIGHT = "midnight", "Midnight range"
    DASH = "dash", "Tiles of a dash"
    COVER = "cover", "Grades added to cover"
    TRAP_RANGE = "trap range", "Range for laying traps"
    DURABILITY = "durability", "Durability of what is made"
    MORE_RESULTS = "more results", "Further results where a die chooses"
    FORM_HOURS = "form hours", "Hours in another form"
    FORM_TRAITS = "form traits", "Traits kept in another form, with their prerequisites"
    ACTION_COST = "action cost", "Actions that it takes"
    LEAST_GUARD = "least guard", "Guard that is never lost"
    SIZE = "size", "Size"
    GRAPPLE_SIZE = "grapple size", "Size in a grapple"
    RAGE_SCENES = "rage scenes", "Scenes that Rage lingers"
    FREE_TILES = "free tiles", "Tiles to move after each Action"
    RITUAL_TIME = "ritual time", "Time of a ritual"
    BARGAIN = "bargain", "Percent better prices when buying or selling"
    TRAIT_POINTS = "trait points", "Trait points"
    FEAT_POINTS = "feat points", "Feat points"
    IMPROVISED_ACCURACY = "improvised accuracy", "Accuracy when improvising"
    LEVEL = "level", "Level, as rules name it"
    RADIUS = "radius", "Tiles that a trait or a spell spreads"
    FURTHER_DISCOUNT = "further discount", "Mana off a spell whose cost is already lowered"
    TRAIT_COST = "trait cost", "Points that a trait costs"
    FREE_TRAITS = "free traits", "Traits at no cost"
    LEAST_MOVEMENT = "least movement", "Movement that is never lost"
    ROUGH_TILES = "rough tiles", "Rough tiles ignored each turn"
    GRACE_EARNED = "grace earned", "Grace earned by a roll"
    MIDNIGHT_DAMAGE = "midnight damage", "Damage multiplier of a Midnight"
    LEAST_PROFICIENCY = "least proficiency", "Lowest weapon proficiency"
    WORKSHOP = "workshop", "Workshop tier"
    MORE_TARGETS = "more targets", "Further targets of a weapon attack"
    FREE_RELOADS = "free reloads", "Free reloads a turn"
    CRAFTING_TIER = "crafting tier", "Crafting tiers above Trivial"
    KNOWN_POTIONS = "known potions", "Potion recipes known"
    KNOWN_CRAFTS = "known crafts", "Crafting recipes known"


class Switch(Labelled):
    """Figures that are only on or off. Each bends the core rule that reads it."""

    FLIGHT = "flight", "Can fly"
    NO_SPELLS = "no spells", "Cannot cast spells"
    NO_CANTRIPS = "no cantrips", "Has no use of cantrips"
    NO_ATTACKS = "no attacks", "Cannot attack"
    NO_WEAPON_ATTACKS = "no weapon attacks", "Cannot attack with weapons"
    NO_TRAITS = "no traits", "Cannot use traits"
    NO_HARM = "no harm", "Cannot do harm"
    NO_DASH = "no dash", "Cannot dash"
    FULL_OFF_HAND = "full off hand", "Attacks as well with the off hand"
    ONE_HAND = "one hand", "Wields two-handed weapons in one hand"
    OPEN_DASH = "open dash", "Needs no target for a dash"
    NO_DISMISSING = "no dismissing", "Cannot end what is switched on"
    PARTIAL_GRACE = "partial grace", "Spends only as much Grace as a roll needs"
    TRAPS_SPARE_ALLIES = "traps spare allies", "Lays traps that spare allies"
    BREWER = "brewer", "Can brew Medium and Hard potions"
    BREWING_SETUP = "brewing setup", "Has a brewing setup at hand"
    COMBAT_CRAFTER = "combat crafter", "Makes combat crafts in one Action"
    CONVERTS_WOOD = "converts wood", "Can use any wooden component as any other"
    CONVERTS_CLOTH = "converts cloth", "Can use any cloth component as any other"
    KNOWS_RECIPE = "knows recipe", "Knows the recipe"
    SURE_CRAFTING = "sure crafting", "Crafts with no check"
    UNTARGETABLE = "untargetable", "Cannot be targeted"
    SLIPS = "slips", "Finds all ground Slippery"
    SQUEEZES = "squeezes", "Fits through spaces a size smaller"
    NO_ITEMS = "no items", "Cannot hold items"
    SHARES_TRAITS = "shares traits", "Shares with allies what a trait does for its owner"
    IGNORES_ROUGH = "ignores rough", "Ignores Rough ground"
    IGNORES_RUBBLE = "ignores rubble", "Ignores Rough ground of earth or stone"
    WALKS_ONLY = "walks only", "Cannot jump, dash or teleport"
    NO_ACCURACY_BONUS = "no accuracy bonus", "Gains no bonus to Accuracy"
    MIXED_MULTICAST = "mixed multicast", "May multicast different spells together"
    PASSES_THROUGH = "passes through", "Passes through creatures"
    DASHES_THROUGH = "dashes through", "Dashes through creatures"
    KEEPS_GRACE = "keeps grace", "Keeps Grace between fights and through sleep"
    EARNS_NO_GRACE = "earns no grace", "Earns no Grace by rolling"
    SPENDS_NO_GRACE = "spends no grace", "Cannot add Grace to a roll"
    GRACE_FROM_SUCCESS = "grace from success", "Earns Grace by succeeding, not by failing"
    GRACE_AS_DICE = "grace as dice", "Spends Grace as extra dice, keeping the highest"
    SURE_HIT = "sure hit", "A hit without a roll"
    PLAIN_MIDNIGHT = "plain midnight", "Deals no more damage with a Midnight"
    NO_REPEATS = "no repeats", "Cannot make the same attack twice in a fight"
    ADDS_TRAIT_COSTS = "adds trait costs", "Adds to an attack’s damage the cost of each trait in it"
    OVERDRAWS = "overdraws", "Can use a spent trait for 1 Fatigue"
    PICKS_RESULTS = "picks results", "Picks where a die would choose"
    CASTS_FROM_COMPANION = "casts from companion", "Can cast from a companion’s place"
    SPLASHES = "splashes", "Throws potions at all within 1 tile"
    ALWAYS_MAD = "always mad", "Always casts as in Madness"
    PARTIAL_FORMS = "partial forms", "Can take one part of a form alone"
    FORM_KEEPS_SPELLS = "form keeps spells", "Can cast spells in any form"
    FORM_KEEPS_ARMOR = (
        "form keeps armor",
        "Keeps in any form what its armor does, and its Armor if higher",
    )
    PROVOKES_NOTHING = "provokes nothing", "Provokes no opportunity attacks"
    UNLIMITED_ATTACKS = "unlimited attacks", "Attacks without counting toward the turn’s limit"
    ONLY_DAMAGE = "only damage", "Cannot use what deals no damage"
    NO_UPCAST = "no upcast", "Cannot upcast"
    AS_CANTRIP = "as cantrip", "Casts a level 1 spell as a cantrip"
    NO_ARMOR = "no armor", "Cannot wear armor or an artifact"
    UNDYING_LIGHT = "undying light", "Keeps a light from burning out"
    SLEEPS_SOUNDLY = "sleeps soundly", "Gains from a short sleep all that a full one gives"
    UNTRAINED = "untrained", "Has no weapon proficiencies"
    BARE_ATTACK = "bare attack", "Attacks with no modifiers, for base damage"
    HALF_COVER = "half cover", "Is Half cover to those behind"
    IN_HALF_COVER = "in half cover", "Counts as behind Half cover"
    DECOYED = "decoyed", "Has a decoy take attacks, and whatever comes with a hit"
    STAYS_UP = "stays up", "Stays conscious at 0 Health"
    FIRST_SCENE = "first scene", "Counts as being in the first scene"
    REVERSES_HARM = "reverses harm", "Has harmful conditions work in reverse"
    INTANGIBLE = "intangible", "Passes through walls and objects, and cannot be grappled"
    CANNOT_ACT = "cannot act", "Cannot act"
    ALERT = "alert", "Cannot be ambushed"
    TAMED_FIGHT = "tamed fight", "Can take tamed animals into a fight"
    IGNORES_COVER = "ignores cover", "Ignores cover"
    IGNORES_CROWDING = "ignores crowding", "Shoots freely beside enemies"


class Counter(BaseCounter):
    GUARD = "guard", "Guard"
    MANA = "mana", "Mana"
    GRACE = "grace", "Grace"
    FATIGUE = "fatigue", "Fatigue"
    FINAL_BLOWS = "final blows", "Final Blows"
    MORALE = "morale", "Morale"
    FUEL = "fuel", "Fuel"


class Layer(Labelled):
    """The Effect Stack, in the order that it resolves. Conditions come after these."""

    PATH = "path", "Species or path"
    TRAIT = "trait", "Trait"
    ITEM = "item", "Item or spell"


class ActionType(Labelled):
    """The kind of action that a trait, a spell or a piece of gear takes."""

    PASSIVE = "passive", "Passive"
    FREE = "free", "Free"
    ACTION = "action", "Action"
    ATTACK = "attack", "Attack"
    REACTION = "reaction", "Reaction"
    AT_REST = "at rest", "At rest"


class Fact(Labelled):
    """What rules can ask of an attack, a check or damage. Each label follows `it is`."""

    ATTACK = "attack", "an attack"
    MELEE = "melee", "a melee attack"
    RANGED = "ranged", "a ranged attack"
    WEAPON = "weapon", "a weapon attack"
    UNARMED = "unarmed", "an unarmed attack"
    ONE_HANDED = "one handed", "a one-handed weapon"
    TWO_HANDED = "two handed", "a two-handed weapon"
    LIGHT_WEAPON = "light weapon", "a Light weapon"
    MEDIUM_WEAPON = "medium weapon", "a Medium weapon"
    HEAVY_WEAPON = "heavy weapon", "a Heavy weapon"
    FINESSE_WEAPON = "finesse weapon", "a Finesse weapon"
    FIREARM = "firearm", "a firearm"
    THROWN = "thrown", "a throw"
    IMPROVISED = "improvised", "an improvised attack"
    OFF_HAND = "off hand", "an off-hand attack"
    RESISTING = "resisting", "a check to resist"
    AGAINST_A_CONDITION = "against a condition", "a check against a condition"
    BREWING = "brewing", "a brewing check"
    CRAFTING = "crafting", "a crafting check"
    WOODEN = "wooden", "work with wooden components"
    OPPORTUNITY = "opportunity", "an opportunity attack"
    SPELL = "spell", "a spell"
    CANTRIP = "cantrip", "a cantrip"
    AREA = "area", "an area effect"
    INDIRECT = "indirect", "indirect (a Burn, a zone or a retort)"
    FREE_CAST = "free cast", "a spell cast for nothing"
    MIDNIGHT = "midnight", "a Midnight"
    CHECK = "check", "a check"
    FEAR = "fear", "a check against fear"
    OWN_SCHOOL = "own school", "a spell of my own school"
    REST = "rest", "a rest’s healing"
    TRAIT = "trait", "a trait"
    POTION = "potion", "a potion"
    DRUNK = "drunk", "the drinking of a potion"
    TRANSFORMATION = "transformation", "a transformation"
    DASH_INTO = "dash into", "a dash into the target"
    PARTIAL_COVER = "partial cover", "an attack through Partial cover"
    NEEDS_MIGHT = "needs might", "a weapon that needs Might 3 or more"
    SECOND_LOADED = "second loaded", "a shot with another weapon loaded in hand"
    TAMING = "taming", "a taming check"
    DAMAGING = "damaging", "a spell that deals damage"
    ARMOR_LOSS = "armor loss", "a loss of Armor"
    TRAP = "trap", "a trap"
    RETREAT = "retreat", "a move away from enemies"
    TRAIL = "trail", "a move along an ally’s way of this scene"
    TO_BONDED = "to bonded", "a move toward my chosen ally"
    ARMOR_GAIN = "armor gain", "a gain of Armor"


class PowerTag(Labelled):
    """What a spell, a trait or a piece of gear is, to other rules. Each label follows `it is`."""

    ARCANE = "arcane spell", "an Arcane spell"
    OCCULT = "occult spell", "an Occult spell"
    DIVINE = "divine spell", "a Divine spell"
    COSMIC = "cosmic spell", "a Cosmic spell"
    ELEMENTAL = "elemental spell", "an Elemental spell"
    FIRE = "fire", "a fire effect"
    ICE = "ice", "an ice effect"
    LIGHTNING = "lightning", "a lightning effect"
    EARTH = "earth", "an earth effect"
    WATER = "water", "a water effect"
    WIND = "wind", "a wind effect"
    NATURE = "nature", "a nature effect"
    POISON = "poison", "a poison effect"
    RITUAL = "ritual", "a ritual"
    MAGICAL = "magical", "a magical effect"
    HEALING = "healing", "a healing effect"
    THROWN = "thrown", "a throw"
    BUFF = "buff", "a buff"
    CURSE = "curse", "a curse or debuff"


class Choosing(Labelled):
    """What is chosen for a trait."""

    ALLY = "ally", "Bonded ally"
    ELEMENT = "element", "Element"
    SPELL = "spell", "Spell"


class School(Labelled):
    ARCANE = "arcane", "Arcane"
    OCCULT = "occult", "Occult"
    DIVINE = "divine", "Divine"
    COSMIC = "cosmic", "Cosmic"
    ELEMENTAL = "elemental", "Elemental"


class Growth(Labelled):
    """How upcasting enlarges a spell's area."""

    EACH = "each", "For each level"
    ONCE = "once", "Once, from the first level"
    INSTEAD = "instead", "For each level that is not put into its rules"


class Bond(Labelled):
    """How a companion came to be one."""

    CRAFTED = "crafted", "Crafted"
    TAMED = "tamed", "Tamed"
    SUMMONED = "summoned", "Summoned"


class CompanionCommand(Labelled):
    """A command to a companion, or to a mount that is fleeing."""

    ATTACK = "attack", "Attack"
    MOVE = "move", "Move"
    INTERACT = "interact", "Interact"
    DEFEND = "defend", "Defend"
    SPECIAL = "special", "Special"
    FOLLOW = "follow", "Follow"
    STAY = "stay", "Stay"
    RETREAT = "retreat", "Retreat"
    HIDE = "hide", "Hide"
    SEEK_COVER = "seek cover", "Seek Cover"


class VehicleBuild(Labelled):
    MEDIUM = "medium", "Medium"
    BIG = "big", "Big"
    LARGE = "large", "Large"


class Proficiency(Labelled):
    LIGHT_MELEE = "light melee", "Light Melee"
    MEDIUM_MELEE = "medium melee", "Medium Melee"
    HEAVY_MELEE = "heavy melee", "Heavy Melee"
    LIGHT_FINESSE = "light finesse", "Light Finesse"
    MEDIUM_FINESSE = "medium finesse", "Medium Finesse"
    HEAVY_FINESSE = "heavy finesse", "Heavy Finesse"
    LIGHT_FIREARM = "light firearm", "Light Firearm"
    MEDIUM_FIREARM = "medium firearm", "Medium Firearm"
    HEAVY_FIREARM = "heavy firearm", "Heavy Firearm"

    @property
    def lighter(self) -> "Proficiency | None":
        """The kind in which it needs a point first."""
        place = tuple(Proficiency).index(self)
        return tuple(Proficiency)[place - 1] if place % 3 else None


class Cover(Labelled):
    NONE = "none", "None"
    FLIMSY = "flimsy", "Flimsy"
    STURDY = "sturdy", "Sturdy"
    REINFORCED = "reinforced", "Reinforced"
    HALF = "half", "Half"
    FULL = "full", "Full"


class Brightness(Labelled):
    VISIBLE = "visible", "Visible"
    DIM = "dim", "Dim"
    DARK = "dark", "Dark"
    BLINDING = "blinding", "Blinding"


class Difficulty(Labelled):
    EASY = "easy", "Easy"
    MODERATE = "moderate", "Moderate"
    HARD = "hard", "Hard"


class CheckTier(Labelled):
    """How hard a check is."""

    TRIVIAL = "trivial", "Trivial"
    EASY = "easy", "Easy"
    STANDARD = "standard", "Standard"
    DIFFICULT = "difficult", "Difficult"
    HARD = "hard", "Hard"
    IMPOSSIBLE = "impossible", "Impossible"


class DamageType(BaseDamageType):
    PUNCTURE = "puncture", "Puncture"
    SLASH = "slash", "Slash"
    BLUNT = "blunt", "Blunt"
    CLEAVE = "cleave", "Cleave"
    FIRE = "fire", "Fire"
    ICE = "ice", "Ice"
    LIGHTNING = "lightning", "Lightning"
    LIGHT = "light", "Light"
    DARK = "dark", "Dark"
    FORCE = "force", "Force"
    PSYCHIC = "psychic", "Psychic"
    POISON = "poison", "Poison"
    ACID = "acid", "Acid"
    VIBRO = "vibro", "Vibro"


FIGURES: dict[str, Stat | Switch | Feat | Attribute] = {
    each: each for kind in (Stat, Switch, Feat, Attribute) for each in kind
}
"""What a rule can modify, by key."""
