"""How a whole map is lit, and the style in which it is drawn."""

from enum import StrEnum

from narrator_desk.grid.light_types import LightLevel
from narrator_desk.model.labelled_enum import Labelled


class TimeOfDay(Labelled):
    """An ambient level with a colour. To the rules, night and underground are the same."""

    DAY = "day", "Day"
    DUSK = "dusk", "Dusk"
    NIGHT = "night", "Night"
    UNDERGROUND = "underground", "Underground"

    @property
    def ambient(self) -> LightLevel:
        lit = {TimeOfDay.DAY: LightLevel.VISIBLE, TimeOfDay.DUSK: LightLevel.DIM}
        return lit.get(self, LightLevel.DARK)


class MapStyle(StrEnum):
    PAINTED = "painted"
    INK = "ink"
