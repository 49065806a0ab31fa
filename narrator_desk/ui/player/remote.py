"""The narrator's remote control. It outlives each desk, so the screen stays up between them."""

from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign.players.witness import Privacy
from narrator_desk.campaign.session import Session
from narrator_desk.ui.player.monitors import Monitors
from narrator_desk.ui.player.showing import Card, Showing
from narrator_desk.ui.settings import Settings

if TYPE_CHECKING:
    from narrator_desk.ui.desk import Desk
    from narrator_desk.ui.player.projector import Projector

_ROLLS = "players/rolls"


class Remote(QObject):
    changed = Signal()
    """It has been told something, or has opened or closed."""
    redrawn = Signal()
    """The players' picture is another."""
    reframed = Signal()
    """Their camera has moved by itself, or is on another map."""

    desk: "Desk"
    desk_window: QWidget

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self.monitors = Monitors(settings)
        self.showing = Showing()
        self.projector: Projector | None = None
        """There is one while the screen is open."""
        self._session: Session | None = None

    def attach(self, desk: "Desk", window: QWidget) -> None:
        """Serve a new desk. With another campaign on it, start again from blank."""
        self.desk, self.desk_window = desk, window
        desk.changed.connect(self._follow_campaign)
        if desk.session is not self._session:
            if self._settings.text(_ROLLS) == Privacy.PRIVATE:
                desk.session.privacy = Privacy.PRIVATE
            self._session = desk.session
            self.showing = Showing(miniatures=self.monitors.miniatures)
            self.tell()

    def tell(self, **wishes: object) -> None:
        """Change some fields of `showing`."""
        if self.projector and wishes.get("frozen"):
            self.projector.catch_up()
        self.showing = replace(self.showing, **wishes)
        if self.projector:
            self.projector.project()
        self.changed.emit()

    def show(self, card: Card | None) -> None:
        """Put up a handout or a title card now or, with none, the game.

        A freeze lasts beneath a handout, since the narrator may be setting up behind both.
        """
        if not self.projector:
            self.open()
        frozen = self.showing.frozen and bool(card or self.showing.card)
        self.tell(card=card, blank=False, frozen=frozen)

    def open(self, monitor: QScreen | None = None, full: bool | None = None) -> None:
        """Open blank, where it was last time unless the narrator says otherwise."""
        from narrator_desk.ui.player.projector import Projector

        self.close()
        self.showing = replace(self.showing, blank=True, frozen=False)
        place = self.monitors.place(self.desk_window.screen(), monitor, full)
        self.projector = Projector(self, *place)
        self.tell()

    def close(self) -> None:
        projector, self.projector = self.projector, None
        if projector:
            projector.put_away()
            self.changed.emit()

    def toggle(self) -> None:
        if self.projector:
            self.close()
        else:
            self.open()
            self.desk.say("The player screen is open, and blank. F8 shows the game.")

    def toggle_blank(self) -> None:
        if self._is_open():
            self.tell(blank=not self.showing.blank)

    def toggle_frozen(self) -> None:
        if self._is_open():
            self.tell(frozen=not self.showing.frozen)

    def toggle_overview(self) -> None:
        self.tell(overview=not self.showing.overview)

    def follow_party(self) -> None:
        """Forget the frame on the map that is showing."""
        shown = self.projector and self.projector.map
        frames = {map: frame for map, frame in self.showing.frames.items() if map != shown}
        self.tell(frames=frames, overview=False)

    def rotate(self) -> None:
        self.tell(quarter_turns=(self.showing.quarter_turns + 1) % 4)

    def set_diagonal(self, inches: float | None) -> None:
        if self.projector:
            self.monitors.set_diagonal(self.projector.window.monitor, inches)
            self.tell()

    def set_tile(self, tile: str) -> None:
        self.monitors.set_tile(tile)
        self.tell()

    def set_privacy(self, privacy: Privacy) -> None:
        self.desk.session.privacy = privacy
        self._settings.put(_ROLLS, self.desk.session.lasting_privacy.value)
        self.changed.emit()

    def state(self) -> str:
        """What the players have before them, in a word."""
        showing = self.showing
        if not self.projector:
            return "closed"
        if showing.blank or showing.card:
            return "blank" if showing.blank else "handout"
        return "frozen" if showing.frozen else "live"

    def _is_open(self) -> bool:
        if not self.projector:
            self.desk.say("The player screen is closed. F7 opens it.")
        return self.projector is not None

    def _follow_campaign(self) -> None:
        if self.projector:
            self.projector.project_soon()
