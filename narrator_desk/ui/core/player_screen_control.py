"""The narrator's remote control. It outlives each desk, so the screen stays up between them."""

from collections.abc import Callable
from typing import Protocol

from msgspec.structs import replace
from PySide6.QtCore import QObject, QRectF, Signal
from PySide6.QtGui import QImage, QScreen
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign.players.handouts import Handout, page_handout
from narrator_desk.campaign.players.update_knowledge import Privacy
from narrator_desk.campaign.session import Change, Session
from narrator_desk.grid.tiles import Point
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.journal import Page
from narrator_desk.model.map.battle_map import maps_keyed_by
from narrator_desk.model.markdown_secrets import Span
from narrator_desk.store.store import Store
from narrator_desk.ui.core.monitors import Monitors, other_displays
from narrator_desk.ui.core.player_screen_state import Card, Frame, HandoutSource, Paged, ScreenState
from narrator_desk.ui.core.settings import Settings

_ROLLS, _MOTION = "players/rolls", "players/motion"


class OpenScreen(Protocol):
    """The player screen while it is open, which its feature provides."""

    map: Id

    @property
    def monitor(self) -> QScreen: ...

    @property
    def image(self) -> QImage: ...

    @property
    def pages(self) -> tuple[int, int]:
        """Which page of a handout the players have, from 0, and how many there are."""

    def page_after(self, step: int) -> int: ...

    def project(self) -> None:
        """Draw the campaign as it is now."""

    def catch_up(self) -> None:
        """The same, if a change is waiting."""

    def follow_change(self, change: Change, undone: bool) -> None: ...

    def frame(self) -> Frame | None:
        """The camera as it stands, apart from any overview."""

    def outline(self, frame: Frame | None) -> tuple[QRectF, QRectF] | None:
        """In tiles, what a camera would show, and what the turn order covers of that."""

    def ping(self, point: Point) -> None: ...

    def close(self) -> None: ...


