"""The Map pane, its commands and its export."""

from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.ui.core.feature import Feature, lazy
from narrator_desk.ui.core.pane import CENTRE, PREPARE, RUN, PaneType
from narrator_desk.ui.features.map.commands import commands

_AREAS = {RUN: CENTRE, PREPARE: CENTRE}
_PANE = PaneType(
    "map",
    "Map",
    "map.pane:MapPane",
    120,
    _AREAS,
    "party",
    (BattleMap,),
    buttons=("Import a map…", "Keep as zone", "Your own picture…"),
    slow=True,
)
FEATURE = Feature([_PANE], commands, lazy("map.universal_vtt_export:exports"))
