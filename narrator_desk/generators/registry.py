"""Every generator, by the key that the window's commands know it by."""

from narrator_desk.generators import encounters, statblocks
from narrator_desk.generators.places import new_place, stocked_map

GENERATORS = {
    "encounter": encounters.GENERATOR,
    "statblock": statblocks.GENERATOR,
    "place": new_place.GENERATOR,
    "stock": stocked_map.GENERATOR,
}
