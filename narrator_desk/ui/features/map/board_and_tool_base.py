"""What every map tool and overlay is, and what they share: the map on show and the camera."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import ClassVar, TypeVar

from msgspec import Struct
from PySide6.QtCore import QObject, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign.map import encounter_setup
from narrator_desk.grid.tiles import Box, Point, Tile, tile_at
from narrator_desk.model import places
from narrator_desk.model.documents import Documents, Id, by_name
from narrator_desk.model.draft import Draft, Edit
from narrator_desk.model.encounters import Encounter, Stage, current_encounter
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield, PlacedCreature
from narrator_desk.model.map.illumination import Illumination, illuminate
from narrator_desk.model.questions import Answers
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.features.map.tool_list import TOOLS

Keys = Mapping[str, Callable[[], object]]
"""What to do for each key, spelled as `QKeySequence` writes it: `Del`, `Return`, `Ctrl+C`."""
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


class Mode(Labelled):
    """The buttons of the toolbar's first row. One that no tool belongs to is left out."""

    SELECT = "select", "Select"
    TERRAIN = "terrain", "Terrain"
    WALLS = "walls", "Walls"
    LIGHT = "light", "Light"
    PROPS = "props", "Props"
    HAZARDS = "hazards", "Hazards"
    LABELS = "labels", "Labels"
    ROOMS = "rooms", "Rooms"
    AREAS = "areas", "Areas"
    FOG = "fog", "Fog"
    RULER = "ruler", "Ruler"
    SETUP = "setup", "Setup"
    """Reached from the Maps menu, as it is seldom needed."""
    PLACING = "placing", "Arrival"
    """While creatures wait to be put down."""

    @property
    def is_listed(self) -> bool:
        return self not in (Mode.SETUP, Mode.PLACING)


class Pointer(Struct, frozen=True):
    """Where the mouse is, in tiles, and what is held."""

    point: Point
    screen: QPoint
    """For menus."""
    held: bool = False
    """Whether the left button is down."""
    shift: bool = False
    ctrl: bool = False
    alt: bool = False

    @property
    def tile(self) -> Tile:
        return tile_at(self.point)


class BoardPart:
    """Something that a board has one of."""

    def __init__(self, board: "Board") -> None:
        self.board = board
        self.desk = board.desk


class Overlay(BoardPart):
    """Drawn above the map, whichever tool is active."""

    def refresh(self) -> None:
        """The campaign, the selection or the map on show has changed."""

    def paint(self, painter: QPainter) -> None:
        """Draw in the canvas's pixels; `board.camera` says where tiles are."""


class Underlay(Overlay):
    """Lies on the scenery, beneath every other overlay, and is kept with it as one picture."""

    def shows(self) -> object:
        """All that it paints from, but for the map, its light and the camera."""
        return None


class Tool(Overlay):
    """Built when first used. It is painted and refreshed only while it is active."""

    name: ClassVar[str]
    shortcut: ClassVar[str]
    """Both come from its line of `tool_list.py`."""
    modes: ClassVar[tuple[Mode, ...]]
    hint: ClassVar[str] = ""
    icon: ClassVar[str] = ""
    """An SVG path on a square of 16, for a button that shows no name."""
    cursor: ClassVar[Qt.CursorShape] = Qt.CursorShape.CrossCursor
    key_grid: ClassVar[tuple[float, float] | None] = 0.5, 1
    """Where the arrow keys can put the pointer: the first place, in tiles, and the stride."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for listed in TOOLS:
            if listed.class_name == cls.__name__:
                cls.name, cls.shortcut = listed.name, listed.shortcut

    def press(self, at: Pointer) -> None:
        """The left button has gone down."""

    def move(self, at: Pointer) -> None:
        """The mouse has moved, or a modifier key has changed."""

    def release(self, at: Pointer) -> None:
        """The left button has come up, and the drag was not cancelled."""

    def double_click(self, at: Pointer) -> None:
        """Comes in the place of the second press."""
        self.press(at)

    def right_click(self, at: Pointer) -> None:
        """A click, as a drag with that button pans."""

    def keys(self) -> Keys:
        """The keys that it wants just now. They come before the window's shortcuts."""
        return {}

    def cancel(self) -> bool:
        """Drop whatever is under way, and say whether anything was."""
        return False

    def options(self) -> list[QWidget]:
        """Controls for the toolbar's second row, asked for once in each of its modes."""
        return []

    def panel(self) -> QWidget | None:
        """What stands beside the map while it is active."""
        return None


P = TypeVar("P", bound=BoardPart)
NO_MAP = BattleMap.blank("", 1, 1)


