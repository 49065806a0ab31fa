"""The player screen on the narrator's map: what players see, their frame, and pings."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from narrator_desk.campaign.players.party_sight import PartySight, Visibility
from narrator_desk.campaign.players.public_map import public_terrain
from narrator_desk.campaign.players.unseen_or_playing_dead import ViewerIds
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model.map.fog import FogLevel
from narrator_desk.ui.core.player_screen_control import OpenScreen
from narrator_desk.ui.core.player_screen_state import Frame, Mark
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.labels_pins_entrances import draw_caption
from narrator_desk.ui.drawing.map.sight import SightShapes, edge_lines, outside
from narrator_desk.ui.drawing.map.tile_primitives import DETAIL, draw_flat
from narrator_desk.ui.features.map.board_and_tool_base import (
    ARROWS,
    Board,
    Keys,
    Mode,
    Overlay,
    Pointer,
    Tool,
    Underlay,
)
from narrator_desk.ui.features.map.play.area_tool import AreaTool
from narrator_desk.ui.features.map.play.ruler import Ruler
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.theme import DARK, TextStyle, faded, px

_PLAYERS = QColor(DARK.good)
_FOG_SHADES = [faded(palette.FOG, opacity) for opacity in (0.52, 0.26, 0)]
_FEWEST_ACROSS, _ZOOM = 6, 1.2


def live_screen_on(board: Board) -> OpenScreen | None:
    """The player screen, if it is open and on the map that the narrator is looking at."""
    live_screen = board.desk.players.live_screen
    return live_screen if live_screen and live_screen.map == board.map.id else None


class PlayersSight(Underlay):
    """Shades what the players cannot see, while their screen is on this map or in Fog mode."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._visibility: dict[ViewerIds, Visibility] = {}
        self.desk.players.changed.connect(board.update)

    def refresh(self) -> None:
        self._visibility = {}

    def shows(self) -> Visibility | None:
        board, eyes = self.board, self.desk.players.state.eyes
        if not board.has_map or not (live_screen_on(board) or board.mode is Mode.FOG):
            return None
        if eyes not in self._visibility:
            self._visibility[eyes] = PartySight.of(self.desk.documents, board.map, eyes).visibility
        return self._visibility[eyes]

    def paint(self, painter: QPainter) -> None:
        board, visibility = self.board, self.shows()
        box = board.in_view().grown(1).overlap(board.map.box)
        if not (visibility and box.width and box.height):
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
        painter.setTransform(board.camera.transform, combine=True)
        if board.camera.scale >= DETAIL and (terrain := public_terrain(visibility)):
            _paint_wedges(painter, SightShapes.of(terrain), box)
        else:
            draw_flat(painter, visibility.fog_levels[box.slices], box, _FOG_SHADES)


def _paint_wedges(painter: QPainter, shapes: SightShapes, box: Box) -> None:
    covered, dim = (outside(each, Region.filling(box)) for each in (shapes.known, shapes.clear))
    dim.addPath(covered)  # Where the two overlap, they cancel out.
    painter.setClipRect(QRectF(*box), Qt.ClipOperation.IntersectClip)
    painter.fillPath(covered, _FOG_SHADES[FogLevel.COVERED])
    painter.fillPath(dim, _FOG_SHADES[FogLevel.REMEMBERED])
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(palette.pen(_PLAYERS, 0))
    for line in edge_lines(shapes.clear, box):
        painter.drawPolyline(line)


