"""The rulings that a campaign can change."""

from narrator_desk.rules.mythlight.enums import Feat
from narrator_desk.rules.system import HouseRule

MIDNIGHT_GROWS = HouseRule(
    "midnight grows", "Each six beyond the second adds one to Midnight’s multiplier", 1
)
SHEET_HEALTH = HouseRule(
    "sheet health", "In July, Health follows the character sheet and not the rulebook", 1
)
DAMAGE_WEARS = HouseRule(
    "damage wears", "In July, any damage to the unconscious counts as a Final Blow", 1
)
SLIPPERY_CS = HouseRule(
    "slippery cs", "CS of the Reflex check for turning on Slippery", 8, 2, 20, Feat.REFLEX
)
MORALE_CS = HouseRule(
    "morale cs", "CS of the rider’s Reflex check when Morale breaks", 8, 2, 20, Feat.REFLEX
)
HOUSE_RULES = MIDNIGHT_GROWS, SLIPPERY_CS, MORALE_CS, SHEET_HEALTH, DAMAGE_WEARS
