"""Sources and levels of light."""

from enum import IntEnum

from msgspec import Struct


class LightLevel(IntEnum):
    """How well a tile is lit. A layer of painted zones holds 0 where none is painted."""

    DARK = 1
    DIM = 2
    VISIBLE = 3
    BLINDING = 4


class Light(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, cache_hash=True):
    """A lamp at any point: tiles are at `level` out to `bright`, and Dim from there to `dim`.

    With a `spread` under 360 degrees it shines only towards `facing`, clockwise from east.
    A `baked` light is already painted in the map's picture, so it counts but is not drawn.
    """

    x: float
    y: float
    bright: float
    dim: float
    colour: str = "#ffd9a0"
    level: LightLevel = LightLevel.VISIBLE
    facing: float = 0.0
    spread: float = 360.0
    baked: bool = False

    @property
    def radius(self) -> float:
        """How far any of its light goes."""
        return max(self.bright, self.dim)
