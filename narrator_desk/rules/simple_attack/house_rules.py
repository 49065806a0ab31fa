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


def _challenge(key: str, for_what: str) -> HouseRule:
    return HouseRule(key, f"Challenge Variant: roll a skill for {for_what}", 0)


CHALLENGE_DAMAGE = _challenge("challenge damage", "higher damage")
CHALLENGE_MAGIC = _challenge("challenge magic", "magic of the highest circle")
CHALLENGE_ARTS = _challenge("challenge arts", "Grapple Arts of the highest tier")
CHALLENGE_TRICKS = _challenge("challenge tricks", "Magic Tricks")

HOUSE_RULES = (
    *(DICE_EXPLODE, FULL_AREAS, LONG_GAP, FEET_PER_TILE, EVEN_DIAGONALS),
    *(MARTIAL_WORLD, RARE_RESOURCES),
    *(CHALLENGE_DAMAGE, CHALLENGE_MAGIC, CHALLENGE_ARTS, CHALLENGE_TRICKS),
)
