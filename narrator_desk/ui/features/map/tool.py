"""What every map tool is, and every thing that is drawn above the map."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from narrator_desk.grid.tiles import Point, Tile, tile_at

if TYPE_CHECKING:
    from narrator_desk.ui.features.map.board import Board

Keys = Mapping[str, Callable[[], object]]
"""What to do for each key, spelled as `QKeySequence` writes it: `Del`, `Return`, `Ctrl+C`."""


class Mode(StrEnum):
    """The buttons of the toolbar's first row. One that no tool belongs to is left out."""

    SELECT = "Select"
    TERRAIN = "Terrain"
    WALLS = "Walls"
    LIGHT = "Light"
    COVER = "Cover"
    HAZARDS = "Hazards"
    LABELS = "Labels"
    AREAS = "Areas"
    FOG = "Fog"
    RULER = "Ruler"
    SETUP = "Setup"
    """Reached from the Maps menu, as it is seldom needed."""
    ARRIVAL = "Arrival"
    """While creatures wait to be put down."""

    @property
    def is_listed(self) -> bool:
        return self not in (Mode.SETUP, Mode.ARRIVAL)


@dataclass(frozen=True)
class Pointer:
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


class Part:
    """Something that a board has one of."""

    def __init__(self, board: "Board") -> None:
        self.board = board
        self.desk = board.desk


class Overlay(Part):
    """Drawn above the map, whichever tool is in hand."""

    def refresh(self) -> None:
        """The campaign, the selection or the map on show has changed."""

    def paint(self, painter: QPainter) -> None:
        """Draw in the canvas's pixels; `board.camera` says where tiles are."""


class Tool(Overlay):
    """Built when first picked up. It is painted and refreshed only while it is in hand."""

    name: ClassVar[str]
    modes: ClassVar[tuple[Mode, ...]]
    key: ClassVar[str] = ""
    hint: ClassVar[str] = ""
    icon: ClassVar[str] = ""
    """An SVG path on a square of 16, for a button that shows no name."""
    cursor: ClassVar[Qt.CursorShape] = Qt.CursorShape.CrossCursor
    lattice: ClassVar[tuple[float, float] | None] = 0.5, 1
    """Where the arrow keys can put the pointer: the first place, in tiles, and the stride."""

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
