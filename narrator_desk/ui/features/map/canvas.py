"""The widget that shows the board, and hands the mouse and the keys to the active tool."""

from collections.abc import Iterable
from functools import partial
from time import perf_counter

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QMoveEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from narrator_desk.grid.tiles import Point, tile_at
from narrator_desk.ui.core import selection_keys
from narrator_desk.ui.core.document_drag import dragged_document
from narrator_desk.ui.drawing.map.background_loader import BackgroundLoader
from narrator_desk.ui.drawing.map.scenery import Scenery
from narrator_desk.ui.drawing.map.scenery_cache import Deadline, SceneryCache
from narrator_desk.ui.features.map.board_and_tool_base import (
    ARROWS,
    Board,
    Keys,
    Overlay,
    Pointer,
    Underlay,
)
from narrator_desk.ui.features.map.hover_text import describe_point
from narrator_desk.ui.features.map.keyboard_pointer import KeyboardPointer
from narrator_desk.ui.features.map.play.dropped_tokens import DroppedTokens
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.painting import CachedPixmap
from narrator_desk.ui.kit.popup_menus import MenuItem, pop_up
from narrator_desk.ui.kit.timers import single_shot

ZOOM_STEP = 1.25
_PAN_STEP = 80
_MODIFIER_KEYS = Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt
_Button, _Modifier = Qt.MouseButton, Qt.KeyboardModifier
_SECONDS_A_FRAME = 0.005
_LOOK_AHEAD_MS = 100
"""By when the player screen has had its frame too."""
_BETWEEN_FRAMES_MS = 2
"""Between the frames of catching up, so that the mouse is heard first."""