class PlayerScreenControl(QObject):
    changed = Signal()
    """Its state has changed, or has opened or closed."""
    redrawn = Signal()
    """The players' picture is another."""
    reframed = Signal()
    """Their camera has moved by itself, or is on another map."""
    preview_wanted = Signal(object)
    """A `HandoutSource` or an `ImageHandout`, for the narrator to look at first."""
    second_display_wanted = Signal(object)
    """There is none. It carries what to do if the narrator goes on without."""
    said = Signal(str)

    store: Store
    session: Session
    desk_window: QWidget
    make_screen: Callable[["PlayerScreenControl", QScreen, bool], OpenScreen]
    """On a monitor, which it fills or not."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self.monitors = Monitors(settings)
        self.state = ScreenState()
        self.live_screen: OpenScreen | None = None
        """There is one while the screen is open."""
        self.selected: tuple[Id, Span | None] | None = None
        """The page of the journal that last had the keyboard, and what is selected in it."""
        self._accepts_one_display = False

    def attach(self, store: Store, window: QWidget) -> None:
        """Serve a new window. With another campaign in it, start again from blank."""
        another = store is not getattr(self, "store", None)
        self.store, self.session, self.desk_window = store, store.session, window
        self.forget_selection()
        if another:
            if Privacy.named(self._settings.text(_ROLLS)) is Privacy.PRIVATE:
                self.session.privacy = Privacy.PRIVATE
            motion = self._settings.text(_MOTION) != "off"
            self.state = ScreenState(miniatures=self.monitors.miniatures, motion=motion)
            self.update()

    def update(self, **changes: object) -> None:
        """Change some fields of `state`."""
        if self.live_screen and changes.get("frozen"):
            self.live_screen.catch_up()
        self.state = replace(self.state, **changes)
        if "motion" in changes:
            self._settings.put(_MOTION, "on" if self.state.motion else "off")
        if self.live_screen:
            self.live_screen.project()
        self.changed.emit()

    def preview_page(self, page: Page, span: Span | None = None) -> None:
        """Only its text goes, or a span of that. Its name and its fields may be secrets."""

        def read(documents: Documents) -> Handout | None:
            now = documents.find(page.id, Page) or page
            public = page_handout(documents, now, span)
            # After an edit, a span may lie over other words.
            return public if public.markdown and (not span or now.text == page.text) else None

        if read(self.session.documents):
            self.preview_wanted.emit(HandoutSource(read))
        elif not span and maps_keyed_by(self.session.documents, page.id):
            self.said.emit("Rooms are shown one at a time. Right-click a passage to read aloud.")
        else:
            self.said.emit("There is nothing to show: that is empty, or all secret.")

    def turn_page(self, step: int) -> None:
        card, screen = self.state.card, self.live_screen
        if screen and screen.pages[1] > 1 and isinstance(card, Paged):
            self.update(card=replace(card, page=screen.page_after(step)))
        else:
            self.said.emit("The players have no handout with pages to turn.")

    def check_displays(self, then: Callable[[], object]) -> None:
        """A TV that mirrors the desk shows all of it, which is said before the screen opens."""

        def go_on() -> None:
            self._accepts_one_display = not other_displays(self.desk_window.screen())
            then()

        settled = self.live_screen or self._accepts_one_display
        if settled or other_displays(self.desk_window.screen()):
            then()
        else:
            self.second_display_wanted.emit(go_on)

    def show(self, card: Card | None) -> None:
        """Put up a handout or a title card now or, with none, the game.

        A freeze lasts beneath a handout, since the narrator may be setting up behind both.
        """
        if not self.live_screen:
            self.open()
        frozen = self.state.frozen and bool(card or self.state.card)
        self.update(card=card, blank=False, frozen=frozen)

    def open(self, monitor: QScreen | None = None, full: bool = False) -> None:
        """Open blank, where it was last time unless the narrator says otherwise."""
        self.close()
        self.state = replace(self.state, blank=True, frozen=False)
        place = self.monitors.place(self.desk_window.screen(), monitor, full)
        self.live_screen = self.make_screen(self, *place)
        self.update()

    def close(self) -> None:
        live_screen, self.live_screen = self.live_screen, None
        if live_screen:
            live_screen.close()
            self.changed.emit()

    def toggle(self) -> None:
        if self.live_screen:
            self.close()
        else:
            self.check_displays(self._open_blank)

    def toggle_blank(self) -> None:
        if self._is_open():
            self.update(blank=not self.state.blank)

    def toggle_frozen(self) -> None:
        if self._is_open():
            self.update(frozen=not self.state.frozen)

    def toggle_overview(self) -> None:
        self.update(overview=not self.state.overview)

    def follow_party(self) -> None:
        """Forget the frame on the map that is showing."""
        shown = self.live_screen and self.live_screen.map
        frames = {map: frame for map, frame in self.state.frames.items() if map != shown}
        self.update(frames=frames, overview=False)

    def rotate(self) -> None:
        self.update(quarter_turns=(self.state.quarter_turns + 1) % 4)

    def set_diagonal(self, inches: float | None) -> None:
        if self.live_screen:
            self.monitors.set_diagonal(self.live_screen.monitor, inches)
            self.update()

    def set_tile(self, tile: str) -> None:
        self.monitors.set_tile(tile)
        self.update()

    def set_privacy(self, privacy: Privacy) -> None:
        self.session.privacy = privacy
        self._settings.put(_ROLLS, self.session.lasting_privacy.value)
        self.changed.emit()

    def status(self) -> str:
        """What the players have before them, in a word."""
        state = self.state
        if not self.live_screen:
            return "closed"
        if state.blank or state.card:
            return "blank" if state.blank else "handout"
        return "frozen" if state.frozen else "live"

    def forget_selection(self) -> None:
        self.selected = None

    def _open_blank(self) -> None:
        self.open()
        self.said.emit("The player screen is open, and blank. F8 shows the game.")

    def _is_open(self) -> bool:
        if not self.live_screen:
            self.said.emit("The player screen is closed. F7 opens it.")
        return self.live_screen is not None

    def follow_campaign(self, change: Change) -> None:
        if self.live_screen:
            undone = self.session.undone
            self.live_screen.follow_change(
                change, bool(undone) and undone[-1].before is change.after
            )