class Board(QObject):
    redrawn = Signal()
    tool_changed = Signal()
    refreshed = Signal()
    cancelled = Signal()
    menu_wanted = Signal(object, object)
    """A point on the map, and the items of a menu to show there."""
    focus_wanted = Signal()

    def __init__(
        self, desk: Desk, tools: Sequence[type[Tool]], overlays: Sequence[type[Overlay]]
    ) -> None:
        super().__init__(desk)
        self.desk, self.tools = desk, tools
        self.map = self.shown = NO_MAP
        """`shown` is the map with any sketch on it."""
        self.encounter: Encounter | None = None
        """The current one, or the one in preparation."""
        self.preparing: Id | None = None
        """The encounter, if it is not the current one."""
        self.documents: Documents = desk.documents
        """The campaign as it would be with that encounter on the table."""
        self.field = Battlefield(NO_MAP, {})
        """`shown`, with everyone on it."""
        self.eyes: Id | None = None
        """The creature through whose eyes the narrator is looking."""
        self.pointer: Pointer | None = None
        self.camera, self.size = Camera(), QSize(640, 480)
        self.fitted = True
        """Whether the camera still keeps the whole map in view by itself."""
        self._lit = self.field, illuminate(self.field)
        self._cameras: dict[Id, Camera] = {}
        self._followed: tuple[Id | None, Id | None] | None = None
        self._wanted: Id | None = None
        self._parts: dict[type[BoardPart], BoardPart] = {}
        self.overlays = [self.part(kind) for kind in overlays]
        self.tool = self.part(tools[0])
        self.last_tool, self.mode = tools[0], self.tool.modes[0]

    @property
    def illumination(self) -> Illumination:
        if self._lit[0] is not self.field:
            self._lit = self.field, illuminate(self.field)
        return self._lit[1]

    @property
    def has_map(self) -> bool:
        return self.map is not NO_MAP

    @property
    def active(self) -> Id | None:
        """Whose turn it is."""
        fight = self.encounter
        return fight.active if fight and fight.stage is Stage.RUNNING else None

    def placed(self, ids: Iterable[Id | None]) -> list[PlacedCreature]:
        """Those of some creatures who are on this map."""
        return [self.field.creatures[id] for id in ids if id and id in self.field.creatures]

    def on_tokens(self, edit: Edit) -> Edit:
        """An edit of tokens or zones that, in preparation, leaves the game in progress alone."""
        encounter = self.preparing
        return (
            (lambda draft: encounter_setup.prepare(draft, encounter, edit)) if encounter else edit
        )

    def part(self, kind: type[P]) -> P:
        """The board's one tool or overlay of a kind."""
        if kind not in self._parts:
            self._parts[kind] = kind(self)
        part = self._parts[kind]
        assert isinstance(part, kind)
        return part

    def own(self, *widgets: QObject) -> None:
        """Have a tool's widgets go with the board, even if the toolbar never takes them."""
        for widget in widgets:
            self.destroyed.connect(widget.deleteLater)

    def use(self, kind: type[Tool], mode: Mode | None = None) -> None:
        self.cancel()
        self.last_tool, self.tool = type(self.tool), self.part(kind)
        self.mode = mode or (self.mode if self.mode in kind.modes else kind.modes[0])
        self.tool_changed.emit()
        self.tool.refresh()
        self.focus_wanted.emit()
        self.update()

    def cancel(self) -> bool:
        """Drop the gesture that is under way, and say whether there was one."""
        busy = self.tool.cancel()
        self.sketch(None)
        self.cancelled.emit()
        return busy

    def update(self) -> None:
        """Paint again."""
        self.redrawn.emit()

    def sketch(self, edit: Edit | None) -> None:
        """Show the map as an edit would leave it, without making the edit."""
        self.shown = self.map
        if edit:
            draft = Draft(self.desk.documents, Answers(self.desk.session.throw))
            with suppress(Refusal):  # The narrator is told when the edit is made.
                edit(draft)
                self.shown = draft.get(self.map.id, BattleMap)
        if self.shown is not self.field.map:
            self.field = Battlefield(self.shown, self.field.creatures, self.field.zones)
        self.update()

    def commit(self, name: str, edit: Edit) -> None:
        """Make the edit that was sketched, as one step."""
        self.sketch(None)
        self.desk.do(name, edit)

    def require_map(self) -> bool:
        """Whether there is one. If not, the narrator is told."""
        if not self.has_map:
            self.desk.say("Make or import a map first.")
        return self.has_map

    def open(self, map: Id) -> None:
        """Show a map of the narrator's choice. No encounter is changed."""
        self._wanted = map
        self.refresh()

    def see_as(self, creature: Id | None) -> None:
        self.eyes = creature
        self.refresh()

    def look(self, camera: Camera) -> None:
        self.camera, self.fitted = camera, False
        self.update()

    def fit(self) -> None:
        self.camera, self.fitted = Camera.fitting(self.map.box, self.size), True
        self.update()

    def area(self) -> QRect:
        """The canvas, in pixels."""
        return QRect(0, 0, self.size.width(), self.size.height())

    def in_view(self) -> Box:
        return self.camera.box(self.area())

    def shows(self, box: Box) -> bool:
        """Whether all of it is in view."""
        return self.area().contains(self.camera.rect(box).toRect())

    def bring_into_view(self, box: Box) -> None:
        if not self.area().contains(self.camera.rect(box).center().toPoint()):
            self.look(self.camera.centred(box.centre, self.size))

    def refresh(self) -> None:
        documents = self.desk.documents
        preparing = self.desk.preparing if self.desk.in_preparation else None
        apart = documents.find(preparing, Encounter) and preparing != documents.campaign.encounter
        self.preparing = preparing if apart else None
        self.documents = encounter_setup.as_if_current(documents, self.preparing)
        self.encounter = fight = current_encounter(self.documents)
        map = fight.map if fight and self.preparing else places.table_map(documents)
        if (followed := (fight.id if fight else None, map)) != self._followed:
            self._followed, self._wanted = followed, map or self._wanted
        wanted = documents.find(self._wanted, BattleMap) or documents.find(self.map.id, BattleMap)
        self._show(wanted or next(iter(by_name(documents.all(BattleMap))), NO_MAP))
        self.field = Battlefield.of(self.documents, self.shown)
        if self.eyes not in self.field.creatures:
            self.eyes = None
        for part in (*self.overlays, self.tool):
            part.refresh()
        self.refreshed.emit()
        self.update()

    def _show(self, map: BattleMap) -> None:
        old = self.map
        if map is old:
            return
        if map.id != old.id:
            self.cancel()
            self._cameras.pop(old.id, None)
            if not self.fitted:
                self._cameras[old.id] = self.camera
            self.camera = self._cameras.get(map.id, self.camera)
            self.fitted = map.id not in self._cameras
        self.map = self.shown = map
        if self.fitted:
            self.fit()
