"""An open player screen: it turns the remote's state into slides, and shows them."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QObject, QPoint, QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QScreen

from narrator_desk.campaign.players.public_types import PublicStep
from narrator_desk.campaign.players.screen_filter import player_view, players_map
from narrator_desk.campaign.players.shown_so_far import ShownSoFar
from narrator_desk.campaign.players.update_knowledge import Privacy
from narrator_desk.campaign.session import Change, Session
from narrator_desk.grid.tiles import Point
from narrator_desk.model.documents import Id
from narrator_desk.ui.core.player_screen_control import PlayerScreenControl
from narrator_desk.ui.core.player_screen_state import Frame, ScreenState
from narrator_desk.ui.drawing.map.background_loader import BackgroundLoader
from narrator_desk.ui.drawing.player_screen.renderer import Renderer
from narrator_desk.ui.drawing.player_screen.slide import PING_STEPS, GameSlide, Ping, Slide
from narrator_desk.ui.features.player_screen.keep_awake import KeepAwake
from narrator_desk.ui.features.player_screen.motion_clock import MotionClock
from narrator_desk.ui.features.player_screen.window import PlayerWindow
from narrator_desk.ui.kit.timers import single_shot

_AFTER_THE_DESK_MS = 16
_PING_STEP_MS = 50
_PAGE_KEYS = {"PgUp": -1, "Left": -1, "PgDown": 1, "Right": 1}


def game_of(
    session: Session, state: ScreenState, real_tile: float | None = None
) -> tuple[GameSlide, Id]:
    """The game as the narrator wants it shown, and which map that is on."""
    view = player_view(session.documents, session.log, state.map, state.eyes)
    map = players_map(session.documents, state.map, state.eyes)
    id, shown, mark = map.id if map else "", view.map, state.mark
    if shown and not state.character_tokens:
        shown = replace(shown, tokens=tuple(c for c in shown.tokens if not c.creature.character))
    game = GameSlide(
        order=view.order if state.order else None,
        rolls=view.rolls if state.rolls else (),
        map=shown,
        frame=state.frames.get(id),
        overview=state.overview,
        quarter_turns=state.quarter_turns,
        real_tile=real_tile if state.miniatures else None,
        mark=replace(mark, map="") if mark and mark.map == id else None,
    )
    return game, id


def step_of(session: Session, state: ScreenState, changes: Sequence[Change], map: Id) -> PublicStep:
    """What there is to act out of the changes that have just been made."""
    # Keeps numpy out of loading.
    from narrator_desk.campaign.players.witnessed_step import witnessed_step

    private = session.lasting_privacy is Privacy.PRIVATE
    step = witnessed_step(session.documents, changes, map, state.eyes, private)
    moves = (e for e in step.moves if state.character_tokens or not e.token.creature.character)
    return replace(step, moves=tuple(moves))


def _cast_of(game: GameSlide) -> object:
    """Who is in view, where and as whom."""
    tokens, turns = game.map.tokens if game.map else (), game.order.turns if game.order else ()
    terrain = game.map.terrain if game.map else None
    return {(e.creature, e.box) for e in tokens}, {e.creature for e in turns}, terrain


def picture_of(session: Session, asset: Callable[[str], bytes], size: QSize) -> QImage:
    """What an open screen would show of the game, with nothing framed by the narrator."""
    renderer = Renderer(size, asset)
    renderer.show(game_of(session, ScreenState())[0], size)
    return renderer.image


class LiveScreen(QObject):
    def __init__(self, remote: PlayerScreenControl, monitor: QScreen, full: bool) -> None:
        super().__init__()
        self._remote = remote
        self.window = PlayerWindow(monitor, full, full and monitor != remote.desk_window.screen())

        def asset(name: str) -> bytes:
            return remote.store.asset(name)

        self._picture = BackgroundLoader(self, asset, remote.said.emit)
        self._picture.loaded.connect(self._draw)
        self.renderer = Renderer(self.window.pixels, asset, self._picture.all_of)
        self.game, self.map = GameSlide(), ""
        """As it is now, though the screen may be blank or frozen."""
        self._held, self._held_map = self.game, self.map
        self._shown = ShownSoFar()
        self._undone_or_redone = False
        self._next_redo = remote.session.undone[-1:]
        self._ping: Ping | None = None
        self._changes: list[Change] = []
        """Those that were made while players watched, and are yet to be acted out."""
        self.clock = MotionClock(self, self._draw_motion)
        self._awake = KeepAwake()
        self._soon = single_shot(self, self.catch_up)
        self._after_painting = single_shot(self, lambda: self._soon.start(_AFTER_THE_DESK_MS))
        self._stale = False
        self._soon.setTimerType(Qt.TimerType.PreciseTimer)
        self._pulse = QTimer(self)
        self._pulse.timeout.connect(self._widen_ping)
        self.window.resized.connect(self.project_soon)
        self.window.closed.connect(remote.close)
        self.window.unplugged.connect(self._on_unplugged)
        self.window.pressed.connect(self._on_key)
        (self.window.showFullScreen if full else self.window.show)()

    def project_soon(self) -> None:
        """The narrator's own frame is painted first, and the players' follows it."""
        if not self._stale:
            self._stale = True
            self._after_painting.start()

    def follow_change(self, change: Change, undone: bool) -> None:
        session = self._remote.session
        redone = any(step is done for step in self._next_redo for done in session.done[-1:])
        self._undone_or_redone |= undone or redone
        self._next_redo = session.undone[-1:]
        if undone or redone or change.log_after is not None:
            self._changes.clear()
            self.clock.stop()
        elif self._shows_motion():
            self._changes.append(change)
        self.project_soon()

    def catch_up(self) -> None:
        if self._stale:
            self.project()

    def project(self) -> None:
        self._stale = False
        remote, before = self._remote, (self.map, self.game.viewport(self.size))
        real_tile = remote.monitors.real_tile(self.window.monitor)
        earlier = self.game
        self.game, self.map = game_of(remote.session, remote.state, real_tile)
        if self.game.real_tile and not self.game.frame and (frame := self.frame()):
            # Miniatures stand on the glass, so from here on only the narrator moves the map.
            frames = {**remote.state.frames, self.map: frame}
            remote.state = replace(remote.state, frames=frames)
            self.game = replace(self.game, frame=frame)
        self._freeze_if_undo_reveals()
        self._act_out(earlier)
        self._draw()
        if before != (self.map, self.game.viewport(self.size)):
            remote.reframed.emit()

    def frame(self) -> Frame | None:
        viewport = replace(self.game, overview=False).viewport(self.size)
        return self.game.frame or (viewport.frame if viewport else None)

    def outline(self, frame: Frame | None) -> tuple[QRectF, QRectF] | None:
        game, size = self.game, self.size
        if viewport := replace(game, frame=frame or game.frame, overview=False).viewport(size):
            return viewport.tiles(QRect(QPoint(), size)), viewport.tiles(game.order_area(size))
        return None

    @property
    def monitor(self) -> QScreen:
        return self.window.monitor

    @property
    def pages(self) -> tuple[int, int]:
        return self.renderer.page, self.renderer.pages

    def page_after(self, step: int) -> int:
        return self.renderer.turned(step)

    @property
    def image(self) -> QImage:
        return self.renderer.image

    @property
    def size(self) -> QSize:
        return self.window.pixels

    def ping(self, point: Point) -> None:
        self._ping = Ping(point, 0)
        self._pulse.start(_PING_STEP_MS)
        self._draw()

    def close(self) -> None:
        self._stale = False
        self._pulse.stop()
        self.clock.stop()
        self._awake.release()
        self._picture.blockSignals(True)
        self.window.close()
        self.window.deleteLater()
        self.deleteLater()

    def _freeze_if_undo_reveals(self) -> None:
        """Undo and redo can pass through what was tried out behind a blank screen."""
        remote, game = self._remote, self.game
        stepped, self._undone_or_redone = self._undone_or_redone, False
        watching = not (remote.state.blank or remote.state.frozen)
        if stepped and watching and not self._shown.includes(self.map, game.order, game.map):
            remote.update(frozen=True)
            remote.said.emit(
                "That would show the players something new, so their screen is frozen. "
                "Take it back, or press F9 to let them see."
            )

    def _shows_motion(self) -> bool:
        state = self._remote.state
        return state.motion and not (state.blank or state.frozen or state.card)

    def _act_out(self, earlier: GameSlide) -> None:
        """A motion ends at once if anyone has since been hidden, moved or disguised."""
        remote, changes, self._changes = self._remote, self._changes, []
        if not self._shows_motion():
            self.clock.stop()
        elif changes and (step := step_of(remote.session, remote.state, changes, self.map)):
            self.clock.play(step)
        elif self.clock.motion and _cast_of(earlier) != _cast_of(self.game):
            self.clock.stop()

    def _draw_motion(self) -> None:
        """The narrator's preview waits for the end, since it is slow to shrink a large picture."""
        if self.clock.motion:
            self.put(replace(self._held, motion=self.clock.motion))
        else:
            self._draw()

    def put(self, slide: Slide) -> None:
        changed = self.renderer.show(slide, self.size)
        self.window.put(self.renderer.image, changed)

    def _draw(self) -> None:
        state = self._remote.state
        if not state.frozen:
            self._held, self._held_map = replace(self.game, ping=self._ping), self.map
        slide = None if state.blank else state.card or self._held
        if isinstance(slide, GameSlide):
            self._shown.add(self._held_map, slide.order, slide.map)
            slide = replace(slide, motion=self.clock.motion)
        self.put(slide)
        self._remote.redrawn.emit()

    def _widen_ping(self) -> None:
        ping = self._ping
        self._ping = Ping(ping.point, ping.step + 1) if ping and ping.step < PING_STEPS else None
        if not self._ping:
            self._pulse.stop()
        self._draw()

    def _on_unplugged(self) -> None:
        self._remote.close()
        self._remote.said.emit(
            "The players’ monitor is gone, or now mirrors yours. F7 opens their screen again."
        )

    def _on_key(self, key: str) -> None:
        """A click on the players' window takes the keyboard there."""
        remote = self._remote
        if key in ("Esc", "F7"):
            remote.close()
        elif key in ("F8", "F9"):
            (remote.toggle_blank if key == "F8" else remote.toggle_frozen)()
        elif step := _PAGE_KEYS.get(key.removeprefix("Ctrl+")):
            remote.turn_page(step)
