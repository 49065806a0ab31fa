"""The players' screen, its pane, its menu and its button in the top bar."""

from narrator_desk.campaign.players.update_knowledge import Privacy
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import Feature, lazy
from narrator_desk.ui.core.pane import RIGHT, RUN, PaneType
from narrator_desk.ui.features.player_screen.commands import PANE, commands
from narrator_desk.ui.features.player_screen.prompts import Prompts
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.theme import restyle


class ScreenButton(Button):
    """Says what the players have before them. A click opens their screen and its pane."""

    def __init__(self, desk: Desk) -> None:
        super().__init__("", self._open)
        self.setObjectName("player screen")
        self._desk = desk
        desk.players.changed.connect(self._show)
        desk.changed.connect(self._show)
        self._show()

    def _open(self) -> None:
        self._desk.show_pane(PANE)
        if not self._desk.players.live_screen:
            self._desk.players.toggle()

    def _show(self) -> None:
        status, privacy = self._desk.players.status(), self._desk.session.privacy
        rolls = {Privacy.PRIVATE: " · rolls private", Privacy.SHOW_NEXT: " · next roll shown"}
        words = "○ Player screen" if status == "closed" else f"● Players: {status}"
        hint = "F7 opens and closes it, F8 blanks, F9 freezes"
        self.set_text(words + rolls.get(privacy, ""), hint)
        restyle(self, "players", status)


def start(desk: Desk) -> None:
    desk.players.make_screen = lazy("player_screen.live_screen:LiveScreen")
    Prompts(desk)


_PATH = "player_screen.pane:PlayersPane"
_PANE = PaneType(
    "players", "Players", _PATH, 90, {RUN: RIGHT}, "encounters", buttons=("Title card…", "Frame")
)
FEATURE = Feature([_PANE], commands, start=start, button=ScreenButton)
