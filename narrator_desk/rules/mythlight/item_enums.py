"""The fixed lists of weapons, gear, potions and their ingredients."""

from narrator_desk.model.labelled_enum import Labelled


class WeaponKind(Labelled):
    """What a rule can attack with."""

    ANY = "any", "a weapon"
    MELEE = "melee", "a melee weapon"
    RANGED = "ranged", "a ranged weapon"
    OTHER_RANGED = "other ranged", "my other ranged weapon"
    UNARMED = "unarmed", "bare hands"


class WeaponProperty(Labelled):
    TWO_HANDED = "two handed", "Two-handed"
    FREE_HANDED = "free handed", "Leaves the hand free"
    THROWN = "thrown", "Thrown"
    IMPROVISED = "improvised", "Improvised"
    COMBAT_CRAFT = "combat craft", "Combat craft"


class Heft(Labelled):
    """The class of a weapon or of armor."""

    LIGHT = "light", "Light"
    MEDIUM = "medium", "Medium"
    HEAVY = "heavy", "Heavy"


class Aspect(Labelled):
    """Of an ingredient."""

    VITAL = "vital", "Vital"
    CHARGE = "charge", "Charge"
    FLUX = "flux", "Flux"
    ZEAL = "zeal", "Zeal"
    ARCANE = "arcane", "Arcane"


class Quality(Labelled):
    """Of an ingredient."""

    SUBPAR = "subpar", "Subpar"
    ADEQUATE = "adequate", "Adequate"
    EXCELLENT = "excellent", "Excellent"

    @property
    def gives(self) -> float:
        """Its yield, in doses."""
        return {Quality.SUBPAR: 0.5, Quality.ADEQUATE: 1, Quality.EXCELLENT: 2}[self]


class Container(Labelled):
    VIAL = "vial", "Vial"
    BOTTLE = "bottle", "Bottle"
    JUG = "jug", "Jug"

    @property
    def doses(self) -> int:
        return tuple(Container).index(self) + 1


class GearType(Labelled):
    ITEM = "item", "Item"
    ARMOR = "armor", "Armor"
    SHIELD = "shield", "Shield"
    CLOAK = "cloak", "Cloak"
    ARTIFACT = "artifact", "Artifact"
    TOOL = "tool", "Tool"
    POTION = "potion", "Potion"
    CRAFT = "craft", "Craft"
    RECIPE = "recipe", "Recipe"
    INGREDIENT = "ingredient", "Ingredient"
    COMPONENT = "component", "Component"
    PROPERTY = "weapon property", "Weapon property"
    WEAPON_PREFIX = "weapon prefix", "Weapon prefix"
    GEAR_PREFIX = "gear prefix", "Gear prefix"
    MODIFICATION = "modification", "Modification"
