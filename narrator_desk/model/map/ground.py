"""What the tiles of a map are made of."""

from enum import IntEnum, StrEnum


class Footing(StrEnum):
    FIRM = "Firm"
    ROUGH = "Rough"
    SLIPPERY = "Slippery"
    IMPASSABLE = "Impassable"


class Ground(IntEnum):
    """A look, and with it a footing. The numbers are stored, so they never change."""

    NOTHING = 0
    STONE = 1
    WOOD = 2
    GRASS = 3
    SAND = 4
    EARTH = 5
    RUBBLE = 6
    MUD = 7
    UNDERGROWTH = 8
    WATER = 9
    ICE = 10
    OIL = 11
    ROCK = 12
    CHASM = 13
    DEEP_WATER = 14
    SNOW = 15
    LAVA = 16
    COBBLES = 17
    CARPET = 18
    CAVE_FLOOR = 19

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()

    @property
    def footing(self) -> Footing:
        if self in (Ground.RUBBLE, Ground.MUD, Ground.UNDERGROWTH, Ground.WATER, Ground.SNOW):
            return Footing.ROUGH
        if self in (Ground.ICE, Ground.OIL):
            return Footing.SLIPPERY
        if self in (Ground.ROCK, Ground.CHASM, Ground.DEEP_WATER, Ground.LAVA):
            return Footing.IMPASSABLE
        # Unpainted tiles can be walked on: a picture or a few walls already make a map.
        return Footing.FIRM


SOLID = frozenset[int]({Ground.ROCK})
"""Ground that also stops sight and light, and cannot be jumped or flown over."""