class PlayersFrame(Overlay):
    """What their screen shows. An automatic camera is drawn only for the frame tool."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.desk.players.reframed.connect(board.update)

    def paint(self, painter: QPainter) -> None:
        board = self.board
        if not (live_screen := live_screen_on(board)):
            return
        tool = board.tool if isinstance(board.tool, FrameTool) else None
        framed = tool or live_screen.map in self.desk.players.state.frames
        if not (framed and (outline := live_screen.outline(tool.dragged if tool else None))):
            return
        whole, order = map(board.camera.transform.mapRect, outline)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
        painter.fillRect(order, faded(_PLAYERS, 0.16))
        painter.setPen(palette.pen(_PLAYERS, 2))
        painter.drawRect(whole)
        painter.setFont(theme.font(TextStyle.SMALL))
        top = QPointF(whole.center().x(), whole.top() + px(14))
        if QRectF(board.area()).contains(top):
            draw_caption(painter, top, "Player screen")


class FrameTool(Tool):
    modes = (Mode.FOG,)
    hint = "Drag the players’ camera, or nudge it with the arrows. [ and ] zoom it."
    icon = "M1.5 3h13v8.5h-13zM5.5 14h5M8 11.5V14"
    cursor = Qt.CursorShape.SizeAllCursor
    dragged: Frame | None = None
    """Where it would be dropped. The players see nothing of a drag."""
    _grip: tuple[Tile, Frame] | None = None

    def press(self, at: Pointer) -> None:
        if frame := self._frame():
            self._grip = at.tile, frame

    def move(self, at: Pointer) -> None:
        if self._grip:
            (x, y), frame = self._grip
            self.dragged = _shifted(frame, at.tile[0] - x, at.tile[1] - y)
            self.board.update()

    def release(self, at: Pointer) -> None:
        self.move(at)
        if (frame := self.dragged) and self.cancel():
            self._put(frame)

    def cancel(self) -> bool:
        busy, self._grip, self.dragged = bool(self._grip), None, None
        return busy

    def keys(self) -> Keys:
        def nudge(way: Tile) -> None:
            if frame := self._frame():
                self._put(_shifted(frame, *way))

        def zoom(by: float) -> None:
            if frame := self._frame():
                self._put(replace(frame, across=max(round(frame.across * by), _FEWEST_ACROSS)))

        nudges = {key: partial(nudge, way) for key, way in ARROWS.items()}
        return {**nudges, "[": partial(zoom, 1 / _ZOOM), "]": partial(zoom, _ZOOM)}

    def _frame(self) -> Frame | None:
        live_screen = _require_screen(self.board)
        return live_screen.frame() if live_screen else None

    def _put(self, frame: Frame) -> None:
        players = self.desk.players
        players.update(frames={**players.state.frames, self.board.map.id: frame}, overview=False)


class PingTool(Tool):
    modes, hint = (Mode.FOG,), "Click a spot to point it out to the players."
    icon = "M2 8a6 6 0 1 0 12 0A6 6 0 1 0 2 8M6 8a2 2 0 1 0 4 0 2 2 0 1 0-4 0"

    def press(self, at: Pointer) -> None:
        ping(self.board)


def ping(board: Board) -> None:
    """Point out the spot under the mouse or, when that is off the map, the selected creature."""
    if not (live_screen := _require_screen(board)):
        return
    if board.pointer:
        live_screen.ping(board.pointer.point)
    elif selected := board.placed(board.desk.selection):
        live_screen.ping(selected[-1].box.centre)
    else:
        board.desk.say("Hold the mouse over the spot to ping.")


def toggle_mark(board: Board) -> None:
    """Show the players the template or the ruler as it now lies, or else take theirs away."""
    players, mark = board.desk.players, _current_mark(board)
    if mark and mark != players.state.mark:
        if _require_screen(board):
            players.update(mark=mark)
    elif players.state.mark:
        players.update(mark=None)
    else:
        board.desk.say("Lay an area or the ruler on the map first.")


def _current_mark(board: Board) -> Mark | None:
    """Whom an area catches, and whether a wall is in the ruler's way, are left out."""
    tool, desk = board.tool, board.desk
    if isinstance(tool, AreaTool) and tool.tiles:
        return Mark(board.map.id, tiles=tool.tiles)
    if isinstance(tool, Ruler) and tool.stops:
        words = desk.system.maps.measure(desk.documents, tool.stops)
        return Mark(board.map.id, line=tuple(stop.centre for stop in tool.stops), words=words)
    return None


def _require_screen(board: Board) -> OpenScreen | None:
    if not (live_screen := live_screen_on(board)):
        board.desk.say("The player screen is not showing this map.")
    return live_screen


def _shifted(frame: Frame, dx: int, dy: int) -> Frame:
    return replace(frame, middle=(frame.middle[0] + dx, frame.middle[1] + dy))
