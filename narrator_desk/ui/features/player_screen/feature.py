"""The players' screen, its pane, its menu and its button in the top bar."""

from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import Feature, lazy
from narrator_desk.ui.core.pane import RIGHT, RUN, PaneType
from narrator_desk.ui.features.player_screen.commands import Prompts, ScreenButton, commands


def start(desk: Desk) -> None:
    desk.players.make_screen = lazy("player_screen.live_screen:LiveScreen")
    Prompts(desk)


_PATH = "player_screen.pane:PlayersPane"
_PANE = PaneType("players", "Players", _PATH, 90, {RUN: RIGHT}, "encounters")
FEATURE = Feature([_PANE], commands, start=start, button=ScreenButton)