class Canvas(QWidget):
    def __init__(self, board: Board) -> None:
        super().__init__()
        self.board = board
        self.scenery_layer = SceneryLayer(board, self)
        self._underlays = [each for each in board.overlays if isinstance(each, Underlay)]
        self._floor = CachedPixmap(QColor(theme.colours.field))
        self._keyboard = KeyboardPointer(board, self._move_pointer)
        self._dragging = False
        self._pan_start: QPointF | None = None
        self._panned = False
        self._far_corner = QPoint()
        self.setAccessibleName("Map")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        board.redrawn.connect(self.update)
        board.tool_changed.connect(self._on_tool_changed)
        board.cancelled.connect(self._end_drag)
        board.menu_wanted.connect(self._show_menu)
        board.focus_wanted.connect(self.setFocus)

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        about = QPointF(self.rect().center()) if about is None else about
        self.board.look(self.board.camera.zoomed(factor, about))

    def zoom_in(self) -> None:
        self.zoom(ZOOM_STEP)

    def zoom_out(self) -> None:
        self.zoom(1 / ZOOM_STEP)

    def pan(self, by: QPointF) -> None:
        self.board.look(self.board.camera.panned(by))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            shows = self.scenery_layer.shows(), [each.shows() for each in self._underlays]
            self._floor.draw(painter, QRectF(self.rect()), shows, self._paint_floor)
            above = (each for each in self.board.overlays if each not in self._underlays)
            _paint_each(painter, (*above, self.board.tool))
            self._keyboard.paint(painter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A map that was all in view stays so, unless only the toolbar has grown."""
        board = self.board
        corner, self._far_corner = self._far_corner, self.geometry().bottomRight()
        board.fitted |= corner != self._far_corner and board.shows(board.map.box)
        board.size = self.size()
        if board.fitted:
            board.fit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        document = dragged_document(self.board.desk, event.mimeData())
        event.setAccepted(self.board.part(DroppedTokens).carry(document))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self.board.part(DroppedTokens).hover(tile_at(self.board.camera.point(event.position())))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.board.part(DroppedTokens).carry(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self.board.part(DroppedTokens).drop(tile_at(self.board.camera.point(event.position())))
        event.accept()

    def moveEvent(self, event: QMoveEvent) -> None:
        # The map stays where it is on the screen when the toolbar above it grows.
        if not self.board.fitted:
            self.pan(QPointF(event.oldPos() - event.pos()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != _Button.LeftButton:
            self._pan_start, self._panned = event.position(), False
            return
        if self._keyboard.held:
            self.board.cancel()
        self._dragging, self.board.fitted = True, False
        twice = event.type() == QEvent.Type.MouseButtonDblClick
        act = self.board.tool.double_click if twice else self.board.tool.press
        act(self._point(event.position(), event.modifiers()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._keyboard.held:
            return
        self._keyboard.stop()
        if self._pan_start is not None:
            by = event.position() - self._pan_start
            if self._panned or by.manhattanLength() >= QApplication.startDragDistance():
                self._pan_start, self._panned = self._pan_start + QPointF(by.toPoint()), True
                self.pan(by)
        self.board.tool.move(at := self._point(event.position(), event.modifiers()))
        self.board.desk.hovered.emit(describe_point(self.board.illumination, at.point))
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != _Button.LeftButton:
            self._pan_start = None
            if event.button() == _Button.RightButton and not self._panned:
                self.board.tool.right_click(self._point(event.position(), event.modifiers()))
        elif self._dragging:
            self._dragging = False
            self.board.tool.release(self._point(event.position(), event.modifiers()))

    def leaveEvent(self, event: QEvent) -> None:
        self.board.pointer = None
        if not self._dragging:
            self.board.sketch(None)
        self.board.desk.hovered.emit("")
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a trackpad pan, and zoom with Ctrl."""
        turn, fingers = event.angleDelta(), event.pointingDevice().type().name == "TouchPad"
        gliding = fingers or event.phase() != Qt.ScrollPhase.NoScrollPhase or turn.x()
        if gliding and not event.modifiers() & _Modifier.ControlModifier:
            pixels = event.pixelDelta()
            self.pan(QPointF(turn) * 0.5 if pixels.isNull() else QPointF(pixels))
        else:
            self.zoom(ZOOM_STEP ** (turn.y() / 120), event.position())
        self.board.tool.move(self._point(event.position(), event.modifiers()))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom(1 + event.value(), event.position())
            return True
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and _key_name(event) in self._keys():
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if act := self._keys().get(_key_name(event)):
            act()
        elif event.key() in _MODIFIER_KEYS:
            self._on_modifier(event)
        elif event.key() != Qt.Key.Key_Escape or not self._escape():
            selection_keys.handle(self.board.desk, event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() in _MODIFIER_KEYS:
            self._on_modifier(event)

    def _paint_floor(self, painter: QPainter) -> None:
        self.scenery_layer.paint(painter, self.rect())
        _paint_each(painter, self._underlays)

    def _show_menu(self, at: Point, items: list[MenuItem]) -> None:
        pop_up(self, self.mapToGlobal(self.board.camera.pixel(at).toPoint()), items)

    def _keys(self) -> Keys:
        board = self.board
        keyed = (kind for kind in board.tools if kind.shortcut)
        # Where two tools have one key, that of the present mode has it.
        tools = sorted(keyed, key=lambda kind: board.mode not in kind.modes)
        return {
            **{key: partial(self.pan, QPointF(*way) * -_PAN_STEP) for key, way in ARROWS.items()},
            "=": self.zoom_in,
            "PgUp": self.zoom_in,
            "-": self.zoom_out,
            "PgDown": self.zoom_out,
            "Home": board.fit,
            **{kind.shortcut: partial(board.use, kind) for kind in reversed(tools)},
            **({"Ctrl+Z": board.cancel} if self._dragging else {}),
            **board.tool.keys(),
            **self._keyboard.keys(),
        }

    def _escape(self) -> bool:
        """Drop the gesture, or the tool, or a creature's eyes, and say whether there was any."""
        board = self.board
        if board.cancel():
            return True
        if not isinstance(board.tool, board.tools[0]):
            board.use(board.tools[0])
        elif board.eyes:
            board.see_as(None)
        else:
            return False
        return True

    def _end_drag(self) -> None:
        self._dragging = self._keyboard.held = False

    def _on_tool_changed(self) -> None:
        self._keyboard.stop()
        self.setCursor(self.board.tool.cursor)

    def _on_modifier(self, event: QKeyEvent) -> None:
        if pointer := self.board.pointer:
            pixel = self.board.camera.pixel(pointer.point)
            self.board.tool.move(self._point(pixel, QApplication.queryKeyboardModifiers()))

    def _move_pointer(self, point: Point, held: bool) -> Pointer:
        self._dragging = held
        screen = self.mapToGlobal(self.board.camera.pixel(point).toPoint())
        self.board.pointer = Pointer(point, screen, held)
        return self.board.pointer

    def _point(self, pixel: QPointF, held: Qt.KeyboardModifier) -> Pointer:
        self.board.pointer = Pointer(
            self.board.camera.point(pixel),
            self.mapToGlobal(pixel.toPoint()),
            held=self._dragging,
            shift=bool(held & _Modifier.ShiftModifier),
            ctrl=bool(held & _Modifier.ControlModifier),
            alt=bool(held & _Modifier.AltModifier),
        )
        return self.board.pointer


class SceneryLayer:
    """The scenery behind the canvas: kept in step with the board, a few milliseconds at a time."""

    def __init__(self, board: Board, canvas: QWidget) -> None:
        self._board = board
        self._picture = BackgroundLoader(canvas, board.desk.store.asset, board.desk.say)
        self._picture.loaded.connect(canvas.update)
        self._patches = SceneryCache(self._scenery(), QColor(theme.colours.field))
        self._again = single_shot(canvas, canvas.update)
        self._idle = single_shot(canvas, self._look_ahead)
        self._after_painting = single_shot(canvas, lambda: self._again.start(_BETWEEN_FRAMES_MS))
        self.complete = False
        """Whether the last frame showed everything, sharply."""

    def shows(self) -> object:
        """The same as last time only if `paint` has nothing to add."""
        board = self._board
        picture = self._picture.of(board.shown.background)
        still = board.shown, board.illumination, picture, board.eyes, board.camera
        return still if self.complete else object()

    def paint(self, painter: QPainter, area: QRect) -> None:
        board = self._board
        focus = board.pointer.point if board.pointer else board.in_view().centre
        deadline = Deadline(perf_counter() + _SECONDS_A_FRAME, focus)
        self._patches.show(self._scenery())
        drawn = self._patches.paint(painter, board.camera, area, deadline)
        self.complete = drawn and not self._picture.waiting
        self._again.stop()
        if drawn:
            self._idle.start(_LOOK_AHEAD_MS)
        else:
            self._idle.stop()
            self._after_painting.start(0)

    def _scenery(self) -> Scenery:
        board = self._board
        picture = self._picture.of(board.shown.background)
        lighting, assets = board.illumination.lighting, board.desk.store.asset
        return Scenery(board.shown, lighting, picture, bool(board.eyes), assets, signs=True)

    def _look_ahead(self) -> None:
        if self._patches.look_ahead():
            self._idle.start(0)


def _paint_each(painter: QPainter, overlays: Iterable[Overlay]) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for overlay in overlays:
        painter.save()
        overlay.paint(painter)
        painter.restore()


def _key_name(event: QKeyEvent) -> str:
    name = QKeySequence(event.keyCombination()).toString()
    return name.replace("Num+", "").replace("Enter", "Return")
