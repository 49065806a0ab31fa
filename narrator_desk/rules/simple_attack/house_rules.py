"""The rulings and variants that a campaign can change."""

from narrator_desk.rules.system import HouseRule

DICE_EXPLODE = HouseRule("dice explode", "Blitzer dice and spell dice explode on 6", 0)
FULL_AREAS = HouseRule("full areas", "Area effects deal and heal in full, not half", 0)
LONG_GAP = HouseRule("long gap", "Days without adventure before extra magic fades", 30, 1, 365)
FEET_PER_TILE = HouseRule("feet per tile", "Feet to a tile of the map", 5, 1, 100)
EVEN_DIAGONALS = HouseRule("even diagonals", "A diagonal counts as one tile, not its length", 1)
MARTIAL_WORLD = HouseRule("martial world", "Grapple Arts are learned one tier lower", 0)
RARE_RESOURCES = HouseRule(
    "rare resources", "Resources are restricted, and double the tricks made with them", 0
)
CHALLENGE_DAMAGE = HouseRule(
    "challenge damage", "Challenge Variant: roll a skill for higher damage", 0
)
CHALLENGE_MAGIC = HouseRule(
    "challenge magic", "Challenge Variant: roll a skill for magic of the highest circle", 0
)
CHALLENGE_ARTS = HouseRule(
    "challenge arts", "Challenge Variant: roll a skill for Grapple Arts of the highest tier", 0
)
CHALLENGE_TRICKS = HouseRule(
    "challenge tricks", "Challenge Variant: roll a skill for Magic Tricks", 0
)

HOUSE_RULES = (
    *(DICE_EXPLODE, FULL_AREAS, LONG_GAP, FEET_PER_TILE, EVEN_DIAGONALS),
    *(MARTIAL_WORLD, RARE_RESOURCES),
    *(CHALLENGE_DAMAGE, CHALLENGE_MAGIC, CHALLENGE_ARTS, CHALLENGE_TRICKS),
)
