"""Every generator, by the key that the window's commands know it by."""

from narrator_desk.generators import encounters, loot, session_plan, shops, statblocks
from narrator_desk.generators.places import new_place, stocked_map
from narrator_desk.generators.settlements import new_settlement

GENERATORS = {
    "encounter": encounters.GENERATOR,
    "statblock": statblocks.GENERATOR,
    "place": new_place.GENERATOR,
    "stock": stocked_map.GENERATOR,
    "loot": loot.GENERATOR,
    "shop": shops.GENERATOR,
    "settlement": new_settlement.GENERATOR,
    "plan": session_plan.GENERATOR,
}
